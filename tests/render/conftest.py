"""Headless browsers. Playwright cannot drive a stock Firefox, so that one is spoken to in BiDi."""

import json
import os
import shutil
import subprocess
import time

import pytest
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

HEIGHT = 700
PATIENCE = 120  # seconds


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"{names[0]} is not on PATH, so the reports were not opened in it")


class ChromiumTab:
    def __init__(self, page):
        self._page = page
        self.evaluate = page.evaluate
        self.click_at = page.mouse.click

    def open(self, address, width):
        self._page.set_viewport_size({"width": width, "height": HEIGHT})
        self._page.goto(address)


class FirefoxTab:
    def __init__(self, socket):
        self._socket, self._sent = socket, 0
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE))).get("id") != self._sent:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address, width):
        viewport = {"width": width, "height": HEIGHT}
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)
        self._send("browsingContext.navigate", context=self._context, url=address, wait="complete")

    def evaluate(self, expression):
        reply = self._send(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then(v => JSON.stringify(v ?? null))",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._context, actions=[mouse])


@pytest.fixture(scope="module")
def chromium():
    program = installed("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def chromium_tab(chromium):
    return ChromiumTab(chromium.new_page())


@pytest.fixture(scope="module")
def firefox_tab(tmp_path_factory):
    program = installed("firefox-esr", "firefox")
    profile = tmp_path_factory.mktemp("firefox")
    flags = ["--headless", "--no-remote", "--offline", "--remote-debugging-port=0"]
    environment = {**os.environ, "HOME": str(profile)}
    with subprocess.Popen([program, *flags, "--profile", profile], env=environment) as process:
        try:
            with connect(announced(profile, process), proxy=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()


def announced(profile, process):
    """Firefox takes a free port, and writes it into the profile."""
    note, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + PATIENCE
    while not (note.exists() and note.read_text().rstrip().endswith("}")):
        assert process.poll() is None, "Firefox ended"
        assert time.monotonic() < deadline, "Firefox did not start"
        time.sleep(0.1)
    return "ws://{ws_host}:{ws_port}/session".format(**json.loads(note.read_text()))


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request):
    return request.getfixturevalue(f"{request.param}_tab")
