import json

import pytest

from tests.support.plugins import LIARS_DICE
from tests.support.terminal import Terminal
from tests.support.wire import get, play_out


async def test_plug_ins_are_listed_and_a_broken_one_is_reported(plugin_server):
    games = {game["id"]: game for game in (await get(plugin_server, "/api/games")).json()}
    assert games["four-in-a-row"]["options"]["properties"]["columns"]["default"] == 7
    assert "board" not in games["boardless"]
    assert "missing" not in games
    assert plugin_server.output().count("The plug-in missing (no_such_module:Game) is left") == 1

    skills = {name: game["computer"] for name, game in games.items() if "computer" in game}
    assert skills == {"plain-dice": "random"}
    picture = await get(plugin_server, "/" + games["liars-dice"]["picture"])
    assert picture.headers["Content-Type"].startswith("image/svg+xml")

    board = await get(plugin_server, "/" + games["four-in-a-row"]["board"])
    assert board.headers["Content-Type"].startswith("text/javascript")
    assert "export function draw" in board.text


@pytest.mark.parametrize("name", ["__init__.py", "..%2F__init__.py", "%2E%2E", "%00", "x" * 300])
async def test_only_the_web_folder_is_served(plugin_server, name):
    assert (await get(plugin_server, f"/plugins/four-in-a-row/{name}")).status_code == 404


async def test_catalogues_are_served_without_what_is_wrong_in_them(plugin_server):
    async def words(game, language):
        return (await get(plugin_server, f"/plugins/{game}/locales/{language}")).json()

    games = {game["id"]: game for game in (await get(plugin_server, "/api/games")).json()}
    assert games["four-in-a-row"]["languages"] == ["ar", "es", "fr", "ja"]
    assert "languages" not in games["boardless"]
    french = await words("four-in-a-row", "fr")
    assert french["Columns"] == "Colonnes"
    for language in ("ar", "es", "ja"):
        assert (await words("four-in-a-row", language)).keys() == french.keys()
    for language in ("ar", "es", "fr", "ja"):
        catalogue = (LIARS_DICE / "liars_dice" / "locales" / "fr.po").read_text()
        assert len(await words("liars-dice", language)) == catalogue.count("msgid") - 1
    assert (await words("four-in-a-row", "de"))["code"] == "not_found"

    assert await words("bad-board", "fr") == {"Bad Board": "Mauvais plateau"}
    assert await words("bad-board", "es") == {}
    assert "es.po is left out" in plugin_server.output()


async def test_a_plug_in_gets_clocks_and_replay(plugin_server, connect):
    ada, bo = await connect(plugin_server), await connect(plugin_server, "Bo")
    room = await ada.create("four-in-a-row", clock={"initial": 600, "increment": 2})
    await bo.do("join", room=room)
    state = await play_out(room, [ada, bo])
    assert min(state["clock"]["left"]) > 600_000
    replay = (await get(plugin_server, f"/api/rooms/{room}/replay?views=true")).json()
    assert replay["steps"][-1]["view"] == state["view"]


async def test_rivals_hear_a_bid_and_no_takeback_crosses_a_showdown(plugin_server, connect):
    ada, bo = await connect(plugin_server), await connect(plugin_server, "Bo")
    room = await ada.create("liars-dice")
    await bo.do("join", room=room)
    await ada.do("move", room=room, seat=0, seq=0, move="3x5")
    watched = (await get(plugin_server, f"/api/rooms/{room}")).json()
    assert watched["view"]["hands"] == [[None] * 5] * 2
    assert watched["last"]["narration"]["message"] == "Ada bids 3 fives."

    await bo.do("move", room=room, seat=1, seq=0, move="liar")
    assert (await get(plugin_server, f"/api/rooms/{room}")).json()["sealed"] == 2
    assert await bo.refused("offer", room=room, kind="takeback")
    steps = (await get(plugin_server, f"/api/rooms/{room}/replay")).json()["steps"]
    assert steps[2]["last"]["narration"]["message"].startswith("Bo calls a lie, and finds")


async def test_an_exception_in_the_rules_harms_no_other_room(plugin_server, connect):
    ada = await connect(plugin_server)
    brittle = await ada.create("brittle", local=True)
    kalah = await ada.create("kalah", local=True)

    assert await ada.refused("move", room=brittle, seat=0, seq=0, move="4") == "game_failed"
    assert (await ada.move(brittle, "1"))["ply"] == 1
    await ada.ask("move", room=brittle, seat=1, seq=0, move="5")  # After this, `view` raises.
    assert (await get(plugin_server, f"/api/rooms/{brittle}")).json()["code"] == "game_failed"

    assert (await play_out(kalah, [ada, ada]))["result"]["reason"] == "finished"
    assert len((await ada.do("my_games"))["games"]) == 2
    assert "a private detail" in plugin_server.output()
    assert "a private detail" not in json.dumps(ada.messages)


def test_a_plug_in_is_played_in_a_terminal(plugins, tmp_path):
    with Terminal(tmp_path, "FourInARow", "4", "Ada", "Bo", **plugins) as terminal:
        terminal.expect("The plug-in missing")
        for move in "1212121":
            terminal.answer("your move> ", move)
        terminal.expect("xo..")
        terminal.expect("Ada wins.")
        assert terminal.exit_status() == 0


def test_the_terminal_narrates_a_plug_in_and_its_own_computer(plugins, tmp_path):
    with Terminal(tmp_path, "liars-dice", "Ada", "--computer", "5", **plugins) as terminal:
        terminal.answer("your move> ", "10x6")
        terminal.expect("Ada bids 10 sixes.")
        terminal.expect("Computer 5 calls a lie")


async def test_a_terminal_without_the_plug_in_has_the_servers_words(
    plugin_server, connect, tmp_path
):
    ada = await connect(plugin_server)
    room = await ada.create("liars-dice", local=True, names=["Ada", "Bo"])
    await ada.do("move", room=room, seat=0, seq=0, move="3x5")
    with Terminal(tmp_path, "--join", f"{plugin_server.url}/r/{room}") as terminal:
        terminal.expect("Ada bids 3 fives.")
