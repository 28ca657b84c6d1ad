"""The Store on Redis 7 or Valkey."""

from collections.abc import AsyncIterator, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import msgspec
from redis import RedisError, ResponseError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, NoScriptError

from parlour.store.redis import keys as names
from parlour.store.redis.subscriber import Subscriber
from parlour.store.store import (
    ABSENT,
    CLAIM_LEASE,
    FORMAT,
    NEVER,
    NODE_LEASE,
    OUTAGE,
    Beat,
    Listener,
    Store,
    StoreError,
    Unavailable,
    Write,
    topic_of,
)

TIMEOUT = 2.0
CONNECTIONS = 16


class Script:
    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath(f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


COMMIT, STAMPS, HISTORY, HIGHEST, BEAT, CLAIM_DUE = map(
    Script, ("commit", "stamps", "history", "highest", "beat", "claim_due")
)


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self._pool = BlockingConnectionPool.from_url(
                url,
                protocol=2,
                max_connections=CONNECTIONS,
                timeout=TIMEOUT,
                socket_timeout=TIMEOUT,
                socket_connect_timeout=TIMEOUT,
                retry=Retry(NoBackoff(), 0),  # A commit that is retried may already have happened.
            )
        except ValueError:
            raise StoreError("--redis takes a URL such as redis://localhost:6379.") from None
        self.place = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._redis = Redis(connection_pool=self._pool)
        self._subscriber: Subscriber | None = None

    async def open(self, listener: Listener | None = None) -> list[str]:
        try:
            info = await self._redis.info()
            if int(str(info["redis_version"]).partition(".")[0]) < 7:
                raise StoreError(f"Redis at {self.place} is too old. Use Redis 7 or Valkey.")
            found = await self._redis.set(names.FORMAT_KEY, FORMAT, nx=True, get=True)
        except (RedisError, OSError) as error:
            wrong_password = isinstance(error, AuthenticationError)
            cure = "Check its password" if wrong_password else "Start it, or correct --redis"
            cause = str(error).rstrip(".")
            raise StoreError(f"Can't use Redis at {self.place} ({cause}). {cure}.") from None
        if found and int(found) > FORMAT:
            raise StoreError(f"{self.place} was written by a newer Parlour. Upgrade to open it.")
        if listener:
            self._subscriber = Subscriber(self._pool.make_connection, listener)
        return await self._warnings(info)

    async def _warnings(self, info: dict[str, Any]) -> list[str]:
        warnings = []
        if not info["aof_enabled"]:
            warnings.append("Redis loses recent moves when it stops. Set `appendonly yes`.")
        elif await self._setting("appendfsync") not in (None, "always"):
            warnings.append("Redis loses recent moves in a power cut. Set `appendfsync always`.")
        if info["maxmemory"] and info["maxmemory_policy"].startswith("allkeys"):
            warnings.append("Redis may evict games. Set `maxmemory-policy noeviction`.")
        return warnings

    async def _setting(self, name: str) -> str | None:
        try:
            return str((await self._redis.config_get(name))[name])
        except (ResponseError, KeyError):  # Hosted services turn CONFIG off.
            return None

    async def close(self) -> None:
        if self._subscriber:
            await self._subscriber.close()
        await self._pool.disconnect()

    async def _command(self, *words: str | bytes | int) -> Any:
        try:
            return await self._redis.execute_command(*words)  # type: ignore[no-untyped-call]
        except NoScriptError:
            raise
        except (RedisError, OSError) as error:
            raise Unavailable(str(error)) from error

    async def _run(self, script: Script, keys: Sequence[str], *args: str | bytes | int) -> Any:
        try:
            return await self._command("EVALSHA", script.sha, len(keys), *keys, *args)
        except NoScriptError:
            return await self._command("EVAL", script.source, len(keys), *keys, *args)

    async def commit(self, writes: Sequence[Write]) -> list[bool]:
        listening = self._subscriber.confirmed if self._subscriber else ()
        records, channels, own, sets = [], [], [], []
        scores: dict[int, list[tuple[int, str, int | None]]] = {}
        for number, write in enumerate(writes, 1):
            topic = topic_of(write.key)
            prefix = names.prefix_of(topic)
            records.append(prefix + write.key)
            channels.append(prefix + topic)
            own.append("1" if topic in listening else "0")
            if write.due is not None or write.indexes or write.value == ABSENT:
                for name, score in _score_changes(prefix, write):
                    sets.append(name)
                    change = (2 * len(writes) + len(sets), write.key, score)
                    scores.setdefault(number, []).append(change)
        refused = await self._run(
            COMMIT,
            [*records, *map(names.log_key, records), *sets],
            "".join(own),
            msgspec.json.encode(scores),
            *channels,
            *[write.expected for write in writes],
            *[b"=" if write.value is None else write.value for write in writes],
            *[write.entry for write in writes],
        )
        done = [True] * len(writes)
        for number in refused:
            done[number] = False
        return done

    async def load(self, keys: Sequence[str]) -> list[bytes]:
        values = await self._command("MGET", *map(names.record_key, keys)) if keys else []
        return [value or ABSENT for value in values]

    async def stamps(self, keys: Sequence[str]) -> list[bytes]:
        return list(await self._run(STAMPS, [names.record_key(key) for key in keys]))

    async def history(self, key: str) -> tuple[bytes, list[bytes]]:
        record = names.record_key(key)
        value, log = await self._run(HISTORY, [record, names.log_key(record)])
        return value, log

    async def highest(self, index: str, count: int) -> list[str]:
        sets = [names.index_key(prefix, index) for prefix in names.PREFIXES]
        # Keys spread evenly, so a few from each bucket nearly always do.
        share = min(count, 8 + 2 * count // names.BUCKETS)
        while True:
            tops = await self._run(HIGHEST, sets, share)
            pairs = (zip(map(int, top[1::2]), top[::2], strict=True) for top in tops)
            best = sorted((pair for top in pairs for pair in top), reverse=True)[:count]
            chosen = {key for _, key in best}
            if share == count or not any(len(t) == 2 * share and t[-2] in chosen for t in tops):
                return [key.decode() for _, key in best]
            share = count

    async def members(self, index: str) -> AsyncIterator[list[str]]:
        for prefix in names.PREFIXES:
            name, cursor = names.index_key(prefix, index), 0
            while True:
                cursor, pairs = await self._command("ZSCAN", name, cursor, "COUNT", 200)
                if pairs:
                    yield [key.decode() for key, _ in pairs]
                if not cursor:
                    break

    async def beat(self, node: str) -> Beat:
        now, nodes = await self._run(BEAT, names.HEARTBEAT_KEYS, node, OUTAGE, NODE_LEASE)
        return Beat(now, frozenset(name.decode() for name in nodes))

    async def claim_due(self, now: int, count: int) -> tuple[list[str], int | None]:
        sets = [names.due_key(prefix) for prefix in names.PREFIXES]
        claimed, soonest = await self._run(CLAIM_DUE, sets, now, count, now + CLAIM_LEASE)
        return [key.decode() for key in claimed], None if soonest == NEVER else soonest

    def subscribe(self, topic: str) -> None:
        if self._subscriber:
            self._subscriber.set(topic, wanted=True)

    def unsubscribe(self, topic: str) -> None:
        if self._subscriber:
            self._subscriber.set(topic, wanted=False)

    async def notify(self, key: str, value: bytes) -> None:
        message = names.record_key(key).encode() + b"\n" + value
        await self._command("SPUBLISH", names.channel_of(topic_of(key)), message)


def _score_changes(prefix: str, write: Write) -> list[tuple[str, int | None]]:
    changes = [(names.index_key(prefix, index), score) for index, score in write.indexes]
    if write.value == ABSENT or write.due == NEVER:
        changes.append((names.due_key(prefix), None))
    elif write.due is not None:
        changes.append((names.due_key(prefix), write.due))
    return changes
