"""Bad input gets an error, changes nothing and leaves the socket open."""

import asyncio
import json

import httpx
import pytest
from jsonschema import Draft202012Validator
from websockets.frames import Frame, Opcode

from tests.support.wire import get

UNREADABLE = [
    "",
    "not json",
    "null",
    "[]",
    "{}",
    '"ping"',
    '{"type": 1}',
    '{"type": "dance"}',
    '{"type": "ping", "id": "1"}',
    '{"type": "ping", "id": true}',
    '{"type": "ping", "id": 1.5}',
    '{"type": "ping", "id": ' + "9" * 9000 + "}",
    '{"type": "ping"} {}',
    '{"type": "join"}',
    '{"type": "join", "room": 7}',
    '{"type": "join", "room": "\\ud800"}',
    '{"type": "move", "room": "r", "seq": "0", "move": "1"}',
    '{"type": "move", "room": "r", "seq": 0, "move": 1}',
    '{"type": "create", "game": "kalah", "options": {"pits": NaN}}',
    '{"type": "create", "game": "kalah", "options": ' + "[" * 30000 + "]" * 30000 + "}",
    '{"x": ' * 9000,
    '{"type": "hello"}',
    b'{"type": "ping"}',
]
ABSURD = [
    {"options": {"pits": 0}},
    {"options": {"pits": 13}},
    {"options": {"stones": 10**30}},
    {"options": {"stones": -1}},
    {"options": {"stones": 4.5}},
    {"options": {"stones": True}},
    {"options": {"stones": "4"}},
    {"options": {"capture": "sometimes"}},
    {"options": {"colour\x00" * 500: 1}},
    {"options": []},
    {"options": 7},
    {"seats": 3},
    {"seats": -(10**30)},
    {"seat": 2},
    {"seat": -1},
    {"clock": {}},
    {"clock": {"initial": 0.5}},
    {"clock": {"initial": 10801}},
    {"clock": {"initial": 60, "increment": -1}},
    {"clock": {"initial": 60, "days": 1}},
    {"local": True, "names": ["a", "b", "c"]},
]


async def test_what_cannot_be_read_is_a_bad_message(server, connect):
    ada = await connect(server)
    for text in UNREADABLE:
        await ada.socket.send(text)
    await ada.do("ping")
    assert [error["code"] for error in ada.of("error")] == ["bad_message"] * len(UNREADABLE)
    assert await ada.refused("move", room="r") == "bad_message"


async def test_absurd_options_are_refused_with_the_cause(server, connect):
    ada = await connect(server)
    for fields in ABSURD:
        assert await ada.refused("create", game="kalah", **fields) == "bad_options", fields
    assert "pits" in ada.of("error")[0]["message"]
    assert max(len(error["message"]) for error in ada.of("error")) <= 300
    assert await ada.refused("create", game="chess") == "unknown_game"
    assert (await ada.do("my_games"))["games"] == []


async def test_hello_comes_first_and_may_be_tried_again(server, connect):
    ada = await connect(server, None)
    assert await ada.refused("ping") == "hello_first"
    assert await ada.refused("move", room="r", seq=0, move="1") == "hello_first"
    for token in ("", "short", "é" * 64, "a" * 64 + "\n", "a" * 129):
        assert await ada.refused("hello", token=token) == "bad_message"
    for name in ("x" * 41, "a\nb", "\x1b[2J", "\u202eadA", "\x00"):
        assert await ada.refused("hello", name=name) == "bad_message"
    assert await ada.refused("ping") == "hello_first"
    assert (await ada.do("hello", token="f" * 64))["protocol"] == 1


@pytest.mark.parametrize("name", ["<b>Ada</b>", "علی\u200cرضا", "👩\u200d🚀" * 13, 'a"\\'])
async def test_a_name_stays_as_it_was_written(server, connect, name):
    ada = await connect(server, name)
    room = await ada.create()
    assert ada.states[room]["seats"][0]["name"] == name


