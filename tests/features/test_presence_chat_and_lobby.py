"""Presence, chat, the lobby and one's own games, across two nodes."""

from tests.support.wire import seated


def lines(client):
    numbered = {line["number"]: line for chat in client.of("chat") for line in chat["lines"]}
    return [numbered[number]["text"] for number in sorted(numbered)]


def lobby(client):
    rooms = {}
    for message in client.of("lobby"):
        rooms = {} if message["whole"] else rooms
        rooms |= {room["room"]: room for room in message["rooms"]}
        rooms = {name: room for name, room in rooms.items() if name not in message["gone"]}
    return rooms


async def test_presence_counts_sockets_and_leaves_the_version_alone(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    tab, cy = await connect(two_nodes.nodes[0], token=bo.token), await connect(two_nodes.nodes[1])
    await tab.do("join", room=room)
    await cy.do("watch", room=room)
    await ada.latest("presence", online=[True, True], watching=1)
    await bo.close()
    await cy.close()
    await ada.latest("presence", online=[True, True], watching=0)
    await tab.close()
    await ada.latest("presence", online=[True, False])
    assert ada.states[room]["version"] == 2


async def test_the_win_can_be_claimed_once_the_opponent_has_been_gone_long(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    await ada.move(room, "1")
    await bo.move(room, "1")
    await ada.latest("presence", online=[True, True])
    assert await ada.refused("claim", room=room) == "not_allowed"
    await bo.close()
    claim_at = (await ada.latest("presence", online=[True, False]))["claim_at"]
    await ada.wait_for_time(claim_at[1])
    await ada.do("claim", room=room)
    assert ada.states[room]["result"] == {"winners": [0], "scores": [0, 0], "reason": "abandoned"}


async def test_a_bot_stands_in_until_the_player_returns(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    await ada.latest("presence", online=[True, True])
    assert await ada.refused("stand_in", room=room, seat=1) == "not_allowed"
    await bo.close()
    await ada.wait_for_time((await ada.latest("presence", online=[True, False]))["claim_at"][1])
    await ada.do("stand_in", room=room, seat=1, level=1)
    await ada.move(room, "1")
    await ada.until(lambda: ada.states[room]["seats"][1]["seq"])
    back = await connect(two_nodes.nodes[1], token=bo.token)
    await back.do("join", room=room)
    assert "bot" not in back.states[room]["seats"][1]


async def test_players_hear_the_spectators_only_after_the_end(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    cy = await connect(two_nodes.nodes[0], "Cy")
    assert await cy.refused("say", room=room, text="psst") == "not_allowed"
    await cy.do("watch", room=room)
    await cy.do("say", room=room, text="Play pit 3")
    await bo.do("say", room=room, text="<i>Good luck</i>")
    tab = await connect(two_nodes.nodes[1], token=ada.token)
    await tab.do("watch", room=room)
    await cy.until(lambda: lines(cy) == ["Play pit 3", "<i>Good luck</i>"])
    for player in (ada, bo, tab):
        await player.until(lambda p=player: lines(p) == ["<i>Good luck</i>"])
    assert ada.states[room]["version"] == 2

    heard = len(cy.of("chat"))
    await ada.do("resign", room=room)
    for player in (ada, bo):
        await player.until(lambda p=player: lines(p) == lines(cy))
    await cy.do("ping")
    assert len(cy.of("chat")) == heard


async def test_chat_has_limits_and_the_host_can_turn_it_off(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    for text in ("", " ", "x" * 301, "a\x1bb"):
        assert await bo.refused("say", room=room, text=text) == "bad_message"
    assert await bo.refused("set_chat", room=room, open=False) == "not_allowed"
    await ada.do("set_chat", room=room, open=False)
    assert await bo.refused("say", room=room, text="Hello") == "not_allowed"
    assert bo.states[room]["chat_off"]


async def test_the_lobby_follows_listed_rooms_only(two_nodes, connect):
    ada, bo, unlisted = await seated(connect, two_nodes.nodes)
    earlier = await ada.create(listed=True)
    await bo.do("lobby")
    assert lobby(bo)[earlier]["players"] == ["Ada", None]
    room = await ada.create(listed=True, clock={"days": 3})
    assert (await bo.until(lambda: lobby(bo).get(room)))["clock"] == {"days": 3}
    await bo.do("join", room=room)
    await bo.until(lambda: lobby(bo)[room]["status"] == "playing")
    await ada.do("resign", room=room)
    await bo.until(lambda: room not in lobby(bo))
    assert unlisted not in lobby(bo)
    assert all(len(change["rooms"]) <= 1 for change in bo.of("lobby", whole=False))


async def test_my_games_puts_those_that_wait_for_me_first(two_nodes, connect):
    ada, bo, mine = await seated(connect, two_nodes.nodes)
    theirs, over = await ada.create(seat=1), await ada.create()
    await bo.do("join", room=theirs)
    await ada.do("abort", room=over)
    games = (await ada.do("my_games"))["games"]
    assert [(game["room"], game.get("your_turn", False)) for game in games] == [
        (mine, True),
        (theirs, False),
        (over, False),
    ]
