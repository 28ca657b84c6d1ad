"""Playing a game's rules directly, with no room around them."""

import json

from parlour.formats.saved_game import read_options
from tests.support.shared import ROOT


def vectors(game_id):
    lines = (ROOT / "tests" / "games" / "vectors" / f"{game_id}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def start(game, seats=None, seed="seed", **options):
    return game.setup(read_options(game, options), seats or game.seats[0], seed)


def play_all(game, state, moves):
    for move in moves:
        state = game.play(state, game.to_move(state)[0], move).state
    return state


def perft(game, state, depth):
    """The number of move sequences of that length."""
    if not game.to_move(state):
        return 0
    (seat,) = game.to_move(state)
    moves = [move for move in game.legal(state, seat) if move not in ("undo", "redo")]
    if depth == 1:
        return len(moves)
    return sum(perft(game, game.play(state, seat, move).state, depth - 1) for move in moves)
