import re

from playwright.async_api import expect

from parlour.formats.game_files import read_records
from parlour.formats.saved_game import Result
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    create_room,
    download,
    fetch_room,
    headline,
    take_seat,
)

GAME = "d3 c5 b6 c3 f5 d2 d1 e1 f1 e3 f2 f3 b4 b3 f4 a5 a3 c7 a7 d8"
PASS = 19


def square(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name},"))


async def test_two_people_play_through_a_pass_and_the_downloads_read_back(visit):
    ada = await visit(BLANK)
    link = await create_room(
        ada, "reversi", name="Ada [;)", clock={"initial": 3630, "increment": 2}
    )
    bo = await visit(link, size=PHONE, dark=True)
    await take_seat(bo, "Bo")
    await expect(ada.locator(".reversi-open-0")).to_have_count(4)
    await expect(square(ada, "a1")).to_be_disabled()

    for ply, move in enumerate(GAME.split(), 1):
        await square(ada if ply % 2 or ply > PASS else bo, move).click()
        await at_ply(bo, ply)
        if ply == PASS:
            await expect(bo.locator(".reversi-pass")).to_have_text("Bo has no move and must pass")
            await assert_accessible(bo)
    await expect(headline(ada)).to_have_text("You win!")
    await expect(bo.get_by_role("img", name="Black 23, white 1")).to_be_visible()

    await button(ada, "Share and save").click()
    named = {"Transcript": (), "PGN": ("Ada [;)", "Bo"), "GGF": ("Ada |:)", "Bo")}
    for label, players in named.items():
        (record,) = read_records(await download(ada, label)).records
        assert [entry.move for entry in record.moves] == GAME.split()
        assert (record.players, record.result) == (players, Result((0,), (23, 1), "finished"))
    assert (record.clock.initial, record.clock.increment) == (3630, 2)
    assert record.date == (await fetch_room(link, "/record"))["date"]


async def test_reversi_is_played_by_keyboard(visit):
    page = await visit(BLANK, motion=True)
    await create_room(page, "reversi", local=True)
    await expect(square(page, "d3")).to_be_enabled()
    await square(page, "d3").focus()
    for ply, keys in enumerate([["Enter"], ["ArrowLeft", "Space"], ["n", "Enter"]], 1):
        for key in keys:
            await page.keyboard.press(key)
        await at_ply(page, ply)
    await expect(button(page, "c4, black")).to_be_focused()
    await expect(button(page, "c3, white")).to_be_visible()
    await assert_accessible(page)
