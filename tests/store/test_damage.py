"""A damaged file or record spoils only itself."""

import gzip
import json
import os
import re
import shutil
import sqlite3
import subprocess
from base64 import b64decode
from contextlib import closing

import pytest

from parlour.features.rooms.kind import RoomKind
from parlour.runtime.backup import export_records, load_sound
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.node import Node
from parlour.runtime.stored import unpack
from parlour.store import problems
from parlour.store.redis.keys import record_key
from parlour.store.sqlite import SqliteStore
from parlour.store.store import ABSENT, Damaged, PartialFailure, StoreError, Write
from tests.support.nodes import running
from tests.support.processes import PARLOUR, Parlour, clean_environment, free_port, run_parlour
from tests.support.sites import serving
from tests.support.stores import Ear, value
from tests.support.tallies import Gift, Tally, TallyKind
from tests.support.wire import eventually, get, open_socket

PAGE = 4096
FILE = "parlour.sqlite3"
MADE = {}


@pytest.fixture
async def rooms(tmp_path, tmp_path_factory):
    """The ids of 200 rooms, which are in `tmp_path / "data"`."""
    if not MADE:
        folder = tmp_path_factory.mktemp("sound")
        with Parlour("--data", folder) as server:
            ada = await (await open_socket(server)).hello()
            ids = [await ada.create(local=True) for _ in range(200)]
            await ada.close()
            server.terminate()
        MADE.update(folder=folder, ids=ids)
    shutil.copytree(MADE["folder"], tmp_path / "data")
    return MADE["ids"]


def query(file, sql, *args):
    with closing(sqlite3.connect(file)) as db:
        return [row[0] for row in db.execute(sql, args)]


def zero_page(file, number, kept=0):
    with file.open("r+b") as opened:
        opened.seek(number * PAGE + kept)
        opened.write(bytes(PAGE - kept))


