import json
import re

from playwright.async_api import expect

from tests.support.browser import (
    PHONE,
    assert_accessible,
    at_ply,
    button,
    choose,
    client_of,
    confirm,
    create_room,
    fetch_room,
    guards_down,
    headline,
    pick,
    take_seat,
)
from tests.support.mahjong import solution

# Four alike. Taking 0 and 1 strands 2 under 3.
TRAP = {"number": 1, "layout": [[0, 0, 0], [4, 0, 0], [8, 0, 0], [8, 0, 1]]}
TERRACE = tuple((x, y, z) for z in (0, 1) for y in (0, 2) for x in range(2 * z, 12 - 2 * z, 2))
# Painting is most of what the long games cost.
SMALL = {"width": 900, "height": 560}
STEPS = '<mahjongg><map name="Steps"><row right="2"/><tile x="0.5" z="1"/></map></mahjongg>'


def tile(page, number):
    return page.locator(f'[data-tile="{number}"]')


def figure(page, name):
    return page.locator(".mj-figures div", has_text=name).locator("dd")


async def take(page, *moves):
    """Clicks where a person would, so whatever is drawn uppermost there gets the click."""
    await guards_down(page)
    for move in moves:
        for number in move.split("-"):
            await page.mouse.click(*await middle_of(page, number))
        await tile(page, number).wait_for(state="detached")


async def middle_of(page, number):
    return await page.evaluate(
        """number => {
            const box = document.querySelector(`[data-tile="${number}"]`).getBoundingClientRect();
            return [box.x + box.width * 0.4, box.y + box.height * 0.4];
        }""",
        number,
    )


async def test_a_shared_turtle_is_cleared_by_clicking_with_undo_redo_and_a_reload(visit):
    page = await visit("new/mahjong?number=2026&layout=turtle", size=SMALL)
    await expect(page.get_by_label("Game number")).to_have_value("2026")
    await button(page, "Start game").click()
    await expect(figure(page, "Tiles")).to_have_text("144")
    moves = solution(2026)
    await take(page, *moves[:10])

    await page.mouse.click(*await middle_of(page, moves[10].split("-")[0]))
    await expect(page.locator(".picked")).to_have_count(1)
    await button(page, "Undo").click()
    await expect(figure(page, "Tiles")).to_have_text("126")
    await expect(page.locator(".picked")).to_have_count(0)
    await page.reload()
    await button(page, "Redo").click()
    await expect(page.get_by_label("Removed tiles").get_by_role("listitem")).to_have_count(10)
    await assert_accessible(page)

    await take(page, *moves[10:])
    await expect(headline(page)).to_have_text("Solved!")
    time = await page.locator(".mj-final").text_content()
    await expect(page.locator(".mj-times .latest th")).to_have_text(time)
    await button(page, "Deal, best times and display").click()
    link = page.get_by_label("Link to this deal")
    await expect(link).to_have_value(re.compile(r"/new/mahjong\?number=2026&layout=turtle$"))


async def test_two_race_while_a_spectator_follows_both(visit):
    ada = await visit(size=SMALL)
    link = await create_room(ada, "mahjong", options={"layout": TERRACE, "number": 5}, seats=2)
    bo = await visit(link, size=PHONE, dark=True)
    await take_seat(bo, "Bo")
    watcher = await visit(link, size=SMALL)
    moves = solution(5, TERRACE)

    first, second = moves[0].split("-")
    await tile(bo, first).click()
    await take(ada, *moves[:3])
    await expect(bo.get_by_label("Ada’s progress")).to_have_attribute("value", "6")
    await tile(bo, second).click()  # Ada's moves have not dropped Bo's selection.
    for name, left in (("Ada", 14), ("Bo", 18)):
        await expect(watcher.get_by_label(f"{name}’s board").locator(".mj-tile")).to_have_count(
            left
        )
    await assert_accessible(watcher)
    await assert_accessible(bo)

    await take(ada, *moves[3:])
    await expect(headline(ada)).to_have_text("You win!")
    for page in (bo, watcher):
        await expect(headline(page)).to_have_text("Ada wins")


async def test_a_tournament_race_shows_only_progress_and_ends_when_all_are_stuck(visit):
    ada = await visit()
    options = {"layout": TRAP["layout"], "tournament": True}
    link = await create_room(ada, "mahjong", options=options, seats=2)
    bo = await visit(link)
    await take_seat(bo, "Bo")
    watcher = await visit(link)
    await take(ada, "0-1")
    await expect(ada.get_by_label("No moves left")).to_contain_text("the fewest tiles win")
    await expect(watcher.get_by_label("The race")).to_contain_text("stuck, 2 left")
    await expect(watcher.locator(".mj-face")).to_have_count(0)
    await expect(bo.locator(".mj-tools, .mj-removed, .mj-thumb")).to_have_count(0)
    await expect(bo.locator(".mj-title")).to_have_text("Own layout of 4 tiles · Tournament")
    await take(bo, "0-1")
    await expect(headline(watcher)).to_have_text("A draw")
    await expect(bo.locator(".mj-title")).to_contain_text(re.compile(r"Game \d{10}"))


