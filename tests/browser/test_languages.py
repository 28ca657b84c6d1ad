"""The page in other languages than English."""

from random import Random
from secrets import randbelow

import pytest
from playwright.async_api import expect

from parlour.games.registry import BUILT_IN
from tests.browser.mahjong_board import TERRACE, TRAP
from tests.browser.players import rewriting
from tests.browser.test_lorenzo import PROMPTS, SEED, prompt_of, record
from tests.browser.walk import Walk, choosing, faults_on
from tests.support.browser import (
    BLANK,
    PHONE,
    at_ply,
    button,
    client_of,
    create_room,
    headline,
    root_of,
)
from tests.support.lorenzo import GAME as LORENZO
from tests.support.mahjong import solution
from tests.support.members import PASSWORD
from tests.support.rules import start
from tests.support.tournaments import made
from tests.support.wire import play_out

UNLISTED_MOVES = {"magic-square": "b2=5"}
SOLUTIONS = {
    "magic-square": "a1=2 b1=7 c1=6 a2=9 b2=5 c2=1 a3=4 b3=3 c3=8",
    "nine-almonds": "c3-c5-e3-c1-a3 b4-b2 d3-b1-b3 a3-c3",
}
EARLIER_MOVE_TOLD = ".bar:has(.bar-actions):not(:has(a)) .bar-detail:not(:empty)"
MAHJONG_ABOUT = ".mj-head-tools > :last-child"


async def walk_pages(walk, rival):
    page = walk.page
    await walk.check(".game-tile")
    await walk.dialog(".site-header > button")
    await page.evaluate("token => location.hash = `token=${token}`", rival.token)
    await walk.check(".dialog-actions")
    await page.keyboard.press("Escape")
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
        await walk.go("games", ".call")
        await walk.press(".call-link", ".bar-actions")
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
    await page.locator("textarea").fill("f5d6c3\nf5f6\nf5f5")
    await walk.press("[type=submit]", ".skipped")
    await walk.press("button.listing", ".table-stepper")


async def walk_analysis(walk, rival):
    page = walk.page
    await walk.go("analysis/nine-almonds", ".missing")
    await walk.go("analysis/kalah#cut-short", ".missing")
    await walk.go("new/reversi", ".reversi-start")
    await walk.press(".reversi-start button", ".reversi-start svg[role=img]")
    for game in ("reversi", "kalah"):
        await walk.go(f"analysis/{game}?set-up", ".set-up fieldset")
    await walk.press(".set-up-tools > .row > :last-child", ".bar-note")
    await walk.go("analysis", ".study-choice li")
    await page.locator("textarea").fill("kalah 3 3 3 / 3 3 3 / 0 0 / 0")
    await walk.press("[type=submit]", ".value-exact")
    await walk.press(".engine-line button", ".variations button")
    await page.keyboard.press("Home")
    await page.keyboard.press("ArrowRight")
    await walk.press(".panel-actions > :nth-child(3)", ".study-comment")
    for opener in ("nth-child(2)", "nth-child(5)"):
        await walk.dialog(f".panel-actions > :{opener}")
    for opener in (".panel-heading > :nth-child(3)", ".panel-heading > :last-child"):
        await walk.dialog(opener)

    async with client_of(page) as me:
        room = await me.create("kalah", options={"pits": 3, "stones": 3})
        await rival.do("join", room=room)
        await me.move(room, "3")
        await me.do("resign", room=room)
    await walk.go(f"r/{room}", ".review")
    await walk.press(".review button", ".review-summary")
    await walk.press(".review-summary button", ".puzzles .advice")
    await walk.press("[data-seat='0'][data-pit='3']", ".puzzle-helped")
    await walk.press(".bar-actions button", ".advice-best")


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
    await walk_ratings(walk, rival, mine)


async def walk_ratings(walk, rival, username):
    await walk.go("leaderboard?game=reversi", ".leaderboard-own")
    await walk.press(".leaderboard-own a", ".game-form")
    await walk.press("[type=submit]", ".qr svg")
    room = await rival.create("reversi", rated=True)
    await walk.go(f"r/{room}", ".table-overlay [type=submit]")
    await walk.press(".table-overlay [type=submit]", ".near .rating")
    await rival.do("resign", room=room)
    await walk.check(".near .rating-change")
    await walk.go(f"m/{username}", ".rating-graph")
    await walk.press(".rating-card a", ".leaderboard .mine")
    await rival.do("seek", game="reversi", rated=True, clock={"days": 13})
    await walk.go("lobby", "button.listing")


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
            await walk.check("[data-ply='1']")


async def walk_endings(walk, rival):
    async with client_of(walk.page) as me:
        for game, moves in SOLUTIONS.items():
            room = await me.create(game)
            for move in moves.split():
                await me.move(room, move)
            await walk.go(f"r/{room}", ".bar-actions a")
        for game in ("kalah", "oware", "reversi"):
            room = await me.create(game)
            await rival.do("join", room=room)
            await play_out(room, [me, rival])
            await walk.go(f"r/{room}", ".review")
            await walk.press(".moves button[aria-current=false]", EARLIER_MOVE_TOLD)
        room = await me.create("kalah")
        await rival.do("join", room=room)
        await me.move(room, "1")
        await rival.move(room, "1")
        await rewriting("presence", lambda _: {"claim_at": [None, 1]})(walk.page)
        await walk.page.goto(f"{await root_of(walk.page)}r/{room}")
        await walk.check(".wordy")


