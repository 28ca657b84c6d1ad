"""Whole tournaments over the socket."""

import asyncio
import csv
import io
import time
from itertools import cycle

import pytest
from msgspec.structs import replace
from py4swiss.trf import TrfParser

from parlour.features.players.sockets import Sockets
from parlour.features.tournaments import unfinished
from parlour.features.tournaments.followers import TOURNAMENTS_PER_SOCKET
from parlour.features.tournaments.tournament import ArenaSheet
from parlour.runtime.outbox import Outbox
from parlour.store.sqlite import SqliteStore
from tests.support.members import fetch, organiser_in, registered, until_true
from tests.support.processes import Parlour, run_parlour
from tests.support.ratings import rated_room
from tests.support.referee import disagreements
from tests.support.sites import serving
from tests.support.tournaments import entered, lose, made, nth_room, points_of, whole, whole_when
from tests.support.wire import play_out


async def test_a_swiss_from_its_link_to_its_exports(nodes, connect, tmp_path):
    director = await connect(nodes[0], "Dee")
    tournament = await made(director, rounds=2, game="reversi")
    players = p1, p2, p3 = await entered(connect, nodes, tournament, 3)
    await p3.do("rename", name="=SUM(A1);@x")
    await p3.do("join_tournament", tournament=tournament)
    second_tab = await connect(nodes[-1], "P1", p1.token)
    assert await p1.refused("start_tournament", tournament=tournament) == "not_allowed"
    await director.do("start_tournament", tournament=tournament)

    room = await nth_room(p1, 1)
    assert await nth_room(p2, 1) == await nth_room(second_tab, 1) == room
    for player in (p1, p2):
        await player.do("join", room=room)
    state = await p1.state(room, status="playing", tournament=tournament)
    assert [seat["player"] for seat in state["seats"]] == [p1.player, p2.player]
    for request, fields in (("abort", {}), ("hint", {}), ("offer", {"kind": "pause"})):
        assert await p1.refused(request, room=room, **fields) == "not_allowed"
    assert await p1.refused("set_chat", room=room, open=False) == "not_allowed"
    (winner,) = (await play_out(room, [p1, p2]))["result"]["winners"]
    assert await p1.refused("offer", room=room, kind="rematch") == "not_allowed"
    await lose(p3, 1)
    assert p3.of("tournament_news")[0]["event"] == "bye"
    await p1.latest("tournament_news", name="Spring Open", event="over")

    over = await whole_when(nodes[-1], tournament, status="over", ending="finished")
    assert [row["points"] for row in over["standings"]] == [2, 1, 1]
    assert over["standings"][0]["player"] == players[winner].player
    assert list(over["standings"][0]["tiebreaks"]) == ["brightwell", "buchholz", "sonneborn_berger"]
    assert over["games"][1] | {"board": 1} == over["games"][1] | {"room": None, "points": [1]}
    seen = await p3.latest("tournament", status="over")
    assert seen["standings"] == over["standings"]
    assert seen["you"]["standing"]["player"] == p3.player

    path = f"/api/tournaments/{tournament}"
    sheet = (await fetch(nodes[0], f"{path}/standings.csv")).content.decode("utf-8-sig")
    assert "'=SUM(A1);'@x" in [row["name"] for row in csv.DictReader(io.StringIO(sheet))]
    (tmp_path / "a.trf").write_bytes((await fetch(nodes[0], f"{path}/report.trf")).content)
    report = TrfParser.parse(tmp_path / "a.trf", strict=True)
    assert sorted(one.points_times_ten for one in report.player_sections) == [10, 10, 20]
    games = await fetch(nodes[0], f"{path}/games")
    assert [saved["event"] for saved in games.json()] == ["Spring Open"] * 2
    read = await fetch(nodes[0], "/api/records", method="POST", content=games.content)
    assert len(read.json()["records"]) == 2


