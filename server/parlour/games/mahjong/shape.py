"""The places of a layout, and which of them block which.

A tile's id is the index of its place. A set of tiles is an integer with a bit for each id.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from parlour.phrase import Explained

Place = tuple[int, int, int]
"""x and y of the top left corner, in half tiles, and the layer."""

MAX_TILES = 1000
MAX_COORDINATE = 2000


class BadLayout(Explained, ValueError):
    """Its tiles can't be laid out, or can't be cleared."""


def tiles_in(tiles: int) -> Iterator[int]:
    while tiles:
        lowest = tiles & -tiles
        yield lowest.bit_length() - 1
        tiles ^= lowest


def cells(x: int, y: int) -> tuple[tuple[int, int], ...]:
    return (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)


def check_count(count: int) -> None:
    if not count:
        raise BadLayout("The layout has no tiles.")
    if count > MAX_TILES:
        raise BadLayout(
            "The layout has {count, number} tiles, and the limit is {most, number}.",
            count=count,
            most=MAX_TILES,
        )
    if count % 2:
        raise BadLayout(
            "The layout has an odd number of tiles ({count}), so they can't all be paired.",
            count=count,
        )


def check_places(places: Sequence[Place]) -> None:
    check_count(len(places))
    if not all(0 <= number <= MAX_COORDINATE for place in places for number in place):
        raise BadLayout(
            "The layout has a place whose x, y or z is not from 0 to {most, number}.",
            most=MAX_COORDINATE,
        )
    places = sorted(places)
    owners: dict[Place, int] = {}
    overlapping: set[int] = set()
    for tile, (x, y, z) in enumerate(places):
        for cell in cells(x, y):
            if (owner := owners.setdefault((*cell, z), tile)) != tile:
                overlapping |= {owner, tile}
    if overlapping:
        x, y, z = places[min(overlapping)]
        raise BadLayout(
            "The layout has {count} tiles that overlap, the first at x {x}, y {y} on layer {z}.",
            count=len(overlapping),
            x=x,
            y=y,
            z=z,
        )


class Shape:
    def __init__(self, places: Iterable[Place]) -> None:
        """The order in which places are given makes no difference."""
        self.places = tuple(sorted(places, key=lambda place: place[::-1]))
        self.everything = (1 << len(self.places)) - 1
        # A node's event loop builds this for any room that it shows, so it is kept quick.
        bits = {place: 1 << tile for tile, place in enumerate(self.places)}.get

        def beside(x: int, y: int, z: int) -> int:
            return bits((x, y - 1, z), 0) | bits((x, y, z), 0) | bits((x, y + 1, z), 0)

        self._left = [beside(x - 2, y, z) for x, y, z in self.places]
        self._right = [beside(x + 2, y, z) for x, y, z in self.places]

        # Ids rise with the layer, so going down, a cell's pile holds the tiles above.
        self._piles: dict[tuple[int, int], int] = {}
        self._over_quarters: list[list[int]] = []
        for tile, (x, y, _) in reversed(list(enumerate(self.places))):
            quarters, bit = [], 1 << tile
            for cell in cells(x, y):
                quarters.append(above := self._piles.get(cell, 0))
                self._piles[cell] = above | bit if above else bit
            self._over_quarters.append(quarters)
        self._over_quarters.reverse()
        self._over = [a | b | c | d for a, b, c, d in self._over_quarters]

    @cached_property
    def _under(self) -> list[list[int]]:
        under = []
        for tile, (x, y, _) in enumerate(self.places):
            lower = (self._piles[cell] & ((1 << tile) - 1) for cell in cells(x, y))
            under.append(sorted({pile.bit_length() - 1 for pile in lower if pile}))
        return under

    @cached_property
    def depth(self) -> list[int]:
        """The longest chain of tiles, each covering the next, under each tile."""
        depth: list[int] = []
        for under in self._under:
            depth.append(max((depth[other] + 1 for other in under), default=0))
        return depth

    @cached_property
    def blocks(self) -> list[list[int]]:
        """The tiles that may come free when each tile goes."""
        sides = zip(self._under, self._left, self._right, strict=True)
        return [[*under, *tiles_in(left | right)] for under, left, right in sides]

    def is_covered(self, tile: int, present: int) -> bool:
        return bool(self._over[tile] & present)

    def is_hidden(self, tile: int, present: int) -> bool:
        """No quarter of its face can be seen from above."""
        a, b, c, d = self._over_quarters[tile]
        return bool(a & present and b & present and c & present and d & present)

    def is_free(self, tile: int, present: int) -> bool:
        return not (
            self._over[tile] & present
            or (self._left[tile] & present and self._right[tile] & present)
        )

    def free(self, present: int) -> list[int]:
        return [tile for tile in tiles_in(present) if self.is_free(tile, present)]

    def take(self, present: int, first: int, second: int) -> tuple[int, list[int]]:
        """The tiles that are left after taking two, and those of them that this set free."""
        left = present & ~(1 << first | 1 << second)
        freed = []
        for tile in self.blocks[first] + self.blocks[second]:
            if (
                left >> tile & 1
                and self.is_free(tile, left)
                and not self.is_free(tile, present)
                and tile not in freed
            ):
                freed.append(tile)
        return left, freed
