import asyncio
from uuid import UUID, uuid4

import httpx
import pytest

from parlour.features.classic.board import room_id_of
from parlour.games.kalah import Kalah
from tests.support.processes import Parlour
from tests.support.rules import play_all, start

PLACES = [f"PLAYER_ONE_PIT_{pit}" for pit in [*"ABCDEF", "BIG"]] + [
    f"PLAYER_TWO_PIT_{pit}" for pit in [*"UVWXYZ", "BIG"]
]
BIG_PIT = "Please use another Pit! The Big one is not allowed to be used"
OUT_OF_RANGE = "The selected index is not within the game range!"


@pytest.fixture
async def http():
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as client:
        yield client


class Api:
    def __init__(self, http, server):
        self.http, self.root = http, f"{server.url}/mancala/api/v1"

    async def create(self, first=None):
        while True:
            game = (await self.http.get(f"{self.root}/create-game")).json()
            if first in (None, game["player"]):
                return game

    async def sow(self, game, pit):
        body = {"gameId": game["gameId"], "selectedPit": pit}
        return await self.http.post(f"{self.root}/update-game", json=body)

    async def get(self, game):
        return await self.http.get(f"{self.root}/get-game/{game['gameId']}")

    async def delete(self, game):
        return await self.http.delete(f"{self.root}/delete-game/{game['gameId']}")


@pytest.fixture
def api(http, server):
    return Api(http, server)


def stones(game):
    return [pit["stones"] for pit in game["pits"]]


def error(response):
    assert response.json().keys() == {"errorMessage", "httpStatus"}
    assert response.json()["httpStatus"] == response.status_code
    return response.status_code, response.json()["errorMessage"]


async def test_a_new_game(api):
    response = await api.http.get(f"{api.root}/create-game")
    game = response.json()
    assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-store")
    assert game == {
        "gameId": str(UUID(game["gameId"])),
        "pits": [{"pitPlace": place, "stones": 0 if "BIG" in place else 6} for place in PLACES],
        "player": game["player"],
        "playerWinner": None,
    }


@pytest.mark.parametrize("first", ["PLAYER_1", "PLAYER_2"])
async def test_either_player_may_start_and_a_finished_game_is_gone(api, first):
    kalah, game = Kalah(), await api.create(first)
    state = start(kalah, stones=6, capture="nonempty", tie="finisher")
    players = [first, *{"PLAYER_1", "PLAYER_2"} - {first}]
    shift = 7 * players.index("PLAYER_1")
    while not state.over:
        assert (game["player"], game["playerWinner"]) == (players[state.turn], None)
        move = kalah.legal(state, state.turn)[0]
        index = (7 * state.turn + shift + int(move) - 1) % 14
        game = (await api.sow(game, PLACES[index] if index % 2 else index)).json()
        state = play_all(kalah, state, [move])
        assert stones(game) == [*state.ring[shift:], *state.ring[:shift]]
    assert game["playerWinner"] == players[kalah.outcome(state).winners[0]]
    assert error(await api.sow(game, 0))[0] == error(await api.delete(game))[0] == 404


async def test_a_refused_move_says_why_and_changes_nothing(api):
    game = await api.create("PLAYER_1")
    await api.sow(game, "0")
    assert error(await api.sow(game, 7)) == (403, "Please choose your pits!")
    for pit in (6, 13, "PLAYER_TWO_PIT_BIG"):
        assert error(await api.sow(game, pit)) == (403, BIG_PIT)
    for pit in (None, -1, 14, 10**30, "PLAYER_ONE_PIT_G", "", True, 1.5, [1], {}):
        assert error(await api.sow(game, pit)) == (400, OUT_OF_RANGE)
    no_pit = await api.http.post(f"{api.root}/update-game", json={"gameId": game["gameId"]})
    assert error(no_pit) == (400, OUT_OF_RANGE)
    status, message = error(await api.sow(game, 0))
    assert (status, "empty" in message) == (403, True)
    after = (await api.sow(game, "player_one_pit_b")).json()
    assert stones(after) == [0, 0, 8, 8, 8, 8, 2, 7, 7, 6, 6, 6, 6, 0]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"{}", b'{"gameId": 3}', b'{"gameId":"\xff"}'])
