"""The lobby's shares, seeks that meet listed rooms, and pages of one's own games."""

import asyncio

import httpx
import pytest

from parlour.features.lobby.listed_rooms import SHOWN, SHOWN_PER_HOST
from parlour.features.lobby.listings import RoomHead
from parlour.features.pairing.feature import SEEKS_PER_ADDRESS
from parlour.features.rooms.shares import NEW_ROOMS_A_DAY, Shares
from parlour.runtime.stored import pack, unpack
from parlour.web import limits
from tests.features.test_presence_chat_and_lobby import lobby
from tests.support.processes import Parlour
from tests.support.rooms import Sitting


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Parlour("--data", tmp_path_factory.mktemp("limited"), limits=True) as server:
        yield server


def at(number):
    return {"local_addr": (f"127.0.0.{number}", 0)}


async def test_no_host_or_address_crowds_others_out_of_the_lobby(limited, connect):
    ada, hog = await connect(limited, **at(2)), await connect(limited, **at(3))
    earlier = await ada.create(listed=True)
    for _ in range(60):
        await hog.create(listed=True)
    await ada.do("lobby")
    assert len(lobby(ada)) == 1 + SHOWN_PER_HOST

    for _ in range(60):
        await (await connect(limited, **at(3))).create(listed=True)
    later = await (await connect(limited, **at(4))).create(listed=True)
    await ada.until(lambda: later in lobby(ada))
    assert (earlier in lobby(ada), len(lobby(ada))) == (True, SHOWN)


async def test_one_address_gets_only_its_share_of_the_waitlist(limited, connect):
    for seconds in range(SEEKS_PER_ADDRESS):
        await (await connect(limited, **at(5))).do(
            "seek", game="oware", clock={"initial": 1 + seconds}
        )
    assert await (await connect(limited, **at(5))).refused("seek", game="oware") == "limit_reached"
    await (await connect(limited, **at(6))).do("seek", game="oware")


def test_an_address_can_open_only_so_many_games_a_day(monkeypatch):
    shares, opened = Shares(None, limits.Limits(enabled=True)), 0
    for second in range(86_400):
        monkeypatch.setattr(limits, "monotonic", lambda now=second: 1e6 + now)
        try:
            shares.spend_a_room("one address")
            opened += 1
        except limits.RateLimited:
            pass
    assert NEW_ROOMS_A_DAY.burst < opened <= 2 * NEW_ROOMS_A_DAY.burst


def test_a_listing_never_decodes_a_state():
    room = Sitting("mahjong").room
    head = unpack(pack(room), RoomHead)
    assert (type(head.state).__name__, head.seats, head.has_default_options()) == (
        "Raw",
        room.seats,
        True,
    )
    assert not unpack(pack(Sitting(stones=6).room), RoomHead).has_default_options()


async def test_a_host_elsewhere_is_marked_and_one_who_has_left_is_not_shown(two_nodes, connect):
    ada, bo = await connect(two_nodes.nodes[0]), await connect(two_nodes.nodes[1])
    slow = await ada.create("oware", listed=True, clock={"days": 7})
    quick, other = [await ada.create("oware", listed=True, options={}) for _ in range(2)]
    await bo.do("lobby")
    assert lobby(bo)[quick]["player_ids"] == [ada.player, None]
    await ada.latest("presence", room=other, online=[True, False])
    await ada.do("leave", room=other)
    await bo.until(lambda: lobby(bo)[other].get("host_away"))
    assert "host_away" not in lobby(bo)[quick]
    await ada.close()
    await bo.until(lambda: quick not in lobby(bo) and lobby(bo)[slow].get("host_away"))


