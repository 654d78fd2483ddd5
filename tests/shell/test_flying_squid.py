import json
import subprocess
from subprocess import PIPE

import pytest

from blockwright.shell.api import play
from tests.outside import PEERS, node
from tests.shell.running import run


@pytest.fixture
def squid(tmp_path):
    script = [node(), PEERS / "squid_server.js"]
    with subprocess.Popen(script, stdin=PIPE, stdout=PIPE, text=True, cwd=tmp_path) as child:
        answers = (json.loads(line[7:]) for line in child.stdout if line.startswith("ANSWER "))

        def ask(**question):
            print(json.dumps(question), file=child.stdin, flush=True)
            return next(answers)

        try:
            yield next(answers), ask
        finally:
            child.kill()


def test_we_walk_dig_pick_up_and_place_and_the_run_replays(squid, tmp_path):
    port, ask = squid
    with play(data=tmp_path / "data", server=f"127.0.0.1:{port}") as agent:

        def do(**step):
            result = agent.finish(step)
            assert result.status == "done", result.text

        do(skill="goto", at=[14, 5, 11])
        x, y, z = ask(player="Wright")["position"]
        assert (int(x), y, int(z)) == (14, 5, 11)

        do(skill="collect", block="dirt")
        ground = [ask(block=[x, 4, z]) for x in range(10, 19) for z in range(7, 16)]
        assert ground.count("air") == 1
        assert ask(player="Wright")["items"] == agent.bag().items == {"dirt": 1}

        do(skill="build", material="dirt", anchors=[[8, 5, 11]])
        assert ask(block=[8, 5, 11]) == "dirt"

    for seed in ("1", "2"):
        replayed = run("replay", tmp_path / "data", "--verify", PYTHONHASHSEED=seed)
        assert replayed.returncode == 0, replayed.stdout + replayed.stderr
