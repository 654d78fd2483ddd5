"""The output of the game's own data generator, with the `minecraft:` prefix taken off."""

import json
from functools import cache

from tests.outside import real_data


@cache
def report(name, version="1.20.6"):
    text = (real_data() / "gamedata" / version / f"{name}.json").read_text("utf-8")
    return json.loads(text.replace("minecraft:", ""))


def registry(name):
    entries = report("registries")[name]["entries"]
    return tuple(sorted(entries, key=lambda entry: entries[entry]["protocol_id"]))


def tag(kind, name):
    members = report("tags")[f"{kind}/{name}"]
    return {each for one in members for each in (tag(kind, one[1:]) if one[0] == "#" else [one])}


def components(item):
    return {entry["type"]: entry["value"] for entry in report("items")[item]["components"]}


def accepted(ingredient):
    if isinstance(ingredient, list):
        return frozenset().union(*map(accepted, ingredient))
    return frozenset(
        tag("items", ingredient["tag"]) if "tag" in ingredient else [ingredient["item"]]
    )
