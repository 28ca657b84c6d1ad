"""What each viewer may know."""

from collections.abc import Sequence

from msgspec import Struct

from parlour.games.mahjong.board import TAKEN, Board, open_pairs
from parlour.games.mahjong.faces import FACES
from parlour.games.mahjong.shape import Place, Shape
from parlour.games.mahjong.state import State, shape_of

NO_BOARD = Board(bytes([TAKEN]))
"""What a spectator of a race has in place of a board of their own."""


class Tile(Struct, frozen=True, gc=False):
    id: int
    x: int
    y: int
    z: int
    face: str | None


class Racer(Struct, frozen=True):
    left: int
    stuck: bool
    out: bool
    faces: Sequence[tuple[int, str | None]] | None
    """Id and face of each tile on their board. None for one's own, and while it is secret."""


class View(Struct, frozen=True):
    tiles: Sequence[Tile]
    """On the viewer's board. A spectator has the board of a solo game, and none in a race."""
    pairs: int
    stuck: bool
    removed: Sequence[tuple[str, str]]
    """The faces of the pairs taken, oldest first. Empty in tournament mode."""
    shuffles: int
    places: Sequence[Place]
    """The whole layout, by tile id."""
    layout: str | None
    """None unless it is built in."""
    number: int | None
    tournament: bool
    racers: Sequence[Racer]
    """By seat. Empty in a solo game."""


class Take(Struct, frozen=True, tag="take"):
    faces: tuple[str, str] | None
    """None in tournament mode, and for others in a race."""
    left: int


class PutBack(Struct, frozen=True, tag="put_back"):
    left: int


class Shuffle(Struct, frozen=True, tag="shuffle"):
    undone: bool


class Stuck(Struct, frozen=True, tag="stuck"):
    pass


Event = Take | PutBack | Shuffle | Stuck


def is_stuck(shape: Shape, board: Board) -> bool:
    return bool(board.present) and not open_pairs(shape, board)


def view_for(state: State, viewer: int | None, *, over: bool) -> View:
    shape = shape_of(state.layout)
    seat = viewer if state.is_race else 0

    def faces(board: Board) -> list[tuple[int, str | None]]:
        present = board.present
        return [
            (tile, None if state.tournament and shape.is_hidden(tile, present) else FACES[face])
            for tile, face in enumerate(board.tiles)
            if face < TAKEN
        ]

    def racer(board: Board, *, own: bool) -> Racer:
        # Which tiles a rival has taken would tell that they match, and so give hidden faces
        # away. A spectator is told no more, since any racer can watch in a second tab.
        shown = not own and (over or not state.tournament)
        return Racer(board.left, is_stuck(shape, board), board.out, faces(board) if shown else None)

    board = NO_BOARD if seat is None else state.boards[seat]
    return View(
        tiles=[Tile(tile, *shape.places[tile], face) for tile, face in faces(board)],
        pairs=len(open_pairs(shape, board)),
        stuck=is_stuck(shape, board),
        removed=[
            (FACES[board.face(step[0])], FACES[board.face(step[1])])
            for step in board.trail.done
            if not isinstance(step, bytes)
        ],
        shuffles=board.shuffles,
        places=shape.places,
        layout=state.layout if isinstance(state.layout, str) else None,
        number=None if state.number_is_secret and not over else state.number,
        tournament=state.tournament,
        racers=[
            racer(board, own=other == seat)
            for other, board in enumerate(state.boards if state.is_race else ())
        ],
    )
