import asyncio
import sys

from parlour.store.redis.keys import record_key
from tests.support.members import added, organiser_of, registered, unique, until_true
from tests.support.processes import clean_environment
from tests.support.shared import ROOT
from tests.support.stores import value
from tests.support.wire import seated


async def test_a_challenge_keeps_the_seat_and_is_heard_now_and_on_the_next_visit(nodes, connect):
    ada, bo = await registered(connect, nodes[0]), await registered(connect, nodes[1], "Bo")
    room = await ada.create(opponent=bo.username.upper())
    assert ada.states[room]["invited"]["member"] == bo.username
    assert (await bo.latest("challenged", room=room))["game"]["members"] == [ada.username, None]
    later = await connect(nodes[0], token=bo.token)
    await later.latest("challenged", room=room)

    stranger = await connect(nodes[1])
    assert await stranger.refused("join", room=room) == "room_full"
    assert await stranger.refused("decline_challenge", room=room) == "not_allowed"
    assert await ada.refused("add_bot", room=room, level=1) == "room_full"
    await later.do("join", room=room)
    assert (await ada.state(room, status="playing"))["seats"][1]["member"] == bo.username
    await bo.latest("challenge_ended", room=room)
    assert await bo.refused("decline_challenge", room=room) == "not_allowed"


async def test_a_challenged_member_is_no_spectator(nodes, connect):
    ada, bo = await connect(nodes[0]), await registered(connect, nodes[1], "Bo")
    room, stranger = await ada.create(opponent=bo.username), await connect(nodes[1])
    await bo.do("watch", room=room)
    assert (await bo.latest("presence", room=room))["watching"] == 0
    await stranger.do("watch", room=room)
    assert (await stranger.latest("presence", room=room))["watching"] == 1
    await bo.do("say", room=room, text="One moment")
    await ada.until(lambda: any(frame["lines"] for frame in ada.of("chat")))
    assert ada.of("chat")[-1]["lines"][0]["seated"]


async def test_a_challenge_is_declined_or_withdrawn(nodes, connect):
    guest, bo = await connect(nodes[0]), await registered(connect, nodes[1], "Bo")
    declined, withdrawn, standing = [await guest.create(opponent=bo.username) for _ in range(3)]
    await bo.do("decline_challenge", room=declined)
    await bo.do("decline_challenge", room=declined)
    assert (await guest.state(declined, status="over"))["declined"]
    await guest.do("abort", room=withdrawn)
    await bo.latest("challenge_ended", room=withdrawn)
    await bo.latest("challenged", room=standing)
    later = await connect(nodes[1], token=bo.token)
    await later.latest("challenged", room=standing)
    assert len(later.of("challenged")) == 1


async def test_a_challenge_is_kept_while_its_room_cannot_be_read(two_nodes, connect):
    guest, bo = await connect(two_nodes.nodes[0]), await registered(connect, two_nodes.nodes[1])
    await bo.latest("challenged", room=(unreadable := await guest.create(opponent=bo.username)))
    await bo.latest("challenged", room=(other := await guest.create(opponent=bo.username)))
    with two_nodes.redis.client() as redis:
        key = record_key(f"room:{unreadable}")
        stored = redis.getset(key, value(2, b"\xff of a later format"))
        meanwhile = await connect(two_nodes.nodes[1], token=bo.token)
        await meanwhile.latest("challenged", room=other)
        await meanwhile.do("rename", name="Bo")  # Behind any other change to the account.
        redis.set(key, stored)
    later = await connect(two_nodes.nodes[1], token=bo.token)
    await later.latest("challenged", room=other)
    assert [one["room"] for one in later.of("challenged")] == [unreadable, other]


async def test_a_challenge_that_makes_no_sense_is_refused(server, connect):
    ada, bo = await registered(connect, server), await registered(connect, server, "Bo")
    assert await ada.refused("create", game="kalah", opponent="nobody-here") == "no_such_member"
    assert await ada.refused("create", game="kalah", opponent=ada.username) == "bad_options"
    for wish in [{"listed": True}, {"local": True}, {"game": "lorenzo", "seats": 3}]:
        request = {"game": "kalah", "opponent": bo.username} | wish
        assert await ada.refused("create", **request) == "bad_options"


async def test_someone_blocked_gets_no_challenge_pairing_or_line_through(nodes, connect):
    ada, rude = await registered(connect, nodes[0]), await registered(connect, nodes[1], "Rude")
    other, _, room = await seated(connect, nodes)
    await ada.do("block", player=rude.player)
    assert await rude.refused("create", game="kalah", opponent=ada.username) == "not_allowed"
    assert await rude.refused("join", room=await ada.create()) == "room_full"

    for client in (ada, rude):
        await client.do("watch", room=room)
    await rude.do("say", room=room, text="Rude")
    await other.do("say", room=room, text="Polite")
    await ada.latest("chat")
    assert [line["text"] for chat in ada.of("chat") for line in chat["lines"]] == ["Polite"]

    wish = {"game": "oware", "clock": {"initial": 777}}
    for client in (ada, rude, other):
        await client.do("seek", **wish)
    assert (await ada.latest("paired"))["room"] == (await other.latest("paired"))["room"]
    await rude.do("unseek")
    await ada.do("block", player=rude.player, lift=True)
    await rude.create(opponent=ada.username)


async def test_members_on_any_node_are_listed_while_online(nodes, connect):
    guest, bo = await connect(nodes[0]), await registered(connect, nodes[1], "Bo")

    async def is_listed():
        return bo.username in [one["username"] for one in (await guest.do("online"))["online"]]

    async def is_gone():
        return not await is_listed()

    await until_true(is_listed)
    await bo.close()
    await until_true(is_gone)


async def test_the_example_bot_signs_in_and_accepts_a_challenge(server, connect):
    olga, ada = await organiser_of(connect, server), await connect(server)
    card = (await olga.do("add_member", username=unique("randy"), role="bot"))["card"]
    room = await ada.create(opponent=card["username"], seat=1)

    def start(address, **env):
        command = (sys.executable, ROOT / "examples" / "challenge_bot.py", address)
        pipe = asyncio.subprocess.PIPE
        return asyncio.create_subprocess_exec(
            *command, stdout=pipe, stderr=pipe, env=clean_environment(**env)
        )

    token, _ = await (await start(f"{server.url}/sign-in#{card['code']}")).communicate()
    bot = await start(server.url, PARLOUR_TOKEN=token.decode().strip())
    try:
        await ada.until(lambda: ada.states[room]["ply"])
        assert ada.states[room]["seats"][0]["bot_account"]
        await olga.do("ban", player=card["player"])
        async with asyncio.timeout(30):
            _, why = await bot.communicate()
        assert bot.returncode == 1
        assert b"banned" in why
        assert b"Traceback" not in why
    finally:
        if bot.returncode is None:
            bot.kill()


async def test_a_bot_is_not_paired_with_people_who_seek(server, connect):
    bot = await added(connect, server, await organiser_of(connect, server), "randy", "bot")
    assert await bot.refused("seek", game="kalah") == "not_allowed"
