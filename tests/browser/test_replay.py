import json
import re

from playwright.async_api import expect

from parlour.formats.game_files import read_records
from tests.browser.players import pit, plate, sow, two_moves_in
from tests.support.browser import (
    PHONE,
    assert_accessible,
    at_ply,
    button,
    choose,
    download,
    fetch_room,
    headline,
    pick,
)
from tests.support.reversi_files import WIPE_OUT, name_file, wtb

TRANSFER = """([type, text]) => {
    const data = new DataTransfer();
    if (type === 'paste') data.setData('text', text);
    else data.items.add(new File([text], 'game'));
    document.body.dispatchEvent(type === 'paste'
        ? new ClipboardEvent(type, {clipboardData: data, bubbles: true})
        : new DragEvent(type, {dataTransfer: data, bubbles: true}));
}"""


async def test_a_running_game_is_stepped_through_linked_to_saved_and_played_on(visit):
    ada, bo, link = await two_moves_in(visit)
    await button(ada, "First position").click()
    await expect(pit(ada, 1)).to_have_accessible_name(re.compile("4 stones"))
    await expect(pit(ada, 2)).to_be_disabled()
    await ada.keyboard.press("ArrowRight")
    await expect(ada).to_have_url(f"{link}#1")

    cy = await visit(ada.url)
    await expect(headline(cy)).to_have_text("Move 1 of 2")
    await button(ada, "Back to the game").click()
    await sow(ada, 3, 3)
    await expect(headline(cy)).to_have_text("Move 1 of 3")
    await button(cy, "Share and save").click()
    await expect(cy.get_by_role("textbox", name="Link to this move")).to_have_value(f"{link}#1")
    saved = await download(cy, "Record (JSON)")
    assert json.loads(saved) == await fetch_room(link, "/record")

    await button(cy, "Play on from move 1 in a new room").click()
    await choose(cy, "This screen")
    await button(cy, "Start game").click()
    await expect(headline(cy)).to_have_text("Player 2 to move")
    await sow(cy, 5, 2)
    assert [move["move"] for move in (await fetch_room(cy.url, "/record"))["moves"]] == ["1", "5"]

    await bo.goto(link.split("/r/")[0] + "/replay")
    await pick(bo, saved=saved)
    await expect(headline(bo)).to_have_text("Move 3 of 3")
    await bo.keyboard.press("ArrowLeft")
    await expect(bo).to_have_url(re.compile("#2$"))
    await bo.reload()
    await expect(headline(bo)).to_have_text("Move 2 of 3")


async def test_a_file_of_many_games_offers_a_choice_and_names_what_was_skipped(visit):
    page = await visit("replay")
    games = wtb(["f5a1", *["f5d6"] * 30, WIPE_OUT])
    await pick(page, jou=name_file(["Ada", "Bo"], 20), wtb=games, trn=name_file(["Cup"], 26))
    await expect(page.get_by_role("heading", name="Choose from 31 games")).to_be_visible()
    await expect(page.locator(".skipped")).to_contain_text(re.compile("Game 1.*ove 2"))
    await assert_accessible(page)
    await page.get_by_label("Search").fill("ada 32.")
    await page.get_by_role("button", name="32. Ada – Bo Cup").click()
    await expect(headline(page)).to_have_text("Ada wins")
    await assert_accessible(page)
    await button(page, "Share and save").click()
    assert (await download(page, "Transcript")).decode().strip().lower() == WIPE_OUT
    await button(page, "Close").click()

    await page.get_by_label("Moves").get_by_role("button", name="d2").click()
    await button(page, "Play on").click()
    await choose(page, "Computer")
    await button(page, "Start game").click()
    await expect(headline(page)).to_have_text("Your turn")
    await at_ply(page, 4)
    await expect(plate(page, 0)).to_contain_text("Black · you")


async def test_games_open_by_paste_and_drop_and_a_bad_one_loses_nothing(visit):
    page = await visit("replay")
    await pick(page, huge=bytes(8 * 1024 * 1024 + 1))
    await expect(page.get_by_text("the limit is 8 MiB")).to_be_visible()
    await page.evaluate(TRANSFER, ["paste", "F5\u00a0D6\u200bC3"])
    await expect(headline(page)).to_have_text("Move 3 of 3")
    await page.evaluate(TRANSFER, ["drop", "\ufefff5d6\r\n"])
    await expect(headline(page)).to_have_text("Move 2 of 2")
    await page.evaluate(TRANSFER, ["drop", "a shopping list"])
    await expect(page.locator(".toasts")).not_to_be_empty()
    await expect(headline(page)).to_have_text("Move 2 of 2")


async def test_a_study_from_a_position_is_saved_reviewed_and_played_on(visit):
    study = f'[FEN "8/8/8/3ox3/3xxx2/8/8/8 o"]\n1... d6 {{{"Long. " * 12_000}}} (f6 e6) 2. c3 0-1'
    (pasted,) = read_records(study.encode()).records
    page = await visit("replay", size=PHONE, dark=True)
    await expect(page.get_by_label("Or paste a game")).to_be_visible()
    await page.evaluate(TRANSFER, ["paste", study])
    await button(page, "Share and save").click()
    for label, notes in [("PGN", pasted.notes), ("GGF", ()), ("Record (JSON)", pasted.notes)]:
        (saved,) = read_records(await download(page, label)).records
        assert (saved.moves, saved.notes, saved.result) == (pasted.moves, notes, pasted.result)
        assert json.dumps(saved.options) == json.dumps(pasted.options)
    await button(page, "Close").click()

    await button(page, "Review the game").click()
    await expect(page.locator(".review-caption")).to_contain_text(
        re.compile("Black|White|[Ll]evel")
    )
    await button(page, "Close the review").click()
    await button(page, "First position").click()
    await button(page, "Play on").click()
    await choose(page, "Computer")
    await button(page, "Start game").click()
    await expect(headline(page)).to_have_text("Your turn")
    await expect(plate(page, 1)).to_contain_text("White · you")


async def test_a_record_too_long_for_a_frame_is_played_on_and_its_review_says_why_not(visit):
    page = await visit("replay", service_workers="block")
    moves = [{"seat": 0, "move": move} for move in ["b2=5", "undo"] * 1400]
    long = json.dumps({"format": 1, "game": "magic-square", "options": {}, "moves": moves})
    await pick(page, long=long.encode())
    await button(page, "Play on").click()
    await button(page, "Start game").click()
    await expect(page).to_have_url(re.compile("/r/"))
    await at_ply(page, 2800)

    async def lengthen(route):
        """Stands in for a reviewable game of thousands of moves."""
        reading = await (await route.fetch()).json()
        reading["records"][0]["event"] = "Cup " * 17_000
        await route.fulfill(json=reading)

    await page.route("**/api/records", lengthen)
    await page.get_by_role("link", name="Open a saved game").click()
    await pick(page, short=WIPE_OUT.encode())
    await button(page, "Review the game").click()
    await expect(page.get_by_text("too large to review")).to_be_visible()
