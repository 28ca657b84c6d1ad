"""The final scoring."""

from msgspec import Struct

from parlour.games.lorenzo.box import board
from parlour.games.lorenzo.effects import Kind
from parlour.games.lorenzo.modifiers import modifiers
from parlour.games.lorenzo.state import State


class Tally(Struct, frozen=True, gc=False):
    """One family's score, line by line."""

    track: int
    """The victory points from play."""
    territories: int
    characters: int
    ventures: int
    military: int
    resources: int
    excommunication: int
    total: int


def tally(state: State, seat: int) -> Tally:
    family = state.families[seat]
    lasting = modifiers(family)

    def unless_barred(kind: Kind, points: int) -> int:
        return 0 if kind in lasting.unscored else points

    lines = (
        family.goods.vp,
        unless_barred("territory", board.TERRITORY_POINTS[family.count("territory")]),
        unless_barred("character", board.CHARACTER_POINTS[family.count("character")]),
        unless_barred("venture", lasting.final_points),
        military_prize(state, seat),
        family.count("resources") // board.RESOURCES_PER_POINT,
        -sum(family.count(loss.of) // loss.every for loss in lasting.final_losses),
    )
    return Tally(*lines, sum(lines))


def military_prize(state: State, seat: int) -> int:
    if seat not in state.order:
        return 0
    strength = state.families[seat].goods.mp
    stronger = sum(state.families[other].goods.mp > strength for other in state.order)
    return board.MILITARY_PRIZES[stronger] if stronger < len(board.MILITARY_PRIZES) else 0


def ranking(state: State) -> list[int]:
    """Best first, without those who withdrew. The turn order breaks ties."""
    return sorted(state.order, key=lambda seat: -tally(state, seat).total)
