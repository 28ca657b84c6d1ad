"""HTTP connections that are silent, slow or many, and what real clients send."""

import asyncio
import json
import mimetypes
import os
import re
import socket
import sys
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from random import Random
from time import monotonic, perf_counter

import h11
import httpx
import pytest
from starlette.responses import Response
from websockets.frames import Frame, Opcode

from parlour.features.rooms import routes
from parlour.runtime import loop_budget
from parlour.store.sqlite import SqliteStore
from parlour.web import buffers, descriptors, limits, pages
from parlour.web.connection import PIECE, Connection
from parlour.web.feature import Feature
from parlour.web.handshake import read_plain_handshake
from parlour.web.http import read_upload
from parlour.web.openapi import Route
from parlour.web.peers import Peers
from tests.support.processes import Parlour
from tests.support.sites import serving
from tests.support.wire import PATIENCE, eventually, get

LARGE = 12 * 2**20
PROXY = "127.0.0.2"


class Probes(Feature):
    def __init__(self):
        self.uploads, self.release = 0, asyncio.Event()
        self.routes = [
            Route("GET", "/probe/large", self._large, "large", "", "*/*"),
            Route("POST", "/probe/hold", self._hold, "hold", "", "*/*"),
        ]

    async def _large(self, request):
        return Response(bytes(LARGE))

    async def _hold(self, request):
        await read_upload(request)
        self.uploads += 1
        await self.release.wait()
        return Response()


@pytest.fixture
async def served(tmp_path):
    probes = Probes()
    async with serving(SqliteStore(tmp_path), probes, proxies=[PROXY]) as served:
        served.probes = probes
        yield served
        probes.release.set()


@pytest.fixture
async def dial():
    """`await dial(server, data)` gives a plain connection, which reads nothing unless asked."""
    opened = []

    async def dial(server, data=b"", source="127.0.0.1"):
        opened.append(connection := socket.socket())
        connection.setblocking(False)
        try:
            connection.bind((source, 0))
        except OSError:
            pytest.skip("This system has only one loopback address.")
        loop = asyncio.get_running_loop()
        await loop.sock_connect(connection, ("127.0.0.1", server.port))
        await loop.sock_sendall(connection, data)
        return connection

    yield dial
    for connection in opened:
        connection.close()


def request(line, *headers, body=b""):
    lines = [f"{line} HTTP/1.1", "Host: x", f"Content-Length: {len(body)}", *headers, "", ""]
    return "\r\n".join(lines).encode() + body


async def read(connection, until=None):
    """All up to the end, or until some bytes have come."""
    data = bytearray()
    with suppress(ConnectionResetError):
        async with asyncio.timeout(PATIENCE):
            while not (until and until in data):
                if not (more := await asyncio.get_running_loop().sock_recv(connection, 2**20)):
                    break
                data += more
    return bytes(data)


def let_pass(served, seconds, since):
    for connection in list(served.connections):
        connection.keep_alive(since + seconds)


async def test_silence_is_borne_for_ten_seconds_and_not_for_fifteen(served, dial):
    began = monotonic()
    sent = (b"", b"GET / HTTP/1.1\r\nHo", request("GET /healthz"))
    silent, half, idle = [await dial(served, data) for data in sent]
    await read(idle, b'"ok"')
    busy = await dial(served, request("POST /probe/hold"))
    await eventually(lambda: served.probes.uploads)
    let_pass(served, 10.5, began)
    assert not any(one.transport.is_closing() for one in served.connections)
    half.send(b"st")  # A trickle buys no time.
    let_pass(served, 14, monotonic())
    assert [await read(one) for one in (silent, half, idle)] == [b""] * 3
    served.probes.release.set()
    assert b" 200 " in await read(busy, b"\r\n")


