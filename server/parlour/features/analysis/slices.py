"""What the workers do for the analysis board."""

from typing import Any

from parlour.bots.analysis import Bookmark, analyse
from parlour.bots.openings import even_opening
from parlour.bots.review import standing_of
from parlour.features.analysis.messages import EvenOpening, Findings
from parlour.formats.saved_game import RecordedMove, SavedGame, find_game, last_state
from parlour.games.positions import BoardPosition
from parlour.refusal import Refusal


def last_position(saved: SavedGame) -> Any:
    state = last_state(saved)
    if not find_game(saved.game).to_move(state):
        raise Refusal("not_playing", "The game is over.")
    return state


def think(
    game_id: str, state: Any, bookmark: Bookmark | None, seconds: float
) -> tuple[Findings, Bookmark | None]:
    game, (found, bookmark) = find_game(game_id), analyse(game_id, state, bookmark, seconds)
    best = found.moves[0]
    standing = standing_of(game_id, -best.value if state.turn else best.value)
    line = []
    for move in found.line:
        line.append(RecordedMove(state.turn, move))
        state = game.play(state, state.turn, move).state
    return Findings(found.moves, line, round(standing, 2) + 0, found.depth, found.nodes), bookmark


def draw_opening(seed: str) -> EvenOpening:
    moves, state = even_opening(seed)
    return EvenOpening(
        moves, BoardPosition(find_game("reversi").view(state, None).board, state.turn)
    )
