"""The screen stays honest, and heals, when the network loses traffic without a word."""

import asyncio
from contextlib import suppress

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.players import pit, plate, seconds_left, sit_down, sow, two_moves_in
from tests.support.browser import at_ply, button, fetch_room, headline
from tests.support.processes import Parlour

CLOCK = {"initial": 600, "increment": 0}


class LossyProxy:
    """A TCP proxy that swallows the directions in `dropping`. What lost bytes once stays dead."""

    def __init__(self, port):
        self.port = port
        self.dropping = set()
        self.writers = []

    async def serve(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self.writers += [to_browser, to_server]
        await asyncio.gather(
            self.pump("up", from_browser, to_server), self.pump("down", from_server, to_browser)
        )

    async def pump(self, direction, reader, writer):
        dead = False
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                dead = dead or direction in self.dropping
                if not dead:
                    writer.write(data)
        if not dead:
            writer.close()


@pytest_asyncio.fixture(loop_scope="session")
async def proxy(server):
    proxy = LossyProxy(server.port)
    listener = await asyncio.start_server(proxy.serve, "127.0.0.1", 0)
    proxy.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    yield proxy
    listener.close()
    for writer in proxy.writers:
        writer.close()


async def test_a_move_into_a_dead_link_starts_no_clock_and_is_played_once_it_heals(
    visit, server, proxy
):
    ada, bo, link = await sit_down(visit, server.url, proxy.url, clock=CLOCK)
    await sow(ada, 1, 1)
    await sow(bo, 1, 2)
    await sow(ada, 3, 3)
    await expect(headline(bo)).to_have_text("Your turn")

    proxy.dropping = {"up", "down"}
    await pit(bo, 6).click()
    await expect(headline(bo)).to_have_text("Sending your move…")
    await expect(plate(bo, 0).locator(".clock.running")).to_have_count(0)
    await expect(plate(bo, 1).locator(".clock.running")).to_be_visible()
    await expect(bo.get_by_text("Connection lost")).to_be_visible()
    await at_ply(bo, 3)

    proxy.dropping = set()
    await at_ply(bo, 4)
    await expect(bo.get_by_text("Connection lost")).to_be_hidden()
    assert [m["move"] for m in (await fetch_room(link, "/record"))["moves"]] == ["1", "1", "3", "6"]


async def test_a_move_whose_answer_was_lost_is_not_played_twice(visit, server, proxy):
    ada, bo, link = await sit_down(visit, server.url, proxy.url)
    await sow(ada, 1, 1)
    await at_ply(bo, 1)
    proxy.dropping = {"down"}
    await pit(bo, 1).click()
    await at_ply(ada, 2)
    await sow(ada, 3, 3)

    proxy.dropping = set()
    await bo.evaluate("dispatchEvent(new Event('online'))")
    await at_ply(bo, 3)
    await expect(headline(bo)).to_have_text("Your turn")
    await expect(bo.get_by_label("Moves").get_by_role("button")).to_have_count(3)
    await expect(bo.get_by_role("alert")).to_be_empty()
    assert (await fetch_room(link))["ply"] == 3


@pytest.mark.deep
async def test_one_whose_queued_move_a_stand_in_overtook_is_told(visit, two_nodes, proxy):
    node = two_nodes.nodes[0]
    proxy.port = node.port
    ada, bo, _ = await two_moves_in(visit, node.url, proxy.url)
    await sow(ada, 3, 3)
    await at_ply(bo, 3)
    proxy.dropping = {"up", "down"}
    await pit(bo, 6).click()
    for writer in proxy.writers:
        writer.close()
    await button(ada, "Let the computer stand in").click()
    await expect(plate(ada, 1)).to_contain_text("computer standing in")
    await expect(headline(ada)).to_have_text("Your turn")
    proxy.dropping = set()
    await expect(bo.locator(".banner")).to_contain_text("The computer kept your seat")


async def test_a_frozen_tab_wakes_to_the_true_board_and_clocks(visit, server, proxy):
    ada, bo, _ = await sit_down(visit, server.url, proxy.url, clock=CLOCK)
    await sow(ada, 1, 1)
    await sow(bo, 1, 2)
    tab = await bo.context.new_cdp_session(bo)
    # A sleeping phone loses its socket, and its monotonic clock stands still.
    await bo.evaluate(
        "{ const now = performance.now.bind(performance); performance.now = () => now() - 90_000 }"
    )
    await tab.send("Page.setWebLifecycleState", {"state": "frozen"})
    for writer in proxy.writers:
        writer.close()
    await sow(ada, 3, 3)
    await expect(plate(ada, 1).get_by_role("timer")).to_contain_text("9:5")

    await tab.send("Page.setWebLifecycleState", {"state": "active"})
    await at_ply(bo, 3)
    await expect(plate(bo, 1).get_by_role("timer")).to_contain_text("9:")
    assert abs(await seconds_left(bo, 1) - await seconds_left(ada, 1)) <= 2


async def test_clocks_stand_while_the_server_is_down_and_a_queued_move_outlives_a_reload(
    visit, tmp_path
):
    with Parlour("--data", tmp_path) as server:
        ada, bo, _ = await two_moves_in(visit, server.url, clock=CLOCK)
        await ada.evaluate("navigator.serviceWorker.ready.then(() => {})")
        server.kill()
        await expect(ada.get_by_text("Connection lost")).to_be_visible()
        await pit(ada, 3).click()
        before = await seconds_left(ada, 0)
        await asyncio.sleep(1.5)
        assert await seconds_left(ada, 0) == before
        await ada.reload()
        server.start()
        await at_ply(bo, 3)
