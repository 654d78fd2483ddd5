import subprocess
import time
from subprocess import PIPE

import pytest

from blockwright.shell.api import play
from tests.outside import PEERS, node


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("admit", "Heard Wright through the cipher"), ("refuse", "online-mode=false")],
)
def test_an_encrypted_login_without_an_account(mode, expected, tmp_path):
    script = [node(), PEERS / "encrypting_server.js", mode]
    with subprocess.Popen(script, stdin=PIPE, stdout=PIPE, text=True) as server:
        address = f"127.0.0.1:{int(server.stdout.readline())}"
        with play(data=tmp_path, server=address) as agent:
            for _ in range(100):
                if expected in (status := agent.status().text):
                    break
                time.sleep(0.1)
    assert expected in status
