"""A WebSocket relay on loopback that loses or answers chosen requests."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve


class Relay:
    """`faults[type]` lists what befalls the next requests of a type.

    "request": it is lost with the link. "answer": it is carried out, and then the link is lost.
    A dict: it is the answer, and the server hears nothing.
    """

    def __init__(self, server):
        self.faults = {}
        self.requests = []
        self.paths = []
        self._upstream = server.url.replace("http", "ws", 1) + "/ws"

    def sent(self, type):
        return [request for request in self.requests if request["type"] == type]

    async def carry(self, near):
        self.paths.append(near.request.path)
        async with connect(self._upstream, proxy=None) as far:
            back = asyncio.create_task(self._carry_back(far, near))
            with suppress(ConnectionClosed):
                await self._carry_out(near, far, back)
            back.cancel()

    async def _carry_back(self, far, near):
        with suppress(ConnectionClosed):
            async for text in far:
                await near.send(text)

    async def _carry_out(self, near, far, back):
        async for text in near:
            self.requests.append(request := json.loads(text))
            fault = (self.faults.get(request["type"]) or [None]).pop(0)
            if fault is None:
                await far.send(text)
            elif isinstance(fault, dict):
                await near.send(json.dumps({"type": "error", "id": request["id"], **fault}))
            elif fault == "request":
                return
            else:
                back.cancel()
                await asyncio.wait([back])
                await far.send(text)
                while json.loads(await far.recv()).get("id") != request["id"]:
                    pass
                return


@asynccontextmanager
async def relay_to(server, ssl=None):
    relay = Relay(server)
    async with serve(relay.carry, "127.0.0.1", 0, ssl=ssl) as listening:
        port = listening.sockets[0].getsockname()[1]
        relay.url = f"{'https' if ssl else 'http'}://127.0.0.1:{port}"
        yield relay
