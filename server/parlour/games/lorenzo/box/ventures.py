"""The purple cards, which score at the end."""

from parlour.games.lorenzo.box.card import military, pay, venture
from parlour.games.lorenzo.effects import ExtraCard, ExtraWork, Privileges, gain

VENTURES = (
    venture(73, 1, "Hiring Recruits", [pay(coin=4)], gain(mp=5), vp=4),
    venture(74, 1, "Repairing the Church", [pay(wood=1, stone=1, coin=1)], gain(fp=1), vp=5),
    venture(75, 1, "Building the Walls", [pay(stone=3)], gain(mp=2), Privileges(1), vp=3),
    venture(76, 1, "Raising a Statue", [pay(wood=2, stone=2)], Privileges(2), vp=4),
    venture(77, 1, "Military Campaign", [military(3, 2)], gain(coin=3), vp=5),
    venture(78, 1, "Hosting Panhandlers", [pay(wood=3)], gain(servant=4), vp=4),
    venture(79, 1, "Fighting Heresies", [military(5, 3)], gain(fp=2), vp=5),
    venture(
        80,
        1,
        "Support to the Bishop",
        [pay(wood=1, stone=1, coin=2), military(4, 2)],
        gain(fp=3),
        vp=1,
    ),
    venture(81, 2, "Hiring Soldiers", [pay(coin=6)], gain(mp=6), vp=5),
    venture(82, 2, "Repairing the Abbey", [pay(wood=2, stone=2, coin=2)], gain(fp=2), vp=6),
    venture(83, 2, "Building the Bastions", [pay(stone=4)], gain(mp=3), Privileges(1), vp=2),
    venture(84, 2, "Support to the King", [military(6, 3)], gain(coin=5), Privileges(1), vp=3),
    venture(85, 2, "Improving the Canals", [pay(coin=3, servant=2)], ExtraWork("harvest", 4), vp=5),
    venture(86, 2, "Hosting Foreigners", [pay(wood=4)], gain(servant=5), vp=4),
    venture(87, 2, "Crusade", [military(8, 4)], gain(coin=5, fp=1), vp=5),
    venture(
        88,
        2,
        "Support to the Cardinal",
        [pay(wood=2, stone=2, coin=3), military(7, 4)],
        gain(fp=3),
        vp=4,
    ),
    venture(89, 3, "Hiring Mercenaries", [pay(coin=8)], gain(mp=7), vp=6),
    venture(
        90,
        3,
        "Repairing the Cathedral",
        [pay(wood=3, stone=3, coin=3)],
        gain(fp=1),
        ExtraCard(None, 7),
        vp=5,
    ),
    venture(91, 3, "Building the Towers", [pay(stone=6)], gain(mp=4), Privileges(1), vp=4),
    venture(92, 3, "Promoting Sacred Art", [pay(wood=6)], gain(fp=3), vp=3),
    venture(93, 3, "Military Conquest", [military(12, 6)], gain(wood=3, stone=3, coin=3), vp=7),
    venture(
        94, 3, "Improving the Roads", [pay(coin=4, servant=3)], ExtraWork("production", 3), vp=5
    ),
    venture(95, 3, "Sacred War", [military(15, 8)], gain(fp=4), vp=8),
    venture(
        96,
        3,
        "Support to the Pope",
        [pay(wood=3, stone=3, coin=4), military(10, 5)],
        gain(fp=2),
        vp=10,
    ),
)