async def test_connections_count_against_their_visitor_and_never_a_proxy(
    served, dial, connect, monkeypatch
):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 3)
    counted, visitor = served.site.limits.connections, "X-Forwarded-For: 192.0.2.1"
    ada = await connect(served)
    held = [await dial(served) for _ in range(2)]
    assert await read(await dial(served, request("GET /healthz"))) == b""

    held += [await dial(served, source=PROXY) for _ in range(4)]
    held += [await dial(served, request("POST /probe/hold", visitor), PROXY) for _ in range(3)]
    await eventually(lambda: served.probes.uploads == 3)
    assert counted == {"127.0.0.1": 3, "192.0.2.1": 3}
    shared = await dial(served, request("GET /healthz", visitor), PROXY)
    assert b" 429 " in await read(shared, b"at most")
    shared.send(request("GET /healthz", "X-Forwarded-For: 192.0.2.2"))
    assert b" 200 " in await read(shared, b'"ok"')

    await ada.close()
    for connection in held:
        connection.close()
    await eventually(lambda: not counted)


async def test_unread_answers_are_bounded_in_total_and_in_time(served, dial, monkeypatch):
    monkeypatch.setattr(buffers, "BUFFERED_PER_NODE", 3 * LARGE)
    held, large = served.site.buffers, request("GET /probe/large")
    other = await dial(served, large, "127.0.0.3")
    await eventually(lambda: held.total)
    hogging = []
    for _ in range(4):
        hogging.append(await dial(served, large))
        await read(hogging[-1], b" 200 ")
    assert [len(await read(one)) < LARGE for one in hogging[:2]] == [True, True]
    assert held.total == 3 * LARGE
    third = await dial(served, large, "127.0.0.4")
    assert len(await read(hogging[2])) < LARGE

    await eventually(lambda: all(one.flow.write_paused for one in served.connections))
    let_pass(served, limits.ANSWER_SECONDS + 1, monotonic())
    await eventually(lambda: not held.total)
    assert [len(await read(one)) < LARGE for one in (other, third)] == [True, True]


async def test_a_large_answer_is_written_in_pieces_that_wait_for_no_debt(served, dial):
    budget = served.site.limits.budget("127.0.0.1")
    reader = await dial(served, request("GET /probe/large", "Connection: close"))
    begun = await read(reader, b"\r\n\r\n")
    [unread] = served.connections
    await eventually(lambda: unread.flow.write_paused)
    assert unread.transport.get_write_buffer_size() <= PIECE
    assert served.site.buffers.total == LARGE
    budget._paid_at += loop_budget.BURST_SECONDS / loop_budget.SHARE + 10 * PATIENCE
    assert (begun + await read(reader)).partition(b"\r\n\r\n")[2] == bytes(LARGE)
    assert not served.site.buffers.total


async def test_reading_a_piece_of_an_answer_buys_no_time(served, dial):
    reader = await dial(served, request("GET /probe/large"))
    got = len(await read(reader, b" 200 "))
    [connection], began = served.connections, monotonic()
    while got < LARGE // 4:
        got += len(await asyncio.get_running_loop().sock_recv(reader, 2**20))
    await eventually(lambda: connection.flow.write_paused and connection._in_pieces)
    let_pass(served, limits.ANSWER_SECONDS, began)
    assert got + len(await read(reader)) < LARGE


async def test_a_new_connection_waits_its_turn_unparsed_and_is_not_timed_out(served, dial):
    served.site.limits.budget("127.0.0.1")._ready_at += 0.5
    long_header = request("GET /healthz", "Cookie: " + "a" * 9000)
    sent = (request("GET /healthz"), long_header, b"GET / HTTP/1.1\r\nHo")
    *whole, half = [await dial(served, data) for data in sent]
    await eventually(lambda: sum(bool(one._unread) for one in served.connections) == 3)
    assert not any(isinstance(one, Connection) for one in served.connections)
    let_pass(served, limits.HEADER_SECONDS + 1, monotonic())
    assert await read(half) == b""
    assert [b" 200 " in await read(one, b'"ok"') for one in whole] == [True, True]


