"""Firefox and WebKitGTK, which Playwright cannot drive as the system ships them."""

import json
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from websockets.sync.client import connect

from support.browsers import firefox_on_path, webkit_on_path

PATIENCE = 120  # seconds: a limit for hangs
_NO_PROXY_NO_PINGS = {"network.proxy.type": 0, "network.dns.disabled": True}
# Resolves once the selector matches, and clicks it if asked.
_REACH = """new Promise((done) => {
  const find = () => document.querySelector(%s);
  const look = () => (find() ? done(find()) : setTimeout(look, 50));
  look();
}).then((element) => (%s && element.click(), element.textContent))"""


class Tab:
    def reach(self, selector, click=False):
        """The text of the first match, once there is one."""
        return self.evaluate(_REACH % (json.dumps(selector), json.dumps(click)))


class FirefoxTab(Tab):
    """Through Firefox's own WebDriver BiDi socket."""

    def __init__(self, socket):
        self.socket = socket
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.tab}
        done = self.call("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return done["result"].get("value")


class WebKitTab(Tab):
    """Through WebKitWebDriver."""

    def __init__(self, port):
        self.port, self.session = port, "/session"
        wanted = {"timeouts": {"script": 1000 * PATIENCE}}
        self.session += "/" + self.call("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def call(self, path, **params):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE + 5)) as connection:
            connection.request("POST", self.session + path, json.dumps(params))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def go(self, url):
        self.call("/url", url=url)

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])


@contextmanager
def _running(*command, **options):
    """A program, which is ended along with all that it started."""
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGTERM)
            process.terminate()


@contextmanager
def firefox(folder):
    settings = (
        f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _NO_PROXY_NO_PINGS.items()
    )
    (folder / "user.js").write_text("\n".join(settings))
    options = "--headless", "--profile", folder, "--remote-debugging-port", "0"
    with _running(firefox_on_path(), *options, stderr=subprocess.PIPE) as process:
        address = next(at[0] for line in process.stderr if (at := re.search(r"ws://\S+", line)))
        with connect(f"{address}/session", proxy=None) as socket:
            yield FirefoxTab(socket)


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a screen of its own."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with _running("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", **quiet) as screen:
        given = {"PATH": os.environ["PATH"], "HOME": str(folder), "NO_AT_BRIDGE": "1"}
        given["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        with _running(webkit_on_path(), f"--port={port}", env=given, **quiet) as driver:
            while driver.poll() is None and not _is_listening(port):
                time.sleep(0.05)
            yield WebKitTab(port)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