@pytest.mark.parametrize("room_first", [True, False])
async def test_of_two_seeks_one_meets_a_listed_room(two_nodes, connect, room_first):
    wish = {"game": "reversi", "clock": {"initial": 601 + room_first}}
    ada, bo, cy = [await connect(two_nodes.nodes[n % 2]) for n in range(3)]
    await ada.create(listed=True, game="reversi", clock={"initial": 600, "increment": 9})
    await ada.create(**wish)
    await cy.do("lobby")
    if not room_first:
        await bo.do("seek", **wish)
        await cy.until(lambda: bo.player in [s["player"] for s in cy.of("seeks")[-1]["seeks"]])
    room = await ada.create(listed=True, **wish)
    if room_first:
        await bo.do("seek", **wish)
    assert (await bo.latest("paired"))["room"] == room
    assert (await ada.state(room, status="playing"))["seats"][1]["player"] == bo.player
    await cy.do("seek", **wish)
    await cy.until(lambda: [s["player"] for s in cy.of("seeks")[-1]["seeks"]] == [cy.player])


async def test_a_room_from_a_position_is_marked_and_meets_no_seek(server, connect):
    wish = {"game": "kalah", "clock": {"initial": 604}}
    ada, bo = await connect(server), await connect(server)
    position = {"pits": [[4] * 6, [4] * 6], "stores": [0, 0], "turn": 1}
    marked = await ada.create(listed=True, options={"position": position}, **wish)
    await bo.do("lobby")
    await bo.until(lambda: marked in lobby(bo))
    await bo.do("seek", **wish)
    plain = await ada.create(listed=True, **wish)
    assert (await bo.latest("paired"))["room"] == plain
    assert lobby(bo)[marked]["from_position"]


async def test_a_seek_that_a_listed_room_refuses_goes_on_waiting(two_nodes, connect):
    wish = {"game": "kalah", "clock": {"initial": 603}}
    ada, bo, cy = [await connect(two_nodes.nodes[n % 2]) for n in range(3)]
    room = await ada.create(listed=True, **wish)
    await bo.do("seek", **wish)
    await asyncio.gather(cy.ask("join", room=room), bo.do("ping"))
    guest = (await ada.state(room, status="playing"))["seats"][1]["player"]
    if guest == cy.player:
        await cy.do("seek", **wish)
    assert ((await bo.latest("paired"))["room"] == room) == (guest == bo.player)


async def test_my_games_come_in_pages_and_the_finished_by_their_end(server, connect):
    ada = await connect(server)
    rooms = []
    for _ in range(5):
        rooms.append(await ada.create(local=True))
        await asyncio.sleep(0.005)
    for room in (rooms[1], rooms[0]):
        await ada.do("resign", room=room)
        await asyncio.sleep(0.005)
    for limit in (1, 2, 3, None):
        seen, page = [], {"next": None}
        while "next" in page:
            page = await ada.do("my_games", limit=limit, cursor=page["next"])
            assert len(page["games"]) <= (limit or 5)
            seen += page["games"]
        assert [game["room"] for game in seen] == [rooms[n] for n in (4, 3, 2, 0, 1)]
    assert seen[-1]["local"]
    assert await ada.refused("my_games", cursor="finished:someone-else") == "bad_message"


async def test_a_record_too_long_for_the_socket_is_played_on_over_http(server, connect):
    ada, moves = await connect(server), ["a1=1", "a1="] * 1500
    record = {
        "format": 1,
        "game": "magic-square",
        "options": {},
        "moves": [{"seat": 0, "move": m} for m in moves],
    }
    body = {"token": ada.token, "create": {"game": "magic-square", "record": record}}
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        room = (await http.post(f"{server.url}/api/rooms", json=body)).json()["room"]
    await ada.do("join", room=room)
    assert (await ada.move(room, "b2=5"))["ply"] == 3001


async def test_seeks_fill_only_one_of_a_hosts_timed_rooms(two_nodes, connect):
    wish = {"game": "kalah", "clock": {"initial": 604}}
    ada, bo, cy, di = [await connect(two_nodes.nodes[0]) for _ in range(4)]
    rooms = [await ada.create(listed=True, **wish) for _ in range(2)]
    await di.do("lobby")
    await bo.do("seek", **wish)
    taken = (await bo.latest("paired"))["room"]
    await di.until(lambda: lobby(di)[taken]["status"] == "playing")
    await cy.do("seek", **wish)
    await di.do("seek", **wish)
    assert taken in rooms
    assert (await cy.latest("paired"))["room"] not in rooms
