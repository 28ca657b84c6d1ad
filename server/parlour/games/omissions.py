"""Finds a `told` or a `reveals` that a game with secrets has left out. `check_game` reports them.

Both are found by comparing a position with a twin: one that differs from it only in a secret.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from parlour.games.game import AnyGame, Played

Scramble = Callable[[Any, int | None], Any]
Log = Sequence[tuple[int, str]]

PLIES_EXAMINED = 150
MOVES_COMPARED = 300
TWINS_KEPT = 3
UNTOLD = Played(None, "").told
"""Known by identity, so that a `Told()` that is written out counts as meant."""


def missing_told(game: AnyGame, state: Any, log: Log) -> str | None:
    """A move that is told as "?", though a spectator can read it from the view."""
    follows_secret = False
    for seat, move in log[:PLIES_EXAMINED]:
        played = game.play(state, seat, move)
        if played.told is UNTOLD and game.has_secrets(played.state):
            has_choice = 1 < len(game.legal(state, seat)) <= MOVES_COMPARED
            shown = has_choice and _lookalike(game, state, seat, played) is None
            # The last of some sealed bids opens them all, and is no less sealed for that.
            if shown and not follows_secret:
                return (
                    f'Rivals are told the move {move!r} as "?", though the view shows it. Return '
                    "Played(..., told=Told(move, events)), or told=Told() if you mean it. "
                    "If the game hides nothing, return False from has_secrets."
                )
            follows_secret = not shown
        else:
            follows_secret = played.told.move != played.move and game.has_secrets(played.state)
        state = played.state
    return None


def missing_reveals(
    game: AnyGame, state: Any, other_deal: Any, log: Log, seats: int, scramble: Scramble | None
) -> str | None:
    """A move that may be taken back, though someone can tell twins apart only after it."""
    dealt = _fields_that_differ(state, other_deal)
    twins: list[Any] = []
    for seat, move in log[:PLIES_EXAMINED]:
        played = game.play(state, seat, move)
        # Nothing is taken back once the game is over.
        if game.has_secrets(state) and not played.reveals and game.to_move(played.state):
            suspects = [*twins, other_deal, *_crossed(state, other_deal, dealt)]
            for viewer in (*range(seats), None):
                scrambled = [scramble(state, viewer)] if scramble else []
                if _learns(game, viewer, state, [*scrambled, *suspects], seat, played):
                    who = "a spectator" if viewer is None else f"seat {viewer}"
                    return (
                        f"The move {move!r} shows {who} something that was hidden or left to "
                        "chance, yet it can be taken back. Return Played(..., reveals=True)."
                    )
        followed = (_play_if_legal(game, twin, seat, move) for twin in twins)
        twins = [after.state for after in followed if after][-TWINS_KEPT:]
        is_secret = played.told.move != move and game.has_secrets(played.state)
        if is_secret and (other := _lookalike(game, state, seat, played)):
            twins.append(other.state)
        if after := _play_if_legal(game, other_deal, seat, move):
            other_deal = after.state
        state = played.state
    return None


def _lookalike(game: AnyGame, state: Any, seat: int, played: Played[Any]) -> Played[Any] | None:
    """Another move, after which a spectator sees the same."""
    seen = game.view(played.state, None)
    for move in list(game.legal(state, seat))[:MOVES_COMPARED]:
        other = None if move == played.move else _play_if_legal(game, state, seat, move)
        if other and game.view(other.state, None) == seen:
            return other
    return None


def _fields_that_differ(state: Any, other: Any) -> list[str]:
    if not isinstance(state, Struct) or type(other) is not type(state):
        return []
    return [
        name for name in state.__struct_fields__ if getattr(state, name) != getattr(other, name)
    ]


def _crossed(state: Any, other_deal: Any, fields: list[str]) -> Iterator[Any]:
    """The position with one thing from another deal, such as the deck or the seed."""
    for name in fields:
        with suppress(Exception):
            yield replace(state, **{name: getattr(other_deal, name)})


def _play_if_legal(game: AnyGame, twin: Any, seat: int, move: str) -> Played[Any] | None:
    with suppress(Exception):  # No real game need lead to a twin, so the rules may fail on it.
        if seat in game.to_move(twin):
            return game.play(twin, seat, move)
    return None


def _learns(
    game: AnyGame, viewer: int | None, state: Any, twins: list[Any], seat: int, played: Played[Any]
) -> bool:
    def sight(position: Any) -> tuple[Any, ...]:
        movers = list(game.to_move(position))
        legal = game.legal(position, viewer) if viewer is not None and viewer in movers else ()
        return game.view(position, viewer), movers, set(legal)

    def news(one: Played[Any]) -> tuple[Any, ...]:
        return sight(one.state), list(one.events if viewer == seat else one.told.events)

    before, after = sight(state), news(played)
    for twin in twins:
        with suppress(Exception):
            other = sight(twin) == before and _play_if_legal(game, twin, seat, played.move)
            if other and news(other) != after:
                return True
    return False
