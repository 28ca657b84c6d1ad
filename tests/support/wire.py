"""A plain client of the protocol, which keeps all that it is sent."""

import asyncio
import itertools
import json
from contextlib import suppress

import httpx
from prometheus_client.parser import text_string_to_metric_families
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

PATIENCE = 30


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.messages = []
        self.states = {}
        self._ids = itertools.count(1)
        self._news = asyncio.Event()
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = json.loads(text)
                self.messages.append(message)
                if message["type"] == "state":
                    self.states[message["room"]] = message
                self._news.set()
        self._news.set()

    async def until(self, condition):
        """Waits for `condition()` to be true, and returns what it gave."""
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):
                assert not self.reader.done(), f"the socket closed ({self.socket.close_code})"
                self._news.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.1):  # It may be about another client.
                        await self._news.wait()
        return found

    def of(self, kind, **fields):
        return [m for m in self.messages if m["type"] == kind and fields.items() <= m.items()]

    async def latest(self, kind, **fields):
        """Waits until the latest message of that kind has these fields."""

        def fitting():
            room = {"room": fields["room"]} if "room" in fields else {}
            return [m for m in self.of(kind, **room)[-1:] if fields.items() <= m.items()]

        return (await self.until(fitting))[0]

    async def state(self, room, **fields):
        return await self.latest("state", room=room, **fields)

    async def ask(self, type, **fields):
        """The answer to a request, whether `ok` or `error`."""
        number, start = next(self._ids), len(self.messages)
        await self.socket.send(json.dumps({"type": type, "id": number, **fields}))
        return (
            await self.until(lambda: [m for m in self.messages[start:] if m.get("id") == number])
        )[0]

    async def do(self, type, **fields):
        answer = await self.ask(type, **fields)
        assert answer["type"] != "error", answer
        return answer

    async def refused(self, type, **fields):
        """The code of the error that a request gets."""
        answer = await self.ask(type, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    async def hello(self, name="Ada", token=None):
        welcome = await self.do("hello", name=name, token=token)
        self.player, self.token = welcome["player"], welcome["token"]
        return self

    async def create(self, game="kalah", **fields):
        return (await self.do("create", game=game, **fields))["room"]

    async def move(self, room, move=None):
        """Waits for one's turn, then plays `move` or the first legal one."""

        def seats():
            state = self.states[room]
            return [n for n in state["to_move"] if state["seats"][n]["player"] == self.player]

        seat = (await self.until(seats))[0]
        state = self.states[room]
        seq = state["seats"][seat]["seq"]
        await self.do("move", room=room, seat=seat, seq=seq, move=move or state["legal"][0])
        return self.states[room]

    async def wait_for_time(self, service_time):
        """And a little longer, since a slow heartbeat sets a node's time back."""
        while (left := service_time + 300 - (await self.do("ping"))["now"]) > 0:
            await asyncio.sleep(left / 1000)

    async def close(self):
        await self.socket.close()
        await self.reader


async def open_socket(server, **options):
    url = server.url.replace("http", "ws", 1) + "/ws"
    return Client(await connect(url, proxy=None, max_size=None, close_timeout=1, **options))


async def get(server, path):
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE) as http:
        return await http.get(server.url + path)


def metrics(port):
    text = httpx.get(
        f"http://127.0.0.1:{port}/metrics", trust_env=False, timeout=60, verify=False
    ).text
    samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
    return {
        " ".join([s.name.removeprefix("parlour_"), *s.labels.values()]): s.value for s in samples
    }


async def play_out(room, players):
    """Plays first legal moves until the game is over. `players` are in seat order."""
    state = await players[0].state(room, status="playing")
    while state["status"] == "playing":
        mover = players[state["to_move"][0]]
        await mover.until(lambda m=mover, s=state: m.states[room]["version"] >= s["version"])
        state = await mover.move(room)
    return state


async def seated(connect, nodes, **fields):
    """Ada in seat 0 on the first node, Bo in seat 1 on the last, and their room."""
    ada, bo = await connect(nodes[0], "Ada"), await connect(nodes[-1], "Bo")
    room = await ada.create(**fields)
    await bo.do("join", room=room)
    await ada.state(room, status="playing")
    return ada, bo, room


async def eventually(condition):
    """Polls for what no message announces."""
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.05)
    return found
