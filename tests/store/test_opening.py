"""Addresses, passwords, TLS and the warnings at the start."""

import asyncio
import subprocess

import pytest

from parlour.store.redis.address import read_address
from parlour.store.redis.opening import inspect
from parlour.store.store import ABSENT, OUTAGE, StoreError, Unavailable, Write
from tests.support.processes import Parlour, Redis, free_port, program, run_parlour
from tests.support.redises import SERVICE, Sentinel, eventually, tell
from tests.support.stores import value

SECRET = "hunter2"


@pytest.mark.parametrize(
    ("url", "seeds", "service", "db", "place"),
    [
        ("redis://", [("localhost", 6379)], "", 0, "redis://"),
        (" REDIS://me:pw@Host:1/3\n", [("host", 1)], "", 3, "redis://Host:1/3"),
        ("rediss://:p@w@[::1],b:2", [("::1", 6379), ("b", 2)], "", 0, "rediss://[::1],b:2"),
        ("unix://:pw@/run/r.sock?db=2", [("/run/r.sock", 0)], "", 2, "unix:///run/r.sock"),
        (
            "redis+sentinel://:pw@a,b:2/club/1?sentinel_password=pw",
            [("a", 26379), ("b", 2)],
            "club",
            1,
            "redis+sentinel://a,b:2/club/1",
        ),
    ],
)
def test_a_url_is_read(url, seeds, service, db, place):
    found = read_address(url)
    assert (list(found.seeds), found.service, found.db, found.place) == (seeds, service, db, place)
    assert "pw" not in repr(found)


