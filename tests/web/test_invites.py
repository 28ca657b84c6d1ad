"""Links in chat apps: their previews, their mangled ends, and the address in them."""

from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import urljoin

import httpx
import pytest
from PIL import Image
from starlette.applications import Starlette
from starlette.routing import Route

from parlour.client import split_link
from parlour.features.invites.address import Listening, address_route
from parlour.games.registry import GAMES
from tests.support.members import added, organiser_of, registered
from tests.support.processes import Parlour, Redis
from tests.support.wire import get

GENERAL = "/previews/parlour.jpg"


class Head(HTMLParser):
    """What a chat app reads of a page."""

    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200
        self.og, self.elements, self.url = {}, set(), str(response.url)
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.elements.add(tag)
        if tag == "base":
            self.root = urljoin(self.url, found["href"])
        if "property" in found:
            self.og[found["property"].removeprefix("og:")] = found["content"]

    def handle_data(self, text):
        if self.lasttag == "title" and text.strip():
            self.title = text


async def test_a_preview_names_the_host_and_the_game_and_follows_the_room(server, connect):
    name = '"><b>Ada</b></title>\\1'
    ada, bo = await connect(server, name), await connect(server, "דנה")
    room = await ada.create("reversi", seat=1, clock={"initial": 300, "increment": 3})
    head = Head(await get(server, f"/r/{room}"))
    assert head.title == head.og["title"] == f"{name} invites you to play Reversi"
    assert "b" not in head.elements
    assert head.og["description"].startswith("The clock is 5+3. Take a seat.")
    assert head.og["image"] == f"{server.url}/previews/reversi.jpg"
    assert head.og["url"] == f"{server.url}/r/{room}"
    await bo.do("join", room=room)
    assert Head(await get(server, f"/r/{room}")).title == f"Reversi: \u2068דנה\u2069, {name}"


async def preview(server, room):
    head = Head(await get(server, f"/r/{room}"))
    return head.title, head.og["description"]


async def test_a_guest_does_not_pass_for_a_member_in_a_preview(server, connect):
    ada = await registered(connect, server)
    mark, room = f"@{ada.username}", await ada.create()
    assert await preview(server, room) == (
        f"Ada ({mark}) invites you to play Kalah",
        f"Take a seat. Nobody needs to sign up. Members: {mark}.",
    )
    assert (await preview(server, await ada.create(local=True)))[1].endswith(f"Members: {mark}.")
    for sign in "@\uff20\ufe6b":
        mimic = await connect(server, f"Ada ({sign}{ada.username})")
        assert await preview(server, await mimic.create()) == (
            f"Ada ({ada.username}) invites you to play Kalah",
            "Take a seat. Nobody needs to sign up.",
        )
    bot = await added(connect, server, await organiser_of(connect, server), "randy", "bot")
    await bot.do("join", room=room)
    title, _ = await preview(server, room)
    assert title == f"Kalah: Ada ({mark}), {bot.username} (bot @{bot.username})"


async def test_a_preview_offers_no_guest_a_seat_that_they_cannot_take(server, connect):
    ada, bo = await registered(connect, server), await registered(connect, server, "Bo")
    _, challenge = await preview(server, await ada.create(opponent=bo.username))
    _, rated = await preview(server, await ada.create(rated=True))
    assert challenge.startswith("That seat is kept")
    assert rated.startswith("Sign in")


async def test_every_game_has_a_small_picture_and_other_pages_the_general_one(server):
    pages = {f"/new/{game}": f"/previews/{game}.jpg" for game in GAMES}
    pages |= dict.fromkeys(["/", "/lobby", "/rules/nothing", f"/r/{'a' * 16}", "/r/x"], GENERAL)
    for path, picture in pages.items():
        assert Head(await get(server, path)).og["image"] == server.url + picture
    for picture in set(pages.values()):
        data = (await get(server, picture)).content
        image = Image.open(BytesIO(data))
        assert (image.format, image.size, len(data) < 80_000) == ("JPEG", (1200, 630), True)


