import asyncio
import csv
import json
import re

import pytest
from playwright.async_api import expect

from parlour.formats.game_files import read_records
from tests.browser.players import sow
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    choose,
    client_of,
    confirm,
    create_room,
    download,
    fetch_room,
    headline,
    root_of,
)
from tests.support.processes import cluster
from tests.support.tournaments import made, nth_room, points_of, whole, whole_when
from tests.support.wire import open_socket

PROJECTOR = {"width": 1920, "height": 1080}


def names_in(page, part):
    return page.get_by_label(part, exact=True).locator("bdi")


async def make_a_swiss(page):
    await page.get_by_label("Tournament’s name").fill("Spring Open")
    await page.get_by_label("Your name").fill("Ada")
    await page.get_by_role("spinbutton", name="Rounds").fill("3")
    await choose(page, "Until I say")
    await page.get_by_label("Custom options").check()
    await choose(page.get_by_role("group", name="Board"), "Custom")
    await page.get_by_role("spinbutton", name="Pits in each row").fill("2")
    await page.get_by_role("spinbutton", name="Stones in each pit").fill("1")
    await button(page, "Create tournament").click()
    return await page.get_by_role("textbox", name="Link to the tournament").input_value()


async def play(url, seats):
    """Both are taken to the room, and play it out unless one of them is not there."""
    for page in filter(None, seats):
        await page.wait_for_url(url)
    if None in seats:
        (present,) = filter(None, seats)
        await button(present, "Claim the win").click()
        await expect(headline(present)).to_have_text("Dee forfeits")
        await expect(present.locator(".bar-actions > *")).to_have_text(["Stay", "Tournament"])
        await expect(present.locator(".bar-note")).to_have_text("Dee left the game.")
        return
    while (state := await fetch_room(url))["status"] == "playing":
        mover = seats[state["to_move"][0]]
        await at_ply(mover, state["ply"])
        await sow(mover, state["legal"][0], state["ply"] + 1)


async def test_five_guests_play_a_swiss_through_a_no_show_and_a_killed_node(visit, tmp_path):
    # A claim ends the wait for a no-show, who would otherwise have 45 s.
    with cluster(tmp_path, "--claim-after", "2", caddy=True) as site:
        ada = await visit(f"{site.url}/tournaments/new")
        address = await make_a_swiss(ada)
        tournament = address.rpartition("/")[2]
        wall, *others = await asyncio.gather(
            visit(f"{address}/wall", size=PROJECTOR),
            visit(address, size=PHONE),
            *(visit(address) for _ in range(3)),
        )
        await expect(wall.get_by_role("img", name="as a QR code")).to_be_visible()
        pages = dict(zip(("Ada", "Bo", "Cy", "Dee", "Eli"), (ada, *others), strict=True))
        await button(pages["Bo"], "Enter the tournament").click()
        await expect(pages["Bo"].get_by_text("Give your name first.")).to_be_visible()
        for name, page in pages.items():
            await page.get_by_label("Your name").fill(name)
            await button(page, "Enter the tournament").click()
            await page.get_by_text("You have entered.").wait_for()
        await expect(names_in(wall, "Standings")).to_have_text(list(pages))
        await pages.pop("Dee").close()
        await pages["Cy"].get_by_role("link", name="Lobby").click()

        for number in (1, 2, 3):
            await button(
                ada, f"Start round {number}" if number > 1 else "Start the tournament"
            ).click()
            paired = await whole_when(site, tournament, round=number)
            names = {row["player"]: row["name"] for row in paired["standings"]}
            games = [game for game in paired["games"] if game["round"] == number and game["room"]]
            await expect(wall.locator(".wall-game")).to_have_count(len(games))
            if number == 1:
                await expect(pages["Bo"].locator(".belonging")).to_contain_text("Round 1 of 3")
                await expect(wall.get_by_role("heading", name="Scan to enter")).to_be_visible()
            if number == 2:
                site.nodes[0].kill()
            seats = {
                f"{site.url}/r/{game['room']}": [pages.get(names[one]) for one in game["players"]]
                for game in games
            }
            await asyncio.gather(*map(play, seats, seats.values()))
            if number == 1:
                await expect(wall.locator(".wall-result")).to_have_count(2)
                await expect(wall.locator(".wall-result", has_text="Dee forfeits")).to_be_visible()

        # Or they would be taken back, after 6 s.
        back = (page.locator(".belonging") for page in pages.values() if "/r/" in page.url)
        await asyncio.gather(*(link.evaluate_all("all => all[0]?.click()") for link in back))
        final = await whole_when(site, tournament, status="over")
        rows = final["standings"]
        assert (rows[-1]["name"], rows[-1]["results"][0]) == ("Dee", "-")
        for page in (wall, *pages.values()):
            await expect(names_in(page, "Podium")).to_have_text(
                [row["name"] for row in rows if row["rank"] <= 3]
            )
            await expect(page.locator("td.standing-points")).to_have_text(
                [re.sub(r"0?\.5", "½", str(row["points"])) for row in rows]
            )
        sheet = (await download(ada, "Standings (CSV)")).decode("utf-8-sig").splitlines()
        assert {r["name"]: float(r["points"]) for r in csv.DictReader(sheet)} == points_of(final)
        assert b"Spring Open" in await download(ada, "Report (TRF)")


