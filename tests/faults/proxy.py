"""A loopback proxy in front of one Redis, which can stall, mute and cut what passes."""

import asyncio
from contextlib import contextmanager, suppress

from parlour.store.redis.commits import COMMIT
from tests.support.processes import free_port

COMMIT_SHA = COMMIT(["key"]).words[1].encode()
GREETINGS = {b"SSUBSCRIBE": "pub/sub", b"PSYNC": "replication"}


class Link:
    def __init__(self, *writers):
        self.writers = writers
        self.kind = "commands"
        self.awaits_commit = False
        self.muted = False

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()


class Proxy:
    def __init__(self, target):
        self.port = free_port()
        self._target = target
        self._links = set()
        self._serving = set()
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._muted = set()
        self._traps = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        while self._serving:
            self.cut()
            await asyncio.sleep(0.01)

    def cut(self, kind=None):
        for link in self._links:
            if kind in (None, link.kind):
                link.cut()

    @contextmanager
    def stalled(self):
        """What was sent meanwhile arrives afterwards, even if its sender has given up."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    @contextmanager
    def muted(self, kind):
        """What Redis sends on such links is lost. Afterwards they are cut."""
        self._muted.add(kind)
        try:
            yield
        finally:
            self._muted.remove(kind)
            self.cut(kind)

    async def drop_a_commits_reply(self):
        """Returns the link, which stays silent from then on."""
        self._traps.append(trap := asyncio.get_running_loop().create_future())
        return await trap

    async def _serve(self, reader, writer):
        self._serving.add(task := asyncio.current_task())
        task.add_done_callback(self._serving.remove)
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        except OSError:
            return writer.transport.abort()
        self._links.add(link := Link(writer, far_writer))
        await asyncio.gather(
            self._pump(reader, far_writer, link, self._passes_request),
            self._pump(far_reader, writer, link, self._passes_reply),
        )
        return self._links.remove(link)

    async def _pump(self, reader, writer, link, passes):
        with suppress(OSError):
            while data := await reader.read(1 << 18):
                await self._flowing.wait()
                if passes(link, data) and not writer.is_closing():
                    writer.write(data)
        await self._flowing.wait()
        writer.close()

    def _passes_request(self, link, data):
        link.awaits_commit = COMMIT_SHA in data[:100]
        link.kind = next((kind for word, kind in GREETINGS.items() if word in data[:30]), link.kind)
        return True

    def _passes_reply(self, link, data):
        nothing_refused = data.startswith(b"*2\r\n*0\r\n")
        while link.awaits_commit and nothing_refused and self._traps and not link.muted:
            if not (trap := self._traps.pop()).cancelled():
                link.muted = True
                trap.set_result(link)
        return not link.muted and link.kind not in self._muted
