"""The Store on Redis 7 or Valkey: one server, Sentinel or Cluster."""

import asyncio
from collections.abc import Sequence
from typing import Any

from parlour.store.problems import MEMORY_FULL
from parlour.store.redis import indexes
from parlour.store.redis import keys as names
from parlour.store.redis.address import read_address
from parlour.store.redis.calls import Call, Script, command
from parlour.store.redis.commits import ALL_DONE, commit_call, needs_no_memory
from parlour.store.redis.errors import diagnose
from parlour.store.redis.opening import discover, inspect
from parlour.store.redis.runner import Runner, all_or_raise
from parlour.store.redis.server import Server, Wait
from parlour.store.redis.subscriber import Subscriber
from parlour.store.redis.topology import Topology
from parlour.store.store import (
    ABSENT,
    CLAIM_LEASE,
    EVERYTHING,
    FORMAT,
    LOG_PART,
    LOWEST_SCORE,
    NEVER,
    NODE_LEASE,
    NODE_MEMORY,
    OUTAGE,
    STARTS,
    Beat,
    Dump,
    Listener,
    Postponed,
    Row,
    Share,
    Size,
    Store,
    StoreError,
    Unavailable,
    Write,
    topic_of,
)

STAMPS, HISTORY, BEAT, TIME, PROBE, CLAIM_DUE = map(
    Script, ("stamps", "history", "beat", "time", "probe", "claim_due")
)
DUE_SETS = [names.due_key(prefix) for prefix in names.PREFIXES]
CALENDARS = [names.calendar_key(prefix) for prefix in names.PREFIXES]


