"""Headless Chromium, driven through chromedriver's WebDriver protocol."""

import http.client
import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
FLAGS += ["--disable-component-update", "--disable-sync", "--window-size=1400,900"]
if os.geteuid() == 0:
    FLAGS.append("--no-sandbox")  # Chromium refuses to start as root otherwise


class Browser:
    def __init__(self, port: int) -> None:
        self._driver = http.client.HTTPConnection("127.0.0.1", port, timeout=300)
        self._session = "/session"
        wanted = {"goog:chromeOptions": {"args": FLAGS}, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self._session += "/" + self.command("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def command(self, path: str, method: str = "POST", **arguments: object) -> Any:
        self._driver.request(method, self._session + path, json.dumps(arguments) if method == "POST" else None)
        response = self._driver.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(f"chromedriver: {value['message']}")
        return value

    def close(self) -> None:
        self.command("", "DELETE")
        self._driver.close()

    def evaluate(self, expression: str) -> Any:
        return self.command("/execute/sync", script=f"return {expression}", args=[])

    def wait_for(self, expression: str, seconds: float = 120) -> None:
        deadline = time.monotonic() + seconds
        while not self.evaluate(expression):
            if time.monotonic() > deadline:
                raise TimeoutError(f"still false: {expression}")
            time.sleep(0.2)

    def type_into(self, selector: str, text: str) -> None:
        (element,) = self.command("/element", using="css selector", value=selector).values()
        self.command(f"/element/{element}/click")
        self.command(f"/element/{element}/value", text=text)


@contextmanager
def chromium() -> Iterator[Browser]:
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            announcements = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout or [])
            with closing(Browser(int(next(filter(None, announcements))[1]))) as browser:
                yield browser
        finally:
            driver.terminate()
