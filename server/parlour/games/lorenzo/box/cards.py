"""All development cards, by number."""

from parlour.games.lorenzo.box.buildings import BUILDINGS
from parlour.games.lorenzo.box.characters import CHARACTERS
from parlour.games.lorenzo.box.territories import TERRITORIES
from parlour.games.lorenzo.box.ventures import VENTURES

CARDS = {card.id: card for card in (*TERRITORIES, *BUILDINGS, *CHARACTERS, *VENTURES)}
