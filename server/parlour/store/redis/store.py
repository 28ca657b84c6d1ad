"""The Store on Redis 7 or Valkey: one server, Sentinel or Cluster."""

import asyncio
from collections.abc import Sequence
from typing import Any

from parlour.store.redis import keys as names
from parlour.store.redis.address import read_address
from parlour.store.redis.calls import Call, Script, Word, command
from parlour.store.redis.commits import commit_call
from parlour.store.redis.opening import discover, inspect
from parlour.store.redis.server import LoginRefused, Server, Wait
from parlour.store.redis.subscriber import Subscriber
from parlour.store.redis.topology import Topology
from parlour.store.store import (
    ABSENT,
    CLAIM_LEASE,
    FORMAT,
    LOWEST_SCORE,
    NEVER,
    NODE_LEASE,
    NODE_MEMORY,
    OUTAGE,
    Beat,
    Dump,
    Listener,
    PartialFailure,
    Postponed,
    Row,
    Store,
    StoreError,
    Unavailable,
    Write,
    topic_of,
)

STAMPS, HISTORY, INDEX, COUNT, BEAT, PROBE, CLAIM_DUE = map(
    Script, ("stamps", "history", "index", "count", "beat", "probe", "claim_due")
)
DUE_SETS = [names.due_key(prefix) for prefix in names.PREFIXES]
CALENDARS = [names.calendar_key(prefix) for prefix in names.PREFIXES]


