"""A player's reservation names their one seek, so that two pools never both pair them.

A seek enters its pool as pending, takes the reservation, and is then confirmed. A reservation is
released only once its seek has left the pool. So whoever wants it finds that seek there, and either
withdraws it or learns that it has been paired.
"""

from collections.abc import Awaitable, Callable

from parlour.features.pairing.kind import CHECKED_EVERY, WaitlistKind
from parlour.features.pairing.waitlist import Match, Seeker
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored

SEEKS = "seeks"
"""The index of all seeks, in the lobby's order."""
LATEST_TIME, MOST_NEIGHBOURS = 2**43, 1000


class Reservation(Stored, frozen=True):
    seeker: Seeker
    as_host: bool = False
    """The seeker is someone else, who is about to sit down in this player's listed room."""


class Reservations(Kind[Reservation]):
    prefix = "reservation"
    type = Reservation
    backed_up = False

    def __init__(self, records: Records, waitlists: WaitlistKind) -> None:
        self._records, self._waitlists = records, waitlists

    def record(self, player: str) -> CachedRecord[Reservation]:
        return self._records.get(self, player)

    def indexes(self, value: Reservation) -> dict[str, int]:
        place = min(value.seeker.neighbours, MOST_NEIGHBOURS) * LATEST_TIME + value.seeker.since
        return {} if value.as_host else {SEEKS: -place}

    def due(self, record_id: str, value: Reservation, now: int) -> int:
        return now + CHECKED_EVERY

    async def when_due(self, record_id: str, value: Reservation, now: int) -> None:
        await self.release(record_id, value.seeker.pool(), value.seeker.ticket)

    async def seek_of(self, player: str) -> Seeker | None:
        reservation = await self.record(player).refresh()
        return reservation.seeker if reservation and not reservation.as_host else None

    async def count_others(self, player: str) -> int:
        return await self._records.store.count(SEEKS) - bool(await self.seek_of(player))

    async def take(self, seeker: Seeker, withdraw: Callable[[str, str], Awaitable[None]]) -> None:
        """`withdraw` gets the pool and ticket of a seek that is in the way, and may refuse."""
        record, new = self.record(seeker.player), Reservation(seeker)
        while True:
            held = await record.change(lambda old: old if old and not old.as_host else new)
            assert held
            if held == new:
                return
            await withdraw(held.seeker.pool(), held.seeker.ticket)
            await self.release(seeker.player, held.seeker.pool(), held.seeker.ticket)

    async def take_host(self, match: Match) -> bool:
        """False if they seek a game themselves, or another of their rooms is being filled."""
        record, new = self.record(match.host), Reservation(match.seekers[0], as_host=True)
        return await record.change(lambda old: old or new) == new

    async def release(self, player: str, pool: str, ticket: str) -> bool:
        """False if the pool still needs the reservation."""
        if (player, ticket) in (await self._waitlists.read(pool)).reservations():
            return False
        await self.record(player).change(
            lambda old: None if old and old.seeker.ticket == ticket else old
        )
        return True
