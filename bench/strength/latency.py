"""How long people wait for their moves to be confirmed, with and without bots at work."""

import asyncio
import itertools
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from parlour.bots.engines import ENGINES

PARLOUR = Path(sys.executable).with_name("parlour")
PEOPLE = 20
MOVES_PER_SECOND = 200
BOT_GAMES = 20
SETTLING_SECONDS = 2


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    bot_moves: int = 0


@contextmanager
def serving(parlour: Path = PARLOUR) -> Iterator[tuple[str, int]]:
    """Its socket's address, and its process id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as data:
        flags = ["--host", "127.0.0.1", "--port", str(port), "--data", data, "--no-rate-limits"]
        with subprocess.Popen([parlour, "serve", *flags], stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout and server.stdout.readline(), "the server did not start"
                yield f"ws://127.0.0.1:{port}/ws", server.pid
            finally:
                server.terminate()


class Player:
    def __init__(self, link: ClientConnection, seed: int) -> None:
        self.link = link
        self.chance = Random(seed)
        self.state: dict[str, Any] = {}

    async def hear(self) -> dict[str, Any]:
        message: dict[str, Any] = msgspec.json.decode(await self.link.recv())
        assert message["type"] != "error", message
        if message["type"] == "state":
            self.state = message
        return message

    async def ask(self, kind: str, **fields: Any) -> None:
        await self.link.send(msgspec.json.encode({"type": kind, "id": 1, **fields}), text=True)
        while "id" not in await self.hear():
            pass

    async def move(self) -> None:
        state, seat = self.state, self.state["to_move"][0]
        move, seq = self.chance.choice(state["legal"]), state["seats"][seat]["seq"]
        await self.ask("move", room=state["room"], seat=seat, seq=seq, move=move)


@asynccontextmanager
async def player_at(url: str, seed: int) -> AsyncIterator[Player]:
    async with connect(url, proxy=None, close_timeout=0.1) as link:
        player = Player(link, seed)
        await player.ask("hello")
        yield player


async def play_as_people(url: str, seed: int, tally: Tally) -> None:
    async with player_at(url, seed) as player:
        while True:
            await player.ask("create", game="kalah", local=True)
            while player.state["to_move"]:
                await asyncio.sleep(player.chance.expovariate(MOVES_PER_SECOND / PEOPLE))
                start = time.perf_counter()
                await player.move()
                tally.latencies.append(time.perf_counter() - start)


async def play_a_bot(url: str, seed: int, game_id: str, tally: Tally) -> None:
    """Answers at once, so the bot always has a move to think about."""
    async with player_at(url, seed) as player:
        while True:
            await player.ask("create", game=game_id)
            await player.ask("add_bot", room=player.state["room"], level=5)
            while player.state["to_move"]:
                if player.state["to_move"] == [0]:
                    await player.move()
                elif (await player.hear())["type"] == "state":
                    tally.bot_moves += 1


async def measure(bot_games: int, seconds: float, url: str) -> Tally:
    tally, games = Tally(), itertools.cycle(ENGINES)
    async with asyncio.TaskGroup() as group:
        work = [play_as_people(url, seed, tally) for seed in range(PEOPLE)]
        work += [play_a_bot(url, seed, next(games), tally) for seed in range(bot_games)]
        tasks = [group.create_task(one) for one in work]
        await asyncio.sleep(SETTLING_SECONDS)
        tally.latencies, tally.bot_moves = [], 0
        await asyncio.sleep(seconds)
        for task in tasks:
            task.cancel()
    return tally


def compare(runs: int, seconds: float) -> None:
    p99s: dict[int, list[float]] = {0: [], BOT_GAMES: []}
    for _, bot_games in itertools.product(range(runs), p99s):
        with serving() as (url, _pid):
            tally = asyncio.run(measure(bot_games, seconds, url))
        cuts = [1000 * cut for cut in statistics.quantiles(tally.latencies, n=100)]
        p99s[bot_games].append(cuts[98])
        print(
            f"{bot_games:2} bot games: p50 {cuts[49]:.2f} ms, p99 {cuts[98]:.2f} ms"
            f" over {len(tally.latencies)} moves; the bots made {tally.bot_moves}"
        )
    calm, busy = map(statistics.median, p99s.values())
    print(f"median p99: {calm:.2f} ms without, {busy:.2f} ms with: {busy / calm:.2f} times")