async def test_a_plug_in_has_the_general_picture(plugin_server, connect):
    room = await (await connect(plugin_server, "")).create("four-in-a-row")
    head = Head(await get(plugin_server, f"/r/{room}"))
    assert head.title.startswith("You are invited to play Four")
    assert head.og["image"] == plugin_server.url + GENERAL


@pytest.mark.parametrize(
    ("prefix", "root", "url"),
    [
        ({"X-Forwarded-Prefix": "/club/games/"}, "/club/games", "/club/games/lobby"),
        ({"X-Forwarded-Prefix": '"><b>'}, "", "/lobby"),
        ({}, "", None),
    ],
)
def test_a_proxy_says_where_the_picture_is(server, prefix, root, url):
    proxy = {"Host": "club.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "10.0.0.9"}
    og = Head(
        httpx.get(f"{server.url}/lobby", headers=proxy | prefix, trust_env=False, timeout=60)
    ).og
    assert og["image"] == f"https://club.example{root}{GENERAL}"
    assert og.get("url") == (url and f"https://club.example{url}")


async def test_the_page_is_served_while_the_store_is_frozen_or_gone(tmp_path, connect):
    with Redis(tmp_path) as redis, Parlour("--redis", redis.url) as node:
        room = await (await connect(node)).create()
        for fail in (redis.freeze, redis.kill):
            fail()
            assert Head(await get(node, f"/r/{room}")).title == "Parlour"


async def test_a_mangled_room_link_gets_its_page_at_once(server, connect):
    room = await (await connect(server)).create()
    ends = [".", ")", ",", "/", ").", "./", "%E2%80%A6"]
    for path in [*(f"/r/{room}{end}" for end in ends), f"/r/{room.upper()}", f"/R/{room.upper()}/"]:
        head = Head(await get(server, path))
        assert (head.title, head.root) == ("Ada invites you to play Kalah", f"{server.url}/")
        assert split_link(server.url + path) == (server.url, room)


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("/lobby.", "lobby"),
        ("/GAMES/", "games"),
        ("/)", ""),
        ("/rules/Kalah),", "rules/kalah"),
        ("/new/kalah/?stones=6", "new/kalah?stones=6"),
        ("/new/kalah?stones=6).", "new/kalah?stones=6"),
        ("/new/mahjong?name=a(b).", "new/mahjong?name=a(b)"),
        ("/r/abc/)", "r/abc"),
    ],
)
def test_any_other_mangled_link_is_redirected_within_the_sub_path(server, path, meant):
    response = httpx.get(
        server.url + path, headers={"Accept": "text/html"}, trust_env=False, timeout=60
    )
    site = "https://club.example/games/"
    assert urljoin(site + path[1:], response.headers["Location"]) == site + meant


async def ask_address(host, peer="127.0.0.1", opened="http://localhost:5000", **headers):
    route = address_route(Listening(host, lambda: "192.168.1.20"))
    app = Starlette(routes=[Route(route.path, route.endpoint, methods=[route.method])])
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app, client=(peer, 1))) as browser:
        sent = {"Origin": opened, "Host": opened.partition("//")[2]} | headers
        return (await browser.post("http://127.0.0.1:5000/api/address", headers=sent)).json()


async def test_a_visitor_on_the_servers_computer_is_told_the_address_that_works():
    on_the_network = {"origin": "http://192.168.1.20:5000", "loopback_only": False}
    assert await ask_address("0.0.0.0") == on_the_network
    assert await ask_address("::", "::ffff:127.0.0.1", "http://127.0.0.1:5000") == on_the_network
    assert await ask_address("127.0.0.1") == {"origin": None, "loopback_only": True}


@pytest.mark.parametrize(
    "visitor",
    [
        {"peer": "192.168.1.7"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=10.0.0.9"},
        {"opened": "http://club.example:5000"},
        {"opened": "http://localhost:8080"},
        {"Origin": "https://club.example"},
        {"Origin": ""},
    ],
    ids=str,
)
async def test_nobody_else_is_told_it(visitor):
    assert await ask_address("0.0.0.0", **visitor) == {"origin": None, "loopback_only": False}
