import json
import os
import time

import httpx2
import pytest

from tests.shell.running import FLAT, refusal, run, serving, until


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    data = tmp_path_factory.mktemp("http")
    with serving(data, **FLAT) as http:
        yield http.joined()


def test_status_and_routes_describe_this_instance(http):
    status = http.get("/status")
    assert (status["linked"], status["inWorld"], status["sandbox"]) == (True, True, True)
    assert status["traits"] == [
        *("action", "chat", "command", "core", "inventory", "tick", "tools", "world")
    ]
    routes = {route["path"]: route for route in http.get("/meta/routes")["routes"]}
    assert (routes["/command"]["token"], routes["/command"]["available"]) == ("operator", True)
    paths = http.request("GET", "/openapi.json").json()["paths"]
    body = paths["/tools/mc_do"]["post"]["requestBody"]["content"]["application/json"]
    assert "steps" in body["schema"]["properties"]
    assert [field["name"] for field in paths["/world/block"]["get"]["parameters"]] == list("xyz")


@pytest.mark.parametrize(
    ("method", "path", "answers"),
    [
        ("GET", "/status", [401, 200, 200, 200]),
        ("GET", "/player", [401, 200, 200, 200]),
        ("POST", "/tools/mc_bag", [401, 403, 200, 200]),
        ("GET", "/world/block?x=0&y=0&z=0", [401, 403, 403, 200]),
        ("POST", "/command", [401, 403, 403, 400]),
        ("POST", "/tick/step", [401, 403, 403, 200]),
        ("POST", "/mcp", [401, 403, 400, 400]),
    ],
)
def test_each_token_opens_only_its_own_doors(http, method, path, answers):
    roles = (None, "viewer", "agent", "operator")
    assert [http.request(method, path, role).status_code for role in roles] == answers


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX")
def test_tokens_are_private_distinct_and_never_journalled(http):
    tokens = {http.token(role) for role in ("viewer", "agent", "operator")}
    assert len(tokens) == 3
    for path in filter(lambda path: path.is_file(), http.data.rglob("*")):
        if path.suffix == ".token":
            assert path.stat().st_mode & 0o777 == 0o600
        else:
            assert not any(token.encode() in path.read_bytes() for token in tokens)


@pytest.mark.parametrize("path", ["/status", "/mcp"])
@pytest.mark.parametrize(
    ("headers", "answer"),
    [
        ({"Host": "rebound.example"}, (403, "FORBIDDEN")),
        ({"Origin": "http://page.example"}, (403, "FORBIDDEN")),
        ({"Origin": "null"}, (403, "FORBIDDEN")),
        ({"Authorization": "Bearer guess"}, (401, "UNAUTHORIZED")),
        ({"Authorization": "Bearer é".encode()}, (401, "UNAUTHORIZED")),
    ],
)
def test_a_web_page_or_a_wrong_token_is_turned_away(http, path, headers, answer):
    assert refusal(http.request("GET", path, headers=headers)) == answer


@pytest.mark.parametrize(
    ("path", "body", "answer"),
    [
        ("/tools/mc_do", b"{steps", (400, "BAD_REQUEST")),
        ("/tools/mc_do", b"[]", (400, "BAD_REQUEST")),
        ("/tools/mc_do", b"[" * 100_000, (400, "BAD_REQUEST")),
        ("/tools/mc_do", b'{"steps": [{"skill": "fly"}]}', (400, "BAD_REQUEST")),
        ("/tools/mc_wait", b'{"after": 1%s}' % (b"0" * 30), (400, "BAD_REQUEST")),
        ("/tools/mc_help", rb'{"topic": "\ud800"}', (400, "BAD_REQUEST")),
        ("/command", rb'{"cmd": "say \ud800"}', (400, "BAD_REQUEST")),
        ("/tools/mc_fly", b"{}", (404, "NOT_FOUND")),
        ("/status", b"{}", (404, "NOT_FOUND")),
        ("/tick/step", b'{"ticks": 0}', (400, "BAD_REQUEST")),
        ("/tools/mc_do", b" " * (16 * 2**20 + 1), (413, "LIMIT_EXCEEDED")),
        ("/tools/mc_do", iter([b" " * 2**20] * 17), (413, "LIMIT_EXCEEDED")),
    ],
    ids=lambda value: str(value)[:24] if not hasattr(value, "__next__") else "chunked",
)
def test_a_bad_request_gets_the_envelope(http, path, body, answer):
    assert refusal(http.request("POST", path, content=body)) == answer
    assert http.get("/status")["inWorld"]


