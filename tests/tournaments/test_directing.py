"""What a director or an organiser does to a tournament, and what is logged of it."""

import asyncio

from tests.support.members import fetch, organiser_of, registered, until_true
from tests.support.tournaments import entered, lose, made, nth_room, points_of, whole, whole_when


async def test_the_director_holds_corrects_removes_and_cancels(nodes, connect):
    director = await connect(nodes[0], "Dee")
    tournament = await made(director, "round_robin")
    own = {"tournament": tournament}
    p1, p2, p3, p4 = await entered(connect, nodes, tournament, 4)
    await asyncio.gather(*(director.do("start_tournament", **own, round=1) for _ in range(2)))
    first = await nth_room(p1, 1)
    assert (await p1.latest("tournament", running=2))["you"]["next_opponent"]["name"] == "P2"
    await director.do("hold_round", **own)
    assert await director.refused("start_tournament", **own) == "not_allowed"
    await lose(p4, 1)
    await lose(p3, 1)
    await whole_when(nodes[0], tournament, waiting_for="director", round=1)

    await director.do("set_result", **own, room=first, winners=[1])
    await director.do("remove_entrant", **own, player=p3.player)
    assert await p3.refused("join_tournament", **own) == "not_allowed"
    assert await (await connect(nodes[0])).refused("join_tournament", **own) == "not_allowed"
    await director.do("start_tournament", **own)
    assert await nth_room(p1, 2) == await nth_room(p2, 2)
    assert points_of(await whole(nodes[0], tournament)) == {"P1": 0, "P2": 1, "P3": 0, "P4": 2}
    room = (await fetch(nodes[0], f"/api/rooms/{first}")).json()
    assert room["result"]["winners"] == [0]
    page = await p1.do("tournament_games", **own, round=1)
    assert page["pairings"][0]["room"] == first
    assert [(game["board"], game["results"]) for game in page["pairings"]] == [(0, "01"), (1, "10")]
    assert (await p1.do("tournament_games", **own, player="nobody"))["count"] == 0

    await director.do("remove_entrant", **own, player=p3.player, lift=True)
    await p3.do("join_tournament", **own)
    olga = await organiser_of(connect, nodes[0])
    await olga.do("cancel_tournament", **own)
    await p2.latest("tournament", status="over", ending="cancelled")
    await p2.latest("tournament_news", **own, event="cancelled")
    acts = (await olga.do("moderation_log"))["acts"]
    assert ("cancel_tournament", "Spring Open") in [(act["deed"], act["detail"]) for act in acts]


async def test_only_those_who_direct_see_who_was_removed_before_the_start(server, connect):
    director, bo = await connect(server, "Dee"), await registered(connect, server, "Bo")
    own = {"tournament": await made(director, "arena", minutes=10)}
    cy = await connect(server, "Cy")
    for player in (bo, cy):
        await player.do("join_tournament", **own)
        await director.do("remove_entrant", **own, player=player.player)
    assert await cy.refused("struck_off", **own) == "not_allowed"
    olga = await organiser_of(connect, server)

    async def names():
        return [one["name"] for one in (await olga.do("struck_off", **own))["struck_off"]]

    async def is_forgotten():
        return await names() == ["Anonymous"]

    assert await names() == ["Bo", "Cy"]
    await olga.do("remove_entrant", **own, player=cy.player, lift=True)
    await cy.do("join_tournament", **own)
    await bo.do("delete_account", password="correct horse")
    await until_true(is_forgotten)
    await director.do("cancel_tournament", **own)
    assert await names() == []


async def test_the_log_names_whom_an_organiser_removed_or_readmitted(server, connect):
    olga, director = await organiser_of(connect, server), await connect(server, "Dee")
    own = {"tournament": await made(director, "arena", minutes=10)}
    (rude,) = await entered(connect, [server], own["tournament"], 1)
    for lift in (False, True):
        await olga.do("remove_entrant", **own, player=rude.player, lift=lift)
    acts = (await olga.do("moderation_log"))["acts"]
    about = {"player": rude.player, "name": "P1"}
    deeds = sorted(act["deed"] for act in acts if act["about"] == about)
    assert deeds == ["readmit_entrant", "remove_entrant"]


async def test_the_log_tells_a_hold_from_its_release(server, connect):
    olga, director = await organiser_of(connect, server), await connect(server, "Dee")
    own = {"tournament": await made(director, "swiss", rounds=3)}
    first, *_ = await entered(connect, [server], own["tournament"], 4)
    await director.do("start_tournament", **own)
    await nth_room(first, 1)
    for lift in (False, True):
        await olga.do("hold_round", **own, lift=lift)
    acts = (await olga.do("moderation_log"))["acts"]
    assert {act["deed"] for act in acts[:2]} == {"hold_round", "release_round"}


async def test_the_log_names_nobody_for_what_the_director_had_done_already(server, connect):
    olga, director = await organiser_of(connect, server), await connect(server, "Dee")
    own = {"tournament": await made(director, "arena", minutes=10)}
    (rude,) = await entered(connect, [server], own["tournament"], 1)
    before = (await olga.do("moderation_log"))["acts"]
    assert await olga.refused("cancel_tournament", **own, unlist=True) == "not_allowed"
    for request, fields in (("remove_entrant", {"player": rude.player}), ("cancel_tournament", {})):
        await director.do(request, **own, **fields)
        await olga.do(request, **own, **fields)
    await olga.do("cancel_tournament", **own, unlist=True)  # It was never listed.
    assert (await olga.do("moderation_log"))["acts"] == before


async def test_an_organiser_takes_a_finished_tournament_off_the_list(server, connect):
    olga, director = await organiser_of(connect, server), await connect(server, "Dee")

    async def finished(**fields):
        tournament = await made(director, "knockout", **fields)
        _, loser = await entered(connect, [server], tournament, 2)
        await director.do("start_tournament", tournament=tournament)
        await lose(loser, 1)
        return tournament, await whole_when(server, tournament, ending="finished")

    async def listed():
        rows = (await director.do("tournaments", finished="listed"))["tournaments"]
        return [row["tournament"] for row in rows]

    (rude, before), (private, _) = await finished(listed=True), await finished()
    assert rude in await listed()
    assert (
        await director.refused("cancel_tournament", tournament=rude, unlist=True) == "not_allowed"
    )
    assert await director.refused("cancel_tournament", tournament=rude) == "not_allowed"
    assert await olga.refused("cancel_tournament", tournament=private) == "not_allowed"
    # It may have finished while she was asked whether to call it off.
    assert await olga.refused("cancel_tournament", tournament=rude) == "not_allowed"
    await olga.do("cancel_tournament", tournament=rude, unlist=True)
    assert rude not in await listed()
    assert (await olga.do("moderation_log"))["acts"][0]["deed"] == "unlist_tournament"
    after = await whole_when(server, rude, listed=False)
    assert after == before | {"listed": False, "version": after["version"], "now": after["now"]}
