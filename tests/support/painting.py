"""Without a graphics card, painting is a quarter of a page's cost. So a test's page is transparent
until something looks at its pixels. Its layout, hit testing and animations are as ever."""

from contextlib import asynccontextmanager

from playwright.async_api import Locator, Page

UNPAINTED = """{
    window.unpainted = new CSSStyleSheet();
    unpainted.replaceSync('html { opacity: 0 }');
    document.adoptedStyleSheets.push(unpainted);
}"""
SWITCH = "painted => { if (window.unpainted) unpainted.disabled = painted }"


@asynccontextmanager
async def painted(page):
    await page.evaluate(SWITCH, True)
    yield
    await page.evaluate(SWITCH, False)


def paint_for_screenshots(patch):
    """Two blank screenshots would be equal, so this is not left to each test."""

    def painting(screenshot):
        async def take(target, **options):
            async with painted(getattr(target, "page", target)):
                return await screenshot(target, **options)

        return take

    for kind in (Page, Locator):
        patch.setattr(kind, "screenshot", painting(kind.screenshot))
