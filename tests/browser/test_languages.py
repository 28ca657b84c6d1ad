"""The page in other languages than English."""

import json
from secrets import randbelow

import pytest
from playwright.async_api import expect

from parlour.games.registry import BUILT_IN
from tests.support.browser import BLANK, PHONE, at_ply, button, client_of, create_room, headline
from tests.support.members import PASSWORD
from tests.support.painting import painted
from tests.support.shared import ROOT

FIND_FAULTS = (ROOT / "tests" / "support" / "wording.js").read_text().rstrip(";\n")
NAMES = ["Parlour", "Ada", "Bo"]
UNLISTED_MOVES = {"magic-square": "b2=5"}


def choosing(language):
    stored = json.dumps(json.dumps(language))
    return lambda page: page.add_init_script(f"localStorage['parlour.language'] ??= {stored}")


async def faults_on(page):
    async with painted(page):
        return await page.evaluate(FIND_FAULTS, NAMES)


class Walk:
    """Goes from screen to screen without a reload, and notes what is wrong on each."""

    def __init__(self, page):
        self.page = page
        self.faults = {}

    async def check(self, last_to_appear, excused=()):
        await self.page.locator(last_to_appear).first.wait_for()
        await expect(self.page.locator(".loading")).to_have_count(0)
        for fault in await faults_on(self.page):
            if not fault.startswith(excused):
                self.faults.setdefault(fault, f"{self.page.url} {last_to_appear}")

    async def go(self, address, last_to_appear):
        await self.page.evaluate(
            """address => {
                history.pushState(null, '', address);
                dispatchEvent(new PopStateEvent('popstate'));
                return new Promise(requestAnimationFrame);
            }""",
            address,
        )
        await self.check(last_to_appear)

    async def press(self, selector, last_to_appear):
        await self.page.locator(selector).last.click()
        await self.check(last_to_appear)

    async def dialog(self, opener):
        await self.press(opener, "dialog")
        await self.page.keyboard.press("Escape")


async def walk_pages(walk, rival):
    page = walk.page
    await walk.check(".game-tile")
    await walk.dialog(".site-header > button")
    await walk.go("nowhere", ".missing")
    await walk.go("r/nowhere", ".missing")
    clock = {"initial": 300, "increment": 3}
    room = await rival.create("kalah", clock=clock, listed=True)
    await rival.do("seek", game="oware", clock={"days": 3})
    await walk.go("lobby", "a.listing")
    await walk.go(f"r/{room}", ".table-overlay form")
    await walk.press(".table-overlay [type=submit]", ".table-board:not([inert])")
    async with client_of(page, "") as me:
        await me.do("watch", room=room)
        await rival.move(room, "1")
        await me.move(room, "1")
        await rival.do("say", room=room, text="Ada")
        await rival.do("offer", room=room, kind="pause")
        await walk.check(".bar-actions")
        await walk.dialog(".panel-actions button")
        await rival.do("resign", room=room)
        await walk.check(".review")
        await rival.do("offer", room=room, kind="rematch")
        await walk.check(".bar-actions:not(:has(a))")
        await walk.dialog(".panel-heading button")
        await walk.press(".review button", ".review:has(.review-graph):not(:has(progress))")
        await walk.press(
            ".moves button[aria-current=false]", ".bar-actions:not(:has(:nth-child(2)))"
        )
        await walk.go("games", "a.listing")
        await walk.go(f"r/{await me.create('kalah')}", ".qr svg")
    await walk.go("new/kalah#computer", ".game-form")
    await page.locator(".segments").last.locator("input").nth(1).check()
    await walk.press(".segments input", ".clock-parts")
    await walk.go("replay", ".drop-zone")
    await page.locator("textarea").fill("f5d6c3")
    await walk.press("[type=submit]", ".table-stepper")


async def walk_members(walk, rival):
    page, mine, theirs = walk.page, f"Ada-{randbelow(10**9)}", f"Bo-{randbelow(10**9)}"
    await rival.do("register", username=theirs, password=PASSWORD)
    for address in ("sign-in?signed-out", "sign-in?card", "sign-in#code", "register"):
        await walk.go(address, ".account-form")
    await page.locator("[name=username]").fill(mine)
    await page.locator("[name=password]").fill(PASSWORD)
    await walk.press("[type=submit]", ".game-tile")
    await walk.dialog(".site-header > button")
    await walk.go("account", ".account-list")
    await walk.dialog(".danger")
    await walk.go(f"m/{theirs}", ".profile-actions > :nth-child(3)")
    for action in (1, 2, 3):
        await walk.dialog(f".profile-actions > button:nth-of-type({action})")
    await walk.go(f"new/kalah?opponent={theirs}", ".game-form")
    await walk.press("[type=submit]", ".table-overlay .person")
    await walk.go(f"r/{await rival.create('kalah', opponent=mine)}", ".table-overlay .primary")
    await walk.press(".table-overlay button", ".bar-actions")
    await walk.go("lobby", ".pairing")


