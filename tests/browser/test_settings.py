"""The pages under people's own settings: colours, translators, small screens, blocked storage."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.players import plate, rewriting, sit_down, sow
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    button,
    choose,
    confirm,
    create_room,
    headline,
    take_seat,
)
from tests.support.wire import open_socket

CLOCK = {"initial": 600, "increment": 0}
IS_CUT = "box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1"
# As Chrome's translator does it, and like it again for whatever text appears later.
TRANSLATE = """() => {
    const translate = () => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
        while (walker.nextNode()) texts.push(walker.currentNode);
        for (const text of texts.filter((text) => !text.parentElement.closest('font'))) {
            const font = document.createElement('font');
            font.textContent = text.data;
            text.replaceWith(font);
        }
    };
    translate();
    setInterval(translate, 50);
}"""
LEFT_EDGES = """(line, words) => words.map((word) => {
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode() && !walker.currentNode.data.includes(word));
    const at = walker.currentNode.data.indexOf(word);
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + word.length);
    return range.getBoundingClientRect().left;
})"""


def background(part):
    return part.evaluate("part => getComputedStyle(part).backgroundColor")


async def test_high_contrast_shows_choices_switches_colours_and_the_running_clock(visit):
    page = await visit("new/reversi", forced_colors="active")
    chosen, other = (page.locator("label", has_text=text) for text in ("No clock", "Real time"))
    assert (await background(chosen))[:12] != (await background(other))[:12]
    await expect(page.get_by_label("List in the lobby")).to_have_css(
        "background-image", re.compile("gradient")
    )
    await create_room(page, "kalah", local=True, clock=CLOCK)
    await sow(page, 1, 1)
    await sow(page, 1, 2)
    for part in (".plate-piece", ".clock"):
        first, second = [await background(plate(page, seat).locator(part)) for seat in (0, 1)]
        assert first != second


async def test_the_light_theme_is_kept_from_a_browsers_forced_dark_mode(visit):
    page = await visit(dark=True)
    await button(page, "Settings").click()
    await choose(page, "Light")
    brand = page.get_by_role("dialog").get_by_role("heading")
    light = await brand.screenshot()
    tab = await page.context.new_cdp_session(page)
    await tab.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert await brand.screenshot() == light


async def test_a_translated_page_says_what_an_untranslated_one_does(visit):
    ada, bo, link = await sit_down(visit, clock=CLOCK)
    plain, translated = await visit(link), await visit(link)
    await expect(headline(translated)).to_have_text("Ada to move")
    await translated.evaluate(TRANSLATE)
    await sow(ada, 1, 1)
    await sow(bo, 3, 2)
    await sow(bo, 6, 3)
    await expect(plate(translated, 0).get_by_role("timer")).to_have_text(re.compile(r"^9:\d\d$"))
    await button(ada, "Resign").click()
    await confirm(ada, "Resign")
    await expect(headline(plain)).to_have_text("Bo wins")
    await expect(plain.locator(".panel-heading")).to_contain_text("2 watching")
    await expect(translated.locator(".table")).to_have_text(
        await plain.locator(".table").text_content()
    )
    await expect(translated.locator(".panel-heading strong font")).to_have_text("Kalah")


@pytest.mark.parametrize(("width", "height"), [(568, 320), (683, 384)], ids=["sideways", "zoomed"])
async def test_a_short_window_is_mostly_board(visit, width, height):
    page = await visit(BLANK, size={"width": width, "height": height})
    for game, share in [("reversi", 0.95), ("lorenzo", 0.8)]:
        await create_room(page, game, local=True, clock=CLOCK)
        assert (await page.locator(".table-board").bounding_box())["height"] > share * height
        for part in (headline(page), plate(page, 0), plate(page, 1), button(page, "Settings")):
            await expect(part).to_be_in_viewport(ratio=0.99)
        if game == "lorenzo":
            await button(page, "Moves, chat and more").click()
        await expect(button(page, "Resign")).to_be_in_viewport(ratio=0.99)
    await create_room(page, "kalah")
    await expect(page.get_by_role("navigation", name="Site")).to_be_visible()
    assert not await page.get_by_role("navigation", name="Site").evaluate(IS_CUT)
    await expect(button(page, "Call this game off")).to_be_in_viewport(ratio=0.99)
    for size in (page.viewport_size, {"width": 320, "height": 568}):
        await page.set_viewport_size(size)
        for part in (
            page.get_by_role("img", name="QR code"),
            button(page, "Add a computer player"),
        ):
            await expect(part).to_be_in_viewport(ratio=0.99)

    await page.set_viewport_size({"width": width, "height": height})
    # French has the longest names for the tools.
    await page.evaluate("""localStorage['parlour.language'] = '"fr"'""")
    await create_room(page, "mahjong")
    assert (await page.locator(".mj-stage").bounding_box())["height"] > 0.8 * height
    extent = "root => [root.scrollWidth, root.scrollHeight]"
    assert await page.locator("html").evaluate(extent) == [width, height]


async def test_a_small_screen_shows_a_racer_the_whole_bar_and_their_own_clock(visit, rival, server):
    sideways = {"width": 667, "height": 320}
    room = await rival.create("mahjong", options={"layout": "teacup"}, seats=3, seat=0, clock=CLOCK)
    other = await (await open_socket(server)).hello("Cy")
    await other.do("join", room=room)
    page = await visit(f"r/{room}", size=sideways)
    await expect(button(page, "Just watch")).to_be_in_viewport(ratio=0.99)
    await button(page, "Take the seat").click()
    detail = page.locator(".bar-detail")
    await expect(detail).to_contain_text("or the game is aborted.")
    for size in ({"width": 320, "height": 568}, sideways):
        await page.set_viewport_size(size)
        assert not await detail.evaluate(IS_CUT)
    heights = "all => all.map(each => each.offsetHeight)"
    assert len(set(await page.locator(".mj-progress").evaluate_all(heights))) == 1

    await button(page, "Shuffle").click()
    for client in (rival, other):
        await client.do("move", room=room, seq=0, move="shuffle")
    await rival.do("offer", room=room, kind="pause")
    await expect(page.locator(".bar-note")).to_be_visible()
    assert not await page.locator(".bar").evaluate(IS_CUT)
    await expect(plate(page, 2).get_by_role("timer")).to_be_in_viewport(ratio=0.99)
    await rival.do("resign", room=room)
    await other.close()


async def test_at_320_px_a_long_name_hides_neither_the_result_nor_the_clock(visit):
    size = {"width": 320, "height": 568}
    host, lobby = await visit(size=size), await visit("lobby", size=size)
    link = await create_room(host, "kalah", "W" * 40, listed=True, clock={"initial": 420})
    row = lobby.get_by_role("link", name="W" * 40).filter(has_text="7+0")
    await row.scroll_into_view_if_needed()
    await expect(row.get_by_text("· 7+0")).to_be_in_viewport(ratio=0.99)
    await assert_accessible(lobby)
    await lobby.goto(link)
    await take_seat(lobby, "Bo")
    await button(lobby, "Resign").click()
    await confirm(lobby, "Resign")
    await headline(lobby).scroll_into_view_if_needed()
    await expect(headline(lobby).get_by_text("wins")).to_be_in_viewport(ratio=0.99)


async def test_a_phone_shows_the_whole_name_of_a_club_in_french_too(visit):
    name = "Cercle d’Othello de Saint-Étienne"
    named = rewriting("welcome", lambda welcome: {"site": welcome["site"] | {"name": name}})
    page = await visit("games", size=PHONE, locale="fr", before=named)
    shown = page.get_by_role("banner").get_by_text(name)
    await expect(shown).to_be_in_viewport(ratio=0.99)
    assert await shown.evaluate("name => getComputedStyle(name).clipPath") == "none"
    for part in (shown, page.get_by_role("navigation")):
        assert not await part.evaluate(IS_CUT)


async def test_four_plates_on_a_phone_show_scores_and_tell_computers_apart(visit):
    page = await visit("new/lorenzo#computer", size=PHONE)
    await choose(page.get_by_role("group", name="Players"), "4")
    await button(page, "Start game").click()
    await expect(page.locator(".plate-score:visible")).to_have_count(4)
    marks = page.locator(".plate-mark")
    for mark in await marks.all():
        await expect(mark).to_be_in_viewport(ratio=0.95)
    assert len(set(await marks.all_inner_texts())) == 3


async def test_right_to_left_names_keep_their_places_in_a_sentence(visit):
    page = await visit("replay")
    game = '[Black "דנה"]\n[White "ليلى"]\n\n1. F5 D6\n\n'
    await page.get_by_label("Or paste a game").fill(game * 2)
    await button(page, "Open").click()
    title = page.locator(".listing strong").first
    edges = await title.evaluate(LEFT_EDGES, ["1.", "דנה", "ليلى"])
    assert edges == sorted(edges)
