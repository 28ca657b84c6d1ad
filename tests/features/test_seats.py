"""Claims, guests and notices, across two nodes."""

import asyncio

from parlour.features.rooms.offers import REMATCH_STANDS
from parlour.store.redis.keys import HEARTBEAT_KEYS
from tests.support.processes import Parlour, Redis
from tests.support.wire import seated


async def three_at_lorenzo(connect, nodes, **fields):
    people = [await connect(nodes[n % 2], name) for n, name in enumerate(("Ada", "Bo", "Cy"))]
    room = await people[0].create("lorenzo", seats=3, **fields)
    for guest in people[1:]:
        await guest.do("join", room=room)
    state = await people[0].state(room, status="playing")
    while not all(seat["seq"] for seat in state["seats"]):
        mover = people[state["to_move"][0]]
        await mover.until(lambda m=mover, s=state: m.states[room]["version"] >= s["version"])
        state = await mover.move(room)
    return people, room


async def test_two_claims_at_once_put_out_one_seat(two_nodes, connect):
    (ada, bo, cy), room = await three_at_lorenzo(connect, two_nodes.nodes)
    for one in (ada, bo):
        await one.latest("presence", online=[True] * 3)
    await cy.close()
    for one in (ada, bo):
        await one.wait_for_time(
            (await one.latest("presence", online=[True, True, False]))["claim_at"][2]
        )
    assert await ada.refused("claim", room=room, seat=1) == "not_allowed"
    answers = await asyncio.gather(ada.ask("claim", room=room), bo.ask("claim", room=room))
    assert sorted(answer.get("code", "ok") for answer in answers) == ["not_allowed", "ok"]
    await ada.do("watch", room=room)
    state = ada.states[room]
    assert (state["status"], [s.get("out") for s in state["seats"]]) == (
        "playing",
        [None, None, True],
    )


