import json
import re
from random import Random
from urllib.parse import urljoin

import pytest
from playwright.async_api import expect

from parlour.bots.choose import choose_move
from parlour.games.lorenzo.effects import ExtraCard
from parlour.games.lorenzo.state import MEMBERS
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    client_of,
    confirm,
    create_room,
    fetch_room,
    guards_down,
    headline,
    token_of,
)
from tests.support.lorenzo import GAME
from tests.support.processes import cluster
from tests.support.rules import start
from tests.support.wire import open_socket

SEED = "the-secret-seed"
NAMES = ("Ada", "Bo", "Cy")
PROMPTS = {"tiles", "draft", "actions", "vatican"}
PROMPTS |= {"Privileges", "Buy", "Exchange", "ExtraCard", "ExtraWork"}
# Loading the table costs about as much as following this many moves.
MOVES_PER_LOAD = 10
LEADER = re.compile(r'[" ](l\d\d)"', re.IGNORECASE)
OVERFLOWING = """selector => [...document.querySelectorAll(selector)]
    .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map(e => e.textContent.slice(0, 40))"""
# A guard against double taps on each of some 240 answers would add minutes to a whole game.
NO_GUARDS = """{
    const wait = setTimeout;
    window.setTimeout = (act, delay, ...rest) => wait(act, delay === 350 ? 0 : delay, ...rest);
}"""
MUTE = "localStorage['parlour.sound'] = false"
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll('.lz :not(svg *, .sr-only)')]
    .filter(e => [...e.childNodes].some(node => node.data?.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize)))"""


def record(seats, **options):
    """With a known seed, the test can follow the game in a State of its own."""
    head = {"format": 1, "game": "lorenzo", "options": options}
    return {**head, "seats": seats, "seed": SEED, "moves": []}


def spot(page, space):
    return page.locator(f'[data-space="{space}"]')


def answer(page, move):
    return page.locator(f'[data-move="{move}"]')


async def click_out(page, state, move):
    """Make a move as a player with a mouse would."""
    verb, target, *_ = *move.split(), None
    effect = state.agenda[0].effect if state.agenda else None
    if verb in ("play", "discard", "activate"):
        await page.locator('[aria-label="Leaders"]').click()
    elif verb in MEMBERS or (verb == "extra" and isinstance(effect, ExtraCard)):
        if verb in MEMBERS and len(state.mover.members) > 1:
            member = page.locator(f'[data-member="{verb}"]')
            # A pick outlasts an undo, and a second click would drop it.
            if await member.get_attribute("aria-pressed") != "true":
                await member.click()
        await spot(page, target).click()
        legal = GAME.legal(state, state.turns[0])
        if sum(each.split()[:2] == [verb, target] for each in legal) == 1:
            return
    await answer(page, move).click()
    if verb == "discard":
        await confirm(page, "Discard")


def listen(frames):
    async def before(page):
        await page.add_init_script(f"{NO_GUARDS}; {MUTE}")
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))

    return before


def assert_no_secrets(frames, states, viewer=None):
    """Each state frame names only the leaders that its viewer may know at that ply."""
    plies = set()
    for text in frames:
        assert SEED not in text
        frame = json.loads(text)
        state = states[frame.get("ply", 0)]
        known = {leader for each in state.families for leader in (*each.leaders, *each.discarded)}
        if viewer is not None:
            known |= {*state.families[viewer].hand, *state.families[viewer].packet}
        if frame["type"] == "state" and frame["view"]:
            assert frame["view"]["floors"] == list(state.floors)
            plies.add(frame["ply"])
        assert {name.upper() for name in LEADER.findall(text)} <= known
    assert len(plies) > len(states) / 2


def prompt_of(state):
    return type(state.agenda[0].effect).__name__ if state.agenda else state.phase


def kind_of(state, move):
    verb = move.split()[0]
    return prompt_of(state), "place" if verb in MEMBERS else verb


def varied_game():
    """Every State of a game for three, each seat and move, and the ply of each kind's first move.

    A computer plays, unless there is a new kind of move to make or of prompt to bring up.
    """
    states, moves, firsts, chance = [start(GAME, 3, SEED)], [], {}, Random(1)
    while not GAME.outcome(state := states[-1]):
        seat = GAME.to_move(state)[-1]
        seen = {prompt for prompt, _ in firsts}
        novel = (
            move
            for move in GAME.legal(state, seat)
            if kind_of(state, move) not in firsts
            or prompt_of(GAME.play(state, seat, move).state) not in seen
        )
        move = next(novel, None) or choose_move("lorenzo", state, seat, 4, 60, str(chance.random()))
        firsts.setdefault(kind_of(state, move), len(moves))
        moves.append((seat, move))
        states.append(GAME.play(state, seat, move).state)
    return states, moves, firsts


async def assert_choice_outlives(node, page, link, state):
    asked = await page.locator(".lz-question").inner_text()
    node.kill()
    await expect(page.locator(".table.unsure")).to_be_visible()
    node.start()
    await expect(page.locator(".table.unsure")).to_be_hidden()
    await expect(page.locator(".lz-question")).to_have_text(asked, use_inner_text=True)
    await expect(answer(page, "undo")).to_be_visible()
    saved = json.dumps([await fetch_room(link, part) for part in ("/record", "/replay")])
    hidden = [leader for each in state.families for leader in each.hand]
    assert hidden
    assert not re.search("|".join([SEED, *hidden]), saved, re.IGNORECASE)


@pytest.mark.long
@pytest.mark.parametrize("clicks", ["some", pytest.param("all", marks=pytest.mark.deep)])
async def test_three_players_finish_a_game_though_a_node_dies_in_the_middle_of_a_choice(
    visit, tmp_path, clicks
):
    """The moves that aren't clicked go over the wire, mostly with the pages elsewhere."""
    states, moves, firsts = varied_game()
    assert {prompt for prompt, _ in firsts} >= PROMPTS
    fatal = next(
        ply
        for ply, state in enumerate(states)
        if state.agenda and state.checkpoints and moves[ply][0] == 0
    )
    # These two are the same buttons beside every prompt.
    tools = ("undo", "servant")
    clicked = {fatal, len(moves) - 1} | {
        ply for (prompt, verb), ply in firsts.items() if verb not in tools or prompt == "actions"
    }
    if clicks == "all":
        clicked = set(range(len(moves)))

    frames = {name: [] for name in (*NAMES, "spectator")}
    with cluster(tmp_path) as site:
        doomed, survivor = site.nodes
        pages = [
            await visit(f"{node.url}/{BLANK}", before=listen(frames[name]))
            for name, node in zip(NAMES, (doomed, survivor, survivor), strict=True)
        ]
        tokens = [await token_of(page) for page in pages]
        clients = [
            await (await open_socket(survivor)).hello(name, token)
            for name, token in zip(frames, [*tokens, None], strict=True)
        ]
        room = await clients[0].create("lorenzo", record=record(3))
        for client in clients[1:3]:
            await client.do("join", room=room)
        await clients[3].do("watch", room=room)
        links = [f"{node.url}/r/{room}" for node in (doomed, survivor, survivor)]

        async def come_back(seat):
            if pages[seat].url.endswith(BLANK):
                await pages[seat].goto(links[seat])

        measured = {0}
        for ply, (seat, move) in enumerate(moves):
            state, page = states[ply], pages[seat]
            await clients[seat].state(room, ply=ply)
            if ply not in clicked:
                await clients[seat].move(room, move)
                continue
            await come_back(seat)
            await at_ply(page, ply)
            if ply == fatal:
                await assert_choice_outlives(doomed, page, links[0], state)
            is_tall = await page.locator(".lz-workers").count() > 1
            if is_tall or (state.round not in measured and not state.agenda):
                measured.add(state.round)
                assert (
                    await page.evaluate(OVERFLOWING, "html, .lz-city, .lz-face, .lz-prompt") == []
                )
            await click_out(page, state, move)
            await at_ply(page, ply + 1)
            soon = clicked.intersection(range(ply + 1, ply + MOVES_PER_LOAD))
            if (
                clicks == "some"
                and ply + 1 < len(moves)
                and seat not in {moves[at][0] for at in soon}
            ):
                await page.goto(urljoin(page.url, f"/{BLANK}"))

        for seat in range(3):
            await come_back(seat)
        spectator = await visit(links[1], size=PHONE, before=listen(frames["spectator"]))
        outcome = GAME.outcome(states[-1])
        await expect(headline(pages[outcome.winners[0]])).to_have_text("You win!")
        for page in (*pages, spectator):
            totals = [str(score) for score in sorted(outcome.scores, reverse=True)]
            await expect(page.locator(".lz-score tfoot td")).to_have_text(totals)
        await assert_accessible(spectator)
        assert (await fetch_room(links[0], "/record"))["seed"] == SEED
        for name, client in zip(frames, clients, strict=True):
            frames[name] += map(json.dumps, client.messages)
            await client.close()

    assert_no_secrets(frames["spectator"], states)
    for seat, name in enumerate(NAMES):
        assert_no_secrets(frames[name], states, seat)


