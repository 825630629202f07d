"""Works a stock Firefox through WebDriver BiDi. Playwright needs a patched one of its own."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.browser.driver import HOST, IS_SETTLED, PATIENCE, PROJECTOR

# Looks inside the canvas's shadow root too.
FIND = """(selector) => [document, ...[...document.querySelectorAll("*")].flatMap(
  (it) => it.shadowRoot ?? [])].flatMap((root) => [...root.querySelectorAll(selector)])"""
RIGHT_ARROW, HOME = "\ue014", "\ue011"


def find_firefox():
    names = [os.environ.get("DTREE_FIREFOX"), "firefox-esr", "firefox"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def firefox(folder):
    """Start Firefox with its profile and its downloads in `folder`, and yield its one tab."""
    preferences = {
        "browser.download.folderList": 2,  # the folder that follows
        "browser.download.dir": str(folder),
        "browser.download.alwaysOpenPanel": False,
        "network.dns.disabled": True,  # nothing leaves this computer
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = [find_firefox(), "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    log = folder / "firefox.log"
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            port = until(lambda: re.search(r"BiDi listening on ws://.*:(\d+)", log.read_text()))[1]
            with connect(f"ws://{HOST}:{port}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def until(condition):
    """Return the first true value that `condition` gives."""
    deadline = time.monotonic() + PATIENCE / 2
    while not (value := condition()):
        assert time.monotonic() < deadline, "Firefox was waited for in vain"
        time.sleep(0.1)
    return value


class Tab:
    def __init__(self, socket):
        self.socket, self.ids, self.errors = socket, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": PROJECTOR[0], "height": PROJECTOR[1]}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def send(self, method, **parameters):
        number = next(self.ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self.socket.recv(PATIENCE))).get("id") != number:
            if answer["params"].get("type") == "javascript":  # an error that nothing caught
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def remote(self, expression):
        target = {"context": self.context}
        answer = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, expression):
        return json.loads(self.remote(f"JSON.stringify(({expression}) ?? null)")["value"])

    def each(self, selector, function):
        """Return what a JavaScript function gives for each element that matches."""
        return self.evaluate(f"({FIND})({json.dumps(selector)}).map({function})")

    def go_to(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def open(self, url):
        self.go_to(url)
        self.settle()

    def settle(self):
        until(lambda: self.evaluate(f"({IS_SETTLED})()"))

    def upload(self, path):
        until(lambda: self.each("input[type=file]", "() => true"))
        box = {"sharedId": self.remote("document.querySelector('input[type=file]')")["sharedId"]}
        self.send("input.setFiles", context=self.context, element=box, files=[str(path)])

    def press(self, key):
        self._perform("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    def drag(self, selector, *shares):
        """Press the mouse at the first share of an element's width, and let go at the last."""
        boxes = until(lambda: self.each(selector, "(it) => it.getBoundingClientRect()"))
        box = boxes[0]
        y = round(box["y"] + box["height"] / 2)
        first, *moves = (
            {"type": "pointerMove", "x": round(box["x"] + share * box["width"]), "y": y}
            for share in shares
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [first, down, *moves, up])

    def click(self, selector):
        self.drag(selector, 0.5)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])