def test_at_max_speed_only_a_waiting_call_passes_time(http):
    before = http.get("/status")["tick"]
    http.command("/give Wright apple 3")
    accepted = http.tool("mc_do", steps=[{"skill": "wait", "seconds": 2}])
    time.sleep(0.1)
    assert http.tool("mc_bag")["items"]["apple"] == 3
    assert http.get("/status")["tick"] == before
    assert http.tool("mc_wait", task=accepted["task"])["status"] == "done"
    assert 40 <= http.get("/status")["tick"] - before <= 50


def test_a_failed_command_is_an_answer_and_not_a_refusal(http):
    answer = http.post("/command", cmd="execute if block 0 63 0 dirt")
    assert (answer["output"], answer["success"]) == ("Test failed", False)


def test_single_actions_and_what_the_probe_then_reads(http):
    for line in ("clear Wright", "give Wright oak_log", "setblock 22 64 0 dirt"):
        http.post("/command", cmd=line)
    assert http.post("/action/move", at=[20, 64, 0])["status"] == "done"
    assert http.post("/action/equip", item="oak_log")["status"] == "done"
    player = http.get("/player")
    assert [int(axis) for axis in player["position"]] == [20, 64, 0]
    assert player["slots"] == [{"slot": 36, "item": "oak_log", "count": 1, "damage": 0}]
    assert http.post("/action/mine", at=[22, 64, 0])["status"] == "done"
    assert http.post("/action/place", at=[20, 64, 3], item="oak_log")["status"] == "done"
    assert http.get("/world/block", x=22, y=64, z=0)["block"] == "air"
    log = http.get("/world/block", x=20, y=64, z=3)
    assert (log["block"], list(log["properties"])) == ("oak_log", ["axis"])
    assert http.get("/world/block", x=9000, y=64, z=0)["block"] is None
    assert http.get("/container") == {"open": False, "menu": None, "slots": None, "cursor": None}


def test_chat_and_the_log_by_lane(http):
    http.command("say good morning")
    assert "good morning" in http.get("/chat/tail", n=1)["lines"][0]["text"]
    lane = http.get("/log/tail")["lanes"][0]
    assert {line["lane"] for line in http.get("/log/tail", lane=lane)["lines"]} == {lane}


def test_reading_events_leaves_them_for_the_agent(http):
    http.tool("mc_wait", timeout=0)
    http.tool("mc_do", steps=[{"skill": "wait", "seconds": 1}])
    http.post("/tick/step", ticks=30)
    last = http.get("/events")["events"][-1]
    assert last["kind"] == "task"
    assert last["seq"] in [event["seq"] for event in http.tool("mc_wait", timeout=0)["events"]]


def test_a_caller_who_hangs_up_on_a_frozen_world_loses_no_event(http):
    http.tool("mc_wait", timeout=0)
    tick = http.post("/tick/freeze")["tick"]
    task = http.tool("mc_do", steps=[{"skill": "wait", "seconds": 1}])["task"]
    with pytest.raises(httpx2.ReadTimeout):
        http.request("POST", "/tools/mc_wait", json={"task": task}, timeout=0.3)
    time.sleep(0.2)
    assert http.post("/tick/step", ticks=30)["tick"] == tick + 30
    assert http.post("/tick/freeze", frozen=False)["frozen"] is False
    events = http.tool("mc_wait", timeout=0)["events"]
    assert [event["kind"] for event in events if f"#{task}" in event["text"]] == ["task"]


def test_call_from_the_command_line(http):
    done = run("call", "mc_check", '{"checks": [{"at": [0, 63, 0], "is": "stone"}]}', "--json",
               BLOCKWRIGHT_DATA=str(http.data))  # fmt: skip
    assert (done.returncode, json.loads(done.stdout)["data"]["holds"]) == (0, True)
    refused = run("call", "mc_do", '{"steps": [{"skill": "fly"}]}', "--data", http.data)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "fly" in refused.stderr


def test_editing_the_settings_protects_a_box_and_a_broken_edit_keeps_it(tmp_path):
    config = tmp_path / "wright.toml"
    config.write_text('flat = true\nspeed = "max"\nview_distance = 2\noperator_token = "mine"\n')

    def mined(x):
        http.command(f"setblock {x} 64 2 dirt")
        http.request("POST", "/action/mine", json={"at": [x, 64, 2]})
        return http.get("/world/block", x=x, y=64, z=2)["block"] == "air"

    with serving(tmp_path / "data", config=config) as http:
        assert refusal(http.request("GET", "/status")) == (401, "UNAUTHORIZED")
        http.token = lambda role: "mine"
        http.joined()
        assert mined(0)
        with config.open("a") as file:
            file.write('[[protected]]\nname = "yard"\ncorners = [[-9, 60, 2], [9, 70, 2]]\n')
        until(lambda: http.get("/status")["protected"] == ["yard"])
        assert not mined(1)
        config.write_text("protectd = []")
        assert "Did you mean protected?" in until(lambda: http.get("/status")["settingsProblem"])
        assert not mined(2)
