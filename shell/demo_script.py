"""From bare hands to an iron pickaxe, as a model would do it: with the public tools alone."""

import math
from collections.abc import Callable
from itertools import cycle
from typing import Any

Call = Callable[[str, dict[str, Any]], dict[str, Any]]
Step = dict[str, Any]

STAGES = ("Wood", "Wooden pickaxe", "Stone", "Stone tools", "Iron ore", "Smelting", "Iron pickaxe")
_HEADINGS = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}
_LOGS, _IRON_LEVEL = 8, 16
_WAITS, _LEG, _OUT_OF_SIGHT, _LIVES = 60, 256, 56, 3


class GaveUp(Exception):
    """A stage could not be finished, or a death took the bag."""


def _offset(blocks: int) -> str:
    return f"~{blocks or ''}"


class Player:
    def __init__(self, call: Call, report: Callable[[int, str], None]) -> None:
        self.call, self.report, self.stage = call, report, 0
        self.headings = cycle(_HEADINGS)
        self.heading = next(self.headings)
        self.dead_ends = 0

    def do(self, *steps: Step) -> bool:
        result = self.call("mc_do", {"steps": list(steps), "wait": 45})
        for _ in range(_WAITS):
            if result.get("status") not in ("queued", "running"):
                break
            self.call("mc_wait", {"task": result["task"], "timeout": 45})
            result = self.call("mc_queue", {"action": "get", "task": result["task"]})
        self.report(self.stage, result["text"])
        if result.get("status") == "cancelled":
            raise GaveUp
        return result.get("status") == "done"

    def bag(self) -> dict[str, int]:
        return dict(self.call("mc_bag", {}).get("items", {}))

    def has(self, *endings: str) -> int:
        return sum(count for item, count in self.bag().items() if item.endswith(endings))

    def position(self) -> list[int]:
        return list(self.call("mc_wait", {"timeout": 0})["position"])

    def sees(self, block: str) -> bool:
        look = {"skill": "find", "target": block, "distance": 20}
        return self.call("mc_do", {"steps": [look], "wait": 45}).get("status") == "done"

    def until(
        self, enough: Callable[[], object], act: Callable[[], object], tries: int = 80
    ) -> None:
        for _ in range(tries):
            if enough():
                return
            act()
        raise GaveUp

    def turn(self) -> None:
        self.heading = next(self.headings)

    def stroll(self, blocks: int) -> Step:
        return {
            "skill": "goto",
            "at": [_offset(along * blocks) for along in _HEADINGS[self.heading]],
        }

    def move_on(self) -> None:
        self.turn()
        self.dead_ends += 1
        self.do(self.stroll(self.dead_ends * 4))

    def craft(self, item: str, count: int = 1) -> None:
        """Afloat there is nowhere to set a table down, so another spot is worth a try."""
        step = {"skill": "craft", "item": item, "count": count}
        self.until(lambda: self.do(step), self.move_on, 8)

    def gather_wood(self) -> None:
        if self.do({"skill": "collect", "block": "#logs", "count": _LOGS - self.has("_log")}):
            return
        # Any logs still in sight could not be had, so the search starts beyond them.
        start = self.position()
        self.do(self.stroll(_OUT_OF_SIGHT))
        search = {"skill": "find", "target": "#logs", "direction": self.heading, "distance": _LEG}
        if not self.do(search) and math.dist(start, self.position()) < _LEG / 2:
            self.turn()

    def dig_on(self, length: int, drop: int, sought: str | None) -> None:
        """One leg of tunnel. Water, lava or a chasm in the way means another heading."""
        dx, dz = _HEADINGS[self.heading]
        end = [_offset(dx * length), _offset(-drop), _offset(dz * length)]
        if self.do({"skill": "tunnel", "at": end} | ({"until": [sought]} if sought else {})):
            self.dead_ends = 0
        elif self.has("_pickaxe"):
            self.turn()
            self.dead_ends += 1
            if self.dead_ends >= len(_HEADINGS):
                self.move_on()

    def gather_stone(self, wanted: int) -> None:
        lacking = wanted - self.has("cobblestone")
        if not self.do({"skill": "collect", "block": "stone", "count": lacking}):
            self.dig_on(8, 8, None)

    def pack_table(self) -> None:
        """Takes the table along, so that the next craft need not walk back to it."""
        if not self.has("crafting_table"):
            self.do({"skill": "collect", "block": "crafting_table"})

    def keep_pickaxes(self) -> None:
        """Always one to spare, since only a pickaxe can get the stone for the next."""
        if self.has("stone_pickaxe") < 2 and self.has("stick") >= 4:
            self.until(lambda: self.has("cobblestone") >= 3, lambda: self.gather_stone(3))
            self.craft("stone_pickaxe")
            self.pack_table()

    def gather_iron(self) -> None:
        self.keep_pickaxes()
        if self.sees("iron_ore"):
            lacking = 3 - self.has("raw_iron")
            if self.do({"skill": "collect", "block": "iron_ore", "count": lacking, "buried": True}):
                return
            # More may be in sight that could not be had, so get clear of it.
            self.dig_on(6, 0, None)
        self.dig_on(24, max(min(self.position()[1] - _IRON_LEVEL, 24), 0), "iron_ore")

    def smelt_iron(self) -> None:
        self.craft("furnace")
        smelt = {"skill": "smelt", "input": "raw_iron", "fuel": "#planks", "count": 3}
        self.do(
            smelt,
            {"skill": "wait", "seconds": 31},
            {"skill": "take", "item": "iron_ingot", "count": 3},
        )

    def play(self) -> None:
        self.stage = self.dead_ends = 0
        self.until(lambda: self.has("_log") >= _LOGS, self.gather_wood, 16)
        # Drops may have led it up into the leaves; [x, z] means the ground.
        self.until(lambda: self.do(self.stroll(2)), self.move_on, 8)
        self.do({"skill": "collect", "block": "dirt", "count": 6})
        self.stage = 1
        for log, count in self.bag().items():
            if log.endswith("_log"):
                self.craft(log.removesuffix("log") + "planks", count * 4)
        for item, count in (("stick", 32), ("crafting_table", 1), ("wooden_pickaxe", 1)):
            self.craft(item, count)
        self.pack_table()
        self.stage = 2
        self.until(lambda: self.has("cobblestone") >= 3, lambda: self.gather_stone(3))
        self.stage = 3
        self.keep_pickaxes()
        self.stage = 4
        self.until(lambda: self.has("raw_iron") >= 3, self.gather_iron)
        self.stage = 5
        self.until(lambda: self.has("cobblestone") >= 8, lambda: self.gather_stone(8))
        self.smelt_iron()
        self.stage = 6
        self.craft("iron_pickaxe")


def iron_pickaxe(call: Call, report: Callable[[int, str], None]) -> bool:
    """True only if a closing check finds the pickaxe in the bag."""
    player = Player(call, report)
    for _ in range(_LIVES):
        try:
            player.play()
            break
        except GaveUp:
            report(player.stage, f"Gave up at: {STAGES[player.stage]}.")
            player.turn()
    checked = call("mc_check", {"checks": [{"inv": {"iron_pickaxe": ">=1"}}]})
    report(player.stage, checked["text"])
    return checked.get("holds") is True
