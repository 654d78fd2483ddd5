import pytest

from blockwright.core.base.config import ProtectedBox
from blockwright.shell.problems import Problem
from blockwright.shell.settings import Sources


@pytest.fixture
def load(tmp_path):
    def load(text="", **options):
        (tmp_path / "wright.toml").write_bytes(text.encode())
        return Sources({"config": tmp_path / "wright.toml", **options}).load()

    return load


def test_the_defaults_are_safe():
    settings = Sources({}).load()
    config = settings.agent_config()
    assert (settings.host, settings.server) == ("127.0.0.1", None)
    assert (config.name, config.lang, config.allowed_commands) == ("Wright", "en", ())


def test_an_option_beats_a_variable_which_beats_the_file(load, monkeypatch):
    monkeypatch.setenv("BLOCKWRIGHT_NAME", "Variable")
    monkeypatch.setenv("BLOCKWRIGHT_SEED", "2")
    monkeypatch.setenv("BLOCKWRIGHT_ALLOWED_COMMANDS", "/home, msg")
    settings = load('name = "File"\nseed = 1\nlang = "zh"', name="Option", seed=None)
    assert (settings.name, settings.seed, settings.lang) == ("Option", 2, "zh")
    assert settings.agent_config().allowed_commands == ("home", "msg")


def test_a_file_from_notepad(load, tmp_path):
    settings = load(
        '\ufeffworld-name = "家"\r\ndata = "run"\r\nutc_offset_minutes = 480\r\n'
        '[[protected]]\r\nname = "cabin"\r\ncorners = [[9, 60, -4], [2, 70, 4]]\r\n'
    )
    config = settings.agent_config()
    assert settings.data == tmp_path / "run"
    assert (config.world_name, config.utc_offset_minutes) == ("家", 480)
    assert config.protected == (ProtectedBox("cabin", (2, 60, -4), (9, 70, 4)),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("protectd = []", "Unknown setting protectd in .*wright.toml. Did you mean protected?"),
        ("[[protected]]\nname = 'a'\ncorner = 1", "protected.0.corner .* Did you mean corners?"),
        ("zzz = 1", "The settings are: data, name"),
        ("name = 'two words'", "name = 'two words' in .*: a player's name is 1 to 16"),
        ("speed = 'nan'", "the speed is a number from 0.05 to 1000, or max"),
        ("speed = 0", "the speed is a number"),
        ("lang = 'fr'", "it should be 'en' or 'zh'"),
        ("server = 'http://localhost'", "write it as HOST or HOST:PORT"),
        ("server = 'localhost:99999'", "write it as HOST or HOST:PORT"),
        ("name = ", "is not valid TOML: .*line 1|is not valid TOML: .*end of document"),
        ("flat = true\nworld = 'save'", "Choose --flat or --world"),
        ("rcon = 'localhost'", "--rcon needs the password"),
    ],
)
def test_a_mistake_is_named_with_what_would_be_right(load, text, words):
    with pytest.raises(Problem, match=words):
        load(text)


def test_a_bad_variable_is_named_but_a_secret_is_not_shown(monkeypatch):
    monkeypatch.setenv("BLOCKWRIGHT_OPERATOR_TOKEN", "open sesame")
    with pytest.raises(Problem, match="in BLOCKWRIGHT_OPERATOR_TOKEN") as raised:
        Sources({}).load()
    assert "sesame" not in str(raised.value)
