from playwright.async_api import expect

from tests.browser.players import plate
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    button,
    choose,
    client_of,
    root_of,
)
from tests.support.members import PASSWORD, unique


async def test_rated_games_from_the_form_a_challenge_and_quick_pairing(visit, rival):
    ada, username, opponent = await visit(BLANK, size=PHONE), unique("ada"), unique("bo")
    async with client_of(ada) as client:
        await client.do("register", username=username, password=PASSWORD)
    await ada.goto(ada.url.replace(BLANK, "new/oware"))
    await ada.get_by_label("Rated").check()
    await expect(ada.get_by_role("radio", name="Random")).to_be_checked()
    await choose(ada, "I do")
    await button(ada, "Create room").click()
    await expect(plate(ada, 0)).to_contain_text("1500?")
    await expect(button(ada, "Add a computer player")).to_have_count(0)

    guest = await visit(ada.url, dark=True)
    await expect(guest.get_by_role("link", name="Sign in to take the seat")).to_be_visible()
    await rival.do("register", username=opponent, password=PASSWORD)
    for request in ("join", "resign"):
        await rival.do(request, room=ada.url.rpartition("/")[2])
    await expect(ada.locator(".bar")).to_contain_text("Your rating is now 1662? (+162).")
    name = plate(ada, 0).locator("strong > bdi")
    assert await name.evaluate("e => e.clientWidth >= Math.min(e.scrollWidth, 60)")
    await expect(plate(guest, 1)).to_contain_text("1338?\N{MINUS SIGN}162")
    await assert_accessible(guest)

    await plate(ada, 0).get_by_role("link").click()
    await expect(ada.get_by_role("img", name="from 1500 to 1662")).to_be_visible()
    await assert_accessible(ada)
    await ada.get_by_role("link", name="Rank").click()
    await expect(ada.get_by_role("row").filter(has_text=username)).to_contain_text("1662?")
    await expect(ada.get_by_text("Your rating of 1662? makes you number")).to_be_visible()
    await assert_accessible(ada)

    await ada.goto(f"{await root_of(ada)}new/oware?opponent={opponent}")
    await ada.get_by_label("Rated").check()
    await button(ada, "Send challenge").click()
    challenge = await rival.latest("challenged")
    assert challenge["game"]["rated"]

    await ada.get_by_role("link", name="Lobby").click()
    await choose(ada, "Reversi")
    await ada.get_by_label("Rated").check()
    await rival.do("seek", game="reversi", rated=True, clock={"initial": 1800, "increment": 20})
    await expect(ada.locator("button.listing", has_text="30+20")).to_contain_text("Rated · 1500?")
    await button(ada, "30+20 Long").click()
    await expect(plate(ada, 0)).to_contain_text("1500?")
