"""What browser tests do again and again. Pages come from the `visit` fixture."""

import json
import secrets
from collections import Counter
from contextlib import asynccontextmanager
from types import SimpleNamespace
from urllib.parse import urljoin

import httpx
from playwright.async_api import expect

from tests.support.painting import painted
from tests.support.shared import ROOT
from tests.support.wire import open_socket

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1366, "height": 768}
# Where a visitor can wait for `create_room` without the cost of loading the home page.
BLANK = "healthz"
LANGUAGES = sorted(path.stem for path in (ROOT / "client_js" / "locales").glob("*.po"))
AXE = ROOT / "client_js" / "node_modules" / "axe-core" / "axe.min.js"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def headline(page):
    """Whose turn it is, or the result."""
    return page.locator(".bar-headline")


async def choose(page, label):
    await page.get_by_role("radio", name=label, exact=True).check()


async def confirm(page, action):
    await button(page.get_by_role("dialog"), action).click()


async def guards_down(page):
    """Wait until controls that have just changed take input, as `click` does by itself."""
    await expect(page.locator("[data-guard=on]")).to_have_count(0)


async def download(page, label):
    async with page.expect_download() as saved:
        await button(page, label).click()
    return (await (await saved.value).path()).read_bytes()


async def at_ply(page, ply):
    """Wait until the page shows the position after that many moves."""
    # Each failed try of an `expect` would describe the whole table, which is slow.
    await page.locator(f'.table[data-ply="{ply}"]').wait_for(state="attached")


async def token_of(page):
    stored = "localStorage['parlour.token']"
    if page.url.endswith(BLANK):
        fresh = json.dumps(secrets.token_urlsafe(32))
        return json.loads(await page.evaluate(f"fresh => {stored} ??= fresh", fresh))
    return json.loads(await (await page.wait_for_function(f"() => {stored}")).json_value())


async def root_of(page):
    return urljoin(await page.evaluate("document.baseURI"), ".")


@asynccontextmanager
async def client_of(page, name="Ada"):
    """A wire client that is the same player as the page."""
    server = SimpleNamespace(url=(await root_of(page)).removesuffix("/"))
    client = await open_socket(server)
    try:
        yield await client.hello(name, await token_of(page))
    finally:
        await client.close()


async def create_room(page, game, name="Ada", **fields):
    """Open a new room as the page's player, sparing the form. `fields` are those of `create`."""
    async with client_of(page, name) as client:
        link = f"{await root_of(page)}r/{await client.create(game, **fields)}"
    await page.goto(link)
    await page.locator(".table").wait_for()
    return link


async def take_seat(page, name):
    """Accept the invitation that the page shows."""
    await page.get_by_label("Your name").fill(name)
    await button(page, "Take the seat").click()
    await page.locator(".plate", has_text="you").filter(has_text=name).wait_for()


async def fetch_room(link, part=""):
    """A spectator's state of the room at `link`, or with "/record" its record."""
    room = link.partition("#")[0].rpartition("/")[2]
    async with httpx.AsyncClient(trust_env=False, timeout=60, verify=False) as client:
        response = await client.get(urljoin(link, f"../api/rooms/{room}{part}"))
    return response.raise_for_status().json()


async def assert_unique_ids(page):
    """axe lets most repeats pass, but two gradients of one id are painted alike."""
    ids = await page.evaluate("[...document.querySelectorAll('[id]')].map(node => node.id)")
    repeated = [name for name, count in Counter(ids).items() if count > 1]
    assert not repeated, f"{page.url} repeats the ids {repeated}"


async def assert_accessible(page):
    """Fail on any axe violation, or on a page that scrolls sideways."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    async with painted(page):
        violations = await page.evaluate(
            "axe.run({resultTypes: ['violations']}).then(r => r.violations)"
        )
    found = [
        f"{rule['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for rule in violations
        for node in rule["nodes"]
    ]
    assert not found, "\n\n".join(found)
    await assert_unique_ids(page)
    assert await page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0


def square(page, name):
    """A square of a puzzle's board."""
    return page.locator(f'.puzzle button[aria-label^="{name},"]')


async def pick(page, **files):
    async with page.expect_file_chooser() as chooser:
        await button(page, "Choose files").click()
    await (await chooser.value).set_files(
        [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
