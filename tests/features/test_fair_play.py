"""No help from the computer during a game that counts."""

from tests.support.members import registered
from tests.support.ratings import rated_room
from tests.support.tournaments import entered, made, nth_room

INVENTED = {"winners": [0], "scores": [0, 0], "reason": "resigned"}
POSITIONS = {
    "kalah": {"pits": [[1, 2], [2, 1]], "stores": [0, 0], "turn": 0},
    "reversi": {"board": ["xo.o....", *["." * 8] * 7], "turn": 0},
}


async def answers(client, game="kalah"):
    """To each way of asking about a position."""
    move = {"kalah": "3", "reversi": "f5"}[game]
    record = {"format": 1, "game": game, "options": {}, "moves": [{"seat": 0, "move": move}]}
    copy = await client.create(game, local=True, record=record)
    await client.do("resign", room=copy)
    played_on = await client.create(game, record=record)
    set_up = await client.create(game, options={"position": POSITIONS[game]})
    given = [
        await client.ask("add_bot", room=played_on, level=1),
        await client.ask("add_bot", room=set_up, level=1),
        await client.ask("review", room=copy),
        await client.ask("review_record", record=record | {"result": INVENTED}),
        await client.ask("analyse", record=record),
    ]
    await client.do("analyse", record=None)
    return {answer.get("code", "ok") for answer in given}


async def test_a_rated_game_shuts_its_players_out_while_it_runs(server, connect):
    ada, bo = await registered(connect, server), await registered(connect, server, "Bo")
    room = await rated_room(ada)
    assert await answers(ada) == {"ok"}
    await bo.do("join", room=room)
    other_tab = await connect(server, token=ada.token)
    assert await answers(other_tab) == await answers(bo) == {"not_allowed"}
    assert await answers(ada, "reversi") == await answers(await connect(server)) == {"ok"}
    await ada.do("add_bot", room=await ada.create(), level=1)
    await bo.do("resign", room=room)
    assert await answers(ada) == {"ok"}


async def test_so_does_a_tournament_game_but_not_a_casual_one(server, connect):
    director = await connect(server)
    tournament = await made(director, "knockout")
    ada, bo = await entered(connect, [server], tournament, 2)
    await bo.do("join", room=await ada.create())
    assert await answers(ada) == {"ok"}
    await director.do("start_tournament", tournament=tournament)
    room = await nth_room(ada, 1)
    assert await answers(ada) == {"not_allowed"}
    await ada.do("resign", room=room)
    assert await answers(ada) == {"ok"}
