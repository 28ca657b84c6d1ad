"""How a tournament begins, goes from round to round, and ends."""

from base64 import b32encode
from collections.abc import Container, Mapping, Sequence
from hashlib import sha256

from msgspec.structs import replace

from parlour.features.rooms.clock import DAY
from parlour.features.tournaments import trf
from parlour.features.tournaments.messages import Ending
from parlour.features.tournaments.standings import standings
from parlour.features.tournaments.systems import arena, knockout, round_robin, swiss
from parlour.features.tournaments.tournament import (
    BYE,
    FORFEIT,
    WALKOVER,
    Game,
    Pairing,
    Tournament,
    require_unfinished,
)
from parlour.refusal import Refusal, TechnicalRefusal

LAST_RESULTS = 1000
"""An arena is over this long after its time is up, so that its last results are in."""
LONGEST_IDLE = 180 * DAY
"""Or one whose director has gone would stay in the lobby, and in each node's memory, for ever."""


def start(tournament: Tournament, ratings: Mapping[str, int], now: int) -> Tournament:
    """`ratings` are newer than those that the entrants came with."""
    terms, players = tournament.terms, len(tournament.entrants)
    entrants = tuple(
        replace(one, rating=ratings.get(one.player, one.rating)) for one in tournament.entrants
    )
    begun = replace(tournament, status="playing", began=now, entrants=entrants)
    if tournament.is_arena():
        return replace(begun, ends=now + terms.length)
    if players < 2:
        raise Refusal("not_allowed", "A tournament needs at least two players.")
    rounds = {
        "swiss": tournament.rounds,
        "round_robin": round_robin.count_rounds(players, twice=terms.twice),
        "knockout": knockout.count_rounds(players),
    }
    return replace(begun, rounds=rounds[terms.system], is_pairing=True, held=False)


def start_on_time(tournament: Tournament, ratings: Mapping[str, int], now: int) -> Tournament:
    """With too few players it waits for the director. A Swiss ends early if it has to."""
    if tournament.status != "waiting" or tournament.starts is None or now < tournament.starts:
        return tournament
    if tournament.held or (len(tournament.entrants) < 2 and not tournament.is_arena()):
        return replace(tournament, starts=None)
    return start(tournament, ratings, now)


def start_by_word(
    tournament: Tournament,
    ratings: Mapping[str, int],
    now: int,
    number: int | None = None,
    rounds: int | None = None,
) -> Tournament:
    """Starts the tournament, or else its next round, unless round `number` has begun."""
    require_unfinished(tournament)
    if tournament.status == "waiting":
        if rounds and tournament.terms.system == "swiss":
            tournament = replace(tournament, rounds=rounds)
        begun = start(tournament, ratings, now)
        require_playable(begun, len(begun.entrants))
        return begun
    has_begun = number is not None and number <= tournament.round
    if has_begun or tournament.is_pairing or tournament.is_arena():
        return tournament
    if any(tournament.unfinished()):
        raise Refusal("not_allowed", "This round is still being played.")
    return replace(tournament, is_pairing=True, next_round=None, held=False, idle_since=None)


def require_playable(tournament: Tournament, players: int) -> None:
    most = round_robin.count_rounds(players)
    if tournament.terms.system == "swiss" and tournament.rounds > most:
        raise Refusal(
            "bad_options",
            "{players} players can play at most {most, plural, one {# round} other {# rounds}} "
            "without meeting twice, and this tournament has {rounds}.",
            players=players,
            most=most,
            rounds=tournament.rounds,
        )


def hold(tournament: Tournament, now: int, *, lift: bool) -> Tournament:
    require_unfinished(tournament)
    if tournament.is_arena():
        raise Refusal("not_allowed", "An arena has no rounds.")
    if tournament.held != lift:
        return tournament
    if tournament.is_pairing and not tournament.round:
        raise Refusal("not_allowed", "The first round is being paired.")
    paused = replace(tournament, held=not lift, next_round=None, is_pairing=False, idle_since=None)
    return go_on(paused, now)


def unlist(tournament: Tournament) -> Tournament:
    """As for a rude name. It keeps its result."""
    if tournament.status != "over":
        raise TechnicalRefusal("not_allowed", "Only a tournament that is over can be unlisted.")
    if not tournament.terms.listed:
        return tournament
    return replace(tournament, terms=replace(tournament.terms, listed=False))


def cancel(tournament: Tournament, now: int) -> Tournament:
    """Games in play can be finished, but no longer count."""
    if tournament.ending == "cancelled":
        return tournament
    require_unfinished(tournament)
    return _end(tournament, "cancelled", now)