async def test_an_arena_pairs_those_who_are_there_and_doubles_a_streak(nodes, connect):
    director = await connect(nodes[0], "Dee")
    tournament = await made(director, "arena", minutes=10)
    p1, p2, absent = await entered(connect, nodes, tournament, 3)
    await absent.close()
    await director.do("start_tournament", tournament=tournament)
    rooms = [await lose(p2, number) for number in (1, 2, 3)]
    await nth_room(p2, 4)
    found = await whole(nodes[0], tournament)
    assert points_of(found) == {"P1": 8, "P2": 0, "P3": 0}
    assert [max(game["points"]) for game in found["games"][:3]] == [2, 2, 4]
    page = await p1.do(
        "tournament_games", tournament=tournament, player=p2.player, start=1, count=2
    )
    assert [game.pop("seats")[0]["player"] for game in page["pairings"]] == [
        game["players"][0] for game in page["pairings"]
    ]
    assert (page["count"], page["pairings"]) == (4, found["games"][2:0:-1])

    await director.do("set_result", tournament=tournament, room=rooms[1], winners=[0, 1])
    assert points_of(await whole(nodes[-1], tournament)) == {"P1": 5, "P2": 1, "P3": 0}
    for request in ("leave_tournament", "join_tournament", "leave_tournament"):
        await p1.do(request, tournament=tournament)
    await lose(p2, 4)
    found = await whole_when(nodes[0], tournament, running=0)
    assert points_of(found) == {"P1": 7, "P2": 1, "P3": 0}


async def test_an_arena_starts_and_ends_on_time_and_a_late_game_does_not_count(server, connect):
    director = await connect(server, "Dee")
    tournament = await made(director, "arena", minutes=0.07, starts=int(time.time() * 1000) + 500)
    p1, _ = await entered(connect, [server], tournament, 2)
    room = await nth_room(p1, 1)
    await p1.latest("tournament", status="over")
    await p1.do("resign", room=room)
    await asyncio.sleep(0.3)
    over = await whole(server, tournament)
    assert (points_of(over), over["games"][0]["points"]) == ({"P1": 0, "P2": 0}, None)


async def test_namesakes_are_numbered_and_keep_their_numbers(server, connect):
    first, second, third = players = [await connect(server, "Ada") for _ in range(3)]
    tournament = await made(first, "knockout")
    for player in (*players, second, first):
        await player.do("join_tournament", tournament=tournament)
    await third.do("rename", name="Bo")
    await third.do("join_tournament", tournament=tournament)
    rows = (await whole(server, tournament))["standings"]
    assert [(row["name"], row.get("namesake")) for row in rows] == [
        ("Ada", None),
        ("Ada", 2),
        ("Bo", None),
    ]


async def test_someone_who_is_away_hears_of_their_game_when_they_return(nodes, connect):
    director = await connect(nodes[0], "Dee")
    tournament = await made(director, "knockout", game="mahjong", options={"layout": "turtle"})
    p1, p2 = await entered(connect, nodes, tournament, 2)
    await p2.close()
    await director.do("start_tournament", tournament=tournament)
    room = await nth_room(p1, 1)
    back = await connect(nodes[-1], "P2", p2.token)
    assert await nth_room(back, 1) == room
    await back.do("join", room=room)
    assert (await back.state(room))["view"]["tournament"]


async def test_whoever_came_wins_by_forfeit(two_nodes, connect):
    """A claim stands in for the 45 s that a first move may take."""
    director = await connect(two_nodes.nodes[0], "Dee")
    tournament = await made(director, "knockout")
    _, p2 = await entered(connect, two_nodes.nodes, tournament, 2)
    await director.do("start_tournament", tournament=tournament)
    room = await nth_room(p2, 1)
    await p2.do("join", room=room)

    async def claimed():
        return (await p2.ask("claim", room=room))["type"] == "ok"

    await until_true(claimed)
    over = await whole_when(two_nodes, tournament, status="over")
    assert (over["games"][0]["results"], points_of(over)) == ("-+", {"P2": 2, "P1": 1})


