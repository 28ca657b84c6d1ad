"""Listing, deleting, backing up and restoring, beside running servers."""

import gzip
import json

import pytest

from tests.support.processes import Parlour, Redis, run_parlour
from tests.support.wire import get, seated


def succeeds(*words):
    result = run_parlour(*words)
    assert result.returncode == 0, result.stderr
    return result.stdout


def fails(*words):
    result = run_parlour(*words)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


def timeless(state):
    clock = state.get("clock", {})
    return state | {"started": 0, "moved": 0, "clock": clock.get("left")}


async def test_rooms_move_from_sqlite_to_redis_and_back_and_play_on(tmp_path, connect):
    file, first, last = tmp_path / "games.gz", tmp_path / "first", tmp_path / "last"
    with Parlour("--data", first) as server:
        ada, bo, timed = await seated(connect, [server], clock={"initial": 600}, listed=True)
        secret = await ada.create("lorenzo", local=True)
        for mover, room in ((ada, timed), (bo, timed), (ada, secret)):
            await mover.move(room)
        await bo.do("say", room=timed, text="Good luck")
        paths = [f"/api/rooms/{room}{end}" for room in (timed, secret) for end in ("", "/record")]
        before = [timeless((await get(server, path)).json()) for path in paths]
        assert succeeds("backup", file, "--data", first).endswith(": 2\n")

    with Redis(tmp_path / "redis") as redis:
        # A store whose service time is a day ahead must not make the flag fall.
        seconds, _ = redis.client().time()
        ahead = {"wall": seconds * 1000, "service": (seconds + 86400) * 1000}
        redis.client().hset("parlour:{time}:heartbeat", mapping=ahead)
        assert "2. Already there: 0" in succeeds("restore", file, "--redis", redis.url)
        with Parlour("--redis", redis.url) as server:
            assert [timeless((await get(server, path)).json()) for path in paths] == before
            ada = await connect(server, token=ada.token)
            await ada.do("join", room=timed)
            moved = await ada.move(timed)
            assert "0. Already there: 2" in succeeds("restore", file, "--redis", redis.url)
            succeeds("backup", file, "--redis", redis.url)

    succeeds("restore", file, "--data", last)
    with Parlour("--data", last) as server:
        bo = await connect(server, token=bo.token)
        await bo.do("join", room=timed)
        assert timeless(bo.states[timed]) == timeless(moved)
        assert (await bo.latest("chat"))["lines"][0]["text"] == "Good luck"
        assert [game["room"] for game in (await bo.do("my_games"))["games"]] == [timed]
        assert len((await get(server, paths[1])).json()["moves"]) == 3


async def test_a_room_is_listed_and_deleted_under_its_players(tmp_path, connect):
    with Parlour("--data", tmp_path) as server:
        ada, _, room = await seated(connect, [server])
        waiting = await ada.create()
        lines = succeeds("rooms", "list", "--data", tmp_path).splitlines()
        assert [line.split()[0] for line in lines] == [room, waiting]
        assert lines[0].endswith("playing  Ada, Bo")

        succeeds("rooms", "delete", f"{server.url}/r/{room.upper()}/).", "--data", tmp_path)
        await ada.latest("gone", room=room)
        assert (
            json.loads(succeeds("rooms", "list", "--json", "--data", tmp_path))["room"] == waiting
        )
        assert "There is no room" in fails("rooms", "delete", room, "--data", tmp_path)
        assert "There is no room" in fails("rooms", "delete", "http://[", "--data", tmp_path)


HEADER = b'{"parlour_backup": 1}\n'


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"My notes", "not a whole backup"),
        (gzip.compress(HEADER, mtime=0)[:-3], "not a whole backup"),
        (gzip.compress(b'{"parlour_backup": 3}\n', mtime=0), "newer Parlour"),
    ],
)
def test_a_bad_backup_restores_nothing(tmp_path, content, words):
    (tmp_path / "file").write_bytes(content)
    assert words in fails("restore", tmp_path / "file", "--data", tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_backup_needs_a_store_and_replaces_no_other_file(tmp_path, server):
    notes = tmp_path / "notes"
    notes.write_text("My notes")
    assert "No games are kept" in fails("backup", tmp_path / "b.gz", "--data", tmp_path / "typo")
    assert "Only a backup is replaced" in fails("backup", notes, *server.command[-2:])
    assert "name a new file" in fails("backup", tmp_path, *server.command[-2:])
    assert (notes.read_text(), list(tmp_path.iterdir())) == ("My notes", [notes])


async def test_an_empty_store_replaces_no_backup(tmp_path, two_nodes, connect):
    await (await connect(two_nodes.nodes[0])).create()
    file, url = tmp_path / "backup.gz", two_nodes.redis.url
    run_parlour("backup", file, "--redis", url)
    whole, refused = file.read_bytes(), run_parlour("backup", file, "--redis", f"{url}/5")
    assert (refused.returncode, file.read_bytes()) == (1, whole)
    assert "No games are kept" in refused.stderr
