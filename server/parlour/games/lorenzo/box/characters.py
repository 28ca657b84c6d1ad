"""The blue cards: bought with coins, and some help for good."""

from parlour.games.lorenzo.box.card import character, pay
from parlour.games.lorenzo.effects import (
    Boost,
    Discount,
    ExtraCard,
    ExtraWork,
    GainPer,
    Privileges,
    Rule,
    gain,
)
from parlour.games.lorenzo.goods import Goods

CHARACTERS = (
    character(49, 1, "Warlord", pay(coin=2), gain(mp=3), always=[Boost("territory", 2)]),
    character(
        50,
        1,
        "Stonemason",
        pay(coin=4),
        always=[Boost("building", 2), Discount("building", (Goods(wood=1), Goods(stone=1)))],
    ),
    character(
        51,
        1,
        "Dame",
        pay(coin=4),
        always=[Boost("character", 2), Discount("character", (Goods(coin=1),))],
    ),
    character(52, 1, "Knight", pay(coin=2), Privileges(1), always=[Boost("venture", 2)]),
    character(53, 1, "Farmer", pay(coin=3), always=[Boost("harvest", 2)]),
    character(54, 1, "Artisan", pay(coin=3), always=[Boost("production", 2)]),
    character(55, 1, "Preacher", pay(coin=2), gain(fp=4), always=[Rule("no_floor_bonus")]),
    character(56, 1, "Abbess", pay(coin=3), gain(fp=1), ExtraCard(None, 4)),
    character(57, 2, "Captain", pay(coin=4), gain(mp=2), ExtraCard("territory", 6)),
    character(58, 2, "Architect", pay(coin=4), ExtraCard("building", 6, Goods(wood=1, stone=1))),
    character(59, 2, "Patron", pay(coin=3), ExtraCard("character", 6, Goods(coin=2))),
    character(60, 2, "Hero", pay(coin=4), Privileges(1), ExtraCard("venture", 6)),
    character(61, 2, "Peasant", pay(coin=4), always=[Boost("harvest", 3)]),
    character(62, 2, "Scholar", pay(coin=4), always=[Boost("production", 3)]),
    character(63, 2, "Papal Messenger", pay(coin=5), gain(fp=3)),
    character(64, 2, "Royal Messenger", pay(coin=5), Privileges(3)),
    character(65, 3, "Noble", pay(coin=6), GainPer(Goods(vp=2), 1, "territory")),
    character(66, 3, "Governor", pay(coin=6), GainPer(Goods(vp=2), 1, "building")),
    character(67, 3, "Paramour", pay(coin=7), GainPer(Goods(vp=2), 1, "character")),
    character(68, 3, "Herald", pay(coin=6), GainPer(Goods(vp=2), 1, "venture")),
    character(69, 3, "Cardinal", pay(coin=4), gain(fp=2), ExtraWork("harvest", 4)),
    character(70, 3, "Bishop", pay(coin=5), gain(fp=1), ExtraWork("production", 4)),
    character(71, 3, "General", pay(coin=5), GainPer(Goods(vp=1), 2, "mp")),
    character(72, 3, "Ambassador", pay(coin=6), Privileges(1), ExtraCard(None, 7)),
)
