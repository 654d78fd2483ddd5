"""Our drops beside the exact odds of the game's loot tables."""

import json
import math
import random
import re
from collections import Counter, defaultdict

import pytest

from blockwright.core.game.stacks import Stack
from blockwright.core.rules.digging import can_harvest, harvest_tools
from blockwright.core.rules.drops import drops, sure_drops
from tests.game.vanilla import report, tag

TRIALS = 300


def _combined(a, b, join):
    """Odds are a dict from an outcome to its probability."""
    odds = defaultdict(float)
    for x, p in a.items():
        for y, q in b.items():
            if p * q > 0:
                odds[join(x, y)] += p * q
    return odds


def _uniform(low, high):
    return dict.fromkeys(range(int(low), int(high) + 1), 1 / (high - low + 1))


def _binomial(n, p):
    return {k: math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)}


def _amount(number):
    if not isinstance(number, dict):
        return {int(number): 1}
    if number["type"] == "binomial":
        return _binomial(int(number["n"]), number["p"])
    return _uniform(number["min"], number["max"])


class Table:
    """Reads a loot table for a player who breaks one state with one tool."""

    def __init__(self, properties, tool, levels):
        self.properties, self.tool, self.levels = properties, tool, levels
        self.fortune = levels.get("fortune", 0)

    def chance(self, holder):
        return math.prod(map(self.condition, holder.get("conditions", ())))

    def condition(self, test):
        match test["condition"]:
            case "survives_explosion" | "entity_properties" | "location_check":
                return 1
            case "block_state_property":
                return test["properties"].items() <= self.properties.items()
            case "inverted":
                return 1 - self.condition(test["term"])
            case "any_of":
                return max(map(self.condition, test["terms"]))
            case "random_chance":
                return test["chance"]
            case "table_bonus":
                return test["chances"][min(self.fortune, len(test["chances"]) - 1)]
            case "match_tool" if items := test["predicate"].get("items"):
                return self.tool in (tag("items", items[1:]) if items[0] == "#" else [items])
            case "match_tool" if "silk_touch" in json.dumps(test):
                return "silk_touch" in self.levels
        raise NotImplementedError(test)

    def counts(self, functions):
        odds = {1: 1}
        for step in filter(self.chance, functions):
            formula, terms = step.get("formula"), step.get("parameters")
            if step["function"] == "set_count":
                odds = _combined(
                    odds, _amount(step["count"]), lambda a, b, s=step: a * s["add"] + b
                )
            elif step["function"] == "limit_count":
                low, high = step["limit"].get("min", -99), step["limit"].get("max", 99)
                odds = _combined(odds, {(low, high): 1}, lambda n, to: min(max(n, to[0]), to[1]))
            elif formula == "ore_drops":
                odds = _combined(odds, _uniform(0, self.fortune + 1), lambda a, b: a * max(b, 1))
            elif formula == "uniform_bonus_count":
                odds = _combined(
                    odds, _uniform(0, terms["bonusMultiplier"] * self.fortune), int.__add__
                )
            elif formula:
                odds = _combined(
                    odds,
                    _binomial(terms["extra"] + self.fortune, terms["probability"]),
                    int.__add__,
                )
        return odds

    def entry(self, entry, functions):
        """The odds of each (item, count), and the chance that the entry applies at all."""
        functions, applies = [*entry.get("functions", ()), *functions], self.chance(entry)
        if entry["type"] == "dynamic":
            return {}, applies
        if entry["type"] == "item":
            return {
                (entry["name"], n): applies * p for n, p in self.counts(functions).items()
            }, applies
        odds, left = Counter(), applies
        for child in entry["children"]:
            found, taken = self.entry(child, functions)
            odds.update({outcome: left * p for outcome, p in found.items()})
            left *= 1 - taken
        return odds, applies - left

    def odds(self, table):
        """For each item, the odds of its total count."""
        totals = defaultdict(lambda: {0: 1})
        for pool in table.get("pools", ()):
            (entry,) = pool["entries"]
            found, _ = self.entry(entry, [*pool.get("functions", ()), *table.get("functions", ())])
            by_item = defaultdict(dict)
            for (item, count), p in found.items():
                if count > 0 and p * self.chance(pool) > 0:
                    by_item[item][count] = p * self.chance(pool)
            for item, counts in by_item.items():
                nothing = round(1 - sum(counts.values()), 9)
                totals[item] = _combined(totals[item], counts | {0: nothing}, int.__add__)
        return totals


