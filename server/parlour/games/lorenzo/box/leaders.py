"""The leader cards."""

from msgspec import Struct

from parlour.games.lorenzo.effects import (
    Boost,
    Copy,
    Countable,
    Discount,
    ExtraWork,
    Favour,
    FixDice,
    Instant,
    Lasting,
    Privileges,
    Rule,
    SupportBonus,
    gain,
)
from parlour.games.lorenzo.goods import Goods


class Leader(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    needs: tuple[dict[Countable, int], ...]
    """Alternatives. What one of them lists must be held, and is not spent."""
    immediate: tuple[Instant, ...] = ()
    each_round: tuple[Instant, ...] = ()
    lasting: tuple[Lasting, ...] = ()


_LEADERS = (
    Leader(
        "L01",
        "Francesco Sforza",
        ({"venture": 5},),
        each_round=(ExtraWork("harvest", 1, characters_help=False),),
    ),
    Leader("L02", "Ludovico Ariosto", ({"character": 5},), lasting=(Rule("enter_occupied"),)),
    Leader("L03", "Filippo Brunelleschi", ({"building": 5},), lasting=(Rule("no_tower_fee"),)),
    Leader("L04", "Sigismondo Malatesta", ({"mp": 7, "fp": 3},), lasting=(Boost("neutral", 3),)),
    Leader("L05", "Girolamo Savonarola", ({"coin": 18},), each_round=(gain(fp=1),)),
    Leader("L06", "Michelangelo Buonarroti", ({"stone": 10},), each_round=(gain(coin=3),)),
    Leader(
        "L07",
        "Giovanni dalle Bande Nere",
        ({"mp": 12},),
        each_round=(gain(wood=1, stone=1, coin=1),),
    ),
    Leader(
        "L08",
        "Leonardo da Vinci",
        ({"territory": 2, "character": 4},),
        each_round=(ExtraWork("production", 0, characters_help=False),),
    ),
    Leader("L09", "Sandro Botticelli", ({"wood": 10},), each_round=(gain(mp=2, vp=1),)),
    Leader(
        "L10",
        "Ludovico il Moro",
        ({"territory": 2, "building": 2, "character": 2, "venture": 2},),
        lasting=(FixDice(5),),
    ),
    Leader(
        "L11",
        "Lucrezia Borgia",
        ({"territory": 6}, {"building": 6}, {"character": 6}, {"venture": 6}),
        lasting=(Boost("coloured", 2),),
    ),
    Leader("L12", "Federico da Montefeltro", ({"territory": 5},), each_round=(Favour(6),)),
    Leader("L13", "Lorenzo de' Medici", ({"vp": 35},), immediate=(Copy(),)),
    Leader(
        "L14",
        "Sisto IV",
        ({"wood": 6, "stone": 6, "coin": 6, "servant": 6},),
        lasting=(SupportBonus(5),),
    ),
    Leader(
        "L15",
        "Cesare Borgia",
        ({"building": 3, "coin": 12, "fp": 2},),
        lasting=(Rule("no_territory_requirement"),),
    ),
    Leader("L16", "Santa Rita", ({"fp": 8},), lasting=(Rule("double_immediate"),)),
    Leader(
        "L17",
        "Cosimo de' Medici",
        ({"building": 4, "character": 2},),
        each_round=(gain(servant=3, vp=1),),
    ),
    Leader(
        "L18", "Bartolomeo Colleoni", ({"territory": 4, "venture": 2},), each_round=(gain(vp=4),)
    ),
    Leader("L19", "Ludovico III Gonzaga", ({"servant": 15},), each_round=(Privileges(1),)),
    Leader(
        "L20",
        "Pico della Mirandola",
        ({"building": 2, "venture": 4},),
        lasting=(Discount(None, (Goods(coin=3),)),),
    ),
)
LEADERS = {leader.id: leader for leader in _LEADERS}
