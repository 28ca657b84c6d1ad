"""Seeded tournaments of each system, with odd fields, withdrawals and late entries."""

import tracemalloc
from collections import Counter
from itertools import combinations, pairwise, permutations
from random import Random

import pytest
from msgspec.structs import replace

from parlour.features.tournaments import course, entering, results, views
from parlour.features.tournaments.systems import arena
from parlour.features.tournaments.tournament import LARGEST_FIELD, Entrant
from parlour.refusal import Refusal
from tests.support.referee import disagreements
from tests.tournaments.simulation import Simulation

SYSTEMS = ("swiss", "round_robin", "knockout", "arena")


def played_out(system, seed, unrest=0.15):
    """What holds in every system is checked on the way."""
    random = Random(seed)
    players, rounds = random.randint(2, 13), random.randint(1, 7) if system == "swiss" else 0
    run = Simulation(system, players, seed, rounds, twice=system == "round_robin" and seed % 2 == 1)
    while run.value.status != "over":
        if random.random() < unrest:
            before = run.points()
            run.come_and_go()
            assert +Counter(run.points()) == +Counter(before), "Coming and going gave points."
        absent = {at for at, one in enumerate(run.value.entrants) if one.withdrawn}
        for game in run.pair():
            assert not game.room or absent.isdisjoint(game.entrants)
        busy = [at for game in run.running() for at in game.entrants]
        assert len(busy) == len(set(busy))
        if run.running():
            run.end_anyhow(random.choice(run.running()))
        run.wait(2000)
    shown = run.shown()
    assert list(disagreements(shown)) == []
    rooms = [game["room"] for game in shown["games"] if game["room"]]
    assert len(rooms) == len(set(rooms))
    return shown


def meetings(shown):
    return Counter(frozenset(game["players"]) for game in shown["games"])


def test_a_swiss_has_no_rematch_no_second_bye_and_one_game_a_round():
    endings, entered_late = Counter(), 0
    for seed in range(60):
        shown = played_out("swiss", seed)
        assert set(meetings(shown).values()) <= {1}, seed
        seats = Counter((g["round"], player) for g in shown["games"] for player in g["players"])
        assert set(seats.values()) <= {1}, seed
        endings[shown["ending"]] += 1
        entered_late += any((1, player) not in seats for _, player in seats)
    assert endings["finished"] and endings["no_pairing"] and entered_late


@pytest.mark.parametrize("unrest", [0, 0.15])
def test_in_a_round_robin_everyone_meets_everyone(unrest):
    for seed in range(20):
        shown = played_out("round_robin", seed, unrest)
        if shown["ending"] == "too_few":
            continue
        players, times = [row["player"] for row in shown["standings"]], 1 + shown["twice"]
        byes = combinations(players, 1) if len(players) % 2 else ()
        expected = {frozenset(one): times for one in (*combinations(players, 2), *byes)}
        assert meetings(shown) == expected, seed
        seated = Counter(tuple(game["players"]) for game in shown["games"])
        if shown["twice"]:
            assert all(seated[both] == 1 for both in permutations(players, 2))
        else:
            first = Counter(both[0] for both in seated if len(both) == 2)
            assert all(abs(2 * first[player] - len(players) + 1) <= 1 for player in players)


def test_a_round_robin_follows_the_berger_table():
    run, table = Simulation("round_robin", 6), []
    while games := run.pair():
        table.append(" ".join("".join(run.names(game)).replace("P", "") for game in games))
        for game in games:
            run.end(game)
    assert table == ["16 25 34", "64 53 12", "26 31 45", "65 14 23", "36 42 51"]


def test_in_a_knockout_nobody_plays_on_after_a_loss():
    for seed in range(60):
        shown, out = played_out("knockout", seed), set()
        for game in shown["games"]:
            assert out.isdisjoint(game["players"]), seed
            marks = zip(game["players"], game["results"], strict=True)
            out |= {player for player, mark in marks if mark in "0-"}
        assert sum(row["points"] > shown["rounds"] for row in shown["standings"]) <= 1


