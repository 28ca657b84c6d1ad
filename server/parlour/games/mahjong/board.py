"""One player's board, and what they can do to it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from parlour.games.chance import Chance
from parlour.games.game import IllegalMove
from parlour.games.mahjong.clearing import Pair, clear_with_care
from parlour.games.mahjong.dealing import redeal
from parlour.games.mahjong.faces import GROUP_OF
from parlour.games.mahjong.shape import Shape, tiles_in
from parlour.games.states import Strict
from parlour.games.trail import Trail

MAX_SHUFFLES = 50
TAKEN = 0x80
_PRESENT_AS_DIGIT = b"1" * TAKEN + b"0" * TAKEN

Step = Pair | bytes
"""A pair, or what a shuffle did to the faces, as an XOR. Applied again, either undoes itself."""


class Board(Strict, frozen=True, array_like=True):
    tiles: bytes
    """By id, the tile's face, plus TAKEN once it is off the board."""
    trail: Trail[Step] = Trail()
    shuffles: int = 0
    """Undone ones count too."""
    out: bool = False
    """Its player has left the race."""

    @property
    def present(self) -> int:
        return int(self.tiles.translate(_PRESENT_AS_DIGIT)[::-1], 2)

    @property
    def left(self) -> int:
        return self.present.bit_count()

    def face(self, tile: int) -> int:
        return self.tiles[tile] & ~TAKEN


def matches(tiles: Iterable[int], faces: Sequence[int] | Mapping[int, int]) -> list[Pair]:
    alike = defaultdict(list)
    for tile in tiles:
        alike[GROUP_OF[faces[tile]]].append(tile)
    return [pair for group in alike.values() for pair in combinations(group, 2)]


# Cached, since one move calls this several times, and in a race the other boards are unchanged.
@lru_cache(maxsize=64)
def open_pairs(shape: Shape, board: Board) -> Sequence[Pair]:
    return matches(shape.free(board.present), board.tiles)


@lru_cache(maxsize=64)
def can_shuffle(shape: Shape, board: Board) -> bool:
    if board.shuffles >= MAX_SHUFFLES:
        return False
    # Where nothing is covered, both ends of each layer stay free, so no search is needed.
    present = board.present
    flat = not any(shape.is_covered(tile, present) for tile in tiles_in(present))
    return bool(present) if flat else bool(clear_with_care(shape, present))


def apply(board: Board, step: Step, trail: Trail[Step]) -> Board:
    tiles = bytearray(board.tiles)
    changes = enumerate(step) if isinstance(step, bytes) else ((tile, TAKEN) for tile in step)
    for tile, change in changes:
        tiles[tile] ^= change
    return replace(board, tiles=bytes(tiles), trail=trail)


def check_pair(shape: Shape, board: Board, pair: Pair) -> None:
    if pair[0] == pair[1]:
        raise IllegalMove("Choose two different tiles.")
    present = board.present
    for tile in pair:
        if not present >> tile & 1:
            raise IllegalMove("There is no tile {tile} on your board.", tile=tile)
        if shape.is_covered(tile, present):
            raise IllegalMove("Tile {tile} is covered.", tile=tile)
        if not shape.is_free(tile, present):
            raise IllegalMove("Tile {tile} is blocked on both sides.", tile=tile)
    # The faces are compared last, so that an error never reveals a covered tile.
    if not matches(pair, board.tiles):
        raise IllegalMove("Tiles {first} and {second} don't match.", first=pair[0], second=pair[1])


def shuffle(shape: Shape, board: Board, number: int) -> Board:
    if board.shuffles >= MAX_SHUFFLES:
        raise IllegalMove("A board can be shuffled at most {most} times.", most=MAX_SHUFFLES)
    faces = {tile: board.tiles[tile] for tile in tiles_in(board.present)}
    dealt = redeal(shape, faces, Chance("mahjong", "shuffle", number, board.shuffles))
    if dealt is None:
        raise IllegalMove(
            "No shuffle can help: the {count} tiles that are left lie so that they "
            "can't all be taken two at a time.",
            count=len(faces),
        )
    step = bytes(face ^ dealt.faces.get(tile, face) for tile, face in enumerate(board.tiles))
    return apply(replace(board, shuffles=board.shuffles + 1), step, board.trail.then(step))
