"""Nobody loses by accident: the page says what a held clock, a claim or a pause means."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from parlour.store.redis.keys import HEARTBEAT_KEYS
from tests.browser.players import plate, rewriting, seconds_left, sit_down, sow, two_moves_in
from tests.support.browser import (
    at_ply,
    button,
    create_room,
    fetch_room,
    headline,
    take_seat,
)
from tests.support.processes import Parlour, Redis

WEEK = 7 * 86_400_000
RULE = "unanswered for 7 days can lose by a claim"
EVERYTHING = ["takebacks", "hints", "pause", "abort", "chat", "stand_ins"]


def square(page, name):
    return page.locator(f'button[aria-label^="{name},"]')


def bar(page):
    return page.locator(".bar")


async def test_a_mover_with_under_three_seconds_outlives_a_killed_server(visit, tmp_path):
    with Parlour("--data", tmp_path) as server:
        ada = await visit(server.url)
        link = await create_room(ada, "reversi", clock={"initial": 2.9, "increment": 0})
        bo = await visit(link)
        await take_seat(bo, "Bo")
        await square(ada, "d3").click()
        await square(bo, "c5").click()
        await at_ply(ada, 2)
        server.kill()

        await expect(bar(ada)).to_contain_text("If the server is down, the clocks are held.")
        await square(ada, "b6").click()
        # She comes back later than the server does, and by more than she has left.
        await ada.context.set_offline(True)
        server.start()
        await expect(bar(bo)).to_contain_text("Ada’s clock is held after a server outage.")
        left = await seconds_left(bo, 0)
        await asyncio.sleep(3)
        assert 0 < await seconds_left(bo, 0) == left < 3
        await expect(plate(bo, 0).locator(".clock.held")).to_be_visible()

        await ada.context.set_offline(False)
        await at_ply(bo, 3)
        await expect(bar(ada)).to_contain_text("You win!Bo ran out of time.")
        record = await fetch_room(link, "/record")
        assert [entry["move"] for entry in record["moves"]] == ["d3", "c5", "b6"]


async def test_a_claim_before_everyone_has_moved_only_calls_the_game_off(visit, two_nodes):
    ada, bo, link = await sit_down(visit, two_nodes.nodes[0].url)
    # The takeback raises Bo's `seq`, though he has not moved.
    await sow(ada, 1, 1)
    await button(ada, "Take back").click()
    await button(bo, "Accept").click()
    await at_ply(ada, 0)
    await bo.goto("about:blank")
    await expect(bar(ada)).to_contain_text("calling the game off wins nothing")
    await expect(bar(ada)).to_contain_text("Bo is away.")
    await button(ada, "Call the game off").click()
    await expect(headline(ada)).to_have_text("Game aborted")
    assert (await fetch_room(link))["result"]["winners"] == []
    await bo.goto(link)
    await expect(bar(bo)).to_contain_text("You were away, so it was called off.")


@pytest.mark.deep
async def test_a_pause_states_its_rule_and_a_claim_opens_after_a_week(visit, tmp_path):
    with Redis(tmp_path) as redis, Parlour("--redis", redis.url) as node:
        ada, bo, _ = await two_moves_in(visit, node.url)
        await pause_and_wait_for_one_who_left(ada, bo)
        redis.client().hincrby(HEARTBEAT_KEYS[0], "service", WEEK)
        await expect(bar(ada).get_by_role("button")).to_have_text(
            ["Claim the win", "Let the computer stand in"]
        )
        await button(ada, "Let the computer stand in").click()
        await expect(plate(ada, 1)).to_contain_text("computer standing in")
        await expect(headline(ada)).to_have_text("Your turn")


async def pause_and_wait_for_one_who_left(ada, bo):
    await button(ada, "Pause").click()
    for page in (ada, bo):
        await expect(bar(page)).to_contain_text(RULE)
    await button(bo, "Accept").click()
    await expect(headline(bo)).to_have_text("Paused")
    await expect(bar(bo)).to_contain_text(RULE)

    await bo.close()
    await button(ada, "Resume").click()
    await expect(bar(ada)).to_contain_text("If Bo hasn’t answered in 6d 23h, you may claim")
    await expect(bar(ada).get_by_role("button")).to_have_text(["Withdraw"])


async def test_both_are_told_who_must_move_who_aborted_and_how_long_a_rematch_stands(visit):
    ada, bo, _ = await sit_down(visit, clock={"initial": 300})
    await expect(bar(ada)).to_contain_text(re.compile(r"You must move in \d+ s, or the game is"))
    await expect(bar(bo)).to_contain_text(re.compile(r"Ada must move in \d+ s, or the game is"))
    await button(bo, "Abort").click()
    await expect(bar(ada)).to_contain_text("Game abortedBo called the game off.")
    await expect(bar(bo)).to_contain_text("Game abortedYou called the game off.")
    await button(ada, "Rematch").click()
    await expect(bar(ada)).to_contain_text("Rematch offered. Waiting for Bo.")
    await expect(bar(bo)).to_contain_text("Ada offers a rematch.")
    await bo.close()
    await expect(bar(ada)).to_contain_text("The offer lapses after 10 minutes.")


async def test_what_a_room_forbids_is_not_offered(visit, two_nodes):
    strict = rewriting("state", lambda _: {"forbidden": EVERYTHING})
    ada = await visit(two_nodes.nodes[0].url, before=strict)
    bo = await visit(await create_room(ada, "kalah"))
    await take_seat(bo, "Bo")
    await expect(ada.locator(".panel-actions button")).to_have_text(
        ["Draw", "Resign", "Report a player"]
    )
    await expect(bo.get_by_role("region", name="Chat")).to_be_visible()
    await expect(ada.get_by_role("region", name="Chat")).to_have_count(0)
    await bo.close()
    await expect(bar(ada).get_by_role("button")).to_have_text(["Call the game off"])

    for game, more in [("nine-almonds", []), ("magic-square", []), ("mahjong", ["Shuffle"])]:
        await create_room(ada, game)
        tools = ada.locator(".puzzle-bar").get_by_role("button")
        await expect(tools).to_have_text(["Undo", "Redo", *more])
