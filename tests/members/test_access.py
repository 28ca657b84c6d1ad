"""Every request and route, against every kind of visitor, on an open and a closed site."""

import json

import httpx
import pytest

from parlour.features.assembly import assemble_idle
from parlour.store.sqlite import SqliteStore
from parlour.web import session
from parlour.web.app import all_routes
from tests.support.members import added, closes, organiser_in, organiser_of
from tests.support.processes import Parlour
from tests.support.sites import serving

NODE, FEATURES = assemble_idle()
TAGS = {
    kind.__struct_config__.tag for one in FEATURES for kind in (*one.handlers, *one.overlapping)
}
ROUTES = all_routes(FEATURES, NODE.heartbeat)
ANYONE, PLAYER, MEMBER, ORGANISER = "anyone", "player", "member", "organiser"
ROOM, SOMEONE, NOBODY = {"room": "a" * 16}, {"player": "0" * 32}, {"username": "nobody"}
TOURNAMENT = {"tournament": "a" * 16}
SAVED = {"format": 1, "game": "none", "options": {}, "moves": []}

# Past the check of access, each is harmless or is refused for another reason.
REQUESTS = {
    "hello": (ANYONE, {}),
    "sign_in": (ANYONE, {"code": "wrong"}),
    **dict.fromkeys(["ping", "unseek", "my_games", "lobby", "online"], (PLAYER, {})),
    **dict.fromkeys(["join", "watch", "leave", "resign", "abort", "restart"], (PLAYER, ROOM)),
    **dict.fromkeys(["hint", "claim", "review", "decline_challenge"], (PLAYER, ROOM)),
    **dict.fromkeys(["offer", "accept", "decline"], (PLAYER, ROOM | {"kind": "draw"})),
    **dict.fromkeys(["create", "seek"], (PLAYER, {"game": "none"})),
    "rename": (PLAYER, {"name": "Ada"}),
    "register": (PLAYER, {"username": "x", "password": "x"}),
    "move": (PLAYER, ROOM | {"seq": 0, "move": "1"}),
    "add_bot": (PLAYER, ROOM | {"level": 1}),
    "remove_guest": (PLAYER, ROOM | SOMEONE),
    "stand_in": (PLAYER, ROOM | {"seat": 0}),
    "say": (PLAYER, ROOM | {"text": "Hi"}),
    "set_chat": (PLAYER, ROOM | {"open": True}),
    "review_record": (PLAYER, {"record": SAVED}),
    "analyse": (PLAYER, {"record": SAVED}),
    "even_opening": (PLAYER, {}),
    "report": (PLAYER, SOMEONE),
    "tournaments": (PLAYER, {}),
    "tournament_games": (PLAYER, TOURNAMENT),
    "struck_off": (PLAYER, TOURNAMENT),
    "create_tournament": (PLAYER, {"name": "x", "game": "none", "system": "arena", "clock": {}}),
    **{
        f"{verb}_tournament": (PLAYER, TOURNAMENT)
        for verb in ("join", "leave", "watch", "start", "cancel")
    },
    "hold_round": (PLAYER, TOURNAMENT),
    "remove_entrant": (PLAYER, TOURNAMENT | SOMEONE),
    "set_result": (PLAYER, TOURNAMENT | ROOM | {"winners": []}),
    "my_account": (MEMBER, {}),
    "block": (MEMBER, SOMEONE),
    "set_password": (MEMBER, {"password": "short"}),
    "sign_out": (MEMBER, {"sign_in": "none"}),
    **dict.fromkeys(["reports", "moderation_log", "members", "set_site"], (ORGANISER, {})),
    **dict.fromkeys(["new_link", "remove_member"], (ORGANISER, NOBODY)),
    "hide_line": (ORGANISER, ROOM | {"number": 1}),
    "silence": (ORGANISER, SOMEONE | {"minutes": 0}),
    "ban": (ORGANISER, SOMEONE | {"lift": True}),
    "close_report": (ORGANISER, {"report": "none"}),
    "add_member": (ORGANISER, {"username": "x"}),
    "rename_member": (ORGANISER, NOBODY | {"name": "Bo"}),
    "set_role": (ORGANISER, NOBODY | {"role": "member"}),
    "delete_account": (MEMBER, {}),  # Last, since it works.
}
ROUTE_ACCESS = {
    ANYONE: """
        getHealth keepToken getAsset getFile getPluginFile getPreviewPicture getHomePage getNewPage
        getRulesPage getReplayPage getLobbyPage getGamesPage getSignInPage getRegisterPage
        getAccountPage getMPage getOrganisePage getRPage getRPageWithSlash getRPageInCapitals
        getTPage getWallPage getTournamentsPage getTournamentsNewPage getRoomWallPage
        getRPageInCapitalsWithSlash getPluginTranslations getLeaderboardPage
        getAnalysisPage getAnalysisBoardPage
    """,
    PLAYER: """
        getTournament getStandings getTournamentGames getReport
        listGames readRecords listLayouts readLayouts createRoom getRoom getRecord replayRoom
        replayRecord findAddress createClassicGame updateClassicGame getClassicGame
        deleteClassicGame getMember listMemberGames downloadMemberGames getDescription
        getLeaderboard getMemberProgress
    """,
    MEMBER: "downloadOwnData",
    ORGANISER: "importRoster",
}
NEEDED_BY_ROUTE = {name: need for need, names in ROUTE_ACCESS.items() for name in names.split()}
LET_IN = None
#                   anyone  player          member          organiser
EXPECTED = {
    "guest": (LET_IN, LET_IN, "members_only", "organisers_only"),
    "guest, closed": (LET_IN, "members_only", "members_only", "members_only"),
    "member": (LET_IN, LET_IN, LET_IN, "organisers_only"),
    "bot": (LET_IN, LET_IN, LET_IN, "organisers_only"),
    "banned": (LET_IN, "banned", "banned", "banned"),
    "organiser": (LET_IN, LET_IN, LET_IN, LET_IN),
}


