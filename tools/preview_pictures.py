"""Draws the pictures of link previews from the covers on the home page.

Run `make client`, then `.venv/bin/python -m tools.preview_pictures`, and commit what changes.
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from parlour.web.links import PICTURE_SIZE
from tests.support.processes import Parlour, program

FOLDER = Path(__file__).parent.parent / "client_js" / "public" / "previews"
GENERAL_COVERS = ["kalah", "reversi", "mahjong"]
QUALITY = 78
# Some apps crop a preview to its central square, so what matters stays there.
STYLE = """
#preview { position: fixed; inset: 0; z-index: 1000; display: flex; flex-direction: column;
  align-items: center; justify-content: center; gap: 14px; color: var(--ink);
  background: var(--paper); }
#preview div { display: flex; gap: 20px; }
#preview .picture { width: 360px; height: 270px; overflow: hidden; border-radius: 22px;
  box-shadow: var(--shadow-high); }
#preview .picture:only-child { width: 620px; height: 465px; }
#preview h1 { font-size: 110px; line-height: 1.1; }
#preview:has(.picture:only-child) h1 { font-size: 64px; }
#preview p { font: 38px var(--serif); }
"""
DRAW = """([games, title, caption]) => {
  const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
  const tile = (game) => document.querySelector(`.game-tile:has(a[href="new/${game}"])`);
  const covers = make('div');
  covers.append(...games.map((game) => tile(game).querySelector('.picture')));
  const card = make('section', { id: 'preview' });
  card.append(covers, make('h1', { textContent: title }));
  if (caption) card.append(make('p', { textContent: caption }));
  document.body.append(card);
}"""


def draw(page: Page, name: str, games: list[str], title: str, caption: str = "") -> None:
    page.reload()
    page.wait_for_selector(".game-tile .picture > *")
    page.wait_for_load_state("networkidle")
    page.add_style_tag(content=STYLE)
    page.evaluate(DRAW, [games, title, caption])
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.save(FOLDER / f"{name}.jpg", quality=QUALITY, optimize=True, progressive=True)


def main() -> None:
    width, height = PICTURE_SIZE
    with TemporaryDirectory() as data, Parlour("--data", data) as server, sync_playwright() as tool:
        chromium = program("chromium", "chromium-browser", "google-chrome")
        page = tool.chromium.launch(executable_path=chromium).new_page(
            viewport={"width": width, "height": height}, color_scheme="light", bypass_csp=True
        )
        page.goto(server.url)
        for game in page.request.get(f"{server.url}/api/games").json():
            draw(page, game["id"], [game["id"]], game["name"])
        draw(page, "parlour", GENERAL_COVERS, "Parlour", "Board games with friends")


if __name__ == "__main__":
    main()
