"""Two-player games between levels: `python -m bench.lorenzo.strength 5 0 --games 100`."""

import argparse
import time
from random import Random
from statistics import mean

from parlour.bots.generic import onward
from parlour.bots.lorenzo.planner import choose
from parlour.games import Outcome, Turn
from parlour.games.lorenzo.game import Lorenzo, Options

GAME = Lorenzo()
RANDOM = 0


def play(levels: list[int], seed: str) -> Outcome:
    """Thinking is limited by CPU time, so that a busy machine weakens nobody."""
    state, chance = GAME.setup(Options(), len(levels), seed), Random(seed)
    while not (outcome := GAME.outcome(state)):
        seat = GAME.to_move(state)[0]
        legal = GAME.legal(state, seat)
        if levels[seat] == RANDOM:
            move = chance.choice(onward(legal))
        else:
            turn = Turn(GAME.view(state, seat), legal, seat, levels[seat], 5, str(chance.random()))
            move = choose(turn, time.process_time)
        state = GAME.play(state, seat, move).state
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", type=int, choices=range(1, 6))
    parser.add_argument("rival", type=int, choices=range(6), help="0 plays at random")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    args = parser.parse_args()
    # The seed draws the turn order, so neither seat has an advantage.
    numbers = range(args.first, args.first + args.games)
    outcomes = [play([args.level, args.rival], f"strength {number}") for number in numbers]
    wins = sum(outcome.winners == (0,) for outcome in outcomes)
    ours, theirs = (mean(outcome.scores[seat] for outcome in outcomes) for seat in (0, 1))
    print(
        f"level {args.level} against {args.rival}: won {wins} of {args.games}, "
        f"mean scores {ours:.1f} and {theirs:.1f}"
    )


if __name__ == "__main__":
    main()
