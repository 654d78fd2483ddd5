"""What came of the runs: for the terminal, and as Markdown, JSON and JUnit files."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent
from typing import Literal
from xml.etree.ElementTree import Element, ElementTree, SubElement

from msgspec import Struct, json

from blockwright.shell.scenario.playing import StepResult

Outcome = Literal["passed", "failed", "error", "expected_failure", "unexpected_pass", "skipped"]
_JUNIT_TAGS = {
    "failed": "failure",
    "unexpected_pass": "failure",
    "error": "error",
    "expected_failure": "skipped",
    "skipped": "skipped",
}
# What XML cannot hold, or a terminal would obey.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Attempt(Struct, frozen=True):
    outcome: Outcome
    seconds: float
    steps: list[StepResult]
    errors: list[str]
    journal: str | None


class Result(Struct, frozen=True):
    name: str
    file: str
    version: str
    seed: int | None
    latency: int | None
    outcome: Outcome
    expected_failure: str | None
    attempts: list[Attempt]

    @property
    def ok(self) -> bool:
        return self.outcome in ("passed", "expected_failure")

    @property
    def seconds(self) -> float:
        return sum(attempt.seconds for attempt in self.attempts)


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def _words(outcome: str) -> str:
    return outcome.replace("_", " ")


def _causes(result: Result) -> Iterator[str]:
    if result.outcome == "skipped":
        yield "The run was interrupted before this."
    elif result.outcome == "unexpected_pass":
        yield f"It passed, but is marked as an expected failure: {result.expected_failure}"
    elif result.outcome == "expected_failure":
        yield f"Known: {result.expected_failure}"
    for count, attempt in enumerate(result.attempts, 1):
        lead = f"attempt {count}, " if len(result.attempts) > 1 else ""
        for number, step in enumerate(attempt.steps, 1):
            if step.differences:
                yield f"{lead}step {number} ({step.step}): {'; '.join(step.differences)}"
                yield indent(step.answer["text"], "  > ", lambda _: True)
        yield from (lead + error for error in attempt.errors)
        if attempt.journal:
            yield f'Journal: blockwright replay "{attempt.journal}"'


def described(result: Result) -> str:
    again = f", attempt {len(result.attempts)}" if len(result.attempts) > 1 else ""
    word = _words(result.outcome) if result.ok else _words(result.outcome).upper()
    head = f"{word:7} {result.name} ({result.seconds:.1f} s{again})"
    return _printable("\n".join([head, *(indent(cause, "    ") for cause in _causes(result))]))


def totals(results: Sequence[Result]) -> str:
    counts = Counter(result.outcome for result in results)
    return ", ".join(f"{count} {_words(outcome)}" for outcome, count in counts.items())


def write(out: Path, results: Sequence[Result]) -> None:
    everything = {"ok": all(result.ok for result in results), "runs": results}
    (out / "results.json").write_bytes(json.format(json.encode(everything)) + b"\n")
    lines = (indent(described(result), "    ") for result in results)
    summary = "\n".join(["# Scenarios", "", f"{totals(results)}.", "", *lines, ""])
    (out / "summary.md").write_text(summary, encoding="utf-8")
    ElementTree(_junit(results)).write(out / "junit.xml", encoding="utf-8", xml_declaration=True)


def _junit(results: Sequence[Result]) -> Element:
    tags = Counter(_JUNIT_TAGS.get(result.outcome) for result in results)
    suites = Element("testsuites")
    suite = SubElement(
        suites,
        "testsuite",
        name="scenarios",
        tests=str(len(results)),
        failures=str(tags["failure"]),
        errors=str(tags["error"]),
        skipped=str(tags["skipped"]),
        time=f"{sum(result.seconds for result in results):.3f}",
    )
    for result in results:
        names = {"classname": _printable(result.file), "name": _printable(result.name)}
        case = SubElement(suite, "testcase", names, time=f"{result.seconds:.3f}")
        causes = _printable("\n".join(_causes(result)))
        if tag := _JUNIT_TAGS.get(result.outcome):
            SubElement(case, tag, message=causes.partition("\n")[0]).text = causes
        elif causes:
            SubElement(case, "system-out").text = causes
    return suites
