import httpx
import pytest
from jsonschema import Draft202012Validator

from parlour.features.assembly import assemble_idle
from parlour.web.access import Access
from parlour.web.app import all_routes
from parlour.web.pages import STATIC
from tests.support.members import organiser_of
from tests.support.tournaments import entered, lose, made, whole_when
from tests.support.wire import play_out

NODE, FEATURES = assemble_idle()
OPERATIONS = all_routes(FEATURES, NODE.heartbeat)


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def document(http):
    return http.get("/api/openapi.json").json()


def check(document, schema, value):
    Draft202012Validator({**schema, "components": document["components"]}).validate(value)


def check_answer(document, described, response):
    content = described["responses"][str(response.status_code)].get("content", {})
    kind = response.headers.get("Content-Type", "").partition(";")[0]
    assert kind in content or "*/*" in content if content else not response.content
    if kind == "application/json" and kind in content:
        check(document, content[kind]["schema"], response.json())


def test_every_route_is_described_under_a_name_of_its_own(document):
    described = [one["operationId"] for item in document["paths"].values() for one in item.values()]
    assert len(set(described)) == len(OPERATIONS)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
async def test_the_server_answers_as_described(operation, document, http, server, connect, request):
    described = document["paths"][operation.path][operation.method.lower()]
    known = {"game": "kalah", "name": "icon.svg"}
    if operation.path.startswith("/assets"):
        known["name"] = next((STATIC / "assets").iterdir()).name
    if operation.path.startswith("/plugins"):
        known = {"game": "four-in-a-row", "name": "board.js", "language": "fr"}
        http = httpx.Client(
            base_url=request.getfixturevalue("plugin_server").url, trust_env=False, timeout=60
        )
        request.addfinalizer(http.close)
    if "{room}" in operation.path:
        ada = await connect(server)
        clock = {"initial": 600, "increment": 1}
        known["room"] = await ada.create(options={"pits": 3, "stones": 2}, local=True, clock=clock)
        await play_out(known["room"], [ada, ada])
    if "{tournament}" in operation.path:
        ada = await connect(server)
        known["tournament"] = tournament = await made(ada, rounds=1)
        players = await entered(connect, [server], tournament, 2)
        await ada.do("start_tournament", tournament=tournament)
        await lose(players[0], 1)
        await whole_when(server, tournament, status="over")
    headers = {}
    if operation.access > Access.PLAYER or "{username}" in operation.path:
        olga = await organiser_of(connect, server)
        known["username"], headers = olga.username, {"Authorization": f"Bearer {olga.token}"}
    if operation.path.startswith("/mancala"):
        while (game := http.get("/mancala/api/v1/create-game").json())["player"] != "PLAYER_1":
            pass
        known["gameId"] = game["gameId"]

    body = {}
    for kind, sent in list(described.get("requestBody", {}).get("content", {}).items())[:1]:
        example = sent["example"]
        check(document, sent["schema"], example)
        if "gameId" in known:
            example |= {"gameId": known["gameId"]}
        body = {"json" if kind == "application/json" else "content": example}

    response = http.request(
        operation.method, operation.path.format(**known), headers=headers, **body
    )
    assert response.status_code == operation.status, response.text
    check_answer(document, described, response)

    if operation.body or 404 in operation.errors:
        unknown = operation.path.format(**dict.fromkeys(known, "nothing"))
        bad = b'"' if operation.name == "importRoster" else b"?"
        refused = http.request(
            operation.method, unknown, content=bad if body else None, headers=headers
        )
        assert refused.status_code == (400 if body else 404)
        check_answer(document, described, refused)
