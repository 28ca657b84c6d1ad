"""The Store on Redis 7 or Valkey: one server, Sentinel or Cluster."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import Any

import msgspec

from parlour.store.redis import keys as names
from parlour.store.redis.address import read_address
from parlour.store.redis.calls import Call, Script, command
from parlour.store.redis.opening import discover, inspect
from parlour.store.redis.server import LoginRefused, Server, Wait
from parlour.store.redis.subscriber import Subscriber
from parlour.store.redis.topology import Topology
from parlour.store.store import (
    ABSENT,
    CLAIM_LEASE,
    FORMAT,
    NEVER,
    NODE_LEASE,
    OUTAGE,
    Beat,
    Listener,
    Partly,
    Postponed,
    Store,
    StoreError,
    Unavailable,
    Write,
    topic_of,
)

COMMIT, STAMPS, HISTORY, HIGHEST, BEAT, PROBE, CLAIM_DUE = map(
    Script, ("commit", "stamps", "history", "highest", "beat", "probe", "claim_due")
)
DUE_SETS = [names.due_key(prefix) for prefix in names.PREFIXES]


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

    async def _each(self, script: Script, keys: Sequence[str], wait: Wait, *args: int) -> list[Any]:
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
        calls = [self._commit_call([writes[at] for at in group]) for group in groups]
        replies = await self._topology.run(calls, Wait.WRITTEN, patient=False)
        news = []
        for group, call, reply in zip(groups, calls, replies, strict=True):
            failed = isinstance(reply, Unavailable)
            for at in group:
                results[at] = reply if failed else True
            refused, untold = ((), ()) if failed else reply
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

    def _commit_call(self, writes: Sequence[Write]) -> Call:
        listening = self._subscriber.confirmed if self._subscriber else ()
        records, logs, channels, own, sets = [], [], [], [], []
        scores: dict[int, list[tuple[int, str, int | None]]] = {}
        for number, write in enumerate(writes, 1):
            topic = topic_of(write.key)
            prefix = names.prefix_of(topic)
            record, deletes = prefix + write.key, write.value == ABSENT
            records.append(record)
            # Naming a log that needn't exist would hold the write up while its slot moves.
            logs.append(names.log_key(record) if write.entry or deletes else record)
            channels.append(prefix + topic)
            own.append("1" if topic in listening else "0")
            if write.due is not None or write.indexes or deletes:
                for name, score in _score_changes(prefix, write):
                    sets.append(name)
                    change = (2 * len(writes) + len(sets), write.key, score)
                    scores.setdefault(number, []).append(change)
        return COMMIT(
            [*records, *logs, *sets],
            "".join(own),
            msgspec.json.encode(scores),
            0 if self._replicas else 1,
            *channels,
            *[write.expected for write in writes],
            *[b"=" if write.value is None else write.value for write in writes],
            *[write.entry for write in writes],
        )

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
        value, log = await self._one(HISTORY([record, names.log_key(record)]), Wait.READ)
        return value, log

    async def highest(self, index: str, count: int) -> list[str]:
        sets = [names.index_key(prefix, index) for prefix in names.PREFIXES]
        # Keys spread evenly, so a few from each bucket nearly always do.
        share = min(count, 8 + 2 * count // names.BUCKETS)
        while True:
            tops = await self._each(HIGHEST, sets, Wait.READ, share)
            pairs = (zip(map(int, top[1::2]), top[::2], strict=True) for top in tops)
            best = sorted((pair for top in pairs for pair in top), reverse=True)[:count]
            chosen = {key for _, key in best}
            if share == count or not any(len(t) == 2 * share and t[-2] in chosen for t in tops):
                return [key.decode() for _, key in best]
            share = count

    async def members(self, index: str) -> AsyncIterator[list[str]]:
        for prefix in names.PREFIXES:
            name, cursor = names.index_key(prefix, index), b"0"
            owner = (self._topology.owner(name), False)
            while True:
                scan = command("ZSCAN", name, cursor, "COUNT", 200)
                after, pairs = await self._one(scan, Wait.READ)
                if pairs:
                    yield [key.decode() for key in pairs[::2]]
                before, owner = owner, (self._topology.owner(name), scan.asking)
                if cursor != b"0" and owner != before:
                    cursor = b"0"  # A cursor means nothing to another server.
                elif (cursor := after) == b"0":
                    break

    async def beat(self, node: str) -> Beat:
        """While any primary takes no commits, service time stands for every game."""
        beat = BEAT(names.HEARTBEAT_KEYS, node, OUTAGE, NODE_LEASE, int(self._takes_commits))
        probes = [PROBE([key]) for key in self._primaries().values()]
        reply, *probed = await self._topology.run([beat, *probes], Wait.READ)
        self._takes_commits = not any(isinstance(result, Unavailable) for result in probed)
        now, nodes = _whole([reply])[0]
        return Beat(now, frozenset(name.decode() for name in nodes))

    async def claim_due(self, now: int, count: int) -> tuple[list[str], int | None]:
        async def claim(groups: list[list[str]], most: int) -> list[Any]:
            calls = [CLAIM_DUE(sets, now, most, now + CLAIM_LEASE) for sets in groups]
            return await self._topology.run(calls, Wait.NOTHING)

        if self._topology.sharded:
            # A first look, which claims nothing, shares `count` among the buckets with work.
            replies = await claim([[name] for name in DUE_SETS], 0)
            times = [NEVER if isinstance(r, Unavailable) else r[1] for r in replies]
            due = sorted((time, at) for at, time in enumerate(times) if NEVER < time <= now)[:count]
            claims = await claim([[DUE_SETS[at]] for _, at in due], count // (len(due) or 1))
            for (_, at), reply in zip(due, claims, strict=True):
                replies[at] = reply
        else:
            replies = _whole(await claim([DUE_SETS], count))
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
        raise type(failures[0])(*failures[0].args) if alike else Partly(results)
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


def _score_changes(prefix: str, write: Write) -> list[tuple[str, int | None]]:
    changes = [(names.index_key(prefix, index), score) for index, score in write.indexes]
    if write.value == ABSENT or write.due == NEVER:
        changes.append((names.due_key(prefix), None))
    elif write.due is not None:
        changes.append((names.due_key(prefix), write.due))
    return changes
