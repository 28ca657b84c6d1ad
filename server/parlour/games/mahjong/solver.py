"""Looks for a way to win a board whose faces are all known, with a limit on the work."""

from collections.abc import Sequence

from parlour.games.chance import Chance
from parlour.games.mahjong.board import matches
from parlour.games.mahjong.clearing import Pair
from parlour.games.mahjong.faces import GROUP_OF
from parlour.games.mahjong.shape import Shape, tiles_in

WORK = 200_000
"""Each position that is looked at costs as much as it has tiles and open pairs."""


class Solver:
    def __init__(self, shape: Shape, faces: Sequence[int]) -> None:
        self._shape = shape
        self._faces = faces
        self._lost: set[int] = set()
        self._work = WORK

    def solve(self, present: int) -> list[Pair] | None:
        """Dives again and again, since one early mistake would hold a backtracking search up."""
        chance = Chance("mahjong", "solve")
        while self._work > 0 and present not in self._lost:
            if line := self._dive(present, chance):
                return line
        return None

    def _dive(self, present: int, chance: Chance) -> list[Pair] | None:
        line: list[Pair] = []
        while present:
            pairs, safe = self._choices(present)
            for pair in pairs if safe else chance.shuffled(pairs):
                left = present ^ (1 << pair[0]) ^ (1 << pair[1])
                if self._work <= 0:
                    return None
                if left not in self._lost and (safe or self._may_be_won(left)):
                    break
                self._lost.add(left)
            else:
                self._lost.add(present)
                return None
            line.append(pair)
            present = left
        return line

    def _choices(self, present: int) -> tuple[list[Pair], bool]:
        """The open pairs, or just a safe one: where a whole group is free, nothing is lost."""
        free = self._shape.free(present)
        pairs = matches(free, self._faces)
        self._work -= (present.bit_count() + len(pairs)) // 4 + 1
        blocked = {self._group(tile) for tile in set(tiles_in(present)).difference(free)}
        safe = [pair for pair in pairs if self._group(pair[0]) not in blocked]
        return safe[:1] or pairs, bool(safe)

    def _may_be_won(self, present: int) -> bool:
        """Play an easier game, in which the rest of a group may go singly after its first pair."""
        self._work -= present.bit_count()
        free = self._shape.free(present)
        waiting: dict[int, int] = {}
        opened: set[int] = set()
        while free:
            tile = free.pop()
            group = self._group(tile)
            if group in opened:
                present, freed = self._shape.take(present, tile, tile)
            elif group in waiting:
                opened.add(group)
                present, freed = self._shape.take(present, tile, waiting[group])
            else:
                waiting[group], freed = tile, []
            free += freed
        return not present

    def _group(self, tile: int) -> int:
        return GROUP_OF[self._faces[tile]]