async def start_race(visit, **fields):
    ada = await visit(size=SMALL)
    options = {"layout": TERRACE, "number": 5}
    link = await create_room(ada, "mahjong", options=options, seats=2, **fields)
    bo = await visit(link, size=PHONE)
    await take_seat(bo, "Bo")
    await expect(figure(ada, "Tiles")).to_have_text("20")
    return ada, bo, link


async def test_a_racer_whose_time_is_up_has_finished_and_wins_with_the_fewest_tiles(visit):
    ada, bo, link = await start_race(visit, clock={"initial": 2, "increment": 1.5})
    moves = solution(5, TERRACE)
    # A hint for a selected tile needs no search, and rivals must hear of it all the same.
    selected = tile(bo, moves[0].partition("-")[0])
    await selected.click()
    await button(bo, "Hint").click()
    await expect(ada.locator(".toasts")).to_have_text("Bo took a hint.")
    await expect(ada.get_by_label("The race")).to_contain_text("20 left, 1 hint")
    await selected.click()

    room = link.rpartition("/")[2]
    async with client_of(ada) as one, client_of(bo, "Bo") as other:
        await one.do("move", room=room, seq=0, move=moves[0])
        # Each pair earns Bo more time, and he then puts them all back.
        for seq, move in enumerate([*moves[:3], *["undo"] * 3]):
            await other.do("move", room=room, seq=seq, move=move)
    await expect(headline(ada)).to_have_text("Your time is up")
    await expect(ada.get_by_label("Your time is up")).to_contain_text("finished with 18 tiles")
    await expect(bo.get_by_label("The race")).to_contain_text("time up, 18 left")
    await expect(headline(bo)).to_have_text("Ada wins")
    await expect(bo.locator(".bar")).to_contain_text("Time ran out: the fewest tiles left win.")

    await bo.goto(await bo.evaluate("document.baseURI + 'replay'"))
    await pick(bo, json=json.dumps(await fetch_room(link, "/record")).encode())
    await expect(bo.locator(".bar")).to_contain_text("Time ran out: the fewest tiles left win.")


async def test_a_racer_who_has_finished_is_asked_before_a_claim_that_can_lose(visit, two_nodes):
    ada = await visit(two_nodes.nodes[0].url, size=PHONE)
    link = await create_room(ada, "mahjong", options={**TRAP, "tournament": True}, seats=2)
    bo = await visit(link, size=SMALL)
    await take_seat(bo, "Bo")
    await take(ada, "0-1")
    await take(bo, "0-3")
    await bo.close()
    await button(ada, "End the race").click()
    await expect(ada.get_by_role("dialog")).to_contain_text("you may lose")
    await confirm(ada, "End the race")
    await expect(headline(ada)).to_have_text("A draw")


async def test_a_paused_race_stops_its_time_and_hides_the_tiles_at_every_move(visit):
    ada, bo, link = await start_race(visit)
    await take(ada, *solution(5, TERRACE)[:4])
    await ada.goto(f"{link}#3")
    await at_ply(ada, 3)
    shown = ada.locator(".mj-stage .mj-tile:visible")
    await expect(shown).not_to_have_count(0)
    room = link.rpartition("/")[2]
    async with client_of(ada) as one, client_of(bo, "Bo") as other:
        for client in (one, other):
            await client.do("offer", room=room, kind="pause")
        await expect(shown).to_have_count(0)
        await expect(headline(bo)).to_have_text("Paused")
        stopped = await figure(bo, "Time").inner_text()
        await ada.reload()
        await at_ply(ada, 3)
        await expect(ada.get_by_role("region", name="Paused")).to_be_visible()
        await expect(shown).to_have_count(0)
        await bo.wait_for_timeout(2000)
        assert await figure(bo, "Time").inner_text() == stopped
        for client in (one, other):
            await client.do("offer", room=room, kind="resume")
    # The time goes on from where it stood, and doesn't jump by the pause.
    await expect(shown).not_to_have_count(0)
    await expect(figure(bo, "Time")).not_to_have_text(stopped)
    shown_seconds = int((await figure(bo, "Time").inner_text())[-2:])
    async with client_of(bo, "Bo") as client:
        now, state = (await client.do("ping"))["now"], await fetch_room(link)
    assert shown_seconds * 1000 <= now - state["started"] - state["paused_for"] + 500


