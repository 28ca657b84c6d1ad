"""Tournaments for tests, on real sockets."""

from tests.support.members import fetch, until_true

CLOCK = {"initial": 600, "increment": 0}


async def made(director, system="swiss", **fields):
    fields = {"name": "Spring Open", "game": "kalah", "clock": CLOCK, "pause": 0} | fields
    return (await director.do("create_tournament", system=system, **fields))["tournament"]


async def entered(connect, nodes, tournament, count):
    """Guests on alternate nodes, in the order of their seeds."""
    players = [await connect(nodes[n % len(nodes)], f"P{n + 1}") for n in range(count)]
    for player in players:
        await player.do("join_tournament", tournament=tournament)
    return players


async def whole(server, tournament):
    return (await fetch(server, f"/api/tournaments/{tournament}")).json()


async def whole_when(server, tournament, **fields):
    async def fitting():
        found = await whole(server, tournament)
        return fields.items() <= found.items() and found

    return await until_true(fitting)


async def nth_room(player, number):
    """The room of their game of that number, from 1."""

    def rooms():
        return list(dict.fromkeys(one["room"] for one in player.of("paired")))[number - 1 :]

    return (await player.until(rooms))[0]


async def lose(player, number):
    room = await nth_room(player, number)
    await player.do("resign", room=room)
    return room


def points_of(tournament):
    return {row["name"]: row["points"] for row in tournament["standings"]}
