import re
import sys
from importlib import import_module

import pytest

from blockwright.journal.kit import Scene
from blockwright.journal.user_skills import BadSkills, load_skills
from tests.outside import ROOT


@pytest.fixture
def example(tmp_path, monkeypatch):
    """The files in the documentation, on the Python path."""
    page = (ROOT / "docs" / "offline-kit.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"```python\n# (\w+)\.py\n(.*?)```", page, re.DOTALL))
    assert list(files) == ["woodcraft", "test_woodcraft"]
    for name, source in files.items():
        (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in (*files, "more"):
        sys.modules.pop(name, None)


def test_the_documented_skill_passes_its_documented_test(example):
    import_module("test_woodcraft").test_the_whole_trunk_falls_whatever_interrupts()


def test_an_installed_skill_is_found_and_taught(example):
    installed = example / "woodcraft-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: woodcraft\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[blockwright.skills]\nwoodcraft = woodcraft\n")

    skills = load_skills()

    assert [skill.step.skill for skill in skills] == ["fell"]
    assert load_skills(["woodcraft:fell"]) == skills
    help_text = Scene.flat(skills=skills).call("mc_help", topic="fell").data["text"]
    assert "Cuts a trunk, from `at` upwards." in help_text


@pytest.mark.parametrize(
    ("source", "module", "complaint"),
    [
        ("nowhere", "", "from nowhere: ModuleNotFoundError"),
        ("more:absent", "", "from more:absent: AttributeError"),
        ("more", "1 / 0", "from more: ZeroDivisionError"),
        ("more", "SKILLS = [1]", "more holds no Skill"),
        (
            "more",
            "from woodcraft import *\nclass Go(Step):\n skill = 'goto'\ngo = skill(Go)(print)",
            "Two skills are named 'goto'",
        ),
    ],
)
def test_a_module_without_usable_skills_is_refused_by_name(example, source, module, complaint):
    (example / "more.py").write_text(module)
    with pytest.raises(BadSkills, match=complaint):
        load_skills([source])
