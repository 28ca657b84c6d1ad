"""The conversation with the player, the same whether the game is here or on a server."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rich.console import Console
from rich.text import Text

from parlour.cli.play.renderer import Draft, Renderer, Scene
from parlour.formats.text import label
from parlour.games import Hint, IllegalMove

MAX_LINE = 500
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


class Screen:
    def __init__(self, console: Console, renderer: Renderer[Any], commands: dict[str, str]) -> None:
        """`commands` are those that the caller handles, with a few words on each."""
        self.console = console
        self.renderer = renderer
        self._commands = {
            "board": "draw the board again",
            "moves": "list your moves",
            **commands,
            "help": "show this",
        }
        self.scene: Scene[Any] | None = None
        """None until the first is shown."""

    def _shown(self) -> Scene[Any]:
        assert self.scene is not None
        return self.scene

    def say(self, text: str, style: str = "") -> None:
        self.console.print(Text(text, style))

    def complain(self, text: str) -> None:
        self.say(label(text, MAX_LINE), "red")

    def introduce(self) -> None:
        self.say(self.renderer.help)
        self.say(f"Also: {', '.join(self._commands)}.", "dim")

    def show(self, scene: Scene[Any], *, narrate: bool = True) -> None:
        self.scene = scene
        self.console.print()
        if narrate and scene.last:
            self.say(self.renderer.narrate(scene.last, scene.names))
        self.console.print(self.renderer.draw(scene))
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

    def read(self, line: str) -> str | None:
        """A move or one of the caller's commands. None if the line is dealt with."""
        text, scene = label(line, MAX_LINE).lower(), self._shown()
        if text in ("help", "?"):
            self.say(self.renderer.help)
            for command, meaning in self._commands.items():
                self.console.print(Text.assemble((f"  {command:<10}", "bold"), meaning))
        elif text == "board":
            self.show(scene, narrate=False)
        elif text == "moves":
            moves = "  ".join(self.renderer.spell(scene, move) for move in scene.legal)
            self.say(moves or "There are no moves to list.")
        elif text in ("q", "exit"):
            return "quit"
        elif text in self._commands and not (text == "undo" and scene.draft):
            return text
        elif text in ("undo", "cancel") and scene.draft:
            self.show(replace(scene, draft=None), narrate=False)
        elif text or scene.draft:
            return self._read_move(text)
        return None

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
        if len(names) > 1 and scores:
            self.say(", ".join(f"{name}: {n}" for name, n in zip(names, scores, strict=False)))
        who, how = " and ".join(names[seat] for seat in winners), ENDINGS.get(reason, "")
        if not winners:
            words = "The game was aborted" if reason == "aborted" else "The game is over, unwon"
        elif len(winners) == 1:
            words = f"{who} wins {how}"
        else:
            words = f"{who} {'draw' if len(winners) == len(names) else 'share the win'} {how}"
        self.say(f"{words.strip()}.", "bold green")