async def test_a_rated_tournament_is_for_members_and_forgets_a_deleted_one(server, connect):
    ada, bo = await registered(connect, server), await registered(connect, server, "Bo")
    tournament = await made(ada, "knockout", rated=True, listed=True)
    own, guest = {"tournament": tournament}, await connect(server)
    assert await guest.refused("join_tournament", **own) == "members_only"
    assert tournament in [
        one["tournament"] for one in (await guest.do("tournaments"))["tournaments"]
    ]
    for member in (ada, bo):
        await member.do("join_tournament", **own)
    await ada.do("start_tournament", **own)
    room = await nth_room(ada, 1)
    await ada.do("join", room=room)
    await bo.do("join", room=room)
    await play_out(room, [ada, bo])
    await ada.latest("tournament", status="over")

    async def rated():
        return (await fetch(server, f"/api/members/{bo.username}")).json()["ratings"]

    assert (await until_true(rated))["kalah"]["games"] == 1
    (mine,) = (await bo.do("tournaments", finished="mine"))["tournaments"]
    assert (mine["tournament"], mine["entered"]) == (tournament, True)
    await bo.do("delete_account", password="correct horse")
    await ada.until(lambda: "Bo" not in points_of(ada.of("tournament")[-1]))
    assert bo.username not in (await fetch(server, f"/api/tournaments/{tournament}")).text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": " "}, "needs a name"),
        ({"game": "nine-almonds"}, "not a game for two"),
        ({"rounds": None}, "number of rounds"),
        ({"system": "arena"}, "length in minutes"),
        ({"system": "arena", "minutes": 721}, "at most 12 hours"),
        ({"options": {"pits": 99}}, "Bad options"),
        ({"starts": 1_800_000_000}, "in the past"),
        ({"rated": True}, "Only a member"),
        ({"clock": {}}, "either `initial`"),
    ],
)
async def test_a_bad_tournament_is_refused_with_its_reason(server, connect, fields, words):
    sound = {"name": "A", "game": "kalah", "system": "swiss", "rounds": 3, "clock": {"days": 1}}
    if fields.get("minutes"):
        sound["clock"] = {"initial": 60}
    assert (
        words
        in (await (await connect(server)).ask("create_tournament", **sound | fields))["message"]
    )


async def test_more_rounds_than_the_field_can_play_are_refused(server, connect):
    director = await connect(server, "Dee")
    own = {"tournament": await made(director, rounds=5)}
    assert "two players" in (await director.ask("start_tournament", **own))["message"]
    await entered(connect, [server], own["tournament"], 4)
    assert "at most 3 rounds" in (await director.ask("start_tournament", **own))["message"]
    await director.do("start_tournament", **own, rounds=3)
    assert (await fetch(server, "/api/tournaments/" + "a" * 16)).status_code == 404
    assert await director.refused("join_tournament", tournament="?") == "no_such_tournament"


async def test_a_follower_gets_only_the_rows_that_it_asks_for(server, connect):
    director = await connect(server, "Dee")
    own = {"tournament": await made(director, "arena", minutes=5, name="<b>Cup")}
    *_, last = await entered(connect, [server], own["tournament"], 13)
    seen = await last.latest("tournament", entrants=13)
    assert (len(seen["standings"]), seen["you"]["row"]) == (10, 12)
    await director.do("watch_tournament", **own, start=11, count=5)
    assert list(points_of(await director.latest("tournament"))) == ["P12", "P13"]
    assert (
        "&lt;b&gt;Cup: a tournament of Kalah"
        in (await fetch(server, f"/t/{own['tournament']}")).text
    )


