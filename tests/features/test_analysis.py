import asyncio

import pytest

from parlour.features.analysis import searches
from parlour.features.analysis.feature import AnalysisBoard
from parlour.games.registry import GAMES
from parlour.store.sqlite import SqliteStore
from tests.support.members import fetch
from tests.support.minimax import perfect_margin
from tests.support.sites import behind, serving
from tests.support.wire import eventually

KALAH = GAMES["kalah"]
SMALL = {"pits": 3, "stones": 3}


def record(game="kalah", options=None, *moves):
    made = [{"seat": seat, "move": move} for seat, move in moves]
    return {"format": 1, "game": game, "options": options or {}, "moves": made}


async def last_word(client, number, saved):
    await client.do("analyse", record=saved, number=number)
    return (await client.until(lambda: client.of("analysis", number=number, done=True)))[0]


async def steps(server, saved):
    return (await fetch(server, "/api/replay?legal=true", None, "POST", json=saved)).json()["steps"]


async def test_a_small_game_is_solved_and_its_best_line_ends_on_that_margin(server, connect):
    ada, saved = await connect(server), record("kalah", SMALL)
    found = (await last_word(ada, 1, saved))["findings"]
    start = KALAH.setup(KALAH.options_type(**SMALL), 2, "")
    margins = {move: perfect_margin(KALAH, KALAH.play(start, 0, move).state, 0) for move in "123"}
    assert {one["move"]: one["value"] for one in found["moves"]} == margins
    assert all(one["exact"] for one in found["moves"])
    assert [found["moves"][at]["grade"] for at in (0, -1)] == [None, "blunder"]
    first, *_, last = await steps(server, saved | {"moves": found["line"]})
    assert first["legal"] == sorted(one["move"] for one in found["moves"])
    assert last["result"] == {"winners": [0], "scores": [10, 8], "reason": "finished"}
    assert await ada.refused("analyse", record=saved | {"moves": found["line"]}) == "not_playing"

    after = (await last_word(ada, 2, record("kalah", SMALL, (0, "3"))))["findings"]
    assert after["standing"] < 0 < after["moves"][0]["value"]


async def test_what_cannot_be_analysed_is_refused_with_its_reason(server, connect):
    ada = await connect(server)
    for saved, code in [
        (record("chess"), "unknown_game"),
        (record("nine-almonds"), "not_allowed"),
        (record("reversi", {}, (0, "a1")), "bad_record"),
        (record("reversi", {"position": {"board": ["x" * 8] * 8, "turn": 0}}), "bad_options"),
    ]:
        assert await ada.refused("analyse", record=saved) == code
    assert not ada.of("analysis")


async def test_an_even_opening_is_eight_moves_and_the_position_after_them(server, connect):
    ada = await connect(server)
    answer = await ada.do("even_opening")
    room = await ada.create("reversi", local=True)
    for move in answer["opening"]:
        await ada.move(room, move)
    state = await ada.state(room, ply=8)
    assert answer["position"] == {"board": state["view"]["board"], "turn": state["to_move"][0]}


class Thinker:
    """Runs the real slices in this process, each when the test lets it."""

    def __init__(self, served, monkeypatch):
        self.games, self.allowed = [], asyncio.Semaphore(0)
        (feature,) = (one for one in served.features if isinstance(one, AnalysisBoard))
        self.searches = feature._searches
        monkeypatch.setattr(self.searches, "_free_lanes", 1)
        monkeypatch.setattr(served.node.workers.thinking, "run_when_idle", self.run)

    async def run(self, work, game, state, bookmark, seconds):
        await self.allowed.acquire()
        self.games.append(game)
        return work(game, state, bookmark, 0.002)

    async def allow(self, slices):
        for _ in range(slices):
            self.allowed.release()
        goal = len(self.games) + slices
        await eventually(lambda: len(self.games) == goal)


@pytest.fixture
async def served(tmp_path):
    async with serving(SqliteStore(tmp_path), proxies=["127.0.0.1"]) as site:
        yield site


async def test_it_deepens_until_its_time_is_up_and_goes_on_if_asked_again(
    served, connect, monkeypatch
):
    monkeypatch.setattr(searches, "SECONDS_PER_REQUEST", 0.5)
    ada, thinker = await connect(served), Thinker(served, monkeypatch)
    thinker.allowed = asyncio.Semaphore(100)
    first = await last_word(ada, 1, record("reversi"))
    seconds = [news["seconds"] for news in ada.of("analysis")]
    assert seconds == [0.02, 0.06, 0.14, 0.29, 0.44, 0.59]
    assert not any(one["exact"] for one in first["findings"]["moves"])
    await last_word(ada, 2, record("reversi"))
    resumed = ada.of("analysis", number=2)[0]
    assert resumed["seconds"] == 0.74
    assert resumed["findings"]["depth"] >= first["findings"]["depth"] > 0


async def test_addresses_take_turns_and_each_has_a_share(served, connect, monkeypatch):
    monkeypatch.setattr(searches, "UNDER_WAY_PER_ADDRESS", 3)
    monkeypatch.setattr(searches, "MAX_UNDER_WAY", 4)
    thinker = Thinker(served, monkeypatch)
    *pupils, extra = [await connect(served, **behind("192.0.2.1")) for _ in range(4)]
    bo, cy = [await connect(served, **behind(f"192.0.2.{n}")) for n in (2, 3)]
    for pupil in pupils:
        await pupil.do("analyse", record=record("oware"))
    assert await extra.refused("analyse", record=record("oware")) == "limit_reached"
    await bo.do("analyse", record=record("reversi"))
    assert await cy.refused("analyse", record=record("oware")) == "limit_reached"
    await thinker.allow(5)
    assert thinker.games[1:] == ["oware", "reversi"] * 2
    await pupils[-1].until(lambda: all(len(pupil.of("analysis")) == 1 for pupil in pupils))


async def test_it_stops_when_its_asker_moves_on_or_leaves(served, connect, monkeypatch):
    ada, bo, thinker = await connect(served), await connect(served), Thinker(served, monkeypatch)
    await ada.do("analyse", record=record("oware"), number=1)
    await ada.do("analyse", record=record("reversi"), number=2)
    await thinker.allow(3)
    await ada.do("analyse", record=None)
    assert [news["number"] for news in ada.of("analysis")] == [2, 2]
    await bo.do("analyse", record=record("oware"))
    assert len(thinker.searches) == 1
    await bo.close()
    await eventually(lambda: len(thinker.searches) == 0)
    await thinker.allow(1)
    await ada.do("ping")
    assert (len(ada.of("analysis")), thinker.searches._free_lanes) == (2, 1)
    assert await served.node.store.count("rooms") == 0