class RedisStore(Store):
    """With `wait_replicas`, no value comes out of here before that many replicas have it."""

    def __init__(self, url: str, wait_replicas: int = 0) -> None:
        super().__init__()
        self._address = read_address(url)
        self.place = self._address.place
        self._replicas = wait_replicas
        self._topology: Topology
        self._runner: Runner
        self._subscriber: Subscriber | None = None
        self._publishing: set[asyncio.Task[Any]] = set()
        self._takes_commits = True
        self._is_only_node = False
        """At the latest beat. Another may have started since, so each commit checks."""
        self._may_have_lost_news = False
        """Until a beat has told the other nodes."""
        self._left_meanwhile: dict[int, set[str]] = {}
        """For each commit on its way, the topics that this node has since unsubscribed from."""

    async def open(self, listener: Listener | None = None) -> list[str]:
        try:
            self._topology = await discover(self._address, self._replicas)
            self._runner = Runner(self._topology, self.problems)
            try:
                warnings = await self._inspect()
            except BaseException:
                await self._topology.close()
                raise
        except Unavailable as error:
            cure = diagnose(error).cure
            raise StoreError(f"Can't use Redis at {self.place} ({error}). {cure}") from None
        if listener:
            db, problems = self._address.db, self.problems
            self._subscriber = Subscriber(self._topology, db, listener, problems, self._news_lost)
        return warnings

    def _news_lost(self) -> None:
        self._may_have_lost_news = True

    async def _inspect(self) -> list[str]:
        reports = [
            await inspect(server, self.place, self._replicas) for server in self._primaries()
        ]
        found = await self._runner.one(command("GET", names.FORMAT_KEY), Wait.READ)
        if not found:  # This may fail, since a full Redis still has to open.
            await self._runner.run([command("SET", names.FORMAT_KEY, FORMAT, "NX")], Wait.NOTHING)
        if found and int(found) > FORMAT:
            raise StoreError(f"{self.place} was written by a newer Parlour. Upgrade to open it.")
        return list(dict.fromkeys(warning for report in reports for warning in report))

    def _primaries(self) -> dict[Server, str]:
        """Each primary, with the name of a key that it holds."""
        sets = DUE_SETS if self._topology.sharded else DUE_SETS[:1]
        return {self._topology.owner(name): name for name in sets}

    async def close(self) -> None:
        await asyncio.gather(*self._publishing)
        if self._subscriber:
            await self._subscriber.close()
        await self._topology.close()

    async def commit(self, writes: Sequence[Write]) -> list[bool]:
        groups = _by_bucket(writes) if self._topology.sharded or not writes else [writes]
        if not (failures := await self._commit(groups)):
            return [True] * len(writes)
        shared = (write for group in groups if len(group) > 1 for write in group)
        if alone := [
            [write] for write in shared if _may_work_alone(write, failures.get(write.key))
        ]:
            failures |= {write.key: True for (write,) in alone} | await self._commit(alone)
        return all_or_raise([failures.get(write.key, True) for write in writes])

    async def _commit(self, groups: Sequence[Sequence[Write]]) -> dict[str, bool | Unavailable]:
        """One script for each group. For each key not written, returns False or an error."""
        listening = self._subscriber.confirmed if self._subscriber else ()
        db, publish = self._address.db, not self._replicas
        # On a cluster, a script can count only the listeners of its own shard.
        is_only_node = self._is_only_node and STARTS in listening and not self._topology.sharded
        calls = [commit_call(group, db, listening, publish, is_only_node) for group in groups]
        left = self._left_meanwhile[id(calls)] = set()
        try:
            replies = await self._runner.run(calls, Wait.WRITTEN, patient=False)
        finally:
            del self._left_meanwhile[id(calls)]
        failures: dict[str, bool | Unavailable] = {}
        for at, reply in enumerate(replies):
            if reply != ALL_DONE or calls[at].asking or left:
                failures |= self._follow_up(groups[at], reply, left, is_moving=calls[at].asking)
        return failures

    def _follow_up(
        self, writes: Sequence[Write], reply: Any, left: set[str], *, is_moving: bool
    ) -> dict[str, bool | Unavailable]:
        if isinstance(reply, Unavailable):
            self._news_lost()  # They may have been stored, and not published.
            return {write.key: reply for write in writes}
        # Higher numbers are those of the writes that went alongside.
        refused, unpublished = ({n for n in numbers if n < len(writes)} for numbers in reply)
        failures: dict[str, bool | Unavailable] = {writes[n].key: False for n in refused}
        if is_moving:  # Subscribers stay with a slot's old owner until the whole of it has moved.
            unpublished = set(range(len(writes)))
        elif left:  # If Redis heard of that first, the script took another listener for this node.
            unpublished |= {n for n, write in enumerate(writes) if topic_of(write.key) in left}
        if news := [
            self._publication(write.key, write.value)
            for write in (writes[n] for n in sorted(unpublished - refused))
            if write.value is not None
        ]:
            task = asyncio.create_task(self._publish(news))
            self._publishing.add(task)
            task.add_done_callback(self._publishing.discard)
        return failures

    async def _publish(self, news: Sequence[Call]) -> None:
        replies = await self._runner.run(news, Wait.NOTHING)
        self._may_have_lost_news |= any(isinstance(reply, Unavailable) for reply in replies)

    async def load(self, keys: Sequence[str]) -> list[bytes]:
        records = [names.record_key(key) for key in keys]
        if self._topology.sharded:
            values = await self._runner.run([command("GET", name) for name in records], Wait.READ)
        else:
            values = await self._runner.one(command("MGET", *records), Wait.READ) if keys else []
        return all_or_raise([value or ABSENT for value in values])

    async def stamps(self, keys: Sequence[str]) -> list[bytes]:
        # Nobody is told a stamp: one that differs leads to a `load`.
        return await self._runner.each(
            STAMPS, [names.record_key(key) for key in keys], Wait.NOTHING
        )

    async def history(self, key: str) -> tuple[bytes, list[bytes]]:
        record = names.record_key(key)

        async def read(first: int) -> tuple[bytes, list[bytes]]:
            call = HISTORY([record, names.log_key(record)], first, first + LOG_PART - 1)
            value, part, _ = await self._runner.one(call, Wait.READ)
            return value, part

        value, part = await read(0)
        log = part
        while len(part) == LOG_PART:
            value, part = await read(len(log) - 1)
            if part[:1] != log[-1:]:
                return await self.history(key)
            log += part[1:]
        return value, log

    async def dump(self, key: str) -> Dump:
        record = names.record_key(key)
        call = HISTORY([record, names.log_key(record), names.receipts_key(record)], 0, -1)
        value, log, receipts = await self._runner.one(call, Wait.READ)
        return Dump(value, log, sorted(receipt.decode() for receipt in receipts))

    async def has_receipt(self, key: str, receipt: str) -> bool:
        receipts = names.receipts_key(names.record_key(key))
        return bool(await self._runner.one(command("SISMEMBER", receipts, receipt), Wait.READ))

    async def page(self, index: str, count: int, after: Row | None = None) -> list[Row]:
        return await indexes.page(self._runner, index, count, after)

    async def rank(self, index: str, key: str) -> int | None:
        return await indexes.rank(self._runner, index, key)

    async def count(self, index: str, at_least: int = LOWEST_SCORE) -> int:
        return await indexes.count(self._runner, index, at_least)

    async def beat(self, node: str) -> Beat:
        """While any primary takes no commits, service time stands still for every game."""
        all_well = int(self._takes_commits)
        lost, self._may_have_lost_news = int(self._may_have_lost_news), False
        beat = BEAT(names.HEARTBEAT_KEYS, node, OUTAGE, NODE_LEASE, all_well, NODE_MEMORY, lost)
        probes = [PROBE([key]) for key in self._primaries().values()]
        reply, *probed = await self._runner.run([beat, *probes], Wait.READ)
        refusals = [isinstance(result, Unavailable) for result in probed]
        self._takes_commits, self.is_read_only = not any(refusals), all(refusals)
        self._may_have_lost_news |= isinstance(reply, Unavailable)
        now, leases, unix, news_lost = all_or_raise([reply])[0]
        pairs = zip(leases[::2], leases[1::2], strict=True)
        last_beats = {name.decode(): int(end) - NODE_LEASE for name, end in pairs}
        living = frozenset(name for name, time in last_beats.items() if time + NODE_LEASE > now)
        self._is_only_node = len(living) == 1
        return Beat(now, living, last_beats, unix, news_lost, not self._takes_commits)

    async def service_time(self) -> int:
        return int(await self._runner.one(TIME(names.HEARTBEAT_KEYS[:1], OUTAGE), Wait.NOTHING))

    async def claim_due(
        self, now: int, count: int, calendar: bool = False, share: Share = EVERYTHING
    ) -> tuple[list[str], int | None]:
        buckets = {names.bucket_of(topic_of(key)) for key in share.keys}
        buckets.update(range(share.place, names.BUCKETS, share.of))
        due_sets = [(CALENDARS if calendar else DUE_SETS)[bucket] for bucket in buckets]
        if not due_sets:
            return [], None

        async def claim(groups: list[list[str]], most: int) -> list[Any]:
            calls = [CLAIM_DUE(sets, now, most, now + CLAIM_LEASE) for sets in groups]
            return await self._runner.run(calls, Wait.NOTHING)

        if self._topology.sharded:
            # A first look, which claims nothing, shares `count` among the buckets with work.
            replies = await claim([[name] for name in due_sets], 0)
            times = [NEVER if isinstance(r, Unavailable) else r[1] for r in replies]
            due = sorted((time, at) for at, time in enumerate(times) if NEVER < time <= now)[:count]
            claims = await claim([[due_sets[at]] for _, at in due], count // (len(due) or 1))
            for (_, at), reply in zip(due, claims, strict=True):
                replies[at] = reply
        else:
            replies = all_or_raise(await claim([due_sets], count))
        answers = [reply for reply in replies if not isinstance(reply, Unavailable)]
        keys = [key.decode() for claimed, _ in answers for key in claimed]
        times = [time for _, time in answers if time != NEVER]
        return keys, min(times, default=None)

    async def erase(self, key: str) -> None:
        prefix = names.prefix_of(topic_of(key))
        pattern, cursor = names.index_key(prefix, "*"), b""
        while cursor != b"0":
            scan = Call(prefix, ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000))
            cursor, sets = await self._runner.one(scan, Wait.NOTHING)
            removals = [command("ZREM", name.decode(), key) for name in sets]
            all_or_raise(await self._runner.run(removals, Wait.WRITTEN) if removals else [])
        while stamp := (await self.stamps([key]))[0]:
            await self.commit([Write(key, stamp, ABSENT, calendar=NEVER)])

    async def size(self) -> Size:
        infos = [await primary.info("memory") for primary in self._primaries()]
        pairs = [(int(one.get("used_memory", 0)), int(one.get("maxmemory", 0))) for one in infos]
        free = [max(0, limit - used) for used, limit in pairs if limit]
        return Size(sum(used for used, _ in pairs), min(free, default=None))

    async def have_subscribers(self, topics: Sequence[str]) -> list[bool]:
        channels = [names.channel_of(topic, self._address.db) for topic in topics]
        calls = [Call(channel, ("PUBSUB", "SHARDNUMSUB", channel)) for channel in channels]
        replies = all_or_raise(await self._runner.run(calls, Wait.NOTHING)) if calls else []
        return [count > 0 for _, count in replies]

    def subscribe(self, topic: str) -> None:
        if self._subscriber:
            self._subscriber.set(topic, wanted=True)

    def unsubscribe(self, topic: str) -> None:
        if self._subscriber:
            self._subscriber.set(topic, wanted=False)
        for left in self._left_meanwhile.values():
            left.add(topic)

    async def notify(self, key: str, value: bytes) -> None:
        await self._runner.one(self._publication(key, value), Wait.NOTHING)

    def _publication(self, key: str, value: bytes) -> Call:
        message = names.record_key(key).encode() + b"\n" + value
        return command("SPUBLISH", names.channel_of(topic_of(key), self._address.db), message)


def _by_bucket(writes: Sequence[Write]) -> list[Sequence[Write]]:
    buckets: dict[int, list[Write]] = {}
    for write in writes:
        buckets.setdefault(names.bucket_of(topic_of(write.key)), []).append(write)
    return list(buckets.values())


def _may_work_alone(write: Write, failure: bool | Unavailable | None) -> bool:
    """True if Redis declined to run the write's script, perhaps because of the others in it."""
    if not isinstance(failure, Unavailable):
        return False
    # While a slot moves, a script runs only if all its keys exist, and on the same server.
    is_moving = isinstance(failure, Postponed)
    return is_moving or (needs_no_memory(write) and diagnose(failure) is MEMORY_FULL)
