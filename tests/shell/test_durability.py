import errno
import os
import threading
import time
from contextlib import contextmanager

import pytest
from typer.testing import CliRunner

from blockwright.core.sandbox import truth
from blockwright.shell.api import Problem, Refusal, play
from blockwright.shell.cli.commands import app
from blockwright.shell.problems import sole
from tests.shell.running import FLAT, Http, process, serving, until
from tests.shell.servers import flat_sandbox, reserved

PLANKS = {"skill": "craft", "item": "oak_planks", "count": 4}


def held(http, item):
    """By the server's count."""
    answer = http.post("/command", cmd=f"execute if items entity Wright container.* {item}")
    return int(answer["output"].split()[-1]) if answer["success"] else 0


def test_killed_again_and_again_while_crafting(tmp_path):
    http, accepted = Http(tmp_path), []
    start = ["serve", "--data", tmp_path, "--port", 0, "--flat", "--speed", 5, "--latency", 100]
    for life, ticks in enumerate([2, 5, 16]):
        with process(*start):
            http.joined()
            if life == 0:
                http.command("give Wright oak_log 64")
                second = CliRunner().invoke(app, list(map(str, start))).exception
                assert "Another Blockwright process is writing to" in str(sole(second))
            for task in accepted:
                if http.tool("mc_queue", action="get", task=task)["status"] == "paused":
                    http.tool("mc_queue", action="resume", task=task)
            answer = http.tool(
                "mc_do", steps=[PLANKS] * 3, queue="append", request_key=f"life {life}"
            )
            accepted.append(answer["task"])
            # Each answer forces a write, so what survives ends in the middle of a craft.
            end = http.get("/status")["tick"] + ticks
            while http.get("/status")["tick"] < end:
                http.tool("mc_queue")

    with serving(tmp_path, speed="max") as http:
        assert http.joined().tool("mc_do", steps=[PLANKS] * 3, request_key="life 1")["task"] == 2
        for task in accepted:
            if http.tool("mc_queue", action="get", task=task)["status"] == "paused":
                http.tool("mc_queue", action="resume", task=task)
        assert [http.tool("mc_wait", task=task)["status"] for task in accepted] == ["done"] * 3
        assert (held(http, "oak_log"), held(http, "oak_planks")) == (55, 36)
        assert http.tool("mc_bag")["items"] == {"oak_log": 55, "oak_planks": 36}


def test_the_stored_world_comes_back_and_is_never_swapped(tmp_path):
    with play(data=tmp_path, seed=7, **FLAT) as agent:
        agent.command("setblock 3 64 3 gold_block")
    with pytest.raises(Problem, match=r"\(a flat world, seed 7\), so --seed 8 cannot apply"):
        play(data=tmp_path, seed=8).__enter__()
    with play(data=tmp_path, speed="max", view_distance=2) as agent:
        assert agent.command("execute if block 3 64 3 gold_block").success


class Disk:
    """Stands between the journal and fsync."""

    def __init__(self, monkeypatch):
        self.room, self.quick = True, threading.Event()
        self.quick.set()
        sync = os.fsync

        def fsync(descriptor):
            self.quick.wait(30)
            if not self.room:
                raise OSError(errno.ENOSPC, "No space left on device")
            sync(descriptor)

        monkeypatch.setattr(os, "fsync", fsync)

    @contextmanager
    def stalling(self):
        self.quick.clear()
        try:
            yield
        finally:
            self.quick.set()


def test_a_full_disk_refuses_the_task_and_play_goes_on_when_there_is_room(tmp_path, monkeypatch):
    disk = Disk(monkeypatch)
    with play(data=tmp_path, **FLAT) as agent:
        agent.command("give Wright oak_log 5")
        assert agent.finish(PLANKS).task == 1
        disk.room = False
        for _ in range(2):
            with pytest.raises(Refusal, match="No space left on device") as refused:
                agent.do(PLANKS, wait=10)
            assert refused.value.code == "STORAGE_FAILED"
        assert "No space left" in agent.status().text
        disk.room = True
        agent.wait(timeout=5)
        assert agent.bag().items == {"oak_log": 4, "oak_planks": 4}
        assert agent.finish(PLANKS).task == 2
    replayed = CliRunner().invoke(
        app, ["replay", str(tmp_path), "--verify"], catch_exceptions=False
    )
    assert replayed.exit_code == 0, replayed.output


def test_on_a_server_a_task_waits_for_a_slow_disk_and_the_tick_does_not(
    game, tmp_path, monkeypatch
):
    disk, answers = Disk(monkeypatch), []
    walk = {"steps": [{"skill": "goto", "at": [9, 64, 0]}]}
    with (
        reserved() as (sock, address),
        flat_sandbox(game, sock) as (sandbox, _),
        serving(tmp_path, server=address) as http,
    ):
        http.joined()
        asking = threading.Thread(
            target=lambda: answers.append(http.request("POST", "/tools/mc_do", json=walk))
        )
        with disk.stalling():
            asking.start()
            until(lambda: http.get("/player")["position"][0] > 2)
            assert answers == []
            disk.room = False
        asking.join()
        assert answers[0].json()["error"]["code"] == "STORAGE_FAILED"
        disk.room = True
        http.tool("mc_queue")
        time.sleep(0.3)
        assert http.joined().get("/player")["position"] == [0.5, 64, 0.5]
        assert truth.position(sandbox.server, "Wright") == (0.5, 64, 0.5)


def test_on_a_server_no_block_is_dug_before_the_attempt_is_on_disk(game, tmp_path, monkeypatch):
    disk, cell = Disk(monkeypatch), (2, 64, 0)
    dig = {"skill": "excavate", "shape": "box", "anchors": [cell, cell]}
    with (
        reserved() as (sock, address),
        flat_sandbox(game, sock) as (sandbox, command),
        serving(tmp_path, server=address) as http,
    ):
        http.joined()
        command("setblock 2 64 0 slime_block")
        task = http.tool("mc_do", steps=[{"skill": "wait", "seconds": 1}, dig])["task"]
        with disk.stalling():
            end = http.get("/status")["tick"] + 35
            until(lambda: http.get("/status")["tick"] >= end)
            assert truth.block(sandbox.server, cell) == "slime_block"
        assert http.tool("mc_wait", task=task)["status"] == "done"
        assert truth.block(sandbox.server, cell) == "air"


def test_a_fault_in_a_tick_goes_back_to_the_journal(tmp_path, monkeypatch, capsys):
    with play(data=tmp_path, **FLAT) as agent:
        agent.command("give Wright oak_log 2")
        task = agent.do(PLANKS).task
        with monkeypatch.context() as patch:
            patch.setattr("blockwright.core.sandbox.server.tick", lambda _: 1 / 0)
            with pytest.raises(Refusal, match="ZeroDivisionError") as refused:
                agent.wait(task=task)
        assert refused.value.code == "INTERNAL"
        assert agent.queue("get", task).status == "paused"
        agent.queue("resume", task)
        assert agent.wait(task=task).status == "done"
        assert agent.bag().items == {"oak_log": 1, "oak_planks": 4}
    assert "Traceback" in capsys.readouterr().err
