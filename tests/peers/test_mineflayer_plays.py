"""A client that we did not write plays in the sandbox over TCP, judged by what the server holds."""

import json
import subprocess
from functools import partial

import pytest
import trio

from blockwright.core.sandbox import truth
from blockwright.core.sandbox.server import Options, new_server
from blockwright.shell.sandbox_host import SandboxHost
from tests.outside import PEERS, node

NAME = "Flayer"


async def test_mineflayer_goes_from_a_log_to_an_ingot(game, nursery):
    program = node()
    host = SandboxHost(game, new_server(game, Options(flat=True, view_distance=2)))
    (listener,) = await nursery.start(partial(trio.serve_tcp, host.attend, 0, host="127.0.0.1"))
    nursery.start_soon(host.keep_time, 4)
    script = [program, str(PEERS / "mineflayer_plays.js"), str(listener.socket.getsockname()[1])]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    bot = await nursery.start(partial(trio.run_process, script, check=False, **pipes))

    async def hear(deed, items):
        line = b""
        with trio.fail_after(100):
            while not line.endswith(b"\n"):
                part = await bot.stdout.receive_some()
                assert part, f"mineflayer stopped before it had {deed}"
                line += part
        believed = json.loads(line)
        assert believed["deed"] == deed
        assert believed["position"] == pytest.approx(truth.position(host.server, NAME), abs=1e-3)
        assert believed["items"] == truth.items(host.server, NAME) == items

    async def then(*commands):
        for command in commands:
            await host.command(command)
        await bot.stdin.send_all(b"\n")

    def block(*cell):
        return truth.block(host.server, cell)

    await hear("joined", {})
    await then("setblock 2 64 0 stone", "setblock 8 64 0 oak_log", "setblock 4 64 2 furnace")
    await hear("walked", {})
    assert 4 <= truth.position(host.server, NAME)[0] < 6
    await then()
    await hear("dug", {})
    assert (block(8, 64, 0), truth.drops(host.server)) == ("air", {"oak_log": 1})
    await then()
    await hear("picked up", {"oak_log": 1})
    await then(f"give {NAME} oak_log 2")
    await hear("placed", {"oak_planks": 8})
    assert block(7, 64, 3) == "crafting_table"
    await then()
    await hear("crafted", {})
    assert block(7, 64, -3) == "chest"
    await then(f"give {NAME} raw_iron 8", f"give {NAME} coal 2")
    await hear("stowed", {"raw_iron": 5, "coal": 2})
    assert truth.contents(host.server, (7, 64, -3)) == {"raw_iron": 3}
    await then()
    await hear("smelted", {"raw_iron": 4, "coal": 1, "iron_ingot": 1})
    assert truth.incidents(host.server) == []
    await then()
    assert await bot.wait() == 0
