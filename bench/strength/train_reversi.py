"""Learns the Reversi pattern weights from nothing, by temporal differences over self-play.

Thousands of games are played in step as arrays, each move chosen by looking one ply ahead.
"""

import lzma
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour.bots.reversi import patterns
from parlour.bots.reversi.patterns import PATTERNS, PHASES, SHAPES

Boards: TypeAlias = NDArray[np.uint64]
Values: TypeAlias = NDArray[np.float32]
Indexes: TypeAlias = NDArray[np.intp]

GAMES_AT_ONCE = 1024
RANDOM_PLIES = 6
BLUNDER_RATE = 0.04
LAMBDA = 0.75
INNER = np.uint64(0x7E7E7E7E7E7E7E7E)
STARTS = np.cumsum([0, *(3 ** len(shape) for shape in SHAPES)])
SIZE = int(STARTS[-1])
OFFSETS = np.array([STARTS[kind] for kind, _ in PATTERNS])
ROW_CODES = np.frombuffer(patterns.row_codes(), np.uint16).reshape(8, 256, -1)[..., : len(PATTERNS)]


def mirror_entries() -> Indexes:
    """For each table entry, that of its mirror image. The two learn as one."""
    mirrors = []
    for start, shape in zip(STARTS, SHAPES, strict=False):
        twin = next(i for i in patterns.images(shape) if set(i) == set(shape) and i != shape)
        entries = np.arange(3 ** len(shape))
        digits = (entries // 3**at % 3 * 3 ** shape.index(square) for at, square in enumerate(twin))
        mirrors.append(start + sum(digits))
    return np.concatenate(mirrors)


def runs(start: Boards, rival: Boards) -> list[tuple[Boards, Boards]]:
    """For each direction, the rival's discs in a line from `start`, and the squares one further."""
    found = []
    for step in (1, 7, 8, 9):
        passable = rival if step == 8 else rival & INNER
        for shift in (np.left_shift, np.right_shift):
            run = shift(start, step) & passable
            for _ in range(5):
                run |= shift(run, step) & passable
            found.append((run, shift(run, step)))
    return found


def legal(own: Boards, rival: Boards) -> Boards:
    reached: Boards = np.bitwise_or.reduce([beyond for _, beyond in runs(own, rival)])
    return reached & ~(own | rival)


def entries_of(own: Boards, rival: Boards) -> Indexes:
    codes = np.zeros((len(own), len(PATTERNS)), np.uint16)
    for discs in (rival, own):
        codes *= 2
        for row, column in enumerate(discs.view(np.uint8).reshape(-1, 8).T):
            codes += ROW_CODES[row].take(column, axis=0)
    entries: Indexes = codes + OFFSETS
    return entries


@dataclass
class Ply:
    """One position of each game that is still going, with values for the seat whose turn came."""

    entries: Indexes
    best: Values
    going: NDArray[np.bool_]
    sign: Values
    """-1 where the move was made, 1 where the seat had to pass and the rival made it."""
    chosen: Values
    """The guess at the next position, for each game that goes on."""


class Learner:
    def __init__(self) -> None:
        self.weights = np.zeros((PHASES, SIZE), np.float32)
        self.bias = np.zeros(65, np.float32)
        self.chance = np.random.default_rng(1)
        self.mirror = mirror_entries()

    def guess(self, entries: Indexes, discs: int) -> Values:
        values: Values = self.weights[patterns.phase_of(discs)].take(entries).sum(axis=1)
        return values + np.float32(self.bias[discs])

    def play_games(self) -> list[Ply]:
        own = np.full(GAMES_AT_ONCE, 1 << 28 | 1 << 35, np.uint64)
        rival = np.full(GAMES_AT_ONCE, 1 << 27 | 1 << 36, np.uint64)
        plies = []
        for discs in range(4, 65):
            entries = entries_of(own, rival)
            best = np.bitwise_count(own).astype(np.float32) - np.bitwise_count(rival)
            passes = legal(own, rival) == 0
            own, rival = np.where(passes, rival, own), np.where(passes, own, rival)
            moves = legal(own, rival)
            going = moves != 0
            sign = np.where(passes[going], 1, -1).astype(np.float32)
            if not going.any():
                plies.append(Ply(entries, best, going, sign, sign))
                break
            own, rival, least, chosen = self.move(own[going], rival[going], moves[going], discs)
            best[going] = sign * least
            plies.append(Ply(entries, best, going, sign, chosen))
        return plies

    def move(
        self, own: Boards, rival: Boards, moves: Boards, discs: int
    ) -> tuple[Boards, Boards, Values, Values]:
        """The next positions, and the guesses at the best and at the chosen one."""
        bits = np.unpackbits(moves.view(np.uint8), bitorder="little")
        game, square = np.divmod(np.flatnonzero(bits), 64)
        own, rival, placed = own[game], rival[game], np.uint64(1) << square.astype(np.uint64)
        flips = sum(run * (beyond & own != 0) for run, beyond in runs(placed, rival))
        own, rival = rival ^ flips, own | flips | placed
        values = self.guess(entries_of(own, rival), discs + 1)
        wild = self.chance.random(len(moves)) < (1 if discs < 4 + RANDOM_PLIES else BLUNDER_RATE)
        noisy = values + self.chance.normal(size=len(game)) * np.where(wild[game], 100, 0.5)
        firsts = np.flatnonzero(np.diff(game, prepend=-1))
        picks = np.flatnonzero(noisy == np.minimum.reduceat(noisy, firsts)[game])
        return own[picks], rival[picks], np.minimum.reduceat(values, firsts), values[picks]

    def learn(self, plies: list[Ply], rate: float, sharing: float) -> None:
        """`sharing` is how much a phase learns from the errors of the next and the one before."""
        samples: list[list[tuple[Indexes, Values]]] = [[] for _ in range(PHASES)]
        target = np.zeros(0, np.float32)
        for discs, ply in reversed(list(enumerate(plies, start=4))):
            surprise = ply.sign * (target - ply.chosen)
            target = ply.best
            target[ply.going] += LAMBDA * surprise
            error = target - self.guess(ply.entries, discs)
            self.bias[discs] += rate * error.mean()
            samples[patterns.phase_of(discs)].append((ply.entries.ravel(), error))
        errors, counts = np.zeros((2, PHASES, SIZE), np.float32)
        for phase, sample in enumerate(samples):
            entries, error = map(np.concatenate, zip(*sample, strict=True))
            errors[phase] = np.bincount(entries, error.repeat(len(PATTERNS)), SIZE)
            counts[phase] = np.bincount(entries, minlength=SIZE)
        apart = np.abs(np.subtract.outer(range(PHASES), range(PHASES)))
        share = (sharing**apart).astype(np.float32)
        errors, counts = (share @ (x + x.take(self.mirror, axis=1)) for x in (errors, counts))
        self.weights += rate * errors / (counts + 6)

    def save(self) -> None:
        steps = np.append(self.weights, self.bias) * patterns.STEPS_PER_DISC + patterns.ZERO
        data = steps.round().clip(0, 255).astype(np.uint8).tobytes()
        Path(str(patterns.WEIGHTS)).write_bytes(lzma.compress(data))


def train(rounds: int = 1500) -> None:
    learner = Learner()
    for done in range(rounds):
        left = 1 - done / rounds
        learner.learn(learner.play_games(), rate=0.004 + 0.036 * left, sharing=0.4 * left**2)
    learner.save()
