from itertools import product

from parlour.features.chat.lines import KEPT_LINES
from tests.support.members import (
    PASSWORD,
    closes,
    fetch,
    hello_answer,
    organiser_of,
    registered,
    until_true,
)
from tests.support.tournaments import made, whole, whole_when
from tests.support.wire import seated


async def report_about(olga, player, **query):
    rows = (await olga.do("reports", **query))["reports"]
    return next((row for row in rows if row["about"]["player"] == player), None)


async def deeds_about(olga, player):
    acts = (await olga.do("moderation_log"))["acts"]
    own = [act for act in acts if act["about"] and act["about"]["player"] == player]
    assert all(act["by"]["member"] == olga.username and act["time"] for act in own)
    return sorted((act["deed"], act["detail"]) for act in own)


async def test_a_reported_line_stays_in_evidence_and_is_hidden_everywhere(nodes, connect):
    olga = await organiser_of(connect, nodes[0])
    ada, rude, room = await seated(connect, nodes)
    for client, text in [(ada, "Before"), (rude, "Rude"), (ada, "After")]:
        await client.do("say", room=room, text=text)
    assert await rude.refused("report", room=room, number=2) == "not_allowed"
    for _ in range(2):
        await ada.do("report", room=room, number=2, reason="Unkind")
    await olga.latest("open_reports")
    for _ in range(KEPT_LINES):
        await rude.do("say", room=room, text="Scroll")

    report = await report_about(olga, rude.player)
    assert [line["text"] for line in report["lines"]] == ["Before", "Rude", "After"]
    assert all(line["time"] for line in report["lines"])
    assert [(one["by"]["name"], one["reason"]) for one in report["complaints"]] == [
        ("Ada", "Unkind")
    ]

    last = KEPT_LINES + 3
    for number in (2, last, last):
        await olga.do("hide_line", room=room, number=number)
    assert await olga.refused("hide_line", room=room, number=last + 1) == "bad_message"
    await rude.latest("chat", hidden=[last])
    await ada.do("say", room=room, text="New")
    late = await connect(nodes[1])
    await late.do("watch", room=room)
    await late.until(lambda: "New" in str(late.of("chat")))
    numbers = [line["number"] for chat in late.of("chat") for line in chat["lines"]]
    assert numbers[-2:] == [last - 1, last + 1]

    await olga.do("close_report", report=report["report"])
    assert await report_about(olga, rude.player) is None
    assert (await report_about(olga, rude.player, closed=True))["hidden"] == [2, last]
    assert await deeds_about(olga, rude.player) == [
        ("close_report", ""),
        ("hide_line", "Rude"),
        ("hide_line", "Scroll"),
    ]


async def test_a_player_is_reported_from_a_room_or_a_profile(server, connect):
    olga, bo = await organiser_of(connect, server), await registered(connect, server, "Bo")
    ada, guest, room = await seated(connect, [server])
    assert await ada.refused("report", player=guest.player) == "no_such_member"
    await ada.do("report", player=guest.player, room=room)
    await ada.do("report", player=bo.player)
    assert (await report_about(olga, guest.player))["about"]["name"] == "Bo"
    assert (await report_about(olga, bo.player))["about"]["member"] == bo.username


async def test_a_silence_holds_on_every_node_until_it_is_lifted_or_runs_out(nodes, connect):
    olga = await organiser_of(connect, nodes[0])
    _, rude, room = await seated(connect, nodes)
    await olga.do("silence", player=rude.player, minutes=10, name="Bo")
    assert await rude.refused("say", room=room, text="Hey") == "not_allowed"
    listed = (await olga.do("members", restricted=True))["members"]
    assert [row["name"] for row in listed if row["player"] == rude.player] == ["Bo"]
    await olga.do("silence", player=rude.player, minutes=0)
    await rude.do("say", room=room, text="Sorry")
    await olga.do("silence", player=rude.player, minutes=0.001)
    await rude.wait_for_time((await rude.do("ping"))["now"] + 100)
    await rude.do("say", room=room, text="Thanks")
    assert await deeds_about(olga, rude.player) == [
        ("lift_silence", ""),
        ("silence", "0.001"),
        ("silence", "10"),
    ]


async def test_a_silenced_guest_keeps_their_name(nodes, connect):
    olga, rude = await organiser_of(connect, nodes[0]), await connect(nodes[0])
    await olga.do("silence", player=rude.player, minutes=10, name="Bo")
    assert await rude.refused("rename", name="Fool") == "not_allowed"
    shared = {"game": "kalah", "local": True, "listed": True, "names": ["You", "Fools"]}
    assert await rude.refused("create", **shared) == "not_allowed"
    again = await connect(nodes[1], name="Fool", token=rude.token)
    upload = {"token": rude.token, "name": "Fool", "create": {"type": "create", "game": "kalah"}}
    uploaded = (await fetch(nodes[1], "/api/rooms", None, "POST", json=upload)).json()["room"]
    for room in (await rude.create(), await again.create(), uploaded):
        await olga.do("watch", room=room)
        assert (await olga.state(room))["seats"][0]["name"] == "Bo"
    await olga.do("silence", player=rude.player, minutes=0)
    await again.do("rename", name="Bob")
    assert (await again.state(await again.create()))["seats"][0]["name"] == "Bob"


