"""The excommunication tiles and the personal bonus tiles."""

from msgspec import Struct

from parlour.games.lorenzo.effects import (
    Boost,
    FinalLoss,
    Gain,
    GainLess,
    Lasting,
    NoFinalPoints,
    Rule,
    ServantRate,
    gain,
)
from parlour.games.lorenzo.goods import Goods


class Excommunication(Struct, frozen=True):
    id: str
    period: int
    effect: Lasting


class BonusTile(Struct, frozen=True):
    id: str
    harvest: Gain
    production: Gain


_EXCOMMUNICATIONS = (
    Excommunication("X11", 1, GainLess((Goods(mp=1),))),
    Excommunication("X12", 1, GainLess((Goods(coin=1),))),
    Excommunication("X13", 1, GainLess((Goods(servant=1),))),
    Excommunication("X14", 1, GainLess((Goods(wood=1), Goods(stone=1)))),
    Excommunication("X15", 1, Boost("harvest", -3)),
    Excommunication("X16", 1, Boost("production", -3)),
    Excommunication("X17", 1, Boost("coloured", -1)),
    Excommunication("X21", 2, Boost("territory", -4)),
    Excommunication("X22", 2, Boost("building", -4)),
    Excommunication("X23", 2, Boost("character", -4)),
    Excommunication("X24", 2, Boost("venture", -4)),
    Excommunication("X25", 2, Rule("no_market")),
    Excommunication("X26", 2, ServantRate(2)),
    Excommunication("X27", 2, Rule("skip_first_turn")),
    Excommunication("X31", 3, NoFinalPoints("character")),
    Excommunication("X32", 3, NoFinalPoints("venture")),
    Excommunication("X33", 3, NoFinalPoints("territory")),
    Excommunication("X34", 3, FinalLoss(5, "vp")),
    Excommunication("X35", 3, FinalLoss(1, "mp")),
    Excommunication("X36", 3, FinalLoss(1, "building_materials")),
    Excommunication("X37", 3, FinalLoss(1, "resources")),
)
EXCOMMUNICATIONS = {tile.id: tile for tile in _EXCOMMUNICATIONS}

_BONUS_TILES = (
    BonusTile("B0", gain(wood=1, stone=1, servant=1), gain(coin=2, mp=1)),
    BonusTile("B1", gain(wood=1, stone=1, mp=1), gain(coin=1, servant=2)),
    BonusTile("B2", gain(wood=1, stone=1, servant=1), gain(coin=1, mp=2)),
    BonusTile("B3", gain(wood=1, stone=1, mp=1), gain(coin=2, servant=1)),
    BonusTile("B4", gain(wood=1, stone=1, coin=1), gain(servant=1, mp=2)),
)
BONUS_TILES = {tile.id: tile for tile in _BONUS_TILES}
BASIC_TILE, *ADVANCED_TILES = BONUS_TILES
