"""The spaces of the board, and the figures printed on it."""

from typing import Literal

from msgspec import Struct

from parlour.games.lorenzo.effects import KINDS, Area, Instant, Kind, Privilege, Privileges, gain
from parlour.games.lorenzo.goods import Goods

ROUNDS = 6
MOST_CARDS = 6
"""Of one kind."""
TOWER_FEE = 3
RESOURCES_PER_POINT = 5

MILITARY_FOR_TERRITORY = (0, 0, 3, 7, 12, 18)
"""By the number of territories already owned."""
MILITARY_PRIZES = (5, 2)
FAITH_NEEDED = (3, 4, 5)
FAITH_POINTS = (0, 1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 19, 22, 25, 30)
MOST_FAITH = len(FAITH_POINTS) - 1
TERRITORY_POINTS = (0, 0, 0, 1, 4, 10, 20)
CHARACTER_POINTS = (0, 1, 3, 6, 10, 15, 21)

PRIVILEGES: dict[Privilege, Goods] = {
    "materials": Goods(wood=1, stone=1),
    "servants": Goods(servant=2),
    "coins": Goods(coin=2),
    "military": Goods(mp=2),
    "faith": Goods(fp=1),
}


class Space(Struct, frozen=True, omit_defaults=True):
    id: str
    zone: Kind | Area | Literal["market", "council"]
    minimum: int
    effects: tuple[Instant, ...] = ()
    seats: int = 2
    """The fewest players with whom it is open."""
    shared: bool = False
    """Holds any number of members."""
    boost: int = 0


def _tower(kind: Kind, bonus: str) -> tuple[Space, ...]:
    return (
        Space(f"{kind}-1", kind, 1),
        Space(f"{kind}-2", kind, 3),
        Space(f"{kind}-3", kind, 5, (gain(**{bonus: 1}),)),
        Space(f"{kind}-4", kind, 7, (gain(**{bonus: 2}),)),
    )


FLOOR_BONUSES = ("wood", "stone", "mp", "coin")
FLOORS = tuple(floor for tower in map(_tower, KINDS, FLOOR_BONUSES) for floor in tower)
FLOOR_INDEX = {floor.id: index for index, floor in enumerate(FLOORS)}
TOWN = (
    Space("market-1", "market", 1, (gain(coin=5),)),
    Space("market-2", "market", 1, (gain(servant=5),)),
    Space("market-3", "market", 1, (gain(mp=3, coin=2),), seats=4),
    Space("market-4", "market", 1, (Privileges(2),), seats=4),
    Space("council", "council", 1, (gain(coin=1), Privileges(1)), shared=True),
    Space("harvest-small", "harvest", 1),
    Space("harvest-large", "harvest", 1, seats=3, shared=True, boost=-3),
    Space("production-small", "production", 1),
    Space("production-large", "production", 1, seats=3, shared=True, boost=-3),
)
OFF_BOARD = (Space("harvest", "harvest", 1), Space("production", "production", 1))
"""Where an extra harvest or production takes place."""
SPACES = {space.id: space for space in (*FLOORS, *TOWN, *OFF_BOARD)}