async def test_stuck_is_said_at_once_and_help_is_charged_to_the_time(visit):
    page = await visit()
    await create_room(page, "mahjong", options=TRAP)
    await take(page, "0-1")
    notice = page.get_by_label("No moves left")
    await expect(notice).to_contain_text("No shuffle can save the 2 tiles")
    await expect(notice.get_by_role("button")).to_have_text(["Undo", "Restart", "New game"])
    await assert_accessible(page)
    await button(notice, "Restart").click()
    await confirm(page, "Start over")
    await at_ply(page, 0)

    await tile(page, 0).click()
    await button(page, "Shuffle").click()
    await at_ply(page, 1)
    await expect(page.locator(".picked")).to_have_count(0)
    await button(page, "Pause").click()
    await expect(tile(page, 0)).to_be_hidden()
    await button(page, "Play on").click()

    await button(page, "Hint").click()
    await expect(tile(page, 3)).to_have_class(re.compile("hinted"))
    await tile(page, 1).click()
    shown = set()
    for _ in range(2):
        await page.keyboard.press("h")
        hinted = page.locator(".hinted")
        shown.add(await hinted.evaluate_all("all => all.map(tile => tile.dataset.tile).join()"))
    assert shown == {"0,1", "1,3"}
    await page.keyboard.press("Escape")
    await take(page, "0-3", "1-2")
    await expect(page.locator(".mj-times tr")).to_have_text(
        re.compile(r"1:[345]\d1 hint, 1 shuffle, restarted")
    )


async def test_it_is_played_by_keyboard_and_a_blocked_tile_says_why(visit):
    page = await visit()
    link = await create_room(
        page, "mahjong", options={"number": 1, "layout": [[2 * x, 0, 0] for x in range(4)]}
    )
    await expect(tile(page, 1)).to_have_accessible_name(
        re.compile("row 1, column 2, layer 1, blocked")
    )
    await page.mouse.click(*await middle_of(page, 1))
    await expect(page.get_by_role("log", name="Announcements")).to_contain_text("blocked on both")
    await expect(page.locator(".picked")).to_have_count(0)
    await page.keyboard.press("Home")
    for ply in (1, 2):
        for key in ("Enter", "ArrowRight", "Space"):
            await page.keyboard.press(key)
        await at_ply(page, ply)
    assert [entry["move"] for entry in (await fetch_room(link, "/record"))["moves"]] == [
        "0-3",
        "1-2",
    ]


async def test_a_pair_chosen_before_the_last_is_confirmed_follows_it(visit):
    page = await visit(motion=True)
    await create_room(page, "mahjong", options=TRAP)
    await page.evaluate(
        """async () => {
            for (const id of [0, 3, 1, 2]) {
                const click = new MouseEvent('click', {bubbles: true});
                document.querySelector(`[data-tile="${id}"]`).dispatchEvent(click);
                // Long enough to draw, yet no message from the server gets in between.
                for (let turn = 0; turn < 20; turn++) await null;
            }
        }"""
    )
    await expect(headline(page)).to_have_text("Solved!")


async def test_pinching_and_panning_keep_the_selection(visit):
    page = await visit(size=PHONE, has_touch=True)
    await create_room(page, "mahjong", options={"number": 1})
    await tile(page, 143).tap()
    touch = await page.context.new_cdp_session(page)

    async def drag(*fingers):
        """Each finger goes from one x to another, along the row of the top tile."""
        for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": a + (b - a) * part, "y": y, "id": a} for a, b in fingers]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await page.evaluate("new Promise(requestAnimationFrame)")
        return await tile(page, 143).bounding_box()

    whole = await tile(page, 143).bounding_box()
    y = whole["y"] + 5
    pinched = await drag((140, 90), (190, 240))
    assert round(pinched["width"] / whole["width"], 1) == 3
    assert round((await drag((200, 140)))["x"] - pinched["x"]) == -60
    await expect(page.locator(".picked")).to_have_attribute("data-tile", "143")
    await button(page, "Show the whole board").tap()
    assert await tile(page, 143).bounding_box() == whole