class RedisStore(Store):
    """With `wait_replicas`, no value comes out of here before that many replicas have it."""

    def __init__(self, url: str, wait_replicas: int = 0) -> None:
        self._address = read_address(url)
        self.place = self._address.place
        self._replicas = wait_replicas
        self._topology: Topology
        self._subscriber: Subscriber | None = None
        self._publishing: set[asyncio.Task[Any]] = set()
        self._takes_commits = True

    async def open(self, listener: Listener | None = None) -> list[str]:
        try:
            self._topology = await discover(self._address, self._replicas)
            try:
                warnings = await self._inspect()
            except BaseException:
                await self._topology.close()
                raise
        except Unavailable as error:
            raise StoreError(
                f"Can't use Redis at {self.place} ({error}). {_cure(error)}."
            ) from None
        if listener:
            self._subscriber = Subscriber(self._topology, listener)
        return warnings

    async def _inspect(self) -> list[str]:
        reports = [
            await inspect(server, self.place, self._replicas) for server in self._primaries()
        ]
        found = await self._one(command("SET", names.FORMAT_KEY, FORMAT, "NX", "GET"), Wait.READ)
        if found and int(found) > FORMAT:
            raise StoreError(f"{self.place} was written by a newer Parlour. Upgrade to open it.")
        return list(dict.fromkeys(warning for report in reports for warning in report))

    def _primaries(self) -> dict[Server, str]:
        """Each with a key that it holds."""
        sets = DUE_SETS if self._topology.sharded else DUE_SETS[:1]
        return {self._topology.owner(name): name for name in sets}

    async def close(self) -> None:
        await asyncio.gather(*self._publishing)
        if self._subscriber:
            await self._subscriber.close()
        await self._topology.close()

    async def _one(self, call: Call, wait: Wait) -> Any:
        return _whole(await self._topology.run([call], wait))[0]

    async def _each(
        self, script: Script, keys: Sequence[str], wait: Wait, *args: Word
    ) -> list[Any]:
        """Run a script that gives a result for each key."""
        if not self._topology.sharded:
            return list(await self._one(script(keys, *args), wait)) if keys else []
        # One at a time, since a slot that is moving may have only some of them.
        replies = await self._topology.run([script([key], *args) for key in keys], wait)
        return _whole([r if isinstance(r, Unavailable) else r[0] for r in replies])

    async def commit(self, writes: Sequence[Write]) -> list[bool]:
        results: list[Any] = [None] * len(writes)
        if not self._topology.sharded:
            await self._commit(writes, [range(len(writes))] if writes else [], results)
            return _whole(results)
        buckets: dict[str, list[int]] = {}
        for at, write in enumerate(writes):
            buckets.setdefault(names.prefix_of(topic_of(write.key)), []).append(at)
        await self._commit(writes, list(buckets.values()), results)
        # While a slot moves, a script runs only if all its keys exist, and on the same server.
        shared = (at for group in buckets.values() if len(group) > 1 for at in group)
        if alone := [[at] for at in shared if isinstance(results[at], Postponed)]:
            await self._commit(writes, alone, results)
        return _whole(results)

    async def _commit(
        self, writes: Sequence[Write], groups: Sequence[Sequence[int]], results: list[Any]
    ) -> None:
        """One script for each group of places in `writes`. Fills in those places of `results`."""
        listening = self._subscriber.confirmed if self._subscriber else ()
        calls = [
            commit_call([writes[at] for at in group], listening, publish=not self._replicas)
            for group in groups
        ]
        replies = await self._topology.run(calls, Wait.WRITTEN, patient=False)
        news = []
        for group, call, reply in zip(groups, calls, replies, strict=True):
            failed = isinstance(reply, Unavailable)
            for at in group:
                results[at] = reply if failed else True
            # Higher numbers are those of the writes that went alongside.
            refused, untold = (
                ((), ()) if failed else ([n for n in ns if n < len(group)] for ns in reply)
            )
            for number in refused:
                results[group[number]] = False
            # Subscribers stay with a slot's old owner until the whole of it has moved.
            for at in group if call.asking else [group[number] for number in untold]:
                if results[at] is True and (value := writes[at].value) is not None:
                    news.append(_publication(writes[at].key, value))
        if news:
            task = asyncio.create_task(self._topology.run(news, Wait.NOTHING))
            self._publishing.add(task)
            task.add_done_callback(self._publishing.discard)

    async def load(self, keys: Sequence[str]) -> list[bytes]:
        records = [names.record_key(key) for key in keys]
        if self._topology.sharded:
            values = await self._topology.run([command("GET", name) for name in records], Wait.READ)
        else:
            values = await self._one(command("MGET", *records), Wait.READ) if keys else []
        return _whole([value or ABSENT for value in values])

    async def stamps(self, keys: Sequence[str]) -> list[bytes]:
        # Nobody is told a stamp: one that differs leads to a `load`.
        return await self._each(STAMPS, [names.record_key(key) for key in keys], Wait.NOTHING)

    async def history(self, key: str) -> tuple[bytes, list[bytes]]:
        record = names.record_key(key)
        value, log, _ = await self._one(HISTORY([record, names.log_key(record)]), Wait.READ)
        return value, log

    async def dump(self, key: str) -> Dump:
        record = names.record_key(key)
        call = HISTORY([record, names.log_key(record), names.receipts_key(record)])
        value, log, receipts = await self._one(call, Wait.READ)
        return Dump(value, log, sorted(receipt.decode() for receipt in receipts))

    async def has_receipt(self, key: str, receipt: str) -> bool:
        receipts = names.receipts_key(names.record_key(key))
        return bool(await self._one(command("SISMEMBER", receipts, receipt), Wait.READ))

    async def _in_each_bucket(self, script: Script, index: str, *args: Word) -> list[Any]:
        sets = [names.index_key(prefix, index) for prefix in names.PREFIXES]
        return await self._each(script, sets, Wait.READ, *args)

    async def page(self, index: str, count: int, after: Row | None = None) -> list[Row]:
        # Keys spread evenly, so a few from each bucket nearly always do.
        share = min(count, 8 + 2 * count // names.BUCKETS)
        while True:
            answers = await self._in_each_bucket(INDEX, index, share, *(after or ()))
            tops = [
                [
                    Row(int(score), key.decode())
                    for key, score in zip(top[::2], top[1::2], strict=True)
                ]
                for _, top in answers
            ]
            best = sorted((row for top in tops for row in top), reverse=True)[:count]
            if share == count or not any(len(top) == share and top[-1] >= best[-1] for top in tops):
                return best
            share = count

    async def rank(self, index: str, key: str) -> int | None:
        own_set = names.index_key(names.prefix_of(topic_of(key)), index)
        if (score := await self._one(command("ZSCORE", own_set, key), Wait.READ)) is None:
            return None
        answers = await self._in_each_bucket(INDEX, index, 0, score, key)
        return max(1, sum(passed for passed, _ in answers))

    async def count(self, index: str, at_least: int = LOWEST_SCORE) -> int:
        return sum(await self._in_each_bucket(COUNT, index, at_least))

    async def beat(self, node: str) -> Beat:
        """While any primary takes no commits, service time stands for every game."""
        whole = int(self._takes_commits)
        beat = BEAT(names.HEARTBEAT_KEYS, node, OUTAGE, NODE_LEASE, whole, NODE_MEMORY)
        probes = [PROBE([key]) for key in self._primaries().values()]
        reply, *probed = await self._topology.run([beat, *probes], Wait.READ)
        self._takes_commits = not any(isinstance(result, Unavailable) for result in probed)
        now, leases, unix = _whole([reply])[0]
        pairs = zip(leases[::2], leases[1::2], strict=True)
        last_beats = {name.decode(): int(end) - NODE_LEASE for name, end in pairs}
        living = frozenset(name for name, time in last_beats.items() if time + NODE_LEASE > now)
        return Beat(now, living, last_beats, unix)

    async def claim_due(
        self, now: int, count: int, calendar: bool = False
    ) -> tuple[list[str], int | None]:
        due_sets = CALENDARS if calendar else DUE_SETS

        async def claim(groups: list[list[str]], most: int) -> list[Any]:
            calls = [CLAIM_DUE(sets, now, most, now + CLAIM_LEASE) for sets in groups]
            return await self._topology.run(calls, Wait.NOTHING)

        if self._topology.sharded:
            # A first look, which claims nothing, shares `count` among the buckets with work.
            replies = await claim([[name] for name in due_sets], 0)
            times = [NEVER if isinstance(r, Unavailable) else r[1] for r in replies]
            due = sorted((time, at) for at, time in enumerate(times) if NEVER < time <= now)[:count]
            claims = await claim([[due_sets[at]] for _, at in due], count // (len(due) or 1))
            for (_, at), reply in zip(due, claims, strict=True):
                replies[at] = reply
        else:
            replies = _whole(await claim([due_sets], count))
        answers = [reply for reply in replies if not isinstance(reply, Unavailable)]
        keys = [key.decode() for claimed, _ in answers for key in claimed]
        times = [time for _, time in answers if time != NEVER]
        # While service time stands, what is due in a moment would be looked for without a pause.
        return keys, min(times, default=None) if self._takes_commits else None

    def subscribe(self, topic: str) -> None:
        if self._subscriber:
            self._subscriber.set(topic, wanted=True)

    def unsubscribe(self, topic: str) -> None:
        if self._subscriber:
            self._subscriber.set(topic, wanted=False)

    async def notify(self, key: str, value: bytes) -> None:
        await self._one(_publication(key, value), Wait.NOTHING)


def _whole(results: list[Any]) -> list[Any]:
    if failures := [result for result in results if isinstance(result, Unavailable)]:
        alike = len(failures) == len(results) and not any(
            isinstance(failure, Postponed) for failure in failures
        )
        raise type(failures[0])(*failures[0].args) if alike else PartialFailure(results)
    return results


def _cure(error: Unavailable) -> str:
    if isinstance(error, LoginRefused):
        return "Check its password"
    if "certificate" in str(error).lower():
        return "Name its authority's certificate with ?ssl_ca_certs=FILE, and the host as that does"
    if "--wait-replicas" in str(error):
        return "Start them, or wait for fewer"
    return "Start it, or correct --redis"


def _publication(key: str, value: bytes) -> Call:
    message = names.record_key(key).encode() + b"\n" + value
    return command("SPUBLISH", names.channel_of(topic_of(key)), message)
