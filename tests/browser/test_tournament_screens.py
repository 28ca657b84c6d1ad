"""Every screen of a tournament is translated, fits a phone and is accessible."""

import time

from playwright.async_api import expect

from tests.browser.walk import Walk, choosing
from tests.support.browser import PHONE, assert_accessible, client_of
from tests.support.tournaments import made, nth_room

VIEWS = ".tournament-results > .field label"


class AccessibleWalk(Walk):
    async def check(self, last_to_appear):
        await super().check(last_to_appear)
        await assert_accessible(self.page)


async def both_enter(me, rival, system, **fields):
    tournament = await made(me, system, name="Parlour", **fields)
    for player in (me, rival):
        await player.do("join_tournament", tournament=tournament)
    return tournament


async def walk_a_swiss(walk, me, rival):
    starts = round(time.time() * 1000) + 600_000
    fields = {"name": "Parlour", "game": "reversi", "rounds": 1, "starts": starts, "listed": True}
    tournament = await made(me, **fields)
    await rival.do("join_tournament", tournament=tournament)
    await walk.go("tournaments", "a.listing")
    await walk.go(f"t/{tournament}/wall", ".wall-invitation")
    await walk.go(f"t/{tournament}", ".qr svg")
    await me.do("join_tournament", tournament=tournament)
    await walk.press(".directing-actions .primary", ".belonging bdi")
    await rival.do("resign", room=await nth_room(rival, 1))
    await walk.press(".bar-actions button", ".bar-actions:not(:has(button))")
    await walk.press(".belonging", ".podium")
    await walk.press("button.standing-who", ".player-games")
    await walk.dialog(".player-games button")
    await walk.page.keyboard.press("Escape")
    await walk.press(f"{VIEWS}:nth-child(2)", ".tournament-games")
    await walk.press(f"{VIEWS}:nth-child(3)", ".cross-table")


async def walk_a_knockout(walk, me, rival):
    tournament = await both_enter(me, rival, "knockout", clock={"days": 1})
    await me.do("start_tournament", tournament=tournament)
    await walk.go(f"t/{tournament}", ".match.live")
    await me.do("resign", room=await nth_room(me, 2))
    await walk.go(f"t/{tournament}/wall", ".podium")


async def walk_an_arena(walk, me, rival):
    """The projector is a player's, who is neither taken from it nor has their tiles shown."""
    tournament = await both_enter(me, rival, "arena", game="mahjong", minutes=5)
    await walk.go(f"t/{tournament}/wall", ".wall-invitation")
    await me.do("start_tournament", tournament=tournament)
    await walk.press(".call button", ".wall-game .mj-veil")
    room = await nth_room(me, 3)
    await walk.go(f"r/{room}/wall", ".wall-game .mj-veil")
    await expect(walk.page.locator("[data-tile]")).to_have_count(0)
    await walk.press(".wall-tools a", "[data-tile]")
    await me.do("cancel_tournament", tournament=tournament)


async def test_no_screen_is_untranslated_cut_off_or_inaccessible(visit, rival):
    walk = AccessibleWalk(await visit("tournaments/new", size=PHONE, before=choosing("en-XA")))
    await walk.press(".field:has(+ .field + .switch) label", "[type=datetime-local]")
    async with client_of(walk.page) as me:
        for route in (walk_a_swiss, walk_a_knockout, walk_an_arena):
            await route(walk, me, rival)
    assert walk.faults == {}
