"""Searches the last position of each game in a file, and says what was found."""

import sys
import time
from pathlib import Path

import msgspec
import typer
from rich.console import Console

from parlour.bots.analysis import shown
from parlour.bots.budget import Budget
from parlour.bots.compiled import weakness
from parlour.bots.deepening import Root
from parlour.bots.engines import ENGINES
from parlour.bots.memory import shared_memory
from parlour.cli.options import fail
from parlour.formats.game_files import find_games
from parlour.formats.saved_game import SavedGame, find_game, last_state
from parlour.formats.unread import Unread
from parlour.refusal import Refusal, TechnicalRefusal

MAX_BYTES = 64 << 20
SHARE_FOR_THE_LINE = 0.05
REVERSI_SEATS = ("Black", "White")


class Finding(msgspec.Struct):
    index: int
    """The game's place in the file, from 0."""
    game: str
    turn: int
    best: str | None
    """None if the game is over."""
    value: float
    """The final margin of the seat `turn`."""
    exact: bool
    depth: int
    nodes: int
    line: list[str]

    def in_words(self) -> str:
        is_reversi = self.game == "reversi"
        sides = REVERSI_SEATS if is_reversi else ("Player 1", "Player 2")
        mover, winner = sides[self.turn], sides[self.turn if self.value > 0 else 1 - self.turn]
        if self.best is None:
            return f"over, won by {winner} by {abs(self.value):g}" if self.value else "over, drawn"
        how = "exact" if self.exact else f"a guess at depth {self.depth}"
        move = self.best if is_reversi else f"pit {self.best}"
        return f"{mover} plays {move} for {self.value:+g} ({how}, {self.nodes:,} nodes)"


class Progress:
    """On standard error: one line that changes on a terminal, and elsewhere a line now and then."""

    def __init__(self, total: int) -> None:
        self._total, self._console = total, Console(stderr=True)
        self._is_live = self._console.is_terminal
        self._pause = 0.2 if self._is_live else 2.0
        self._due = time.monotonic() + self._pause

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def show(self, found: Finding, share: float) -> None:
        self._due = time.monotonic() + self._pause
        text = f"Game {found.index + 1} of {self._total}, {share:.0%}: {found.in_words()}"
        self.clear()
        if self._is_live:
            text = text[: self._console.width - 1]
        typer.echo(text, nl=not self._is_live, err=True)

    def clear(self) -> None:
        if self._is_live:
            typer.echo("\r\x1b[K", nl=False, err=True)


def analyse_file(file: Path, seconds: float, as_json: bool) -> None:
    if not seconds > 0:
        fail("--seconds must be more than 0.")
    games, failed = _games_in(file), False
    if why := weakness():
        typer.echo(f"parlour: {why}", err=True)
    progress = Progress(len(games))
    for index, game in enumerate(games):
        try:
            try:
                found = _find(index, game(), seconds, progress)
            finally:
                progress.clear()
        except Refusal as refusal:
            typer.echo(f"parlour: Game {index + 1}: {refusal.phrase.message}", err=True)
            failed = True
        else:
            title = f"Game {index + 1}, {find_game(found.game).name}"
            words = f"{title}: {found.in_words()}\n  {' '.join(found.line)}".rstrip()
            typer.echo(msgspec.json.encode(found) if as_json else words)
    if failed:
        raise typer.Exit(1)


def _games_in(file: Path) -> list[Unread]:
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            data = source.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            fail(f"{file} is larger than {MAX_BYTES >> 20} MiB. Split it.")
        return find_games([data])
    except OSError as error:
        fail(f"Can't read {file}: {error.strerror}.")
    except Refusal as refusal:
        fail(refusal.phrase.message)


def _find(index: int, saved: SavedGame, seconds: float, progress: Progress) -> Finding:
    game = find_game(saved.game)
    if game.id not in ENGINES:
        raise TechnicalRefusal(
            "not_allowed", f"Only Kalah, Oware and Reversi can be analysed, not {game.name}."
        )
    state = last_state(saved)
    if outcome := game.outcome(state):
        turn = 1 - saved.moves[-1].seat
        margin = outcome.scores[turn] - outcome.scores[1 - turn]
        return Finding(index, game.id, turn, None, margin, True, 0, 0, [])

    def so_far(line: list[str]) -> Finding:
        best, value = search.name(root.ranking[0]), shown(search, root.value)
        value, depth = round(value) if root.exact else value, max(root.depth, len(line))
        return Finding(
            index, game.id, state.turn, best, value, root.exact, depth, search.nodes, line
        )

    def clock() -> float:
        """A proof can run for long, and looking at the clock is all that it does meanwhile."""
        if progress.is_due():
            progress.show(so_far([]), (time.process_time() - start) / seconds)
        return time.process_time()

    search = ENGINES[game.id].search(state, Budget(seconds), shared_memory())
    root, start = Root(search), time.process_time()
    search.limit_to(Budget(seconds, clock))
    root.think()
    left = max(start + seconds - time.process_time(), SHARE_FOR_THE_LINE * seconds)
    return so_far(root.line(Budget(left, time.process_time)))
