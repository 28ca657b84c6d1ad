import asyncio

import pytest

from parlour.features.review import feature
from parlour.features.review import jobs as reviews
from parlour.store.sqlite import SqliteStore
from parlour.web.limits import Rate
from tests.support.members import PASSWORD, registered, until_true
from tests.support.sites import behind, serving
from tests.support.wire import get, play_out

SMALL = {"pits": 3, "stones": 3}


async def finished(player, game="kalah", plies=None, **fields):
    room = await player.create(game, local=True, **fields)
    if plies is None:
        await play_out(room, [player, player])
    else:
        for _ in range(plies):
            await player.move(room)
        await player.do("resign", room=room)
    return room


def judged(client, room):
    moves = []
    for news in client.of("review", room=room):
        assert news["start"] <= len(moves)
        moves[news["start"] :] = news["moves"]
    return moves


async def whole_review(client, room):
    await client.do("review", room=room)
    total = client.of("review", room=room)[-1]["total"]
    await client.until(lambda: len(judged(client, room)) == total)
    return judged(client, room)


async def test_a_review_comes_move_by_move_and_ends_on_the_result(server, connect):
    ada = await connect(server)
    room = await finished(ada, options=SMALL)
    moves = await whole_review(ada, room)
    record = (await get(server, f"/api/rooms/{room}/record")).json()
    first, second = record["result"]["scores"]
    assert [len(news["moves"]) for news in ada.of("review")] == [0] + [1] * len(record["moves"])
    assert all(move["exact"] for move in moves)
    assert [move["before"] for move in moves] + [first - second] == [2] + [
        m["after"] for m in moves
    ]


@pytest.mark.parametrize("game", ["oware", "reversi"])
async def test_those_who_ask_share_one_review(server, connect, game):
    ada, bo, late = [await connect(server, name) for name in ("Ada", "Bo", "Cy")]
    room = await finished(ada, game, plies=3)
    first, second = await asyncio.gather(whole_review(ada, room), whole_review(bo, room))
    await late.do("review", room=room)
    assert len(first) == 3
    assert [first] == [second] == [news["moves"] for news in late.of("review")]


async def test_a_game_in_play_is_not_reviewed(server, connect):
    ada, bo = await connect(server), await connect(server, "Bo")
    room = await ada.create()
    assert await ada.refused("review", room=room) == "not_allowed"
    await bo.do("join", room=room)
    await ada.move(room)
    assert await bo.refused("review", room=room) == "not_allowed"
    assert await bo.refused("review", room="nowhere") == "no_such_room"
    assert not bo.of("review")


async def test_a_saved_game_is_reviewed_as_its_room_is_if_it_is_over_and_sound(server, connect):
    ada = await connect(server)
    room = await finished(ada, options=SMALL)
    record = (await get(server, f"/api/rooms/{room}/record")).json()
    spaced = [{**made, "move": f" {made['move']} "} for made in record["moves"]]
    await ada.do("review_record", record={**record, "moves": spaced})
    await ada.until(lambda: len(judged(ada, None)) == len(spaced))
    margins = [move["after"] for move in await whole_review(ada, room)]
    assert [move["after"] for move in judged(ada, None)] == margins

    for change, code in [
        ({"result": None}, "not_allowed"),
        ({"game": "chess"}, "unknown_game"),
        ({"options": {"pits": 99}}, "bad_options"),
        ({"moves": spaced * 2}, "bad_record"),
        ({"moves": spaced[:1] * (reviews.LONGEST_REVIEW + 1)}, "limit_reached"),
    ]:
        assert await ada.refused("review_record", record=record | change) == code


async def test_a_game_with_no_engine_says_so(server, connect):
    ada = await connect(server)
    room = await finished(ada, "nine-almonds", plies=0)
    assert (await ada.ask("review", room=room))["message"] == "There is no review for Nine Almonds."


async def test_a_game_with_no_moves_has_an_empty_review(server, connect):
    ada = await connect(server)
    assert await whole_review(ada, await finished(ada, plies=0)) == []


async def test_a_game_that_was_started_over_gets_a_new_review(server, connect):
    ada = await connect(server)
    room = await finished(ada, options=SMALL, plies=2)
    await whole_review(ada, room)
    await ada.do("restart", room=room)
    assert await ada.refused("review", room=room) == "not_allowed"
    await ada.move(room)
    await ada.do("resign", room=room)
    assert len(await whole_review(ada, room)) == 1


