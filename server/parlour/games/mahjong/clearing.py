"""Orders in which a shape can be taken apart two tiles at a time, whatever their faces."""

from bisect import insort
from itertools import combinations

from parlour.games.chance import Chance
from parlour.games.mahjong.shape import Shape

Pair = tuple[int, int]

LATELY_FREED = 4
MAX_BACKTRACKS = 200


def clear_at_random(shape: Shape, present: int, chance: Chance) -> list[Pair] | None:
    """One attempt. None if it ran into a dead end."""
    free = chance.shuffled(shape.free(present))
    order = []
    while len(free) >= 2:
        # Digging on where tiles last came free keeps partners from surfacing together, which
        # would make a deal easy. Both are free now, or one could be paired with the one under it.
        dug = free.pop(-1 - chance.below(min(LATELY_FREED, len(free))))
        pair = dug, free.pop(chance.below(len(free)))
        present, freed = shape.take(present, *pair)
        free += freed
        order.append(pair)
    return None if present else order


def clear_with_care(shape: Shape, present: int) -> list[Pair] | None:
    """A bounded search that works on the tallest piles first, and so rarely has to go back."""

    def tallest_first(tile: int) -> int:
        return -shape.depth[tile]

    free = sorted(shape.free(present), key=tallest_first)
    path = [(present, free, combinations(free, 2))]
    order: list[Pair] = []
    dead_ends: set[int] = set()
    for _ in range(present.bit_count() // 2 + 2 * MAX_BACKTRACKS):
        present, free, untried = path[-1]
        if pair := next(untried, None):
            left, freed = shape.take(present, *pair)
            if not left:
                return [*order, pair]
            if left not in dead_ends:
                # This runs on every move, so the tiles are kept in order rather than sorted anew.
                free = free.copy()
                free.remove(pair[0])
                free.remove(pair[1])
                for tile in freed:
                    insort(free, tile, key=tallest_first)
                path.append((left, free, combinations(free, 2)))
                order.append(pair)
        elif order:
            dead_ends.add(path.pop()[0])
            order.pop()
        else:
            break
    return None
