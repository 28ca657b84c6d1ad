"""Plays any game at random: python random_bot.py INVITE_LINK"""

import asyncio
import random
import sys

from parlour.client import connect, split_link


async def play(link: str) -> None:
    server, room_id = split_link(link)
    async with connect(server, name="Random Bot") as client:
        room = await client.join(room_id)
        async for state in room.turns():
            await room.move(random.choice(state.legal), state)
        print(room.state.result)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(play(sys.argv[1]))
