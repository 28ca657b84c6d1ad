"""Each limit refuses quickly and clearly, and ordinary use meets none."""

import asyncio
import json
import re
import socket
from contextlib import ExitStack
from ipaddress import ip_network

import httpx
import pytest
from websockets import InvalidStatus
from websockets.frames import Frame, Opcode

from parlour.games.registry import GAMES
from parlour.runtime import loop_budget
from parlour.store.sqlite import SqliteStore
from parlour.web import limits
from parlour.web.pages import STATIC
from parlour.web.peers import Peers
from tests.support.processes import Parlour
from tests.support.sites import behind, serving
from tests.support.wire import get, play_out, seated

BROWSER_HEADERS = (
    "Host: localhost\r\nConnection: keep-alive\r\nUser-Agent: Mozilla/5.0 (X11; Linux x86_64)\r\n"
    "Accept: */*\r\nAccept-Encoding: gzip, deflate, br\r\nAccept-Language: en-GB,en;q=0.9\r\n"
    "Sec-Fetch-Site: same-origin\r\nSec-Fetch-Mode: cors\r\nSec-Fetch-Dest: script\r\n"
)


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    flags = ["--trust-proxy", "127.0.0.1", "--allow-origin", "https://club.example"]
    with Parlour("--data", tmp_path_factory.mktemp("data"), *flags, limits=True) as server:
        yield server


async def status_of(attempt):
    with pytest.raises(InvalidStatus) as caught:
        await attempt
    return caught.value.response.status_code


async def test_a_class_of_forty_behind_one_address_meets_no_limit(limited, connect):
    async def pair():
        ada, bo, room = await seated(connect, [limited])
        await ada.do("lobby")
        await bo.do("say", room=room, text="Hello")
        await play_out(room, [ada, bo])
        assert (await get(limited, f"/api/rooms/{room}/replay?count=1")).is_success
        for pupil in (ada, bo) * 3:
            await pupil.create("nine-almonds")

    await asyncio.gather(*(pair() for _ in range(20)))


@pytest.mark.deep
async def test_a_class_that_loads_the_whole_page_at_once_and_plays_is_never_in_debt(
    tmp_path, connect
):
    """Each browser fetches every script and style, which is more than any page needs."""
    files = [file for file in STATIC.glob("*.*") if file.name != "server-messages.json"]
    files += [*STATIC.glob("assets/*.js"), *STATIC.glob("assets/*.css")]
    paths = ["/", *(f"/{file.relative_to(STATIC).as_posix()}" for file in files)]
    assert any(path.endswith(".css") for path in paths), "Run `make client`."

    async def fetch(wanted):
        reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
        idle.callback(writer.close)
        for path in wanted:
            writer.write(f"GET {path} HTTP/1.1\r\n{BROWSER_HEADERS}\r\n".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), path
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            assert not budget.is_overdrawn()

    async def pair():
        await asyncio.gather(*(fetch(paths[at::6]) for at in range(6) for _ in range(2)))
        ada, bo, room = await seated(connect, [served], clock={"initial": 300})
        await ada.do("my_games")
        await play_out(room, [ada, bo])

    async with serving(SqliteStore(tmp_path)) as served:
        budget = served.site.limits.budget("127.0.0.1")
        with ExitStack() as idle:
            await asyncio.gather(*(pair() for _ in range(20)))
        assert not served.site.errors
        assert not served.site.limits.addresses_in_debt()


@pytest.mark.parametrize("game", GAMES)
async def test_a_class_that_plays_any_game_briskly_uses_less_than_its_share(
    tmp_path, connect, game
):
    """Forty pupils set out and make eight moves each, at once. That must fit in the burst."""

    async def pupil():
        client = await connect(served)
        room = await client.create(game, local=True)
        for _ in range(8):
            value = served.node.records.find(f"room:{room}").value
            if value.status == "playing":
                await client.move(room, GAMES[game].legal(value.state, value.to_move[0])[0])
        assert (await get(served, f"/api/rooms/{room}/replay?views=false")).is_success

    async with serving(SqliteStore(tmp_path)) as served:
        budget = served.site.limits.budget("127.0.0.1")
        await asyncio.gather(*(pupil() for _ in range(40)))
        budget.pay(loop_budget.BURST_SECONDS / 10)  # One that had been slowed would have none left.
        assert not budget.is_overdrawn()


