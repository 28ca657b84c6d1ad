"""One primary, whichever the sentinels name."""

import asyncio
import logging

from parlour.store.redis.address import Address, Endpoint
from parlour.store.redis.calls import command
from parlour.store.redis.server import Server
from parlour.store.redis.topology import ChangingTopology
from parlour.store.store import Unavailable

log = logging.getLogger(__name__)
UNKNOWN = -1


class Sentinels(ChangingTopology):
    """Each failover has a higher epoch, so a sentinel that has missed one is not believed."""

    def __init__(self, address: Address, replicas: int) -> None:
        super().__init__(Server(address, ("", 0)))  # A placeholder until `start`.
        self._address = address
        self._replicas = replicas
        self._sentinels = [Server(address, seed, sentinel=True) for seed in address.seeds]
        self._epoch = UNKNOWN

    async def find_primaries(self) -> None:
        answers = await asyncio.gather(*map(self._ask, self._sentinels))
        named = [answer for answer in answers if not isinstance(answer, Unavailable)]
        if not named:
            raise next(answer for answer in answers if isinstance(answer, Unavailable))
        # Sentinels that were set up afresh count from 0 again.
        if 2 * len(named) > len(answers) and max(named)[0] < self._epoch:
            await self._use_primary(*max(named))

    async def _ask(self, sentinel: Server) -> tuple[int, Endpoint] | Unavailable:
        name = self._address.service
        try:
            # During a failover only the second names the new primary.
            fields, (host, port) = await sentinel.ask(
                command("SENTINEL", "MASTER", name),
                command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name),
            )
        except Unavailable as error:
            return error
        epoch = int(dict(zip(fields[::2], fields[1::2], strict=True))[b"config-epoch"])
        endpoint = host.decode(), int(port)
        if epoch >= self._epoch:  # Now, since another sentinel may take seconds to time out.
            await self._use_primary(epoch, endpoint)
        return epoch, endpoint

    async def _use_primary(self, epoch: int, endpoint: Endpoint) -> None:
        old, known, self._epoch = self._primary, self._epoch, epoch
        if endpoint != old.endpoint:
            if known != UNKNOWN:
                log.warning("Redis has failed over", extra={"primary": "{}:{}".format(*endpoint)})
            self._primary = Server(self._address, endpoint, self._replicas)
            self.on_change()
            old.close()

    async def close(self) -> None:
        await super().close()
        for sentinel in self._sentinels:
            sentinel.close()