async def test_someone_who_is_not_in_the_room_cannot_claim(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    await ada.move(room, "1")
    await bo.move(room, "1")
    cy = await connect(two_nodes.nodes[0])
    await cy.do("watch", room=room)
    await ada.do("leave", room=room)
    await bo.do("leave", room=room)
    assert (await cy.latest("presence", online=[False, False]))["claim_at"] == [None, None]
    await asyncio.sleep(1.1)
    assert await ada.refused("claim", room=room) == "not_allowed"


async def test_a_guest_gives_up_a_seat_and_the_host_removes_one(two_nodes, connect):
    ada, bo = await connect(two_nodes.nodes[0]), await connect(two_nodes.nodes[1], "Bo")
    room = await ada.create("lorenzo", seats=4)
    await bo.do("join", room=room)
    await bo.do("abort", room=room)
    assert (bo.states[room]["status"], bo.states[room]["seats"][1]) == ("waiting", None)
    assert (await bo.do("my_games"))["games"] == []

    await bo.do("join", room=room)
    await bo.do("remove_guest", room=room, player=bo.player)
    await bo.do("join", room=room)
    await ada.do("add_bot", room=room, level=1)
    assert await bo.refused("remove_guest", room=room, player=ada.player) == "not_allowed"
    for guest in (bo.player, bo.player, "bot-1"):
        await ada.do("remove_guest", room=room, player=guest)
    assert ada.states[room]["seats"][1:] == [None] * 3
    assert ada.states[room]["removed"] == [bo.player]
    assert await bo.refused("join", room=room) == "room_full"
    await ada.do("abort", room=room)
    assert ada.states[room]["result"]["reason"] == "aborted"


async def test_rivals_see_that_a_hint_was_asked_for(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes, game="mahjong", seats=2)
    await ada.do("hint", room=room)
    await bo.until(lambda: bo.states[room]["seats"][0].get("hints") == 1)


async def test_a_player_elsewhere_is_told_on_every_socket(two_nodes, connect):
    ada, bo = await connect(two_nodes.nodes[0]), await connect(two_nodes.nodes[1], "Bo")
    tab = await connect(two_nodes.nodes[1], token=ada.token)
    room = await ada.create(seat=1)
    await bo.do("watch", room=room)
    await bo.latest("presence", online=[False, True])
    await ada.do("leave", room=room)
    await bo.latest("presence", online=[False, False])

    await bo.do("join", room=room)
    await bo.move(room, "1")
    await bo.do("offer", room=room, kind="draw")
    await bo.do("resign", room=room)
    await bo.do("offer", room=room, kind="rematch")
    for socket in (ada, tab):
        await socket.until(lambda s=socket: len(s.of("notice")) == 5)
        told = [(n["event"], n["game"].get("offer")) for n in socket.of("notice")]
        expected = [
            ("started", None),
            ("turn", None),
            ("offer", "draw"),
            ("ended", None),
            ("offer", "rematch"),
        ]
        assert sorted(told, key=str) == sorted(expected, key=str)
    assert bo.of("notice") == []

    await bo.do("leave", room=room)
    await tab.do("accept", room=room, kind="rematch")
    assert (await bo.latest("notice", event="started"))["game"]["room"] != room


async def test_a_takeback_puts_the_clocks_back(server, connect):
    ada, bo, room = await seated(connect, [server], clock={"initial": 60, "increment": 10})
    await ada.move(room, "1")
    before = (await bo.move(room, "1"))["clock"]["left"]
    await ada.move(room, "3")
    assert min((await bo.move(room, "3"))["clock"]["left"]) > 60_000
    await ada.do("offer", room=room, kind="takeback")
    assert ada.states[room]["offers"][0]["awaited"] == [1]
    await bo.do("accept", room=room, kind="takeback")
    assert (bo.states[room]["ply"], bo.states[room]["clock"]["left"]) == (2, before)


async def test_an_unanswered_offer_of_a_rematch_lapses(tmp_path, connect):
    with Redis(tmp_path) as redis, Parlour("--redis", redis.url) as node:
        ada, bo, room = await seated(connect, [node])
        await bo.do("resign", room=room)
        await bo.do("leave", room=room)
        await ada.latest("presence", online=[True, False])
        await ada.do("offer", room=room, kind="rematch")
        redis.client().hincrby(HEARTBEAT_KEYS[0], "service", REMATCH_STANDS)
        await ada.until(lambda: "offers" not in ada.states[room])
        assert "offer" not in (await bo.latest("notice", event="changed"))["game"]
        assert await bo.refused("accept", room=room, kind="rematch") == "not_allowed"


async def test_a_clock_is_not_resumed_for_someone_who_offered_and_left(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes, clock={"initial": 60})
    for player, kind in ((ada, "pause"), (bo, "pause"), (bo, "resume")):
        await player.do("offer", room=room, kind=kind)
    await ada.latest("presence", online=[True, True])
    await bo.do("leave", room=room)
    await ada.latest("presence", online=[True, False])
    await ada.do("accept", room=room, kind="resume")
    assert (ada.states[room]["paused"], ada.states[room]["offers"][0]["awaited"]) == (True, [1])
    await bo.do("join", room=room)
    await bo.do("accept", room=room, kind="resume")
    assert "paused" not in bo.states[room]


async def test_a_resignation_resumes_no_clock_for_someone_who_agreed_and_left(two_nodes, connect):
    (ada, bo, cy), room = await three_at_lorenzo(connect, two_nodes.nodes, clock={"initial": 600})
    for player in (ada, bo, cy):
        await player.do("offer", room=room, kind="pause")
    await cy.latest("presence", online=[True] * 3)
    for player in (ada, bo):
        await player.do("offer", room=room, kind="resume")
    await bo.do("leave", room=room)
    await cy.latest("presence", online=[True, False, True])
    await cy.do("resign", room=room)
    assert cy.states[room].get("paused")
    assert [(one["seats"], one["awaited"]) for one in cy.states[room]["offers"]] == [([0], [1])]
    await bo.do("join", room=room)
    await bo.do("accept", room=room, kind="resume")
    assert "paused" not in bo.states[room]
