"""One run: clients play on a rig while faults strike, and then the checker has its say."""

import asyncio
import itertools
import time
from collections import Counter
from dataclasses import dataclass

from tests.faults import audit, tournament_audit
from tests.faults.checker import Finding, check
from tests.faults.history import History
from tests.faults.leagues import League
from tests.faults.players import Crowd
from tests.faults.rigs import RIGS

BRISK, LEISURELY = 0.01, 0.25
MOVES_BETWEEN_FAULTS = 20
STANDSTILL = 90
"""Seconds without a move after which the service is taken not to have recovered."""


@dataclass
class Trial:
    rig: str
    moves: int
    faults: int
    """At least so many of each."""
    seed: int = 1
    parties: int = 10
    leagues: int = 0
    """Each plays one rated tournament after another."""
    nodes: int | None = None
    lanes: tuple | None = None
    """These two take the place of the rig's own."""
    without: str | None = None
    """A safeguard, as weakened.py names it."""
    long_freeze: float = 4
    """Seconds for `freeze_deliverer`. Other nodes take its work over after 3."""
    patience: float = 30
    """Seconds for the sockets to catch up at the end."""


@dataclass
class Report:
    trial: Trial
    history: History
    faults: Counter
    findings: list
    seconds: float
    tournaments: Counter
    """How many of each system were played to their end, and how many "games" were rated."""

    def count(self, kind):
        return sum(finding.kind == kind for finding in self.findings)


async def run(trial, folder):
    history, struck, started = History(), Counter(), time.monotonic()
    async with RIGS[trial.rig](trial, folder, history) as rig:
        rig.crowd = crowd = Crowd(rig.nodes, history, trial.seed, trial.parties)
        competitors = [
            one for n in range(trial.leagues) for one in League(crowd, trial.seed, n).members
        ]
        crowd.members += competitors
        async with asyncio.TaskGroup() as tasks:
            lives = [tasks.create_task(member.live()) for member in competitors]
            async with asyncio.timeout(STANDSTILL):
                await asyncio.gather(*(one.is_registered.wait() for one in competitors))
            lives += [tasks.create_task(m.live()) for party in crowd.parties for m in party.members]
            storm = tasks.create_task(_storm(trial, rig, struck))
            findings = await _supervise(trial, rig, storm, struck)
            await rig.last_word()
            store = await audit.opened(rig.store())
            history.laggards = await audit.laggards(crowd, store, trial.patience)
            crowd.present = False
            for life in lives:
                life.cancel()
        history.finals = await audit.finals(history.rooms, store)
        miscounts = await audit.miscounts(store, trial.patience)
        findings += [Finding("miscount", detail) for detail in miscounts]
        found, played = await tournament_audit.settled(store, history, trial.patience)
        findings += found
        await store.close()
        for log in (node.output() for node in rig.nodes):
            if "Traceback" in log:
                findings.append(Finding("crash", log[log.index("Traceback") :][:3000]))
    if rig.backup.exists():
        async with audit.restored(rig.backup, folder / "restored", 30) as store:
            miscounts = await audit.miscounts(store, 30)
            miscounts += map(str, (await tournament_audit.settled(store, None, 30))[0])
        findings += [Finding("miscount in a backup", detail) for detail in miscounts]
    seconds = time.monotonic() - started
    return Report(trial, history, struck, findings + check(history), seconds, played)


async def _supervise(trial, rig, storm, struck):
    """Keeps the moves in step with the faults, so that neither is spent before the other."""
    history, moves, since = rig.history, 0, time.monotonic()
    while not storm.done():
        share = (struck.total() + 2) / (trial.faults + 1)
        rig.crowd.pause = LEISURELY if history.moves > share * trial.moves else BRISK
        if history.moves > moves:
            moves, since = history.moves, time.monotonic()
        elif time.monotonic() - since > STANDSTILL:
            storm.cancel()
            return [Finding("standstill", f"no move for {STANDSTILL} s, after {dict(struck)}")]
        await asyncio.sleep(0.05)
    return []


async def _storm(trial, rig, struck):
    async def strike(lane):
        # Every kind of fault comes at least once.
        for number, fault in enumerate(itertools.cycle(lane)):
            due = trial.moves * (struck.total() + 1) // (trial.faults + 1)
            await rig.moves_are_seen(
                max(MOVES_BETWEEN_FAULTS, min(due, trial.moves) - history.moves)
            )
            if number >= len(lane) and struck.total() >= trial.faults:
                return
            struck[fault] += 1
            print(f"{time.strftime('%X')} fault {struck.total()}, move {history.moves}: {fault}")
            try:
                async with asyncio.timeout(2 * STANDSTILL):
                    await getattr(rig, fault)()
            except TimeoutError:
                raise TimeoutError(f"{fault} never came to an end") from None

    history = rig.history
    async with asyncio.TaskGroup() as lanes:
        for lane in trial.lanes or rig.lanes:
            lanes.create_task(strike(lane))
    await rig.moves_are_seen(max(MOVES_BETWEEN_FAULTS, trial.moves - history.moves))
