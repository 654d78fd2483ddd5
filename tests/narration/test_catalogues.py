import ast
import json
import re
from importlib import import_module
from string import Formatter
from typing import get_args

import pytest

from blockwright.core.base.config import AgentConfig
from blockwright.core.base.facts import EndStatus, StepStatus
from blockwright.core.geometry.compass import DIRECTIONS
from blockwright.core.memory.ledgers import MarkKind
from blockwright.core.narration import en, zh
from blockwright.core.narration.languages import LANGUAGES
from blockwright.core.narration.words import FORMATS, Words
from blockwright.core.skills.registry import skills_by_name
from blockwright.core.tools.helping import TOPICS
from blockwright.core.tools.registry import TOOLS, instructions, tool_specs
from blockwright.core.world.bag import WORN
from blockwright.journal.kit import Scene
from tests.narration.uses import ancestors, sources, uses

TEMPLATES = {key: text for key, text in en.CATALOGUE.items() if key not in en.guide.TEXT}
# Keys that are looked up by a value, and not named in the source.
TABLES = {
    "word": {
        *DIRECTIONS,
        *get_args(StepStatus),
        *get_args(EndStatus),
        *get_args(MarkKind),
        *("queued", "running", "paused", "met", "next", "later"),
        *("morning", "noon", "afternoon", "dusk", "night", "dawn", "clear", "rain", "thunder"),
        *("overworld", "the_nether", "the_end", "creative", "adventure", "spectator"),
    },
    "motion": {"standing", "walking", "running", "swimming", "surfacing", "falling"},
    "slot": {*WORN, "hand"},
    "verb": set(skills_by_name()),
    "skill": set(skills_by_name()),
    "tool": set(TOOLS),
    "help.on": set(TOPICS),
    "join": {"sentences", "list", "clauses"},
}


def placeholders(template):
    return {(name, how) for _, name, how, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("file", ["world", "skills", "tools", "mistakes", "guide"])
def test_both_languages_have_the_same_keys_in_each_file(file):
    english, chinese = (import_module(f"{lang.__name__}.{file}").TEXT for lang in (en, zh))
    assert english.keys() ^ chinese.keys() == set()


def test_both_languages_fill_in_the_same_values_the_same_way():
    chinese = {key: placeholders(zh.CATALOGUE.get(key, "")) for key in TEMPLATES}
    assert [key for key, text in TEMPLATES.items() if placeholders(text) != chinese[key]] == []


def test_every_format_is_one_that_words_has():
    used = {how for text in TEMPLATES.values() for _, how in placeholders(text)}
    assert used - FORMATS == {"", "+", "g", "02"}
    assert [how for how in FORMATS if not hasattr(Words, how)] == []


def test_no_key_is_written_twice():
    for lang in LANGUAGES:
        dicts = (n for tree in sources(f"core/narration/{lang}").values() for n in ast.walk(tree))
        keys = [key.value for node in dicts if isinstance(node, ast.Dict) for key in node.keys]
        assert [key for key in keys if keys.count(key) > 1] == []


def test_every_key_in_the_source_has_a_sentence():
    assert len(uses()) > 300
    assert [(use.key, use.where) for use in uses() if use.key not in TEMPLATES] == []


def test_every_sentence_is_given_the_values_that_it_uses():
    lacking = [
        (use.key, name, use.where)
        for use in uses()
        for name, _ in placeholders(TEMPLATES.get(use.key, ""))
        if name not in use.given
    ]
    assert lacking == []


def test_every_sentence_is_used():
    looked_up = {f"{table}.{value}" for table, values in TABLES.items() for value in values}
    assert en.CATALOGUE.keys() - {use.key for use in uses()} - looked_up == {"guide"}


@pytest.mark.parametrize("table", TABLES)
def test_every_value_that_is_looked_up_has_its_words(table):
    assert {f"{table}.{value}" for value in TABLES[table]} - en.CATALOGUE.keys() == set()


def test_a_chest_is_a_box_on_the_map_and_a_place_on_the_body():
    words = Words(AgentConfig(lang="zh"))
    assert (words.word("chest"), words.slot("chest")) == ("箱子", "胸部")
    assert (words.word("running"), words.motion("running")) == ("进行中", "跑着")


def test_no_sentence_of_the_core_lives_outside_the_catalogues():
    """Docstrings aside, and the messages of exceptions, which are for programmers."""
    sentence = re.compile(r"[\u4e00-\u9fff]|\b[A-Z][a-z]+ [a-z]+|[a-z]+ [a-z]+[.!?](\s|$)")
    stray = [
        (path, node.value)
        for path, tree in sources("core").items()
        if not path.startswith(("core/narration/en/", "core/narration/zh/"))
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if sentence.search(node.value) and not isinstance(node.parent, ast.Expr)
        if not any(isinstance(above, ast.Raise | ast.Assert) for above in ancestors(node))
    ]
    assert stray == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_guide_and_each_description_are_under_2_kb(lang):
    texts = {spec.name: spec.description for spec in tool_specs(lang)} | {"": instructions(lang)}
    assert [name for name, text in texts.items() if len(text.encode()) >= 2000] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_example_steps_in_the_help_are_accepted(lang):
    scene, decoder, catalogue = Scene.flat(lang=lang), json.JSONDecoder(), LANGUAGES[lang].catalogue
    examples = [
        decoder.raw_decode(catalogue[key], found.start())[0]
        for key in en.guide.TEXT
        for found in re.finditer(r'\{"skill":"', catalogue[key])
    ]
    assert {step["skill"] for step in examples} == set(skills_by_name())
    reply = scene.call("mc_do", steps=examples)
    assert reply.error is None, reply.data["text"]
