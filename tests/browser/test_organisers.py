"""A club from its organiser's side."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.players import sow
from tests.browser.walk import Walk, choosing
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    button,
    choose,
    confirm,
    create_room,
)
from tests.support.members import closes, fetch, members_command
from tests.support.processes import Parlour
from tests.support.tournaments import lose, made
from tests.support.wire import open_socket


@pytest.fixture
def club(tmp_path):
    with Parlour("--data", tmp_path) as server:
        yield server


async def by_card(visit, club, code, **options):
    page = await visit(f"{club.url}/sign-in#{code}", **options)
    await button(page, "Sign in with this card").click()
    await page.get_by_role("heading", name="Choose a password").wait_for()
    return page


async def socket_by_card(club, code):
    client = await open_socket(club)
    return await client.hello(None, (await client.do("sign_in", code=code))["token"])


async def choose_roster(page, text):
    file = {"name": "5b.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
    await page.locator("input[type=file]").set_input_files(file)


async def open_section(page, name):
    await page.get_by_label("Sections").get_by_role("link", name=name).click()


async def test_from_a_roster_to_a_first_game_a_report_and_a_ban(visit, club):
    olga = await by_card(visit, club, members_command(club, "add", "olga", "--organiser")["code"])
    await olga.goto(f"{club.url}/organise#import")
    await choose_roster(olga, "Class 5b;\n\nName;Username\nAda Li;\nBo;b o\n")
    await expect(olga.locator(".roster-problem li")).to_contain_text("Row 5: A username has")
    await choose_roster(olga, "Class 5b;\n\nName;Username\nAda Li;\nBo;bo\n")
    await expect(olga.get_by_role("cell")).to_have_text(["Ada Li", "ada.li", "Bo", "bo"])
    await expect(olga.locator(".roster-notes li")).to_contain_text(["Row 1:"])
    # An import that fails may be half done, so its preview no longer holds.
    await olga.route("**/api/roster?namesakes=*", lambda route: route.abort(), times=1)
    await button(olga, "Import and make cards").click()
    await expect(olga.locator(".roster-problem")).to_contain_text("be reached")
    await expect(olga.get_by_role("cell")).to_have_count(0)
    await choose_roster(olga, "Name;Username\nAda Li;\nBo;bo\n")
    await button(olga, "Import and make cards").click()
    await expect(button(olga, "Print the cards")).to_be_enabled()
    await open_section(olga, "Reports")
    await olga.go_back()
    await expect(olga.locator(".member-card svg")).to_have_count(2)
    codes = await olga.locator(".member-card code").all_text_contents()
    await open_section(olga, "Reports")

    ada = await by_card(visit, club, codes[0], size=PHONE)
    room = (await create_room(ada, "kalah")).rpartition("/")[2]
    bo = await socket_by_card(club, codes[1])
    await bo.do("join", room=room)
    await sow(ada, 1, 1)
    await bo.do("say", room=room, text="You <b>fool</b>")
    await expect(ada.locator(".toasts")).to_contain_text("fool")
    await button(ada, "Mute or report Bo").click()
    await button(ada, "Report this line").click()
    await ada.get_by_label("What is wrong?").fill("Rude")
    await button(ada, "Send the report").click()

    report = olga.get_by_role("article")
    await expect(report.locator(".accused")).to_contain_text("Bo You <b>fool</b>")
    await expect(report.get_by_role("listitem")).to_have_text(re.compile("Ada Li .ada.li.*Rude"))
    await assert_accessible(olga)
    await button(report, "Hide the line").click()
    await expect(ada.get_by_label("Messages")).to_be_empty()
    await button(report, "Ban").click()
    await confirm(olga, "Ban")
    assert await closes(bo) == "banned"
    await button(report, "Close the report").click()
    await expect(olga.get_by_text("No report is waiting.")).to_be_visible()

    await open_section(olga, "Members")
    await choose(olga, "Banned or silenced")
    await olga.get_by_role("button", name="Banned").click()
    await button(olga, "Lift the ban").click()
    await expect(olga.get_by_text("Nobody is banned or silenced.")).to_be_visible()
    await choose(olga, "All members")
    await olga.get_by_role("button", name="@bo").click()
    await button(olga, "Change their name").click()
    await olga.get_by_label("Shown name").fill("Bo Chen")
    await button(olga, "Save name").click()
    await expect(olga.get_by_role("button", name="@bo")).to_contain_text("Bo Chen")
    await open_section(olga, "Site")
    await choose(olga, "Nobody")
    await expect(ada.get_by_placeholder("Chat is off on this site")).to_be_disabled()
    await open_section(olga, "Log")
    await expect(olga.locator(".logged-act p")).to_contain_text(
        [
            "olga turned chat off.",
            "olga renamed Bo (bo) to “Bo Chen”.",
            "olga lifted the ban on Bo (bo).",
            "olga closed a report about Bo (bo).",
            "olga banned Bo (bo).",
            "olga hid a line by Bo (bo).",
            "olga imported a roster with 2 new members.",
            "Someone at the command line added olga as an organiser.",
        ]
    )

    await ada.goto(f"{club.url}/m/bo")
    await button(ada, "Block").click()
    await confirm(ada, "Block")
    await expect(ada.locator(".profile-actions button")).to_have_text(["Unblock", "Report"])
    await ada.goto(f"{club.url}/sign-in#{codes[1]}")
    await expect(ada.locator(".door-note")).to_contain_text("Ada Li has no password")
    await ada.get_by_role("link", name="Stay signed in as").click()
    await expect(ada).to_have_url(f"{club.url}/")


async def test_no_text_is_untranslated_or_cut_off_on_a_phone(visit, club):
    ada = await socket_by_card(club, members_command(club, "add", "Ada", "--organiser")["code"])
    card = (await ada.do("add_member", username="Bo"))["card"]
    bo = await socket_by_card(club, card["code"])
    room = await ada.create("kalah")
    await bo.do("join", room=room)
    await bo.do("say", room=room, text="Ada")
    await ada.do("report", room=room, number=1, reason="Bo")
    await ada.do("silence", player=card["player"], minutes=60)

    page = await visit(f"{club.url}/{BLANK}", size=PHONE, before=choosing("en-XA"))
    await page.evaluate("token => localStorage['parlour.token'] = JSON.stringify(token)", ada.token)
    await page.goto(f"{club.url}/organise")
    walk = Walk(page)
    await walk.check(".report")
    await walk.go("organise#log", ".logged-act")
    await walk.go("organise#site", ".site-name")
    await walk.go("organise#members", ".member-row")
    await walk.dialog(".organise-heading button")
    await walk.press(".member-row", ".action-list")
    for asks_first in (2, 3, 5, 6):
        await walk.dialog(f".action-list > button:nth-of-type({asks_first})")
    await walk.press(".action-list > button:first-of-type", ".given-link .share")
    await walk.go("organise#import", ".drop-zone")
    await choose_roster(page, "name,username\nAda,!")
    await walk.check(".roster-problem li")
    await fetch(club, "/api/roster", ada, "POST", content=b"Parlour")
    await choose_roster(page, "2026\nParlour")
    await walk.check(".roster-namesakes")
    await page.locator(".roster-namesakes input").last.check()
    await expect(page.locator(".roster-table td").last).to_have_text("parlour2")
    await expect(page.locator(".roster-namesakes input").last).to_be_focused()
    await walk.check(".roster-table")
    await walk.press(".roster-answers .primary", ".member-card")
    await walk.go(f"r/{room}", ".chat-line")
    await walk.press(".chat-line button", ".action-list")
    await asyncio.gather(ada.close(), bo.close())
    assert not walk.faults


@pytest.mark.deep
async def test_a_finished_tournament_is_taken_off_the_list(visit, club):
    olga = await by_card(visit, club, members_command(club, "add", "olga", "--organiser")["code"])
    ada, bo = [await (await open_socket(club)).hello(name) for name in ("Ada", "Bo")]
    tournament = await made(ada, rounds=1, listed=True)
    for player in (ada, bo):
        await player.do("join_tournament", tournament=tournament)
    await ada.do("start_tournament", tournament=tournament)
    await lose(bo, 1)
    await olga.goto(f"{club.url}/t/{tournament}")
    await button(olga, "Take it off the list").click()
    await confirm(olga, "Take it off the list")
    await expect(button(olga, "Take it off the list")).to_have_count(0)
    await expect(olga.locator(".podium")).to_contain_text("Ada")
    for player in (ada, bo):
        await player.close()
