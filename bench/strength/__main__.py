"""`make strength ARGS=--help`"""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from bench.strength import latency, perfect, reviews
from bench.strength.matches import Match, Result, play
from bench.strength.release import Release, released
from parlour.bots.budget import LONGEST_THOUGHT
from parlour.bots.engines import ENGINES

app = typer.Typer(add_completion=False, no_args_is_help=True)

Results = Annotated[Path, typer.Option(help="Games are added here, and not played twice.")]
Games = Annotated[int, typer.Option(help="For each pairing, in each game.")]
Seconds = Annotated[float, typer.Option(help="Less than 1 handicaps level 5, for a quicker run.")]
Venv = Annotated[Path, typer.Argument(exists=True, help="Has the last release installed.")]
Only = Annotated[list[str] | None, typer.Option("--game", help="Only these games.")]
RESULTS = Path("strength-results.jsonl")
PROBLEMS = Path("../shared/games/reversi/ffo.jsonl")
SMALL_FFO, LARGE_FFO = range(1, 20), range(40, 45)


def pairings(
    levels: Iterable[tuple[int, str]], games: int, seconds: float = LONGEST_THOUGHT
) -> Iterator[Match]:
    for level, rival in levels:
        for number in range(games):
            for game_id in ENGINES:
                yield Match(game_id, level, rival, number, seconds)


def play_and_report(matches: Iterable[Match], file: Path, release: Release | None = None) -> None:
    file.touch()
    known = {r.match: r for r in msgspec.json.Decoder(Result).decode_lines(file.read_bytes())}
    rows: dict[str, list[Result]] = defaultdict(list)
    for match in matches:
        if match not in known:
            known[match] = play(match, release)
            with file.open("ab") as out:
                out.write(msgspec.json.encode(known[match]) + b"\n")
        rows[f"{match.game}: level {match.level} against {match.rival}"].append(known[match])
    for name, results in sorted(rows.items()):
        points = [result.points for result in results]
        tally = "-".join(str(points.count(outcome)) for outcome in (1, 0.5, 0))
        margin = statistics.mean(result.margin for result in results)
        print(f"{name:34} {tally:>9} {statistics.mean(points):6.1%}  mean margin {margin:+.1f}")


def report_solutions(solutions: Iterable[perfect.Solution]) -> float:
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
    print(f"{seconds:.2f} s, {nodes:,} nodes, {nodes / seconds:,.0f} a second, {wrong} wrong")
    if wrong:
        raise typer.Exit(1)
    return seconds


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
    """Solve Kalah up to 4 pits of 4 stones, then 5 of 4, 6 of 3 and 6 of 4."""
    report_solutions(perfect.kalah_margins())
    report_solutions(perfect.large_kalah_margins())


@app.command()
def ffo(problems: Path = PROBLEMS, release: Path | None = None) -> None:
    """Solve the FFO Reversi endgames 1 to 19, also by a release, and then 40 to 44."""
    ours = report_solutions(perfect.ffo_problems(problems, SMALL_FFO))
    if release:
        with released(release) as rival:
            states = (problem.state() for problem in perfect.problems_in(problems, SMALL_FFO))
            theirs = sum(rival.ask("seconds_to_solve", state.discs, state.turn) for state in states)
        print(f"The release: {theirs:.2f} s, or {theirs / ours:.0f} times as long")
    report_solutions(perfect.ffo_problems(problems, LARGE_FFO))


@app.command()
def matches(
    release: Venv,
    games: Games = 100,
    seconds: Seconds = LONGEST_THOUGHT,
    level: int = 5,
    only: Only = None,
    results: Results = RESULTS,
) -> None:
    """A level against the same level of the release. Takes about five hours."""
    chosen = pairings([(level, "release")], games, seconds)
    with released(release) as rival:
        play_and_report((m for m in chosen if m.game in (only or ENGINES)), results, rival)


@app.command("reviews")
def compare_reviews(release: Path | None = None, count: int = 40, for_depth: int = 3) -> None:
    """The time for many reviews asked at once. With a release, also its time, and their depths."""
    if release:
        with released(release) as rival:
            reviews.compare_depths(rival, for_depth)
    reviews.compare_times(release, count)


@app.command()
def table(
    release: Venv, games: Games = 100, seconds: Seconds = LONGEST_THOUGHT, problems: Path = PROBLEMS
) -> None:
    """All that is compared with the release: ffo, kalah, reviews and matches. Takes hours."""
    ffo(problems, release)
    kalah()
    compare_reviews(release)
    matches(release, games, seconds)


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
