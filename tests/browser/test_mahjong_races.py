"""Mahjong as a race."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.mahjong_board import SMALL, TERRACE, TRAP, figure, take, tile
from tests.browser.walk import faults_on
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    client_of,
    confirm,
    create_room,
    fetch_room,
    headline,
    pick,
    take_seat,
)
from tests.support.mahjong import solution


async def test_two_race_while_a_spectator_follows_both(visit):
    ada = await visit(BLANK, size=SMALL)
    link = await create_room(ada, "mahjong", options={"layout": TERRACE, "number": 5}, seats=2)
    bo = await visit(link, size=PHONE, dark=True)
    await take_seat(bo, "Bo")
    watcher = await visit(link, size=SMALL)
    moves = solution(5, TERRACE)

    first, second = moves[0].split("-")
    await tile(bo, first).click()
    await take(ada, *moves[:3])
    await expect(bo.get_by_label("Ada’s progress")).to_have_attribute("value", "6")
    await tile(bo, second).click()  # Ada's moves have not dropped Bo's selection.
    for name, left in (("Ada", 14), ("Bo", 18)):
        await expect(watcher.get_by_label(f"{name}’s board").locator(".mj-tile")).to_have_count(
            left
        )
    await assert_accessible(watcher)
    await assert_accessible(bo)

    await take(ada, *moves[3:])
    await expect(headline(ada)).to_have_text("You win!")
    for page in (bo, watcher):
        await expect(headline(page)).to_have_text("Ada wins")


async def test_a_tournament_race_shows_only_progress_and_ends_when_all_are_stuck(visit):
    ada = await visit(BLANK)
    options = {"layout": TRAP["layout"], "tournament": True}
    link = await create_room(ada, "mahjong", options=options, seats=2)
    bo = await visit(link)
    await take_seat(bo, "Bo")
    watcher = await visit(link)
    await take(ada, "0-1")
    await expect(ada.get_by_label("No moves left")).to_contain_text("the fewest tiles win")
    await expect(watcher.get_by_label("The race")).to_contain_text("stuck, 2 left")
    await expect(watcher.locator(".mj-face")).to_have_count(0)
    await expect(bo.locator(".mj-tools, .mj-removed, .mj-thumb")).to_have_count(0)
    await expect(bo.locator(".mj-title")).to_have_text("Own layout of 4 tiles · Tournament")
    await take(bo, "0-1")
    await expect(headline(watcher)).to_have_text("A draw")
    await expect(bo.locator(".mj-title")).to_contain_text(re.compile(r"Game \d{10}"))


async def start_race(visit, **fields):
    ada = await visit(BLANK, size=SMALL)
    options = {"layout": TERRACE, "number": 5}
    link = await create_room(ada, "mahjong", options=options, seats=2, **fields)
    bo = await visit(link, size=PHONE)
    await take_seat(bo, "Bo")
    await expect(figure(ada, "Tiles")).to_have_text("20")
    return ada, bo, link


@pytest.mark.deep
async def test_a_racer_whose_time_is_up_has_finished_and_wins_with_the_fewest_tiles(visit):
    ada, bo, link = await start_race(visit, clock={"initial": 2, "increment": 1.5})
    moves = solution(5, TERRACE)
    # A hint for a selected tile needs no search, and rivals must hear of it all the same.
    selected = tile(bo, moves[0].partition("-")[0])
    await selected.click()
    await button(bo, "Hint").click()
    await expect(ada.locator(".toasts")).to_have_text("Bo took a hint.")
    await expect(ada.get_by_label("The race")).to_contain_text("20 left, 1 hint")
    await selected.click()

    room = link.rpartition("/")[2]
    async with client_of(ada) as one, client_of(bo, "Bo") as other:
        await one.do("move", room=room, seq=0, move=moves[0])
        # Each pair earns Bo more time, and he then puts them all back.
        for seq, move in enumerate([*moves[:3], *["undo"] * 3]):
            await other.do("move", room=room, seq=seq, move=move)
    await expect(headline(ada)).to_have_text("Your time is up")
    await expect(ada.get_by_label("Your time is up")).to_contain_text("finished with 18 tiles")
    await expect(bo.get_by_label("The race")).to_contain_text("time up, 18 left")
    await expect(headline(bo)).to_have_text("Ada wins")
    await expect(bo.locator(".bar")).to_contain_text("Time ran out: the fewest tiles left win.")
    state = await fetch_room(link)
    assert state["ended_at"] - state["moved"] > 2000
    seconds = (state["ended_at"] - state["started"]) // 1000
    await expect(figure(bo, "Time played")).to_have_text(f"0:{seconds:02}")

    await bo.goto(await bo.evaluate("document.baseURI + 'replay'"))
    await pick(bo, json=json.dumps(await fetch_room(link, "/record")).encode())
    await expect(bo.locator(".bar")).to_contain_text("Time ran out: the fewest tiles left win.")


@pytest.mark.deep
async def test_a_racer_who_has_finished_is_asked_before_a_claim_that_can_lose(visit, two_nodes):
    ada = await visit(f"{two_nodes.nodes[0].url}/{BLANK}", size=PHONE)
    link = await create_room(ada, "mahjong", options={**TRAP, "tournament": True}, seats=3)
    bo, cy = await visit(link, size=SMALL), await visit(link, size=SMALL)
    await take_seat(bo, "Bo")
    await take_seat(cy, "Cy")
    for page, move in ((ada, "0-1"), (bo, "0-3"), (cy, "0-3")):
        await expect(figure(page, "Tiles")).to_have_text("4")
        await take(page, move)
    await bo.close()
    await button(ada, "Put them out").click()
    await expect(ada.get_by_role("dialog")).to_contain_text("The rest play on")
    # That question no longer tells the truth.
    await cy.close()
    await expect(ada.get_by_role("dialog")).to_have_count(0)
    for width in (1280, 900):
        await ada.set_viewport_size({"width": width, "height": 720})
        assert [fault for fault in await faults_on(ada) if fault.startswith("cut off")] == []
    await button(ada, "End the race").click()
    await expect(ada.get_by_role("dialog")).to_contain_text("you may lose")
    await confirm(ada, "End the race")
    await expect(headline(ada)).to_have_text("A draw")
    assert (await fetch_room(link))["result"]["winners"] == [0, 1, 2]


async def test_a_paused_race_stops_its_time_and_hides_the_tiles_at_every_move(visit):
    ada, bo, link = await start_race(visit)
    await take(ada, *solution(5, TERRACE)[:4])
    await ada.goto(f"{link}#3")
    await at_ply(ada, 3)
    shown = ada.locator(".mj-stage .mj-tile:visible")
    await expect(shown).not_to_have_count(0)
    room = link.rpartition("/")[2]
    async with client_of(ada) as one, client_of(bo, "Bo") as other:
        for client in (one, other):
            await client.do("offer", room=room, kind="pause")
        await expect(shown).to_have_count(0)
        await expect(headline(bo)).to_have_text("Paused")
        stopped = await figure(bo, "Time").inner_text()
        await ada.reload()
        await at_ply(ada, 3)
        await expect(ada.get_by_role("region", name="Paused")).to_be_visible()
        await expect(shown).to_have_count(0)
        await bo.wait_for_timeout(2000)
        assert await figure(bo, "Time").inner_text() == stopped
        for client in (one, other):
            await client.do("offer", room=room, kind="resume")
    # The time goes on from where it stood, and doesn't jump by the pause.
    await expect(shown).not_to_have_count(0)
    await expect(figure(bo, "Time")).not_to_have_text(stopped)
    shown_seconds = int((await figure(bo, "Time").inner_text())[-2:])
    async with client_of(bo, "Bo") as client:
        now, state = (await client.do("ping"))["now"], await fetch_room(link)
    assert shown_seconds * 1000 <= now - state["started"] - state["paused_for"] + 500
