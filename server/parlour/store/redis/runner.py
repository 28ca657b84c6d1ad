"""Sends calls to whichever servers hold their keys, and reports each failure."""

from collections.abc import Sequence
from typing import Any

from parlour.store.problems import Problems
from parlour.store.redis.calls import Call, Script, Word
from parlour.store.redis.errors import diagnose
from parlour.store.redis.server import Wait
from parlour.store.redis.topology import Topology
from parlour.store.store import PartialFailure, Postponed, Unavailable


class Runner:
    def __init__(self, topology: Topology, problems: Problems) -> None:
        self._topology, self._problems = topology, problems

    async def run(self, calls: Sequence[Call], wait: Wait, *, patient: bool = True) -> list[Any]:
        """For each call, its reply or an Unavailable."""
        replies = await self._topology.run(calls, wait, patient=patient)
        for reply in replies:
            if isinstance(reply, Unavailable) and not isinstance(reply, Postponed):
                self._problems.report(diagnose(reply), reply)
        return replies

    async def one(self, call: Call, wait: Wait) -> Any:
        return all_or_raise(await self.run([call], wait))[0]

    async def each(self, script: Script, keys: Sequence[str], wait: Wait, *args: Word) -> list[Any]:
        """Run a script that gives a result for each key."""
        if not self._topology.sharded:
            return list(await self.one(script(keys, *args), wait)) if keys else []
        # One at a time, since a slot that is moving may have only some of them.
        replies = await self.run([script([key], *args) for key in keys], wait)
        return all_or_raise([r if isinstance(r, Unavailable) else r[0] for r in replies])


def all_or_raise(results: list[Any]) -> list[Any]:
    if failures := [result for result in results if isinstance(result, Unavailable)]:
        alike = len(failures) == len(results) and not any(
            isinstance(failure, Postponed) for failure in failures
        )
        raise type(failures[0])(*failures[0].args) if alike else PartialFailure(results)
    return results
