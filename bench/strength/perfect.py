"""Positions whose value under perfect play is known, solved from scratch."""

import math
import time
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from typing import Any

import msgspec

from parlour.bots.budget import Budget
from parlour.bots.deepening import Root
from parlour.bots.engines import ENGINES
from parlour.bots.memory import Memory, large_memory
from parlour.games import kalah, reversi

KALAH_MARGINS: dict[kalah.CaptureRule, list[list[int]]] = {
    "always": [[0, -2, 6, -2], [2, -2, -2, -12], [0, 4, 2, 2], [2, 6, 8, 2]],
    "nonempty": [[0, -2, 6, -2], [2, -2, -2, -10], [0, 4, 2, 2], [2, 6, 6, 2]],
    "never": [[0, -2, 0, -2], [0, -2, 0, 0], [0, 0, 2, 0], [0, 0, 2, 2]],
}
"""The first seat's, for 1 to 4 pits of 1 to 4 stones."""
LARGE_KALAH_MARGINS = {(5, 4): 12, (6, 3): 2, (6, 4): 10}
"""By pits and stones, under `always`. From Irving, Donkers and Uiterwijk, "Solving Kalah"."""

OUR_SCORES = {5: 31, 11: 29}
OUR_BEST = {6: ["h3"]}
"""The FFO answers give empty squares to the winner. We don't, which changes these."""


class Problem(msgspec.Struct):
    ffo: int
    board: list[str]
    turn: int
    score: int
    best: list[str]

    def state(self) -> reversi.State:
        marks = "".join(self.board)
        black, white = (sum(1 << at for at in range(64) if marks[at] == mark) for mark in "xo")
        return reversi.State((black, white), self.turn)


class Solution(msgspec.Struct):
    name: str
    margin: float
    move: str
    right: bool
    seconds: float
    nodes: int


def solve(
    name: str, game_id: str, state: Any, memory: Memory, margin: int, best: list[str] | None = None
) -> Solution:
    search = ENGINES[game_id].search(state, Budget(math.inf), memory)
    root, start = Root(search), time.process_time()
    root.think()
    found, move = search.margin(root.value), search.name(root.ranking[0])
    right = root.exact and found == margin and (best is None or move in best)
    return Solution(name, found, move, right, time.process_time() - start, search.nodes)


def solve_kalah(options: kalah.Options, memory: Memory, margin: int) -> Solution:
    name = f"{options.pits} pits of {options.stones}, {options.capture}"
    return solve(name, "kalah", kalah.Kalah().setup(options, 2, ""), memory, margin)


def kalah_margins(memory: Callable[[], Memory] = large_memory) -> Iterator[Solution]:
    for capture, table in KALAH_MARGINS.items():
        for pits, row in enumerate(table, start=1):
            for stones, margin in enumerate(row, start=1):
                yield solve_kalah(kalah.Options(pits, stones, capture), memory(), margin)


def large_kalah_margins() -> Iterator[Solution]:
    for (pits, stones), margin in LARGE_KALAH_MARGINS.items():
        yield solve_kalah(kalah.Options(pits, stones, "always"), large_memory(), margin)


def problems_in(file: Path, numbers: Container[int]) -> list[Problem]:
    problems = msgspec.json.Decoder(Problem).decode_lines(file.read_bytes())
    return [problem for problem in problems if problem.ffo in numbers]


def ffo_problems(
    file: Path, numbers: Container[int], memory: Callable[[], Memory] = large_memory
) -> Iterator[Solution]:
    for problem in problems_in(file, numbers):
        number = problem.ffo
        score, best = OUR_SCORES.get(number, problem.score), OUR_BEST.get(number, problem.best)
        yield solve(f"FFO {number}", "reversi", problem.state(), memory(), score, best)
