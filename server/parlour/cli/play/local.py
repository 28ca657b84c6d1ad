"""A game with no server: everyone shares the keyboard, and each move is saved as it is made."""

import secrets
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from parlour.cli.play.arguments import Wanted
from parlour.cli.play.renderer import Scene
from parlour.cli.play.renderers import renderer_for
from parlour.cli.play.saves import Save, find_save
from parlour.cli.play.screen import Screen, open_console
from parlour.features.rooms.messages import LastMove
from parlour.formats.saved_game import (
    MAX_MOVES,
    RecordedMove,
    SavedGame,
    count_seats,
    find_game,
    new_saved_game,
    opening,
    read_options,
    replay,
)
from parlour.games import Game, IllegalMove, Played
from parlour.games.game import AnyGame
from parlour.games.trail import count_moves


def _commands(game: AnyGame) -> dict[str, str]:
    commands = {
        "hint": "suggest a move",
        "undo": "take the last move back",
        "redo": "make it again",
        "restart": "start this game over",
        "quit": "leave, with an offer to save",
    }
    if type(game).hint is Game.hint:
        del commands["hint"]
    if game.seats[0] > 1:
        del commands["redo"]
    return commands


class Sitting:
    """A record, and the position that it has reached."""

    def __init__(self, record: SavedGame) -> None:
        self.game = find_game(record.game)
        self.record = record
        self._opening = opening(record)
        self._played: list[Played[Any]] = list(replay(record, self._opening))

    @property
    def state(self) -> Any:
        return self._played[-1].state if self._played else self._opening

    def seat(self) -> int | None:
        """Where several may move, the keyboard goes round the table."""
        seats, moves = self.game.to_move(self.state), self.record.moves
        later = [seat for seat in seats if moves and seat > moves[-1].seat]
        return min(later or seats, default=None)

    def scene(self) -> Scene[Any]:
        game, state, seat, names = self.game, self.state, self.seat(), self.record.players
        viewer = 0 if len(names) == 1 else seat
        last = None
        if self._played:
            mover, played = self.record.moves[-1].seat, self._played[-1]
            told = played.told if mover != viewer and game.has_secrets(state) else played
            last = LastMove(mover, told.move, told.events)
        legal = game.legal(state, seat) if seat is not None and game.lists_moves else ()
        return Scene(game.view(state, viewer), names, viewer, game.to_move(state), legal, last)

    def play(self, seat: int, move: str) -> None:
        if len(self._played) == MAX_MOVES:
            raise IllegalMove(f"A game may have up to {MAX_MOVES:,} moves.")
        played = self.game.play(self.state, seat, move)
        moves = [*self.record.moves, RecordedMove(seat, played.move)]
        self.record = replace(self.record, moves=moves)
        self._played.append(played)

    def undo(self, seat: int) -> None:
        """By the game's own undo if it has one. Else the last move is struck from the record."""
        try:
            self.play(seat, "undo")
        except IllegalMove:
            if len(self.record.players) == 1 or self.game.has_secrets(self.state):
                raise
            if not self._played:
                raise IllegalMove("There is nothing to undo.") from None
            self.rewind(len(self._played) - 1)

    def rewind(self, ply: int) -> None:
        notes = tuple(note for note in self.record.notes if note.ply <= ply)
        self.record = replace(self.record, moves=self.record.moves[:ply], notes=notes)
        del self._played[ply:]


