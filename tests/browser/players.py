"""Kalah as the stand-in for any game, in tests of the pages around the board."""

import json
import re

from playwright.async_api import expect

from tests.support.browser import BLANK, at_ply, create_room, headline, take_seat


def pit(page, number):
    return page.get_by_role("button", name=re.compile(f"^Pit {number},"))


async def sow(page, number, ply):
    """Click a pit, and wait for the position after `ply` moves."""
    await pit(page, number).click()
    await at_ply(page, ply)


async def sit_down(visit, ada_at="", bo_at=None, **fields):
    """Ada's page, Bo's and the link, in a game of Kalah that Ada starts."""
    ada = await visit(f"{ada_at}/{BLANK}")
    link = await create_room(ada, "kalah", **fields)
    bo = await visit(f"{bo_at}/r/{link.rpartition('/')[2]}" if bo_at else link)
    await take_seat(bo, "Bo")
    await expect(headline(ada)).to_have_text("Your turn")
    return ada, bo, link


async def click_twice(control):
    """Both clicks come before any answer, as on a slow link."""
    await control.click(trial=True)
    await control.evaluate("control => { control.click(); control.click() }")


def plate(page, seat):
    return page.locator(f".plate[data-seat='{seat}']")


async def seconds_left(page, seat):
    minutes, seconds = (await plate(page, seat).get_by_role("timer").inner_text()).split(":")
    return 60 * int(minutes) + float(seconds)


async def two_moves_in(visit, *addresses, **fields):
    """As `sit_down`, once both have moved and it is Ada's turn again."""
    ada, bo, link = await sit_down(visit, *addresses, **fields)
    await sow(ada, 1, 1)
    await sow(bo, 1, 2)
    await at_ply(ada, 2)
    return ada, bo, link


def rewriting(kind, rewrite):
    """For `visit(before=…)`: each message of that kind gains the fields that `rewrite` returns."""

    def connect(socket):
        def forward(text):
            message = json.loads(text)
            socket.send(json.dumps(message | rewrite(message)) if message["type"] == kind else text)

        socket.connect_to_server().on_message(forward)

    return lambda page: page.route_web_socket("**/ws", connect)
