"""A game with no server: everyone shares the keyboard, and each move is saved as it is made."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from parlour.cli.play.arguments import Wanted
from parlour.cli.play.computer import Computer, computer_seats, is_against, with_computers
from parlour.cli.play.looking_back import look_through
from parlour.cli.play.next_command import next_command
from parlour.cli.play.renderer import count_moves
from parlour.cli.play.renderers import renderer_for
from parlour.cli.play.saves import Save, find_save
from parlour.cli.play.screen import LOG_HELP, Command, Screen, open_console
from parlour.cli.play.sitting import Sitting
from parlour.formats.saved_game import (
    SavedGame,
    count_seats,
    find_game,
    new_saved_game,
    read_options,
)
from parlour.games import Game, IllegalMove
from parlour.games.additions import has_own_boards
from parlour.games.game import AnyGame
from parlour.games.registry import BUILT_IN
from parlour.games.skill import skill_at


def _commands(game: AnyGame, seats: int) -> dict[str, str]:
    commands = {
        "log": LOG_HELP,
        "hint": "suggest a move",
        "undo": "take the last move back",
        "redo": "make it again",
        "restart": "start this game over",
        "quit": "leave, with an offer to save",
    }
    if type(game).hint is Game.hint:
        del commands["hint"]
    # A plug-in's own "redo" is listed among its moves.
    if game not in BUILT_IN or (seats > 1 and not has_own_boards(game)):
        del commands["redo"]
    return commands


class LocalGame:
    def __init__(
        self, sitting: Sitting, save: Save, screen: Screen, level: int, data: Path
    ) -> None:
        self._sitting = sitting
        self._save = save
        self._data = data
        self._screen = screen
        self._computer = Computer(sitting, level)

    def run(self) -> bool:
        """False if the game was to be saved, and could not be."""
        sitting, screen = self._sitting, self._screen
        try:
            screen.commands = _commands(sitting.game, len(sitting.record.players))
            screen.scene = sitting.scene()
            screen.introduce()
            screen.show(screen.scene, whole=not sitting.computers or sitting.seat() is not None)
            while (seat := self._await_a_person()) is not None:
                entry = screen.read(input(screen.prompt()))
                if entry == Command("quit"):
                    if self._quit():
                        return True
                    screen.show(sitting.scene())
                elif entry is not None and self._race_goes_on():
                    self._act(seat, entry)
        except (KeyboardInterrupt, EOFError):
            screen.say("")
            return self._leave()
        except IllegalMove as error:  # The computer's, at the limit of a game's length.
            screen.complain(str(error))
            return self._leave()
        self._finish()
        return True

    def _await_a_person(self) -> int | None:
        sitting = self._sitting
        while sitting.seat() is None and self._computer.move():
            self._store()
            if not has_own_boards(sitting.game) or not sitting.game.to_move(sitting.state):
                self._screen.show(sitting.scene())
        return sitting.seat()

    def _race_goes_on(self) -> bool:
        """The computer may have finished while the line was being typed."""
        if self._computer.catch_up():
            self._store()
        if self._sitting.seat() is None:
            self._screen.show(self._sitting.scene())
        return self._sitting.seat() is not None

    def _act(self, seat: int, entry: str | Command) -> None:
        sitting, screen = self._sitting, self._screen
        try:
            match entry:
                case Command("hint"):
                    return screen.show_hint(sitting.game.hint(sitting.state, seat))
                case Command("log", wanted):
                    return screen.show_log(sitting.log(), wanted)
                case Command("restart"):
                    if not sitting.game.restartable(sitting.state):
                        raise IllegalMove("This game cannot be started over.")
                    if not self._agrees("Start over? [y/N] ", default=False):
                        return None
                    sitting.rewind(0)
                    self._computer.start_racing()
                case Command("undo"):
                    sitting.undo(seat)
                case Command(move) | str(move):
                    sitting.play(seat, move)
        except IllegalMove as error:
            return screen.complain(str(error))
        self._store()
        return screen.show(sitting.scene())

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
        against = ["--computer", str(self._computer.level)] if sitting.computers else []
        again = next_command(self._data, "play", sitting.game.id, *against)
        self._screen.say_unbroken(f"Saved in {self._save.path}")
        self._screen.say_unbroken(f"To go on: {again}")
        return True

    def _finish(self) -> None:
        self._save.discard()
        if outcome := self._sitting.game.outcome(self._sitting.state):
            self._screen.show_result(
                self._sitting.scene().names, outcome.winners, outcome.scores, "finished"
            )


def _new_record(wanted: Wanted) -> SavedGame:
    options = msgspec.to_builtins(read_options(wanted.game, wanted.options))
    seats = wanted.seats or (max(2, wanted.game.seats[0]) if wanted.flags.computer else None)
    record = new_saved_game(wanted.game.id, options, seats, secrets.token_hex(16))
    return replace(record, date=date.today().isoformat())


def _seated(record: SavedGame, names: list[str], computers: Collection[int] = ()) -> Sitting:
    """`names` go to the people, in the order of their seats."""
    seats = range(count_seats(find_game(record.game), record.seats))
    people = [at for at in seats if at not in computers]
    named = dict(enumerate(record.players)) | dict(zip(people, names, strict=False))
    players = tuple(named.get(at) or f"Player {at + 1}" for at in seats)
    return Sitting(replace(record, players=players), computers)


def play_here(wanted: Wanted, data: Path, *, new: bool) -> bool:
    """Raises Refusal for options that make no game, and OSError for an unusable folder."""
    game, flags, record = wanted.game, wanted.flags, wanted.record
    screen = Screen(open_console(), renderer_for(game.id))
    if record and record.result:
        screen.say(game.name, "bold")
        if not (record := look_through(_seated(record, []), screen)):
            return True

    def suits(saved: SavedGame) -> bool:
        same_seats = wanted.seats in (None, count_seats(game, saved.seats))
        asked = read_options(game, saved.options | wanted.options)
        same = same_seats and asked == read_options(game, saved.options)
        return not new and not record and same and (not flags.computer or is_against(saved, wanted))

    # Apart, so that people at one keyboard never resume a game against the computer.
    folder = data / "saves" / "computer" if flags.computer else data / "saves"
    save, saved = find_save(folder, game.id, suits, screen.complain)
    try:
        begun = saved or record or _new_record(wanted)
        if flags.computer and not saved:
            begun = with_computers(begun, wanted, first=_seated(begun, []).seat() if record else 0)
        sitting = _seated(begun, wanted.names, computer_seats(begun, flags.computer))
        screen.say(game.name, "bold")
        if flags.computer and skill_at(game) == "random":
            screen.say("In this game, the computer moves at random at every level.")
        if saved:
            screen.say(f"Resuming your saved game, after {count_moves(len(saved.moves))}.")
        elif record:
            screen.say(f"Playing on after {count_moves(len(record.moves))}, in a copy of the file.")
        return LocalGame(sitting, save, screen, flags.computer, data).run()
    finally:
        save.release()
