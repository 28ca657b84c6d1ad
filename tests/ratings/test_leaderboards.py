"""Ratings over HTTP, and through bans, deletions and backups."""

import asyncio

import pytest
from pytest import approx

from tests.support.members import PASSWORD, added, fetch, organiser_of, registered, until_true
from tests.support.processes import Parlour, Redis, run_parlour
from tests.support.ratings import beat, rated_room, ratings_after


async def read(server, path, client=None):
    return (await fetch(server, f"/api/{path}", client)).raise_for_status().json()


async def listed(server):
    return [row["username"] for row in (await read(server, "leaderboards/kalah?limit=100"))["rows"]]


async def test_games_that_end_at_once_each_count_once_and_show_what_was_stored(nodes, connect):
    ada = await registered(connect, nodes[0])
    others = [await registered(connect, node, "Bo") for node in (*nodes, nodes[1])]
    rooms = [await rated_room(ada, other) for other in others]
    aborted = await rated_room(ada, others[0])
    await ada.do("abort", room=aborted)
    await asyncio.gather(
        *(n.do("resign", room=room) for n, room in zip(others, rooms, strict=True))
    )
    shown = {room: (await ratings_after(ada, room))[0] for room in rooms}

    history = (await read(nodes[1], "account/data", ada))["rating_history"]
    assert sorted(entry["room"] for entry in history) == sorted(rooms)
    rating = 1500
    for entry in history:
        before, rating = rating, entry["after"]["rating"]
        assert entry["before"] == before
        assert shown[entry["room"]] == {
            "rating": rating,
            "provisional": True,
            "change": rating - before,
        }
    own = (await read(nodes[1], f"members/{ada.username}"))["ratings"]["kalah"]
    assert (own["rating"], own["games"]) == (rating, 3)
    (progress,) = (await read(nodes[1], f"members/{ada.username}/progress"))["games"]
    assert [point["rating"] for point in progress["graph"]] == [
        n["after"]["rating"] for n in history
    ]
    assert len((await read(nodes[1], f"members/{ada.username}/games"))["games"]) == 4


@pytest.mark.parametrize("game", ["lorenzo", "mahjong"])
async def test_a_game_for_three_is_rated_by_placings(server, connect, game):
    ada, bo, cy = [await registered(connect, server, name) for name in ("Ada", "Bo", "Cy")]
    room = await rated_room(ada, bo, cy, game=game, seats=3)
    for client in (cy, bo):
        await client.do("resign", room=room)
    first, second, third = (one["change"] for one in await ratings_after(ada, room))
    assert first > 163
    assert (second, third) == approx((0, -first))


async def test_a_ban_hides_a_member_until_it_is_lifted_and_a_deletion_for_good(nodes, connect):
    olga = await organiser_of(connect, nodes[0])
    ada, bo = await registered(connect, nodes[0]), await registered(connect, nodes[1], "Bo")
    await beat(ada, bo)
    total = (await read(nodes[0], "leaderboards/kalah"))["total"]

    async def settles(change):
        async def has_settled():
            return (await read(nodes[1], "leaderboards/kalah"))["total"] == total + change

        await until_true(has_settled)
        return await listed(nodes[1])

    await olga.do("ban", player=bo.player)
    assert bo.username not in await settles(-1)
    await olga.do("ban", player=bo.player, lift=True)
    assert bo.username in await settles(0)

    bo = await connect(nodes[1], token=bo.token)
    room = await rated_room(bo, ada)
    for client in (bo, ada):
        await client.state(room, status="playing", to_move=[int(client is ada)])
        await client.move(room, "1")
    await ada.do("delete_account", password=PASSWORD)
    await bo.until(lambda: bo.states[room]["ratings"][0].get("change", 0) > 0)
    assert ada.username not in await settles(-1)


async def test_a_leaderboard_has_pages_and_ones_own_place_and_is_in_a_backup(tmp_path, connect):
    with Parlour("--data", tmp_path / "data") as old:
        olga, ada = await organiser_of(connect, old), await registered(connect, old)
        bot = await added(connect, old, olga, "bot", "bot")
        await beat(bot, ada)
        await beat(bot, olga)
        first = await read(old, "leaderboards/kalah?limit=2", ada)
        rest = await read(old, f"leaderboards/kalah?limit=2&cursor={first['next']}")
        rows = first["rows"] + rest["rows"]
        assert [(row["rank"], row["username"], row["bot_account"]) for row in rows] == [
            (1, bot.username, True),
            (2, olga.username, False),
            (3, ada.username, False),
        ]
        assert (first["own"], first["total"], rest["next"], rest["own"]) == (rows[2], 3, None, None)
        assert (await read(old, "leaderboards/oware"))["rows"] == []
        assert (await fetch(old, "/api/leaderboards/chess")).status_code == 404
        assert (await fetch(old, "/api/leaderboards/kalah?cursor=x")).status_code == 400
        running = await rated_room(bot, ada)
        backup = ("backup", tmp_path / "backup.gz", "--data", tmp_path / "data")
        assert (await asyncio.to_thread(run_parlour, *backup)).returncode == 0

    with Redis(tmp_path / "redis") as redis:
        assert run_parlour("restore", tmp_path / "backup.gz", "--redis", redis.url).returncode == 0
        with Parlour("--redis", redis.url) as new:
            assert (await read(new, "leaderboards/kalah"))["rows"] == rows
            ada = await connect(new, token=ada.token)
            await ada.do("join", room=running)
            await ada.do("resign", room=running)
            await ratings_after(ada, running)
            (progress,) = (await read(new, f"members/{bot.username}/progress"))["games"]
            assert [point["games"] for point in progress["graph"]] == [1, 2, 3]
