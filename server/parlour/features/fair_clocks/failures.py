"""Which nodes have failed a player, and when."""

import asyncio
from collections.abc import Sequence, Set

from parlour.features.fair_clocks.holds import NodeLost
from parlour.runtime.backup import COMMAND
from parlour.runtime.batcher import Batcher
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.topics import Topics
from parlour.store.store import OUTAGE

HOLD = 10_000
"""How long a clock waits for a player whose node has gone."""
ANSWER_SECONDS = 0.3
"""A node that is asked for a heartbeat, and sends none in this time, is not serving."""


def topic_of(node: str) -> str:
    return f"clocks.{node}"


class Failures:
    def __init__(self, heartbeat: Heartbeat, topics: Topics) -> None:
        self._heartbeat, self._topics = heartbeat, topics
        self._started = heartbeat.now()
        self._roll_calls = Batcher(self._call_roll)

    async def holds_for(self, nodes: Set[str]) -> list[NodeLost]:
        """`nodes` say that they have the player. If none does, any node may have lost them."""
        beat = self._heartbeat
        others = (nodes or beat.last_beats.keys()) - {beat.node, COMMAND}
        failed = others - beat.living
        if asked := others & beat.living:
            failed |= await self._roll_calls.ask(asked)
        return [self._hold_from(beat.last_beats[node]) for node in failed & beat.last_beats.keys()]

    def _hold_from(self, last_beat: int) -> NodeLost:
        # After a restart that was too quick to stop service time, the wait starts with this node.
        restarted = last_beat < self._started < last_beat + OUTAGE
        return NodeLost(last_beat, (self._started if restarted else last_beat) + HOLD)

    async def _call_roll(self, questions: Sequence[Set[str]]) -> list[Set[str]]:
        """Which nodes are silent. They must be asked, since a lease outlasts its node."""
        nodes = set[str]().union(*questions)
        asked = self._heartbeat.now()
        for node in nodes:
            self._topics.publish(topic_of(node), b"")
        for share in (0.1, 0.9):
            if nodes:
                await asyncio.sleep(share * ANSWER_SECONDS)
                last_beats = (await self._heartbeat.beat()).last_beats
                nodes = {node for node in nodes if last_beats.get(node, 0) < asked}
        return [nodes & question for question in questions]
