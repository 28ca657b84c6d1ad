"""The fixed core of the protocol, over real sockets."""

import hashlib
import json

from tests.support.wire import get, play_out


async def test_two_play_a_whole_game_while_a_third_watches(nodes, connect):
    ada, bo, cy = await connect(nodes[0]), await connect(nodes[1], "Bo"), await connect(nodes[1])
    room = await ada.create()
    waiting = ada.states[room]
    assert (waiting["status"], waiting["to_move"], waiting["legal"]) == ("waiting", [], [])
    assert waiting["seats"] == [{"player": ada.player, "name": "Ada", "seq": 0}, None]
    await cy.do("watch", room=room)
    await bo.do("join", room=room)

    state = await ada.move(room, " 3 ")
    assert state["view"] == {"pits": [[4, 4, 0, 5, 5, 5], [4, 4, 4, 4, 4, 4]], "stores": [1, 0]}
    assert (state["version"], state["to_move"], state["legal"]) == (3, [0], list("12456"))
    assert (state["last"]["seat"], state["last"]["move"]) == (0, "3")
    await cy.state(room, version=3)  # Until its subscription stands, a node may skip a state.

    last = await play_out(room, [ada, bo])
    assert last["result"]["reason"] == "finished"
    assert sum(last["result"]["scores"]) == 48
    assert await cy.state(room, status="over") == await ada.state(room, status="over")
    assert [s["version"] for s in cy.of("state")] == list(range(1, last["version"] + 1))
    assert (await get(nodes[0], f"/api/rooms/{room}")).json() == last
    record = (await get(nodes[1], f"/api/rooms/{room}/record")).json()
    assert (record["format"], record["game"], record["options"]["stones"]) == (1, "kalah", 4)
    seen = [{"seat": s["last"]["seat"], "move": s["last"]["move"]} for s in cy.of("state")[2:]]
    assert record["moves"] == seen


async def test_a_move_is_refused_for_the_first_reason_that_applies(nodes, connect):
    ada, bo, cy = await connect(nodes[0]), await connect(nodes[1], "Bo"), await connect(nodes[1])
    room = await ada.create()
    for name in ("", "nope", "a" * 16, "../x", "{0}", "é" * 20, room.upper(), room + "\n"):
        assert await cy.refused("move", room=name, seq=9, move="") == "no_such_room"
    assert await cy.refused("move", room=room, seq=9, move="") == "not_seated"
    assert await ada.refused("move", room=room, seq=9, move="") == "stale"
    assert await ada.refused("move", room=room, seq=0, move="") == "not_playing"
    await bo.do("join", room=room)
    assert await cy.refused("join", room=room) == "room_full"
    assert await ada.refused("move", room=room, seat=1, seq=0, move="1") == "not_seated"
    assert await ada.refused("move", room=room, seat=-2, seq=0, move="1") == "not_seated"
    assert await bo.refused("move", room=room, seq=0, move="") == "not_your_turn"
    assert await ada.refused("move", room=room, seq=0, move="") == "illegal_move"
    assert (await get(nodes[0], f"/api/rooms/{room}")).json()["version"] == 2
    assert not cy.of("state")


async def test_resigning_gives_the_game_to_the_other(nodes, connect):
    ada, bo = await connect(nodes[0]), await connect(nodes[1], "Bo")
    room = await ada.create(seat=1)
    assert await ada.refused("resign", room=room) == "not_playing"
    await bo.do("join", room=room)
    await bo.move(room, "3")
    await ada.do("resign", room=room)
    state = await bo.state(room, status="over")
    assert state["result"] == {"winners": [0], "scores": [1, 0], "reason": "resigned"}
    assert (state["to_move"], state["legal"]) == ([], [])
    assert await ada.refused("resign", room=room) == "not_playing"


async def test_a_token_makes_one_the_same_player_on_any_node(nodes, connect):
    ada = await connect(nodes[0])
    assert ada.player == hashlib.sha256(ada.token.encode()).hexdigest()[:32]
    room = await ada.create()
    again = await connect(nodes[1], token=ada.token)
    await again.do("join", room=room)
    assert again.states[room] == ada.states[room]


async def test_requests_sent_without_waiting_are_taken_in_order(nodes, connect):
    ada, bo = await connect(nodes[0], "Ada"), await connect(nodes[1], None)
    room = await ada.create(seat=1)
    requests = [
        {"type": "hello"},
        {"type": "join", "room": room},
        {"type": "move", "room": room, "seq": 0, "move": "3"},
        {"type": "move", "room": room, "seq": 1, "move": "1"},
        {"type": "leave", "room": room},
        *[{"type": "ping"}] * 100,
    ]
    for number, request in enumerate(requests):
        await bo.socket.send(json.dumps({**request, "id": number}))
    await bo.until(lambda: bo.of("ok", id=104))
    kinds = [m["type"] for m in bo.messages if m["type"] != "presence"]
    assert kinds[:8] == ["welcome", "state", "ok", "state", "ok", "state", "ok", "ok"]
    assert [m["id"] for m in bo.of("ok")] == list(range(1, 105))

    await ada.move(room)
    await bo.do("ping")
    assert len(bo.of("state")) == 3


async def test_one_socket_plays_in_a_hundred_rooms(nodes, connect):
    ada = await connect(nodes[0])
    rooms = [await ada.create(local=True) for _ in range(100)]
    for room in rooms:
        await ada.socket.send(
            json.dumps({"type": "move", "room": room, "seat": 0, "seq": 0, "move": "1"})
        )
    await ada.until(lambda: all(ada.states[room]["ply"] == 1 for room in rooms))
    assert len(set(rooms)) == 100
    assert all(len(room) == 16 for room in rooms)


async def test_pass_and_play_holds_every_seat_and_can_start_over(server, connect):
    ada = await connect(server)
    room = await ada.create(local=True, names=["Ada", "Bo"], options={"pits": 2, "stones": 1})
    start = ada.states[room]
    assert [seat["name"] for seat in start["seats"]] == ["Ada", "Bo"]
    assert await ada.refused("move", room=room, seq=0, move="1") == "bad_message"
    await play_out(room, [ada, ada])
    await ada.do("restart", room=room)
    again = ada.states[room]
    assert (again["status"], again["view"], again["ply"]) == ("playing", start["view"], 0)
    assert await ada.refused("move", room=room, seat=0, seq=0, move="1") == "stale"
    await ada.move(room, "2")
    record = (await get(server, f"/api/rooms/{room}/record")).json()
    assert record["moves"] == [{"seat": 0, "move": "2"}]


async def test_play_goes_on_from_a_record_in_a_new_room(server, connect):
    ada = await connect(server)
    first = await ada.create(local=True, options={"stones": 6})
    for _ in range(25):
        await ada.move(first)
    record = (await get(server, f"/api/rooms/{first}/record")).json()
    second = await ada.create(local=True, record=record)
    assert ada.states[second]["view"] == ada.states[first]["view"]
    await ada.move(second)
    longer = (await get(server, f"/api/rooms/{second}/record")).json()["moves"]
    assert longer[:-1] == record["moves"]

    record["moves"][3]["move"] = "9"
    answer = await ada.ask("create", game="kalah", record=record)
    assert (answer["code"], answer["message"][:6]) == ("bad_record", "Move 4")
