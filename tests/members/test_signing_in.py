import asyncio
from contextlib import suppress

import pytest

from parlour.features.members import sign_ins
from parlour.features.members.guesses import PER_ADDRESS
from parlour.features.players.account import Member
from parlour.refusal import Refusal
from parlour.store.sqlite import SqliteStore
from parlour.web.limits import RateLimited
from tests.support.members import (
    PASSWORD,
    closes,
    fetch,
    hello_answer,
    registered,
    signed_in,
    unique,
    until_true,
)
from tests.support.sites import behind, serving
from tests.support.wire import seated


async def test_a_guest_registers_and_keeps_their_games_on_another_device(nodes, connect):
    ada, bo, room = await seated(connect, nodes)
    other_tab, username = await connect(nodes[1], token=ada.token), unique("Zoë")
    await ada.do("register", username=username, password=PASSWORD)
    assert (await other_tab.latest("member"))["member"]["username"] == username
    await bo.until(lambda: bo.states[room]["seats"][0].get("member") == username)
    assert "member" not in bo.states[room]["seats"][1]

    phone = await signed_in(connect, nodes[1], username=username.upper(), password=PASSWORD)
    assert (phone.player, phone.username) == (ada.player, username)
    assert [game["room"] for game in (await phone.do("my_games"))["games"]] == [room]
    await phone.do("join", room=room)
    await phone.move(room)
    await phone.do("say", room=room, text="Hello")
    (line,) = (await bo.latest("chat"))["lines"]
    assert (line["name"], line["member"]) == ("Ada", username)


async def test_each_bad_registration_is_told_why(server, connect):
    ada, guest = await registered(connect, server), await connect(server)
    for username, password, code in [
        (ada.username.upper(), PASSWORD, "name_taken"),
        ("two words", PASSWORD, "bad_message"),
        (unique("bo"), "seven77", "bad_message"),
        (unique("bo"), "x" * 257, "bad_message"),
    ]:
        assert await guest.refused("register", username=username, password=password) == code
    assert await ada.refused("register", username=unique("x"), password=PASSWORD) == "not_allowed"


async def test_an_unknown_name_and_a_wrong_password_get_one_answer(server, connect):
    ada, guest = await registered(connect, server), await connect(server)
    tries = [(ada.username, "wrong password"), ("nobody-here", PASSWORD), ("? ?", PASSWORD)]
    answers = [await guest.ask("sign_in", username=name, password=guess) for name, guess in tries]
    assert {(one["code"], one["message"]) for one in answers} == {
        ("bad_credentials", answers[0]["message"])
    }


async def test_a_token_that_only_names_a_player_is_not_theirs(server, connect):
    for victim in (await registered(connect, server), await connect(server)):
        made_up = f"member-{victim.player}-{'x' * 43}"
        assert await hello_answer(connect, server, made_up) == "signed_out"


async def test_signing_out_ends_that_token_on_every_node_and_no_other(nodes, connect):
    ada = await registered(connect, nodes[0])
    tab = await connect(nodes[1], token=ada.token)
    phone = await signed_in(connect, nodes[1], username=ada.username, password=PASSWORD)
    await ada.do("sign_out")
    assert [await closes(ada), await closes(tab)] == ["signed_out"] * 2
    assert await hello_answer(connect, nodes[1], ada.token) == "signed_out"
    made = {"token": ada.token, "create": {"type": "create", "game": "kalah"}}
    refused = await fetch(nodes[0], "/api/rooms", method="POST", json=made)
    assert (refused.status_code, refused.json()["code"]) == (401, "signed_out")
    await phone.do("ping")


@pytest.mark.parametrize("where", ["same socket", "other tab"])
async def test_signing_out_ends_a_seek(nodes, connect, where):
    ada, bo = await registered(connect, nodes[0]), await connect(nodes[1])
    tab = ada if where == "same socket" else await connect(nodes[1], token=ada.token)

    def is_listed():
        return any(seek["player"] == ada.player for seek in bo.of("seeks")[-1]["seeks"])

    await bo.do("lobby")
    await bo.latest("seeks")
    await tab.do("seek", game="oware", clock={"initial": 779})
    await bo.until(is_listed)
    await ada.do("sign_out")
    await bo.until(lambda: not is_listed())


async def test_a_member_sees_their_sign_ins_and_ends_one_or_all(nodes, connect):
    ada = await registered(connect, nodes[0])
    login = {"username": ada.username, "password": PASSWORD}
    phone = await signed_in(connect, nodes[1], device="Phone", **login)
    school = await signed_in(connect, nodes[1], device="School", **login)
    rows = {row["device"]: row for row in (await phone.do("my_account"))["sign_ins"]}
    assert {name: row["current"] for name, row in rows.items()} == {
        "": False,
        "Phone": True,
        "School": False,
    }
    await phone.do("sign_out", sign_in=rows["School"]["id"])
    await closes(school)
    await ada.do("sign_out", everywhere=True)
    await closes(phone)