async def test_layout_files_are_picked_or_dropped_and_played(visit):
    page = await visit("new/mahjong", size=PHONE)
    await expect(page.get_by_role("radio", name="Lantern")).to_be_checked()
    odd = STEPS.replace('right="2"', 'right="3"').encode()
    await page.locator("input[type=file]").set_input_files(
        {"name": "odd.map", "mimeType": "text/plain", "buffer": odd}
    )
    await expect(
        page.get_by_text(re.compile(r"odd\.map: .* odd number of tiles \(5\)"))
    ).to_be_visible()
    await page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], 'steps.map'));
            dispatchEvent(new DragEvent('drop', {dataTransfer}));
        }""",
        STEPS,
    )
    await expect(page.get_by_role("radio", name="Steps")).to_be_checked()
    await assert_accessible(page)
    await page.reload()
    await choose(page, "Steps 4 tiles")
    await button(page, "Start game").click()
    await expect(page.locator(".mj-title")).to_contain_text("Steps · Game")
    await expect(page.locator(".mj-title")).to_be_visible()
    await button(page, "Deal, best times and display").click()
    friend = await visit()
    own = [{"name": f"Own {n}", "tiles": [[0, 0, 0], [2 + n, 0, 0]]} for n in range(60)]
    await friend.evaluate(
        "own => localStorage['parlour.mahjong-layouts'] = JSON.stringify(own)", own
    )
    await friend.goto(await page.get_by_label("Link to this deal").input_value())
    await expect(friend.get_by_role("radio", name="Steps")).to_be_checked()
    await expect(friend.get_by_role("radio", name="Own")).to_have_count(60)
    await page.goto(await page.evaluate("document.baseURI + 'new/mahjong'"))
    await expect(page.get_by_role("radio", name="Steps")).to_be_checked()

    await choose(page, "Friends")
    await button(page, "Create room").click()
    rival = await visit(await page.get_by_role("textbox", name="Invite link").input_value())
    await expect(rival.locator(".table-overlay")).to_contain_text("Steps")
    await take_seat(rival, "Bo")
    await expect(rival.locator(".mj-title")).to_have_text("Steps")


async def test_a_number_alone_means_the_turtle_on_a_phone_too(visit):
    page = await visit("new/mahjong", size=PHONE)
    await page.get_by_label("Game number").fill("7")
    await expect(page.get_by_role("radio", name="Turtle")).to_be_checked()
    await page.get_by_role("radio", name="Koi").check()
    await page.get_by_label("Game number").fill("8")
    await button(page, "Start game").click()
    await expect(page.locator(".mj-title")).to_have_text("Koi · Game 8")


async def test_a_pause_hides_earlier_moves_too(visit):
    page = await visit(size=SMALL)
    await create_room(page, "mahjong", options={"layout": TERRACE, "number": 5})
    await take(page, *solution(5, TERRACE)[:2])
    await button(page, "Pause").click()
    await page.keyboard.press("ArrowLeft")
    await expect(page).to_have_url(re.compile("#1$"))
    await expect(page.locator(".mj-heap")).to_be_hidden()
    await page.reload()
    await expect(page.get_by_text("Earlier moves are hidden")).to_be_visible()
    await expect(page.locator(".mj-heap")).to_be_hidden()

    link = await create_room(page, "mahjong", options={"layout": TERRACE, "number": 5}, seats=2)
    await take_seat(rival := await visit(link), "Bo")
    await take(page, solution(5, TERRACE)[0])
    for racer in (page, rival):
        async with client_of(racer) as client:
            await client.do("offer", room=link.rpartition("/")[2], kind="pause")
    await expect(page.locator(".mj-heap")).to_be_hidden()
    await page.keyboard.press("ArrowLeft")
    await at_ply(page, 0)
    await expect(page.locator(".mj-face").filter(visible=True)).to_have_count(0)


async def test_the_timer_stops_only_while_no_tab_shows_the_game(visit):
    page = await visit(size=SMALL)
    link = await create_room(page, "mahjong", options={"layout": TERRACE, "number": 5})
    await take(page, *solution(5, TERRACE)[:2])
    other = await page.context.new_page()
    await other.goto(link)
    await at_ply(other, 2)
    await other.goto("about:blank")
    watch = "Object.values(JSON.parse(localStorage['parlour.mahjong-watches']))[0]"
    await page.wait_for_function(f"() => 'away' in {watch} && {watch}.stoppedAt === null")
    await expect(figure(page, "Time")).not_to_have_text(await figure(page, "Time").inner_text())

    await page.keyboard.press("ArrowLeft")
    await at_ply(page, 1)
    await page.get_by_role("link", name="Lobby").click()
    await page.wait_for_function(f"() => {watch}.stoppedAt > 1000")


async def test_a_restart_before_the_first_move_forgets_a_hint(visit):
    page = await visit()
    await create_room(page, "mahjong", options=TRAP)
    await button(page, "Hint").click()
    await expect(page.locator(".hinted")).to_have_count(2)
    await button(page, "Restart").click()
    await expect(page.locator(".hinted")).to_have_count(0)
    await take(page, "0-3", "1-2")
    await expect(page.locator(".mj-times tr")).to_have_text(re.compile(r"^0:\d\drestarted"))


async def test_the_rules_show_42_different_faces_that_use_no_font(visit):
    page = await visit("rules/mahjong")
    faces = page.locator(".mj-family .mj-face")
    await expect(faces).to_have_count(42)
    drawings = await faces.evaluate_all("faces => faces.map(face => face.innerHTML)")
    assert len(set(drawings)) == 42
    assert not any("<text" in drawing for drawing in drawings)
