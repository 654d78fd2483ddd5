"""Ways to run Blockwright in a test: as a process, or in a thread where that proves as much."""

import json
import os
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager
from functools import partial

import httpx2
import trio
from anyio.from_thread import start_blocking_portal

from blockwright.shell import access
from blockwright.shell.runtime.opening import opened
from blockwright.shell.serve import host
from blockwright.shell.settings import Sources

BLOCKWRIGHT = [sys.executable, "-m", "blockwright.shell"]
FLAT = {"flat": True, "speed": "max", "view_distance": 2}
PATIENCE = 90


def until(condition, seconds=PATIENCE):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "gave up waiting"
        time.sleep(0.03)
    return result


def run(*arguments, **variables):
    return subprocess.run(
        [*BLOCKWRIGHT, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        env=os.environ | variables,
    )


@contextmanager
def process(*arguments, **options):
    with subprocess.Popen([*BLOCKWRIGHT, *map(str, arguments)], **options) as child:
        try:
            yield child
        finally:
            child.kill()


class Http:
    """A client of whichever serve holds `data`."""

    _client = httpx2.Client(trust_env=False, timeout=PATIENCE, headers={"Connection": "close"})

    def __init__(self, data):
        self.data = data

    @property
    def url(self):
        return f"http://{until(lambda: access.announced(self.data))}"

    def token(self, role):
        return access.stored_token(self.data, role)

    def request(self, method, path, role="operator", headers=None, **options):
        url = self.url + path
        bearer = {"Authorization": f"Bearer {self.token(role)}"} if role else {}
        return self._client.request(method, url, headers=bearer | (headers or {}), **options)

    def get(self, path, **query):
        return _data(self.request("GET", path, params=query))

    def post(self, path, **body):
        return _data(self.request("POST", path, json=body))

    def tool(self, name, **arguments):
        return self.post(f"/tools/{name}", **arguments)

    def command(self, text):
        answer = self.post("/command", cmd=text)
        assert answer["success"], answer
        return answer["output"]

    def joined(self):
        def in_world():
            try:
                return self.get("/status")["inWorld"]
            except httpx2.TransportError:
                return False

        until(in_world)
        return self


class Wire:
    """JSON-RPC by hand, so that any stray line on stdout fails the test."""

    def __init__(self, child):
        self._child = child
        me = {"name": "test", "version": "1"}
        self.ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=me)
        self._send(method="notifications/initialized")

    def _send(self, **message):
        self._child.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._child.stdin.flush()

    def ask(self, method, **params):
        self._send(id=1, method=method, params=params)
        return json.loads(self._child.stdout.readline())["result"]

    def tool(self, name, **arguments):
        result = self.ask("tools/call", name=name, arguments=arguments)
        assert not result["isError"], result
        return result["content"][0]["text"]


def _data(response):
    answer = response.json()
    assert answer["ok"], answer
    return answer["data"]


def refusal(response):
    answer = response.json()
    assert answer["ok"] is False
    return response.status_code, answer["error"]["code"]


@contextmanager
def in_thread(work):
    """Runs an async function until the block ends."""

    @asynccontextmanager
    async def background():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(work)
            yield
            nursery.cancel_scope.cancel()

    with start_blocking_portal("trio") as portal, portal.wrap_async_context_manager(background()):
        yield portal


@contextmanager
def serving(data, **settings):
    sources = Sources({"data": data, "port": 0, **settings})
    with (
        opened(sources.load()) as runtime,
        in_thread(partial(host, sources, runtime, any_port=False)),
    ):
        yield Http(data)