@pytest.mark.parametrize("players", [2, 3, 5, 8, 13, 33])
def test_the_top_seeds_get_the_byes_and_the_first_two_meet_in_the_final(players):
    run = Simulation("knockout", players)
    while games := run.pair():
        for game in run.running():
            run.end(game, [game.entrants.index(min(game.entrants))])
    byes = sorted(game.entrants[0] for game in run.value.games if not game.room)
    assert byes == list(range(2**run.value.rounds - players))
    assert (sorted(run.names(run.value.games[-1])), games) == (["P1", "P2"], ())


def test_a_knockouts_draw_is_replayed_with_seats_swapped_and_then_the_better_seed_goes_on():
    run = Simulation("knockout", 2)
    run.pair()
    while run.running():
        run.end(run.running()[0], (0, 1))
    seats = [run.names(game) for game in run.value.games]
    assert seats == [["P1", "P2"], ["P2", "P1"], ["P1", "P2"]]
    assert run.points() == {"P1": 2, "P2": 1}


def test_an_arena_counts_what_ended_in_time():
    unfinished = 0
    for seed in range(25):
        shown = played_out("arena", seed)
        gained = Counter()
        for game in shown["games"]:
            gained.update(dict(zip(game["players"], game["points"] or (), strict=False)))
        assert all(row["points"] == gained[row["player"]] for row in shown["standings"]), seed
        unfinished += any(game["points"] is None for game in shown["games"])
    assert unfinished


@pytest.mark.parametrize("players", [3, 4, 5, 8, 11])
def test_an_arena_repeats_no_pair_while_others_wait_and_leaves_nobody_out(players):
    run = Simulation("arena", players, seed=players)
    for _ in range(60):
        run.pair()
        assert len(arena.free(run.value)) <= 2
        run.end(run.random.choice(run.running()), [run.random.randrange(2)])
        run.wait(1000)
    for at in range(players):
        own = [game for game in arena.games_in(run.log) if at in game.entrants]
        assert len(own) >= 60 // players
        assert all(a.opponent_of(at) != b.opponent_of(at) for a, b in pairwise(own))


def test_two_who_have_just_met_play_again_when_nobody_else_comes_free():
    run = Simulation("arena", 5)
    first, _ = run.pair(present=["P1", "P2", "P3", "P4"])
    run.end(first)
    assert not run.pair(present=["P1", "P2"])
    run.wait(arena.PATIENCE)
    assert [run.names(game) for game in run.pair(present=["P1", "P2"])] == [["P2", "P1"]]


def test_an_arena_keeps_blocked_players_apart_and_leaves_no_two_idle_who_may_meet():
    for seed in range(40):
        run = Simulation("arena", 2 + seed % 6, seed)
        players = list(run.points())
        blocks = {player: run.random.sample(players, 1 + seed % 2) for player in players}
        for _ in range(6):
            run.wait(arena.PATIENCE)
            for one, other in map(run.names, run.pair(blocks=blocks)):
                assert one not in blocks[other] and other not in blocks[one], seed
            for one, other in combinations((players[at] for at in arena.free(run.value)), 2):
                assert one in blocks[other] or other in blocks[one], seed
            for game in run.running()[:2]:
                run.end(game)


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_is_paired_after_all_have_withdrawn(system):
    run = Simulation(system, 6, rounds=5)
    run.pair()
    for number in range(1, 7):
        run.withdraw(f"P{number}")
    for game in run.running():
        run.end(game)
    assert not run.pair()
    assert run.value.ending == (None if system == "arena" else "too_few")


def test_two_forfeits_running_withdraw_and_if_neither_comes_neither_scores():
    run = Simulation("round_robin", 4)
    for _ in range(2):
        for game in run.pair():
            came = [at for at, player in enumerate(run.names(game)) if player in ("P3", "P4")]
            run.end(game, (0, 1), came=None if len(came) == 2 else came)
    assert run.points() == {"P1": 0, "P2": 0, "P3": 1.5, "P4": 1.5}
    assert [one.withdrawn for one in run.value.entrants] == ["forfeits", "forfeits", None, None]


