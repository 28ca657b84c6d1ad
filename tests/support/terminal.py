"""`parlour play` on a real pseudo-terminal."""

import os
import re
import select
import subprocess
import sys

from tests.support.processes import PARLOUR, PATIENCE, clean_environment

CONTROL_CODES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|\r")
# Only a controlling terminal turns Ctrl-C into a signal.
TAKE_TERMINAL = (
    "import os, signal, sys; os.login_tty(0); signal.signal(signal.SIGINT, signal.SIG_DFL); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)


class Terminal:
    def __init__(self, data, *words, **env):
        self._keyboard, far_end = os.openpty()
        env = clean_environment(PARLOUR_DATA=str(data), TERM="xterm-256color", COLUMNS="200") | env
        env.pop("NO_COLOR", None)
        command = [sys.executable, "-S", "-c", TAKE_TERMINAL, PARLOUR, "play", *words]
        self.process = subprocess.Popen(command, stdin=far_end, env=env)
        os.close(far_end)
        self.raw = b""
        self._seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)

    @property
    def text(self):
        return CONTROL_CODES.sub("", self.raw.decode(errors="replace"))

    def _read(self):
        assert select.select([self._keyboard], [], [], PATIENCE)[0], f"silence after:\n{self.text}"
        try:
            more = os.read(self._keyboard, 65536)
        except OSError:  # The program has ended.
            more = b""
        self.raw += more
        return more

    def expect(self, words):
        """Waits for the words to be printed after those that were expected last."""
        while (at := self.text.find(words, self._seen)) < 0:
            assert self._read(), f"{words!r} is not in:\n{self.text}"
        self._seen = at + len(words)

    def press(self, keys):
        os.write(self._keyboard, keys.encode())

    def answer(self, prompt, line):
        self.expect(prompt)
        self.press(line + "\n")

    def exit_status(self):
        while self._read():
            pass
        assert "Traceback" not in self.text
        return self.process.wait(PATIENCE)
