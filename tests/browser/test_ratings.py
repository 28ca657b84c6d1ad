from playwright.async_api import expect

from tests.browser.players import plate
from tests.support.browser import BLANK, PHONE, assert_accessible, button, client_of
from tests.support.members import PASSWORD, unique


async def test_a_rated_game_from_the_form_to_the_leaderboard(visit, rival):
    ada, username = await visit(BLANK, size=PHONE), unique("ada")
    async with client_of(ada) as client:
        await client.do("register", username=username, password=PASSWORD)
    await ada.goto(ada.url.replace(BLANK, "new/oware"))
    await ada.get_by_label("Rated").check()
    await button(ada, "Create room").click()
    await expect(plate(ada, 0)).to_contain_text("1500?")
    await expect(button(ada, "Add a computer player")).to_have_count(0)

    guest = await visit(ada.url)
    await expect(guest.get_by_role("link", name="Sign in to take the seat")).to_be_visible()
    await rival.do("register", username=unique("bo"), password=PASSWORD)
    for request in ("join", "resign"):
        await rival.do(request, room=ada.url.rpartition("/")[2])
    await expect(ada.locator(".bar")).to_contain_text("Your rating is now 1662? (+162).")
    await expect(plate(guest, 1)).to_contain_text("1338?\N{MINUS SIGN}162")

    await plate(ada, 0).get_by_role("link").click()
    await expect(ada.get_by_role("img", name="from 1500 to 1662")).to_be_visible()
    await assert_accessible(ada)
    await ada.get_by_role("link", name="Rank").click()
    await expect(ada.get_by_role("row").filter(has_text=username)).to_contain_text("1662?")
    await expect(ada.get_by_text("You are number")).to_be_visible()
    await assert_accessible(ada)
