"""A live room, played or watched through `parlour.client`."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from threading import Thread
from typing import Any
from unicodedata import normalize

import msgspec
from rich.console import Console

from parlour.cli.play.renderer import Scene
from parlour.cli.play.renderers import renderer_for
from parlour.cli.play.renderers.plain import PlainRenderer
from parlour.cli.play.screen import MAX_LINE, Screen, open_console
from parlour.client import Refused, Room, State, connect
from parlour.features.rooms.messages import LastMove
from parlour.formats.text import label
from parlour.games import Hint
from parlour.games.registry import GAMES

LEAVING = {"say": "say TEXT writes to the chat", "quit": "leave; a seat is kept for you"}
PAUSED = "The game is paused. Whoever ignores an offer to resume for 7 days can lose by a claim."
PLAYING = {
    "hint": "suggest a move, in a puzzle",
    "draw": "offer a draw",
    "takeback": "ask to take a move back",
    "accept": "accept the offer that is open",
    "decline": "decline it",
    "restart": "start a puzzle over",
    "resign": "give the game up",
    **LEAVING,
}


def marked(name: str, username: str | None) -> str:
    """A guest who types the mark into their name is shown to be one."""
    if username:
        return f"{name} @{username}"
    return f"{name} (guest)" if "@" in normalize("NFKC", name) else name


def printable(value: Any) -> Any:
    """A server's words must not reach the terminal as control codes."""
    if isinstance(value, str):
        return value if value.isprintable() else label(value, MAX_LINE)
    if isinstance(value, dict):
        return {printable(key): printable(part) for key, part in value.items()}
    return list(map(printable, value)) if isinstance(value, list) else value


