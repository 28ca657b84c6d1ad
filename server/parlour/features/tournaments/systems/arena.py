"""Whoever is free plays on, until the time is up."""

from bisect import bisect, bisect_left
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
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


def quiet_since(tournament: Tournament) -> int:
    """The time of its latest result, or else of its start."""
    return max([tournament.began or 0, *(sheet_of(one).free_since for one in tournament.entrants)])


def pair(
    tournament: Tournament, ranked: Sequence[int], present: Mapping[str, Container[str]], now: int
) -> list[Pairing]:
    """`ranked` is everyone, by the standings. `present` has those whom each player has blocked."""
    sheets = [sheet_of(one) for one in tournament.entrants]
    players = [one.player for one in tournament.entrants]
    ready = {at for at in free(tournament) if players[at] in present}
    pairs: list[tuple[int, int]] = []

    def may_meet(one: int, other: int) -> bool:
        first, second = players[one], players[other]
        return first not in present[second] and second not in present[first]

    def is_fresh(one: int, other: int) -> bool:
        have_just_met = sheets[one].last_opponent == other or sheets[other].last_opponent == one
        return not have_just_met and may_meet(one, other)

    def have_waited(one: int, other: int) -> bool:
        waited = now - max(sheets[one].free_since, sheets[other].free_since)
        return (waited >= PATIENCE or not (pairs or tournament.games)) and may_meet(one, other)

    def pair_nearest(suits: Callable[[int, int], bool]) -> None:
        waiting = [row for row, at in enumerate(ranked) if at in ready]
        # Whoever has waited longest chooses first, so the odd one out is never the same twice.
        for row in sorted(waiting, key=lambda row: sheets[ranked[row]].free_since):
            if (one := ranked[row]) not in ready:
                continue
            others = (ranked[near] for near in _nearest_first(waiting, row))
            if (other := next((at for at in others if suits(one, at)), None)) is not None:
                pairs.append((one, other))
                ready.difference_update((one, other))
                waiting = [near for near in waiting if ranked[near] in ready]

    pair_nearest(is_fresh)
    # No two of those who are left suit each other, so they split another pair if they can.
    left = [at for at in reversed(ranked) if at in ready]
    for one, other in zip(left[::2], left[1::2], strict=False):
        swaps = (
            (at, (one, first), (other, second))
            for at, both in reversed(list(enumerate(pairs)))
            for first, second in (both, both[::-1])
            if is_fresh(one, first) and is_fresh(other, second)
        )
        if swap := next(swaps, None):
            pairs[swap[0] : swap[0] + 1] = swap[1:]
            ready.difference_update((one, other))
    pair_nearest(have_waited)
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


def correct(tournament: Tournament, known: Sequence[Game], corrected: Game) -> Tournament:
    """`known` is in order, and has at least the games that began before the corrected one."""
    new, earlier = tournament, known[: bisect_left(known, corrected.round, key=attrgetter("round"))]
    for at, mark in zip(corrected.entrants, corrected.marks, strict=True):
        entrant, place = new.entrants[at], sum(at in game.entrants for game in earlier)
        sheet = sheet_of(entrant)
        sheet = replace(sheet, marks=sheet.marks[:place] + mark + sheet.marks[place + 1 :])
        new = new.with_entrant(at, replace(entrant, arena=sheet))
    return tournament if new == tournament else replace(new, logged=corrected)


def games_in(log: Iterable[bytes]) -> list[Game]:
    """In the order in which they began. A later entry for a game corrects an earlier one."""
    games = {game.round: game for game in (unpack(entry, Game) for entry in log)}
    return [games[number] for number in sorted(games)]