class LocalGame:
    def __init__(self, sitting: Sitting, save: Save, screen: Screen) -> None:
        self._sitting = sitting
        self._save = save
        self._screen = screen

    def run(self) -> bool:
        """False if the game was to be saved, and could not be."""
        sitting, screen = self._sitting, self._screen
        try:
            screen.show(sitting.scene())
            while (seat := sitting.seat()) is not None:
                entry = screen.read(input(screen.prompt()))
                if entry == "quit":
                    if self._quit():
                        return True
                    screen.show(sitting.scene())
                elif entry is not None:
                    self._act(seat, entry)
        except (KeyboardInterrupt, EOFError):
            screen.say("")
            return self._leave()
        self._finish()
        return True

    def _act(self, seat: int, entry: str) -> None:
        sitting, screen = self._sitting, self._screen
        if entry == "hint":
            screen.show_hint(sitting.game.hint(sitting.state, seat))
            return
        try:
            if entry == "restart":
                if not sitting.game.restartable(sitting.state):
                    raise IllegalMove("This game cannot be started over.")
                if not self._agrees("Start over? [y/N] ", default=False):
                    return
                sitting.rewind(0)
            elif entry == "undo":
                sitting.undo(seat)
            else:
                sitting.play(seat, entry)
        except IllegalMove as error:
            screen.complain(str(error))
            return
        self._store()
        screen.show(sitting.scene())

    def _agrees(self, question: str, *, default: bool) -> bool:
        answers = {"": default, "y": True, "yes": True, "n": False, "no": False}
        while (answer := input(question).strip().lower()) not in answers:
            self._screen.complain("Answer yes or no.")
        return answers[answer]

    def _store(self) -> bool:
        try:
            self._save.write(self._sitting.record)
        except OSError as error:
            self._screen.complain(f"Cannot save to {self._save.path}: {error.strerror}.")
            return False
        return True

    def _quit(self) -> bool:
        """False if saving failed: then the game goes on, and is not lost."""
        if self._agrees("Save this game? [Y/n] ", default=True):
            return self._leave()
        self._save.discard()
        self._screen.say("Not saved. The next game starts afresh.")
        return True

    def _leave(self) -> bool:
        sitting, scene = self._sitting, self._screen.scene
        if scene and scene.draft and scene.draft.so_far and scene.seat is not None:
            with suppress(IllegalMove):
                sitting.play(scene.seat, scene.draft.so_far)
                self._screen.say(f"The move that you began, {scene.draft.so_far}, is kept.")
        if not self._store():
            return False
        self._screen.say(f"Saved in {self._save.path}")
        self._screen.say(f"To go on: parlour play {sitting.game.id}")
        return True

    def _finish(self) -> None:
        self._save.discard()
        if outcome := self._sitting.game.outcome(self._sitting.state):
            self._screen.show_result(
                self._sitting.record.players, outcome.winners, outcome.scores, "finished"
            )


def _new_record(wanted: Wanted) -> SavedGame:
    options = msgspec.to_builtins(read_options(wanted.game, wanted.options))
    record = new_saved_game(wanted.game.id, options, wanted.seats, secrets.token_hex(16))
    return replace(record, date=date.today().isoformat())


def _with_names(record: SavedGame, wanted: Wanted) -> SavedGame:
    seats = range(count_seats(wanted.game, record.seats))
    names = dict(enumerate(record.players)) | dict(enumerate(wanted.names))
    return replace(record, players=tuple(names.get(at) or f"Player {at + 1}" for at in seats))


def play_here(wanted: Wanted, folder: Path, *, new: bool) -> bool:
    """Raises Refusal for options that make no game, and OSError for an unusable folder."""
    game = wanted.game
    screen = Screen(open_console(), renderer_for(game.id), _commands(game))

    def suits(record: SavedGame) -> bool:
        same_seats = wanted.seats in (None, count_seats(game, record.seats))
        asked = read_options(game, record.options | wanted.options)
        return not new and same_seats and asked == read_options(game, record.options)

    save, saved = find_save(folder, game.id, suits, screen.complain)
    try:
        sitting = Sitting(_with_names(saved or _new_record(wanted), wanted))
        screen.say(game.name, "bold")
        if saved:
            screen.say(f"Resuming your saved game, after {count_moves(len(saved.moves))}.")
        screen.introduce()
        return LocalGame(sitting, save, screen).run()
    finally:
        save.release()
