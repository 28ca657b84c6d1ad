"""Deals that can be won: a blank board is taken apart, and each pair taken is given a match.

A game number must give the same deal for ever, so no draw or count here may change.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.games.chance import Chance
from parlour.games.mahjong.clearing import Pair, clear_at_random, clear_with_care
from parlour.games.mahjong.faces import GROUP_OF, GROUPS, draw_faces
from parlour.games.mahjong.shape import BadLayout, Shape

ATTEMPTS = 48
"""For up to 144 tiles. Larger layouts get fewer, so that the work stays about the same."""
TRIAL_GAMES = 8


class Deal(NamedTuple):
    faces: dict[int, int]
    """By tile."""
    solution: list[Pair]


def deal(shape: Shape, number: int) -> Deal:
    """The first deal that random play loses TRIAL_GAMES times running, or the nearest to it."""
    chance = Chance("mahjong", "deal", number)
    faces = draw_faces(len(shape.places), chance)
    hardest, most_losses = None, -1
    for order in _orders(shape, shape.everything, chance):
        candidate = _lay_out(faces, order, chance)
        losses = 0
        while losses < TRIAL_GAMES and not wins_at_random(shape, candidate.faces, chance):
            losses += 1
        if losses == TRIAL_GAMES:
            return candidate
        if losses > most_losses:
            hardest, most_losses = candidate, losses
    if hardest is None:
        raise _cannot_be_cleared(shape)
    return hardest


def check_clearable(shape: Shape) -> None:
    """Passes only for a shape that every game number can be dealt on."""
    if not clear_with_care(shape, shape.everything):
        raise _cannot_be_cleared(shape)


def redeal(shape: Shape, faces: dict[int, int], chance: Chance) -> Deal | None:
    """The same faces on the same places, so that they can be won. None if no way is found."""
    order = next(_orders(shape, sum(1 << tile for tile in faces), chance), None)
    return _lay_out(sorted(faces.values()), order, chance) if order else None


def wins_at_random(shape: Shape, faces: dict[int, int], chance: Chance) -> bool:
    """Play a whole deal, each time taking any of the open pairs with equal chance."""
    present = shape.everything
    freed = shape.free(present)
    free: list[list[int]] = [[] for _ in GROUPS]
    pairs: list[int] = []  # The group of each open pair.
    while True:
        for tile in freed:
            group = GROUP_OF[faces[tile]]
            pairs += [group] * len(free[group])
            free[group].append(tile)
        if not pairs:
            return not present
        group = pairs[chance.below(len(pairs))]
        alike = free[group]
        if len(alike) == 2:
            pair = alike.pop(), alike.pop()
        else:
            pair = alike.pop(chance.below(len(alike))), alike.pop(chance.below(len(alike)))
        pairs = [other for other in pairs if other != group]
        pairs += [group] * (len(alike) * (len(alike) - 1) // 2)
        present, freed = shape.take(present, *pair)


def _orders(shape: Shape, present: int, chance: Chance) -> Iterator[list[Pair]]:
    found = False
    for _ in range(ATTEMPTS * 144 // max(144, present.bit_count())):
        if order := clear_at_random(shape, present, chance):
            found = True
            yield order
    # Some shapes, such as a tower among loose tiles, are almost never cleared by luck.
    if not found and (order := clear_with_care(shape, present)):
        yield order


def _lay_out(faces: Sequence[int], order: list[Pair], chance: Chance) -> Deal:
    """`faces` come two by two, each two a match."""
    matches = chance.shuffled(zip(faces[::2], faces[1::2], strict=True))
    by_tile = {
        tile: face
        for pair, match in zip(order, matches, strict=True)
        for tile, face in zip(pair, match, strict=True)
    }
    return Deal(by_tile, order)


def _cannot_be_cleared(shape: Shape) -> BadLayout:
    return BadLayout(
        "The layout can't be cleared: no way was found to take its {count} tiles two at a time.",
        count=len(shape.places),
    )
