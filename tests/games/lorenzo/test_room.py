"""Lorenzo through a real server."""

import re

from tests.support.wire import get, play_out

LEADER = re.compile(r'[" ]l\d\d"', re.IGNORECASE)


async def test_the_rest_play_on_after_a_resignation_and_secrets_keep_until_the_end(server, connect):
    players = [await connect(server, name) for name in ("Ada", "Bo", "Cy")]
    room = await players[0].create("lorenzo", seats=3)
    for player in players[1:]:
        await player.do("join", room=room)
    state = await players[0].state(room, status="playing")
    while state["view"]["phase"] == "tiles" or len(state["to_move"]) > 1:
        mover = players[state["to_move"][0]]
        await mover.state(room, ply=state["ply"])
        state = await mover.move(room)

    api = f"/api/rooms/{room}"
    for part in ("", "/record", "/replay?views=true", "/replay?views=true&seat=0"):
        answer = await get(server, api + part)
        assert answer.is_success or "seat" in part
        assert not LEADER.search(answer.text)
        assert not answer.json().get("seed")

    await players[2].do("resign", room=room)
    await players[0].state(room, to_move=[0, 1])
    result = (await play_out(room, players))["result"]
    assert result["reason"] == "finished"
    assert result["winners"] in ([0], [1])

    record = (await get(server, f"{api}/record")).json()
    assert {"seat": 2, "move": "resign"} in record["moves"]
    assert LEADER.search((await get(server, f"{api}/replay?views=true&count=9&seat=0")).text)
    replay = (await get(server, f"{api}/replay?views=true&start={len(record['moves'])}")).json()
    tallies = replay["steps"][-1]["view"]["final"]["tallies"]
    assert [tally["total"] for tally in tallies] == result["scores"]
