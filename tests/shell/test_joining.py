import json
import os
import re
import signal
import socket
from subprocess import PIPE

import pytest

from tests.shell.running import PATIENCE, process, refusal, serving, until
from tests.shell.servers import doorman, flat_sandbox, reserved

OURS = {"name": "1.20.6", "protocol": 766}
NOT_LISTED = {"text": "", "extra": [{"translate": "multiplayer.disconnect.not_whitelisted"}]}
ENCRYPT = {"serverId": "", "publicKey": b"k", "verifyToken": b"t", "shouldAuthenticate": True}


def reason(http, words):
    """The status once it has these words."""
    return until(lambda: words in (text := http.get("/status")["text"]) and text, 20)


def test_a_server_that_is_down_then_appears_then_restarts(game, tmp_path):
    with reserved() as (sock, address), serving(tmp_path, server=address) as http:
        assert f"Nothing is listening at {address}" in reason(http, address)
        status = http.get("/status")
        assert (status["linked"], status["inWorld"]) == (False, False)
        assert "command" not in status["traits"]
        assert refusal(http.request("GET", "/player")) == (409, "NOT_IN_WORLD")
        for path in ("/command", "/tick/freeze"):
            assert refusal(http.request("POST", path)) == (501, "TRAIT_UNAVAILABLE")
        assert http.tool("mc_help")["text"]
        with flat_sandbox(game, sock):
            task = http.joined().tool("mc_do", steps=[{"skill": "wait", "seconds": 30}])["task"]
        assert http.tool("mc_wait", task=task)["status"] == "cancelled"
        with flat_sandbox(game, sock):
            assert http.joined().get("/player")["position"] == [0.5, 64, 0.5]


@pytest.mark.parametrize(
    ("version", "login_answer", "words"),
    [
        ({"name": "Paper 1.21.4", "protocol": 769}, None, ("Paper 1.21.4", "1.20.6")),
        (OURS, ("encryption_begin", ENCRYPT), ("online-mode",)),
        (OURS, ("disconnect", {"reason": json.dumps(NOT_LISTED)}), ("not white-listed",)),
        (None, ("disconnect", {"reason": '"Closed for repairs"'}), ("Closed for repairs",)),
    ],
    ids=["another version", "online mode", "whitelist", "no version in the ping"],
)
def test_a_server_that_will_not_have_us_is_explained(game, tmp_path, version, login_answer, words):
    with (
        reserved() as (sock, address),
        doorman(game, sock, version, login_answer),
        serving(tmp_path, server=address) as http,
    ):
        text = reason(http, words[0])
    assert all(word in text for word in words)


def test_a_name_that_does_not_resolve(tmp_path, monkeypatch):
    resolve = socket.getaddrinfo

    def without_dns(host, *rest, **named):
        if host in ("play.invalid", b"play.invalid"):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return resolve(host, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", without_dns)
    with serving(tmp_path, server="play.invalid") as http:
        assert "does not resolve" in reason(http, "play.invalid")


@pytest.mark.skipif(os.name != "posix", reason="signals are POSIX")
def test_two_agents_meet_in_the_sandbox_command(tmp_path):
    start = ["sandbox", "--flat", "--port", 0, "--rcon-port", 0, "--latency", 100]
    with process(*start, stdout=PIPE, text=True) as child:
        address = re.search(r"127\.0\.0\.1:\d+", child.stdout.readline())[0]
        rcon, password = re.search(r"on (\S+) \(password (\w+)", child.stdout.readline()).groups()
        common = {"server": address, "view_distance": 2}
        with (
            serving(tmp_path / "a", name="Ada", rcon=rcon, rcon_password=password, **common) as ada,
            serving(tmp_path / "b", name="Bo", **common) as bo,
        ):
            bo.joined()
            assert ada.joined().command("give Bo apple 2") == "Gave 2 [Apple] to Bo"
            assert ada.post("/command", cmd="give Cy apple")["success"] is False
            ada.tool("mc_do", steps=[{"skill": "chat", "text": "hello"}], wait=10)
            until(lambda: {"sender": "Ada", "text": "hello"} in bo.get("/chat/tail")["lines"], 20)
            assert bo.tool("mc_bag")["items"] == {"apple": 2}
        child.send_signal(signal.SIGINT)
        assert child.wait(PATIENCE) == 0
