"""Whoever is free plays on, until the time is up."""

from bisect import bisect
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from parlour.features.tournaments.tournament import (
    DRAW,
    WINS,
    ArenaSheet,
    Entrant,
    Game,
    Pairing,
    Tournament,
)
from parlour.runtime.stored import unpack

PATIENCE = 20_000
"""How long two who have just met wait for someone else, while other games are running.

Without it, an even field would never mix: each pair would be the only two who are free.
"""
NO_GAMES = ArenaSheet()


class Tally(NamedTuple):
    points: int
    last: int
    """The points for the last game."""
    streak: int
    margin: int
    """Wins less losses."""


def tally_after(before: Tally, mark: str) -> Tally:
    worth = 2 if mark in WINS else 1 if mark == DRAW else 0
    points = worth * (2 if is_doubled(before) else 1)
    streak = before.streak + 1 if mark in WINS else 0
    return Tally(before.points + points, points, streak, before.margin + worth - 1)


def is_doubled(tally: Tally) -> bool:
    return tally.streak >= 2


@lru_cache(4096)
def tally(marks: str) -> Tally:
    total = Tally(0, 0, 0, 0)
    for mark in marks:
        total = tally_after(total, mark)
    return total


def sheet_of(entrant: Entrant) -> ArenaSheet:
    return entrant.arena or NO_GAMES


def performance(sheet: ArenaSheet) -> int:
    """The opponents' mean rating, with 500 more for each win and 500 less for each loss."""
    games = len(sheet.marks)
    return round((sheet.opposition + 500 * tally(sheet.marks).margin) / games) if games else 0


def free(tournament: Tournament) -> list[int]:
    busy = {entrant for game in tournament.games for entrant in game.entrants}
    return [at for at in tournament.active() if at not in busy]


def pair(
    tournament: Tournament, ranked: Sequence[int], present: Container[str], now: int
) -> list[Pairing]:
    """`ranked` is everyone, in the order of the standings."""
    sheets = [sheet_of(one) for one in tournament.entrants]
    ready = {at for at in free(tournament) if tournament.entrants[at].player in present}

    def have_just_met(one: int, other: int) -> bool:
        return sheets[one].last_opponent == other or sheets[other].last_opponent == one

    pairs: list[tuple[int, int]] = []
    waiting = [row for row, at in enumerate(ranked) if at in ready]
    # Whoever has waited longest chooses first, so that the odd one out is never the same twice.
    for row in sorted(waiting, key=lambda row: sheets[ranked[row]].free_since):
        if ranked[row] not in ready:
            continue
        others = (ranked[near] for near in _nearest_first(waiting, row))
        other = next((at for at in others if not have_just_met(ranked[row], at)), None)
        if other is not None:
            pairs.append((ranked[row], other))
            ready -= {ranked[row], other}
            waiting = [near for near in waiting if ranked[near] in ready]
    # Those who are left have all just met, so two of them split another pair if they can.
    while len(waiting) >= 2:
        one, other = ranked[waiting.pop()], ranked[waiting.pop()]
        swaps = (
            (at, (one, first), (other, second))
            for at, both in reversed(list(enumerate(pairs)))
            for first, second in (both, both[::-1])
            if not have_just_met(one, first) and not have_just_met(other, second)
        )
        if swap := next(swaps, None):
            pairs[swap[0] : swap[0] + 1] = swap[1:]
            continue
        waited = now - max(sheets[one].free_since, sheets[other].free_since)
        if waited >= PATIENCE or not (pairs or tournament.games):
            pairs.append((one, other))
    return [
        Pairing(0, tuple(sorted(both, key=lambda at: sheets[at].seat_balance))) for both in pairs
    ]


def _nearest_first(rows: Sequence[int], row: int) -> Iterable[int]:
    """The others of the sorted `rows`."""
    after = bisect(rows, row)
    before = after - 2
    while before >= 0 or after < len(rows):
        if before < 0 or (after < len(rows) and rows[after] - row <= row - rows[before]):
            yield rows[after]
            after += 1
        else:
            yield rows[before]
            before -= 1


def log_game(tournament: Tournament, game: Game, now: int) -> Tournament:
    """Moves a game that has its result from the tournament's value to its log."""
    for seat, at in enumerate(game.entrants):
        entrant, opponent = tournament.entrants[at], game.entrants[1 - seat]
        before = sheet_of(entrant)
        sheet = ArenaSheet(
            before.marks + game.marks[seat],
            before.opposition + tournament.entrants[opponent].rating,
            opponent,
            before.seat_balance + 1 - 2 * seat,
            now,
        )
        tournament = tournament.with_entrant(at, replace(entrant, arena=sheet))
    others = tuple(other for other in tournament.games if other.round != game.round)
    return replace(tournament, games=others, logged=game)


def correct(tournament: Tournament, earlier: Sequence[Game], corrected: Game) -> Tournament:
    """`earlier` is all that the log holds."""
    games = [corrected if game.round == corrected.round else game for game in earlier]
    for at in corrected.entrants:
        entrant = tournament.entrants[at]
        marks = "".join(game.mark_of(at) for game in games if at in game.entrants)
        sheet = replace(sheet_of(entrant), marks=marks)
        tournament = tournament.with_entrant(at, replace(entrant, arena=sheet))
    return replace(tournament, logged=corrected)


def games_in(log: Iterable[bytes]) -> list[Game]:
    """In the order in which they began. A later entry for a game corrects an earlier one."""
    games = {game.round: game for game in (unpack(entry, Game) for entry in log)}
    return [games[number] for number in sorted(games)]