async def test_a_kill_and_a_backup_scramble_nothing(tmp_path, connect):
    with Parlour("--data", tmp_path / "first") as server:
        director = await connect(server, "Dee")
        tournament = await made(director, "arena", minutes=10)
        _, p2 = await entered(connect, [server], tournament, 2)
        await director.do("start_tournament", tournament=tournament)
        await lose(p2, 1)
        room = await nth_room(p2, 2)
        before = await whole(server, tournament)
    backup = tmp_path / "backup"
    assert run_parlour("backup", backup, "--data", tmp_path / "first").returncode == 0
    assert run_parlour("restore", backup, "--data", tmp_path / "second").returncode == 0
    with Parlour("--data", tmp_path / "second") as server:
        assert await whole(server, tournament) | {"now": 0} == before | {"now": 0}
        p2 = await connect(server, "P2", p2.token)
        assert await lose(p2, 1) == room
        assert points_of(await whole_when(server, tournament, running=0)) == {"P1": 4, "P2": 0}


async def test_an_arena_pairs_nobody_with_someone_whom_they_have_blocked(nodes, connect):
    ada, bo = await registered(connect, nodes[0]), await connect(nodes[-1], "Bo")
    own = {"tournament": await made(ada, "arena", minutes=5)}
    await ada.do("block", player=bo.player)
    cy = await connect(nodes[0], "Cy")
    for player in (bo, ada, cy):
        await player.do("join_tournament", **own)
    await ada.do("start_tournament", **own)
    assert await nth_room(cy, 1) == await nth_room(bo, 1)


async def test_a_room_is_there_as_soon_as_a_reader_can_know_of_it(server, connect):
    director = await connect(server, "Dee")
    tournament = await made(director, "knockout", game="mahjong")
    await entered(connect, [server], tournament, 8)
    await director.do("start_tournament", tournament=tournament)
    for game in reversed((await whole_when(server, tournament, round=1))["games"]):
        await director.do("watch", room=game["room"])


@pytest.mark.parametrize(("clock", "idle_wave"), [({"initial": 60}, 1000), ({"days": 1}, 30_000)])
async def test_only_an_idle_arena_of_days_per_move_looks_for_pairs_less_often(
    tmp_path, connect, monkeypatch, clock, idle_wave
):
    async with serving(SqliteStore(tmp_path)) as site:
        director = await connect(site, "Dee")
        tournament = await made(director, "arena", minutes=720, clock=clock)
        for player in await entered(connect, [site], tournament, 2):
            await player.close()
        await director.do("start_tournament", tournament=tournament)
        record = site.node.records.find(f"tournament:{tournament}")
        kind, idle = record.kind, record.value

        def wave(value):
            due = kind.due(tournament, value, 0)
            return kind.due(tournament, value, due) - due

        assert wave(idle) == 1000
        monkeypatch.setattr(kind, "now", lambda: idle.began + 3_600_000)
        assert wave(idle) == idle_wave
        just_free = replace(idle.entrants[0], arena=ArenaSheet(free_since=kind.now()))
        assert wave(idle.with_entrant(0, just_free)) == 1000


async def test_finished_tournaments_make_way_for_a_sockets_new_ones(tmp_path, connect):
    async with serving(SqliteStore(tmp_path), limits=False) as site:
        director = await connect(site, "Dee")
        *followed, last = [
            await made(director, rounds=1) for _ in range(TOURNAMENTS_PER_SOCKET + 1)
        ]
        for tournament in followed:
            await director.do("watch_tournament", tournament=tournament)
        assert await director.refused("join_tournament", tournament=last) == "limit_reached"
        await director.do("cancel_tournament", tournament=followed[3])
        await director.do("join_tournament", tournament=last)
        assert director.of("tournament", tournament=followed[3], status="over")


async def test_coming_and_going_cannot_put_off_a_swiss_round(tmp_path, connect, monkeypatch):
    async with serving(SqliteStore(tmp_path), limits=False) as site:
        director = await connect(site, "Dee")
        tournament = await made(director, rounds=2)
        p1, *_, restless = await entered(connect, [site], tournament, 4)
        requests = cycle(["leave_tournament", "join_tournament"])

        async def pair_slowly(work, basis):
            await restless.do(next(requests), tournament=tournament)
            return work(basis)

        monkeypatch.setattr(site.node.workers.pairing, "run", pair_slowly)
        await director.do("start_tournament", tournament=tournament)
        await nth_room(p1, 1)
        assert list(disagreements(await whole(site, tournament))) == []