async def test_a_malformed_body_is_a_bad_request(api, body):
    assert error(await api.http.post(f"{api.root}/update-game", content=body))[0] == 400


async def test_a_deleted_game_is_as_unknown_as_one_that_never_was(api):
    game = await api.create()
    assert (await api.delete(game)).status_code == 202
    for gone in (game, {"gameId": str(uuid4())}, {"gameId": "no-uuid"}):
        assert error(await api.sow(gone, 0))[0] == error(await api.delete(gone))[0] == 404


async def test_a_spectator_follows_the_game_but_learns_no_way_to_move(api, server, connect):
    game = await api.create("PLAYER_2")
    room, spectator = room_id_of(UUID(game["gameId"])), await connect(server)
    await spectator.do("watch", room=room)
    await api.sow(game, 7)
    state = await spectator.state(room, ply=1)
    assert [seat["name"] for seat in state["seats"]] == ["Player 2", "Player 1"]
    record = await api.http.get(f"{server.url}/api/rooms/{room}/record")
    public = f"{spectator.messages}{record.text}"
    assert game["gameId"] not in public and UUID(game["gameId"]).hex not in public
    for guess in (room, state["seats"][0]["player"], record.json()["seed"]):
        assert error(await api.sow({"gameId": guess}, 8))[0] == 404
    assert await spectator.refused("move", room=room, seat=0, seq=1, move="2") == "not_seated"


async def test_a_move_sent_to_two_nodes_at_once_is_played_once(http, two_nodes):
    nodes = [Api(http, node) for node in two_nodes.nodes]
    game = await nodes[0].create("PLAYER_1")
    answers = await asyncio.gather(*(node.sow(game, pit) for node in nodes for pit in range(1, 6)))
    (played,) = [answer.json() for answer in answers if answer.is_success]
    assert sorted(answer.status_code for answer in answers) == [200, *[403] * 9]
    assert stones((await nodes[1].sow(played, 12)).json())[6] == stones(played)[6] == 1


async def test_only_a_page_of_an_allowed_origin_may_call(api, http, tmp_path):
    asking = {"Origin": "https://club.example", "Access-Control-Request-Method": "POST"}
    with Parlour("--data", tmp_path, "--allow-origin", "https://club.example") as open_server:
        for root, allowed in ((api.root, None), (Api(http, open_server).root, asking["Origin"])):
            for method in ("OPTIONS", "POST"):
                answer = await http.request(method, f"{root}/update-game", headers=asking)
                assert answer.headers.get("Access-Control-Allow-Origin") == allowed


async def test_the_stones_are_a_setting_and_a_game_outlives_a_kill(http, tmp_path):
    with Parlour("--data", tmp_path, env={"PARLOUR_CLASSIC_STONES": "4"}) as server:
        api = Api(http, server)
        game = await api.create("PLAYER_1")
        await api.sow(game, 2)
        server.kill()
        server.command += ["--classic-stones", "3"]
        server.start()
        assert stones((await api.sow(game, 0)).json())[:7] == [0, 5, 1, 6, 6, 5, 1]
        assert stones(await api.create())[0] == 3


async def test_a_game_can_be_looked_at_to_its_end_and_not_once_it_is_deleted(api):
    game = await api.create()
    while (await api.get(game)).json() == game and not game["playerWinner"]:
        own = range(6) if game["player"] == "PLAYER_1" else range(7, 13)
        game = (await api.sow(game, next(pit for pit in own if stones(game)[pit]))).json()
    assert (await api.get(game)).json() == game
    assert game["playerWinner"]

    deleted = await api.create()
    await api.delete(deleted)
    assert error(await api.get(deleted))[0] == 404
