import json
import re

import httpx
import pytest

from parlour.games.mahjong import Mahjong
from parlour.games.mahjong.faces import FACES
from parlour.games.mahjong.layouts import LAYOUTS
from tests.support.mahjong import hidden_tiles, pairs_in
from tests.support.rules import start
from tests.support.wire import get

ANY_FACE = re.compile("|".join(FACES))
ANY_PAIR = re.compile(r'"\d+-\d+"')
TWO_BY_TWO = "kmahjongg-layout-v1.1\nw6\nh3\nd1\n......\n..1212\n..4343\n"


async def post_layout(server, body, query=""):
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
        return await http.post(f"{server.url}/api/layouts{query}", content=body)


async def test_an_uploaded_layout_can_be_played(server, connect):
    answer = (await post_layout(server, TWO_BY_TWO, "?name=Pair")).json()
    assert answer["layouts"] == [{"name": "Pair", "tiles": [[0, 0, 0], [2, 0, 0]]}]
    ada = await connect(server)
    room = await ada.create("mahjong", options={"layout": answer["layouts"][0]["tiles"]})
    assert (await ada.move(room, " 1-0 "))["result"]["winners"] == [0]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [(TWO_BY_TWO.replace("1212", "12.."), 400, "(1)"), ("0" * (2**20 + 1), 413, "1 MiB")],
    ids=["odd", "large"],
)
async def test_a_bad_upload_is_refused_with_its_cause(server, body, status, cause):
    response = await post_layout(server, body)
    assert response.status_code == status
    assert cause in response.json()["message"]


async def test_the_built_in_layouts_are_listed(server):
    layouts = (await get(server, "/api/layouts")).json()["layouts"]
    assert {layout["name"]: len(layout["tiles"]) for layout in layouts} == {
        name: len(places) for name, places in LAYOUTS.items()
    }


def assert_only_seen_faces(answer):
    """Faces may stand only in a view's `tiles`, and there only on those that can be seen."""
    if isinstance(answer, dict):
        tiles = answer.get("tiles", [])
        assert {tile["id"] for tile in tiles if tile["face"] is None} == hidden_tiles(tiles)
        answer = [part for name, part in answer.items() if name != "tiles"]
    if isinstance(answer, list):
        for part in answer:
            assert_only_seen_faces(part)
    else:
        assert not ANY_FACE.search(str(answer))


@pytest.mark.parametrize("seats", [1, 2])
async def test_no_frame_record_or_error_of_a_tournament_gives_away_a_hidden_face(
    server, connect, seats
):
    ada, bo, watcher = [await connect(server, name) for name in ("Ada", "Bo", "Cy")]
    room = await ada.create("mahjong", options={"tournament": True}, seats=seats)
    await watcher.do("watch", room=room)
    paths = ["", "/record", "/replay", "/replay?seat=0"]
    pages = [(await get(server, f"/api/rooms/{room}{path}")).json() for path in paths]
    if seats == 2:
        await bo.do("join", room=room)
    state = await ada.state(room, status="playing")
    while len(pairs_in(state["legal"])) > 3 and state["ply"] < 6:
        state = await ada.move(room)

    tiles, seq = state["view"]["tiles"], state["seats"][0]["seq"]
    free = state["legal"][0].split("-")[0]
    for move in ["undo", "redo", "shuffle", *(f"{free}-{tile}" for tile in hidden_tiles(tiles))]:
        error = await ada.ask("move", room=room, seq=seq, move=move)
        assert re.fullmatch(r"Tile \d+ is covered\.|.* in tournament mode\.", error["message"])
    for request in ("hint", "restart"):
        assert await ada.refused(request, room=room) == "not_allowed"
    await watcher.state(room, ply=state["ply"])
    pages += [(await get(server, f"/api/rooms/{room}{path}")).json() for path in paths]
    public = [*pages, *watcher.messages, *bo.messages]
    everything = [*public, *ada.messages]

    await ada.do("resign", room=room)
    number = (await ada.state(room, status="over"))["view"]["number"]
    seed = (await get(server, f"/api/rooms/{room}/record")).json()["seed"]
    assert start(Mahjong(), seats, seed, tournament=True).number == number
    assert_only_seen_faces(everything)
    assert ANY_FACE.search(json.dumps(everything))
    assert not re.search(f"{number}|{re.escape(seed)}", json.dumps(everything))
    if seats == 2:
        assert not ANY_PAIR.search(json.dumps([{**page, "legal": []} for page in public]))


async def test_a_race_of_three_goes_on_after_a_resignation(server, connect):
    players = [await connect(server, name) for name in ("Ada", "Bo", "Cy")]
    room = await players[0].create("mahjong", options={"layout": [[0, 0, 0], [2, 0, 0]]}, seats=3)
    for player in players[1:]:
        await player.do("join", room=room)
    await players[0].do("resign", room=room)
    assert (await players[2].move(room))["result"]["winners"] == [2]


async def test_the_computer_races_by_itself(server, connect):
    ada = await connect(server)
    room = await ada.create("mahjong", options={"layout": [[0, 0, 0], [2, 0, 0]]}, seats=2)
    await ada.do("add_bot", room=room, level=5)
    assert (await ada.state(room, status="over"))["result"]["winners"] == [1]


async def test_a_layouts_name_keeps_the_rules_of_other_users_text(server, connect):
    ada, places = await connect(server), [[0, 0, 0], [2, 0, 0]]
    for layout, name, kept in [
        (places, " <b>Crab ", "<b>Crab"),
        (places, "\u3164", None),
        ("koi", "Turtle", None),
    ]:
        room = await ada.create("mahjong", options={"layout": layout, "layout_name": name})
        async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
            replay = (await client.get(f"{server.url}/api/rooms/{room}/replay")).json()
        assert replay["options"].get("layout_name") == kept
    for name in ("Crab\u202e", "Crab\n!", "a" * 61):
        options = {"layout": places, "layout_name": name}
        assert await ada.refused("create", game="mahjong", options=options) == "bad_options"
