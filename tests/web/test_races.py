"""What happens at once on two nodes happens once."""

import asyncio

from tests.support.wire import get, seated


def outcomes(answers):
    return sorted(answer.get("code", "ok") for answer in answers)


async def test_a_race_for_the_last_seat_seats_one(two_nodes, connect):
    host = await connect(two_nodes.nodes[0])
    rivals = [await connect(node) for node in two_nodes.nodes * 3]
    for _ in range(10):
        room = await host.create()
        answers = await asyncio.gather(*(rival.ask("join", room=room) for rival in rivals))
        assert outcomes(answers) == ["ok"] + ["room_full"] * 5
        winner = rivals[[answer["type"] for answer in answers].index("ok")]
        assert (await host.state(room, status="playing"))["seats"][1]["player"] == winner.player


async def test_a_move_sent_twice_from_two_tabs_is_played_once(two_nodes, connect):
    ada, bo, _ = await seated(connect, two_nodes.nodes)
    tab = await connect(two_nodes.nodes[1], token=ada.token)
    for _ in range(10):
        room = await ada.create()
        await bo.do("join", room=room)
        await tab.do("join", room=room)
        # Pit 3 earns another turn, so nothing but `seq` stands in the way of pit 1.
        sent = [(ada, "3"), (tab, "3"), (ada, "1"), (tab, "1")]
        answers = await asyncio.gather(*(c.ask("move", room=room, seq=0, move=m) for c, m in sent))
        assert outcomes(answers) == ["ok", "stale", "stale", "stale"]
        assert len((await get(two_nodes, f"/api/rooms/{room}/record")).json()["moves"]) == 1


async def test_a_player_returns_while_their_dead_socket_lingers(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    ada.socket.transport.pause_reading()
    back = await connect(two_nodes.nodes[1], token=ada.token)
    await back.do("join", room=room)
    await back.move(room, "1")
    ada.socket.transport.abort()
    await bo.move(room, "1")
    assert (await back.move(room))["ply"] == 3


async def test_a_node_that_missed_a_notification_catches_up_unasked(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    with two_nodes.redis.client() as redis:
        redis.client_kill_filter(_type="pubsub")
    await ada.move(room, "1")
    assert (await bo.state(room, ply=1))["to_move"] == [1]


async def test_both_pressing_rematch_makes_one_room_and_spectators_hear(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    cy = await connect(two_nodes.nodes[1])
    await cy.do("watch", room=room)
    await ada.do("resign", room=room)
    await asyncio.gather(*(c.do("offer", room=room, kind="rematch") for c in (ada, bo, ada, bo)))
    rematch = await cy.until(lambda: cy.states[room].get("rematch"))
    await cy.do("watch", room=rematch)
    assert [seat["player"] for seat in cy.states[rematch]["seats"]] == [bo.player, ada.player]
    assert cy.states[rematch]["series"] == [1, 0]
    assert [game["room"] for game in (await bo.do("my_games"))["games"]] == [rematch, room]


async def test_a_takeback_that_races_a_move_leaves_a_record_that_replays(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    tab = await connect(two_nodes.nodes[0], token=bo.token)
    await ada.move(room, "1")
    await ada.do("offer", room=room, kind="takeback")
    accept, move = await asyncio.gather(
        bo.ask("accept", room=room, kind="takeback"), tab.ask("move", room=room, seq=0, move="1")
    )
    assert outcomes([accept, move]) in (["ok", "stale"], ["not_allowed", "ok"])
    state = (await get(two_nodes, f"/api/rooms/{room}")).json()
    steps = (await get(two_nodes, f"/api/rooms/{room}/replay")).json()["steps"]
    assert (steps[-1]["ply"], steps[-1]["view"]) == (state["ply"], state["view"])


async def test_quick_pairing_pairs_each_seeker_once(two_nodes, connect):
    seekers = [await connect(node) for node in two_nodes.nodes * 6]
    clock = {"initial": 301}
    await asyncio.gather(*(seeker.do("seek", game="kalah", clock=clock) for seeker in seekers))
    rooms = [(await seeker.latest("paired"))["room"] for seeker in seekers]
    assert sorted(map(rooms.count, rooms)) == [2] * 12
    for seeker, room in zip(seekers, rooms, strict=True):
        (game,) = (await seeker.do("my_games"))["games"]
        assert (game["room"], game["status"], game["clock"]) == (room, "playing", clock)
        assert len(seeker.of("paired")) == 1


async def test_nobody_is_paired_with_themselves_or_with_one_who_left(two_nodes, connect):
    first, second = two_nodes.nodes
    wish = {"game": "kalah", "clock": {"initial": 302}}
    quitter, closer, other = await connect(first), await connect(first), await connect(first)
    await quitter.do("seek", **wish)
    await quitter.do("unseek")
    await closer.do("seek", **wish)
    await closer.close()
    await other.do("seek", game="kalah", clock={"initial": 303})

    ada = await connect(first)
    tab = await connect(second, token=ada.token)
    await ada.do("seek", **wish)
    await tab.do("seek", **wish)
    await ada.latest("seek_ended")
    bo = await connect(second)
    await bo.do("seek", **wish)
    room = (await tab.latest("paired"))["room"]
    await bo.do("join", room=room)
    assert {seat["player"] for seat in bo.states[room]["seats"]} == {ada.player, bo.player}
    assert not any(client.of("paired") for client in (quitter, other, ada))
