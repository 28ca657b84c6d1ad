"""Which members have a socket on any node."""

from collections.abc import Sequence
from time import monotonic

from parlour.features.challenges.messages import OnlineMember
from parlour.features.players.account import HOUR
from parlour.features.players.kind import SEEN, Accounts
from parlour.runtime.batcher import Batcher
from parlour.runtime.loop_budget import LoopBudget, meter
from parlour.runtime.records import Records
from parlour.runtime.tasks import gather
from parlour.runtime.topics import Topics
from parlour.store.store import id_of

LOOKED_AT, SHOWN = 1000, 200
KEPT_SECONDS = 2


class OnlineMembers:
    """One reading serves all who ask meanwhile, since every open lobby asks again and again."""

    def __init__(self, accounts: Accounts, records: Records, topics: Topics) -> None:
        self._accounts, self._records, self._topics = accounts, records, topics
        self._members: list[OnlineMember] = []
        self._fresh_until = 0.0
        self._readings = Batcher(self._read_for)

    async def members(self) -> list[OnlineMember]:
        if monotonic() > self._fresh_until:
            await self._readings.ask(meter.payer)
        return self._members

    async def _read_for(self, payers: Sequence[LoopBudget | None]) -> Sequence[None]:
        await meter.run_steps(payers[0], self._read())
        return [None] * len(payers)

    async def _read(self) -> None:
        # A connected member's account is touched about every hour.
        since = self._records.heartbeat.unix_now() - 2 * HOUR
        rows = await self._records.store.page(SEEN, LOOKED_AT)
        recent = [id_of(row.key) for row in rows if row.score > since]
        online = await self._topics.online(set(recent))
        players = [player for player in recent if player in online][:SHOWN]
        accounts = await gather(map(self._accounts.read, players))
        members = [
            OnlineMember(player, member.username, member.name, member.role)
            for player, account in zip(players, accounts, strict=True)
            if (member := account.member)
        ]
        self._members = sorted(members, key=lambda one: one.username.casefold())
        self._fresh_until = monotonic() + KEPT_SECONDS
