"""Debian's Firefox and WebKit. Playwright drives only its own builds of them, and Selenium needs a
geckodriver, which Debian lacks. So each is spoken to in its standard protocol."""

import base64
import io
import itertools
import json
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, contextmanager

import httpx
from PIL import Image, ImageChops
from websockets.sync.client import connect

from tests.support.processes import PATIENCE, Process, free_port, program

# These keep Firefox off the network, and its scrollbars as wide as a desktop's.
FIREFOX_SETTINGS = {
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "widget.gtk.overlay-scrollbars.enabled": False,
}
KEEP_PAINTING = """setInterval(({style}) => {
    style.outline = style.outline ? '' : '1px solid transparent';
}, 100, document.documentElement)"""


def share_changed(before, after):
    """The share of two pictures' pixels that differ plainly."""
    counts = ImageChops.difference(before, after).convert("L").histogram()
    return sum(counts[24:]) / sum(counts)


class Listener(Process):
    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Window(ABC):
    @abstractmethod
    def goto(self, url): ...

    @abstractmethod
    def evaluate(self, expression):
        """The value of a JavaScript expression, which may be a promise."""

    @abstractmethod
    def perform(self, actions): ...

    @abstractmethod
    def capture(self):
        """The window's contents, as a PNG in base 64."""

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}"
            time.sleep(0.05)
        return value

    def box(self, selector):
        """Left, top, right and bottom, once there is such an element."""
        found = f"document.querySelector({json.dumps(selector)})?.getBoundingClientRect()"
        box = self.wait_for(f"{found}.toJSON()")
        return [round(box[side]) for side in ("left", "top", "right", "bottom")]

    def point(self, x, y, *then):
        steps = [{"type": "pointerMove", "x": x, "y": y}, *then]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def click(self, selector):
        left, top, right, bottom = self.box(selector)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.point((left + right) // 2, (top + bottom) // 2, *press)

    def picture(self):
        return Image.open(io.BytesIO(base64.b64decode(self.capture()))).convert("RGB")


class Firefox(Window):
    """By WebDriver BiDi."""

    def __init__(self, link, size):
        self.link, self.ids = link, itertools.count()
        self.call("session.new", capabilities={})
        self.tab = {"context": self.call("browsingContext.create", type="tab")["context"]}
        self.call("browsingContext.setViewport", viewport=size, **self.tab)

    def call(self, method, **params):
        self.link.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.link.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def evaluate(self, expression):
        as_json = f"Promise.resolve({expression}).then(value => JSON.stringify(value ?? null))"
        answer = self.call(
            "script.evaluate", expression=as_json, target=self.tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self.call("input.performActions", actions=actions, **self.tab)

    def capture(self):
        return self.call("browsingContext.captureScreenshot", **self.tab)["data"]


class WebKit(Window):
    """By WebDriver. The driver finds its own MiniBrowser."""

    def __init__(self, http, size):
        self.http, self.session = http, "/session"
        self.session += "/" + self.call("POST", "", capabilities={})["sessionId"]
        self.call("POST", "/window/rect", **size)

    def call(self, method, path, **fields):
        answer = self.http.request(method, self.session + path, json=fields or None)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self.call("POST", "/url", url=url)

    def evaluate(self, expression):
        return self.call("POST", "/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self.call("POST", "/actions", actions=actions)

    def capture(self):
        # The driver waits for the next frame, which a page at rest would never paint.
        timer = self.evaluate(KEEP_PAINTING)
        picture = self.call("GET", "/screenshot")
        self.evaluate(f"clearInterval({timer})")
        return picture


@contextmanager
def firefox(folder, size):
    path, port = program("firefox-esr", "firefox"), free_port()
    settings = (f'user_pref("{name}", {json.dumps(to)});' for name, to in FIREFOX_SETTINGS.items())
    (folder / "user.js").write_text("\n".join(settings))
    command = [path, "--headless", "--profile", folder, "--remote-debugging-port", port]
    with Listener(command, port, {"HOME": str(folder)}) as browser:
        # The port opens a moment before the protocol is served on it.
        deadline = time.monotonic() + PATIENCE
        while "BiDi listening" not in browser.output() and time.monotonic() < deadline:
            time.sleep(0.05)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as link:
            yield Firefox(link, size)


@contextmanager
def virtual_screen():
    """The name of a display."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder, size):
    path, port = program("WebKitWebDriver"), free_port()
    with ExitStack() as stack:
        env = {"DISPLAY": stack.enter_context(virtual_screen()), "HOME": str(folder)}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # It is slow without a graphics card.
        driver = stack.enter_context(Listener([path, f"--port={port}"], port, env))
        http = httpx.Client(base_url=driver.url, trust_env=False, timeout=PATIENCE)
        window = WebKit(stack.enter_context(http), size)
        stack.callback(window.call, "DELETE", "")
        yield window
