"""The notation of the generator's rules: words that pick names.

A word is a glob, in which `{a,b}` lists alternatives; `#tag` is a tag's members; and `!word` takes
back what earlier words picked.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase, translate
from functools import cache

Tags = Mapping[str, Sequence[str]]


def alternatives(word: str) -> list[str]:
    braces = re.search(r"\{([^{}]*)\}", word)
    if braces is None:
        return [word]
    head, tail = word[: braces.start()], word[braces.end() :]
    return [whole for part in braces[1].split(",") for whole in alternatives(head + part + tail)]


@cache
def _any_of(globs: str) -> re.Pattern[str]:
    return re.compile("|".join(translate(g) for word in globs.split() for g in alternatives(word)))


def matches(name: str, globs: str) -> bool:
    return _any_of(globs).match(name) is not None


def select(words: str, names: Iterable[str], tags: Tags) -> tuple[str, ...]:
    """What the words pick from `names`, in the order of the words."""
    known = dict.fromkeys(names)
    picked: dict[str, None] = {}
    for word in words.split():
        for glob in alternatives(word.removeprefix("!")):
            if glob.startswith("#"):
                found = list(tags[glob[1:]])
            elif "*" in glob:
                found = [name for name in known if fnmatchcase(name, glob)]
            else:
                found = [glob] if glob in known else []
            if word.startswith("!"):
                picked = {name: None for name in picked if name not in found}
            else:
                picked |= dict.fromkeys(found)
    return tuple(picked)
