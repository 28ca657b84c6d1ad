"""The computer in a Mahjong race. Like a person, it knows only the faces that are in sight."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from parlour.bots.budget import Budget
from parlour.bots.player import Player
from parlour.games import Turn
from parlour.games.mahjong.board import MAX_SHUFFLES
from parlour.games.mahjong.clearing import Pair
from parlour.games.mahjong.faces import FACES, GROUP_OF, GROUPS
from parlour.games.mahjong.rules import read_pair, spell
from parlour.games.mahjong.state import shape_of
from parlour.games.mahjong.view import View
from parlour.games.trail import RETREATS

PACE = (10.0, 7.0, 5.0, 3.5, 2.2)
"""Seconds for a pair. Level 1 takes 12 minutes over a Turtle, level 5 about 3."""
GUESSES = {1: 0, 2: 1, 3: 3, 4: 10, 5: 40}
"""How many times a level guesses the hidden faces, and plays each pair out on that guess."""
CANDIDATES = 12
LONGEST_THOUGHT = 0.5


class Sight:
    """A board as a person sees it. A view outside a tournament holds covered faces too."""

    def __init__(self, view: View) -> None:
        self.shape = shape_of(view.layout or tuple(view.places))
        self.present = sum(1 << tile.id for tile in view.tiles)
        self.faces = {
            tile.id: FACES.index(tile.face)
            for tile in view.tiles
            if tile.face and not self.shape.is_hidden(tile.id, self.present)
        }
        self.hidden = [tile.id for tile in view.tiles if tile.id not in self.faces]
        self.taken = Counter(GROUP_OF[FACES.index(face)] for pair in view.removed for face in pair)
        self.copies = 4 * -(-len(view.places) // 144)
        """The most tiles that a group can have."""

    def is_safe(self, pair: Pair) -> bool:
        """All that is left of their group is free, so no other pairing could be better."""
        group = GROUP_OF[self.faces[pair[0]]]
        alike = [tile for tile, face in self.faces.items() if GROUP_OF[face] == group]
        whole = not self.hidden or len(alike) + self.taken[group] == self.copies
        return whole and all(self.shape.is_free(tile, self.present) for tile in alike)

    def guess(self, chance: Random) -> dict[int, int]:
        """Faces for all tiles, such that every group is even and none is too large."""
        seen = Counter(GROUP_OF[face] for face in self.faces.values())
        unseen = [group for group, count in seen.items() if count % 2]
        room = [
            group
            for group in range(len(GROUPS))
            for _ in range((self.copies - seen[group] - self.taken[group]) // 2)
        ]
        unseen += 2 * chance.sample(room, (len(self.hidden) - len(unseen)) // 2)
        chance.shuffle(unseen)
        return self.faces | {t: GROUPS[g][0] for t, g in zip(self.hidden, unseen, strict=True)}

    def tiles_left_after(self, pair: Pair, faces: dict[int, int]) -> int:
        """Play on from `pair`. A group that is wholly free goes first, and costs nothing."""
        present, freed = self.present, self.shape.free(self.present)
        left = Counter(GROUP_OF[face] for face in faces.values())
        free: dict[int, list[int]] = defaultdict(list)
        group = GROUP_OF[faces[pair[0]]]
        while True:
            for tile in freed:
                free[GROUP_OF[faces[tile]]].append(tile)
            if present != self.present:
                open_groups = [group for group, tiles in free.items() if len(tiles) > 1]
                if not open_groups:
                    return present.bit_count()
                group = min(open_groups, key=lambda group: left[group] - len(free[group]))
                # Of three free tiles, leave the one with the fewest tiles under it.
                free[group].sort(key=self.shape.depth.__getitem__)
                pair = free[group][-1], free[group][-2]
            free[group] = [tile for tile in free[group] if tile not in pair]
            left[group] -= 2
            present, freed = self.shape.take(present, *pair)


def choose(turn: Turn[View]) -> str:
    chance = Random(turn.seed)
    pairs = [read_pair(move) for move in turn.legal if move not in RETREATS]
    if way_out := _way_out(turn, pairs):
        return way_out
    chance.shuffle(pairs)
    if len(pairs) == 1 or not GUESSES[turn.level]:
        return spell(pairs[0])
    sight = Sight(turn.view)
    candidates = pairs[:CANDIDATES]
    if safe := next(filter(sight.is_safe, candidates), None):
        return spell(safe)
    budget = Budget(min(turn.seconds, LONGEST_THOUGHT))
    left = dict.fromkeys(candidates, 0.0)
    for _ in range(GUESSES[turn.level]):
        if budget.used() >= 1:
            break
        faces = sight.guess(chance)
        for pair in candidates:
            # The square root favours a win over a loss with slightly fewer tiles left.
            left[pair] += sight.tiles_left_after(pair, faces) ** 0.5
    return spell(min(candidates, key=left.__getitem__))


def _way_out(turn: Turn[View], pairs: Sequence[Pair]) -> str | None:
    """Undo until a shuffle can help, then shuffle. `redo` shows that the last move was an undo."""
    if "shuffle" in turn.legal:
        return "shuffle" if not pairs or "redo" in turn.legal else None
    hopeless = turn.view.shuffles < MAX_SHUFFLES
    return "undo" if "undo" in turn.legal and (hopeless or not pairs) else None


PLAYER = Player(choose, PACE)
