"""One Chromium for each worker, and a browser profile for each visitor."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.browser import LAPTOP
from tests.support.painting import UNPAINTED, paint_for_screenshots
from tests.support.processes import program
from tests.support.wire import open_socket

PATIENCE = 20_000
# Chromium logs these by itself when a test kills a server or sends what must be refused, and when
# it looks for the icon of a BLANK page.
NETWORK_NOISE = re.compile(
    r"WebSocket connection to|net::ERR_|status of 50[23]|status of 4.*/(api/|favicon.ico)"
)
# Chromium would draw an address bar for every visitor, at more cost than the page itself.
# This list replaces Playwright's own, so it repeats what keeps the browser off the network.
UNUSED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI WebUIReloadButton
    PreloadTopChromeWebUI SpareRendererForSitePerProcess PaintHolding DestroyProfileOnBrowserClose
    AimEnabled HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PreconnectToSearch
"""
FLAGS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-audio-output",
    "--js-flags=--no-opt --no-maglev",  # A test's page is closed before optimising would pay.
    f"--disable-features={','.join(UNUSED_FEATURES.split())}",
]

FULL = ("chromium", "chromium-browser", "google-chrome")
# The same engine at two thirds of the cost, but it can't notify or install an app.
SHELL = ("chromium-headless-shell", *FULL)

expect.set_options(timeout=PATIENCE)


def pytest_collection_modifyitems(items):
    """Playwright's objects belong to the loop that made them, so these tests share one."""
    for item in items:
        if pytest_asyncio.is_async_test(item) and Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    """`await browser(SHELL or FULL)`, which is started when first needed."""
    running = {}

    async def browser(names):
        if (path := program(*names)) not in running:
            running[path] = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        return running[path]

    async with async_playwright() as playwright:
        yield browser
        for each in running.values():
            await each.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, server, request, monkeypatch):
    """`await visit(path or URL)` is a new visitor's page. A script or CSP error fails the test."""
    contexts, errors = [], []
    full = request.node.get_closest_marker("full_chromium")
    paint_for_screenshots(monkeypatch)

    def note(message):
        text = f"{message.text} at {message.location['url']}"
        if message.type == "error" and not NETWORK_NOISE.search(text):
            errors.append(text)

    async def visit(address="", *, size=LAPTOP, dark=False, motion=False, before=None, **options):
        """`before` is awaited with the page before it loads; `options` are Playwright's."""
        chromium = await browser(FULL if full or "permissions" in options else SHELL)
        context = await chromium.new_context(
            viewport=size,
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        await context.add_init_script(UNPAINTED)
        context.on("console", note)
        context.on(
            "weberror", lambda event: errors.append(event.error.stack or event.error.message)
        )
        page = await context.new_page()
        if before:
            await before(page)
        await page.goto(urljoin(server.url, address))
        return page

    yield visit
    for context in contexts:
        await context.close()
    assert errors == []


@pytest_asyncio.fixture(loop_scope="session")
async def rival(server):
    """Bo, as a wire client: an opponent who needs no page."""
    client = await open_socket(server)
    yield await client.hello("Bo")
    await client.close()