async def walk_mahjong(walk, rival):
    async with client_of(walk.page) as me:
        room = await me.create("mahjong", options=TRAP)
        await walk.go(f"r/{room}", "[data-tile]")
        await walk.dialog(MAHJONG_ABOUT)
        await me.move(room, "0-1")
        await walk.check(".mj-card.low")
        await walk.dialog(".mj-card button:nth-child(2)")
        for move in ("undo", "0-3", "1-2"):
            await me.move(room, move)
        await walk.check(".mj-final")
        await walk.dialog(MAHJONG_ABOUT)

        options = {"layout": TERRACE, "number": 5}
        room = await me.create("mahjong", options=options, seats=2, clock={"initial": 300})
        await rival.do("join", room=room)
        await walk.go(f"r/{room}", ".mj-rivals")
        await rival.do("offer", room=room, kind="pause")
        await me.do("accept", room=room, kind="pause")
        await walk.check(".mj-card")
        await rival.do("offer", room=room, kind="resume")
        await me.do("accept", room=room, kind="resume")
        for seq, move in enumerate(solution(5, TERRACE)):
            await rival.do("move", room=room, seq=seq, move=move)
        await walk.check(".bar-actions a")


async def walk_tournaments(walk, rival):
    await walk.go("tournaments/new", ".game-form")
    async with client_of(walk.page, "Ada") as me:
        for system, length in [
            ("swiss", {"rounds": 1}),
            ("knockout", {}),
            ("arena", {"minutes": 9}),
        ]:
            tournament = await made(me, system, name="Parlour", **length)
            await rival.do("join_tournament", tournament=tournament)
            await walk.go(f"t/{tournament}", ".standing-player")
            await me.do("join_tournament", tournament=tournament)
            await me.do("start_tournament", tournament=tournament)
            await walk.check(".belonging")
            room = walk.page.url.rpartition("/")[2]
            await walk.go(f"t/{tournament}/wall", ".wall-game")
            await rival.do("join", room=room)
            await rival.do("resign", room=room)
            await walk.go(f"t/{tournament}", ".tournament-main" if system == "arena" else ".podium")
        await me.do("cancel_tournament", tournament=tournament)
    await walk.go("tournaments", ".tournament-list")


def random_lorenzo():
    """The moves of a game for two, and the ply at which each kind of prompt first comes up."""
    state, moves, prompts, chance = start(LORENZO, 2, SEED), [], {}, Random(5)
    while not LORENZO.outcome(state):
        prompts.setdefault(prompt_of(state), len(moves))
        seat = LORENZO.to_move(state)[0]
        move = chance.choice([move for move in LORENZO.legal(state, seat) if move != "undo"])
        moves.append({"seat": seat, "move": move})
        state = LORENZO.play(state, seat, move).state
    return moves, prompts


async def walk_lorenzo(walk, rival):
    async def sit_at(ply):
        so_far = record(2) | {"moves": moves[:ply]}
        room = await me.create("lorenzo", record=so_far, seat=moves[ply]["seat"])
        await rival.do("join", room=room)
        await walk.go(f"r/{room}", ".lz-prompt.asking")
        return room

    moves, prompts = random_lorenzo()
    assert set(prompts) == PROMPTS
    async with client_of(walk.page) as me:
        for prompt, ply in prompts.items():
            await sit_at(ply)
            if prompt == "actions":
                await walk.dialog(".lz-prompt button:not([data-move]):has(.lz-roomy)")
        room = await sit_at(len(moves) - 1)
        for tab in (1, 2, 3):
            await walk.press(f".lz-tabs > :nth-child({tab})", ".lz-pane")
            await walk.dialog(".lz-pane button")
        await me.move(room, moves[-1]["move"])
        await walk.check(".lz-score")
        await walk.press(".lz-tabs > :last-child", ".lz-log")
        room = await me.create("lorenzo", local=True, names=["Ada", "Bo"])
        await walk.go(f"r/{room}", ".table-overlay .primary")


@pytest.mark.parametrize(
    "route",
    [
        walk_pages,
        walk_analysis,
        walk_members,
        walk_games,
        walk_endings,
        walk_mahjong,
        walk_tournaments,
        pytest.param(walk_lorenzo, marks=pytest.mark.deep),
    ],
)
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
    await expect(ada.get_by_role("option")).to_contain_text(
        ["Celle du navigateur", "English", "العربية", "Español", "Français", "日本語"]
    )
    await ada.get_by_label("Langue").select_option(label="العربية")
    await pits(bo).first.click()
    await button(ada, "إغلاق").click()

    await at_ply(ada, 2)
    await expect(headline(ada)).to_have_text("دورك")
    await expect(ada.locator("html[lang=ar][dir=rtl]")).to_be_attached()
    await expect(ada.locator(".panel-heading strong")).to_have_text("كالاه")
    await expect(ada.locator(".moves .move-text")).to_have_text(["الحفرة 1"] * 2)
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


async def test_words_that_a_later_page_cannot_fetch_are_reported(visit):
    page = await visit(locale="fr")
    await page.locator(".game-tile").first.wait_for()
    await page.route("**/assets/lobby-*.fr.json", lambda route: route.abort())
    await page.locator(".welcome a[href=lobby]").click()
    await expect(page.locator(".toasts")).to_contain_text("traduction")


async def test_an_error_on_the_screen_follows_a_change_of_language(visit):
    page = await visit("r/nowhere")
    await expect(page.locator(".missing p")).to_contain_text("room")
    await button(page, "Settings").click()
    await page.get_by_label("Language").select_option(label="Français")
    await expect(page.locator(".missing p")).to_contain_text("salle")
