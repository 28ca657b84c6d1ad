"""The set-ups under test, each with the faults that can befall it.

A fault is a method that returns once it has been undone. The faults of one lane come one
at a time, and the lanes run side by side.
"""

import asyncio
import resource
import signal
import subprocess
import sys
from asyncio import sleep, to_thread
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random

from redis import RedisError

from parlour.store.redis.store import RedisStore
from parlour.store.sqlite import SqliteStore
from tests.faults.proxy import Proxy
from tests.support.processes import Parlour, Redis, clean_environment
from tests.support.redises import RedisCluster, Sentinelled, eventually, replication, slot_of, tell
from tests.support.shared import ROOT

LAUNCHER = [sys.executable, "-m", "tests.faults.launcher"]
NODE_FAULTS = ["kill_node", "freeze_node", "freeze_node", "stop_node", "freeze_node"]
LINK_FAULTS = [
    "drop_reply",
    "cut_pubsub",
    "stall_link",
    "flush_scripts",
    "mute_pubsub",
    "cut_links",
]


def node_with_counter(*flags, without=None):
    node = Parlour(*flags, env={"PYTHONPATH": str(ROOT), "WITHOUT": without or ""})
    node.command[:1] = LAUNCHER
    return node


def run_with_counter(*words):
    """Whether the command succeeded."""
    env = clean_environment(PYTHONPATH=str(ROOT))
    return not subprocess.run(
        [*LAUNCHER, *map(str, words)], env=env, capture_output=True
    ).returncode


@contextmanager
def frozen(process):
    process.freeze()
    try:
        yield
    finally:
        process.thaw()


class Rig:
    node_count = 1
    lanes = ()

    def __init__(self, trial, folder, history):
        self.folder, self.history, self.random = folder, history, Random(trial.seed)
        self.node_count = trial.nodes or self.node_count
        self.crowd = None
        self.backup = folder.with_name(f"{folder.name}-backup.gz")
        self._without, self._long_freeze = trial.without, trial.long_freeze
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        async with self._stack:
            flags = await self.prepare_store()
            self._flags = flags
            self.nodes = [
                node_with_counter(*flags, without=self._without) for _ in range(self.node_count)
            ]
            for node in self.nodes:
                self._stack.push(node.start(wait=False))
            await asyncio.gather(*map(self._await_start, self.nodes))
            self._stack = self._stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def _await_start(self, node):
        # A node that finds its store away at the start exits, and its supervisor starts it again.
        while not await to_thread(node.is_ready):
            if node.popen.poll() is not None:
                assert "Traceback" not in node.output(), node.output()
                node.start(wait=False)
            await sleep(0.05)

    async def restart(self, *nodes):
        await asyncio.gather(*(self._await_start(node.start(wait=False)) for node in nodes))

    def a_while(self):
        """Mostly short, and now and then longer than the time-outs and an outage."""
        return sleep(
            self.random.uniform(*((2.2, 3.6) if self.random.random() < 0.15 else (0.1, 0.6)))
        )

    async def moves_are_seen(self, count):
        goal = self.history.moves + count
        while self.history.moves < goal:
            await sleep(0.01)

    async def last_word(self):
        """Ends play."""
        self.crowd.playing = False

    async def kill_node(self):
        (node := self.random.choice(self.nodes)).kill()
        await self.restart(node)

    async def stop_node(self):
        await to_thread((node := self.random.choice(self.nodes)).terminate)
        await self.restart(node)

    async def freeze_node(self):
        with frozen(self.random.choice(self.nodes)):
            await self.a_while()

    async def freeze_for_long(self):
        """For longer than the shortest clock, but not for as long as a clock is held."""
        for node in self.nodes:
            with frozen(node):
                await sleep(8)
            await self.moves_are_seen(100)

    async def back_up(self):
        """No fault in itself: the backup is restored and checked at the end."""
        while not await to_thread(run_with_counter, "backup", self.backup, *self._flags[:2]):
            if self.backup.exists():
                return  # A long one may never fit between two faults, and the earlier one stands.
            await sleep(0.5)


class Embedded(Rig):
    lanes = (
        ["kill_node", "fill_disk", "back_up", "freeze_node", "fill_disk_and_kill", "fill_disk"],
    )

    async def prepare_store(self):
        return ["--data", self.folder]

    def store(self):
        return SqliteStore(self.folder)

    async def _fill_disk(self):
        """No write may reach past a point, which may be in the middle of a page."""
        refused, pid = self.history.errors["unavailable"], self.nodes[0].popen.pid
        before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        size = self.random.randrange(100_000, 1_000_000)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))
        while self.history.errors["unavailable"] == refused:
            await sleep(0.01)
        await self.a_while()
        return pid, resource.RLIMIT_FSIZE, before

    async def fill_disk(self):
        resource.prlimit(*await self._fill_disk())

    async def fill_disk_and_kill(self):
        await self._fill_disk()
        await self.kill_node()


