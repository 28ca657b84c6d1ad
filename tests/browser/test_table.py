import re

import pytest
from playwright.async_api import expect

from tests.browser.players import pit, plate, seconds_left, sit_down, sow
from tests.support.browser import (
    PHONE,
    at_ply,
    button,
    confirm,
    create_room,
    fetch_room,
    headline,
    take_seat,
)

HIDE = "Object.defineProperty(document, 'hidden', {value: true})"


async def say(page, text):
    await page.get_by_role("textbox", name="Message").fill(text)
    await page.keyboard.press("Enter")
    await expect(page.get_by_label("Messages")).to_contain_text(text)


async def test_offers_lead_to_a_takeback_a_draw_and_a_rematch_that_spectators_follow(visit):
    ada, bo, link = await sit_down(visit)
    cy = await visit(link)
    await sow(ada, 1, 1)
    await sow(bo, 1, 2)
    await button(bo, "Take back").click()
    await expect(ada.locator(".bar")).to_contain_text("Bo asks to take back a move.")
    await button(ada, "Accept").click()
    await at_ply(bo, 1)
    await sow(bo, 6, 2)
    entries = cy.get_by_label("Moves").get_by_role("button")
    await expect(entries).to_contain_text(["Ada:Pit 1", "Bo:Pit 6"])

    await button(ada, "Draw").click()
    await button(bo, "Decline").click()
    await button(bo, "Draw").click()
    await button(ada, "Accept").click()
    await expect(headline(cy)).to_have_text("A draw")

    await button(ada, "Rematch").click()
    await button(bo, "Accept").click()
    await expect(headline(cy)).to_have_text("Bo to move")
    await expect(headline(bo)).to_have_text("Your turn")
    assert ada.url == bo.url == cy.url != link
    await button(bo, "Resign").click()
    await confirm(bo, "Resign")
    await expect(plate(cy, 1)).to_contain_text(re.compile("Ada.*won 1½"))
    await expect(plate(cy, 0)).to_contain_text(re.compile("Bo.*won ½"))

    await cy.go_back()
    await expect(cy.get_by_role("link", name="Next game")).to_be_visible()
    assert cy.url == link


async def test_clocks_ignore_the_devices_date_stop_for_a_pause_and_fall(visit):
    ada, bo, _ = await sit_down(visit, clock={"initial": 600, "increment": 0})
    await bo.context.add_init_script("{ const now = Date.now; Date.now = () => now() + 864e5 }")
    await bo.reload()
    await expect(bo.locator(".bar")).to_contain_text("Ada must move in")
    await sow(ada, 1, 1)
    await sow(bo, 1, 2)
    await expect(plate(bo, 0).get_by_role("timer")).to_have_text(re.compile("^9:[345]"))
    assert abs(await seconds_left(bo, 0) - await seconds_left(ada, 0)) <= 2
    assert await seconds_left(bo, 1) == 600

    await button(ada, "Pause").click()
    await button(bo, "Accept").click()
    await expect(headline(ada)).to_have_text("Paused")
    await expect(ada.locator(".clock.running")).to_have_count(0)
    await expect(pit(ada, 2)).to_be_disabled()
    await button(bo, "Resume").click()
    await button(ada, "Accept").click()
    await expect(plate(bo, 0).locator(".clock.running")).to_be_visible()

    await bo.goto(await create_room(ada, "kalah", clock={"initial": 1, "increment": 0}))
    await take_seat(bo, "Bo")
    await sow(ada, 1, 1)
    await sow(bo, 1, 2)
    await expect(bo.locator(".bar")).to_contain_text("You win!Ada ran out of time.")
    await expect(plate(ada, 0).get_by_role("timer")).to_have_text("0:00.0")


