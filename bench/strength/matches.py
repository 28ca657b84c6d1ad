"""Single games: a level against OpenSpiel's MCTS bot, a release, another level or chance."""

import time
from collections.abc import Callable
from random import Random
from typing import Any

import msgspec

from bench.strength.openings import opening_for
from bench.strength.release import Release
from parlour.bots.budget import LONGEST_THOUGHT, Budget
from parlour.bots.engines import ENGINES, engine_move
from parlour.games.registry import GAMES

Contestant = Callable[[Any, list[tuple[int, str]]], str]
"""Chooses from the State and the moves so far."""

OPEN_SPIEL_NAMES = {"kalah": "mancala", "oware": "oware", "reversi": "othello"}
OPEN_SPIEL_PASS = 64
SIMULATIONS = 1000


class Match(msgspec.Struct, frozen=True):
    game: str
    level: int
    rival: str
    """`mcts`, `release`, `random` or `level 3`."""
    number: int
    """Seeds the game. The level has the first seat in those of even number."""
    seconds: float = LONGEST_THOUGHT
    """Of CPU time for a move, at most."""


class Result(msgspec.Struct):
    match: Match
    points: float
    margin: int


def our_bot(match: Match, level: int, chance: Random) -> Contestant:
    def choose(state: Any, moves: list[tuple[int, str]]) -> str:
        budget = Budget(match.seconds, time.process_time)
        return engine_move(ENGINES[match.game], state, level, budget, chance)

    return choose


def open_spiel_action(game_id: str, seat: int, move: str) -> int:
    if game_id == "reversi":
        return (int(move[1]) - 1) * 8 + "abcdefgh".index(move[0])
    return int(move) + 7 * seat if game_id == "kalah" else int(move) - 1


def mcts_bot(game_id: str, seed: int) -> Contestant:
    import pyspiel

    theirs = pyspiel.load_game(OPEN_SPIEL_NAMES[game_id])
    rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
    bot = pyspiel.MCTSBot(theirs, rollouts, 2.0, SIMULATIONS, 1000, True, seed, False)

    def choose(state: Any, moves: list[tuple[int, str]]) -> str:
        mirror = theirs.new_initial_state()
        for seat, move in moves:
            mirror.apply_action(open_spiel_action(game_id, seat, move))
            if mirror.legal_actions() == [OPEN_SPIEL_PASS]:
                mirror.apply_action(OPEN_SPIEL_PASS)
        legal = GAMES[game_id].legal(state, state.turn)
        actions = {open_spiel_action(game_id, state.turn, move): move for move in legal}
        assert sorted(actions) == mirror.legal_actions(), "the two programs' rules differ"
        return actions[bot.step(mirror)]

    return choose


def rival_of(match: Match, chance: Random, release: Release | None) -> Contestant:
    if match.rival == "release":
        assert release
        level, seconds = match.level, match.seconds
        return lambda _, moves: release.ask(
            "move", match.game, moves, level, seconds, chance.random()
        )
    if match.rival == "mcts":
        return mcts_bot(match.game, match.number)
    if match.rival == "random":
        return lambda state, _: chance.choice(GAMES[match.game].legal(state, state.turn))
    return our_bot(match, int(match.rival.removeprefix("level ")), chance)


def play(match: Match, release: Release | None = None) -> Result:
    game, chance, ours = GAMES[match.game], Random(repr(match)), match.number % 2
    contestants = {
        ours: our_bot(match, match.level, chance),
        1 - ours: rival_of(match, chance, release),
    }
    # OpenSpiel knows only this capture rule.
    options = {"capture": "nonempty"} if (match.game, match.rival) == ("kalah", "mcts") else {}
    state = game.setup(msgspec.convert(options, game.options_type), 2, "")
    moves: list[tuple[int, str]] = []
    # Each opening is played twice, with the sides swapped.
    opening = opening_for(match.game, match.number // 2) if match.rival == "release" else []
    while (outcome := game.outcome(state)) is None:
        move = opening.pop(0) if opening else contestants[state.turn](state, moves)
        moves.append((state.turn, move))
        state = game.play(state, *moves[-1]).state
    points = (ours in outcome.winners) / len(outcome.winners)
    return Result(match, points, outcome.scores[ours] - outcome.scores[1 - ours])