class OnRedis(Rig):
    """Every Redis is reached through a proxy: by the nodes, its replica and the sentinels."""

    node_count = 2
    wait_replicas = 0

    async def prepare_store(self):
        self.proxies = {}
        self.redis = self.make_redis()
        for proxy in self.proxies.values():
            await self._stack.enter_async_context(proxy)
        self._stack.push(await to_thread(self.redis.__enter__))
        return ["--redis", self.url(), "--wait-replicas", self.wait_replicas]

    def front(self, server):
        self.proxies[server] = Proxy(server.port)
        return self.proxies[server].port

    def url(self):
        return self.redis.url

    def store(self):
        return RedisStore(self.url())

    @contextmanager
    def everywhere(self, fault, *args):
        with ExitStack() as stack:
            for proxy in self.proxies.values():
                stack.enter_context(fault(proxy, *args))
            yield

    async def last_word(self):
        """The last moves' notifications are lost, and no later one makes up for them."""
        with self.everywhere(Proxy.muted, "pub/sub"):
            with suppress(TimeoutError):  # Games stand still once a notification is lost.
                async with asyncio.timeout(2):
                    await self.moves_are_seen(len(self.crowd.parties))
            self.crowd.playing = False
            await sleep(0.3)

    async def kill_all_nodes(self):
        for node in self.nodes:
            node.kill()
        await self.restart(*self.nodes)

    async def freeze_deliverer(self):
        """It is about to commit an effect, which other nodes deliver before it wakes."""
        # A node delivers mostly the effects of its own clients' games.
        node = max(self.nodes, key=lambda one: sum(m.node is one for m in self.crowd.members))
        node.popen.send_signal(signal.SIGUSR1)
        while "(stopped)" not in Path(f"/proc/{node.popen.pid}/status").read_text():
            await sleep(0.05)
        try:
            with self.crowd.avoiding(node):
                await sleep(self._long_freeze)
        finally:
            node.thaw()
        await sleep(2)

    async def flush_scripts(self):
        for server in self.proxies:
            with suppress(RedisError):  # One that is down has lost them anyway.
                await to_thread(tell, server, "SCRIPT", "FLUSH")

    async def cut_links(self):
        for proxy in self.proxies.values():
            proxy.cut("commands")

    async def cut_pubsub(self):
        for proxy in self.proxies.values():
            proxy.cut("pub/sub")

    async def mute_pubsub(self):
        with self.everywhere(Proxy.muted, "pub/sub"):
            await self.a_while()

    async def stall_link(self):
        with self.random.choice(list(self.proxies.values())).stalled():
            await self.a_while()

    async def drop_reply(self):
        traps = [asyncio.create_task(p.drop_a_commits_reply()) for p in self.proxies.values()]
        sprung, others = await asyncio.wait(traps, return_when=asyncio.FIRST_COMPLETED)
        for trap in others:
            trap.cancel()
        await self.a_while()
        for trap in sprung:
            trap.result().cut()


class OneRedis(OnRedis):
    node_count = 3
    lanes = (
        [*NODE_FAULTS, "freeze_deliverer", "kill_all_nodes", "freeze_for_long"],
        [*LINK_FAULTS, "kill_redis"],
        ["drop_reply", "freeze_redis", "flush_scripts", "cut_pubsub", "back_up"],
    )

    def make_redis(self):
        self.front(server := Redis(self.folder))
        self._in_hand = asyncio.Lock()
        return server

    def url(self):
        return f"redis://127.0.0.1:{self.proxies[self.redis].port}"

    async def kill_redis(self):
        async with self._in_hand:
            self.redis.kill()
            await self.a_while()
            await to_thread(self.redis.start)

    async def freeze_redis(self):
        async with self._in_hand:
            with frozen(self.redis):
                await self.a_while()


class Replicated(OnRedis):
    wait_replicas = 1

    async def _pair(self):
        """A primary, and a replica that is ready to take its place."""
        await to_thread(self.redis.wait_until_whole)
        primary = self.random.choice(await to_thread(self.redis.primaries))
        return primary, await to_thread(self.redis.replica_of, primary)

    async def _promotion(self, replica):
        await to_thread(eventually, lambda: replication(replica)["role"] == "master")

    async def _let_replica_fall_behind(self):
        if self.wait_replicas:
            await sleep(0.5)
        else:
            await self.moves_are_seen(100)

    async def kill_primary(self):
        """Its last writes never reach the replica."""
        primary, replica = await self._pair()
        with self.proxies[primary].muted("replication"):
            await self._let_replica_fall_behind()
            primary.kill()
        await self._promotion(replica)
        await to_thread(primary.start)
        await to_thread(self.redis.wait_until_whole)

    async def freeze_primary(self):
        """It wakes up believing that it is still the primary."""
        primary, replica = await self._pair()
        with frozen(primary):
            await self._promotion(replica)
        await to_thread(self.redis.wait_until_whole)


class Sentinel(Replicated):
    lanes = (
        ["kill_primary", "depose_primary", "freeze_primary"],
        ["drop_reply", "kill_node", "cut_pubsub", "freeze_node"],
    )

    def make_redis(self):
        return Sentinelled(self.folder, sentinels=3, down_after=1000, front=self.front)

    async def depose_primary(self):
        """It goes on taking writes, which the new primary never gets."""
        primary, _ = await self._pair()
        with self.proxies[primary].muted("replication"):
            await self._let_replica_fall_behind()
            await to_thread(self.redis.fail_over)
        await to_thread(self.redis.wait_until_whole)


class SentinelWithoutWait(Sentinel):
    wait_replicas = 0
    lanes = Sentinel.lanes[:1]


class Cluster(Replicated):
    lanes = (
        ["move_slot", "kill_primary", "move_slot", "move_slot", "freeze_primary", "move_slot"],
        [*LINK_FAULTS, "kill_node", "freeze_node", "freeze_deliverer", "back_up"],
    )

    def make_redis(self):
        return RedisCluster(self.folder, replicated=True, node_timeout=2000, front=self.front)

    async def move_slot(self):
        """One with a game in play, a key at a time."""
        await to_thread(self.redis.wait_until_whole)
        slot = slot_of(self.random.choice(self.crowd.parties).room or "pairing")
        move = await to_thread(self.redis.begin_move, slot)
        await self.a_while()
        await to_thread(move.finish, 1, 0.02)


RIGS = {
    "redis": OneRedis,
    "embedded": Embedded,
    "cluster": Cluster,
    "sentinel": Sentinel,
    "sentinel-no-wait": SentinelWithoutWait,
}
