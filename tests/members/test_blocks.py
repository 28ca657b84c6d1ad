from tests.support.members import closes, organiser_of, registered
from tests.support.wire import seated


async def finished(host, guest):
    room = await host.create()
    await guest.do("join", room=room)
    await guest.do("resign", room=room)
    return room


async def test_a_block_holds_from_any_seat_and_in_both_directions(nodes, connect):
    ada, rude = await registered(connect, nodes[0]), await connect(nodes[1], "Rude")
    table = await (await connect(nodes[0])).create("lorenzo", seats=3)
    await ada.do("join", room=table)
    await ada.do("block", player=rude.player)
    assert await rude.refused("join", room=table) == "room_full"
    assert await ada.refused("join", room=await rude.create()) == "not_allowed"
    await ada.do("block", player=rude.player, lift=True)
    await rude.do("join", room=table)


async def test_a_block_declines_a_standing_challenge_on_every_device(nodes, connect):
    ada, rude = await registered(connect, nodes[0]), await connect(nodes[1], "Rude")
    phone = await connect(nodes[1], token=ada.token)
    welcome = await (await connect(nodes[0])).create(opponent=ada.username)
    room = await rude.create(opponent=ada.username)
    await ada.do("block", player=rude.player)
    await rude.until(lambda: rude.states[room].get("declined"))
    assert (await phone.latest("challenge_ended"))["room"] == room
    await ada.do("join", room=welcome)


async def test_nobody_challenges_a_member_whom_they_have_blocked(server, connect):
    ada, rude = await registered(connect, server), await registered(connect, server, "Rude")
    await ada.do("block", player=rude.player)
    assert await ada.refused("create", game="kalah", opponent=rude.username) == "not_allowed"


async def test_a_block_holds_for_a_seek_that_came_before_it(server, connect):
    ada, rude, other = (
        await registered(connect, server),
        await connect(server, "Rude"),
        await connect(server),
    )
    wish = {"game": "oware", "clock": {"initial": 778}}
    await ada.do("seek", **wish)
    await ada.do("block", player=rude.player)
    listed = await rude.create(listed=True, **wish)
    await rude.do("seek", **wish)
    await other.do("seek", **wish)
    assert (await ada.latest("paired"))["room"] == (await other.latest("paired"))["room"]
    assert rude.states[listed]["status"] == "waiting"
    await rude.do("abort", room=listed)


async def test_a_block_stops_a_rematch_whoever_offered_it(nodes, connect):
    ada, rude = await registered(connect, nodes[0]), await connect(nodes[1], "Rude")
    theirs, hers, none = [await finished(ada, rude) for _ in range(3)]
    await rude.do("offer", room=theirs, kind="rematch")
    await ada.do("offer", room=hers, kind="rematch")
    await ada.do("block", player=rude.player)
    for client, room in [(ada, theirs), (rude, hers), (rude, none)]:
        assert await client.refused("offer", room=room, kind="rematch") == "not_allowed"
    await ada.do("block", player=rude.player, lift=True)
    await rude.do("accept", room=hers, kind="rematch")
    await ada.until(lambda: ada.states[hers].get("rematch"))


async def test_a_banned_players_offer_of_a_rematch_starts_no_game(server, connect):
    olga = await organiser_of(connect, server)
    ada, rude, room = await seated(connect, [server])
    await rude.do("resign", room=room)
    await rude.do("offer", room=room, kind="rematch")
    await olga.do("ban", player=rude.player)
    await closes(rude)
    assert await ada.refused("accept", room=room, kind="rematch") == "not_allowed"