async def test_a_player_in_another_game_is_only_called_and_can_withdraw_and_return(visit, rival):
    tournament = await made(rival, "knockout")
    await rival.do("join_tournament", tournament=tournament)
    ada = await visit(BLANK)
    other = await create_room(ada, "kalah")
    await rival.do("join", room=other.rpartition("/")[2])
    async with client_of(ada) as client:
        await client.do("join_tournament", tournament=tournament)
    await rival.do("start_tournament", tournament=tournament)
    await expect(ada.locator(".call")).to_contain_text("Your game has begun")
    await ada.reload()
    await ada.locator(".call").wait_for()
    assert ada.url == other
    await ada.locator(".call-link").click()
    await expect(ada.locator(".belonging")).to_contain_text("Final")
    await expect(ada.locator(".bar")).to_contain_text(re.compile(r"Bo, with \d+ s left before a"))
    await expect(ada.locator(".panel-actions button")).to_have_text(["Draw", "Resign"])

    await ada.locator(".belonging").click()
    await button(ada, "Withdraw").click()
    await confirm(ada, "Withdraw")
    await choose(ada, "Standings")
    await expect(ada.locator("tr.mine")).to_contain_text("withdrawn")
    await button(ada, "Return to the tournament").click()
    await expect(ada.locator("tr.mine")).not_to_contain_text("withdrawn")


async def test_a_player_is_taken_from_a_slow_game_and_told_what_becomes_of_theirs(visit, rival):
    tournament = await made(rival, rounds=3, pause=None)
    own, ada = (
        {"tournament": tournament},
        await visit(BLANK, size=PHONE, before=lambda page: page.clock.install()),
    )
    slow = await create_room(ada, "kalah", clock={"days": 3})
    await rival.do("join", room=slow.rpartition("/")[2])
    await expect(headline(ada)).to_have_text("Your turn")
    await rival.do("join_tournament", **own)
    for page in (ada, await visit(BLANK)):
        async with client_of(page, "Ada") as client:
            await client.do("join_tournament", **own)

    # The game is over before the page has loaded its room.
    has_ended = asyncio.Event()

    async def after_the_end(route):
        await has_ended.wait()
        await route.continue_()

    await ada.route("**/in-room-*.js", after_the_end)
    await rival.do("start_tournament", **own)
    room = await nth_room(rival, 1)
    await ada.wait_for_url(f"**/r/{room}")
    await rival.do("resign", room=room)
    await expect(headline(ada)).to_have_text("You win!")
    has_ended.set()
    await button(ada, "Stay").wait_for()
    for _ in range(100):
        if "/r/" in ada.url:
            await ada.clock.fast_forward(1000)
    assert ada.url.endswith(f"/t/{tournament}")

    await rival.latest("tournament", waiting_for="director", round=1)
    await rival.do("start_tournament", **own)
    await expect(ada.locator(".belonging")).to_contain_text("Round 2 of 3")
    await rival.do("set_result", **own, room=ada.url.rpartition("/")[2], winners=[])
    await expect(ada.locator(".toasts")).to_contain_text("The director has decided this game.")
    await rival.do("start_tournament", **own)
    await expect(ada.locator(".toasts")).to_contain_text("You have a bye in this round of “Spring")
    await rival.do("cancel_tournament", **own)
    await expect(ada.locator(".belonging")).to_contain_text("Cancelled. This game no longer counts")
    await ada.locator(".belonging").click()
    await expect(ada.locator("tr:not(.mine) .entrant-name")).to_contain_text(["Ada (2)"])


