import asyncio

from parlour.cli.play.remote import marked, printable
from parlour.client import connect
from tests.support.members import PASSWORD, unique
from tests.support.processes import free_port
from tests.support.relay import relay_to
from tests.support.terminal import Terminal


async def see(terminal, words, then=None):
    await asyncio.to_thread(terminal.expect, words)
    if then:
        terminal.press(then)


async def test_a_terminal_joins_leaves_returns_to_its_seat_and_is_watched(server, tmp_path):
    async with relay_to(server) as relay, connect(server.url, "Ada") as ada:
        room = await ada.create("reversi")
        link = f"{relay.url}/club/r/{room.id}"
        with Terminal(tmp_path, "--join", link, "Bo") as bo:
            await see(bo, "Waiting for Ada.")
            await room.move("f5")
            await see(bo, "Bo, your move> ", then="a1\n")
            await see(bo, "Bo, your move> ")
            relay.faults["move"] = ["answer"]
            bo.press("5,5\n")
            await see(bo, "Reconnecting")
            await see(bo, "Bo played f6", then="\x03")
            assert await asyncio.to_thread(bo.exit_status) == 0

        with (
            Terminal(tmp_path, "--join", link, "Bo") as bo,
            Terminal(tmp_path, "--join", link, "Cy") as cy,
        ):
            await see(cy, "You are watching")
            await see(bo, "Waiting for Ada.", then="say Well Played\n")
            await see(bo, "Bo: Well Played")
            await room.move("e6", await anext(room.turns()))
            await see(cy, "Ada played e6", then="f4\n")
            await see(cy, "cannot move")
            await room.request("offer", kind="draw")
            await see(bo, "Ada offers: draw. Type accept or decline.", then="accept\n")
            for terminal in (bo, cy):
                await see(terminal, "Ada and Bo draw by agreement.")
                assert await asyncio.to_thread(terminal.exit_status) == 0


def test_a_dead_link_or_an_unknown_room_is_one_line_and_a_failure(server, tmp_path):
    for url, why in ((f"127.0.0.1:{free_port()}", "Cannot connect"), (server.url, "no such room")):
        with Terminal(tmp_path, "--join", f"{url}/r/nowhere") as terminal:
            assert terminal.exit_status() == 1
            assert why in terminal.text
            assert terminal.text.count("\n") == 1


def test_control_codes_from_a_server_are_dropped():
    assert printable({"a\x07": ["\x1b[2J", " x ", 1]}) == {"a": ["[2J", " x ", 1]}


async def test_a_member_is_marked_and_no_guest_passes_for_one(server, tmp_path):
    async with connect(server.url, "Ada") as ada:
        await ada.request("register", username=(username := unique("ada")), password=PASSWORD)
        room = await ada.create("reversi")
        with Terminal(tmp_path, "--join", room.link, "Bo") as bo:
            await see(bo, f"Waiting for Ada @{username}.")
            await room.request("say", text="Hello")
            await see(bo, f"Ada @{username}: Hello")
    for name in ("Ada @ada", "Ada \uff20ada"):
        assert marked(name, None) == f"{name} (guest)"