async def test_a_message_may_come_in_fragments_up_to_64_kib(server, connect):
    ada = await connect(server)
    text = json.dumps({"type": "ping", "id": 77, "note": "é"}).ljust(64 * 1024)
    await ada.socket.send([text[:5], text[5:40000], text[40000:]])
    await ada.until(lambda: ada.of("ok", id=77))
    await ada.socket.send(text + " ")
    await ada.reader
    assert ada.socket.close_code == 1009


async def test_frames_are_read_alike_however_the_network_cuts_them(server, connect):
    ada = await connect(server)

    def framed(opcode, payload, fin=True):
        return Frame(opcode, payload, fin).serialize(mask=True)

    # With a mask of zeros, the payload of this ping is on the wire as a whole text frame.
    decoy = framed(Opcode.TEXT, b'{"type":"ping","id":666}')
    pieces = [bytes([0x89, 0x80 | len(decoy), 0, 0, 0, 0]), decoy]
    whole = [framed(Opcode.TEXT, b'{"type":"ping","id":%d}' % number) for number in range(10, 14)]
    pieces += [whole[0], whole[1] + whole[2][:2], whole[2][2:], whole[3]]
    for piece in pieces:
        ada.socket.transport.write(piece)
        await asyncio.sleep(0.05)
    await ada.do("ping")
    assert [ok["id"] for ok in ada.of("ok")] == [10, 11, 12, 13, 2]

    ada.socket.transport.write(framed(Opcode.TEXT, b"{", fin=False))
    await asyncio.sleep(0.05)
    ada.socket.transport.write(whole[0])
    await ada.reader
    assert ada.socket.close_code == 1002


async def test_the_list_of_games_describes_their_options(server):
    games = {game["id"]: game for game in (await get(server, "/api/games")).json()}
    assert (games["kalah"]["name"], games["kalah"]["seats"]) == ("Kalah", [2, 2])
    assert games["kalah"]["options"]["properties"]["stones"]["default"] == 4
    assert not Draft202012Validator(games["kalah"]["options"]).is_valid({"pits": 13})
    assert all(Draft202012Validator(game["options"]).is_valid({}) for game in games.values())


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/api/rooms/nope", 404, "no_such_room"),
        (f"/api/rooms/{'a' * 16}", 404, "no_such_room"),
        (f"/api/rooms/{'a' * 16}/record", 404, "no_such_room"),
        (f"/api/rooms/{'a' * 16}/replay?start=-1", 400, "bad_message"),
        ("/api/nothing", 404, "not_found"),
        ("/assets/%2e%2e%2fapp.py", 404, "not_found"),
        ("/%00", 404, "not_found"),
        ("/" + "x" * 2000, 404, "not_found"),
        ("/api/replay", 405, "bad_message"),
    ],
)
async def test_http_errors_are_json(server, path, status, code):
    response = await get(server, path)
    assert (response.status_code, response.json()["code"]) == (status, code)


@pytest.mark.parametrize(
    ("path", "root"), [("/oops", "./"), ("/r/", "../"), ("/r/a%2Fb/c", "../../")]
)
def test_a_mistyped_link_gets_the_page_which_says_so(server, path, root):
    response = httpx.get(
        server.url + path, headers={"Accept": "text/html"}, trust_env=False, timeout=60
    )
    assert response.status_code == 404
    assert f'<base href="{root}"' in response.text


@pytest.mark.parametrize(
    ("changes", "status", "code"),
    [
        ({"format": 2}, 400, "newer_format"),
        ({"moves": [{"seat": 1, "move": "1"}]}, 400, "bad_record"),
        ({"moves": 3}, 400, "bad_record"),
        ({"event": "x" * 2**20}, 413, "limit_reached"),
    ],
)
def test_a_bad_record_is_not_replayed(server, changes, status, code):
    record = {"format": 1, "game": "kalah", "options": {}, "moves": []} | changes
    response = httpx.post(f"{server.url}/api/replay", json=record, trust_env=False, timeout=60)
    assert (response.status_code, response.json()["code"]) == (status, code)
