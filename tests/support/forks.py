"""`parlour` without the time of its imports, which is most of what a start costs.

One process imports it, and forks for each command. A fork runs the installed script with its own
arguments, environment and files, and ends as any process does.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

PARLOUR = str(Path(sys.executable).with_name("parlour"))


def _read_at_import(env):
    return {k: v for k, v in env.items() if not k.startswith(("PARLOUR_", "PYTEST_"))}


IMPORTED_UNDER = _read_at_import(os.environ)


def start(command, env, out, errors):
    """A Popen, or for `parlour` in the usual environment, as much of one as tests use."""
    is_usual = command[0] == PARLOUR and _read_at_import(env) == IMPORTED_UNDER
    if is_usual and sys.platform == "linux":
        return Fork(command, env, out, errors)
    return subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=errors)


@cache
def _forker():
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command = [sys.executable, "-P", __file__]
        process = subprocess.Popen(command, env=IMPORTED_UNDER, stdin=theirs)
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


class Fork:
    def __init__(self, command, env, out, errors):
        self.args, self.returncode = command, None
        self._news, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            order = json.dumps([command, env, str(Path.cwd())]).encode()
            socket.send_fds(_forker(), [order], [out.fileno(), errors.fileno(), theirs.fileno()])
        self.pid = int(self._news.recv(32))

    def wait(self, timeout=None):
        if self.returncode is None:
            ended = select.poll()
            ended.register(self._news, select.POLLIN)
            if not ended.poll(timeout and timeout * 1000):
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._news:
                self.returncode = int(self._news.recv(32))
        return self.returncode

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _fork_for_each_order():
    """Returns only in a fork, with its order and its files."""
    orders = socket.socket(fileno=0)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        order, files, _, _ = socket.recv_fds(orders, 1 << 20, 3)
        if not order:
            sys.exit()
        if not os.fork():
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.dup2(os.open(os.devnull, os.O_RDONLY), orders.detach())
            return json.loads(order), files
        for file in files:
            os.close(file)


def _fork_and_report(news):
    """Only a parent learns how a process ended, so one stays behind to pass that on."""
    if pid := os.fork():
        with suppress(OSError):
            os.write(news, b"%d" % pid)
            os.write(news, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)


if __name__ == "__main__":
    for module in ("parlour.cli.main", "parlour.cli.launch"):
        importlib.import_module(module)
    gc.freeze()
    (sys.argv, env, folder), (out, errors, news) = _fork_for_each_order()
    os.dup2(out, 1)
    os.dup2(errors, 2)
    _fork_and_report(news)
    for file in (out, errors, news):
        os.close(file)
    os.environ.update(env)
    os.chdir(folder)
    runpy.run_path(PARLOUR, run_name="__main__")
