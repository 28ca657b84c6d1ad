import asyncio
import ssl
import subprocess
import sys

import pytest

from parlour.client import Refused, connect, split_link
from parlour.client.links import socket_address
from parlour.features.chat.feature import CHAT_LINES
from tests.support.members import PASSWORD, unique
from tests.support.processes import Parlour, free_port, program
from tests.support.relay import relay_to
from tests.support.shared import ROOT
from tests.support.tournaments import whole
from tests.support.wire import eventually


@pytest.mark.parametrize(
    ("link", "socket"),
    [
        ("http://localhost:5000/r/k7m2", "ws://localhost:5000/ws"),
        (" localhost:5000/r/k7m2/ ", "ws://localhost:5000/ws"),
        ("HTTPS://example.org/club/games/r/k7m2?move=3#x", "wss://example.org/club/games/ws"),
        ("http://[::1]:5000/r/r/k7m2", "ws://[::1]:5000/r/ws"),
    ],
)
def test_an_invite_link_names_a_socket_and_a_room(link, socket):
    server, room = split_link(link)
    assert (socket_address(server), room) == (socket, "k7m2")


@pytest.mark.parametrize("link", ["", "k7m2", "http://host/r/", "ftp://host/r/a", "host:x/r/a"])
def test_anything_else_is_no_link(link):
    with pytest.raises(ValueError):
        split_link(link)


async def test_the_example_bot_plays_a_whole_game(server):
    async with connect(server.url, "Ada") as ada:
        room = await ada.create("reversi")
        command = (sys.executable, ROOT / "examples" / "random_bot.py", room.link)
        bot = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
        async for state in room.turns():
            assert await room.move(state.legal[0], state)
        printed, _ = await bot.communicate()
    assert room.state.result.reason == "finished"
    assert (bot.returncode, printed.decode().strip()) == (0, str(room.state.result))


async def test_the_example_bots_play_a_tournament(server):
    command = (sys.executable, ROOT / "examples" / "bot_tournament.py", server.url)
    bots = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    link, *rows = (await bots.communicate())[0].decode().splitlines()
    over = await whole(server, link.rpartition("/")[2])
    assert (over["ending"], len(over["games"])) == ("finished", 12)
    assert rows == [f"{row['rank']}. {row['name']}: {row['points']:g}" for row in over["standings"]]


async def test_a_bot_that_starts_again_finds_its_tournament_game(server):
    async with connect(server.url) as ada, connect(server.url) as bo:
        cup = await ada.create_tournament("Cup", "kalah", "knockout", {"initial": 60}, pause=None)
        await ada.join_tournament(cup.id)
        await bo.join_tournament(cup.id)
        await cup.start()
        await eventually(lambda: cup.state.you.game and cup.state.you.game.room)
        with pytest.raises(TimeoutError):  # A reader that gives up as it joins loses no game.
            async with asyncio.timeout(0):
                await anext(cup.games())
        async with asyncio.timeout(10):
            room = await anext(cup.games())
        await room.move("1")
        async with connect(server.url, token=ada.token) as again:
            found = await again.watch_tournament(cup.id)
            async for game in found.games():
                assert (game.id, game.state.tournament) == (room.id, cup.id)
                await game.resign()
            assert found.state.you.standing.rank == 2


async def test_players_and_spectators_follow_a_rematch_unless_it_is_declined(server):
    async with connect(server.url) as ada, connect(server.url) as bo, connect(server.url) as cy:
        hers = await ada.create("kalah")
        rooms = hers, await bo.join(hers.id), await cy.watch(hers.id)
        await hers.resign()
        hers, his, watched = await asyncio.gather(*(room.rematch() for room in rooms))
        assert hers.id == his.id == watched.id != rooms[0].id
        assert (hers.seats, his.seats, watched.seats, watched.state.series) == (
            [1],
            [0],
            [],
            [1, 0],
        )
        await his.resign()
        asked = asyncio.create_task(hers.rematch())
        await eventually(lambda: his.state.offers)
        await his.request("decline", kind="rematch")
        assert await asked is None
        hers, his = await asyncio.gather(hers.rematch(), his.rematch())
        assert hers.id == his.id


async def test_the_movers_time_runs_down_between_states(server):
    async with connect(server.url) as ada, connect(server.url) as bo:
        hers = await ada.create("kalah", clock={"initial": 60, "increment": 2})
        his = await bo.join(hers.id)
        await hers.move("1")
        await his.move("1", await anext(his.turns()))
        clock = (await anext(hers.turns())).clock
        await asyncio.sleep(0.3)
        assert (clock.initial, clock.increment, clock.flag_at[1]) == (60, 2, None)
        assert 0 < hers.time_left(0) < clock.left[0]
        assert hers.time_left(1) == clock.left[1]


