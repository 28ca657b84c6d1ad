from pytest import approx

from tests.support.members import registered
from tests.support.ratings import rated_room, ratings_after

NEW = {"rating": 1500, "provisional": True}


async def test_a_result_changes_both_ratings_and_the_rematch_starts_from_them(nodes, connect):
    ada, bo = await registered(connect, nodes[0]), await registered(connect, nodes[1], "Bo")
    room = await rated_room(ada, bo)
    state = await ada.state(room, status="playing")
    assert (state["rated"], state["ratings"]) == (True, [NEW, NEW])
    await ada.move(room)
    assert await ada.refused("offer", room=room, kind="takeback") == "not_allowed"
    await bo.do("resign", room=room)
    after = await ratings_after(bo, room)
    assert [one["rating"] for one in after] == approx([1662.31, 1337.69], abs=0.01)
    assert [one["change"] for one in after] == approx([162.31, -162.31], abs=0.01)
    assert await ada.refused("restart", room=room) == "not_allowed"

    for client in (ada, bo):
        await client.do("offer", room=room, kind="rematch")
    rematch = await ada.until(lambda: ada.states[room].get("rematch"))
    await ada.do("join", room=rematch)
    assert ada.states[rematch]["ratings"] == [NEW | {"rating": n["rating"]} for n in after[::-1]]


async def test_a_host_is_rated_as_play_begins_and_not_as_the_room_was_made(server, connect):
    ada, bo = await registered(connect, server), await registered(connect, server, "Bo")
    waiting, room = await rated_room(ada, opponent=bo.username), await rated_room(ada, bo)
    await bo.do("resign", room=room)
    after = await ratings_after(ada, room)
    await bo.do("join", room=waiting)
    assert [one["rating"] for one in bo.states[waiting]["ratings"]] == [n["rating"] for n in after]


async def test_what_cannot_be_rated_is_refused(server, connect):
    ada, guest = await registered(connect, server), await connect(server)
    assert await guest.refused("create", game="kalah", rated=True) == "members_only"
    for wish in [
        {"local": True},
        {"options": {"stones": 3}},
        {"options": {"position": (pits := {"pits": [[4] * 6] * 2, "stores": [0, 0], "turn": 0})}},
        {"game": "oware", "options": {"position": pits}},
        {"game": "reversi", "options": {"position": {"board": ["xo......"] * 8, "turn": 0}}},
        {"record": {"format": 1, "game": "kalah", "options": {}, "moves": []}},
        {"game": "mahjong"},
        {"game": "mahjong", "seats": 2, "options": {"number": 7}},
    ]:
        assert (
            await ada.refused("create", **{"game": "kalah", "rated": True} | wish) == "bad_options"
        )
    room = await rated_room(ada, game="mahjong", seats=2, options={"tournament": True})
    assert await guest.refused("join", room=room) == "members_only"
    assert await ada.refused("add_bot", room=room, level=1) == "not_allowed"
    assert ada.states[room]["forbidden"] == ["takebacks", "hints", "stand_ins"]