async def walk_games(walk, rival):
    async with client_of(walk.page) as me:
        for game in BUILT_IN:
            await walk.go(f"new/{game.id}", ".game-form")
            await walk.go(f"rules/{game.id}", ".prose h2")
            room = await me.create(game.id)
            if None in (await me.state(room))["seats"]:
                await rival.do("join", room=room)
            await walk.go(f"r/{room}", ".table-board:not([inert]) > *")
            state = await me.state(room, status="playing")
            await (me if 0 in state["to_move"] else rival).move(room, UNLISTED_MOVES.get(game.id))
            # A move of Lorenzo can take any number of lines to tell, so its log has it whole.
            excused = ("cut off by p.bar-detail",) if game.id == "lorenzo" else ()
            await walk.check("[data-ply='1']", excused)


@pytest.mark.parametrize("route", [walk_pages, walk_members, walk_games])
async def test_no_text_is_untranslated_or_cut_off_on_a_phone(visit, rival, route):
    walk = Walk(await visit(size=PHONE, before=choosing("en-XA")))
    await route(walk, rival)
    report = "\n".join(f"{fault} ({at})" for fault, at in walk.faults.items())
    assert not report, report


async def test_the_walk_sees_text_that_is_untranslated_or_cut_off(visit):
    page = await visit("games", size=PHONE, before=choosing("en-XA"))
    await page.locator(".page:has(.listings-empty)").evaluate(
        """page => {
            page.querySelector('p').textContent = 'Plain English';
            page.querySelector('h1').style.cssText = 'width: 1em; overflow: hidden';
        }"""
    )
    found = {fault.split()[0] for fault in await faults_on(page)}
    assert found == {"untranslated:", "cut"}


async def test_two_people_play_in_their_own_languages_and_one_changes_hers_in_mid_game(visit):
    ada = await visit(BLANK, locale="fr-CA")
    link = await create_room(ada, "kalah", name="")
    bo = await visit(link, locale="ja")
    await bo.get_by_label("あなたの名前").fill("Bo")
    await button(bo, "席に着く").click()
    await expect(headline(ada)).to_have_text("À vous de jouer")
    await expect(headline(bo)).to_have_text("ゲストの番")

    def pits(page):
        return page.locator("button[data-pit][aria-disabled=false]")

    await ada.get_by_role("textbox", name="Message").fill("half a thought")
    board = await ada.locator(".table-board > *").element_handle()
    first, last = await pits(ada).first.bounding_box(), await pits(ada).last.bounding_box()
    await pits(ada).first.click()
    await button(ada, "Paramètres").click()
    await expect(ada.get_by_role("option")).to_have_text(
        ["Celle du navigateur", "English", "العربية", "Español", "Français", "日本語"]
    )
    await ada.get_by_label("Langue").select_option(label="العربية")
    await pits(bo).first.click()
    await button(ada, "إغلاق").click()

    await at_ply(ada, 2)
    await expect(headline(ada)).to_have_text("دورك")
    await expect(ada.locator("html[lang=ar][dir=rtl]")).to_be_attached()
    await expect(ada.locator(".panel-heading strong")).to_have_text("كالاه")
    await expect(ada.get_by_role("textbox", name="رسالة")).to_have_value("half a thought")
    assert await board.evaluate("board => board.isConnected")
    assert first["x"] < last["x"]
    assert (await pits(ada).first.bounding_box())["x"] < (await pits(ada).last.bounding_box())["x"]
    await pits(ada).last.click()
    await at_ply(bo, 3)
    await expect(bo.locator("html[lang=ja][dir=ltr]")).to_be_attached()


async def test_the_computer_is_named_in_the_viewers_language(visit):
    page = await visit(BLANK, locale="fr")
    room = (await create_room(page, "kalah")).rpartition("/")[2]
    async with client_of(page) as ada:
        await ada.do("add_bot", room=room, level=3)
    await expect(page.locator(".plate", has_text="Ordinateur 3")).to_be_visible()


async def test_a_message_that_a_catalogue_lacks_is_shown_in_english(visit):
    def without_the_home_page(page):
        return page.route("**/assets/home-*.fr.json", lambda route: route.fulfill(json={}))

    page = await visit(locale="fr", before=without_the_home_page)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Pull up a chair.")
    await expect(page.get_by_role("link", name="Mes parties")).to_be_visible()
