"""A class's reviews, here and in the last release: how deep they look and how long they take."""

import asyncio
import itertools
import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench.strength.latency import PARLOUR, player_at, serving
from bench.strength.release import Release
from parlour.bots.budget import Budget
from parlour.bots.engines import ENGINES, engine_move
from parlour.bots.memory import shared_memory
from parlour.bots.review import weigh
from parlour.bots.search import TO_THE_END
from parlour.games.registry import GAMES

Moves = list[tuple[int, str]]


def pupils_games(count: int) -> Iterator[tuple[str, Moves]]:
    """Level 2 against itself, at each game in turn."""
    for number, game_id in zip(range(count), itertools.cycle(ENGINES)):
        game, chance, moves = GAMES[game_id], Random(number), Moves()
        state = game.setup(game.options_type(), 2, "")
        while game.to_move(state):
            moves.append((state.turn, engine_move(ENGINES[game_id], state, 2, Budget(60), chance)))
            state = game.play(state, *moves[-1]).state
        yield game_id, moves


def compare_depths(release: Release, count: int) -> None:
    shared_memory()
    for game_id, moves in pupils_games(count):
        game, gains = GAMES[game_id], []
        state = game.setup(game.options_type(), 2, "")
        our_time, their_time, our_proofs, their_proofs, shallower = 0.0, 0.0, 0, 0, 0
        for number, (seat, move) in enumerate(moves, 1):
            start = time.process_time()
            ours = weigh(game_id, state, move).depth
            our_time += time.process_time() - start
            theirs, seconds = release.ask("review", game_id, moves[:number])
            their_time += seconds
            our_proofs += ours == TO_THE_END
            their_proofs += theirs == TO_THE_END
            shallower += ours < theirs
            if TO_THE_END not in (ours, theirs):
                gains.append(ours - theirs)
            state = game.play(state, seat, move).state
        print(
            f"{game_id}, {len(moves)} moves: {our_time:.2f} s against {their_time:.2f} s;"
            f" {our_proofs} exact against {their_proofs}; the others"
            f" {statistics.median(gains):+g} plies deeper at the median; {shallower} less deep"
        )


def family(pid: int) -> Iterator[Path]:
    """Linux's folders for a process and all that it has started."""
    yield (folder := Path("/proc", str(pid)))
    for children in folder.glob("task/*/children"):
        for child in children.read_text().split():
            yield from family(int(child))


def cpu_seconds(pid: int) -> float:
    stats = ((folder / "stat").read_text().rpartition(")")[2].split() for folder in family(pid))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def most_megabytes(pid: int) -> float:
    _, *workers = family(pid)
    statuses = ((folder / "status").read_text() for folder in workers)
    return max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) * 1024 / 1e6


async def review_at_once(url: str, games: list[tuple[str, Moves]]) -> list[tuple[float, int]]:
    """For each, the seconds until it was whole or given up, and how many moves were judged."""

    async def review(game_id: str, moves: Moves) -> tuple[float, int]:
        record = {
            "format": 1,
            "game": game_id,
            "options": {},
            "moves": [{"seat": seat, "move": move} for seat, move in moves],
            "result": {"winners": [], "scores": [], "reason": "finished"},
        }
        async with player_at(url, 0) as player:
            await player.ask("review_record", record=record)
            while True:
                if (news := await player.hear())["type"] == "review":
                    judged = news["start"] + len(news["moves"])
                    if judged == len(moves) or "problem" in news:
                        return time.monotonic() - start, judged

    start = time.monotonic()
    return sorted(await asyncio.gather(*itertools.starmap(review, games)))


def compare_times(venv: Path | None, count: int) -> None:
    games = list(pupils_games(count))
    total = sum(len(moves) for _, moves in games)
    print(f"{count} reviews at once, of {total:,} moves")
    versions = {"now": PARLOUR} | ({"release": venv / "bin" / "parlour"} if venv else {})
    for name, parlour in versions.items():
        with serving(parlour) as (url, pid):
            before = cpu_seconds(pid)
            ends, judged = zip(*asyncio.run(review_at_once(url, games)), strict=True)
            # Only the release may give one up, or ours could look fast by failing.
            assert name == "release" or sum(judged) == total, "a review was given up"
            print(
                f"{name}: {sum(judged):,} moves judged in {cpu_seconds(pid) - before:.1f} CPU-s;"
                f" the first after {ends[0]:.1f} s,"
                f" half after {statistics.median(ends):.1f} s, the last after {ends[-1]:.1f} s;"
                f" the largest worker took {most_megabytes(pid):.0f} MB"
            )
