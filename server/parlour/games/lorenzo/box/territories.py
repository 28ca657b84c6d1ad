"""The green cards: free to take, and they yield in a harvest."""

from parlour.games.lorenzo.box.card import territory
from parlour.games.lorenzo.effects import Privileges, gain

TERRITORIES = (
    territory(1, 1, "Commercial Hub", die=1, work=[gain(coin=1)]),
    territory(2, 1, "Woods", gain(wood=1), die=2, work=[gain(wood=1)]),
    territory(3, 1, "Village", die=3, work=[gain(coin=1, servant=1)]),
    territory(4, 1, "Gravel Pit", gain(stone=2), die=4, work=[gain(stone=2)]),
    territory(5, 1, "Forest", gain(wood=1), die=5, work=[gain(wood=3)]),
    territory(6, 1, "Monastery", gain(servant=1, mp=2), die=6, work=[gain(stone=1, fp=1)]),
    territory(7, 1, "Citadel", die=5, work=[gain(stone=1, mp=2)]),
    territory(8, 1, "City", gain(coin=3), die=6, work=[Privileges(1)]),
    territory(9, 2, "Gold Mine", gain(coin=1), die=1, work=[gain(coin=2)]),
    territory(10, 2, "Mountain Town", gain(servant=1), die=3, work=[gain(wood=2, mp=1)]),
    territory(
        11, 2, "Mining Town", gain(stone=1, servant=2), die=4, work=[gain(stone=2, servant=1)]
    ),
    territory(12, 2, "Rock Pit", gain(wood=1), die=3, work=[gain(stone=3)]),
    territory(13, 2, "Estate", gain(wood=1, servant=2), die=4, work=[gain(wood=2, coin=1)]),
    territory(14, 2, "Hermitage", gain(fp=1), die=2, work=[gain(fp=1)]),
    territory(15, 2, "Manor House", die=5, work=[gain(servant=2, mp=2)]),
    territory(16, 2, "Dukedom", gain(coin=4), die=6, work=[gain(wood=2, stone=1, coin=1)]),
    territory(17, 3, "Trading Town", gain(coin=1, servant=1), die=1, work=[gain(coin=3)]),
    territory(18, 3, "Farm", gain(wood=1, vp=1), die=3, work=[gain(wood=2, vp=2)]),
    territory(19, 3, "Colony", gain(mp=2), die=5, work=[gain(wood=1, vp=4)]),
    territory(20, 3, "Marble Pit", gain(vp=3), die=2, work=[gain(stone=2, vp=1)]),
    territory(21, 3, "Province", gain(stone=1), Privileges(1), die=6, work=[gain(stone=1, vp=4)]),
    territory(22, 3, "Sanctuary", gain(fp=1), die=1, work=[gain(coin=1, fp=1)]),
    territory(23, 3, "Castle", gain(coin=2, vp=2), die=4, work=[gain(servant=1, mp=3)]),
    territory(24, 3, "Fortified Town", gain(servant=1, mp=2), die=2, work=[gain(servant=2, mp=1)]),
)
