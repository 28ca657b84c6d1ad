from playwright.async_api import expect

from tests.browser.players import pit, plate, sow
from tests.support.browser import (
    PHONE,
    at_ply,
    button,
    choose,
    fetch_room,
    headline,
    take_seat,
)
from tests.support.processes import cluster


async def test_two_players_and_a_spectator_finish_a_game_through_a_reload_and_killed_nodes(
    visit, tmp_path
):
    with cluster(tmp_path, caddy=True) as site:
        ada = await visit(site.url)
        await ada.get_by_role("link", name="Play Kalah", exact=True).click()
        await ada.get_by_label("Your name").fill("Ada")
        await choose(ada, "4 stones")
        await button(ada, "Create room").click()
        link = await ada.get_by_role("textbox", name="Invite link").input_value()
        cy = await visit(link)
        await button(cy, "Just watch").click()
        bo = await visit(link, size=PHONE)
        await take_seat(bo, "Bo")
        await expect(ada.get_by_text("1 watching")).to_be_visible()

        played = []
        while (state := await fetch_room(link))["status"] == "playing":
            if len(played) == 3:
                await bo.reload()
            # Each node dies in turn, so every socket is cut wherever Caddy had put it.
            if len(played) == 5:
                site.nodes[0].kill()
            if len(played) == 7:
                site.nodes[0].start()
                site.nodes[1].kill()
            [seat] = state["to_move"]
            move = state["legal"][0]
            played.append({"seat": seat, "move": move})
            await at_ply((ada, bo)[seat], len(played) - 1)
            await sow((ada, bo)[seat], move, len(played))

        assert len(played) == 10
        assert (await fetch_room(link, "/record"))["moves"] == played
        assert state["result"] == {"winners": [1], "scores": [12, 36], "reason": "finished"}
        for page, words in [(ada, "Bo wins"), (bo, "You win!"), (cy, "Bo wins")]:
            await expect(headline(page)).to_have_text(words)
        for page in (ada, bo, cy):
            await expect(page.get_by_label("Moves").get_by_role("button")).to_have_count(
                len(played)
            )
            for seat, score in enumerate(state["result"]["scores"]):
                await expect(plate(page, seat)).to_contain_text(f"Score {score}")
        await expect(pit(ada, 1)).to_be_disabled()
