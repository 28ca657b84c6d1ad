"""Members for tests. Usernames are made unique, since servers are shared."""

import asyncio
import json
from secrets import token_hex

import httpx

from parlour.features.organisers.feature import Organisers
from tests.support.processes import run_parlour
from tests.support.wire import PATIENCE

PASSWORD = "correct horse"


def unique(name):
    return f"{name}-{token_hex(3)}"


async def registered(connect, server, name="Ada"):
    client = await connect(server, name)
    client.username = unique(name.lower())
    await client.do("register", username=client.username, password=PASSWORD)
    return client


async def signed_in(connect, server, **credentials):
    """A new socket, with a new token."""
    guest = await connect(server)
    token = (await guest.do("sign_in", **credentials))["token"]
    await guest.close()
    client = await connect(server, token=token)
    client.username = client.of("welcome")[0]["member"]["username"]
    return client


def store_flags(server):
    at = next(n for n, word in enumerate(server.command) if word in ("--data", "--redis"))
    return server.command[at : at + 2]


def members_command(server, *words):
    done = run_parlour("members", *words, "--json", *store_flags(server))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def organiser_of(connect, server):
    """The command runs once for each server."""
    if not hasattr(server, "organiser_token"):
        card = await asyncio.to_thread(
            members_command, server, "add", unique("olga"), "--organiser"
        )
        server.organiser_token = (await signed_in(connect, server, code=card["code"])).token
    client = await connect(server, token=server.organiser_token)
    client.username = client.of("welcome")[0]["member"]["username"]
    return client


async def organiser_in(connect, site):
    """A new one, for a server of `serving`."""
    (organisers,) = (one for one in site.features if isinstance(one, Organisers))
    card = await organisers.enrolling.add(None, unique("olga"), "", "organiser")
    return await signed_in(connect, site, code=card.code)


async def added(connect, server, organiser, name, role="member"):
    card = (await organiser.do("add_member", username=unique(name), role=role))["card"]
    return await signed_in(connect, server, code=card["code"])


async def hello_answer(connect, server, token):
    """`welcome`, or the code of the refusal."""
    answer = await (await connect(server, None)).ask("hello", token=token)
    return answer.get("code", answer["type"])


async def closes(client):
    """Returns the reason."""
    async with asyncio.timeout(PATIENCE):
        await asyncio.shield(client.reader)
    return client.socket.close_reason


async def fetch(server, path, client=None, method="GET", **more):
    headers = {"Authorization": f"Bearer {client.token}"} if client else {}
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE) as http:
        return await http.request(method, server.url + path, headers=headers, **more)


async def until_true(ask):
    """Polls for what due work does."""
    async with asyncio.timeout(PATIENCE):
        while not (found := await ask()):
            await asyncio.sleep(0.05)
    return found
