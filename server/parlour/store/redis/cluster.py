"""Redis Cluster: a primary for each slot, while slots move and primaries fail."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from random import sample
from time import monotonic
from typing import Any

from redis import ResponseError
from redis.crc import key_slot
from redis.exceptions import AskError, MovedError, TryAgainError

from parlour.store.redis.address import Address, Endpoint
from parlour.store.redis.calls import Call, command
from parlour.store.redis.errors import ErrorReply, Stalled
from parlour.store.redis.keys import FORMAT_KEY, HEARTBEAT_KEYS, PREFIXES
from parlour.store.redis.server import TIMEOUT, Server, Wait
from parlour.store.redis.topology import ChangingTopology
from parlour.store.store import Postponed, Unavailable

PAUSE = 0.05
REDIRECTIONS = 3


def slot_of(key: str) -> int:
    return key_slot(key.encode())


KEY_IN_SLOT = {slot_of(key): key for key in (FORMAT_KEY, HEARTBEAT_KEYS[0], *PREFIXES)}
"""For each slot that Parlour uses."""


class Cluster(ChangingTopology):
    sharded = True

    def __init__(self, address: Address, first: Server, replicas: int) -> None:
        super().__init__(first)
        self._address = address
        self._replicas = replicas
        self._servers = {first.endpoint: first}
        self._owners = dict.fromkeys(KEY_IN_SLOT, first)
        self._stalled: dict[Server, tuple[Stalled, asyncio.Task[None]]] = {}
        """Calls to these fail at once, so that they don't delay the rest of each batch."""

    def owner(self, key: str) -> Server:
        return self._owners[slot_of(key)]

    def _server(self, host: str, port: int, sender: Server) -> Server:
        endpoint: Endpoint = (host or sender.endpoint[0], port)
        if endpoint not in self._servers:
            self._servers[endpoint] = Server(self._address, endpoint, self._replicas)
        return self._servers[endpoint]

    def moved(self, redirection: MovedError, sender: Server) -> None:
        self._assign({redirection.slot_id: self._server(*redirection.node_addr, sender)})

    def _assign(self, owners: dict[int, Server]) -> None:
        if not owners.items() <= self._owners.items():
            self._owners |= owners
            self.on_change()

    async def run(self, calls: Sequence[Call], wait: Wait, *, patient: bool = True) -> list[Any]:
        replies: list[Any] = [None] * len(calls)
        pending = list(range(len(calls)))
        deadline = monotonic() + (TIMEOUT if patient else 0)
        while True:
            answers = await self._run_with_redirections([calls[at] for at in pending], wait)
            for at, answer in zip(pending, answers, strict=True):
                replies[at] = answer
            pending = [at for at in pending if isinstance(replies[at], Postponed)]
            if not pending or monotonic() > deadline:
                return replies
            await asyncio.sleep(PAUSE)

    async def _run_with_redirections(self, calls: Sequence[Call], wait: Wait) -> list[Any]:
        """Only a redirected call is sent again, since Redis has certainly not run it."""
        replies: list[Any] = [Postponed("its slot is moving")] * len(calls)
        bound: dict[Server, list[int]] = {}
        for at, call in enumerate(calls):
            call.asking = False
            bound.setdefault(self.owner(call.key), []).append(at)

        async def send(server: Server, places: list[int]) -> None:
            answers = await self._send(server, [calls[at] for at in places], wait)
            for at, answer in zip(places, answers, strict=True):
                if isinstance(answer, AskError):  # MovedError is one too.
                    if isinstance(answer, MovedError):
                        self.moved(answer, server)
                    calls[at].asking = not isinstance(answer, MovedError)
                    bound.setdefault(self._server(*answer.node_addr, server), []).append(at)
                elif isinstance(answer, ResponseError):
                    if not isinstance(answer, TryAgainError):
                        self.suspect_failover()
                        replies[at] = ErrorReply(str(answer))
                else:
                    replies[at] = answer

        for _ in range(REDIRECTIONS):
            sendings = [send(server, places) for server, places in bound.items()]
            bound.clear()
            await asyncio.gather(*sendings)
        return replies

    async def _send(self, server: Server, calls: list[Call], wait: Wait) -> list[Any]:
        if server in self._stalled:
            return [self._stalled[server][0]] * len(calls)
        try:
            return await server.run(calls, wait)
        except Unavailable as error:
            self.suspect_failover()
            if isinstance(error, Stalled) and server not in self._stalled:
                self._stalled[server] = error, asyncio.create_task(self._await_recovery(server))
            return [error] * len(calls)

    async def _await_recovery(self, server: Server) -> None:
        while slots := [slot for slot, owner in self._owners.items() if owner is server]:
            with suppress(Unavailable):
                await server.run([command("EXISTS", KEY_IN_SLOT[slots[0]])], Wait.READ)
                break
            await asyncio.sleep(PAUSE)
        del self._stalled[server]

    async def find_primaries(self) -> None:
        """Asks a different server each time, since one that is cut off has an old map."""
        seeds = [self._server(host, port, self._primary) for host, port in self._address.seeds]
        servers = sample(list(self._servers.values()), len(self._servers))
        *others, last = sorted(servers, key=lambda server: server in self._stalled)
        for server in others:
            with suppress(Unavailable):
                return await self._read_map(server, seeds)
        return await self._read_map(last, seeds)

    async def _read_map(self, asked: Server, seeds: list[Server]) -> None:
        (ranges,) = await asked.ask(command("CLUSTER", "SLOTS"))
        if not ranges:
            raise Unavailable("the cluster has no slots assigned")
        owners: dict[int, Server] = {}
        members = set(seeds)
        for first, last, *nodes in ranges:
            shard = [self._server((n[0] or b"").decode(), n[1], asked) for n in nodes]
            members.update(shard)
            owners |= {slot: shard[0] for slot in KEY_IN_SLOT if first <= slot <= last}
        self._assign(owners)
        # An address that has left the cluster may be given to something else.
        for server in set(self._servers.values()) - members - set(self._owners.values()):
            del self._servers[server.endpoint]
            server.close_idle_connections()

    async def close(self) -> None:
        await super().close()
        for _, recovery in self._stalled.values():
            recovery.cancel()
        for server in list(self._servers.values()):
            server.close()
