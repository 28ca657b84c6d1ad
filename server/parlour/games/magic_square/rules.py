"""The moves of Magic Square: place, lift or move a piece, undo and redo."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated

from msgspec import Meta, Struct

from parlour.games.game import Game, Hint, IllegalMove, Outcome, Played
from parlour.games.grid import read_square, rows_of, square_names
from parlour.games.magic_square.hints import next_square, solution_in_mind
from parlour.games.magic_square.lines import (
    Board,
    Line,
    hopeless_line,
    is_magic,
    size_of,
    target,
    unused,
)
from parlour.games.states import Strict
from parlour.games.trail import Trail
from parlour.phrase import Phrase, phrase

MOVE = re.compile(r"(\w{1,9})\s*(:?)=\s*([+-]?[0-9]{1,9})?")


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    size: Annotated[int, Meta(ge=1, le=12, title="Squares along each side")] = 3
    lowest: Annotated[int, Meta(ge=-999, le=999, title="Lowest piece")] = 1


class Change(Strict, frozen=True, array_like=True):
    """A piece put on a square, or lifted from it."""

    square: int
    rank: int
    lifted: bool
    origin: int | None = None
    """The square that the piece came from, if not the tray."""
    ousted: int | None = None
    """The piece that lay on `square`, and went where the other came from."""

    @property
    def is_placement(self) -> bool:
        return not self.lifted and self.origin is None and self.ousted is None

    def reversed(self) -> "Change":
        if self.ousted is not None:
            return Change(self.square, self.ousted, False, self.origin, self.rank)
        if self.origin is not None:
            return Change(self.origin, self.rank, False, self.square)
        return Change(self.square, self.rank, not self.lifted)

    def made_on(self, board: Board) -> Board:
        after = list(board)
        after[self.square] = None if self.lifted else self.rank
        if self.origin is not None:
            after[self.origin] = self.ousted
        return tuple(after)


class State(Strict, frozen=True, array_like=True):
    lowest: int
    board: Board
    trail: Trail[Change]


class View(Struct, frozen=True):
    board: list[Sequence[int | None]]
    pieces: list[int]
    target: int
    moves: int
    stuck: bool
    can_undo: bool
    can_redo: bool


class Place(Struct, frozen=True, tag="place", omit_defaults=True):
    square: str
    piece: int
    origin: str | None = None
    ousted: int | None = None


class Lift(Struct, frozen=True, tag="lift"):
    square: str
    piece: int


def _cannot_make(line: Line, goal: int) -> Phrase:
    kind, name = line
    if kind == "row":
        return phrase(
            "It cannot be solved from here: row {row} cannot make {goal}.", row=name, goal=goal
        )
    if kind == "column":
        return phrase(
            "It cannot be solved from here: column {column} cannot make {goal}.",
            column=name,
            goal=goal,
        )
    return phrase(
        "It cannot be solved from here: the diagonal from {corner} cannot make {goal}.",
        corner=name,
        goal=goal,
    )


def read_change(state: State, move: str) -> Change:
    board, lowest = state.board, state.lowest
    if not (parts := MOVE.fullmatch(move)):
        raise IllegalMove(
            "Give a square and a piece, as in {place}. To lift one, write {lift}.",
            place=f"a1={lowest}",
            lift="a1=",
        )
    name, bring, number = parts.groups()
    square = read_square(name, size_of(board))
    there = board[square]
    if number is None:
        if there is None:
            raise IllegalMove("There is no piece on {square} to lift.", square=name)
        return Change(square, there, lifted=True)
    if there is not None and not bring:
        raise IllegalMove(
            "{square} already holds {piece}. Lift it first.", square=name, piece=lowest + there
        )
    rank = int(number) - lowest
    if not 0 <= rank < len(board):
        raise IllegalMove(
            "The pieces run from {lowest} to {highest}.",
            lowest=lowest,
            highest=lowest + len(board) - 1,
        )
    origin = board.index(rank) if rank in board else None
    if origin is not None and (origin == square or not bring):
        raise IllegalMove(
            "{piece} is already on {square}.",
            piece=lowest + rank,
            square=square_names(size_of(board))[origin],
        )
    return Change(square, rank, lifted=False, origin=origin, ousted=there)


def event_of(state: State, change: Change) -> Place | Lift:
    names = square_names(size_of(state.board))
    square, piece = names[change.square], state.lowest + change.rank
    if change.lifted:
        return Lift(square, piece)
    origin = None if change.origin is None else names[change.origin]
    ousted = None if change.ousted is None else state.lowest + change.ousted
    return Place(square, piece, origin, ousted)


class MagicSquare(Game[Options, State, View]):
    id = "magic-square"
    name = "Magic Square"
    seats = (1, 1)
    options_type = Options
    state_type = State
    view_type = View
    own_boards = True
    event_type = Place | Lift
    lists_moves = False

    def setup(self, options: Options, seats: int, seed: str) -> State:
        return State(options.lowest, (None,) * options.size**2, Trail())

    def to_move(self, state: State) -> Sequence[int]:
        return () if is_magic(state.board) else (0,)

    def legal(self, state: State, seat: int) -> Sequence[str]:
        pieces = [state.lowest + rank for rank in unused(state.board)]
        moves = state.trail.moves()
        for name, rank in zip(square_names(size_of(state.board)), state.board, strict=True):
            moves += [f"{name}={piece}" for piece in pieces] if rank is None else [f"{name}="]
        return moves

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        if move == "undo":
            trail, done = state.trail.undo()
            change = done.reversed()
        elif move == "redo":
            trail, change = state.trail.redo()
        else:
            change = read_change(state, move)
            trail = state.trail.then(change)
        event = event_of(state, change)
        if move not in ("undo", "redo"):
            sign = "=" if change.is_placement else ":="
            move = f"{event.square}=" if change.lifted else f"{event.square}{sign}{event.piece}"
        return Played(State(state.lowest, change.made_on(state.board), trail), move, [event])

    def view(self, state: State, seat: int | None) -> View:
        size, unsolved = size_of(state.board), not is_magic(state.board)
        pieces = [None if rank is None else state.lowest + rank for rank in state.board]
        return View(
            board=rows_of(pieces, size),
            pieces=[state.lowest + rank for rank in unused(state.board)],
            target=target(size, state.lowest),
            moves=len(state.trail.done),
            stuck=unsolved and None not in state.board,
            can_undo=unsolved and bool(state.trail.done),
            can_redo=bool(state.trail.undone),
        )

    def outcome(self, state: State) -> Outcome | None:
        return Outcome((0,), (len(state.trail.done),)) if is_magic(state.board) else None

    def has_secrets(self, state: State) -> bool:
        return False

    def scores(self, state: State) -> Sequence[int]:
        return (len(state.trail.done),)

    def hint(self, state: State, seat: int) -> Hint:
        board, size = state.board, size_of(state.board)
        if size == 2:
            return Hint(None, "No square of size 2 is magic, so this one cannot be solved.")
        if line := hopeless_line(board):
            return Hint.saying(None, _cannot_make(line, target(size, state.lowest)))
        placed = takewhile(lambda change: change.is_placement, reversed(state.trail.done))
        found = solution_in_mind(board, [change.square for change in placed])
        if found == "impossible":
            return Hint(None, "It cannot be solved from here. Lift a piece, or undo.")
        if found == "gave up":
            return Hint(
                None,
                "The search gave up at its work limit. There may still be a solution: "
                "lift a few pieces and ask again.",
            )
        square = next_square(board)
        piece = state.lowest + (found[square] or 0)
        return Hint(f"{square_names(size)[square]}={piece}", "This leads to a magic square.")
