"""To accept a change of wording, run with BLOCKWRIGHT_REWRITE_TRANSCRIPTS=1 and read the diff."""

import os
import re
from functools import cache

import pytest

from blockwright.core.narration.languages import LANGUAGES
from tests.narration import play
from tests.outside import ROOT

played = cache(play.played)


def english(tool, wanted):
    replies = (reply for part in play.PARTS for reply in played(part, "en").replies)
    return [text for called, arguments, text in replies if called == tool and wanted(arguments)]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("part", play.PARTS)
def test_a_sitting_reads_as_its_transcript(part, lang):
    file = ROOT / "fixtures" / "transcripts" / f"{part.__name__}.{lang}.txt"
    text = played(part, lang).text
    if os.environ.get("BLOCKWRIGHT_REWRITE_TRANSCRIPTS"):
        file.write_text(text, encoding="utf-8", newline="\n")
    assert text == file.read_text(encoding="utf-8")


def test_one_step_receipts_are_under_300_characters():
    receipts = english("mc_do", lambda given: len(given["steps"]) == 1 and "wait" in given)
    assert len(receipts) >= 15
    assert [text for text in receipts if len(text) >= 300] == []


def test_snapshots_are_under_1200_characters():
    snapshots = english("mc_wait", lambda given: given["timeout"] == 0)
    assert len(snapshots) == 2
    assert [text for text in snapshots if len(text) >= 1200] == []


@pytest.mark.parametrize("part", play.PARTS)
def test_a_chinese_sitting_has_no_english_sentence_or_bare_key(part):
    texts = (text for _, _, text in played(part, "zh").replies)
    own_words = re.sub(r'"(\\.|[^"\\])*"', "", "\n".join(texts))
    assert re.findall(r"[A-Za-z]+ [a-z]+ [a-z]+|[a-z]+\.[a-z_]+", own_words) == []
