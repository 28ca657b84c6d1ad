"""Everything printed on the components, which the client has once and no frame repeats."""

from msgspec import Struct

from parlour.games.lorenzo.box import board
from parlour.games.lorenzo.box.card import Card
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.leaders import LEADERS, Leader
from parlour.games.lorenzo.box.tiles import (
    BONUS_TILES,
    EXCOMMUNICATIONS,
    BonusTile,
    Excommunication,
)
from parlour.games.lorenzo.effects import Privilege
from parlour.games.lorenzo.goods import Goods


class Catalogue(Struct, frozen=True):
    cards: tuple[Card, ...] = tuple(CARDS.values())
    leaders: tuple[Leader, ...] = tuple(LEADERS.values())
    excommunications: tuple[Excommunication, ...] = tuple(EXCOMMUNICATIONS.values())
    tiles: tuple[BonusTile, ...] = tuple(BONUS_TILES.values())
    spaces: tuple[board.Space, ...] = tuple(board.SPACES.values())
    privileges: tuple[tuple[Privilege, Goods], ...] = tuple(board.PRIVILEGES.items())
    military_for_territory: tuple[int, ...] = board.MILITARY_FOR_TERRITORY
    faith_needed: tuple[int, ...] = board.FAITH_NEEDED
    faith_points: tuple[int, ...] = board.FAITH_POINTS
    territory_points: tuple[int, ...] = board.TERRITORY_POINTS
    character_points: tuple[int, ...] = board.CHARACTER_POINTS