async def test_the_next_game_waits_for_no_rating_and_starts_from_no_old_one(
    tmp_path, connect, monkeypatch
):
    """It is as if the node that had claimed each result's way to the ratings had frozen."""
    attend = Outbox.when_due

    async def unless_for_ratings(outbox, record_id, envelope, now):
        if envelope.receiver.startswith("ratings:"):
            await asyncio.Event().wait()
        await attend(outbox, record_id, envelope, now)

    async def ratings_in(room):
        await ada.do("join", room=room)
        return sorted(round(one["rating"]) for one in ada.states[room]["ratings"])

    monkeypatch.setattr(Outbox, "when_due", unless_for_ratings)
    async with serving(SqliteStore(tmp_path)) as site:
        ada, bo = await registered(connect, site), await registered(connect, site, "Bo")
        tournament = await made(ada, "round_robin", twice=True, rated=True)
        for member in (ada, bo):
            await member.do("join_tournament", tournament=tournament)
        await ada.do("start_tournament", tournament=tournament)
        await lose(bo, 1)
        assert await ratings_in(await nth_room(ada, 2)) == [1338, 1662]

        room = await rated_room(ada, bo, game="oware")
        await bo.do("resign", room=room)
        for member in (ada, bo):
            await member.do("offer", room=room, kind="rematch")
        rematch = await ada.until(lambda: ada.states[room].get("rematch"))
        assert await ratings_in(rematch) == [1338, 1662]


async def test_a_socket_that_has_not_heard_of_its_ban_enters_and_makes_no_tournament(
    tmp_path, connect, monkeypatch
):
    monkeypatch.setattr(Sockets, "changed", lambda *_, **__: None)
    async with serving(SqliteStore(tmp_path)) as site:
        olga, rude = await organiser_in(connect, site), await connect(site)
        gone, tournament = await registered(connect, site), await made(olga, "knockout")
        await olga.do("ban", player=rude.player)
        await olga.do("remove_member", username=gone.username)
        cup = {"name": "Cup", "game": "kalah", "system": "knockout", "clock": {"days": 1}}
        for player, code in [(rude, "banned"), (gone, "signed_out")]:
            assert await player.refused("join_tournament", tournament=tournament) == code
            assert await player.refused("create_tournament", **cup) == code


async def test_a_seat_counts_once_towards_the_daily_limit_however_many_tabs_are_open(
    tmp_path, connect, monkeypatch
):
    monkeypatch.setattr(
        unfinished, "GAMES_A_DAY", unfinished.GAMES_A_DAY._replace(burst=4, per_second=1e-6)
    )
    async with serving(SqliteStore(tmp_path)) as site:
        director = await connect(site, "Dee")
        tournament = await made(director, "arena", minutes=10)
        p1, p2 = await entered(connect, [site], tournament, 2)
        for player in (p1, p2):
            await connect(site, token=player.token)
        await director.do("start_tournament", tournament=tournament)
        for number in (1, 2, 3):
            await lose(p2, number)
        found = await whole_when(site, tournament, running=0)
        assert [row["withdrawn"] for row in found["standings"]] == ["left", "left"]


async def test_an_answer_that_is_overtaken_by_a_change_has_an_older_version(
    tmp_path, connect, monkeypatch
):
    async def overtaken(store, key, history=SqliteStore.history):
        found = await history(store, key)
        await ada.do("join_tournament", tournament=tournament)
        return found

    async with serving(SqliteStore(tmp_path)) as site:
        ada = await connect(site)
        tournament = await made(ada, "knockout")
        monkeypatch.setattr(SqliteStore, "history", overtaken)
        before, after = await whole(site, tournament), await whole(site, tournament)
        assert (before["entrants"], after["entrants"]) == (0, 1)
        assert before["version"] < after["version"]
