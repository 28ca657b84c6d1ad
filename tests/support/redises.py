"""Several Redis processes that make one store: a cluster, or a primary watched by sentinels."""

import time
from contextlib import ExitStack, suppress

import redis
from redis.crc import key_slot

from parlour.store.redis.keys import prefix_of
from tests.support.processes import PATIENCE, Redis, free_port

SLOTS = 16384
SERVICE = "parlour"


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(redis.RedisError):
            if found := condition():
                return found
        assert time.monotonic() < deadline, "Redis did not get there in time"
        time.sleep(0.03)


def tell(server, *words):
    """The reply as Redis gives it."""
    with server.client() as client:
        client.response_callbacks.clear()
        return client.execute_command(*words)


def replication(server):
    with server.client() as client:
        return client.info("replication")


def slot_of(topic):
    return key_slot(prefix_of(topic).encode())


class Group:
    """Use `with`. `front(server)` gives the port under which a server is known to all others."""

    def __init__(self, folder, count, flags, front):
        quick = ["--repl-diskless-sync-delay", "0"]
        self.servers = [Redis(folder / f"redis{n}", *quick, *flags) for n in range(count)]
        self.ports = {server: front(server) if front else server.port for server in self.servers}
        for server, port in self.ports.items():
            server.command += ["--replica-announce-port", str(port)]
        self._stack = ExitStack()

    def __enter__(self):
        with self._stack:
            self._start(self.servers)
            self._assemble()
            self.wait_until_whole()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _start(self, servers):
        for server in servers:
            self._stack.push(server.start(wait=False))
        for server in servers:
            server.wait_until_ready()

    def at(self, port):
        return {known: server for server, known in self.ports.items()}[int(port)]

    def primaries(self):
        return [server for server in self.servers if replication(server)["role"] == "master"]

    def _replicas_follow(self):
        roles = [replication(server) for server in self.servers]
        following = [role for role in roles if role["role"] == "slave"]
        return len(following) == self.replicas and all(
            role["master_link_status"] == "up"
            and replication(self.at(role["master_port"])).get("slave0", {}).get("state") == "online"
            for role in following
        )


