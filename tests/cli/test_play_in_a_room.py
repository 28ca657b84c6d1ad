import asyncio
import re

import pytest
from typer.testing import CliRunner

from parlour.cli.main import app
from parlour.cli.play.clocks import duration
from parlour.cli.play.identities import Identities, SignIn, site_of
from parlour.cli.play.server_text import marked, printable
from parlour.client import Refused, connect, split_link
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
            await room.request("offer", kind="takeback")
            await see(bo, "Ada offers: takeback. Type accept or decline.", then="accept\n")
            await see(bo, "Type accept draw or accept takeback.", then="accept draw\n")
            for terminal in (bo, cy):
                await see(terminal, "Ada and Bo draw by agreement.")
            await see(bo, "Type rematch or quit> ", then="quit\n")
            for terminal in (bo, cy):
                assert await asyncio.to_thread(terminal.exit_status) == 0


@pytest.mark.deep
async def test_a_player_can_leave_while_a_move_waits_for_a_server_that_has_gone(server, tmp_path):
    async with relay_to(server) as relay, connect(server.url, "Ada") as ada:
        room = await ada.create("kalah", seat=1)
        with Terminal(tmp_path, "--join", f"{relay.url}/r/{room.id}", "Bo") as bo:
            await see(bo, "which pit> ")
            relay.faults = {"say": ["request"]}
            bo.press("say Hello\n")
            await see(bo, "Connected again.\nBo, which pit> ")
            relay.faults = {"move": ["request"], "hello": ["request"] * 1000}
            bo.press("1\n")
            await see(bo, "Wait, or type quit.", then="2\n")
            await see(bo, "Wait, or type quit.", then="\x04")
            await see(bo, "To return to your seat")
            assert await asyncio.to_thread(bo.exit_status) == 0
        assert [request["move"] for request in relay.sent("move")] == ["1"]


async def test_a_racer_is_warned_that_a_claim_may_lose(two_nodes, tmp_path):
    async with connect(two_nodes.nodes[0].url, "Ada") as ada:
        room = await ada.create("mahjong", seats=2)
        await room.leave()
    with Terminal(tmp_path, "--join", room.link, "Bo") as bo:
        await see(bo, "or type claim.")
        await see(bo, "so you may lose.", then="claim\n")
        await see(bo, "aborted")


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
        await room.request("say", text="Said before")
        with Terminal(tmp_path, "--join", room.link, "Bo") as bo:
            await see(bo, f"Waiting for Ada @{username}.")
            await see(bo, "Said before")
            await room.request("say", text="Hello")
            await see(bo, f"Ada @{username}: Hello")
    for name in ("Ada @ada", "Ada \uff20ada"):
        assert marked(name, None) == f"{name} (guest)"


async def test_a_room_is_made_played_on_a_clock_and_followed_into_a_rematch(server, tmp_path):
    words = ["kalah", "Ada", "--stones", "3", "--server", server.url, "--clock", "90+3"]
    with Terminal(tmp_path, *words) as ada:
        await see(ada, "Meanwhile: computer, abort, say, quit, help.")
        link = re.search(r"^http\S+$", ada.text, re.MULTILINE)[0]
        async with connect(server.url, "Bo") as bo:
            room = await bo.join(split_link(link)[1])
            assert room.state.view["pits"][0] == [3] * 6
            commands = "log, clock, draw, takeback, pause, abort, resign, say, quit, help."
            await see(ada, f"Also: board, moves, {commands}")
            await see(ada, "Clock 90+3: Ada 1:30:00, Bo 1:30:00. A first move is due in")
            await see(ada, "which pit> ", then="say [red]Hi\n")
            await see(ada, "Ada: [red]Hi\nAda, which pit> ", then="1\n")
            await see(ada, "Waiting for Bo.", then="log\n")
            assert ada.text.count("which pit> ") == 2
            await see(ada, "1 Ada sowed")
            await room.resign()
            await see(ada, "Type rematch or quit> ", then="rematch\n")
            again = await room.rematch()
            await see(ada, "Waiting for Bo.", then="quit\n")
            await see(ada, f"To return to your seat: parlour play --join {again.link} Ada\n")
            assert await asyncio.to_thread(ada.exit_status) == 0
    with Terminal(tmp_path, "--join", again.link, "Ada") as ada:
        await see(ada, "Also: board, moves,")


async def test_a_member_signs_in_plays_the_computer_and_signs_out(server, tmp_path):
    def parlour(*words, typed=""):
        words = [*words, "--data", str(tmp_path)]
        return asyncio.to_thread(CliRunner().invoke, app, words, typed, catch_exceptions=False)

    async with connect(server.url, "Ada") as ada:
        await ada.request("register", username=(username := unique("ada")), password=PASSWORD)
    assert (await parlour("sign-in", server.url, username, typed="wrong\n")).exit_code == 1
    done = await parlour("sign-in", f"{server.url}/", typed=f"{username.upper()}\n{PASSWORD}\n")
    assert f"as @{username}." in done.output
    token = Identities(tmp_path).sign_ins()[server.url].token
    assert token not in done.output
    for path in (tmp_path / "identities", *(tmp_path / "identities").iterdir()):
        assert not path.stat().st_mode & 0o077
        assert path.is_dir() or PASSWORD not in path.read_text()

    with Terminal(tmp_path, "oware", "--server", server.url, "--computer", "1") as terminal:
        await see(terminal, "log, takeback, pause, abort, resign")
        await see(terminal, f"Ada @{username}, which pit> ")
        assert "invite link" not in terminal.text

    assert "Signed out" in (await parlour("sign-out")).output
    assert not Identities(tmp_path).sign_ins()
    with pytest.raises(Refused, match="signed out"):
        async with connect(server.url, token=token):
            pass
    Identities(tmp_path).keep(SignIn(server.url, username, token))
    assert "To sign in:" in (await parlour("play", "kalah", "--server", server.url)).output
    assert not Identities(tmp_path).sign_ins()


@pytest.mark.parametrize(
    ("address", "site"),
    [
        ("Localhost:5000/", "http://localhost:5000"),
        ("wss://Example.org:443/Club/ws", "https://example.org/Club"),
        ("http://example.org:443", "http://example.org:443"),
    ],
)
def test_a_sign_in_is_kept_under_one_spelling_of_its_server(address, site):
    assert site_of(address) == site


def test_times_are_told_in_fitting_units():
    times = [-5, 59_999, 3_600_000, 93_600_000]
    assert list(map(duration, times)) == ["0:00", "0:59", "1:00:00", "1 day 2 h"]
