"""Goes through a player's tournaments after they register, are banned or delete their account."""

from functools import partial

from parlour.features.players.account import Account
from parlour.features.players.effects import AccountDeleted, BanChanged, GuestRegistered
from parlour.features.players.kind import Accounts
from parlour.features.tournaments import course, entering
from parlour.features.tournaments.kind import TournamentKind, own_index
from parlour.features.tournaments.tournament import Tournament
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.paging import keys_in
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
            Receiver(BanChanged, lambda effect: [effect.player], _start),
            Receiver(AccountDeleted, lambda effect: [effect.player], _start),
        )

    def due(self, record_id: str, value: Job, now: int) -> int:
        return 0

    async def when_due(self, record_id: str, value: Job, now: int) -> None:
        account = await self._accounts.read(record_id)
        decide = partial(
            _relabelled, player=record_id, account=account, now=self._tournaments.now()
        )
        # In this order, since a tournament that ends meanwhile moves from the first to the second.
        for finished in (False, True):
            async for keys in keys_in(self._records.store, own_index(record_id, finished=finished)):
                for key in keys:
                    await self._tournaments.record(id_of(key)).change(decide)
        record = self._records.get(self, record_id)
        await record.change(lambda latest: None if latest == value else latest)


def _start(player: str, old: Job | None, effect: Effect) -> Job:
    return Job(f"{effect.name} {effect.identity()}")


def _relabelled(
    old: Tournament | None, player: str, account: Account, now: int
) -> Tournament | None:
    if old is None:
        return None
    new = old
    if account.member or account.deleted:
        new = entering.relabel(new, player, account.member.username if account.member else None)
    if account.banned or account.deleted:
        new = entering.withdraw(new, player)
        # One that others have entered is left to its set time, or to an organiser.
        if new.status == "waiting" and new.director.player == player and not new.entrants:
            new = course.cancel(new, now)
    return new
