"""A game with no server, as a value: its moves, whose turn it is, and what they may see."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from parlour.cli.play.renderer import Scene
from parlour.cli.play.screen import told_apart
from parlour.features.rooms.messages import LastMove
from parlour.formats.saved_game import (
    MAX_MOVES,
    RecordedMove,
    SavedGame,
    find_game,
    opening,
    replay,
)
from parlour.games import IllegalMove, Played
from parlour.games.registry import BUILT_IN


class Sitting:
    """A record, and the position that it has reached."""

    def __init__(self, record: SavedGame, computers: Collection[int] = ()) -> None:
        self.computers = computers
        self._people = [at for at in range(len(record.players)) if at not in computers]
        self.game = find_game(record.game)
        self.record = record
        self._opening = opening(record)
        self._played: list[Played[Any]] = list(replay(record, self._opening))

    @property
    def state(self) -> Any:
        return self._played[-1].state if self._played else self._opening

    def seat(self) -> int | None:
        """The person to move. Where several may, the keyboard goes round the table."""
        seats = [seat for seat in self.game.to_move(self.state) if seat in self._people]
        latest = self._latest_by_a_person()
        later = [at for at in seats if latest is not None and at > self.record.moves[latest].seat]
        return min(later or seats, default=None)

    def _latest_by_a_person(self) -> int | None:
        plies = reversed(range(len(self._played)))
        return next((ply for ply in plies if self.record.moves[ply].seat in self._people), None)

    def _viewer(self) -> int | None:
        return self._people[0] if len(self._people) == 1 else self.seat()

    def _told(self, ply: int, viewer: int | None) -> LastMove:
        mover, played = self.record.moves[ply].seat, self._played[ply]
        told = played.told if mover != viewer and self.game.has_secrets(self.state) else played
        return LastMove(mover, told.move, told.events)

    def log(self) -> list[LastMove]:
        viewer = self._viewer()
        return [self._told(ply, viewer) for ply in range(len(self._played))]

    def scene(self) -> Scene[Any]:
        game, state, seat, viewer = self.game, self.state, self.seat(), self._viewer()
        last = self._told(len(self._played) - 1, viewer) if self._played else None
        legal = game.legal(state, seat) if seat is not None and game.lists_moves else ()
        names = told_apart(self.record.players)
        return Scene(game.view(state, viewer), names, viewer, game.to_move(state), legal, last)

    def scene_after(self, ply: int) -> Scene[Any]:
        """For looking back, when nothing is secret any more. It has the next mover's view."""
        game, moves = self.game, self.record.moves
        state, last = self._opening, None
        if ply:
            played = self._played[ply - 1]
            state, last = played.state, LastMove(moves[ply - 1].seat, played.move, played.events)
        viewer = moves[min(ply, len(moves) - 1)].seat if moves else 0
        names = told_apart(self.record.players)
        return Scene(game.view(state, viewer), names, viewer, (), (), last)

    def play(self, seat: int, move: str) -> None:
        if len(self._played) == MAX_MOVES:
            raise IllegalMove(f"A game may have up to {MAX_MOVES:,} moves.")
        played = self.game.play(self.state, seat, move)
        moves = [*self.record.moves, RecordedMove(seat, played.move)]
        self.record = replace(self.record, moves=moves)
        self._played.append(played)

    def undo(self, seat: int) -> None:
        """By the game's own undo if it has one. Else a person's last move is struck out."""
        try:
            self.play(seat, "undo")
        except IllegalMove:
            if self._has_its_own_undo():
                raise
            if (ply := self._latest_by_a_person()) is None:
                raise IllegalMove("There is nothing to undo.") from None
            if any(played.reveals for played in self._played[ply:]):
                raise IllegalMove("That can't be undone: something hidden has been seen.") from None
            self.rewind(ply)

    def _has_its_own_undo(self) -> bool:
        """A plug-in doesn't say, so it is taken to have one once that has been played."""
        if self.game in BUILT_IN:
            return len(self.record.players) == 1 or self.game.has_secrets(self.state)
        return any(entry.move == "undo" for entry in self.record.moves)

    def rewind(self, ply: int) -> None:
        notes = tuple(note for note in self.record.notes if note.ply <= ply)
        self.record = replace(self.record, moves=self.record.moves[:ply], notes=notes, result=None)
        del self._played[ply:]