@pytest.mark.parametrize(
    "url",
    [
        f":{SECRET}@host",
        f"http://:{SECRET}@host",
        f"redis://:{SECRET}",
        f"redis://:123/{SECRET}@host",
        f"redis://:123?{SECRET}@host",
        f"redis://:123#{SECRET}@host",
        f"redis://:[{SECRET}@host",
        f"redis://host/{SECRET}",
        f"redis://host?pasword={SECRET}",
        f"redis://host?password=a&{SECRET}=b",
        f"redis://:{SECRET}@host?retry_on_timeout=yes",
        f"redis://:{SECRET}@host?ssl_ca_certs=ca.pem",
        f"redis+sentinel://:{SECRET}@host",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(StoreError) as caught:
        read_address(url)
    assert SECRET not in str(caught.value)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    command = [program("openssl"), *request.split(), *files.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


def tls_settings(certificate, port):
    cert, key = certificate
    files = {"tls-cert-file": cert, "tls-key-file": key, "tls-ca-cert-file": cert}
    return {"tls-port": port, **files, "requirepass": f"{SECRET}/+"}


def flags(settings):
    return [word for name, given in settings.items() for word in (f"--{name}", given)]


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, certificate):
    """Wants a password, and on `tls_port` a client's certificate too."""
    port = free_port()
    with Redis(
        tmp_path_factory.mktemp("guarded"), *flags(tls_settings(certificate, port))
    ) as redis:
        redis.tls_port = port
        yield redis


def tls_url(certificate, where, scheme="rediss"):
    cert, key = certificate
    files = f"ssl_certfile={cert}&ssl_keyfile={key}&ssl_ca_certs={cert}"
    return f"{scheme}://:{SECRET}%2F+@127.0.0.1:{where}?{files}"


async def assert_works(open_store, url, topic):
    writer, reader, first = await open_store(url), await open_store(url), value(1)
    reader.subscribe(topic)
    await reader.ear.wait_for(topic)
    assert await writer.commit([Write(f"room:{topic}", ABSENT, first)]) == [True]
    await reader.ear.wait_for((f"room:{topic}", first))


async def test_tls_checks_the_authority_and_the_host(guarded, certificate, open_store):
    url = tls_url(certificate, guarded.tls_port)
    await assert_works(open_store, url, "tls")
    for wrong in (url.rpartition("&")[0], url.replace("127.0.0.1", "localhost")):
        with pytest.raises(StoreError, match=r"certificate verify failed.*ssl_ca_certs"):
            await open_store(wrong)
    with pytest.raises(StoreError, match=r"ssl_ca_certs.*can't be read"):
        await open_store(url + ".missing")


async def test_sentinels_take_tls_and_a_password(guarded, certificate, open_store, tmp_path):
    port = free_port()
    settings = tls_settings(certificate, port) | {"requirepass": "other", "tls-replication": "yes"}
    lines = [f"{name} {given}" for name, given in settings.items()]
    lines += [f"sentinel monitor {SERVICE} 127.0.0.1 {guarded.tls_port} 1"]
    with Sentinel(tmp_path, lines):
        url = tls_url(certificate, f"{port}/{SERVICE}", "rediss+sentinel")
        await assert_works(open_store, url + "&sentinel_password=other", "sentinel")
        with pytest.raises(StoreError, match="Check its password"):
            await open_store(url)


async def test_a_cluster_takes_tls_and_a_password(certificate, open_store, tmp_path):
    port = free_port()
    settings = tls_settings(certificate, port) | {"tls-cluster": "yes", "cluster-enabled": "yes"}
    with Redis(tmp_path, *flags(settings), "--cluster-port", free_port()) as server:
        client = server.client()
        client.connection_pool.connection_kwargs["password"] = settings["requirepass"]
        client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        eventually(lambda: client.exists("ready") == 0)
        await assert_works(open_store, tls_url(certificate, port), "cluster")


async def test_a_bad_database_number_is_named_as_the_cause(open_store, tmp_path, shards):
    with Redis(tmp_path) as server:
        for port, number in ((server.port, 16), (shards.servers[0].port, 1)):
            with pytest.raises(StoreError, match="Correct the database number"):
                await open_store(f"redis://127.0.0.1:{port}/{number}")
    for ending in ("/one", "/-1", "?db=1.5"):
        with pytest.raises(StoreError, match="must be a number"):
            read_address(f"redis://localhost{ending}")


async def test_a_unix_socket_and_a_named_user_will_do(open_store, tmp_path_factory):
    path = tmp_path_factory.mktemp("unix") / "s"
    with Redis(path.parent, "--unixsocket", path) as server:
        tell(server, "ACL", "SETUSER", "ada", "on", f">{SECRET}", "~parlour:*", "&parlour:*")
        tell(server, "ACL", "SETUSER", "ada", "+@all", "-@dangerous", "+info")
        await assert_works(open_store, f"unix://ada:{SECRET}@{path}?db=3", "unix")


def test_no_password_is_printed_at_the_start_or_when_it_stops_working(tmp_path, guarded):
    with Redis(tmp_path / "mute", "--rename-command", "AUTH", "") as mute:
        for port in (guarded.port, mute.port, free_port()):
            result = run_parlour(
                "serve", "--port", 0, "--redis", f"redis://:{SECRET}@127.0.0.1:{port}"
            )
            assert (result.returncode, result.stderr.count("\n")) == (1, 1)
            assert SECRET not in result.stdout + result.stderr
    with (
        Redis(tmp_path / "changing", "--requirepass", SECRET) as redis,
        Parlour("--redis", f"{redis.url}?password={SECRET}") as node,
    ):
        redis.kill()
        redis.command[-1] = "changed"
        redis.start()
        eventually(lambda: "Redis refuses the login" in node.output())
        assert not node.is_ready()
        assert SECRET not in node.output()


@pytest.mark.parametrize(
    ("settings", "cures"),
    [
        ({}, []),
        ({"appendonly": "no"}, ["appendonly yes"]),
        ({"appendfsync": "everysec"}, ["appendfsync always"]),
        ({"maxmemory": "1gb", "maxmemory-policy": "volatile-lru"}, []),
        ({"maxmemory-policy": "allkeys-lru"}, []),
        (
            {"appendonly": "no", "maxmemory": "1gb", "maxmemory-policy": "allkeys-lfu"},
            ["appendonly yes", "maxmemory-policy noeviction"],
        ),
    ],
)
async def test_settings_that_weaken_the_promise_are_named(settings, cures, open_store, tmp_path):
    with Redis(tmp_path, *flags(settings)) as server:
        warnings = (await open_store(server.url)).warnings
    assert [warning.split("`")[1] for warning in warnings] == cures


async def test_a_setting_that_cannot_be_read_is_said_to_be_unchecked(open_store, tmp_path):
    with Redis(tmp_path, "--rename-command", "CONFIG", "") as server:
        (warning,) = (await open_store(server.url)).warnings
    assert "could not check that Redis has `appendfsync always`" in warning

    class Hosted:
        async def info(self):
            return {"redis_version": "7.2.4"}

    (warning,) = await inspect(Hosted(), "redis://hosted", 0)
    assert "could not check that Redis has `appendonly yes`" in warning


async def test_every_shard_is_inspected_and_a_server_prints_the_warning_once(shards):
    tell(shards.servers[2], "CONFIG", "SET", "maxmemory", "1gb", "maxmemory-policy", "allkeys-lru")
    try:
        with Parlour("--redis", shards.servers[0].url) as node:
            assert node.output().count("Redis may evict games") == 1
            assert node.output().count("appendfsync always") == 1
    finally:
        tell(shards.servers[2], "CONFIG", "SET", "maxmemory", "0")


async def test_a_full_redis_takes_no_commit_and_so_its_time_stands(open_store, tmp_path):
    with Redis(tmp_path) as server:
        store = await open_store(server.url)
        await store.beat("node")
        tell(server, "CONFIG", "SET", "maxmemory", "1")
        with pytest.raises(Unavailable, match="maxmemory"):
            await store.commit([Write("room:a", ABSENT, value(1), b"one")])
        assert await store.history("room:a") == (ABSENT, [])
        stood = (await store.beat("node")).now
        async with asyncio.timeout(30):
            times = [stood]
            while times[-1] >= max(times):
                await asyncio.sleep(0.2)
                times.append((await store.beat("node")).now)
        assert times[-1] == stood
        assert max(times) <= stood + OUTAGE
