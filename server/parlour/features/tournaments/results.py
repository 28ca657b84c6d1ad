"""Counting a game's result, and overruling it."""

from collections.abc import Collection, Sequence
from itertools import chain

from msgspec.structs import replace

from parlour.features.rooms.effects import GameEnded
from parlour.features.tournaments.course import go_on
from parlour.features.tournaments.systems import arena
from parlour.features.tournaments.tournament import (
    DRAW,
    FORFEIT,
    LOSS,
    WALKOVER,
    WIN,
    Game,
    Tournament,
)
from parlour.refusal import Refusal

FORFEITS_TO_WITHDRAW = 2


def count(tournament: Tournament, ended: GameEnded, now: int) -> Tournament:
    """A game counts if it ended before the tournament did, however late this hears of it."""
    if tournament.ends is not None and ended.ended > tournament.ends:
        return tournament
    if ended.reason != "aborted":
        # A plug-in may name no winner of a draw.
        return _count(tournament, ended.room, _marks(ended.winners or (0, 1)), ended.scores, now)
    # A tournament's game is aborted only for want of a first move, or by deleting its room.
    if not any(seat.departure for seat in ended.seats):
        return count_as_void(tournament, ended.room, now)
    # With days to move, seat 1 has no reason to look in before its turn.
    is_slow = tournament.terms.clock.days is not None
    came = [
        not seat.departure and (is_slow or seat.came or seat.moved is not None)
        for seat in ended.seats
    ]
    marks = "".join(WALKOVER if did else FORFEIT for did in came)
    return _count(tournament, ended.room, marks, (), now)


def count_as_void(tournament: Tournament, room: str, now: int) -> Tournament:
    """Its room has been deleted, or could not be opened."""
    return _count(tournament, room, FORFEIT * 2, (), now)


def _marks(winners: Collection[int]) -> str:
    won = [seat in winners for seat in (0, 1)]
    if all(won):
        return DRAW * 2
    return "".join(WIN if did else LOSS for did in won) if any(won) else FORFEIT * 2


def _count(
    tournament: Tournament, room: str, marks: str, scores: tuple[int, ...], now: int
) -> Tournament:
    game = next((game for game in tournament.unfinished() if game.room == room), None)
    if game is None:
        return tournament
    for at, mark in zip(game.entrants, marks, strict=True):
        entrant = tournament.entrants[at]
        entrant = replace(
            entrant,
            forfeits=entrant.forfeits + 1 if mark == FORFEIT else 0,
            last_rated=room if tournament.terms.rated else "",
        )
        if entrant.forfeits >= FORFEITS_TO_WITHDRAW and not entrant.withdrawn:
            entrant = replace(entrant, withdrawn="forfeits")
        tournament = tournament.with_entrant(at, entrant)
    return _store(tournament, replace(game, marks=marks, scores=scores, is_open=True), now)


def _store(tournament: Tournament, game: Game, now: int) -> Tournament:
    if tournament.is_arena():
        return arena.log_game(tournament, game, now)
    games = tuple(game if other.room == game.room else other for other in tournament.games)
    return go_on(replace(tournament, games=games), now)


def overrule(
    tournament: Tournament, known: Sequence[Game], room: str, winners: Collection[int], now: int
) -> Tournament:
    """It also ends the wait for a game that is still being played.

    `known` is all of an arena's games, in order, as they were at any time since that one began.
    """
    game = next((game for game in chain(tournament.games, known) if game.room == room), None)
    if game is None:
        raise Refusal("no_such_room", "This tournament has no such game.")
    corrected = replace(game, marks=_marks(winners), overruled=True, is_open=True)
    if tournament.is_arena() and game not in tournament.games:
        return arena.correct(tournament, known, corrected)
    return tournament if corrected.marks == game.marks else _store(tournament, corrected, now)
