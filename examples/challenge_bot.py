"""A bot account that accepts challenges, and plays at random.

parlour members add randy --bot             prints a sign-in link
python challenge_bot.py SIGN_IN_LINK        prints a token, which works until it is ended
PARLOUR_TOKEN=... python challenge_bot.py SERVER
"""

import asyncio
import os
import random
import sys
from contextlib import suppress

from parlour.client import Client, Refused, connect, sign_in


async def play(client: Client, room_id: str) -> None:
    with suppress(Refused):  # The challenge may have been withdrawn, or the room deleted.
        room = await client.join(room_id)
        async for state in room.turns():
            await (room.move(random.choice(state.legal), state) if state.legal else room.resign())
        await room.leave()


async def serve(server: str, token: str) -> None:
    async with connect(server, token=token) as client, asyncio.TaskGroup() as games:
        for game in (await client.request("my_games"))["games"]:
            if game["status"] == "playing":
                games.create_task(play(client, game["room"]))
        async for challenge in client.challenges():
            games.create_task(play(client, challenge.room))


def main(address: str) -> None:
    server, _, code = address.partition("/sign-in#")
    if code:
        print(asyncio.run(sign_in(server, code=code)))
    else:
        asyncio.run(serve(server, os.environ["PARLOUR_TOKEN"]))


if __name__ == "__main__":
    if len(sys.argv) != 2 or not ("#" in sys.argv[1] or "PARLOUR_TOKEN" in os.environ):
        sys.exit(__doc__)
    try:
        main(sys.argv[1])
    except* (Refused, ConnectionError) as errors:
        sys.exit(str(errors.exceptions[0]))