def _end(tournament: Tournament, ending: Ending, now: int) -> Tournament:
    ends = min(now, tournament.ends or now)
    return replace(
        tournament,
        status="over",
        struck_off=(),
        ending=ending,
        ends=ends,
        held=False,
        next_round=None,
        is_pairing=False,
        idle_since=None,
    )


def next_event(tournament: Tournament) -> int | None:
    """When `pass_time` has something to do."""
    if tournament.status == "playing" and tournament.ends:
        return tournament.ends + LAST_RESULTS
    if tournament.idle_since is not None:
        return tournament.idle_since + LONGEST_IDLE
    return tournament.next_round


def pass_time(tournament: Tournament, now: int) -> Tournament:
    if (time := next_event(tournament)) is None or now < time:
        return tournament
    if tournament.is_arena():
        return _end(tournament, "finished", now)
    if tournament.idle_since is not None:
        return _end(tournament, "cancelled", now)
    return replace(tournament, next_round=None, is_pairing=True)


def go_on(tournament: Tournament, now: int) -> Tournament:
    """After a result: replays a knockout's draws, and once the round is over, plans the next."""
    if tournament.status != "playing" or tournament.is_arena():
        return tournament
    if tournament.terms.system == "knockout":
        tournament = _add_games(tournament, knockout.replays(tournament))
    if any(tournament.unfinished()):
        return replace(tournament, next_round=None, is_pairing=False, idle_since=None)
    if tournament.round == tournament.rounds:
        return _end(tournament, "finished", now)
    if tournament.next_round or tournament.is_pairing:
        return tournament
    if (pause := tournament.terms.pause) is None or tournament.held:
        return replace(tournament, idle_since=now)
    # Nobody needs a rest after a round in which nobody played.
    if pause and any(game.room for game in tournament.games_in(tournament.round)):
        return replace(tournament, next_round=now + pause)
    return replace(tournament, is_pairing=True)


def next_pairings(tournament: Tournament) -> list[Pairing]:
    """It is slow for a Swiss."""
    if tournament.terms.system == "knockout":
        return knockout.pair(tournament, tournament.round + 1) if tournament.active() else []
    if len(tournament.active()) < 2:
        return []
    if tournament.terms.system == "swiss":
        return swiss.pair(tournament, trf.player_lines(tournament))
    return round_robin.pair(tournament, tournament.round + 1)


def pair_round(
    tournament: Tournament,
    basis: Tournament,
    pairings: Sequence[Pairing],
    now: int,
    *,
    insist: bool = False,
) -> Tournament:
    """`pairings` are the `next_pairings` of `basis`, and are dropped if they are out of date.

    With `insist`, whoever has come since then misses this round, and whoever has gone forfeits.
    """
    suits_field = (insist and pairings) or tournament.active() == basis.active()
    if not (tournament.is_pairing and tournament.games == basis.games and suits_field):
        return tournament
    if not pairings:
        is_short = len(tournament.active()) < 2 or tournament.terms.system == "knockout"
        return _end(tournament, "too_few" if is_short else "no_pairing", now)
    begun = replace(tournament, round=tournament.round + 1, is_pairing=False)
    return go_on(_add_games(begun, pairings), now)


def pair_arena(
    tournament: Tournament, present: Mapping[str, Container[str]], now: int
) -> Tournament:
    if tournament.status != "playing" or now >= (tournament.ends or 0):
        return tournament
    ranked = [row.entrant for row in standings(tournament)]
    return _add_games(tournament, arena.pair(tournament, ranked, present, now))


def _add_games(tournament: Tournament, pairings: Sequence[Pairing]) -> Tournament:
    games = []
    for number, (board, entrants) in enumerate(pairings, tournament.paired + 1):
        game = Game(number if tournament.is_arena() else tournament.round, board, entrants)
        seats = [tournament.entrants[at] for at in entrants]
        if any(one.withdrawn for one in seats):
            game = replace(game, marks="".join(FORFEIT if s.withdrawn else WALKOVER for s in seats))
        elif len(seats) == 1:
            game = replace(game, marks=BYE)
        else:
            game = replace(game, room=_room_id(tournament.id, number, [s.player for s in seats]))
        games.append(game)
    if not games:
        return tournament
    paired = tournament.paired + len(games)
    return replace(tournament, games=(*tournament.games, *games), paired=paired)


def _room_id(tournament_id: str, number: int, players: Sequence[str]) -> str:
    """Not random, so that a tournament restored from a backup finds the rooms that it had made."""
    digest = sha256(" ".join([tournament_id, str(number), *players]).encode()).digest()
    return b32encode(digest[:10]).decode().lower()


def mark_open(tournament: Tournament, rooms: Container[str]) -> Tournament:
    games = tuple(
        replace(game, is_open=True) if not game.is_open and game.room in rooms else game
        for game in tournament.games
    )
    return tournament if games == tournament.games else replace(tournament, games=games)
