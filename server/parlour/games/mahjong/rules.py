"""Mahjong Solitaire as a Game: every seat gets the same deal, on a board of its own."""

import re
from collections.abc import Sequence
from types import MappingProxyType

from msgspec.structs import replace

from parlour.games.chance import Chance
from parlour.games.game import BadOptions, Game, Hint, IllegalMove, Outcome, Played, Told, places_by
from parlour.games.mahjong.board import (
    Board,
    Step,
    apply,
    can_shuffle,
    check_pair,
    open_pairs,
    shuffle,
)
from parlour.games.mahjong.clearing import Pair
from parlour.games.mahjong.dealing import deal
from parlour.games.mahjong.faces import FACES
from parlour.games.mahjong.layouts import LAYOUTS
from parlour.games.mahjong.shape import MAX_TILES, BadLayout, check_places
from parlour.games.mahjong.solver import Solver
from parlour.games.mahjong.state import MAX_NUMBER, Layout, Options, State, shape_of
from parlour.games.mahjong.view import (
    Event,
    PutBack,
    Shuffle,
    Stuck,
    Take,
    View,
    is_stuck,
    view_for,
)
from parlour.games.trail import RETREATS
from parlour.phrase import phrase

PAIR = re.compile(r"([0-9]{1,4}) *- *([0-9]{1,4})")
SHORT_NUMBERS = 999_999
IDS = tuple(map(str, range(MAX_TILES)))
"""Spelt once, since a large flat layout has over 10,000 open pairs to list."""
NOT_IN_TOURNAMENTS = {
    "undo": phrase("There is no undo in tournament mode."),
    "redo": phrase("There is no redo in tournament mode."),
    "shuffle": phrase("There is no shuffle in tournament mode."),
}


def spell(pair: Pair) -> str:
    first, second = pair
    return f"{IDS[first]}-{IDS[second]}" if first < second else f"{IDS[second]}-{IDS[first]}"


def read_pair(move: str) -> Pair:
    if not (written := PAIR.fullmatch(move)):
        raise IllegalMove("A move names two tiles, like 12-97.")
    first, second = sorted(map(int, written.groups()))
    return first, second


def _read_layout(layout: Layout) -> Layout:
    if not isinstance(layout, str):
        check_places(layout)
        return layout
    if (name := layout.strip().lower()) not in LAYOUTS:
        raise BadOptions("There is no such layout. Choose from: {names}.", names=list(LAYOUTS))
    return name


def _with_board(state: State, seat: int, board: Board) -> State:
    return replace(state, boards=(*state.boards[:seat], board, *state.boards[seat + 1 :]))


def _event(state: State, board: Board, step: Step, *, undone: bool) -> Event:
    if isinstance(step, bytes):
        return Shuffle(undone)
    if undone:
        return PutBack(board.left)
    faces = FACES[board.face(step[0])], FACES[board.face(step[1])]
    # In a tournament the move list must not stand in for the pane of removed tiles.
    return Take(None if state.tournament else faces, board.left)


class Mahjong(Game[Options, State, View]):
    id = "mahjong"
    name = "Mahjong Solitaire"
    seats = (1, 4)
    options_type = Options
    tournament_options = MappingProxyType({"tournament": True})
    state_type = State
    view_type = View
    event_type = Event
    own_boards = True
    slow_setup = True
    slow_moves = frozenset({"shuffle"})

    def setup(self, options: Options, seats: int, seed: str) -> State:
        number = options.number
        secret = number is None and (seats > 1 or options.tournament)
        if number is None:
            # A short number is easy to pass on, but could be found by dealing them all.
            number = 1 + Chance(seed, "number").below(MAX_NUMBER if secret else SHORT_NUMBERS)
        try:
            layout = _read_layout(options.layout)
            faces = deal(shape_of(layout), number).faces
        except BadLayout as fault:
            raise BadOptions.saying(fault.phrase) from None
        board = Board(bytes(faces[tile] for tile in range(len(faces))))
        return State(layout, number, secret, options.tournament, (board,) * seats)

    def to_move(self, state: State) -> Sequence[int]:
        if not all(board.present for board in state.boards):
            return ()
        shape = shape_of(state.layout)
        # Outside a tournament, a board that is stuck can always be undone.
        return [
            seat
            for seat, board in enumerate(state.boards)
            if not board.out and (not state.tournament or open_pairs(shape, board))
        ]

    def legal(self, state: State, seat: int) -> Sequence[str]:
        shape, board = shape_of(state.layout), state.boards[seat]
        moves = [spell(pair) for pair in open_pairs(shape, board)] + board.trail.moves()
        if not state.tournament and can_shuffle(shape, board):
            moves.append("shuffle")
        return moves

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        shape, board = shape_of(state.layout), state.boards[seat]
        if state.tournament and move in RETREATS:
            raise IllegalMove.saying(NOT_IN_TOURNAMENTS[move])
        if move == "shuffle":
            board = shuffle(shape, board, state.number)
            step = board.trail.done[-1]
        elif move in RETREATS:
            trail, step = board.trail.undo() if move == "undo" else board.trail.redo()
            board = apply(board, step, trail)
        else:
            step = read_pair(move)
            check_pair(shape, board, step)
            move = spell(step)
            board = apply(board, step, board.trail if state.tournament else board.trail.then(step))

        events = [_event(state, board, step, undone=move == "undo")]
        if is_stuck(shape, board):
            events.append(Stuck())
        told = Told(move, events)
        if state.is_race:
            faceless = [Take(None, e.left) if isinstance(e, Take) else e for e in events]
            told = Told(move if move in RETREATS else "?", faceless)
        return Played(_with_board(state, seat, board), move, events, told, self.has_secrets(state))

    def view(self, state: State, seat: int | None) -> View:
        return view_for(state, seat, over=state.disclosed or not self.to_move(state))

    def outcome(self, state: State) -> Outcome | None:
        if self.to_move(state):
            return None
        left = {seat: board.left for seat, board in enumerate(state.boards) if not board.out}
        winning = min(left.values()) if state.is_race else 0
        return Outcome(tuple(seat for seat in left if left[seat] == winning), self.scores(state))

    def scores(self, state: State) -> tuple[int, ...]:
        """The tiles that each has taken."""
        return tuple(len(board.tiles) - board.left for board in state.boards)

    def placings(self, state: State) -> Sequence[int]:
        return places_by([(board.out, board.left) for board in state.boards])

    def has_secrets(self, state: State) -> bool:
        return state.is_race or state.tournament

    def withdraw(self, state: State, seat: int) -> Played[State] | None:
        if state.boards[seat].out or sum(not board.out for board in state.boards) <= 2:
            return None
        after = _with_board(state, seat, replace(state.boards[seat], out=True))
        return Played(after, "resign", told=Told("resign"), reveals=True)

    def disclose(self, state: State) -> State:
        return replace(state, disclosed=True)

    def restartable(self, state: State) -> bool:
        return not state.tournament

    def hint(self, state: State, seat: int) -> Hint | None:
        if state.tournament:
            return None
        shape, board = shape_of(state.layout), state.boards[seat]
        if not (pairs := open_pairs(shape, board)):
            return Hint(None, "No pair is open.")
        if line := Solver(shape, board.tiles).solve(board.present):
            return Hint(spell(line[0]), "You can still win after this pair.")
        return Hint(spell(pairs[0]), "This pair is open, but no win was found from here.")
