"""Positions whose value under perfect play is known, solved from scratch."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from parlour.bots.budget import Budget, undisturbed
from parlour.bots.engines import AnySearch
from parlour.bots.mancala.kalah import KalahSearch
from parlour.bots.reversi.engine import ReversiSearch
from parlour.games import kalah, reversi

KALAH_MARGINS: dict[kalah.CaptureRule, list[list[int]]] = {
    "always": [[0, -2, 6, -2], [2, -2, -2, -12], [0, 4, 2, 2], [2, 6, 8, 2]],
    "nonempty": [[0, -2, 6, -2], [2, -2, -2, -10], [0, 4, 2, 2], [2, 6, 6, 2]],
    "never": [[0, -2, 0, -2], [0, -2, 0, 0], [0, 0, 2, 0], [0, 0, 2, 2]],
}
"""The first seat's, for 1 to 4 pits of 1 to 4 stones."""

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


def solve(name: str, search: AnySearch, margin: int, best: list[str] | None = None) -> Solution:
    start = time.process_time()
    with undisturbed():
        search.value = search.rank(2)
        search.solve()
    found, move = search.margin(search.value), search.name(search.ranking[0])
    right = found == margin and (best is None or move in best)
    return Solution(name, found, move, right, time.process_time() - start, search.nodes)


def kalah_margins() -> Iterator[Solution]:
    for capture, table in KALAH_MARGINS.items():
        for pits, row in enumerate(table, start=1):
            for stones, margin in enumerate(row, start=1):
                state = kalah.Kalah().setup(kalah.Options(pits, stones, capture), 2, "")
                name = f"{pits} pits of {stones}, {capture}"
                yield solve(name, KalahSearch(state, Budget(math.inf)), margin)


def ffo_problems(file: Path) -> Iterator[Solution]:
    for problem in msgspec.json.Decoder(Problem).decode_lines(file.read_bytes()):
        if (number := problem.ffo) <= 19:
            search = ReversiSearch(problem.state(), Budget(math.inf))
            score, best = OUR_SCORES.get(number, problem.score), OUR_BEST.get(number, problem.best)
            yield solve(f"FFO {number}", search, score, best)
