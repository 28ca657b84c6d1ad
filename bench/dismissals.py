"""How long a ban or a sign-out takes to close a socket on another node: `make bench-dismissals`.

The other node is first a second server, and then one in this process that drops every notification.
"""

import asyncio
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from parlour.store.redis.store import RedisStore
from tests.support.members import added, closes, organiser_of
from tests.support.processes import cluster
from tests.support.sites import serving
from tests.support.wire import open_socket

EACH, APART, PROMISED = 40, 0.13, 5
"""The acts are spread over more than 5 s, so they meet every phase of a node's periodic checks."""


async def connect(server: Any, name: str = "Ada", token: str | None = None) -> Any:
    return await (await open_socket(server)).hello(name, token)


async def seconds_to_close(act: str, home: Any, other: Any) -> list[float]:
    """From before the request is sent to `home`, until the socket on `other` has closed."""
    olga = await organiser_of(connect, home)
    members = [await added(connect, home, olga, "m") for _ in range(EACH)]
    tabs = [await connect(other, token=member.token) for member in members]

    async def put_out(at: int) -> float:
        await asyncio.sleep(at * APART)
        start, member = perf_counter(), members[at]
        await (olga.do("ban", player=member.player) if act == "ban" else member.do("sign_out"))
        assert await closes(tabs[at]) == ("banned" if act == "ban" else "signed_out")
        return perf_counter() - start

    return await asyncio.gather(*map(put_out, range(EACH)))


async def main(folder: Path) -> bool:
    worst = 0.0
    with cluster(folder) as running:
        home, second = running.nodes
        async with serving(RedisStore(running.redis.url)) as deaf:
            deaf.node.topics.notified = deaf.node.topics.resumed = lambda *_: None
            for feature in deaf.features:
                feature.start()
            for how, other in (("notified", second), ("notification lost", deaf)):
                for act in ("ban", "sign_out"):
                    times = await seconds_to_close(act, home, other)
                    print(f"{act}, {how}: median {median(times):.3f} s, worst {max(times):.3f} s")
                    worst = max(worst, *times)
    return worst <= PROMISED


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(Path(scratch))))