async def test_a_spectator_gets_each_state_and_may_not_move(server):
    async with connect(server.url) as player, connect(server.url) as spectator:
        room = await player.create("magic-square", options={"size": 1})
        watched = await spectator.watch(room.id)
        with pytest.raises(Refused) as refusal:
            await watched.move("a1=1")
        assert refusal.value.code == "not_seated"
        await room.move("a1=1")
        assert [state.view["board"] async for state in watched.states()] == [[[None]], [[1]]]


async def test_a_move_for_a_moment_that_has_passed_is_not_played(server):
    async with connect(server.url) as client:
        room = await client.create("kalah", local=True)
        opening = room.state
        assert await room.move("3", opening)
        assert not await room.move("1", opening)
        with pytest.raises(Refused, match="Pit 3 is empty"):
            await room.move("3")
        assert room.state.ply == 1


@pytest.mark.parametrize(
    "fault",
    [
        "request",
        "answer",
        {"code": "unavailable", "message": ""},
        {"code": "rate_limited", "message": "", "retry_after": 0.01},
    ],
)
async def test_a_move_in_doubt_is_played_exactly_once(server, fault):
    async with relay_to(server) as relay, connect(relay.url) as client:
        room = await client.create("nine-almonds")
        await room.move("c3-c5")
        await room.move("c5-e3")
        relay.faults["move"] = [fault]
        assert await room.move("undo")
        assert [request["seq"] for request in relay.sent("move")] == [0, 1, 2, 2]
        assert (room.state.ply, room.state.view["moves"]) == (3, 1)


async def test_a_create_in_doubt_is_not_sent_again(server):
    async with relay_to(server) as relay, connect(relay.url) as client:
        relay.faults["create"] = ["answer"]
        with pytest.raises(Refused, match="may or may not"):
            await client.create("kalah")
        assert len((await client.request("my_games"))["games"]) == 1


async def test_a_real_rate_limit_is_waited_out_and_a_killed_server_is_waited_for(tmp_path):
    with Parlour("--data", tmp_path, limits=True) as server:
        async with relay_to(server) as relay, connect(relay.url) as hasty:
            room, lines = await hasty.create("kalah"), range(CHAT_LINES.burst + 1)
            await asyncio.gather(*(room.request("say", text=f"{line}") for line in lines))
            assert len(relay.sent("say")) == len(lines) + 1

        async with connect(server.url) as ada, connect(server.url) as bo:
            hers = await ada.create("kalah")
            his = await bo.join(hers.id)
            await anext(hers.turns())
            server.kill()
            move = asyncio.create_task(hers.move("1"))
            await asyncio.to_thread(server.start)
            assert await move
            assert (await anext(his.turns())).last.move == "1"


async def test_https_under_a_sub_path_checks_the_certificate(server, tmp_path):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    async with relay_to(server, tls) as relay:
        with pytest.raises(ConnectionError, match="certificate"):
            async with connect(relay.url):
                pass
        trusting = ssl.create_default_context(cafile=certificate)
        async with connect(f"{relay.url}/club/games/", ssl=trusting) as client:
            room = await client.create("oware")
        assert relay.paths == ["/club/games/ws"]
        assert room.link == f"{relay.url}/club/games/r/{room.id}"


async def test_a_wrong_address_or_token_fails_at_once(server):
    with pytest.raises(ConnectionError, match="Cannot connect"):
        async with connect(f"127.0.0.1:{free_port()}"):
            pass
    with pytest.raises(Refused):
        async with connect(server.url, token="short"):
            pass


async def test_a_closed_client_leaves_nobody_waiting(server):
    async with connect(server.url) as client:
        room = await client.create("kalah")
        waiting = asyncio.ensure_future(anext(room.turns()))
    for call in (waiting, room.resign()):
        with pytest.raises(ConnectionError, match="closed"):
            await call


async def test_whoever_waits_is_told_that_the_token_has_ended(server):
    async with connect(server.url) as client:
        await client.request("register", username=unique("ada"), password=PASSWORD)
        room = await client.create("kalah")
        cup = await client.create_tournament("Cup", "kalah", "knockout", {"initial": 60})
        await client.request("sign_out")
        for call in (anext(room.turns()), cup.finished(), anext(client.challenges())):
            with pytest.raises(Refused) as refusal:
                await call
            assert refusal.value.code == "signed_out"
