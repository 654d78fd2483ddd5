import json
import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, asynccontextmanager, suppress
from subprocess import PIPE

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.outside import PEERS, node
from tests.shell.running import BLOCKWRIGHT, FLAT, PATIENCE, Http, Wire, process, serving, until

CRAFT = [{"skill": "craft", "item": "oak_planks", "count": 4}]


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    data = tmp_path_factory.mktemp("mcp")
    with serving(data, **FLAT) as http:
        yield http.joined()


@pytest.fixture
def with_a_log(http):
    """The server, not the receipt, says in the end that the planks were made."""
    http.post("/command", cmd="clear Wright")
    http.command("give Wright oak_log")
    yield
    assert http.command("execute if items entity Wright container.* oak_planks").endswith("4")


@asynccontextmanager
async def python_client(http, transport, mode):
    if transport == "stdio":
        command, *arguments = [*BLOCKWRIGHT, "serve", "--stdio", "--data", str(http.data)]
        server = StdioServerParameters(command=command, args=arguments, env=dict(os.environ))
        async with Client(server, mode=mode) as client:
            yield client
    else:
        bearer = {"Authorization": f"Bearer {http.token('agent')}"}
        async with (
            httpx2.AsyncClient(headers=bearer, trust_env=False, timeout=PATIENCE) as web,
            Client(streamable_http_client(f"{http.url}/mcp", http_client=web), mode=mode) as client,
        ):
            yield client


@pytest.mark.parametrize(
    ("transport", "mode"), [("stdio", "auto"), ("http", "auto"), ("http", "legacy")]
)
async def test_the_python_client_gets_a_receipt(http, with_a_log, transport, mode):
    async with python_client(http, transport, mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert "mc_do" in client.instructions
        assert tools["mc_bag"].annotations.read_only_hint is True
        assert tools["mc_do"].annotations.destructive_hint is True
        accepted = await client.call_tool("mc_do", {"steps": CRAFT})
        task = int(re.search(r"#(\d+)", accepted.content[0].text)[1])
        receipt = await client.call_tool("mc_wait", {"task": task})
        refusal = await client.call_tool("mc_do", {"steps": [{"skill": "fly"}]})
        assert [result.is_error for result in (accepted, receipt, refusal)] == [False, False, True]
        assert "oak_planks" in receipt.content[0].text
        status, events = [
            json.loads((await client.read_resource(resource.uri)).contents[0].text)
            for resource in (await client.list_resources()).resources
        ]
        assert status["inWorld"] is True
        assert any(f"#{task}" in event["text"] for event in events["events"])


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_the_typescript_client_gets_a_receipt(http, with_a_log, transport):
    target = {
        "stdio": [*BLOCKWRIGHT, "serve", "--stdio", "--data", http.data],
        "http": [f"{http.url}/mcp", http.token("agent")],
    }[transport]
    script = [node(), PEERS / "mcp_client.js", json.dumps(CRAFT), transport, *target]
    seen = json.loads(subprocess.check_output(script, timeout=PATIENCE))
    assert {"mc_do", "mc_wait", "mc_check", "mc_help"} <= set(seen["tools"])
    assert seen["errors"] == [False, False, True]
    assert "oak_planks" in seen["receipt"]


@pytest.mark.skipif(os.name != "posix", reason="signals are POSIX")
def test_a_second_stdio_serve_attaches_and_takes_over_though_the_port_is_taken(tmp_path):
    start = ["serve", "--stdio", "--data", tmp_path, "--flat", "--speed", "max"]
    http = Http(tmp_path)
    with ExitStack() as held:
        with suppress(OSError):
            held.enter_context(socket.create_server(("127.0.0.1", 8765)))
        first = held.enter_context(process(*start, stdin=PIPE, stdout=PIPE))
        owner = Wire(first)
        http.joined().command("give Wright oak_log")
        assert not http.url.endswith(":8765")
        with process(*start, stdin=PIPE, stdout=PIPE) as second:
            guest = Wire(second)
            assert "#1" in guest.tool("mc_do", steps=CRAFT, wait=20, request_key="planks")
            assert "oak_planks" in owner.tool("mc_bag")

            first.send_signal(signal.SIGTERM)
            assert (first.wait(PATIENCE), first.stdout.read()) == (0, b"")
            assert "#1" in guest.tool("mc_do", steps=CRAFT, request_key="planks")
            assert http.tool("mc_bag")["items"] == {"oak_planks": 4}

            second.stdin.close()
            assert (second.wait(PATIENCE), second.stdout.read()) == (0, b"")
    assert until(lambda: not (tmp_path / "serve.json").exists())
