"""`make strength ARGS=--help`"""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from bench.strength import latency, perfect
from bench.strength.matches import Match, Result, play
from parlour.bots.budget import LONGEST_THOUGHT
from parlour.bots.engines import ENGINES

app = typer.Typer(add_completion=False, no_args_is_help=True)

Results = Annotated[Path, typer.Option(help="Games are added here, and not played twice.")]
Games = Annotated[int, typer.Option(help="For each pairing, in each game.")]
Seconds = Annotated[float, typer.Option(help="Less than 1 handicaps level 5, for a quicker run.")]
RESULTS = Path("strength-results.jsonl")


def pairings(
    levels: Iterable[tuple[int, str]], games: int, seconds: float = LONGEST_THOUGHT
) -> Iterator[Match]:
    for level, rival in levels:
        for number in range(games):
            for game_id in ENGINES:
                yield Match(game_id, level, rival, number, seconds)


def play_and_report(matches: Iterable[Match], file: Path) -> None:
    file.touch()
    known = {r.match: r for r in msgspec.json.Decoder(Result).decode_lines(file.read_bytes())}
    rows: dict[str, list[Result]] = defaultdict(list)
    for match in matches:
        if match not in known:
            known[match] = play(match)
            with file.open("ab") as out:
                out.write(msgspec.json.encode(known[match]) + b"\n")
        rows[f"{match.game}: level {match.level} against {match.rival}"].append(known[match])
    for name, results in sorted(rows.items()):
        points = [result.points for result in results]
        tally = "-".join(str(points.count(outcome)) for outcome in (1, 0.5, 0))
        margin = statistics.mean(result.margin for result in results)
        print(f"{name:34} {tally:>9} {statistics.mean(points):6.1%}  mean margin {margin:+.1f}")


def report_solutions(solutions: Iterable[perfect.Solution]) -> None:
    seconds, nodes, wrong = 0.0, 0, 0
    for found in solutions:
        print(
            f"{found.name:22} {found.margin:+4.0f} by {found.move:2} {found.seconds:6.2f} s"
            f" {found.nodes:10,} nodes {'' if found.right else 'WRONG'}"
        )
        seconds, nodes, wrong = (
            seconds + found.seconds,
            nodes + found.nodes,
            wrong + (not found.right),
        )
    print(f"{seconds:.1f} s, {nodes:,} nodes, {nodes / seconds:,.0f} a second, {wrong} wrong")
    if wrong:
        raise typer.Exit(1)


@app.command()
def mcts(games: Games = 40, seconds: Seconds = LONGEST_THOUGHT, results: Results = RESULTS) -> None:
    """Level 5 against OpenSpiel's MCTS bot. Takes about an hour."""
    play_and_report(pairings([(5, "mcts")], games, seconds), results)


@app.command()
def ladder(
    games: Games = 100,
    top_games: Games = 10,
    seconds: Seconds = LONGEST_THOUGHT,
    results: Results = RESULTS,
) -> None:
    """Each level against the one below. Level 5 plays only `--top-games`."""
    lower = [(1, "random"), *((level, f"level {level - 1}") for level in (2, 3, 4))]
    play_and_report(
        [*pairings(lower, games), *pairings([(5, "level 4")], top_games, seconds)], results
    )


@app.command()
def kalah() -> None:
    """Solve Kalah up to 4 pits of 4 stones."""
    report_solutions(perfect.kalah_margins())


@app.command()
def ffo(problems: Path = Path("../shared/games/reversi/ffo.jsonl")) -> None:
    """Solve the FFO Reversi endgames 1 to 19."""
    report_solutions(perfect.ffo_problems(problems, range(1, 20)))


@app.command("latency")
def compare_latency(runs: int = 5, seconds: float = 8) -> None:
    """People's moves, with and without 20 games against level 5. Needs an idle machine."""
    latency.compare(runs, seconds)


@app.command()
def train() -> None:
    """Learn all evaluation weights afresh, and write them into the source tree."""
    from bench.strength import train_mancala, train_reversi

    for capture in ("always", "nonempty", "never"):
        train_mancala.train(f"kalah-{capture}", rounds=6)
    train_mancala.train("oware", rounds=14)
    train_reversi.train()


if __name__ == "__main__":
    app()