async def test_a_line_is_shown_over_the_board_where_the_chat_is_out_of_sight(visit):
    ada, bo, _ = await sit_down(visit)
    await say(bo, "Hello")
    await expect(ada.get_by_label("Messages")).to_contain_text("Hello")
    await ada.set_viewport_size(PHONE)
    await say(bo, "Good luck! " + "x" * 100)
    await expect(ada.locator(".toasts")).to_have_text(f"Bo: Good luck! {'x' * 49}…")
    notice, turn = await ada.locator(".toasts").bounding_box(), await plate(ada, 1).bounding_box()
    assert notice["y"] + notice["height"] < turn["y"] + turn["height"] / 2
    await expect(bo.get_by_label("Messages")).to_contain_text("Good luck!")
    assert await bo.locator(".toasts").text_content() == ""

    await ada.set_viewport_size({"width": 667, "height": 320})
    await button(bo, "Pause").click()
    await expect(headline(ada)).to_have_text("Pause?")
    await say(bo, "Please?")
    notice = await ada.locator(".toasts p", has_text="Please?").bounding_box()
    assert notice["y"] + notice["height"] <= (await plate(ada, 0).bounding_box())["y"]


async def test_chat_can_be_muted_and_turned_off_and_spectators_are_heard_at_the_end(visit):
    ada, bo, link = await sit_down(visit)
    cy = await visit(link)
    await say(cy, "Play pit 3!")
    await say(bo, "<img src=x> hello")
    heard = ada.get_by_label("Messages")
    await expect(heard).to_have_text(re.compile(r"^Bo <img src=x> hello\d\d?:\d\d(\s[AP]M)?$"))
    await button(ada, "Mute or report Bo").click()
    await button(ada, "Mute Bo").click()
    await ada.reload()
    await expect(button(ada, "Unmute Bo")).to_be_visible()
    await expect(heard).to_be_empty()
    await button(ada, "Unmute Bo").click()

    await expect(button(bo, "Turn chat off")).to_have_count(0)
    await button(ada, "Turn chat off").click()
    await expect(bo.get_by_role("textbox", name="Message")).to_be_disabled()
    await button(bo, "Abort").click()
    await expect(headline(ada)).to_have_text("Game aborted")
    await expect(heard).to_contain_text(re.compile("Play pit 3!.*hello"))


async def test_a_computer_stands_in_for_one_who_left_and_later_the_win_is_claimed(visit, two_nodes):
    ada, bo, link = await sit_down(visit, *(node.url for node in two_nodes.nodes))
    await sow(ada, 1, 1)
    await sow(bo, 1, 2)
    await sow(ada, 3, 3)
    await bo.goto("about:blank")
    await expect(plate(ada, 1)).to_contain_text("away")
    await button(ada, "Let the computer stand in").click()
    await expect(plate(ada, 1)).to_contain_text("computer standing in")
    await expect(headline(ada)).to_have_text("Your turn")

    await bo.go_back()
    await expect(plate(ada, 1)).not_to_contain_text("computer")
    await expect(bo.locator(".banner")).to_contain_text("The computer kept your seat")
    await bo.close()
    await button(ada, "Claim the win").click()
    await expect(ada.locator(".bar")).to_contain_text("You win!Bo left the game.")
    assert (await fetch_room(link))["result"]["reason"] == "abandoned"


@pytest.mark.full_chromium
async def test_a_player_who_looks_elsewhere_is_called_by_title_sound_and_notification(visit):
    ada, bo, _ = await sit_down(visit)
    await bo.context.grant_permissions(["notifications"])
    await button(bo, "Settings").click()
    await bo.get_by_label("Notify me when").check()
    await button(bo, "Close").click()
    await expect(bo).to_have_title("Kalah: Ada and Bo · Parlour")
    await bo.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await bo.evaluate(f"""() => {{
        {HIDE};
        window.tones = [];
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) {{ tones.push(at); start.call(this, at) }};
        ServiceWorkerRegistration.prototype.showNotification = (title) => window.notice = title;
    }}""")
    await sow(ada, 1, 1)
    await expect(bo).to_have_title(re.compile("Your turn"))
    await bo.wait_for_function("() => window.notice === 'Your turn at Kalah' && tones.length > 0")