async def opening_turn(visit, rival, moves=(), **visitor):
    """Ada's page, with Ada to move in an introductory game for two."""
    state, played = start(GAME, 2, SEED, leaders=False), record(2, leaders=False)
    for move in moves:
        played["moves"].append({"seat": state.turns[0], "move": move})
        state = GAME.play(state, state.turns[0], move).state
    page = await visit(BLANK, **visitor)
    link = await create_room(page, "lorenzo", record=played, seat=state.turns[0])
    await rival.do("join", room=link.rpartition("/")[2])
    await expect(page.locator(".lz-prompt.asking")).to_be_visible()
    return page


async def test_spaces_say_what_they_cost_or_why_they_are_closed_and_the_keyboard_plays(
    visit, rival
):
    page = await opening_turn(visit, rival, ["white territory-1", "end"], dark=True)
    await page.keyboard.press("4")
    for space, words in {
        "territory-2": "You can go here, for 3 servants and a fee of 3 coins.",
        "territory-4": "It takes 7 servants to reach the value. You have 3.",
        "territory-1": "The card on this floor is gone.",
        "market-3": "Open only with 4 or more players.",
    }.items():
        await expect(spot(page, space)).to_have_accessible_name(re.compile(re.escape(words)))
    await expect(page.get_by_label("Moves", exact=True)).to_contain_text("Bo sent the white")
    await assert_accessible(page)

    await spot(page, "territory-4").focus()
    for key in ("ArrowDown", "ArrowDown"):
        await page.keyboard.press(key)
    await expect(page.locator(".lz-hover")).to_contain_text("Floor 2 of the territory tower")
    await page.keyboard.press("Enter")
    log = page.get_by_role("list", name="Log")
    await expect(log).to_contain_text("Ada sent the neutral member to floor 2")
    await expect(page.locator(".lz-question")).to_be_focused()
    await page.keyboard.press("Control+z")
    await expect(page.locator(".lz-question")).to_contain_text("Send the neutral member")
    await expect(log).not_to_contain_text("Ada sent")


