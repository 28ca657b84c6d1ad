"""`parlour` as the harness runs it: with the counter, and without any safeguard in $WITHOUT.

After SIGUSR1 the node freezes in its next delivery of an effect, just before the commit.
"""

import asyncio
import dataclasses
import os
import signal

from parlour.cli.main import main
from parlour.features.assembly import FEATURES
from tests.faults import counter, weakened

armed = []


async def count_after_any_freeze(player, old, ended):
    if armed:
        armed.clear()
        os.kill(os.getpid(), signal.SIGSTOP)
        await asyncio.sleep(0.5)  # Calls that timed out meanwhile must not fail this commit too.
    return counter.count(player, old, ended)


if __name__ == "__main__":
    FEATURES.append(counter.GameCounter)
    (receiver,) = counter.CountKind.receivers
    counter.CountKind.receivers = (dataclasses.replace(receiver, apply=count_after_any_freeze),)
    signal.signal(signal.SIGUSR1, lambda *_: armed.append(True))
    if safeguard := os.environ.get("WITHOUT"):
        getattr(weakened, safeguard)()
    main()
