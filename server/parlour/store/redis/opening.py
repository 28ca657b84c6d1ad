"""Finds out what is at an address, and whether its settings can lose moves."""

from parlour.store.redis.address import Address
from parlour.store.redis.calls import command
from parlour.store.redis.cluster import Cluster
from parlour.store.redis.sentinel import Sentinels
from parlour.store.redis.server import Server
from parlour.store.redis.topology import ChangingTopology, Topology
from parlour.store.store import StoreError, Unavailable

UNCHECKED = (
    "Parlour could not check that Redis has `{}`, since {}. "
    "Check it yourself: without it, recent moves can be lost."
)


async def discover(address: Address, replicas: int) -> Topology:
    topology: ChangingTopology
    if address.service:
        topology = Sentinels(address, replicas)
    else:
        server, info = await _first_to_answer(address, replicas)
        if info.get("cluster_enabled") == "1":
            topology = Cluster(address, server, replicas)
        elif len(address.seeds) > 1 or "sentinel_masters" in info:
            server.close()
            raise StoreError(
                f"{address.place} is neither one Redis nor a cluster. "
                "For sentinels, write redis+sentinel://host1,host2/name."
            )
        else:
            return Topology(server)
    await topology.start()
    return topology


async def _first_to_answer(address: Address, replicas: int) -> tuple[Server, dict[str, str]]:
    failures = []
    for seed in address.seeds:
        server = Server(address, seed, replicas)
        try:
            return server, await server.info()
        except Unavailable as error:
            failures.append(error)
    raise failures[0]


async def inspect(primary: Server, place: str, replicas: int) -> list[str]:
    """Warnings about settings that can lose moves. Raises StoreError if Redis is too old."""
    try:
        info = await primary.info()
    except Unavailable as error:  # The other shards may be worth serving.
        return ["Redis at {}:{} does not answer ({}).".format(*primary.endpoint, error)]
    if int(info.get("redis_version", "7").partition(".")[0]) < 7:
        raise StoreError(f"Redis at {place} is too old. Use Redis 7 or Valkey.")
    warnings = []
    if "aof_enabled" not in info:
        warnings.append(UNCHECKED.format("appendonly yes", "its INFO doesn't say"))
    elif info["aof_enabled"] != "1":
        warnings.append("Redis loses recent moves when it stops. Set `appendonly yes`.")
    elif (fsync := await _setting(primary, "appendfsync")) is None:
        warnings.append(UNCHECKED.format("appendfsync always", "it refuses CONFIG GET"))
    elif fsync != b"always":
        warnings.append("Redis loses recent moves in a power cut. Set `appendfsync always`.")
    if info.get("maxmemory") != "0" and info.get("maxmemory_policy", "").startswith("allkeys"):
        warnings.append("Redis may evict games. Set `maxmemory-policy noeviction`.")
    if not replicas and int(info.get("connected_slaves", 0)):
        warnings.append("Redis may lose recent moves in a failover. Set --wait-replicas.")
    return warnings


async def _setting(server: Server, name: str) -> bytes | None:
    (reply,) = await server.run([command("CONFIG", "GET", name)])
    # Hosted services turn CONFIG off, and an ACL may deny it.
    return bytes(reply[1]) if isinstance(reply, list) and reply else None
