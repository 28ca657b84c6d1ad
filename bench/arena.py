"""An arena on two nodes and one Redis: `make bench-arena`.

It times the wait from a game's end to the next pairing, and weighs what a follower is sent.
"""

import argparse
import asyncio
import io
import itertools
import resource
import secrets
import tempfile
import time
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from typing import Any

import msgspec
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from tests.support.processes import Parlour, Redis

THINKING = 0.5, 1.5
"""Seconds for a move. A game of Kalah then takes about 45 s."""
COLUMNS = "{:>8}{:>8}{:>10}{:>9}{:>9}{:>14}{:>12}{:>13}"
Message = dict[str, Any]


@dataclass
class Figures:
    waits: list[float] = field(default_factory=list)
    frames: list[int] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Player:
    def __init__(self, socket: ClientConnection, number: int, figures: Figures) -> None:
        self._socket, self._random, self._figures = socket, Random(number), figures
        self._ids, self._id = itertools.count(1), ""
        self._answers: dict[int, asyncio.Future[Message]] = {}
        self._moving: asyncio.Task[None] | None = None
        self._room = ""
        self.free_since: float | None = None
        self.reading = asyncio.create_task(self._read())

    async def ask(self, kind: str, **fields: object) -> Message:
        number = next(self._ids)
        self._answers[number] = asyncio.get_running_loop().create_future()
        await self._send(kind, id=number, **fields)
        return await self._answers[number]

    async def _send(self, kind: str, **fields: object) -> None:
        await self._socket.send(msgspec.json.encode({"type": kind, **fields}), text=True)

    async def _read(self) -> None:
        while True:
            frame = await self._socket.recv(decode=False)
            message = msgspec.json.decode(frame)
            match message["type"]:
                case "welcome":
                    self._id = message["player"]
                case "paired":
                    await self._go_to(message["room"])
                case "state" if message["room"] == self._room:
                    self._see(message)
                case "tournament" if message["status"] == "playing":
                    self._figures.frames.append(len(frame))
                case "error":
                    self._figures.errors.append(message["code"])
            if answer := self._answers.pop(message.get("id"), None):
                answer.set_result(message)

    async def _go_to(self, room: str) -> None:
        if self._room:
            self._figures.waits.append(time.monotonic() - (self.free_since or time.monotonic()))
            await self._send("leave", room=self._room)
        self._room, self.free_since = room, None
        await self._send("join", room=room)

    def _see(self, state: Message) -> None:
        seat = [one["player"] for one in state["seats"]].index(self._id)
        self.stop_thinking()
        if state["status"] == "over":
            self.free_since = self.free_since or time.monotonic()
        elif seat in state["to_move"]:
            self._moving = asyncio.create_task(self._move(state, seat))

    async def _move(self, state: Message, seat: int) -> None:
        await asyncio.sleep(self._random.uniform(*THINKING))
        move, seq = self._random.choice(state["legal"]), state["seats"][seat]["seq"]
        await self._send("move", room=state["room"], seq=seq, move=move)

    def stop_thinking(self) -> None:
        if self._moving:
            self._moving.cancel()


async def play(ports: list[int], size: int, seconds: float) -> Figures:
    figures, players, sockets = Figures(), [], []
    for number in range(size):
        url = f"ws://127.0.0.1:{ports[number % len(ports)]}/ws"
        sockets.append(await connect(url, proxy=None, compression=None, ping_interval=None))
        players.append(Player(sockets[-1], number, figures))
        await players[-1].ask("hello", token=secrets.token_hex(32), name=f"Player {number:04}")
    terms = {"name": "Arena", "game": "kalah", "clock": {"initial": 180}, "minutes": 60}
    made = await players[0].ask("create_tournament", system="arena", **terms)
    for player in players:
        await player.ask("join_tournament", tournament=made["tournament"])
    await players[0].ask("start_tournament", tournament=made["tournament"])
    await asyncio.sleep(seconds)
    for player in players:
        player.reading.cancel()
        player.stop_thinking()
        if player.free_since:  # Or someone who is never paired would not count.
            figures.waits.append(time.monotonic() - player.free_since)
    for socket in sockets:
        socket.transport.abort()
    return figures


def measure(size: int, seconds: float) -> Figures:
    with (
        redirect_stdout(io.StringIO()),  # The processes print their logs as they end.
        tempfile.TemporaryDirectory() as folder,
        Redis(Path(folder)) as redis,
        Parlour("--redis", redis.url) as one,
        Parlour("--redis", redis.url) as other,
    ):
        return uvloop.run(play([one.port, other.port], size, seconds))


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.arena", description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--seconds", type=float, default=120, help="of play, for each field")
    flags = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    heads = "players", "waits", "median s", "p99 s", "most s", "bytes/change", "most bytes"
    rows = [COLUMNS.format(*heads, "bytes/second")]
    for size in flags.players:
        figures = measure(size, flags.seconds)
        if figures.errors:
            raise SystemExit(f"Requests were refused: {set(figures.errors)}")
        cuts, frames = quantiles(figures.waits, n=100, method="inclusive"), figures.frames
        times = (f"{value:.2f}" for value in (cuts[49], cuts[98], max(figures.waits)))
        sizes = round(mean(frames)), max(frames), round(sum(frames) / size / flags.seconds)
        rows.append(COLUMNS.format(size, len(figures.waits), *times, *sizes))
    print("\n".join(rows))


if __name__ == "__main__":
    main()