async def test_a_silenced_player_cannot_list_a_shared_screen_again(server, connect):
    olga, rude = await organiser_of(connect, server), await connect(server)
    shared = {"local": True, "names": ["You", "Fools"]}
    listed, private = await rude.create(**shared, listed=True), await rude.create(**shared)
    await olga.do("silence", player=rude.player, minutes=10)
    await rude.do("restart", room=listed)
    for room in (listed, private):
        await rude.do("resign", room=room)
    answers = [
        await rude.refused("offer", room=listed, kind="rematch"),
        await rude.refused("restart", room=listed),
    ]
    assert answers == ["not_allowed"] * 2
    await rude.do("offer", room=private, kind="rematch")
    await olga.do("silence", player=rude.player, minutes=0)
    await rude.do("offer", room=listed, kind="rematch")


async def test_an_organiser_mends_a_rude_name_and_a_silence_keeps_it_so(nodes, connect):
    olga, rude = await organiser_of(connect, nodes[0]), await registered(connect, nodes[1], "Fool")
    await olga.do("silence", player=rude.player, minutes=10)
    for _ in range(2):
        await olga.do("rename_member", username=rude.username, name="Bo")
    await rude.until(lambda: rude.of("member")[-1]["member"]["name"] == "Bo")
    assert await deeds_about(olga, rude.player) == [("rename_member", "Bo"), ("silence", "10")]
    cup = {"game": "kalah", "system": "knockout", "clock": {"initial": 60}}
    assert await rude.refused("rename", name="Fool") == "not_allowed"
    assert await rude.refused("create_tournament", name="Fools", **cup) == "not_allowed"
    await olga.do("silence", player=rude.player, minutes=0)
    await rude.do("rename", name="Bob")


async def test_a_deleted_account_gets_no_nameless_ban_or_silence(server, connect):
    olga, gone = await organiser_of(connect, server), await registered(connect, server)
    await olga.do("remove_member", username=gone.username)
    assert await olga.refused("ban", player=gone.player) == "no_such_member"
    assert await olga.refused("silence", player=gone.player, minutes=10) == "no_such_member"


async def test_a_ban_closes_sockets_on_every_node_until_it_is_lifted(nodes, connect):
    olga = await organiser_of(connect, nodes[0])
    for rude in (await connect(nodes[0]), await registered(connect, nodes[0])):
        tab = await connect(nodes[1], token=rude.token)
        for _ in range(2):
            await olga.do("ban", player=rude.player)
        assert [await closes(rude), await closes(tab)] == ["banned"] * 2
        assert await hello_answer(connect, nodes[1], rude.token) == "banned"
        if hasattr(rude, "username"):
            assert (
                await olga.refused("sign_in", username=rude.username, password=PASSWORD) == "banned"
            )
        await olga.do("ban", player=rude.player, lift=True)
        assert await hello_answer(connect, nodes[1], rude.token) == "welcome"
        assert await deeds_about(olga, rude.player) == [("ban", ""), ("lift_ban", "")]
    assert await olga.refused("ban", player=olga.player) == "not_allowed"
    assert await olga.refused("ban", player="bot-1") == "bad_message"
    assert await deeds_about(olga, olga.player) == []


async def test_each_ban_withdraws_what_waits_and_leaves_running_games(nodes, connect):
    olga, ada = await organiser_of(connect, nodes[0]), await registered(connect, nodes[0])
    rude = await registered(connect, nodes[1], "Rude")
    running, table = await ada.create(), await ada.create("lorenzo", seats=3)
    for room in (running, table):
        await rude.do("join", room=room)
    listed, sent = await rude.create(listed=True), await rude.create(opponent=ada.username)
    received = await ada.create(opponent=rude.username)
    await olga.do("ban", player=rude.player)
    await ada.do("watch", room=listed)
    await ada.latest("challenge_ended", room=sent)
    for room in (listed, received):
        assert (await ada.state(room, status="over"))["result"]["reason"] == "aborted"
    await ada.until(lambda: ada.states[table]["seats"][1:] == [None, None])
    assert [ada.states[room]["status"] for room in (running, table)] == ["playing", "waiting"]

    await olga.do("ban", player=rude.player, lift=True)
    again = await (await connect(nodes[1], token=rude.token)).create(listed=True)
    await olga.do("watch", room=again)
    await olga.do("ban", player=rude.player)
    await olga.state(again, status="over")


async def test_a_report_tells_a_hidden_line_from_one_of_a_deleted_account(server, connect):
    olga, rude = await organiser_of(connect, server), await registered(connect, server, "Rude")
    room = await olga.create()
    await rude.do("watch", room=room)
    for text in ("One", "Two"):
        await rude.do("say", room=room, text=text)
    await olga.do("report", room=room, number=2)
    await olga.do("hide_line", room=room, number=1)
    await rude.do("delete_account", password=PASSWORD)
    await olga.do("abort", room=room)
    await olga.until(lambda: any(2 in chat.get("hidden", []) for chat in olga.of("chat")))
    report = await report_about(olga, rude.player)
    assert (report["hidden"], report["deleted"], len(report["lines"])) == ([1], [2], 2)


async def test_a_ban_withdraws_from_tournaments_and_cancels_an_empty_one(server, connect):
    olga, rude = await organiser_of(connect, server), await connect(server, "Rude")
    begun, empty, wanted = [await made(one, "round_robin") for one in (olga, rude, rude)]
    for player, tournament in product((olga, rude), (begun, wanted)):
        await player.do("join_tournament", tournament=tournament)
    await olga.do("start_tournament", tournament=begun)
    await olga.do("ban", player=rude.player)
    await whole_when(server, empty, ending="cancelled")

    async def has_left_both():
        playing, waiting = await whole(server, begun), await whole(server, wanted)
        gone = [row["name"] for row in playing["standings"] if row.get("withdrawn")]
        return (gone, waiting["status"], len(waiting["standings"])) == (["Rude"], "waiting", 1)

    await until_true(has_left_both)
