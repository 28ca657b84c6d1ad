"""Every game in Firefox and in WebKit, judged by what is painted."""

import asyncio
import json
import re
import time
from typing import NamedTuple

import pytest

from parlour.games.registry import BUILT_IN
from tests.support.engines import firefox, share_changed, webkit
from tests.support.mahjong import solution
from tests.support.shared import ROOT
from tests.support.wire import open_socket

SIZE = {"width": 1100, "height": 720}
RUNNING = "document.getAnimations().some(each => each.playState === 'running')"
OUT_OF_REACH = """[...document.querySelectorAll('.table-board button')].filter(button => {
    const {x, y, width, height} = button.getBoundingClientRect();
    return !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map(button => button.ariaLabel ?? button.textContent)"""


class FirstMove(NamedTuple):
    clicks: list
    repainted: list
    untouched: list
    room: dict | None = None


def named(*names):
    return [f'[aria-label^="{name},"]' for name in names]


def tiles(*numbers):
    return [f'[data-tile="{number}"]' for number in numbers]


def spaces(*names):
    return [f'[data-space="{name}"]' for name in names]


PAIR, *_, LAST_PAIR = (tiles(*move.split("-")) for move in solution(1, "teacup"))
LORENZO = {"format": 1, "game": "lorenzo", "seats": 2, "seed": "a", "moves": []}
SOWING = FirstMove(named("Pit 2"), named("Pit 2"), named("Pit 1"))
FIRST_MOVES = {
    "kalah": SOWING,
    "oware": SOWING,
    "reversi": FirstMove(named("d3"), named("d3", "d4"), named("e4", "e5")),
    "nine-almonds": FirstMove(named("c3", "c5", "c5"), named("c3", "c4", "c5"), named("b2")),
    "magic-square": FirstMove(['[data-slot="9"]', *named("b2")], named("b2"), named("a1")),
    "mahjong": FirstMove(PAIR, PAIR, LAST_PAIR, {"options": {"number": 1, "layout": "teacup"}}),
    "lorenzo": FirstMove(
        ['[data-member="black"]', *spaces("territory-1")],
        spaces("territory-1"),
        spaces("venture-4"),
        {"record": {**LORENZO, "options": {"leaders": False}}},
    ),
}


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile"), SIZE) as window:
        yield window


async def sit_down(window, server, game, seats, fields):
    """Open a new game in which the window's player is the first to move."""
    if not window.evaluate("location.href").startswith(server.url):
        window.goto(server.url)
    token = json.loads(window.wait_for("localStorage.getItem('parlour.token')"))
    ada, bo = await open_socket(server), await open_socket(server)
    await ada.hello("Ada", token)
    await bo.hello("Bo")
    room = await ada.create(game, seat=0, **fields)
    if seats > 1:
        await bo.do("join", room=room)
    await asyncio.gather(ada.close(), bo.close())
    window.goto(f"{server.url}/r/{room}")


def at_rest(window, ply):
    """A picture of the board after that many moves, once nothing moves or is pointed at."""
    window.box(f'.table[data-ply="{ply}"] .table-board button')
    window.point(1, 1)
    # Sowing is a run of short animations, so one look at them could fall between two.
    calm = 0
    while calm < 3:
        time.sleep(0.1)
        calm = 0 if window.evaluate(RUNNING) else calm + 1
    return window.picture()


def middle(box):
    left, top, right, bottom = box
    across, down = (right - left) // 4, (bottom - top) // 4
    return left + across, top + down, right - across, bottom - down


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.id)
async def test_a_move_repaints_what_it_changes_and_no_more(window, server, game):
    move = FIRST_MOVES[game.id]
    await sit_down(window, server, game.id, game.seats[0], move.room or {})
    before = at_rest(window, 0)
    assert window.evaluate(OUT_OF_REACH) == []
    boxes = {part: middle(window.box(part)) for part in (*move.repainted, *move.untouched)}

    for selector in move.clicks:
        window.click(selector)
    after = at_rest(window, 1)
    shares = {part: share_changed(before.crop(box), after.crop(box)) for part, box in boxes.items()}
    assert [part for part, share in shares.items() if share > 0.1] == move.repainted, shares


async def test_lines_part_the_squares_of_magic_square(window, server):
    await sit_down(window, server, "magic-square", 1, {})
    picture = at_rest(window, 0).convert("L")
    _, top, edge, bottom = window.box(*named("a2"))
    across = [picture.getpixel((x, (top + bottom) // 2)) for x in range(edge - 8, edge + 2)]
    assert max(across) > across[0] + 20


@pytest.mark.deep
async def test_an_analysis_is_packed_into_its_address_and_unpacked(window, server):
    window.goto(f"{server.url}/analysis/reversi")
    window.box(".value-best")
    assert window.evaluate(OUT_OF_REACH) == []
    window.click(*named("d3"))
    link = window.wait_for("location.hash && location.href")
    window.goto(f"{server.url}/healthz")
    window.goto(link)
    window.box('.table[data-ply="1"] .value-best')


def test_no_board_holds_the_last_frame_of_an_animation():
    """Engines disagree on what that frame is. A look that stays belongs in a plain rule."""
    held = re.compile(r"(animation[a-z-]*|fill): [^;]*\b(forwards|both)\b")
    folders = ROOT / "client_js" / "src" / "games", ROOT / "examples"
    files = [file for folder in folders for file in folder.rglob("*.[cjt]s*")]
    assert len(files) > 100
    assert [file.name for file in files if held.search(file.read_text())] == []
