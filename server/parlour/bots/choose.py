"""The computer's move in any game."""

import logging
from random import Random
from typing import Any

from parlour.bots import lorenzo, mahjong
from parlour.bots.budget import LONGEST_THOUGHT, Budget
from parlour.bots.engines import ENGINES, engine_move
from parlour.bots.generic import MonteCarlo, onward
from parlour.bots.player import Player
from parlour.games import Turn
from parlour.games.additions import computer_of
from parlour.games.registry import GAMES

log = logging.getLogger(__name__)

PLAYERS: dict[str, Player] = {"lorenzo": lorenzo.PLAYER, "mahjong": mahjong.PLAYER}
"""By game id, the players that decide from their own view."""

PAUSES = (0.9, 0.8, 0.7, 0.6, 0.2)


def choose_move(game_id: str, state: Any, seat: int, level: int, seconds: float, seed: str) -> str:
    """Runs in a worker. `seconds` is the most that the bot's clock allows."""
    game = GAMES[game_id]
    legal = game.legal(state, seat)
    if player := PLAYERS.get(game_id):
        return player.choose(Turn(game.view(state, seat), legal, seat, level, seconds, seed))
    chance = Random(seed)
    budget = Budget(min(seconds, LONGEST_THOUGHT))
    if computer := computer_of(game):
        turn = Turn(game.view(state, seat), list(legal), seat, level, budget.seconds, seed)
        try:
            if (move := computer.choose(turn)) in legal:
                return move
            log.warning("The computer of %s chose %r, which is not legal.", game_id, move)
        except Exception:
            log.exception("The computer of %s failed.", game_id)
        return chance.choice(onward(legal))
    if engine := ENGINES.get(game_id):
        return engine_move(engine, state, level, budget, chance)
    if game.has_secrets(state):
        return chance.choice(onward(legal))
    return MonteCarlo(game, chance, budget).choose(state, seat, level)


def pause(game_id: str, level: int) -> float:
    """The seconds from a bot's turn arising until it starts to think. In a race, its pace."""
    player = PLAYERS.get(game_id)
    return (player.pauses if player else PAUSES)[level - 1]