async def test_a_new_password_needs_the_old_and_ends_the_other_tokens(nodes, connect):
    ada = await registered(connect, nodes[0])
    phone = await signed_in(connect, nodes[1], username=ada.username, password=PASSWORD)
    assert await phone.refused("set_password", password="another one") == "bad_credentials"
    await phone.do("set_password", password="anothér one", old=PASSWORD)
    await closes(ada)
    old = {"username": ada.username, "password": PASSWORD}
    assert await phone.refused("sign_in", **old) == "bad_credentials"
    await phone.do("sign_in", username=ada.username, password="anothe\u0301r one")


async def test_a_members_name_is_stored_and_reaches_all_their_sockets(nodes, connect):
    ada = await registered(connect, nodes[0])
    tab = await connect(nodes[1], "Ignored", token=ada.token)
    assert tab.of("welcome")[0]["member"]["name"] == "Ada"
    await ada.do("rename", name="Ada L.")
    await tab.latest("member")
    room = await tab.create()
    assert tab.states[room]["seats"][0]["name"] == "Ada L."


def test_a_code_works_once_within_14_days_however_it_is_typed():
    code = sign_ins.new_code()
    member = sign_ins.with_code(Member("ada", "Ada", "member", 0), code, now=0)
    typed, last_moment = sign_ins.code_digest(code.upper().replace("-", " ")), 14 * 86_400_000 - 1
    used = sign_ins.use_code(member, typed, last_moment)
    for holder, now in [(used, 0), (member, last_moment + 1)]:
        with pytest.raises(Refusal):
            sign_ins.use_code(holder, typed, now)


async def test_wrong_guesses_are_slowed_and_lock_nobody_out(tmp_path, connect):
    async with serving(SqliteStore(tmp_path), proxies=["127.0.0.1"]) as site:
        ada = await registered(connect, site)
        stranger = await connect(site, **behind("192.0.2.1"))
        guess = {"username": ada.username, "password": "wrong password"}
        codes = [await stranger.refused("sign_in", **guess) for _ in range(12)]
        assert (codes[0], codes[-1]) == ("bad_credentials", "rate_limited")
        assert await stranger.refused("sign_in", username="bo", password="x") == "bad_credentials"
        at_home = await connect(site, **behind("192.0.2.2"))
        for _ in range(7):  # Right ones are not counted.
            await at_home.do("sign_in", username=ada.username, password=PASSWORD)


async def test_a_neighbours_guesses_keep_no_known_device_out(tmp_path, connect):
    async with serving(SqliteStore(tmp_path)) as site:
        ada, classmate = await connect(site), await connect(site)
        login = {"username": "ada", "password": PASSWORD}
        await ada.do("register", device_key="laptop", **login)
        await ada.do("sign_in", device_key="phone", **login)
        guess = {"username": "ada", "password": "wrong password", "device_key": "theirs"}
        while await classmate.refused("sign_in", **guess) != "rate_limited":
            pass
        with suppress(RateLimited):  # As by guessing at many other names.
            while True:
                site.site.limits.spend(PER_ADDRESS, "127.0.0.1")
        await ada.do("set_password", password=PASSWORD, old=PASSWORD)
        await ada.do("sign_out", everywhere=True)
        for key in ("laptop", "phone"):
            await classmate.do("sign_in", device_key=key, **login)
        guess["device_key"] = "laptop"
        codes = [await classmate.refused("sign_in", **guess) for _ in range(10)]
        assert (codes[4], codes[-1]) == ("bad_credentials", "rate_limited")


async def test_a_race_for_one_username_makes_one_member(two_nodes, connect):
    guests, username = [await connect(node) for node in two_nodes.nodes * 3], unique("ada")
    answers = await asyncio.gather(
        *(guest.ask("register", username=username, password=PASSWORD) for guest in guests)
    )
    assert sorted(one.get("code", "ok") for one in answers) == [*["name_taken"] * 5, "ok"]
    winner = guests[[one["type"] for one in answers].index("ok")]
    profile = await fetch(two_nodes.nodes[1], f"/api/members/{username}")
    assert profile.json()["player"] == winner.player


async def test_one_guest_who_registers_twice_at_once_holds_one_username(two_nodes, connect):
    first = await connect(two_nodes.nodes[0])
    tabs = {
        unique("one"): first,
        unique("two"): await connect(two_nodes.nodes[1], token=first.token),
    }
    answers = await asyncio.gather(
        *(tab.ask("register", username=name, password=PASSWORD) for name, tab in tabs.items())
    )
    (lost,) = (name for name, one in zip(tabs, answers, strict=True) if one["type"] == "error")
    other = await connect(two_nodes.nodes[0])

    async def takes_it():
        return (await other.ask("register", username=lost, password=PASSWORD))["type"] == "ok"

    await until_true(takes_it)
