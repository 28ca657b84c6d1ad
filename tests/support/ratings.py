"""Rated games for tests."""


async def rated_room(host, *others, **fields):
    room = await host.create(rated=True, **fields)
    for other in others:
        await other.do("join", room=room)
    return room


async def ratings_after(client, room):
    """Each seat's, once all have been stored."""

    def changed():
        ratings = client.states[room]["ratings"]
        return all("change" in one for one in ratings) and ratings

    return await client.until(changed)


async def beat(winner, loser, **fields):
    room = await rated_room(winner, loser, **fields)
    await loser.do("resign", room=room)
    return await ratings_after(winner, room)