def _table(name):
    """A wall form has no table of its own: it drops as its standing form does."""
    tables = report("loot_tables")
    return tables.get(f"blocks/{name}") or tables.get(f"blocks/{name.replace('wall_', '')}", {})


def _telling_states(game, name, table):
    """One state for each combination of the properties that the table asks about."""
    asked = set(re.findall(r'"(\w+)": "', json.dumps(table)))
    states = {}
    for state in sorted(game.states([name])):
        states.setdefault(str([v for k, v in game.properties(state).items() if k in asked]), state)
    return states.values()


@pytest.mark.parametrize(
    ("held", "levels"),
    [
        ("stick", {}),
        ("shears", {}),
        ("iron_pickaxe", {"silk_touch": 1}),
        ("iron_pickaxe", {"fortune": 3}),
    ],
    ids=["plain", "shears", "silk_touch", "fortune"],
)
def test_every_block_drops_what_the_games_table_gives(game, held, levels):
    dice, rolls, wrong = random.Random(1), [], []
    listed = [
        {"id": game.registries["enchantment"].index(e), "level": n} for e, n in levels.items()
    ]
    enchanted = {"enchantments": {"enchantments": listed, "showTooltip": True}}

    def roll():
        rolls.append(dice.random())
        return rolls[-1]

    for name in game.blocks:
        table = _table(name)
        for state in _telling_states(game, name, table):
            # A pot breaks into its sherds, which are in its block entity.
            if name == "decorated_pot" and game.properties(state)["cracked"] == "true":
                continue
            fit = (held, *harvest_tools(game, state))
            tool = next((tool for tool in fit if can_harvest(game, state, Stack(tool))), held)
            stack, odds = (
                Stack(tool, 1, enchanted),
                Table(game.properties(state), tool, levels).odds(table),
            )
            rolls.clear()
            trials = [drops(game, state, stack, roll)]
            trials += [drops(game, state, stack, roll) for _ in range(TRIALS - 1 if rolls else 0)]
            trials = [{found.name: found.count for found in trial} for trial in trials]
            for item in {*odds, *(item for trial in trials for item in trial)}:
                exact, seen = odds.get(item, {0: 1}), [trial.get(item, 0) for trial in trials]
                mean = sum(n * p for n, p in exact.items())
                spread = math.sqrt(sum((n - mean) ** 2 * p for n, p in exact.items()) / TRIALS)
                if (
                    not set(seen) <= set(exact)
                    or abs(sum(seen) / len(seen) - mean) > 5 * spread + 1e-6
                ):
                    wrong.append((name, state, item))
            if sure_drops(game, state, stack) != {item for item in odds if 0 not in odds[item]}:
                wrong.append((name, state, "sure"))
    assert wrong == []


def test_rare_drops_have_the_games_chances(game):
    """Too rare for the trials above to tell apart."""
    for name, pools in game.loot.items():
        text = json.dumps(_table(name))
        theirs = [json.loads(found) for found in re.findall(r'"chances": (\[.*?\])', text)]
        theirs += [[float(found)] for found in re.findall(r'"chance": ([\d.]+)', text)]
        ours = [drop.chances for pool in pools for drop in pool if drop.chances != (1.0,)]
        if not name.endswith("_stem"):
            assert {tuple(round(p, 6) for p in row) for row in ours} == {
                tuple(round(p, 6) for p in row) for row in theirs
            }, name
