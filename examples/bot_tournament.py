"""Four bots play a double round robin of Kalah: python bot_tournament.py SERVER"""

import asyncio
import random
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack

from parlour.client import Tournament, connect

Strategy = Callable[[Sequence[str]], str]
BOTS: dict[str, Strategy] = {
    "Leftmost": min,
    "Rightmost": max,
    "Middle": lambda legal: legal[len(legal) // 2],
    "Random": random.choice,
}


async def compete(tournament: Tournament, choose: Strategy) -> None:
    async for room in tournament.games():
        async for state in room.turns():
            await room.move(choose(state.legal), state)


async def main(server: str) -> None:
    async with AsyncExitStack() as clients, asyncio.TaskGroup() as bots:
        director = await clients.enter_async_context(connect(server))
        tournament = await director.create_tournament(
            "Bot League", "kalah", "round_robin", {"initial": 60}, twice=True, pause=0
        )
        print(tournament.link, flush=True)
        for name, choose in BOTS.items():
            bot = await clients.enter_async_context(connect(server, name))
            bots.create_task(compete(await bot.join_tournament(tournament.id), choose))
        await tournament.start()
        for row in (await tournament.finished()).standings:
            print(f"{row.rank}. {row.name}: {row.points:g}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(main(sys.argv[1]))