async def test_on_a_phone_a_tap_shows_a_card_before_taking_it(visit, rival):
    page = await opening_turn(visit, rival, size=PHONE, has_touch=True)
    await page.locator('[data-member="white"]').tap()
    await spot(page, "territory-1").tap()
    await expect(page.get_by_role("dialog")).to_contain_text("Harvest of")
    await assert_accessible(page)
    await page.get_by_role("button", name=re.compile("^Take .* with the white member")).tap()
    await expect(button(page, "End turn")).to_be_visible()
    for tab, words in [("Town", "Market"), ("Families", "1 territory"), ("Log", "Ada sent")]:
        await page.get_by_role("tab", name=tab).tap()
        await expect(page.get_by_role("tabpanel")).to_contain_text(words)
        await assert_accessible(page)


async def test_a_finger_is_told_what_a_harvest_yields(visit, rival):
    page = await opening_turn(visit, rival, size=PHONE, has_touch=True)
    await page.locator('[data-member="white"]').tap()
    await page.get_by_role("tab", name="Town").tap()
    await spot(page, "harvest-small").tap()
    await expect(answer(page, "white harvest-small")).to_contain_text("Only your bonus tile yields")


async def double_click(page, target):
    """A second click on the same spot, as soon as the first has been answered."""
    await guards_down(page)
    await target.evaluate(
        """target => new Promise(done => {
            const table = target.closest('.table'), kind = target.matches('.lz-scroll *');
            new MutationObserver((_, observer) => {
                observer.disconnect();
                table.querySelector(`${kind ? '.lz-scroll' : '.lz-prompt'} [data-move]`).click();
                done();
            }).observe(table, {attributeFilter: ['data-ply']});
            target.click();
        })"""
    )
    await guards_down(page)


