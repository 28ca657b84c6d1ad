"""The openings of a match, which should leave its result to the players."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from parlour.bots.openings import even_opening, lead
from parlour.games.registry import GAMES

RANDOM_MOVES = {"oware": 4, "reversi": 8}
LOOKS = ((20_000, 2), (1_000_000, 0.99))
"""Nodes, and the greatest lead that passes."""


def _drawn_kalah_openings() -> Iterator[list[str]]:
    """The shortest first. Both engines nearly always keep a lead of 2, so that is too much."""
    game = GAMES["kalah"]
    queue: deque[tuple[list[str], Any]] = deque([([], game.setup(game.options_type(), 2, ""))])
    seen = set()
    while True:
        moves, state = queue.popleft()
        if game.to_move(state) and state not in seen:
            seen.add(state)
            if all(lead("kalah", state, nodes) <= most for nodes, most in LOOKS):
                yield moves
            for move in game.legal(state, state.turn):
                queue.append(([*moves, move], game.play(state, state.turn, move).state))


_drawn, _found = _drawn_kalah_openings(), list[list[str]]()


def opening_for(game_id: str, number: int) -> list[str]:
    if game_id in RANDOM_MOVES:
        return even_opening(str(number), game_id, RANDOM_MOVES[game_id])[0]
    while len(_found) <= number:
        _found.append(next(_drawn))
    return list(_found[number])
