"""Members through killed nodes, lost notifications and backups."""

import asyncio
import gzip
import json
import sys
from base64 import b64decode
from functools import partial

import pytest

from parlour.cli import backups
from parlour.features.players.sockets import Sockets
from parlour.features.profiles import tidying
from parlour.runtime import backup, sweep
from parlour.store.redis.store import RedisStore
from parlour.store.sqlite import SqliteStore
from tests.support.members import (
    PASSWORD,
    closes,
    fetch,
    hello_answer,
    organiser_in,
    organiser_of,
    registered,
    signed_in,
    unique,
    until_true,
)
from tests.support.processes import Parlour, Redis, run_parlour
from tests.support.shared import ROOT
from tests.support.sites import serving
from tests.support.wire import seated


@pytest.mark.parametrize("step", ["before username", "after username", "after account"])
async def test_a_node_killed_while_registering_leaves_no_name_stuck(step, two_nodes, connect):
    dying = Parlour("--redis", two_nodes.redis.url, env={"DIES": step, "PYTHONPATH": str(ROOT)})
    dying.command[:1] = [sys.executable, "-m", "tests.members.dying"]
    living, wish = two_nodes.nodes[0], {"username": unique("ada"), "password": PASSWORD}
    with dying:
        ada = await connect(dying)
        tab = await connect(living, token=ada.token)
        await ada.socket.send(json.dumps({"type": "register", **wish}))
        await closes(ada)
    if step == "before username":
        await (await connect(living)).do("register", **wish)
    else:
        await tab.latest("member")  # Nobody asks again: the effect alone finishes it.
        assert (await signed_in(connect, living, **wish)).player == ada.player


async def test_a_node_that_misses_the_notification_closes_sockets_without_the_sweep(
    two_nodes, connect, monkeypatch
):
    monkeypatch.setattr(sweep, "SWEEP_SECONDS", 10_000)
    node = two_nodes.nodes[0]
    olga = await organiser_of(connect, node)
    ada, bo = await registered(connect, node), await registered(connect, node, "Bo")
    async with serving(RedisStore(two_nodes.redis.url)) as deaf:
        deaf.node.topics.notified = deaf.node.topics.resumed = lambda *_: None
        for feature in deaf.features:
            feature.start()
        tabs = [await connect(deaf, token=token) for token in (None, ada.token, bo.token)]
        await olga.do("ban", player=tabs[0].player)
        await ada.do("sign_out")
        await olga.do("remove_member", username=bo.username)
        assert [await closes(tab) for tab in tabs] == ["banned", "signed_out", "signed_out"]


async def test_a_restore_mends_usernames_that_changed_during_the_backup(
    tmp_path, connect, monkeypatch
):
    async def export_late(store, kinds, keys, *rest, export=backup.export_records):
        if keys[0].startswith("username:"):  # The accounts have been read.
            await people["bo"].do("delete_account", password=PASSWORD)
            await people["ada"].do("delete_account", password=PASSWORD)
            await until_true(takes_ada)
            await until_true(is_bo_free)
        return await export(store, kinds, keys, *rest)

    async def takes_ada():
        return (await second.ask("register", username="ada", password=PASSWORD))["type"] == "ok"

    async def is_bo_free():
        return await old.node.store.count("usernames") == 1

    monkeypatch.setattr(backup, "export_records", export_late)
    async with serving(SqliteStore(tmp_path / "old")) as old:
        people, second = {name: await connect(old) for name in ("ada", "bo")}, await connect(old)
        for name, client in people.items():
            await client.do("register", username=name, password=PASSWORD)
        await backups.back_up(old.node.store, tmp_path / "backup.gz")
    async with serving(SqliteStore(tmp_path / "new")) as new:
        await backups.restore(new.node.store, tmp_path / "backup.gz", 0)
        for name, client in [("bo", people["bo"]), ("ada2", people["ada"]), ("ada", second)]:
            found = await until_true(partial(player_called, new, name))
            assert found == client.player


async def player_called(server, username):
    return (await fetch(server, f"/api/members/{username}")).json().get("player")


async def test_a_backup_carries_everything_and_no_secret(tmp_path, connect):
    file = tmp_path / "backup.gz"
    with Parlour("--data", tmp_path / "data", "--log-level", "debug") as old:
        olga, ada = await organiser_of(connect, old), await registered(connect, old)
        rude, _, room = await seated(connect, [old])
        await rude.do("say", room=room, text="Rude")
        await ada.do("report", room=room, number=1)
        await ada.do("block", player=rude.player, name="Rude one")
        await olga.do("hide_line", room=room, number=1)
        await olga.do("ban", player=rude.player)
        await olga.do("set_site", name="Hill School")
        code = (await olga.do("add_member", username="pupil"))["card"]["code"]
        challenge = await olga.create(opponent=ada.username)
        await ada.latest("challenged")
        made = await asyncio.to_thread(run_parlour, "backup", file, "--data", tmp_path / "data")
        assert made.returncode == 0, made.stderr
        log = old.output()

    lines = [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]
    stored = b"".join(b64decode(line["value"]) for line in lines if "value" in line)
    assert b"$argon2id$" in stored
    for secret in (PASSWORD, ada.token, olga.token, code, code.replace("-", "")):
        assert secret.encode() not in stored + log.encode()

    with Redis(tmp_path / "redis") as redis:
        assert run_parlour("restore", file, "--redis", redis.url).returncode == 0
        with Parlour("--redis", redis.url) as new:
            olga = await connect(new, token=olga.token)
            assert olga.of("welcome")[0]["site"]["name"] == "Hill School"
            assert (await olga.do("reports"))["reports"][0]["hidden"] == [1]
            assert len((await olga.do("moderation_log"))["acts"]) == 5
            assert await hello_answer(connect, new, rude.token) == "banned"
            assert (await signed_in(connect, new, code=code)).username == "pupil"
            ada = await signed_in(connect, new, username=ada.username, password=PASSWORD)
            assert (await ada.do("my_account"))["blocked"][0]["name"] == "Rude one"
            assert (await ada.latest("challenged"))["room"] == challenge
            assert (await fetch(new, "/api/members/PUPIL")).status_code == 200


async def test_a_room_made_before_a_node_hears_of_the_ban_is_withdrawn_too(
    tmp_path, connect, monkeypatch
):
    monkeypatch.setattr(tidying, "AGAIN_AFTER", 1500)
    monkeypatch.setattr(Sockets, "changed", lambda *_, **__: None)
    async with serving(SqliteStore(tmp_path)) as site:
        olga, rude = await organiser_in(connect, site), await connect(site)
        early = await rude.create(listed=True)
        await olga.do("ban", player=rude.player)
        await rude.state(early, status="over")
        late = await rude.create(listed=True)
        assert (await rude.state(late, status="over"))["result"]["reason"] == "aborted"