async def test_a_game_that_ends_by_itself_is_not_put_down_to_the_director(visit, rival):
    def without_endings(socket):
        def forward(text):
            message = json.loads(text)
            if (message["type"], message.get("status")) != ("state", "over"):
                socket.send(text)

        socket.connect_to_server().on_message(forward)

    own = {"tournament": await made(rival, "arena", minutes=5)}
    ada = await visit(BLANK, before=lambda page: page.route_web_socket("**/ws", without_endings))
    await rival.do("join_tournament", **own)
    async with client_of(ada) as client:
        await client.do("join_tournament", **own)
        await rival.do("start_tournament", **own)
        room = await nth_room(rival, 1)
    await rival.do("leave_tournament", **own)
    await ada.goto(f"{await root_of(ada)}r/{room}")
    await expect(ada.locator(".belonging")).to_contain_text("of 2")
    async with ada.expect_request_finished(lambda request: request.url.endswith(room)):
        await rival.do("resign", room=room)
    await ada.wait_for_timeout(200)
    await expect(ada.locator(".belonging")).to_contain_text("Place 1 of 2")
    # An `expect` would wait for the toast to go.
    assert "director" not in await ada.locator(".toasts").text_content()


@pytest.mark.deep
async def test_the_dialog_of_a_player_found_by_search_stays_up_to_date(visit, server):
    ada = await visit(BLANK)
    async with client_of(ada) as me:
        own = {"tournament": await made(me, "arena", minutes=5)}
        for number in range(1, 22):
            guest = await (await open_socket(server)).hello(f"P{number}")
            await guest.do("join_tournament", **own)
            await guest.close()
        await me.do("start_tournament", **own)
        await ada.goto(f"{await root_of(ada)}t/{own['tournament']}")
        await ada.get_by_label("Find a player").fill("P21")
        await button(ada, "P21").click()
        await button(ada, "Remove from the tournament").wait_for()
        await me.do("remove_entrant", **own, player=guest.player)
        await expect(button(ada.get_by_role("dialog"), "Readmit")).to_be_visible()


async def test_a_director_removes_holds_overrules_and_the_games_read_back(visit, rival, server):
    ada = await visit(BLANK)
    async with client_of(ada, "Ada") as me:
        tournament = await made(me, game="reversi", rounds=5, pause=600)
        address = f"{await root_of(ada)}t/{tournament}"
        await ada.goto(address)
        await rival.do("join_tournament", tournament=tournament)
        await button(ada, "Bo").click()
        await confirm(ada, "Remove from the tournament")
        await confirm(ada, "Remove")
        await button(ada, "Readmit").wait_for()
        await me.do("remove_entrant", tournament=tournament, player=rival.player, lift=True)
        await expect(button(ada, "Readmit")).to_have_count(0)
        await rival.do("join_tournament", tournament=tournament)
        await me.do("remove_entrant", tournament=tournament, player=rival.player)
        await button(ada, "Readmit").click()
        await expect(button(ada, "Readmit")).to_have_count(0)
        await rival.do("join_tournament", tournament=tournament)
        for name in ("Cy", "Dee"):
            async with client_of(await visit(BLANK), name) as guest:
                await guest.do("join_tournament", tournament=tournament)
    await expect(names_in(ada, "Standings")).to_have_count(3)
    await button(ada, "Start the tournament").click()
    await confirm(ada, "Shorten it and start")
    room = await nth_room(rival, 1)
    await rival.do("join", room=room)
    await rival.move(room, "f5")
    await button(ada, "Hold the next round").click()
    await button(ada, "Lift the hold").wait_for()
    await rival.do("resign", room=room)
    await expect(ada.get_by_text("Waiting for Ada to start round 2.")).to_be_visible()

    await choose(ada, "Games")
    await button(ada, "Overrule the result").first.click()
    await choose(ada, "A draw")
    await assert_accessible(ada)
    await confirm(ada, "Overrule")
    await expect(ada.locator(".game-outcome").first).to_have_text("½½overruled")
    assert points_of(await whole(server, tournament)) == {"Bo": 0.5, "Cy": 0.5, "Dee": 1}

    (record,) = json.loads(await download(ada, "Games (JSON)"))
    assert record["players"] == ["Bo", "Cy"]
    for label in ("Games (GGF)", "Games (PGN)"):
        (read,) = read_records(await download(ada, label)).records
        assert (read.event, read.players, len(read.moves)) == ("Spring Open", ("Bo", "Cy"), 1)
    await button(ada, "Cancel the tournament").click()
    await confirm(ada, "Call it off")
    await expect(ada.get_by_role("heading", name="Cancelled")).to_be_visible()
