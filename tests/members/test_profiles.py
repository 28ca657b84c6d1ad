import json
import shutil

from parlour.features.chat import index
from parlour.features.profiles import games, tidying
from parlour.refusal import Refusal
from parlour.store.sqlite import SqliteStore
from tests.fixtures.test_format_1 import TOKENS
from tests.support.members import (
    PASSWORD,
    closes,
    fetch,
    hello_answer,
    registered,
    until_true,
)
from tests.support.shared import ROOT
from tests.support.sites import serving
from tests.support.wire import eventually


async def played(host, guest, **fields):
    room = await host.create(**fields)
    await guest.do("join", room=room)
    await host.state(room, status="playing")
    await host.move(room)
    await guest.do("resign", room=room)
    return room


async def rooms_in(server, member, asker=None, **query):
    """Follows `next` to the end."""
    rooms, path = [], f"/api/members/{member.username}/games"
    while True:
        page = (await fetch(server, path, asker, params=query)).json()
        rooms += [game["room"] for game in page["games"]]
        if page["next"] is None:
            return rooms
        query["cursor"] = page["next"]


async def test_games_are_paged_and_filtered_and_others_see_only_the_listed(nodes, connect):
    ada, bo = await registered(connect, nodes[0]), await registered(connect, nodes[0], "Bo")
    cy, server = await connect(nodes[0], "Cy Young"), nodes[1]
    first = await played(ada, bo, listed=True)
    private = await played(ada, bo)
    last = await played(ada, cy, game="oware", listed=True)
    await ada.create(listed=False)

    assert await rooms_in(server, ada, ada, limit=1) == [last, private, first]
    assert await rooms_in(server, ada, limit=1) == await rooms_in(server, ada, bo) == [last, first]
    assert await rooms_in(server, ada, ada, game="oware") == [last]
    assert await rooms_in(server, ada, ada, opponent="young") == [last]
    assert await rooms_in(server, ada, ada, opponent=bo.username) == [private, first]
    ended = {game["room"]: game.get("ended") for game in (await ada.do("my_games"))["games"]}
    between = {"since": ended[private], "until": ended[private]}
    assert await rooms_in(server, ada, ada, **between) == [private]

    for asker, count in [(ada, 3), (None, 2)]:
        file = await fetch(server, f"/api/members/{ada.username}/records", asker)
        opened = await fetch(server, "/api/records", method="POST", content=file.content)
        assert [len(saved["moves"]) for saved in opened.json()["records"]] == [1] * count


async def test_a_cursor_gives_away_no_private_room(tmp_path, connect, monkeypatch):
    monkeypatch.setattr(games, "READ_AT_MOST", 1)
    async with serving(SqliteStore(tmp_path)) as site:
        ada, bo = await connect(site), await connect(site)
        await ada.do("register", username="ada", password=PASSWORD)
        ada.username = "ada"
        listed, private = await played(ada, bo, listed=True), await played(ada, bo)
        page = await fetch(site, "/api/members/ada/games")
        assert page.json()["next"]
        assert private[:4] not in page.text
        assert await rooms_in(site, ada) == [listed]


async def test_a_member_downloads_their_data_and_deletes_their_account(nodes, connect):
    ada, bo = await registered(connect, nodes[0]), await connect(nodes[0], "Bo")
    finished, alone = await played(ada, bo), await ada.create(local=True)
    running, watched = await ada.create(), await bo.create()
    await bo.do("join", room=running)
    await ada.state(running, status="playing")
    await ada.move(running, "2")
    await bo.move(running)
    await ada.do("watch", room=watched)
    for room in (finished, watched):
        await ada.do("say", room=room, text="I live at number 5")

    data = (await fetch(nodes[1], "/api/account/data", ada)).json()
    assert (data["username"], len(data["records"]), len(data["chat"])) == (ada.username, 3, 2)
    assert "argon2" not in json.dumps(data)

    assert await ada.refused("delete_account") == "bad_credentials"
    await ada.do("delete_account", password=PASSWORD)
    await closes(ada)
    assert await hello_answer(connect, nodes[1], ada.token) == "signed_out"
    assert (await fetch(nodes[1], f"/api/members/{ada.username}")).status_code == 404
    for room in (finished, watched):
        await bo.latest("chat", room=room, hidden=[1])
    assert (await bo.state(running, status="over"))["result"]["winners"] == [1]
    assert (await fetch(nodes[1], f"/api/rooms/{alone}")).status_code == 404
    saved = (await fetch(nodes[1], f"/api/rooms/{finished}/record")).json()
    assert (saved["players"], len(saved["moves"])) == (["Anonymous", "Bo"], 1)
    assert ada.username not in (await fetch(nodes[1], f"/api/rooms/{finished}")).text

    async def takes_the_name():
        return (await bo.ask("register", username=ada.username, password=PASSWORD))["type"] == "ok"

    await until_true(takes_the_name)


async def test_a_deleted_username_leaves_challenges_and_block_lists(nodes, connect):
    ada, bo = await registered(connect, nodes[0]), await registered(connect, nodes[1], "Bo")
    standing, declined = [await bo.create(opponent=ada.username) for _ in range(2)]
    await ada.do("decline_challenge", room=declined)
    await bo.do("block", player=ada.player)
    await bo.do("block", player="0" * 32, name="Cy")
    await ada.do("delete_account", password=PASSWORD)

    async def blocks_only_cy():
        return [row["name"] for row in (await bo.do("my_account"))["blocked"]] == ["Cy"]

    await until_true(blocks_only_cy)
    for room in (standing, declined):
        state = (await fetch(nodes[0], f"/api/rooms/{room}")).json()
        assert (state["status"], state["invited"]["name"]) == ("over", "Anonymous")
        assert ada.username not in json.dumps(state)


async def test_chats_that_version_1_stored_are_found(tmp_path, connect, monkeypatch):
    monkeypatch.setattr(index, "AT_ONCE", 2)
    shutil.copy(ROOT / "tests/fixtures/format-1/parlour.sqlite3", tmp_path)
    async with serving(SqliteStore(tmp_path)) as site:
        people, said = [await connect(site, *one) for one in TOKENS.items()], []
        for number, client in enumerate(people):
            await client.do("register", username=f"user{number}", password=PASSWORD)
            chats = (await fetch(site, "/api/account/data", client)).json()["chat"]
            said += [line["text"] for chat in chats for line in chat["lines"]]
        assert said == ["Back after dinner"]


async def test_a_name_that_cannot_be_changed_logs_no_rooms_id(
    tmp_path, connect, monkeypatch, caplog
):
    def unreadable(*_):
        raise Refusal("newer_format", "Too new.")

    monkeypatch.setattr(tidying, "_tidied", unreadable)
    async with serving(SqliteStore(tmp_path)) as site:
        ada = await connect(site)
        room = await ada.create()
        await ada.do("register", username="ada", password=PASSWORD)
        (line,) = await eventually(lambda: [n for n in caplog.records if "Too new" in n.message])
    assert line.player == ada.player
    assert room not in str(vars(line))