def typed_lines() -> "asyncio.Queue[str | None]":
    """Ends with None. A plain thread, since an executor's would hold up the exit."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None](maxsize=1)

    def read() -> None:
        # Unbuffered, as Python can't shut down while a thread holds the buffer's lock.
        source = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
        with suppress(Exception):  # The loop has closed.
            while line := source.readline(4 * MAX_LINE):
                text = line.decode(sys.stdin.encoding, "replace")
                asyncio.run_coroutine_threadsafe(lines.put(text), loop).result()
            asyncio.run_coroutine_threadsafe(lines.put(None), loop)

    Thread(target=read, daemon=True).start()
    return lines


class RemoteGame:
    def __init__(self, room: Room, console: Console) -> None:
        self._room = room
        self._game = GAMES.get(room.state.game)
        commands = PLAYING if room.seats else LEAVING
        self._screen = Screen(console, renderer_for(room.state.game), commands)
        self._shown: State | None = None
        self._drawn = asyncio.Event()
        self._heard: set[int] = set()
        self._may_resign = False
        """The next line answers whether to. A script is not asked."""

    async def run(self) -> None:
        screen, room = self._screen, self._room
        screen.say(self._game.name if self._game else label(room.state.game), "bold")
        if room.seats:
            screen.introduce()
        else:
            screen.say("You are watching. Type quit to leave.")
        tasks = [asyncio.create_task(job) for job in (self._follow(), self._obey())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()

    def hear(self, message: dict[str, Any]) -> None:
        for line in printable(message["lines"]) if message.get("type") == "chat" else ():
            if line["number"] not in self._heard:
                self._heard.add(line["number"])
                writer = marked(line["name"] or "Someone", line.get("member"))
                self._screen.say(f"\n{writer}: {line['text']}", "magenta")
                self._prompt()

    async def _follow(self) -> None:
        async for state in self._room.states():
            self._show(msgspec.convert(printable(msgspec.to_builtins(state)), State))
            self._drawn.set()

    def _scene(self, state: State, names: list[str]) -> Scene[Any]:
        view, last = state.view, state.last
        events = last.events if last else []
        if game := self._game:
            try:
                typed = [msgspec.convert(event, game.event_type) for event in events]
                view, events = msgspec.convert(view, game.view_type), typed
            except msgspec.ValidationError:  # The server has another version of this game.
                self._game, self._screen.renderer = None, PlainRenderer()
        seat = self._room.seat_to_move(state)
        legal = () if seat is None else state.legal
        seat = next(iter(self._room.seats), None) if seat is None else seat
        told = LastMove(last.seat, last.move, events) if last else None
        return Scene(view, names, seat, state.to_move, legal, told)

    def _show(self, state: State) -> None:
        screen, before = self._screen, self._shown
        self._shown = state
        names = [
            marked(seat.name, seat.member) if seat and seat.name else f"Player {at + 1}"
            for at, seat in enumerate(state.seats)
        ]
        if state.status == "waiting":
            screen.say(f"Waiting for players. The invite link is {self._room.link}")
            return
        moved = not before or (before.ply, before.last) != (state.ply, state.last)
        if state.view is not None and (moved or not before or before.status == "waiting"):
            screen.show(self._scene(state, names))
        elif state.view is not None:
            screen.scene = self._scene(state, names)
            screen.say("")
        if result := state.result:
            screen.show_result(names, result.winners, result.scores, result.reason)
            return
        if state.clock:
            clocks = zip(names, (left // 1000 for left in state.clock.left), strict=False)
            screen.say("  ".join(f"{name} {s // 60}:{s % 60:02}" for name, s in clocks), "dim")
        for offer in state.offers:
            answer = " Type accept or decline." if self._may_answer(offer.seats) else ""
            screen.say(f"{names[offer.seats[0]]} offers: {offer.kind}.{answer}", "yellow")
        if state.paused:
            screen.say(PAUSED, "yellow")
        elif not self._my_turn():
            screen.say(f"Waiting for {' and '.join(names[seat] for seat in state.to_move)}.", "dim")
        self._prompt()

    def _may_answer(self, agreed: list[int]) -> bool:
        return bool(set(self._room.seats).difference(agreed))

    def _my_turn(self) -> bool:
        return self._shown is not None and self._room.seat_to_move(self._shown) is not None

    def _prompt(self) -> None:
        if self._my_turn():
            print(self._screen.prompt(), end="", flush=True)

    async def _obey(self) -> None:
        lines, scripted = typed_lines(), not os.isatty(sys.stdin.fileno())
        while True:
            # A script's lines are all there at once, and each is meant for a turn.
            while self._shown is None or (scripted and not self._my_turn()):
                self._drawn.clear()
                await self._drawn.wait()
            line = await lines.get()
            if line is None or line.strip().lower() in ("quit", "exit", "q"):
                return
            shown = self._shown
            try:
                await self._act(line, shown)
            except Refused as refusal:
                self._screen.complain(refusal.message)
            await asyncio.sleep(0)  # The request's state, if any, is drawn first.
            if self._shown is shown:
                self._prompt()

    async def _act(self, line: str, state: State) -> None:
        room, screen = self._room, self._screen
        if self._may_resign:
            self._may_resign = False
            if line.strip().lower() in ("y", "yes"):
                await room.resign()
            return
        word, _, text = line.strip().partition(" ")
        if word.lower() == "say":
            await room.request("say", text=text)
            return
        if screen.scene is None:
            screen.complain("The game has not begun.")
            return
        match entry := screen.read(line):
            case None:
                pass
            case _ if not room.seats:
                screen.complain("You are watching, and cannot move.")
            case "hint":
                answer = await room.request("hint")
                screen.show_hint(msgspec.convert(printable(answer.get("hint")), Hint | None))
            case "draw" | "takeback":
                await room.request("offer", kind=entry)
            case "accept" | "decline":
                if not state.offers:
                    screen.complain("Nothing is on offer.")
                    return
                await room.request(entry, kind=state.offers[0].kind)
            case "restart":
                await room.request(entry)
            case "resign" if os.isatty(sys.stdin.fileno()):
                self._may_resign = True
                screen.say("Resign? That is final. Type yes, or anything else to play on.")
            case "resign":
                await room.resign()
            case _:
                if not await room.move(entry, state):
                    screen.complain("That move was not played: the game has moved on, or paused.")


async def play_there(server: str, room_id: str, name: str, token: str, *, watch: bool) -> None:
    """Raises Refused, and ConnectionError for an unreachable server."""
    console = open_console()
    logging.basicConfig(format="\n%(message)s")
    async with connect(server, name, token=token) as client:
        try:
            room = await (client.watch if watch else client.join)(room_id)
        except Refused as refusal:
            if refusal.code not in ("room_full", "not_playing"):
                raise
            console.print("There is no free seat.")
            room = await client.watch(room_id)
        game = RemoteGame(room, console)
        client.on_message = game.hear
        await game.run()
