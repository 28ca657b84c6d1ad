import asyncio

import pytest
from typer.testing import CliRunner

from parlour.cli.main import app
from parlour.features.members import lock
from parlour.features.organisers import enrolling
from parlour.store.redis.store import RedisStore
from parlour.store.sqlite import SqliteStore
from parlour.store.store import Unavailable
from tests.support.members import (
    PASSWORD,
    added,
    closes,
    fetch,
    members_command,
    organiser_in,
    organiser_of,
    registered,
    signed_in,
    store_flags,
    unique,
)
from tests.support.processes import Parlour, Redis, run_parlour
from tests.support.sites import serving
from tests.support.wire import seated


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Its own server, since these tests change the whole site."""
    with Parlour("--data", tmp_path_factory.mktemp("club")) as server:
        yield server


async def imported(server, olga, text, **query):
    return await fetch(server, "/api/roster", olga, "POST", content=text.encode(), params=query)


async def test_a_roster_is_previewed_imported_and_adds_nobody_twice(nodes, connect):
    olga, tag = await organiser_of(connect, nodes[0]), unique("li")
    await (await connect(nodes[0])).do("register", username=f"ada.{tag}", password=PASSWORD)
    text = (
        f"Class 5b\r\n\r\nUsername;Name\r\n;Ada {tag}\r\n;Ada {tag}\r\nyamada-{tag};山田 太郎\r\n"
    )
    usernames = [f"ada.{tag}2", f"ada.{tag}3", f"yamada-{tag}"]
    preview = (await imported(nodes[1], olga, text, preview="true")).json()
    assert [(card["username"], card["code"]) for card in preview] == [(n, None) for n in usernames]

    cards = (await imported(nodes[1], olga, text)).json()
    assert [(card["username"], card["new"]) for card in cards] == [(n, True) for n in usernames]
    pupil = await signed_in(connect, nodes[0], code=cards[2]["code"])
    assert pupil.of("welcome")[0]["member"]["name"] == "山田 太郎"
    assert await pupil.refused("sign_in", code=cards[2]["code"]) == "bad_credentials"
    await pupil.do("rename", name="Taro")
    await pupil.do("set_password", password=PASSWORD)

    again = (await imported(nodes[1], olga, text)).json()
    assert [(card["player"], card["new"]) for card in again] == [
        (c["player"], False) for c in cards
    ]
    assert [bool(card["code"]) for card in again] == [True, True, False]
    for code in (cards[0]["code"], again[1]["code"]):
        await pupil.do("sign_in", code=code)


async def test_bad_rows_are_named_and_nobody_is_added(server, connect):
    olga, ada, fine = (
        await organiser_of(connect, server),
        await registered(connect, server),
        unique("x"),
    )
    rows = [
        f"Fine,{fine}",
        "Bo,two words",
        f"Cy,{fine.upper()}",
        f"Not Ada,{ada.username}",
        "x" * 41,
    ]
    answer = await imported(server, olga, "\n".join(["name,username", *rows]))
    assert (answer.status_code, [bad["row"] for bad in answer.json()["rows"]]) == (
        400,
        [3, 4, 5, 6],
    )
    assert (await fetch(server, f"/api/members/{fine}")).status_code == 404


async def test_a_code_used_twice_at_once_signs_one_in(nodes, connect):
    olga = await organiser_of(connect, nodes[0])
    lost = (await olga.do("add_member", username=unique("bo")))["card"]
    code = (await olga.do("new_link", username=lost["username"]))["card"]["code"]
    guests = [await connect(node) for node in nodes * 2]
    assert await guests[0].refused("sign_in", code=lost["code"]) == "bad_credentials"
    answers = await asyncio.gather(*(guest.ask("sign_in", code=code) for guest in guests))
    assert sorted(one["type"] for one in answers) == ["error", "error", "error", "ok"]


async def test_the_commands_work_beside_a_running_server(two_nodes, connect, tmp_path):
    node, name, file = two_nodes.nodes[0], unique("Zoë"), tmp_path / "class.csv"
    file.write_text(f"{name}\n", encoding="utf-16")
    (card,) = await asyncio.to_thread(members_command, node, "import", file)
    assert (card["name"], card["username"]) == (name, name.lower())
    flags = ["--redis", two_nodes.redis.url, "--url", "https://club.example/games"]
    link = await asyncio.to_thread(run_parlour, "members", "link", name, *flags)
    start, _, code = link.stdout.strip().partition("#")
    assert start == "https://club.example/games/sign-in"
    assert (await signed_in(connect, node, code=code)).player == card["player"]
    file.write_text("name,username\nBo,b\n")
    failed = await asyncio.to_thread(run_parlour, "members", "import", file, *flags)
    assert failed.returncode == 1
    assert failed.stderr.startswith("Row 2: A username has")


async def test_roles_are_given_and_taken_but_one_organiser_stays(club, connect):
    assert "parlour members add USERNAME --organiser" in club.output()
    olga = await organiser_of(connect, club)
    assert await olga.refused("set_role", username=olga.username, role="member") == "not_allowed"
    assert await olga.refused("delete_account") == "not_allowed"
    ada, bot = await registered(connect, club), await added(connect, club, olga, "randy", "bot")
    assert await olga.refused("set_role", username=bot.username, role="member") == "not_allowed"
    await olga.do("set_role", username=ada.username, role="organiser")
    (found,) = (await ada.do("members", search=ada.username.upper()))["members"]
    assert found["role"] == "organiser"
    await olga.do("set_role", username=ada.username, role="member")
    assert await ada.refused("members") == "not_allowed"
    await olga.do("remove_member", username=ada.username)
    await closes(ada)
    acts = (await olga.do("moderation_log"))["acts"]
    assert [act["deed"] for act in acts[:3]] == ["remove_member", "set_role", "set_role"]
    assert acts[-1]["by"] is None


async def test_members_are_listed_in_pages(club, connect):
    olga = await organiser_of(connect, club)
    await imported(club, olga, "\n".join(f"P{number:02}" for number in range(60)))
    first = await olga.do("members")
    second = await olga.do("members", cursor=first["next"])
    usernames = [row["username"] for row in first["members"] + second["members"]]
    assert (usernames, len(usernames), second["next"]) == (sorted(usernames), first["count"], None)


async def test_registration_and_chat_are_closed_and_opened(club, connect):
    olga = await organiser_of(connect, club)
    guest, _, room = await seated(connect, [club])
    await olga.do("watch", room=room)
    await olga.do("set_site", name="Hill School", registration=False, chat="members")
    await guest.latest("site", name="Hill School", registration=False, chat="members")
    assert await guest.refused("register", username="new", password=PASSWORD) == "not_allowed"
    assert await guest.refused("say", room=room, text="Hi") == "not_allowed"
    await olga.do("say", room=room, text="Hi")
    await olga.do("set_site", chat="nobody")
    assert await olga.refused("say", room=room, text="Hi") == "not_allowed"
    await olga.do("set_site", registration=True, chat="everyone")
    await guest.do("say", room=room, text="Hi")
    await guest.do("register", username="new", password=PASSWORD)


async def test_a_namesake_in_another_file_gets_no_code_and_a_gap_adds_nobody(server, connect):
    olga, name = await organiser_of(connect, server), unique("ada")
    await olga.do("add_member", username=name)
    (first,) = (await imported(server, olga, name)).json()
    await olga.do("remove_member", username=name)
    known, new = (await imported(server, olga, f"{name}\n{unique('bo')}")).json()
    assert (known["player"], known["code"], new["new"]) == (first["player"], None, True)


async def test_names_that_end_in_numbers_keep_their_usernames_and_are_added_once(server, connect):
    """The second username for "Pupil 1" is pupil.12, which is also the first for "Pupil 12"."""
    olga, pupil = await organiser_of(connect, server), unique("pupil")

    async def cards_for(*numbers):
        answer = await imported(server, olga, "\n".join(f"{pupil} {n}" for n in numbers))
        return [(card["username"].removeprefix(pupil), card["new"]) for card in answer.json()]

    assert await cards_for(1, 12) == [(".1", True), (".12", True)]
    assert await cards_for(22) == [(".22", True)]
    assert await cards_for(2, 22) == [(".2", True), (".22", False)]
    assert await cards_for(3, 3) == [(".3", True), (".32", True)]
    assert await cards_for(32, 3, 3) == [(".322", True), (".3", False), (".32", False)]


async def test_a_name_of_an_earlier_roster_is_pointed_out_and_can_be_a_namesake(
    server, connect, tmp_path
):
    olga, name = await organiser_of(connect, server), unique("ada")
    (first,) = (await imported(server, olga, name)).json()
    preview = (await imported(server, olga, f"{name}\n{unique('bo')}", preview="true")).json()
    assert [card["by_name"] for card in (first, *preview)] == [False, True, False]
    (second,) = (await imported(server, olga, name, namesakes="true")).json()
    assert (second["username"], second["new"], bool(second["code"])) == (f"{name}2", True, True)
    (file := tmp_path / "class.csv").write_text(name)
    done = await asyncio.to_thread(run_parlour, "members", "import", file, *store_flags(server))
    assert f"{name} is taken to be the member {name}." in done.stderr


@pytest.mark.parametrize("flags", [[], ["--namesakes"]])
def test_an_import_is_called_safe_to_repeat_only_if_it_is(tmp_path, monkeypatch, flags):
    async def fail(*given):
        raise Unavailable("gone")

    monkeypatch.setattr(enrolling.Enrolling, "_make", fail)
    (file := tmp_path / "class.csv").write_text("Ada")
    words = ["members", "import", str(file), "--data", str(tmp_path), *flags]
    done = CliRunner().invoke(app, words)
    assert (done.exit_code, "(gone)" in done.stderr) == (1, True)
    assert ("safe to run this again" in done.stderr) == (not flags)


async def test_two_imports_at_once_both_end_whole(nodes, connect):
    olga, tag = await organiser_of(connect, nodes[0]), unique("p")
    text = "\n".join(f"{tag} {number}" for number in range(60))
    one, other = (a.json() for a in await asyncio.gather(*(imported(n, olga, text) for n in nodes)))
    assert [card["player"] for card in one] == [card["player"] for card in other]
    assert sorted(sum(card["new"] for card in cards) for cards in (one, other)) == [0, 60]
    for cards in (one, other):
        await olga.do("sign_in", code=cards[cards is one]["code"])


async def test_the_page_and_the_command_name_a_row_that_is_left_out(server, connect, tmp_path):
    text = f"Tuesday\n1,5b,{(name := unique('Ada '))}\n"
    (card,) = (await imported(server, await organiser_of(connect, server), text)).json()
    (note,) = card["notes"]
    assert (card["name"], note["row"], note["note"]["params"]) == (name, 1, {"text": "Tuesday"})
    (file := tmp_path / "5b.csv").write_text(text)
    result = run_parlour("members", "import", file, "--data", tmp_path)
    assert result.stderr.startswith("Row 1: “Tuesday” is left out.")


async def test_an_import_goes_on_past_a_username_taken_meanwhile(tmp_path, connect, monkeypatch):
    async def match_and_be_overtaken(*given, match=enrolling.match_roster):
        entries = await match(*given)
        await (await connect(site)).do("register", username="ada", password=PASSWORD)
        return entries

    monkeypatch.setattr(enrolling, "match_roster", match_and_be_overtaken)
    async with serving(SqliteStore(tmp_path)) as site:
        cards = (await imported(site, await organiser_in(connect, site), "Ada\nBo")).json()
    assert [(card["username"], card["new"]) for card in cards] == [("ada2", True), ("bo", True)]


@pytest.mark.parametrize("act", [{"type": "set_role", "role": "member"}, {"type": "remove_member"}])
async def test_of_two_organisers_who_unseat_each_other_one_stays(
    act, tmp_path, connect, monkeypatch
):
    async def slow_count(store, *given, count=RedisStore.count):
        found = await count(store, *given)
        await asyncio.sleep(0.2)  # So that both would see two organisers.
        return found

    monkeypatch.setattr(RedisStore, "count", slow_count)
    with Redis(tmp_path) as redis:
        async with serving(RedisStore(redis.url)) as a, serving(RedisStore(redis.url)) as b:
            olga, otto = await organiser_in(connect, a), await organiser_in(connect, b)
            answers = await asyncio.gather(
                olga.ask(username=otto.username, **act),
                otto.ask(username=olga.username, **act),
                return_exceptions=True,  # The one who is removed may lose their socket first.
            )
            assert sum(isinstance(one, dict) and one["type"] == "ok" for one in answers) == 1
            await asyncio.sleep(0.5)
            assert await a.node.store.count("organisers") == 1


async def test_a_lock_outlives_its_holder_only_by_the_lease(tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "LEASE", 200)
    async with serving(SqliteStore(tmp_path)) as site, asyncio.timeout(10):
        locks, now = site.node.records.kinds["lock"], site.node.heartbeat.now
        start = now()
        async with locks.hold("one") as keep_lock:
            await keep_lock()
            async with locks.hold("one"):
                assert now() >= start + 200
            with pytest.raises(Unavailable):
                await keep_lock()
