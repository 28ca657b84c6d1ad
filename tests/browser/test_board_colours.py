"""A browser's own settings must leave the pieces in their colours."""

import io

from PIL import Image

from tests.support.browser import button, create_room
from tests.support.engines import share_changed

# The part of each game whose colours tell the position.
PIECES = {
    "kalah": ".mancala-bowl[data-pit]",
    "reversi": ".reversi-squares",
    "nine-almonds": ".almonds-squares",
    "magic-square": ".magic-tray",
    "mahjong": '[data-tile="143"]',
    "lorenzo": ".lz-face",
    "four-in-a-row": ".four",
}


async def picture(page, selector):
    return Image.open(io.BytesIO(await page.locator(selector).first.screenshot())).convert("RGB")


async def test_high_contrast_and_forced_dark_mode_repaint_no_board(visit, plugin_server):
    page = await visit(plugin_server.url, size={"width": 800, "height": 600}, dark=True)
    await page.evaluate("""localStorage['parlour.theme'] = '"light"'""")
    darkened = await page.context.new_page()
    settings = await page.context.new_cdp_session(darkened)
    await settings.send("Emulation.setAutoDarkModeOverride", {"enabled": True})

    for game, pieces in PIECES.items():
        options = {"leaders": False} if game == "lorenzo" else {}
        await darkened.goto(await create_room(page, game, local=True, options=options))
        for each in (page, darkened) if game == "lorenzo" else ():
            await button(each, "We play openly: stop asking").click()
            await each.mouse.move(0, 0)
        plain = await picture(page, pieces)
        assert len(set(plain.convert("L").tobytes())) > 20, f"{game} is not painted"
        assert share_changed(plain, await picture(darkened, pieces)) < 0.05, f"{game}, darkened"
        await page.emulate_media(forced_colors="active")
        assert share_changed(plain, await picture(page, pieces)) < 0.05, f"{game}, high contrast"
        await page.emulate_media(forced_colors="none")
