"""The system's own Firefox and WebKitGTK, by the W3C's protocols, since Playwright drives only its own builds of them.

Each driver can `visit` a link, `evaluate` an expression to a string, and `perform` the actions of a mouse or keyboard.
"""

import asyncio
import itertools
import json
import os
import shutil
import signal
import subprocess
import urllib.error
import urllib.request
from contextlib import asynccontextmanager, contextmanager

import pytest
from websockets.asyncio.client import connect

from tests.e2e.screens import LAN_NAME
from tests.harness import eventually, free_port, listening

_FIREFOX_PREFERENCES = {
    # Any other name fails to resolve, so Firefox reaches none of its own services.
    "network.dns.localDomains": LAN_NAME,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def _running(command, home):
    """With its children, which all end with it."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    }
    with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


class Firefox:
    """WebDriver BiDi."""

    host = LAN_NAME

    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()

    @classmethod
    @asynccontextmanager
    async def launched(cls, home):
        if not (program := shutil.which("firefox-esr")):
            pytest.skip("Firefox ESR is not installed")
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _FIREFOX_PREFERENCES.items())
        (home / "user.js").write_text("".join(lines))
        port, ready = free_port(), home / "WebDriverBiDiServer.json"
        with _running(
            [program, "--headless", "--no-remote", "--profile", home, f"--remote-debugging-port={port}"], home
        ):
            await eventually(ready.exists, 120)
            async with connect(
                f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, ping_interval=None, open_timeout=None
            ) as socket:
                self = cls(socket)
                await self._call("session.new", capabilities={})
                self._tab = (await self._call("browsingContext.create", type="tab"))["context"]
                yield self

    async def _call(self, method, **params):
        await self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(await self._socket.recv())
        assert "result" in reply, reply
        return reply["result"]

    async def visit(self, link):
        await self._call("browsingContext.navigate", context=self._tab, url=link, wait="complete")

    async def evaluate(self, expression):
        done = await self._call(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False
        )
        assert done["type"] == "success", done
        return done["result"]["value"]

    async def perform(self, source):
        await self._call("input.performActions", context=self._tab, actions=[source])


class WebKit:
    """WebDriver over HTTP. It has no headless mode, so it gets a virtual screen."""

    host = "127.0.0.1"  # it has no setting for a name of our own

    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}/session"

    @classmethod
    @asynccontextmanager
    async def launched(cls, home):
        if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
            pytest.skip("WebKitGTK's driver or Xvfb is not installed")
        for toolkit in ("gtk-3.0", "gtk-4.0"):  # this is where it reads prefers-reduced-motion
            (settings := home / ".config" / toolkit).mkdir(parents=True)
            (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations = false\n")
        port, display = free_port(), home / "display"
        screen = f"exec Xvfb -displayfd 1 -nolisten unix -screen 0 1280x900x24 > '{display}'"
        with _running(["sh", "-c", screen], home):
            number = await eventually(lambda: display.exists() and display.read_text().strip(), 120)
            with _running(["env", f"DISPLAY=:{number}", "WebKitWebDriver", f"--port={port}"], home):
                await eventually(lambda: listening(port), 120)
                self = cls(port)
                self._url += "/" + (await self._call("", capabilities={}))["sessionId"]
                yield self

    async def _call(self, path, **params):
        def post():
            try:
                with urllib.request.urlopen(self._url + path, json.dumps(params).encode(), timeout=120) as reply:
                    return json.load(reply)["value"]
            except urllib.error.HTTPError as error:
                raise AssertionError(error.read()) from None

        return await asyncio.to_thread(post)

    async def visit(self, link):
        await self._call("/url", url=link)

    async def evaluate(self, expression):
        return await self._call("/execute/sync", script=f"return {expression}", args=[])

    async def perform(self, source):
        await self._call("/actions", actions=[source])
