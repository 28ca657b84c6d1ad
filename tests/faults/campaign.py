"""The long run: `make faults`. Each rig has a process of its own, and they run side by side."""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

import msgspec
import uvloop

from parlour.runtime.viewer import SERVICE_RESTART
from tests.faults.checker import LOSSES
from tests.faults.trial import Trial, run

SIZES = {
    "redis": (45_000, 120),
    "embedded": (27_000, 25),
    "cluster": (14_000, 35),
    "sentinel": (14_000, 22),
    "sentinel-no-wait": (4_000, 6),
}
"""Moves and faults. The last makes no promise, so it is left out of the totals."""
COLUMNS = "{:<17}{:>8}{:>7}{:>8}{:>11}{:>7}{:>12}{:>9}"


def attempt(trial, folder):
    """Returns a row of the summary, the faults, and the findings that are against the promise."""
    folder.mkdir()
    with (folder / "processes.log").open("w", buffering=1) as log, redirect_stdout(log):
        report = uvloop.run(run(trial, folder / "data"))
    history, tolerated = report.history, LOSSES if trial.rig == "sentinel-no-wait" else ()
    failures = [finding for finding in report.findings if finding.kind not in tolerated]
    if failures:
        (folder / "history.json").write_bytes(msgspec.json.encode(history, enc_hook=dict))
    lost = report.count("lost move")
    counts = [history.moves, len(history.rooms), report.faults.total(), lost]
    counts += [history.closes[SERVICE_RESTART], len(failures)]
    return counts, report.faults, failures, report.seconds, report.tournaments


def main():
    parser = argparse.ArgumentParser("make faults ARGS=", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rig", action="append", choices=SIZES, help="only this one; repeatable")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the moves and faults")
    # With more, the players would be starved of CPU and lose on time by themselves.
    parser.add_argument("--jobs", type=int, default=os.cpu_count() + 1, help="rigs to run at once")
    flags = parser.parse_args()
    folder, started = Path(tempfile.mkdtemp(prefix="parlour-faults-")), time.monotonic()
    print(f"Seed {flags.seed}. Data and logs are in {folder}, and stay if anything fails.\n")
    print(
        COLUMNS.format(
            "rig", "moves", "games", "faults", "lost moves", "1012s", "violations", "seconds"
        )
    )
    totals, struck, failures, tournaments = [0] * 6, Counter(), [], {}
    with ProcessPoolExecutor(flags.jobs, multiprocessing.get_context("spawn")) as pool:
        runs = {}
        for rig in flags.rig or SIZES:
            moves, faults = (round(size * flags.scale) for size in SIZES[rig])
            leagues = 0 if rig == "sentinel-no-wait" else 4
            trial = Trial(rig, moves, faults, flags.seed, parties=20, leagues=leagues)
            runs[rig] = pool.submit(attempt, trial, folder / rig)
        for rig, running in runs.items():
            try:
                counts, faults, found, seconds, tournaments[rig] = running.result()
            except Exception as error:
                failures.append(f"{rig}: the run broke off\n{error.__cause__ or repr(error)}")
                continue
            print(COLUMNS.format(rig, *counts, round(seconds)), flush=True)
            failures += [f"{rig}: {kind}: {detail}" for kind, detail in found[:10]]
            if rig != "sentinel-no-wait":
                totals = [total + count for total, count in zip(totals, counts, strict=True)]
                struck += faults
    print(COLUMNS.format("promised, in all", *totals, round(time.monotonic() - started)))
    print("\n" + ", ".join(f"{name.replace('_', ' ')} {n}" for name, n in struck.most_common()))
    print("\nRated tournaments played to their end, and rated games:")
    for rig, played in tournaments.items():
        print(f"{rig:<17}" + ", ".join(f"{name} {n}" for name, n in sorted(played.items())))
    if failures:
        sys.exit("\n" + "\n".join(failures))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
