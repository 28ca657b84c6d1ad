"""One live room, played or watched: its news and the typed lines, with one prompt between them."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from rich.console import Console

from parlour.cli.play.flags import read_level
from parlour.cli.play.live_screen import LiveScreen
from parlour.cli.play.room_commands import COMMANDS, OFFERS, may_play_again, offers_to_answer
from parlour.cli.play.room_log import fetch_moves
from parlour.cli.play.screen import QUIT_WORDS, Command
from parlour.cli.play.server_text import marked, printable
from parlour.client import Client, Refused, Room, State
from parlour.games import BadOptions, Hint
from parlour.runtime.tasks import wait_until_set

T = TypeVar("T")
News = asyncio.Queue[dict[str, Any] | str]
"""The client's other messages, and its notices on the connection."""

ECHO_PATIENCE = 2
ANSWER_PATIENCE = 3
CHAT_LINES_AT_ONCE = 10
CLAIM_MARGIN = 0.5
"""After a slow answer from its store, the server's time is a little behind our estimate."""


async def _first_of(*jobs: Coroutine[Any, Any, T]) -> T:
    """They start in order, and the others are cancelled."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()


class LiveGame:
    def __init__(
        self, client: Client, room: Room, console: Console, lines: asyncio.Queue[str | None]
    ) -> None:
        self._client, self._room, self._lines = client, room, lines
        self._screen = LiveScreen(client, room, console)
        self._scripted = not sys.stdin.isatty()
        self._drawn, self._echoed = asyncio.Event(), asyncio.Event()
        self._heard: set[int] = set()
        self._claim_notice: asyncio.TimerHandle | None = None
        self._at_prompt = False
        self._acting = False
        """No prompt is printed until a line has been dealt with."""
        self._may_resign = False
        """The next line answers whether to. A script is not asked."""

    async def run(self, news: News) -> Room | None:
        """Returns the room of a rematch, if there is one to go on to."""
        self._screen.show_title()
        try:
            again = await _first_of(self._follow(), self._listen(news), self._obey())
        finally:
            self._await_claim(None)
        return await self._room.rematch() if again else None

    @contextmanager
    def _interrupting(self) -> Iterator[None]:
        """What is printed meanwhile starts on a line of its own, and is followed by the prompt."""
        with self._screen.console.capture() as printed:
            yield
        if text := printed.get():
            print("\n" * self._at_prompt + text, end="", flush=True)
            self._at_prompt = False
        self._prompt()

    def _prompt(self) -> None:
        if self._acting or self._at_prompt:
            return
        if self._may_resign:
            prompt = "Resign? That is final. Type yes, or anything else to play on> "
        elif self._my_turn():
            prompt = self._screen.prompt()
        elif self._screen.state and self._screen.state.result and self._stays():
            prompt = "Type rematch or quit> "
        else:
            return
        print(prompt, end="", flush=True)
        self._at_prompt = True

    def _my_turn(self) -> bool:
        state = self._screen.state
        return state is not None and self._room.seat_to_move(state) is not None

    def _stays(self) -> bool:
        """After the game, for a rematch. Whatever runs unattended ends with the game."""
        return not self._scripted and sys.stdout.isatty() and may_play_again(self._room)

    async def _follow(self) -> bool:
        """True once a rematch is agreed. One that was agreed before we came has to be asked for."""
        earlier = self._room.state.rematch
        while True:
            async for state in self._room.states():
                if state.rematch != earlier and state.rematch:
                    print("\n" * self._at_prompt, end="")
                    return True
                self._may_resign &= not state.result
                with self._interrupting():
                    self._screen.show_state(state)
                self._drawn.set()
            if not self._stays():
                return False

    async def _listen(self, news: News) -> bool:
        while True:
            match await news.get():
                case str(notice):
                    with self._interrupting():
                        self._screen.say(notice, "yellow")
                case {"type": "presence", "room": self._room.id, "claim_at": times}:
                    self._await_claim(min(filter(None, times), default=None))
                case {"type": "chat", "room": self._room.id, "lines": lines}:
                    self._show_chat(printable(lines))

    def _show_chat(self, lines: list[dict[str, Any]]) -> None:
        """A whole history would push the board off the screen."""
        fresh = [line for line in lines if line["number"] not in self._heard]
        self._heard.update(line["number"] for line in fresh)
        with self._interrupting():
            if len(fresh) > CHAT_LINES_AT_ONCE:
                self._screen.say(f"The last {CHAT_LINES_AT_ONCE} lines of the chat:", "dim")
            for line in fresh[-CHAT_LINES_AT_ONCE:]:
                writer = marked(line["name"] or "Someone", line.get("member"))
                self._screen.say(f"{writer}: {line['text']}", "magenta")
        if any(line["player"] == self._client.player for line in fresh):
            self._echoed.set()

    def _await_claim(self, at: int | None) -> None:
        if self._claim_notice:
            self._claim_notice.cancel()
        if at is None:
            self._screen.may_claim = False
        elif not self._screen.may_claim:
            wait = (at - self._client.now()) / 1000 + CLAIM_MARGIN
            self._claim_notice = asyncio.get_running_loop().call_later(wait, self._offer_claim)

    def _offer_claim(self) -> None:
        with self._interrupting():
            self._screen.offer_claim()

    async def _obey(self) -> bool:
        """True to go on to a rematch."""
        screen = self._screen
        while True:
            # A script's lines are all there at once, and each is meant for a turn.
            while screen.state is None or (self._scripted and not self._my_turn()):
                self._drawn.clear()
                await self._drawn.wait()
            if (line := await self._lines.get()) is None:
                return False
            print("\n" * (self._scripted and self._at_prompt), end="")
            self._at_prompt, self._acting = False, True
            try:
                entry = self._read(line)
                if entry == Command("quit"):
                    return False
                if entry == Command("rematch") and screen.state.rematch:
                    return True
                if self._scripted:
                    await self._act(entry, screen.state)
                elif await _first_of(self._act(entry, screen.state), self._gives_up()):
                    return False
            except (Refused, BadOptions) as refusal:
                screen.complain(str(refusal))
            await asyncio.sleep(0)  # The request's state, if any, is drawn first.
            self._acting = False
            self._prompt()

    async def _gives_up(self) -> bool:
        """Returns if the player won't wait for an answer. Other lines are dropped.

        They were typed without sight of the position in which they would be played.
        """
        await asyncio.sleep(ANSWER_PATIENCE)
        while True:
            self._screen.say("The server has not answered yet. Wait, or type quit.", "yellow")
            line = await self._lines.get()
            if line is None or line.strip().lower() in QUIT_WORDS:
                return True

    def _read(self, line: str) -> str | Command | None:
        word, _, text = line.strip().partition(" ")
        if self._may_resign:
            self._may_resign = False
            if word.lower() not in QUIT_WORDS:
                return Command("resign") if line.strip().lower() in ("y", "yes") else None
        if word.lower() == "say":
            return Command("say", text)
        self._screen.update_commands()
        entry = self._screen.read(line, COMMANDS)
        if entry == Command("resign") and "resign" in self._screen.commands and not self._scripted:
            self._may_resign = True
            return None
        return entry

    async def _say(self, text: str) -> None:
        self._echoed.clear()
        await self._room.request("say", text=text)
        await wait_until_set(self._echoed, ECHO_PATIENCE)  # The line may come after the answer.

    async def _answer(self, reply: str, kind: str, state: State) -> None:
        offers = state.offers if kind else offers_to_answer(self._room, state) or state.offers
        kinds = [offer.kind for offer in offers if kind in ("", offer.kind)]
        if len(kinds) == 1:
            await self._room.request(reply, kind=kinds[0])
        elif kinds:
            self._screen.complain(f"Type {' or '.join(f'{reply} {one}' for one in kinds)}.")
        else:
            self._screen.complain("That is not on offer." if kind else "Nothing is on offer.")

    async def _act(self, entry: str | Command | None, state: State) -> None:
        room, screen = self._room, self._screen
        match entry:
            case None:
                pass
            case Command("say", text):
                await self._say(text)
            case Command("clock"):
                screen.show_clock()
            case Command("log" | "hint") if screen.scene is None:
                screen.complain("The game has not begun.")
            case Command("log", wanted):
                moves = await asyncio.to_thread(fetch_moves, self._client, room)
                screen.show_log(list(map(screen.told, moves)), wanted)
            case _ if not room.seats:
                screen.complain("You are watching, and cannot move.")
            case Command("hint"):
                answer = await room.request("hint")
                screen.show_hint(msgspec.convert(printable(answer.get("hint")), Hint | None))
            case Command("computer", level):
                await room.add_bot(read_level(level))
            case Command(kind) if kind in OFFERS:
                await room.request("offer", kind=kind)
            case Command("accept" | "decline" as reply, kind):
                await self._answer(reply, kind, state)
            case Command("resign"):
                await room.resign()
            case Command(request):
                await room.request(request)
            case _ if state.result:
                screen.complain("The game is over.")
            case _ if state.paused:
                screen.complain("The game is paused. Type resume to ask to go on.")
            case str(move):
                if not await room.move(move, state):
                    screen.complain("That move was not played: the game has moved on, or paused.")