@pytest.mark.parametrize("wait", [0, 0.1])
async def test_a_first_read_may_come_in_parts_as_it_does_on_windows(served, dial, wait):
    client = await dial(served)
    await eventually(lambda: served.connections)
    [arrival] = served.connections
    served.site.limits.budget("127.0.0.1")._ready_at = perf_counter() + wait
    data = request("GET /healthz", "Cookie: " + "a" * 20_000)
    asyncio.protocols._feed_data_to_buffered_proto(arrival, data)
    assert b" 200 " in await read(client, b'"ok"')


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has this table.")
async def test_the_table_of_descriptors_has_grown_before_anyone_comes(served):
    size = re.search(r"FDSize:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    assert int(size) >= min(descriptors.EXPECTED, os.sysconf("SC_OPEN_MAX"))


async def test_an_addresss_uploads_wait_for_room(served, dial):
    upload = request("POST /probe/hold", body=bytes(limits.MAX_UPLOAD))
    for _ in range(limits.UPLOADING_PER_ADDRESS // limits.MAX_UPLOAD):
        await dial(served, upload)
    await eventually(lambda: served.probes.uploads == 4)
    late = await dial(served, request("POST /probe/hold", body=b"x"))
    assert (await get(served, "/healthz")).is_success
    assert served.probes.uploads == 4
    served.probes.release.set()
    assert b" 200 " in await read(late, b"\r\n")


@pytest.mark.parametrize("by_socket", [False, True])
async def test_waiting_jobs_are_dropped_when_their_askers_hang_up(served, dial, connect, by_socket):
    pool = served.node.workers.rules
    pool._idle, pool._spare_is_idle = [], False  # As if every worker were busy.
    if by_socket:
        asker = (await connect(served)).socket
        await asker.send(json.dumps({"type": "create", "game": "mahjong"}))
    else:
        saved = json.dumps({"format": 1, "game": "mahjong", "options": {}, "moves": []})
        asker = await dial(served, request("POST /api/replay", body=saved.encode()))
    await eventually(lambda: pool.backlog)
    await asker.close() if by_socket else asker.close()
    await eventually(lambda: not pool.backlog)


async def test_a_replay_stops_at_its_size_limit_and_can_be_asked_to_go_on(served, monkeypatch):
    monkeypatch.setattr(routes, "MAX_STEPS_SIZE", 400)
    moves = [{"seat": at % 2, "move": move} for at, move in enumerate("6655")]
    saved, plies = {"format": 1, "game": "kalah", "options": {}, "moves": moves}, []
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        while len(plies) < 5:
            answer = await http.post(f"{served.url}/api/replay?start={len(plies)}", json=saved)
            steps = answer.json()["steps"]
            assert 0 < len(steps) < 5
            plies += [step["ply"] for step in steps]
    assert plies == [0, 1, 2, 3, 4]


async def test_a_body_arrives_although_h2c_is_offered_and_requests_may_be_pipelined(server, dial):
    game = (await get(server, "/mancala/api/v1/create-game")).json()
    body = json.dumps({"gameId": game["gameId"], "selectedPit": 1}).encode()
    offer = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")
    sent = request("POST /mancala/api/v1/update-game", *offer, body=body)
    sent += request("GET /healthz", *offer) * 200 + request("GET /healthz", "Connection: close")
    first, *rest = re.findall(rb"HTTP/1.1 (\d+)", await read(await dial(server, sent)))
    assert first in (b"200", b"403")  # Either player may begin. Without its body it is 400.
    assert rest == [b"200"] * 201
    assert "upgrade" not in server.output()


UPGRADE = ("Connection: keep-alive, Upgrade", "Upgrade: WebSocket")
KEY, VERSION = "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==", "Sec-WebSocket-Version: 13"


async def test_a_handshake_is_answered_as_in_the_rfc_or_refused_with_the_cause(served, dial):
    for sent, status, cause in [
        (request("GET /other", *UPGRADE, KEY, VERSION), 404, b"at /ws"),
        (request("GET /ws", *UPGRADE, KEY, VERSION, "Origin: http://\xe9"), 403, b"--allow-origin"),
        (request("POST /ws", *UPGRADE, KEY, VERSION), 400, b"by GET"),
        (request("GET /ws", *UPGRADE, KEY, VERSION, body=b"x"), 400, b"no body"),
        (request("GET /ws", *UPGRADE, VERSION), 400, b"Key of 16 bytes"),
        (request("GET /ws", *UPGRADE, KEY[:-4] + "==", VERSION), 400, b"Key of 16 bytes"),
        (request("GET /ws", *UPGRADE, KEY, "Sec-WebSocket-Version: 8"), 400, b"Version: 13"),
    ]:
        head, _, body = (await read(await dial(served, sent))).partition(b"\r\n\r\n")
        assert (int(head.split()[1]), cause in body) == (status, True)
    await eventually(lambda: not served.site.limits.connections)

    used = await dial(
        served, request("GET /healthz") + request("GET /ws?a", *UPGRADE, KEY, VERSION)
    )
    assert b" 101 " in await read(used, b"Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n")
    used.send(Frame(Opcode.TEXT, b'{"type":"hello"}').serialize(mask=True))
    assert b"welcome" in await read(used, b"welcome")
    assert served.site.limits.connections == served.site.limits.sockets == {"127.0.0.1": 1}


@pytest.mark.parametrize("cookie", [1, 8000, 9000])
async def test_frames_that_come_with_the_handshake_are_read(server, dial, cookie):
    sent = request("GET /ws", *UPGRADE, KEY, VERSION, "Cookie: " + "a" * cookie)
    for message in ({"type": "hello", "pad": "x" * 200}, {"type": "ping", "id": 7}):
        sent += Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True)
    assert b"welcome" in await read(await dial(server, sent), b'"id":7')


async def test_long_headers_open_a_socket_and_endless_ones_are_refused(server, connect, dial):
    headers = {"Cookie": "a=" + "x" * 30_000, "Authorization": "Bearer " + "x" * 9000}
    await connect(server, additional_headers=headers)
    endless = await dial(server, b"GET / HTTP/1.1\r\nCookie: " + b"x" * limits.MAX_HEADER)
    assert b" 400 " in await read(endless)


@pytest.mark.parametrize("pieces", [[b'"\xff"'], [b'"' + b"x" * 200 + b'\xc3"'], [b'"\xc3', b'"']])
async def test_text_that_is_not_utf8_closes_a_socket(server, connect, pieces):
    def send(pieces):
        for at, piece in enumerate(pieces):
            frame = Frame(Opcode.CONT if at else Opcode.TEXT, piece, fin=at == len(pieces) - 1)
            ada.socket.transport.write(frame.serialize(mask=True))

    ada = await connect(server)
    send([b'{"type":"rename","id":8,"name":"\xc3\xa9"}'])
    await ada.latest("ok", id=8)
    send([b'{"type":"rename","id":9,"name":"\xc3', b'\xa9"}'])
    await ada.latest("ok", id=9)
    send(pieces)
    await ada.reader
    assert ada.socket.close_code == 1007


async def test_files_keep_their_types_whatever_the_system_says(tmp_path):
    files = {path.suffix: path for path in pages.STATIC.rglob("*.*")}
    for suffix in files:
        mimetypes.add_type("text/plain", suffix)
    async with serving(SqliteStore(tmp_path)) as served:
        for suffix, path in files.items():
            answer = await get(served, f"/{path.relative_to(pages.STATIC).as_posix()}")
            assert answer.headers["Content-Type"].startswith(pages.MEDIA_TYPES[suffix])
    assert ".js" in files


async def test_running_out_of_descriptors_is_logged_with_its_cure(tmp_path, dial):
    node = Parlour("--data", tmp_path)
    node.command = ["sh", "-c", 'ulimit -n 64; exec "$@"', "sh", *node.command]
    with node:
        held = [await dial(node) for _ in range(64)]
        await eventually(lambda: "ulimit -n" in node.output())
        for connection in held:
            connection.close()
        node.wait_until_ready()
        assert node.output().count("ulimit -n") == 1


async def test_a_header_of_thousands_of_lines_is_refused_unparsed(served, dial):
    many = await dial(served, request("GET /healthz", *["a:b"] * 5000), source=PROXY)
    assert b"200 lines" in await read(many)
    lines_in_body = await dial(served, request("GET /healthz", body=b"\n" * 5000))
    assert b" 200 OK" in await read(lines_in_body, b"OK")


async def test_requests_that_hang_up_count_until_their_turn_and_are_then_dropped(served, dial):
    visitor, limits = "192.0.2.9", served.site.limits
    budget, hold = (
        limits.budget(visitor),
        request("POST /probe/hold", f"X-Forwarded-For: {visitor}"),
    )
    budget._ready_at += 1
    connections = [await dial(served, hold, source=PROXY) for _ in range(3)]
    await eventually(lambda: limits.connections[visitor] == 3)
    for connection in connections:
        connection.close()
    await eventually(lambda: not served.connections)
    assert limits.connections[visitor] == 3 or not budget.is_waiting()
    await eventually(lambda: not limits.connections[visitor])
    assert served.probes.uploads == 0


async def test_a_proxy_that_is_not_trusted_is_named_in_the_log_once(served, dial, caplog):
    for _ in range(2):
        await read(await dial(served, request("GET /healthz", "X-Forwarded-For: 192.0.2.9")), b"ok")
    assert caplog.text.count("--trust-proxy 127.0.0.1") == 1


@pytest.mark.parametrize(("hop", "address"), [("192.0.2.9:80", "192.0.2.9"), ("[::1]:80", "::/64")])
def test_a_forwarded_address_may_have_a_port(hop, address):
    assert Peers([ip_network(PROXY)], []).address(PROXY, [hop]) == address


async def test_a_stop_closes_a_handshake_that_waits_for_its_turn(served, dial):
    served.site.limits.budget("192.0.2.9")._ready_at += 60
    upgrade = ("Upgrade: websocket", "Connection: Upgrade", "X-Forwarded-For: 192.0.2.9")
    waiting = await dial(served, request("GET /ws", *upgrade), source=PROXY)
    await eventually(lambda: served.site.limits.connections["192.0.2.9"])
    (connection,) = served.connections
    connection.shutdown()
    assert await read(waiting) == b""


async def test_a_stop_cuts_off_stalled_requests_quietly(served, dial, monkeypatch, caplog):
    monkeypatch.setattr("parlour.web.connection.LAST_REQUEST_SECONDS", 0.05)
    upload = await dial(served, request("POST /probe/hold", body=b"xx")[:-1])
    download = await dial(served, request("GET /probe/large"))
    await read(download, b" 200 ")
    connections = list(served.connections)
    await eventually(lambda: len(connections[0].tasks) == 2)
    for connection in connections:
        connection.shutdown()
    await eventually(lambda: not (served.connections or connections[0].tasks))
    assert await read(upload) == b""
    assert len(await read(download)) < LARGE
    assert not caplog.text


def test_a_plain_handshake_is_read_as_h11_reads_it():
    usual = request("GET /ws", *UPGRADE, "Origin: http://x", "Cookie: a=b:c; d=", "Pragma:  ")
    assert read_plain_handshake(usual)
    chance, read = Random(1), 0
    for _ in range(3000):
        at, cut = chance.randrange(len(usual)), chance.randrange(3)
        new = chance.choice([b"", b" ", b"\t", b":", b"\r", b"\n", b"\r\n", b"\0", b"\xff", b"A"])
        data = usual[:at] + new + usual[at + cut :]
        plain = read_plain_handshake(data)
        if plain and plain.headers.get(b"content-length", b"0") == b"0":  # Or it is refused.
            (parser := h11.Connection(h11.SERVER)).receive_data(data)
            event, read = parser.next_event(), read + 1
            assert plain == (event.method, event.target, dict(event.headers))
    assert read > 300
    assert read_plain_handshake(request("GET /ws", *UPGRADE, "Host: y")) is None


@pytest.mark.parametrize("source", ["127.0.0.1", PROXY])
async def test_a_socket_counts_the_same_whether_its_handshake_comes_whole_or_in_parts(
    served, dial, monkeypatch, source
):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 2)
    data = request("GET /ws", *UPGRADE, KEY, VERSION, "X-Forwarded-For: 192.0.2.1")
    whole, parted = await dial(served, data, source), await dial(served, data[:20], source)
    answer = await read(whole, b"\r\n\r\n")
    await eventually(lambda: any(isinstance(one, Connection) for one in served.connections))
    parted.send(data[20:])
    assert await read(parted, b"\r\n\r\n") == answer
    assert b" 101 " in answer
    assert await read(await dial(served, data, source)) == b""
    counted = {"192.0.2.1" if source == PROXY else source: 2}
    await eventually(lambda: served.site.limits.connections == counted)
    assert served.site.limits.sockets == counted
