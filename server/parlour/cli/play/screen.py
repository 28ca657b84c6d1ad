"""The conversation with the player, the same whether the game is here or on a server."""

import sys
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from parlour.cli.play.renderer import Draft, Renderer, Scene
from parlour.features.rooms.messages import LastMove
from parlour.formats.text import label
from parlour.games import Hint, IllegalMove

MAX_LINE = 500
LOG_ENTRIES = 20
LOG_HELP = "tell the latest moves, or with log all, every one"
QUIT_WORDS = ("quit", "exit", "q")
TAKE_WORDS = ("look", "log", "go", "computer", "accept", "decline")
ENDINGS = {
    "resigned": "by resignation",
    "timeout": "on time",
    "agreed": "by agreement",
    "abandoned": "as the game was abandoned",
}


def open_console() -> Console:
    """Nothing that is printed is markup, and a byte or sign that won't encode is no crash."""
    for stream in (sys.stdin, sys.stdout):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    return Console(markup=False, emoji=False, highlight=False)


def told_apart(names: Sequence[str]) -> list[str]:
    """Namesakes, such as two computer players, get their seats' numbers."""
    return [f"{name} ({at})" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


class Command(NamedTuple):
    name: str
    words: str = ""


class Screen:
    def __init__(self, console: Console, renderer: Renderer[Any]) -> None:
        self.console = console
        self.renderer = renderer
        self.commands: dict[str, str] = {}
        """Those that the caller takes at present, with a few words on each."""
        self.scene: Scene[Any] | None = None
        """None until the first is shown."""

    def _shown(self) -> Scene[Any]:
        assert self.scene is not None
        return self.scene

    def say(self, text: str, style: str = "") -> None:
        self.console.print(Text(text, style))

    def complain(self, text: str) -> None:
        self.say(label(text, MAX_LINE), "red")

    def say_unbroken(self, text: str) -> None:
        """For a link, a path or a command, which is to be copied."""
        self.console.print(Text(text), soft_wrap=True)

    @staticmethod
    def _awaits_others(scene: Scene[Any]) -> bool:
        return scene.seat is not None and scene.seat not in scene.to_move

    def _offered(self) -> dict[str, str]:
        own = {}
        if self.scene:
            own["board"] = "draw the board again"
            if self.scene.legal or (self.scene.to_move and self._awaits_others(self.scene)):
                own["moves"] = "list your moves"
            if self.renderer.look_help:
                own["look"] = self.renderer.look_help
        return {**own, **self.commands, "help": "show this"}

    def list_commands(self, lead: str = "Also") -> None:
        self.say(f"{lead}: {', '.join(self._offered())}.", "dim")

    def introduce(self) -> None:
        self.say(self.renderer.help)
        self.list_commands()

    def _help(self) -> None:
        if self.scene and self.scene.seat is not None and self.scene.to_move:
            self.say(self.renderer.help)
        for command, meaning in self._offered().items():
            self.console.print(Text.assemble((f"  {command:<10}", "bold"), meaning))

    def show(self, scene: Scene[Any], *, narrate: bool = True, whole: bool = False) -> None:
        self.scene = scene
        picture = self.renderer.draw(scene) if whole else self.renderer.draw_step(scene)
        if picture is not None:
            self.console.print()
        if narrate and scene.last:
            self.say(self.renderer.narrate(scene.last, scene.names))
        if picture is not None:
            self.console.print(picture)
        if getattr(scene.view, "stuck", False) and scene.to_move:
            ways = " or ".join(way for way in ("undo", "shuffle") if way in scene.legal) or "undo"
            self.say(f"Stuck: this is a stalemate. You can {ways}, or restart.", "bold red")

    def prompt(self) -> str:
        scene, question = self._shown(), self.renderer.question
        if scene.draft:
            return f"{scene.draft.question}> "
        if len(scene.names) > 1 and scene.seat is not None:
            return f"{scene.names[scene.seat]}, {question}> "
        return f"{question.capitalize()}> "

    def read(self, line: str, unlisted: Container[str] = ()) -> str | Command | None:
        """A move or one of the caller's commands. None if the line is dealt with.

        `unlisted` are commands that can't be used at present, for the caller to say why.
        """
        text, scene = label(line, MAX_LINE).lower(), self.scene
        word, _, words = text.partition(" ")
        name = word if word in TAKE_WORDS else text
        if text in ("help", "?"):
            self._help()
        elif text in QUIT_WORDS:
            return Command("quit")
        elif scene and scene.draft and text in ("undo", "cancel"):
            self.show(replace(scene, draft=None), narrate=False)
        elif scene and text in scene.legal and text not in ("board", "moves", "undo"):
            return self._read_move(text)  # A plug-in's move may be spelt like a command.
        elif name in self.commands or name in unlisted:
            return Command(name, words)
        elif scene is None:
            if text:
                self.complain("The game has not begun.")
        elif text == "board":
            self.show(scene, narrate=False, whole=True)
        elif text == "moves":
            nothing = Text("There are no moves to list.")
            self.console.print(self.renderer.list_moves(scene) if scene.legal else nothing)
        elif name == "look" and self.renderer.look_help:
            try:
                self.console.print(self.renderer.look(scene, words))
            except IllegalMove as error:
                self.complain(str(error))
        elif text or scene.draft:
            return self._read_move(text)
        return None

    def show_log(self, moves: Sequence[LastMove], wanted: str) -> None:
        entries = self.renderer.log(moves, self._shown().names)
        first = 0 if wanted == "all" else max(0, len(entries) - LOG_ENTRIES)
        if first:
            self.say("Type log all for the earlier ones too.", "dim")
        table = Table.grid(padding=(0, 1))
        table.add_column(justify="right", style="dim")
        table.add_column(overflow="fold")
        for number, entry in enumerate(entries[first:], first + 1):
            table.add_row(str(number), Text(entry))
        self.console.print(table if entries else "Nobody has moved yet.")

    def _read_move(self, text: str) -> str | None:
        try:
            move = self.renderer.read(self._shown(), text)
        except IllegalMove as error:
            self.complain(str(error))
            return None
        if not isinstance(move, Draft):
            return move
        self.scene = replace(self._shown(), draft=move)
        if move.redraw:
            self.show(self.scene, narrate=False)
        return None

    def show_hint(self, hint: Hint | None) -> None:
        hint = hint or Hint(None, "There are no hints in this game.")
        move = f"Try {self.renderer.spell(self._shown(), hint.move)}. " if hint.move else ""
        self.say(move + hint.message, "yellow")

    def show_result(
        self, names: Sequence[str], winners: Sequence[int], scores: Sequence[int], reason: str
    ) -> None:
        won = reason == "finished" and winners
        if won and self.scene and (verdict := self.renderer.verdict(self.scene)):
            self.say(verdict, "bold green")
            return
        # A game that has no `scores` for being cut short gets zeros, whatever its board shows.
        scored = scores if reason == "finished" else any(scores) and reason != "aborted"
        if len(names) > 1 and scored:
            self.say(", ".join(f"{name}: {n}" for name, n in zip(names, scores, strict=False)))
        who, how = " and ".join(names[seat] for seat in winners), ENDINGS.get(reason, "")
        if not winners:
            words = "The game was aborted" if reason == "aborted" else "The game is over, unwon"
        elif len(winners) == 1:
            words = f"{who} wins {how}"
        else:
            words = f"{who} {'draw' if len(winners) == len(names) else 'share the win'} {how}"
        self.say(f"{words.strip()}.", "bold green")
