"""Real programs on loopback, started and stopped by the tests that use them."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryFile

import pytest
import redis

from tests.support import forks
from tests.support.forks import PARLOUR
from tests.support.shared import ROOT

PATIENCE = 60


def program(*names):
    """The path of a program. Without it a test is skipped, except under CI."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(ROOT / ".tools" / "bin")])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")


def _own_ports():
    """Ports above 10080, the last that browsers refuse, and below those that the system hands out
    to clients. A process claims a hundred at a time by listening on the first, so that no two test
    workers choose the same."""
    with ExitStack() as claims:
        for first in range(10100, 32700, 100):
            with suppress(OSError):
                claims.enter_context(socket.create_server(("127.0.0.1", first)))
                yield from range(first + 1, first + 100)


_ports = _own_ports()


def free_port():
    for port in _ports:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port
    raise RuntimeError("no free port")


def clean_environment(**extra):
    return {k: v for k, v in os.environ.items() if not k.startswith("PARLOUR_")} | extra


def run_parlour(*words, **env):
    command, env = [PARLOUR, *map(str, words)], clean_environment(**env)
    with TemporaryFile("w+") as out, TemporaryFile("w+") as errors:
        process = forks.start(command, env, out, errors)
        try:
            code = process.wait(PATIENCE)
        finally:
            process.kill()
        out.seek(0)
        errors.seek(0)
        return subprocess.CompletedProcess(command, code, out.read(), errors.read())


class Process:
    """Use `with`. It can be killed, frozen and started again on the same port."""

    health = "/healthz"

    def __init__(self, command, port, env=None):
        self.command = [str(word) for word in command]
        self.port = port
        self.env = clean_environment(**(env or {}))
        self.popen = None
        self._log = TemporaryFile()  # noqa: SIM115

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        print(self.output(), end="")
        self._log.close()

    def is_ready(self):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=5)) as connection:
            try:
                connection.request("GET", self.health)
                return connection.getresponse().status == 200
            except (OSError, HTTPException):
                return False

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self, wait=True):
        self.popen = forks.start(self.command, self.env, self._log, self._log)
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self):
        deadline = time.monotonic() + PATIENCE
        while not self.is_ready():
            if self.popen.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{self.command[0]} did not start:\n{self.output()}")
            time.sleep(0.03)
        return self

    def output(self):
        return os.pread(self._log.fileno(), 1 << 24, 0).decode(errors="replace")

    def workers(self):
        """The ids of the processes that it has started with multiprocessing. Needs /proc."""
        found = set()
        for children in Path(f"/proc/{self.popen.pid}/task").glob("*/children"):
            with suppress(FileNotFoundError, ProcessLookupError):  # It has just ended.
                for pid in children.read_text().split():
                    if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text():
                        found.add(int(pid))
        return found

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def terminate(self):
        self.popen.terminate()
        return self.popen.wait(PATIENCE)

    def freeze(self):
        self.popen.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.popen.send_signal(signal.SIGCONT)


class Parlour(Process):
    """`parlour serve` with these flags, and without rate limits unless `limits`."""

    def __init__(self, *flags, env=None, limits=False, health=Process.health):
        port, self.health = free_port(), health
        lifted = [] if limits else ["--no-rate-limits"]
        super().__init__([PARLOUR, "serve", "--port", port, *lifted, *flags], port, env)


class Redis(Process):
    """With the settings of deploy/redis.conf, then `flags`."""

    def __init__(self, folder, *flags):
        port = free_port()
        folder.mkdir(parents=True, exist_ok=True)
        server = program("redis-server", "valkey-server")
        place = ["--bind", "127.0.0.1", "--port", port, "--dir", folder, "--loglevel", "warning"]
        settings = shutil.copy(ROOT / "deploy" / "redis.conf", folder)  # A failover rewrites it.
        super().__init__([server, settings, *place, *flags], port)

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def client(self):
        return redis.Redis.from_url(self.url, protocol=2)

    def is_ready(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False


class Caddy(Process):
    def __init__(self, folder, nodes, caddyfile=ROOT / "deploy" / "Caddyfile"):
        port = free_port()
        env = {
            "PARLOUR_SITE": f"http://127.0.0.1:{port}",
            "PARLOUR_NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
            "XDG_DATA_HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
        }
        command = [program("caddy"), "run", "--adapter", "caddyfile", "--config", caddyfile]
        super().__init__(command, port, env)


@dataclass
class Cluster:
    redis: Redis
    nodes: list
    caddy: Caddy | None

    @property
    def url(self):
        return (self.caddy or self.nodes[0]).url


@contextmanager
def cluster(folder, *flags, caddy=False, env=None):
    """Redis and two nodes; with `caddy`, the whole topology of docker-compose.yml."""
    with ExitStack() as stack:
        store = stack.enter_context(Redis(folder / "redis"))
        nodes = [Parlour("--redis", store.url, *flags, env=env) for _ in range(2)]
        for node in nodes:
            stack.push(node.start(wait=False))
        for node in nodes:
            node.wait_until_ready()
        proxy = stack.enter_context(Caddy(folder / "caddy", nodes)) if caddy else None
        yield Cluster(store, nodes, proxy)