def test_a_tournament_that_its_director_has_left_waiting_is_cancelled_at_last():
    run = Simulation("round_robin", 4)
    run.decide(lambda old: replace(old, terms=replace(old.terms, pause=None)))
    for number in (1, 2):
        if number > 1:
            run.decide(course.start_by_word, {}, run.now)
        games = run.pair()
        run.wait(course.LONGEST_IDLE)  # Slow games may take as long as they like.
        for game in games:
            run.end(game)
        run.wait(course.LONGEST_IDLE - 1)
        assert (run.value.round, run.shown()["waiting_for"]) == (number, "director")
    run.wait(1)
    assert run.value.ending == "cancelled"


def test_a_swiss_takes_late_entries_through_half_its_rounds():
    run = Simulation("swiss", 8, rounds=4)
    for number in (9, 10):
        run.pair()
        for game in run.running():
            run.end(game)
        run.enter(f"P{number}")
    assert "P10" in [name for game in run.pair() for name in run.names(game)]
    with pytest.raises(Refusal, match="too late"):
        run.enter("P11")


def test_a_correction_changes_the_standings_and_no_round_that_was_played():
    run = Simulation("swiss", 4, rounds=3)
    for game in (first := run.pair()):
        run.end(game)
    second = run.pair()
    run.decide(results.overrule, [], first[0].room, [1], run.now)
    assert run.running() == list(second)
    assert [run.points()[player] for player in run.names(first[0])] == [0, 1]
    assert list(disagreements(run.shown())) == []


def test_brightwell_counts_discs_and_six_times_the_opponents_points():
    run = Simulation("swiss", 3, rounds=2, game="reversi")
    (game, _) = run.pair()
    assert run.names(game) == ["P1", "P2"]
    run.end(game, [0], scores=(40, 20))  # The four empty squares go to the winner.
    (game, _) = run.pair()
    run.end(game, [0, 1], scores=(32, 32))
    found = {row["player"]: row["tiebreaks"]["brightwell"] for row in run.shown()["standings"]}
    assert run.points() == {"P1": 1.5, "P2": 1, "P3": 1.5}
    assert found == {"P1": 44 + 6 + 32 + 9, "P2": 20 + 9 + 32 + 6, "P3": 32 + 9 + 32 + 9}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_full_field_is_refused_with_its_size(system):
    run = Simulation(system, 1)
    one, most = run.value.entrants[0], LARGEST_FIELD[system]
    full = replace(run.value, entrants=(one,) * most)
    assert str(most) in entering.why_closed(full).message


@pytest.mark.parametrize("rating", [-1200, 12_000])
def test_a_rating_that_does_not_fit_fides_columns_stops_no_swiss(rating):
    run = Simulation("swiss", 3, rounds=2)
    run.decide(entering.join, Entrant("P4", "P4", rating, "p4"))
    assert len(run.pair()) == 2


def test_a_game_that_was_played_and_names_no_winner_is_a_draw_as_it_is_for_ratings():
    run = Simulation("swiss", 2, rounds=1)
    run.end(*run.pair(), winners=())
    assert run.points() == {"P1": 0.5, "P2": 0.5}


def test_an_arenas_correction_holds_though_games_have_ended_since_its_log_was_read():
    run = Simulation("arena", 2)
    for _ in range(2):
        (game,) = run.pair()
        known = views.all_games(run.value, run.log)
        run.end(game, [run.names(game).index("P1")])
    run.end(*run.pair(), (0, 1))
    for game in known * 2:
        run.decide(results.overrule, known, game.room, [run.names(game).index("P2")], run.now)
    assert (run.points(), len(run.log)) == ({"P1": 1, "P2": 6}, 5)
    assert list(disagreements(run.shown())) == []


def test_a_follower_who_asks_for_ever_other_rows_takes_no_more_memory():
    snapshot = views.Snapshot(Simulation("arena", 2).value, 1)
    tracemalloc.start()
    for start in range(2000):
        snapshot.frame("P1", start, 10, 0)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 200_000
