from collections.abc import Iterator

from parlour.features.pairing import waitlist
from parlour.features.pairing.waitlist import EMPTY, Waitlist
from parlour.features.rooms.effects import OpenRoom, TakeSeat
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.effects import Effect
from parlour.runtime.kind import Kind, spread
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.store.store import NEVER, STAMP_SIZE

CHECKED_EVERY = 10_000
FORMER_ID = "pairing"
"""Version 1.0 keeps all its seeks in this one record, which is left to it while it runs."""
FORMER_RETRY = 1500
"""Longer than a heartbeat, so that version 1.0's nodes see the due time and can claim it."""


def reminders_for(node: str) -> str:
    """The topic on which a node is told of the pools that name it."""
    return f"waitlists-{node}"


class WaitlistKind(Kind[Waitlist]):
    prefix = "waitlist"
    type = Waitlist
    backed_up = False  # A seek ends with its socket.

    def __init__(self, records: Records, topics: Topics) -> None:
        self._records, self._topics = records, topics

    def record(self, pool: str) -> CachedRecord[Waitlist]:
        return self._records.get(self, pool)

    async def read(self, pool: str) -> Waitlist:
        """Past the cache, which a late notification can set back to before a deletion."""
        stored = await self._records.loads.ask(self.key(pool))
        return self.decode(stored[STAMP_SIZE:]) if stored else EMPTY

    def due(self, record_id: str, value: Waitlist, now: int) -> int:
        if record_id == FORMER_ID:  # Its nodes open a match's room when they claim this.
            return NEVER if all(match.announced for match in value.matches) else now + FORMER_RETRY
        return spread(record_id, now, CHECKED_EVERY)

    async def when_due(self, record_id: str, value: Waitlist, now: int) -> None:
        living = value.nodes() & self._records.heartbeat.living
        # After a failover, or a write whose answer was lost, a node may not know that it is named.
        for node in living:
            self._topics.publish(reminders_for(node), record_id.encode())
        if not living:
            await self.delete_if_abandoned(record_id)

    async def delete_if_abandoned(self, pool: str) -> None:
        beat = self._records.heartbeat
        await self.record(pool).change(
            lambda old: old if old and old.nodes() & beat.living else None
        )

    def effects(self, record_id: str, old: Waitlist | None, new: Waitlist) -> Iterator[Effect]:
        # By seekers too, since one listed room may be tried for one after another.
        known = {(match.room, match.seekers) for match in old.matches} if old else set()
        for match in new.matches:
            if match.announced or (match.room, match.seekers) in known:
                continue
            if match.is_listed:
                (seeker,) = match.seekers
                yield TakeSeat(match.room, seeker.seat(), seeker.ticket)
            else:
                yield OpenRoom(match.room, waitlist.plan_for(match))

    def effect_answered(
        self, value: Waitlist, effect: Effect, *, accepted: bool
    ) -> Waitlist | None:
        assert isinstance(effect, OpenRoom | TakeSeat)
        # A late answer may be about someone else who tried the same listed room.
        tickets = {
            one.ticket
            for match in value.matches
            if match.room == effect.room
            for one in match.seekers
        }
        if isinstance(effect, TakeSeat) and effect.occasion not in tickets:
            return value
        return (waitlist.announce if accepted else waitlist.call_off)(value, effect.room)