def held_back(served, monkeypatch):
    """No move is judged until the event is set."""
    begin = asyncio.Event()

    async def judge(work, *args):
        await begin.wait()
        return work(*args)

    monkeypatch.setattr(served.node.workers.thinking, "run_when_idle", judge)
    return begin


async def test_reviews_are_limited_in_number_and_leaving_ends_one(tmp_path, connect, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_UNDER_WAY", 3)
    async with serving(SqliteStore(tmp_path)) as served:
        ada, bo = await connect(served), await connect(served, "Bo")
        *rooms, extra = [await finished(ada, options=SMALL) for _ in range(4)]
        begin = held_back(served, monkeypatch)
        for room in rooms:
            await ada.do("review", room=room)
        assert await bo.refused("review", room=extra) == "limit_reached"

        for room in rooms:
            await ada.do("leave", room=room)
        told = len(ada.of("review"))
        begin.set()
        await whole_review(bo, extra)
        assert len(ada.of("review")) == told


async def test_a_review_goes_on_for_all_when_a_players_name_is_taken_out(
    tmp_path, connect, monkeypatch
):
    async with serving(SqliteStore(tmp_path)) as served:
        ada = await registered(connect, served)
        bo, cy = await connect(served, "Bo"), await connect(served, "Cy")
        room = await ada.create(options=SMALL)
        await bo.do("join", room=room)
        await play_out(room, [ada, bo])
        begin = held_back(served, monkeypatch)
        await bo.do("review", room=room)
        await ada.do("delete_account", password=PASSWORD)

        async def is_anonymous():
            return "Anonymous" in (await get(served, f"/api/rooms/{room}/record")).json()["players"]

        await until_true(is_anonymous)
        await cy.do("review", room=room)
        begin.set()
        moves = await whole_review(cy, room)
        await bo.do("ping")
        assert judged(bo, room) == moves


async def test_a_review_can_be_ended_when_no_more_may_be_asked_for(tmp_path, connect, monkeypatch):
    monkeypatch.setattr(feature, "REVIEWS", Rate("Too many reviews.", 1, 0.001))
    async with serving(SqliteStore(tmp_path)) as served:
        ada = await connect(served)
        room = await finished(ada, options=SMALL, plies=2)
        record = (await get(served, f"/api/rooms/{room}/record")).json()
        await ada.do("review_record", record=record)
        assert await ada.refused("review_record", record=record) == "rate_limited"
        await ada.do("review_record", record=None)


async def test_reviews_finish_one_after_another_but_a_long_one_gives_way(
    tmp_path, connect, monkeypatch
):
    monkeypatch.setattr(reviews, "MOVES_PER_TURN", 3)
    async with serving(SqliteStore(tmp_path)) as served:
        ada = await connect(served)
        rooms = [await finished(ada, options=SMALL, plies=plies) for plies in (3, 4, 2)]
        begin = held_back(served, monkeypatch)
        for room in rooms:
            await ada.do("review", room=room)
        begin.set()
        await ada.until(lambda: len(judged(ada, rooms[1])) == 4)
        turns = [rooms.index(news["room"]) for news in ada.of("review") if news["moves"]]
        assert turns == [0, 0, 0, 1, 1, 1, 2, 2, 1]


async def test_an_address_has_a_share_of_the_reviews_and_of_the_turns(
    tmp_path, connect, monkeypatch
):
    monkeypatch.setattr(reviews, "UNDER_WAY_PER_ADDRESS", 6)
    async with serving(SqliteStore(tmp_path), proxies=["127.0.0.1"]) as served:
        hog, bo = [await connect(served, **behind(f"192.0.2.{n}")) for n in (1, 2)]
        *rooms, extra = [await finished(hog, options=SMALL, plies=4) for _ in range(7)]
        own = await finished(bo, options=SMALL, plies=4)
        begin = held_back(served, monkeypatch)
        for room in rooms:
            await hog.do("review", room=room)
        assert await hog.refused("review", room=extra) == "limit_reached"
        await bo.do("review", room=own)
        await hog.do("review", room=own)
        begin.set()
        await hog.until(lambda: len(judged(hog, own)) == 4)
        turns = [news["room"] == own for news in hog.of("review") if news["moves"]]
        assert turns[:8] == [False] * 4 + [True] * 4
