import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from blockwright.shell.cli.commands import app
from blockwright.shell.problems import Problem, sole
from tests.shell.running import run


def complaint(*arguments):
    error = sole(CliRunner().invoke(app, list(map(str, arguments))).exception)
    assert isinstance(error, Problem), error
    return str(error)


def test_help_and_call_import_nothing_heavy():
    script = (
        "import sys, blockwright.shell.cli, blockwright.shell.cli.call\n"
        "print({'numpy', 'numba', 'pydantic', 'trio', 'mcp', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_call_with_no_serve_is_one_sentence(tmp_path):
    done = run("call", "mc_bag", "--data", tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == (
        f"No serve is running on {tmp_path}. Start `blockwright serve`, or give its --data.\n"
    )


def test_setup_gives_each_client_an_absolute_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = CliRunner().invoke(app, ["setup", "--lan", "5000", "--data", "my run"]).output
    desktop, code, cursor, vscode = printed.strip().split("\n\n")[1:]
    entry = json.loads(desktop.partition("\n")[2])["mcpServers"]["blockwright"]
    assert Path(entry["command"]).is_absolute()
    assert Path(entry["command"]).is_file()
    assert entry["args"][-6:] == [
        *("serve", "--stdio", "--data", str(tmp_path / "my run"), "--server", "127.0.0.1:5000")
    ]
    assert json.loads(cursor.partition("\n")[2])["mcpServers"]["blockwright"] == entry
    assert json.loads(vscode.partition("\n")[2])["servers"]["blockwright"]["type"] == "stdio"
    assert "claude mcp add blockwright -- " in code


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sandbox", "--speed", "max"], "Players on TCP need a numeric speed"),
        (["sandbox", "--mc-version", "1.8"], "Minecraft 1.8 is not supported. Supported: 1.20.6"),
        (["sandbox", "--world", "no-such-save"], "no-such-save is not a folder"),
        (["serve", "--config", "no-such.toml"], "Cannot read the settings file"),
        (["call", "mc_do", "{steps"], "The arguments are not JSON"),
        (["setup", "emacs"], "Choose from: claude-desktop, claude-code, cursor, vscode"),
    ],
)
def test_a_mistake_gets_plain_words(arguments, words):
    assert words in complaint(*arguments)


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = complaint("serve", "--port", port, "--data", tmp_path)
    assert said == f"127.0.0.1:{port} is already in use. Choose another --port."


def test_the_demo_leaves_a_used_folder_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "is not empty" in complaint("demo", "--data", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