def played_until(reached, seats=2):
    """The record of a game of first legal moves, and the State at which it stops."""
    state, played = start(GAME, seats, SEED), record(seats)
    while not reached(state):
        seat = GAME.to_move(state)[0]
        move = GAME.legal(state, seat)[0]
        played["moves"].append({"seat": seat, "move": move})
        state = GAME.play(state, seat, move).state
    return played, state


async def test_a_double_click_keeps_one_leader_and_a_discard_asks_first(visit, rival):
    played, state = played_until(lambda state: state.phase == "draft" and len(state.turns) == 1)
    page, ply = await visit(BLANK), len(played["moves"])
    link = await create_room(page, "lorenzo", record=played, seat=state.turns[0])
    await rival.do("join", room=link.rpartition("/")[2])
    await double_click(page, page.locator('[data-move^="keep"]').first)
    assert (await fetch_room(link))["ply"] == ply + 1

    played, state = played_until(lambda state: state.acted and not state.agenda)
    link = await create_room(page, "lorenzo", record=played, seat=state.turns[0])
    await rival.do("join", room=link.rpartition("/")[2])
    await page.locator('[aria-label="Leaders"]').click()
    await page.locator('[data-move^="discard"]').first.click()
    await at_ply(page, ply := len(played["moves"]))
    await confirm(page, "Discard")
    await at_ply(page, ply + 1)
    # The privilege's button gives way to "End turn", as that does to the Vatican report.
    await double_click(page, answer(page, "privilege coins"))
    assert (await fetch_room(link))["ply"] == ply + 2


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(320, 568, 16), (740, 320, 16), (683, 384, 16), (1190, 640, 16), (1366, 768, 24)],
)
async def test_the_table_is_readable_on_a_small_screen_and_with_large_text(
    visit, width, height, text
):
    played, state = played_until(lambda state: state.round == 5, seats=4)
    page = await visit(BLANK, size={"width": width, "height": height})
    link = await create_room(page, "lorenzo", record=played, seat=state.turns[0])
    async with client_of(page) as client:
        for _ in range(3):
            await client.do("add_bot", room=link.rpartition("/")[2], level=1)
    await page.evaluate("size => document.documentElement.style.fontSize = `${size}px`", text)
    await page.locator('[data-member="neutral"]').click()
    await expect(page.locator(".lz-order .lz-token").locator("nth=3")).to_be_attached()
    assert len(set(await page.locator(".lz-order .lz-token").all_text_contents())) == 4
    assert (await page.locator(".lz-city").bounding_box())["height"] >= 150
    for tab in await page.get_by_role("tab").all() or [None]:
        if tab:
            await tab.click()
        assert await page.evaluate(SMALLEST_TEXT) >= text * 10 / 16
        assert await page.evaluate(OVERFLOWING, ".lz-face") == []


async def test_the_rules_page_credits_the_designers_and_words_every_card(visit):
    page = await visit("rules/lorenzo")
    await expect(page.get_by_text("unofficial implementation")).to_contain_text("Simone Luciani")
    await expect(page.get_by_role("heading", name="Our rulings")).to_be_visible()
    await expect(page.locator("details .lz-sheet")).to_have_count(96 + 20 + 21)
    assert not re.search("undefined|NaN|object", await page.locator(".prose").text_content())
    await assert_accessible(page)


async def test_high_contrast_outlines_just_the_spaces_that_a_member_can_go_to(visit):
    played, state = played_until(lambda state: state.phase == "actions")
    page, seat = await visit(BLANK, forced_colors="active"), state.turns[0]
    link = await create_room(page, "lorenzo", record=played, seat=seat)
    async with client_of(page) as client:
        await client.do("add_bot", room=link.rpartition("/")[2], level=1)
    await page.locator('[data-member="neutral"]').click()
    await expect(spot(page, "council")).to_have_css("outline-style", "solid")
    outlined = await page.locator("[data-space]").evaluate_all(
        """spots => spots.filter(spot => getComputedStyle(spot).outlineStyle === 'solid')
            .map(spot => spot.dataset.space)"""
    )
    legal = [move.split() for move in GAME.legal(state, seat)]
    assert set(outlined) == {move[1] for move in legal if move[0] == "neutral"}