async def test_a_flood_of_messages_is_refused_with_the_time_to_wait(limited, connect):
    ada = await connect(limited)
    for number in range(1000, 3000):
        await ada.socket.send(json.dumps({"type": "ping", "id": number}))
    await ada.until(lambda: len(ada.messages) == 2001)
    refused = ada.of("error", code="rate_limited")
    assert limits.MESSAGES.burst - 1 <= len(ada.of("ok")) == 2000 - len(refused) < 2000
    await asyncio.sleep(refused[-1]["retry_after"])
    await ada.do("ping")


@pytest.mark.parametrize("opcode", [Opcode.TEXT, Opcode.PONG])
async def test_a_socket_that_floods_on_is_closed(tmp_path, connect, monkeypatch, opcode):
    # On a slow machine the real number would overdraw its address first, and be read slowly.
    monkeypatch.setattr("parlour.web.socket.WASTED_FRAMES", limits.Rate("waste", 100, 1))
    async with serving(SqliteStore(tmp_path)) as served:
        ada = await connect(served)
        ada.socket.transport.write(Frame(opcode, b"").serialize(mask=True) * 2000)
        await ada.reader
        assert ada.socket.close_code == 1008


async def test_chat_is_limited_by_rate(limited, connect):
    ada = await connect(limited)
    room = await ada.create()
    answers = [await ada.ask("say", room=room, text="Hi") for _ in range(20)]
    assert [answer["type"] for answer in answers[:8]] == ["ok"] * 8
    assert "rate_limited" in [answer.get("code") for answer in answers]


async def test_rooms_are_limited_by_socket_address_and_player(limited, connect):
    async def fill(client):
        while (answer := await client.ask("create", game="kalah"))["type"] == "ok":
            pass
        return answer

    first = await connect(limited, **behind("192.0.2.1"))
    assert "A socket may be in at most 256" in (await fill(first))["message"]
    second = await connect(limited, token=first.token, **behind("192.0.2.1"))
    assert "Too many new rooms" in (await fill(second))["message"]
    third = await connect(limited, token=first.token, **behind("192.0.2.2"))
    assert "500 unfinished games" in (await fill(third))["message"]


async def test_sockets_are_limited_by_address(limited, connect):
    for _ in range(limits.SOCKETS_PER_ADDRESS):
        last = await connect(limited, **behind("192.0.2.3"))
    assert await status_of(connect(limited, **behind("192.0.2.3"))) == 429
    await connect(limited, **behind("192.0.2.4"))
    await last.close()
    await connect(limited, **behind("192.0.2.3"))


async def test_a_foreign_page_is_refused_unless_it_is_allowed(limited, connect):
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", "http://["):
        assert await status_of(connect(limited, origin=origin)) == 403
    await connect(limited, origin=limited.url)
    await connect(limited, origin="https://club.example")
    foreign = {"Origin": "https://other.example"}
    assert (
        httpx.post(
            f"{limited.url}/api/replay", headers=foreign, trust_env=False, timeout=60
        ).status_code
        == 403
    )


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.9", ["198.51.100.1"], "192.0.2.9"),
        ("10.0.0.1", ["198.51.100.1, 192.0.2.9"], "192.0.2.9"),
        ("10.0.0.1", ["192.0.2.9", "10.0.0.2"], "192.0.2.9"),
        ("::ffff:10.0.0.1", ["2001:db8::1"], "2001:db8::/64"),
        ("10.0.0.1", ["nonsense"], "10.0.0.1"),
    ],
)
def test_forwarded_addresses_count_only_from_trusted_proxies(peer, forwarded, address):
    assert Peers([ip_network("10.0.0.0/8")], []).address(peer, forwarded) == address


async def test_a_silent_socket_is_closed(tmp_path, connect, monkeypatch):
    monkeypatch.setattr("parlour.web.socket.HELLO_SECONDS", 0.2)
    async with serving(SqliteStore(tmp_path)) as served:
        silent = await connect(served, None)
        await silent.reader
        assert silent.socket.close_code == 1008


async def test_a_stalled_reader_gets_the_last_state(server, connect):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    ada, stalled = await connect(server), await connect(server, sock=narrow)
    room = await ada.create("mahjong")
    await stalled.do("watch", room=room)
    stalled.socket.transport.pause_reading()
    await ada.move(room)
    for _ in range(400):  # Some 6 MB, which is more than the system will buffer.
        await ada.move(room, "undo")
        last = await ada.move(room, "redo")
    stalled.socket.transport.resume_reading()
    assert await stalled.state(room, version=last["version"]) == last
    versions = [state["version"] for state in stalled.of("state")]
    assert versions == sorted(set(versions))
    assert len(versions) < last["version"]
