import re

import pytest
from playwright.async_api import expect

from parlour.client import connect, split_link
from tests.support.browser import (
    BLANK,
    assert_accessible,
    at_ply,
    button,
    create_room,
    fetch_room,
    headline,
    take_seat,
    token_of,
)


def column(page, number):
    return page.get_by_role("button", name=re.compile(f"^Column {number}:"))


async def test_two_people_play_the_example_on_its_own_board(visit, plugin_server):
    ada = await visit(plugin_server.url)
    await expect(ada.get_by_role("link", name="Four in a Row", exact=True)).to_be_visible()
    bo = await visit(await create_room(ada, "four-in-a-row", options={"columns": 5}))
    await take_seat(bo, "Bo")
    for ply, number in enumerate("1212121"):
        await at_ply(page := (ada, bo)[ply % 2], ply)
        await column(page, number).click()

    await expect(headline(ada)).to_have_text("You win!")
    await expect(column(bo, 1)).to_have_accessible_name("Column 1: red, red, red, red")
    await expect(bo.locator(".four")).to_have_css("display", "flex")
    await assert_accessible(bo)
    await bo.keyboard.press("ArrowLeft")
    await expect(column(bo, 1)).to_have_accessible_name("Column 1: red, red, red")
    await expect(bo.get_by_text("Bo dropped a disc into column 2.").first).to_be_visible()


@pytest.mark.deep
async def test_the_computer_plays_the_example(visit, plugin_server):
    page = await visit(f"{plugin_server.url}/{BLANK}")
    link = await create_room(page, "four-in-a-row", options={"columns": 4})
    server, room_id = split_link(link)
    async with connect(server, token=await token_of(page)) as host:
        room = await host.join(room_id)
        await room.add_bot(3)
        async for state in room.turns():
            await at_ply(page, state.ply)
            await column(page, state.legal[0]).click()
    await at_ply(page, room.state.ply)
    assert (await fetch_room(link))["result"]["reason"] == "finished"


async def test_a_missing_or_failing_board_gives_way_to_the_plain_one(visit, plugin_server):
    page = await visit(f"{plugin_server.url}/{BLANK}")
    for game in ("boardless", "bad-board"):
        await create_room(page, game, local=True)
        await button(page.get_by_role("region", name="Position"), "3").click()
        await at_ply(page, 1)
    await expect(page.get_by_text("own board failed")).to_be_visible()


async def test_the_example_speaks_from_its_own_catalogue(visit, plugin_server):
    page = await visit(plugin_server.url, locale="fr")
    await expect(page.get_by_text("alignez-en quatre")).to_be_visible()
    await expect(page.get_by_role("link", name="Boardless", exact=True)).to_be_visible()
    await page.get_by_role("link", name="Quatre en ligne", exact=True).click()
    await expect(page.get_by_text("Colonnes", exact=True)).to_be_visible()

    async def mistype(route):
        server = route.connect_to_server()
        route.on_message(lambda text: server.send(text.replace('"move":"7"', '"move":"8"')))

    await page.route_web_socket(re.compile("/ws$"), mistype)
    await create_room(page, "four-in-a-row", local=True)
    await page.get_by_role("button", name="Colonne 1 : vide").click()
    await expect(page.get_by_role("button", name="Colonne 1 : rouge")).to_be_visible()
    await expect(page.get_by_text("lâche un pion dans la colonne 1.").first).to_be_visible()
    await page.get_by_role("button", name="Colonne 7 : vide").click()
    await expect(page.get_by_text("Choisissez une colonne non pleine, de 1 à 7.")).to_be_visible()


async def test_liars_dice_is_played_with_the_pages_buttons(visit, plugin_server):
    page = await visit(f"{plugin_server.url}/new/liars-dice#computer")
    await expect(page.get_by_text("Bid on dice that you can’t see")).to_be_visible()
    assert await page.locator(".picture img").evaluate("img => img.decode().then(() => true)")
    await page.get_by_role("radio", name="5", exact=True).first.check()
    await button(page, "Start game").click()
    await expect(button(page, "Liar!")).to_be_disabled()
    await button(page, "Face 6").click()
    await button(page, "More dice").focus()
    for _ in range(10):  # Each press draws the board anew, and the last is one too many.
        await page.keyboard.press("Enter")
    await button(page, "Bid 10 sixes").click()
    await expect(page.get_by_text("Computer 5 calls a lie").first).to_be_visible()
    await expect(page.get_by_role("img", name="5 hidden dice")).to_be_visible()
    await assert_accessible(page)


async def test_a_game_with_no_board_is_narrated_and_offers_no_idle_levels(visit, plugin_server):
    page = await visit(f"{plugin_server.url}/new/plain-dice#computer", locale="fr")
    await expect(page.get_by_text("l’ordinateur joue au hasard")).to_be_visible()
    await expect(page.get_by_role("radio", name="1", exact=True)).to_have_count(0)
    await page.locator("button[type=submit]").click()
    await button(page, "10x6").click()
    await expect(page.get_by_text("Ordinateur conteste, et trouve").first).to_be_visible()
    await expect(page.locator(".plate", has_text="Ordinateur")).not_to_contain_text("niveau")