def zero_record(file, key):
    (stored,) = query(file, "SELECT value FROM records WHERE key = ?", key)
    zero_page(file, file.read_bytes().rindex(stored) // PAGE)


def named_in(result):
    assert result.returncode == 1, result.stderr
    assert "safe to run" not in result.stderr
    return set(re.findall(r"Can't read room:(\S+)\.", result.stderr))


def ids_in(listing):
    return {json.loads(line)["room"] for line in listing.stdout.splitlines()}


def restored_from(backup):
    folder = backup.with_name("restored")
    assert run_parlour("restore", backup, "--data", folder).returncode == 0
    keys = query(folder / FILE, "SELECT key FROM scores WHERE name = ?", RoomKind.catalogue)
    return {key.removeprefix("room:") for key in keys}


async def test_a_zeroed_page_costs_only_its_own_rooms(rooms, tmp_path):
    data, backup = ("--data", tmp_path / "data"), tmp_path / "b.gz"
    assert run_parlour("backup", backup, *data).returncode == 0
    whole = backup.read_bytes()
    zero_record(tmp_path / "data" / FILE, f"room:{rooms[100]}")

    lost = named_in(run_parlour("backup", backup, *data))
    assert rooms[100] in lost
    assert len(lost) < 20
    assert backup.read_bytes() == whole
    assert restored_from(tmp_path / "b.gz.partial") == set(rooms) - lost

    with Parlour(*data) as server:
        assert (await get(server, f"/api/rooms/{rooms[100]}")).status_code == 503
        assert (await get(server, f"/api/rooms/{rooms[0]}")).status_code == 200
        assert list((await get(server, "/healthz")).json()["problems"]) == ["damaged"]
        assert server.output().count(problems.DAMAGED.cure) == 1

    listing = run_parlour("rooms", "list", "--json", *data)
    assert (named_in(listing), ids_in(listing)) == (lost, set(rooms) - lost)
    assert run_parlour("rooms", "delete", "--", *lost, PARLOUR_DATA=str(data[1])).returncode == 0
    listing = run_parlour("rooms", "list", "--json", *data)
    assert (listing.returncode, ids_in(listing)) == (0, set(rooms) - lost)


@pytest.mark.parametrize(
    "tree", ["scores_in_order", "sqlite_autoindex_records_1", "receipts", "due"]
)
async def test_a_damaged_index_costs_no_room_and_is_still_reported(rooms, tmp_path, tree):
    file = tmp_path / "data" / FILE
    zero_page(file, query(file, "SELECT rootpage FROM sqlite_master WHERE name = ?", tree)[0] - 1)
    result = run_parlour("backup", tmp_path / "b.gz", "--data", file.parent)
    assert (named_in(result), f"{file} is damaged" in result.stderr) == (set(), True)
    assert restored_from(tmp_path / "b.gz") == set(rooms)


async def test_a_file_that_is_cut_short_gets_advice_that_works(rooms, tmp_path):
    file = tmp_path / "data" / FILE
    file.write_bytes(file.read_bytes()[: -2 * PAGE])
    refused = run_parlour("serve", "--port", free_port(), "--data", file.parent)
    assert (refused.returncode, str(problems.DAMAGED) in refused.stderr) == (1, True)
    lost = named_in(run_parlour("backup", tmp_path / "b.gz", "--data", file.parent))
    saved = restored_from(tmp_path / "b.gz")
    assert (saved | lost, len(saved) > 50) == (set(rooms), True)


@pytest.mark.parametrize("cut", [1, PAGE // 2])
async def test_a_cut_inside_the_last_page_is_noticed_and_alters_no_record(rooms, tmp_path, cut):
    file = tmp_path / "data" / FILE
    sound = {*query(file, "SELECT value FROM records")}
    os.truncate(file, file.stat().st_size - cut)
    with pytest.raises(StoreError, match=r"middle of a page.*parlour backup"):
        await SqliteStore(file.parent).open(Ear())
    await (store := SqliteStore(file.parent)).open()
    found = await load_sound(store, [f"room:{room}" for room in rooms])
    assert problems.DAMAGED in store.problems.last_seen
    assert all(isinstance(one, Damaged) or one in sound for one in found)
    assert len(sound.intersection(found)) > 150
    await store.close()


async def test_a_small_file_keeps_its_games_and_clocks_in_its_first_pages(tmp_path, connect):
    file = tmp_path / "data" / FILE
    async with serving(SqliteStore(file.parent)) as served:
        ada = await connect(served)
        room = await ada.create(local=True, clock={"initial": 60})
        for seat in (0, 1):
            await ada.do("move", room=room, seat=seat, seq=0, move="1")
    os.truncate(file, 4 * PAGE)
    assert named_in(run_parlour("backup", tmp_path / "b.gz", "--data", file.parent)) == set()
    _, saved = map(json.loads, gzip.decompress((tmp_path / "b.gz").read_bytes()).splitlines())
    stored = unpack(b64decode(saved["value"]), RoomKind.type)
    assert (stored.ply, stored.moved) == (2, saved["now"])
    assert restored_from(tmp_path / "b.gz") == {room}


async def test_a_file_with_smaller_pages_is_not_taken_for_one_that_is_cut_short(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / FILE)) as db:
        db.executescript("PRAGMA page_size = 512; CREATE TABLE notes (text)")
    assert file.stat().st_size % PAGE
    await (store := SqliteStore(tmp_path)).open(Ear())
    assert await store.load(["tally:a"]) == [ABSENT]
    await store.close()


async def test_half_a_page_that_the_log_has_whole_is_no_damage(tmp_path):
    await (first := SqliteStore(tmp_path / "first")).open()
    await first.commit([Write("tally:a", ABSENT, stored := value(1, bytes(3 * PAGE)))])
    file = shutil.copytree(tmp_path / "first", tmp_path / "crashed") / FILE
    await first.close()
    os.truncate(file, file.stat().st_size + PAGE // 2)
    await (store := SqliteStore(file.parent)).open(Ear())
    assert await store.load(["tally:a"]) == [stored]
    await store.close()


@pytest.mark.parametrize("table", ["heartbeat", "records"])
async def test_a_page_that_is_half_zeros_stops_no_backup(rooms, tmp_path, table):
    file = tmp_path / "data" / FILE
    (index,) = query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'scores_in_order'")
    (beat,) = query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'heartbeat'")
    (stored,) = query(file, "SELECT value FROM records WHERE key = ?", f"room:{rooms[100]}")
    number = beat - 1 if table == "heartbeat" else file.read_bytes().rindex(stored) // PAGE
    zero_page(file, number, kept=PAGE // 2)
    zero_page(file, index - 1)
    lost = named_in(run_parlour("backup", tmp_path / "b.gz", "--data", file.parent))
    saved = restored_from(tmp_path / "b.gz")
    assert (saved | lost, len(saved) > 180) == (set(rooms), True)


@pytest.mark.parametrize("size", [1, 50, 600])
async def test_a_server_advises_no_backup_of_a_file_that_has_no_whole_page(rooms, tmp_path, size):
    os.truncate(tmp_path / "data" / FILE, size)
    with pytest.raises(StoreError, match="Restore your last backup"):
        await SqliteStore(tmp_path / "data").open(Ear())


@pytest.mark.parametrize(
    ("size", "advice"),
    [(0, "No games are kept"), (3 * PAGE, "save nothing"), (14 * PAGE, "save nothing")],
)
async def test_a_file_with_nothing_left_makes_no_backup(rooms, tmp_path, size, advice):
    os.truncate(tmp_path / "data" / FILE, size)
    result = run_parlour("backup", tmp_path / "b.gz", "--data", tmp_path / "data")
    assert (result.returncode, advice in result.stderr) == (1, True)
    assert not (tmp_path / "b.gz").exists()


async def test_a_store_on_a_full_disk_can_be_listed(rooms, tmp_path):
    no_file_may_grow = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh"]
    command = [*no_file_may_grow, PARLOUR, "rooms", "list", "--json", "--data", tmp_path / "data"]
    listing = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    assert (listing.returncode, ids_in(listing)) == (0, set(rooms)), listing.stderr


async def test_a_damaged_record_fails_no_other_of_its_batch(rooms, tmp_path):
    good, bad = f"room:{rooms[0]}", f"room:{rooms[100]}"
    zero_record(tmp_path / "data" / FILE, bad)
    store = SqliteStore(tmp_path / "data")
    await store.open(Ear())
    heartbeat = Heartbeat(store)
    await heartbeat.beat()

    async def results(call):
        with pytest.raises(PartialFailure) as caught:
            await call
        return [Damaged if isinstance(r, Damaged) else r for r in caught.value.results]

    (stored,) = await store.load([good])
    assert await results(store.load([bad, good])) == [Damaged, stored]
    assert await results(store.stamps([bad, good])) == [Damaged, stored[:16]]
    new = value(2)
    writes = [
        Write(good, stored[:16], new),
        Write(bad, ABSENT, new),
        Write("tally:a", ABSENT, new),
    ]
    assert await results(store.commit(writes)) == [True, Damaged, True]
    heartbeat.call_failed(0.5)
    assert heartbeat.interruptions.between(0, heartbeat.now()) == []
    assert await store.load([good, "tally:a"]) == [new, new]
    assert {good, bad} <= set((await store.claim_due(2**50, 500))[0])
    await store.close()


async def test_a_damaged_due_time_holds_up_no_other(tmp_path):
    store, keys = SqliteStore(tmp_path), [f"tally:{n:040}" for n in range(900)]
    await store.open()
    await store.commit([Write(key, ABSENT, None, due=5) for key in keys])
    await store.close()
    # The table has each key before its time, and the index after it.
    content = (tmp_path / FILE).read_bytes()
    zero_page(tmp_path / FILE, content.rindex(b"\x69\x01" + keys[150].encode()) // PAGE)

    store = SqliteStore(tmp_path)
    await store.open(Ear())
    claimed, soonest = await store.claim_due(10, 900)
    assert (keys[0] in claimed, keys[150] in claimed, keys[-1] in claimed) == (True, False, True)
    assert soonest > 10
    await store.close()


async def test_a_value_that_cannot_be_decoded_is_named_and_can_be_deleted(redis, tmp_path, connect):
    flags = ("--redis", f"{redis.url}/5")
    with Parlour(*flags) as server:
        ada = await connect(server)
        good, bad = await ada.create(), await ada.create(listed=True)
    client = redis.client()
    client.connection_pool.connection_kwargs["db"] = 5
    client.set(record_key(f"room:{bad}"), value(1, b"\x01nonsense"))

    assert named_in(run_parlour("backup", tmp_path / "b.gz", *flags)) == {bad}
    assert restored_from(tmp_path / "b.gz") == {good}
    listing = run_parlour("rooms", "list", "--json", *flags)
    assert (named_in(listing), ids_in(listing)) == ({bad}, {good})
    assert run_parlour("rooms", "delete", f"room:{bad}", *flags).returncode == 0
    sets = [name for name in client.keys("parlour:*") if client.type(name) == b"zset"]
    assert not any(client.zscore(name, f"room:{bad}") for name in sets)
    assert not client.keys(record_key(f"room:{bad}") + "*")


async def test_a_damaged_record_is_not_claimed_again(rooms, tmp_path):
    file, key = tmp_path / "data" / FILE, f"room:{rooms[100]}"
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE due SET time = 0 WHERE key = ?", (key,))
    zero_record(file, key)
    async with serving(store := SqliteStore(file.parent)) as site:
        await eventually(lambda: problems.DAMAGED in store.problems.last_seen)
        await eventually(lambda: not any("_attend" in repr(t) for t in site.node.tasks.running))
        assert key not in (await store.claim_due(site.node.heartbeat.now() + 60_000, 999))[0]


async def test_an_effect_whose_receipt_is_damaged_is_not_restored_to_count_again(tmp_path):
    node = Node(SqliteStore(tmp_path))
    node.records.declare(kind := TallyKind(node.records))
    async with running(node):
        await node.records.get(kind, "a").change(lambda _: Tally(gift=Gift("a", "b", 5)))
        (row,) = await node.store.page("outbox", 9)
        envelope = node.records.find(row.key)
        await eventually(lambda: envelope.value and envelope.value.delivered)
    file = tmp_path / FILE
    zero_page(
        file, query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'receipts'")[0] - 1
    )
    await (store := SqliteStore(tmp_path)).open()
    saved, unread = await export_records(
        store, node.records.kinds, ["tally:a", "tally:b", row.key], 0, {}
    )
    await store.close()
    assert ([record.key for record in saved], unread) == (["tally:a", "tally:b"], {})