def test_every_request_and_route_has_a_row():
    assert REQUESTS.keys() == TAGS
    assert NEEDED_BY_ROUTE.keys() == {route.name for route in ROUTES}


@pytest.fixture(scope="module", params=["open", "members"])
def site(request, tmp_path_factory):
    with Parlour("--data", tmp_path_factory.mktemp("site"), "--access", request.param) as server:
        server.is_closed = request.param == "members"
        yield server


def verdict(answer):
    if answer.get("message") == "Only an organiser can do that.":
        return "organisers_only"
    code = answer.get("code")
    assert "Can't read that" not in answer.get("message", ""), answer
    return code if code in ("members_only", "banned", "signed_out", "hello_first") else LET_IN


@pytest.mark.parametrize("visitor", ["guest", "member", "bot", "banned", "organiser"])
async def test_who_may_do_what(site, visitor, connect):
    olga, role = await organiser_of(connect, site), "member" if visitor == "banned" else visitor
    client = await (connect(site) if role == "guest" else added(connect, site, olga, "x", role))
    token = client.token
    if visitor == "banned":
        await olga.do("ban", player=client.player)
        await closes(client)
        client = await connect(site, None)
        assert await client.refused("hello", token=token) == "banned"
    row = EXPECTED["guest, closed" if site.is_closed and visitor == "guest" else visitor]
    expected = dict(zip((ANYONE, PLAYER, MEMBER, ORGANISER), row, strict=True))

    found, headers = {}, {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(
        base_url=site.url, headers=headers, trust_env=False, timeout=60
    ) as http:
        for route in ROUTES:
            path = route.path.replace("{", "").replace("}", "")
            answer = await http.request(route.method, path)
            found[route.name] = verdict(answer.json()) if answer.status_code in (401, 403) else None
    assert found == {name: expected[need] for name, need in NEEDED_BY_ROUTE.items()}

    requests = {tag: row for tag, row in REQUESTS.items() if (tag, visitor) != ("hello", "banned")}
    if visitor == "banned":  # Their `hello` was refused, so the socket is nobody's.
        expected |= dict.fromkeys((PLAYER, MEMBER, ORGANISER), "hello_first")
    found = {tag: verdict(await client.ask(tag, **fields)) for tag, (_, fields) in requests.items()}
    assert found == {tag: expected[need] for tag, (need, _) in requests.items()}


@pytest.mark.parametrize("why", ["banned", "signed_out"])
async def test_a_socket_that_is_about_to_be_closed_can_do_nothing(
    why, tmp_path, connect, monkeypatch
):
    monkeypatch.setattr(session, "LAST_ANSWER_SECONDS", 1000)
    async with serving(SqliteStore(tmp_path)) as site:
        olga = await organiser_in(connect, site)
        client = await added(connect, site, olga, "x")
        room = await client.create(local=True)
        await (olga.do("ban", player=client.player) if why == "banned" else client.do("sign_out"))
        found = {
            tag: await client.refused(tag, **fields | ({"room": room} if "room" in fields else {}))
            for tag, (_, fields) in REQUESTS.items()
        }
        assert found == dict.fromkeys(TAGS, why)


async def test_a_closed_site_shows_nothing_of_a_room_without_a_token(site, connect):
    olga = await organiser_of(connect, site)
    await olga.do("rename", name="Olga Secret")
    room, guest = await olga.create(), await connect(site)
    made = json.dumps({"token": guest.token, "create": {"type": "create", "game": "kalah"}})
    async with httpx.AsyncClient(base_url=site.url, trust_env=False, timeout=60) as http:
        for path in (f"/r/{room}", f"/api/rooms/{room}"):
            assert ("Olga Secret" in (await http.get(path)).text) != site.is_closed
        lent = {"Authorization": f"Bearer {olga.token}"}
        answer = await http.post("/api/rooms", content=made, headers=lent)
        assert answer.status_code == (401 if site.is_closed else 200)
