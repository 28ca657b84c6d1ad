"""Goes through a player's tournaments after they have registered, or deleted their account."""

from functools import partial

from parlour.features.players.effects import AccountDeleted, GuestRegistered
from parlour.features.players.kind import Accounts
from parlour.features.tournaments import entering
from parlour.features.tournaments.kind import TournamentKind, own_index
from parlour.features.tournaments.tournament import Tournament
from parlour.runtime.backup import keys_in
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.store.store import id_of


class Job(Stored, frozen=True):
    cause: str


class Relabelling(Kind[Job]):
    prefix = "relabelling-entries"
    type = Job

    def __init__(self, tournaments: TournamentKind, accounts: Accounts, records: Records) -> None:
        self._tournaments, self._accounts, self._records = tournaments, accounts, records
        self.receivers = (
            Receiver(GuestRegistered, lambda effect: [effect.player], _start),
            Receiver(AccountDeleted, lambda effect: [effect.player], _start),
        )

    def due(self, record_id: str, value: Job, now: int) -> int:
        return 0

    async def when_due(self, record_id: str, value: Job, now: int) -> None:
        member = (await self._accounts.read(record_id)).member
        username = member.username if member else None
        decide = partial(_relabelled, player=record_id, username=username)
        # In this order, since a tournament that ends meanwhile moves from the first to the second.
        for finished in (False, True):
            async for keys in keys_in(self._records.store, own_index(record_id, finished=finished)):
                for key in keys:
                    await self._tournaments.record(id_of(key)).change(decide)
        record = self._records.get(self, record_id)
        await record.change(lambda latest: None if latest == value else latest)


def _start(player: str, old: Job | None, effect: Effect) -> Job:
    return Job(effect.name)


def _relabelled(old: Tournament | None, player: str, username: str | None) -> Tournament | None:
    return old and entering.relabel(old, player, username)