class RedisCluster(Group):
    def __init__(self, folder, *flags, shards=3, replicated=False, node_timeout=30_000, front=None):
        self.shards, self.replicas = shards, shards * replicated
        own = ["--cluster-enabled", "yes", "--cluster-node-timeout", node_timeout]
        own += ["--cluster-require-full-coverage", "no", "--cluster-replica-validity-factor", "0"]
        own += ["--cluster-allow-replica-migration", "no"]
        super().__init__(folder, shards + self.replicas, [*own, *flags], front)
        self._buses = {server: free_port() for server in self.servers}
        for server, bus in self._buses.items():
            server.command += ["--cluster-port", str(bus), "--cluster-announce-bus-port", str(bus)]
            server.command += ["--cluster-announce-port", str(self.ports[server])]

    @property
    def url(self):
        return "redis://" + ",".join(f"127.0.0.1:{port}" for port in self.ports.values())

    def _assemble(self):
        self.ids = {server: tell(server, "CLUSTER", "MYID") for server in self.servers}
        for n, server in enumerate(self.servers[: self.shards]):
            first, beyond = SLOTS * n // self.shards, SLOTS * (n + 1) // self.shards
            tell(server, "CLUSTER", "SET-CONFIG-EPOCH", n + 1)
            tell(server, "CLUSTER", "ADDSLOTSRANGE", first, beyond - 1)
        for n, server in enumerate(self.servers):
            for other in self.servers[:n]:
                tell(server, "CLUSTER", "MEET", "127.0.0.1", self.ports[other], self._buses[other])
        for primary, replica in zip(self.servers, self.servers[self.shards :], strict=False):
            eventually(lambda p=primary, r=replica: tell(r, "CLUSTER", "REPLICATE", self.ids[p]))

    def wait_until_whole(self):
        def agreed():
            maps = [
                [(first, last, owner[1]) for first, last, owner, *_ in tell(s, "CLUSTER", "SLOTS")]
                for s in self.servers
            ]
            well = (b"cluster_state:ok" in tell(s, "CLUSTER", "INFO") for s in self.servers)
            known = (tell(s, "CLUSTER", "NODES").count(b"slave ") for s in self.servers)
            alike = all(sorted(one) == sorted(maps[0]) for one in maps)
            return alike and all(well) and set(known) == {self.replicas}

        eventually(lambda: agreed() and self._replicas_follow())

    def owner(self, slot, informant=None):
        ranges = tell(informant or self.servers[0], "CLUSTER", "SLOTS")
        return next(self.at(owner[1]) for first, last, owner, *_ in ranges if first <= slot <= last)

    def replica_of(self, primary):
        return self.at(replication(primary)["slave0"]["port"])

    def begin_move(self, slot, target=None):
        source = self.owner(slot)
        target = target or next(other for other in self.primaries() if other is not source)
        tell(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", self.ids[source])
        tell(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", self.ids[target])
        return SlotMove(self, slot, source, target)


class SlotMove:
    """The steps of `redis-cli --cluster reshard`, one at a time."""

    def __init__(self, cluster, slot, source, target):
        self.cluster, self.slot, self.source, self.target = cluster, slot, source, target

    def carry(self, *keys):
        tell(self.source, "MIGRATE", "127.0.0.1", self.target.port, "", 0, 20_000, "KEYS", *keys)

    def finish(self, at_once=100, pause=0):
        while keys := tell(self.source, "CLUSTER", "GETKEYSINSLOT", self.slot, at_once):
            self.carry(*keys)
            time.sleep(pause)
        for server in dict.fromkeys([self.target, self.source, *self.cluster.primaries()]):
            tell(server, "CLUSTER", "SETSLOT", self.slot, "NODE", self.cluster.ids[self.target])
        self.cluster.wait_until_whole()


class Sentinel(Redis):
    def __init__(self, folder, lines):
        super().__init__(folder)
        settings = folder / "sentinel.conf"
        settings.write_text("\n".join(lines) + "\n")
        self.command[1:2] = [str(settings), "--sentinel"]


class Sentinelled(Group):
    """A primary, its replica and some sentinels."""

    replicas = 1

    def __init__(self, folder, *flags, sentinels=1, down_after=30_000, front=None):
        super().__init__(folder, 2, flags, front)
        first = self.ports[self.servers[0]]
        lines = [
            f"sentinel monitor {SERVICE} 127.0.0.1 {first} {sentinels // 2 + 1}",
            f"sentinel down-after-milliseconds {SERVICE} {down_after}",
            f"sentinel failover-timeout {SERVICE} 2000",
        ]
        self.sentinels = [Sentinel(folder / f"sentinel{n}", lines) for n in range(sentinels)]

    @property
    def url(self):
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        return f"redis+sentinel://{hosts}/{SERVICE}"

    def _assemble(self):
        tell(self.servers[1], "REPLICAOF", "127.0.0.1", self.ports[self.servers[0]])
        self._start(self.sentinels)
        for sentinel in self.sentinels:
            for period in ("info-period", "ping-period", "ask-period", "publish-period"):
                tell(sentinel, "SENTINEL", "DEBUG", period, 200)

    def wait_until_whole(self):
        def satisfied(sentinel):
            with sentinel.client() as client:
                primary, replicas = client.sentinel_master(SERVICE), client.sentinel_slaves(SERVICE)
            return (
                primary["flags"] == "master"
                and primary["num-other-sentinels"] == len(self.sentinels) - 1
                and replication(self.at(primary["port"]))["role"] == "master"
                and [(r["flags"], r["master-link-status"]) for r in replicas] == [("slave", "ok")]
            )

        eventually(lambda: self._replicas_follow() and all(map(satisfied, self.sentinels)))

    def primary(self):
        return self.at(tell(self.sentinels[0], "SENTINEL", "GET-MASTER-ADDR-BY-NAME", SERVICE)[1])

    def replica_of(self, primary):
        return next(server for server in self.servers if server is not primary)

    def fail_over(self):
        """Promotes the replica, though the primary may be well."""
        old = self.primary()
        eventually(lambda: tell(self.sentinels[0], "SENTINEL", "FAILOVER", SERVICE))
        eventually(lambda: self.primary() is not old)
