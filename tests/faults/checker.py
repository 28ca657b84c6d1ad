"""Holds what the clients saw against what the store kept."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from parlour.formats.saved_game import WITHDRAWAL
from tests.faults.history import Attempt, Final

EXPECTED_ERRORS = {
    "unavailable",
    "stale",
    "not_playing",
    "not_allowed",
    "room_full",
    "limit_reached",  # On a busy machine a deal can outlast its worker's time.
}
LOSSES = {"lost move", "lost version", "false ok", "fork", "changed result", "lost room"}
LOSSES |= {"miscount", "decided on time"}  # A counted ending may be lost, or a move in time.
"""What follows when the store itself goes back."""
NOTHING = Final(0, [], None, replays=True)


class Finding(NamedTuple):
    kind: str
    detail: str


def check(history):
    findings = [Finding("stale socket", laggard) for laggard in history.laggards]
    for code in history.errors.keys() - EXPECTED_ERRORS:
        kind = "lost room" if code == "no_such_room" else "unexpected error"
        findings.append(Finding(kind, f"{code}, {history.errors[code]} times"))
    for name, room in history.rooms.items():
        final = history.finals.get(name, NOTHING)
        for rule in (_seen_moves, _stored_moves, _versions, _results, _clocks):
            findings += [Finding(kind, f"{name}: {detail}") for kind, detail in rule(room, final)]
    return findings


def lines_of(final):
    """The moves as they stood before each takeback, and at the end."""
    lines = [[]]
    for kept, moves in final.entries:
        if moves:
            lines[-1][kept:] = moves
        else:
            lines.append(lines[-1][:kept])
    return lines


def _seen_moves(room, final):
    """Every move that anyone saw is in its place."""
    lines = lines_of(final)
    # A move that was lost and then made again differs from the first in its time.
    kept = defaultdict(dict)
    for seen in room.sightings:
        if seen.last:
            line = lines[seen.rewinds] if seen.rewinds < len(lines) else []
            seat, *spellings = line[seen.ply - 1] if seen.ply <= len(line) else [None]
            fits = seen.last[0] == seat and seen.last[1] in spellings
            times = kept[seen.rewinds, seen.ply]
            times[seen.moved] = times.get(seen.moved, True) and fits
    for (_, ply), times in kept.items():
        for _ in range(len(times) - any(times.values())):
            yield "lost move", f"move {ply} was seen, and is not in the record"


def _stored_moves(room, final):
    """Each stored move was asked for at that very point, so none is there twice."""
    seqs, rewinds, length, played = Counter(), 0, 0, set()
    for kept, moves in final.entries:
        rewinds += not moves
        if moves and kept != length:
            yield "broken log", f"move {kept + 1} follows move {length}"
        length = kept + len(moves)
        for seat, move, _ in moves:
            if move != WITHDRAWAL:
                played.add(attempt := Attempt(seat, seqs[seat] + rewinds, move))
                seqs[seat] += 1
                if attempt not in room.sent and seat not in room.bots:
                    yield "unasked move", f"nobody sent {attempt}"
    if not final.replays:
        yield "broken log", "the moves don't lead to the stored position"
    for attempt, count in Counter(room.accepted).items():
        if count != (attempt in played):
            yield (
                "false ok",
                f"{attempt} got {count} ok, and is stored {int(attempt in played)} times",
            )


def _versions(room, final):
    """A version names one state, and only rises on a socket."""
    frames, facts = defaultdict(set), defaultdict(set)
    for seen in room.sightings:
        frames[seen.version, seen.viewer].add(seen.digest)
        facts[seen.version].add((seen.rewinds, seen.ply, seen.moved, seen.result))
    forks = {version for (version, _), digests in frames.items() if len(digests) > 1}
    for version in sorted(forks | {version for version, told in facts.items() if len(told) > 1}):
        yield "fork", f"version {version} was seen with different states"
    if max(facts, default=0) > final.version:
        yield "lost version", f"version {max(facts)} was seen, and the store has {final.version}"
    for versions in room.versions:
        for before, after in pairwise(versions):
            if after < before:
                yield "falling version", f"a socket got version {after} after {before}"


def _results(room, final):
    """A game ends once, and stays as it ended."""
    endings = [seen for seen in room.sightings if seen.result]
    if endings:
        first = min(seen.version for seen in endings)
        later = {(seen.ply, seen.result) for seen in room.sightings if seen.version >= first}
        if later != {(len(lines_of(final)[-1]), final.result)}:
            yield "changed result", f"seen as {later}, and stored as {final.result}"


def _clocks(room, final):
    """The players move well within their time, so only a fault could make a flag fall."""
    ending = next((seen.result for seen in room.sightings if seen.result), b"")
    if not room.dawdled and (b"timeout" in ending or b"aborted" in ending):
        yield "decided on time", ending.decode()
