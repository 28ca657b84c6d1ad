"""A move's CPU time and frames, Lorenzo against Kalah: `python -m bench.lorenzo.cost`. Linux only.

Random games go through a real `parlour serve` on the embedded store, with a socket for each player
and one spectator. Only the server's CPU time counts, so the figures bear a busy machine.
"""

import argparse
import asyncio
import json
import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

import msgspec

from parlour.bots.generic import onward
from parlour.games.registry import GAMES
from tests.support.processes import Parlour
from tests.support.wire import open_socket

TABLES = (("kalah", 2), ("lorenzo", 2), ("lorenzo", 4))


@dataclass
class Sample:
    moves: int = 0
    seconds: float = 0
    to_mover: list[int] = field(default_factory=list)
    to_spectator: list[int] = field(default_factory=list)


def cpu_seconds(server: Parlour) -> float:
    fields = Path(f"/proc/{server.popen.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def size(frame: object) -> int:
    return len(json.dumps(frame, separators=(",", ":"), ensure_ascii=False).encode())


async def play(server: Parlour, game: str, seats: int, sample: Sample, moves: int) -> None:
    """One table, playing whole games until the sample has that many moves."""
    clients = [await (await open_socket(server)).hello() for _ in range(seats + 1)]
    *players, spectator = clients
    chance = Random()
    while sample.moves < moves:
        room = await players[0].create(game, seats=seats)
        await spectator.do("watch", room=room)
        for player in players[1:]:
            await player.do("join", room=room)
        state = await spectator.state(room, status="playing")
        while state["status"] == "playing":
            mover = players[state["to_move"][0]]
            own = await mover.state(room, version=state["version"])
            sample.to_mover.append(size(own))
            sample.to_spectator.append(size(state))
            own = await mover.move(room, chance.choice(onward(own["legal"])))
            state = await spectator.state(room, version=own["version"])
            sample.moves += 1
            for client in clients:
                del client.messages[:-10]
        for client in clients:
            await client.do("leave", room=room)
    for client in clients:
        await client.close()


async def measure(server: Parlour, game: str, seats: int, tables: int, moves: int) -> Sample:
    sample, before = Sample(), cpu_seconds(server)
    await asyncio.gather(*(play(server, game, seats, sample, moves) for _ in range(tables)))
    sample.seconds = cpu_seconds(server) - before
    return sample


def rules_alone(game_id: str, seats: int, moves: int) -> float:
    """The CPU seconds of a move without a server: playing, storing, and a frame for each viewer."""
    game, chance, played = GAMES[game_id], Random(0), 0
    before = time.process_time()
    while played < moves:
        state = game.setup(game.options_type(), seats, str(played))
        while movers := game.to_move(state):
            move = chance.choice(onward(game.legal(state, movers[0])))
            step = game.play(state, movers[0], move)
            state, played = step.state, played + 1
            msgspec.msgpack.encode(state)
            for viewer in (None, *range(seats)) if game.has_secrets(state) else (None,):
                msgspec.json.encode((game.view(state, viewer), step.events))
    return (time.process_time() - before) / played


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=8, help="games at once")
    parser.add_argument("--moves", type=int, default=1000, help="at least, in each run")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    samples: dict[tuple[str, int], list[Sample]] = {table: [] for table in TABLES}
    with TemporaryDirectory() as folder, Parlour("--data", folder) as server:
        for _ in range(args.runs):
            for table in TABLES:
                samples[table].append(await measure(server, *table, args.tables, args.moves))
    costs = {
        table: median(run.seconds / run.moves for run in runs) for table, runs in samples.items()
    }
    for (game, seats), runs in samples.items():
        own = [frame for run in runs for frame in run.to_mover]
        public = [frame for run in runs for frame in run.to_spectator]
        cost = costs[game, seats]
        bare = median(rules_alone(game, seats, args.moves) for _ in runs)
        print(
            f"{game}, {seats} seats: {cost * 1e6:.0f} µs a move, "
            f"{cost / costs[TABLES[0]]:.1f} times Kalah (rules alone: {bare * 1e6:.0f} µs); "
            f"the mover's frame {mean(own):.0f} bytes (at most {max(own)}), "
            f"a spectator's {mean(public):.0f} (at most {max(public)})"
        )


if __name__ == "__main__":
    asyncio.run(main())
