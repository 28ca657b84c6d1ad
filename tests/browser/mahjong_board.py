"""Small Mahjong layouts, and clicking their tiles."""

from tests.support.browser import guards_down

# Four alike. Taking 0 and 1 strands 2 under 3.
TRAP = {"number": 1, "layout": [[0, 0, 0], [4, 0, 0], [8, 0, 0], [8, 0, 1]]}
TERRACE = tuple((x, y, z) for z in (0, 1) for y in (0, 2) for x in range(2 * z, 12 - 2 * z, 2))
SMALL = {"width": 900, "height": 560}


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
