"""What a collect step is after, how much of it is in hand, and which blocks it must leave."""

from collections.abc import Iterable, Iterator
from itertools import islice

from blockwright.core.base.notes import Note, note
from blockwright.core.game import flags
from blockwright.core.game.naming import blocks_sought
from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Cell
from blockwright.core.rules.digging import harvest_tools
from blockwright.core.rules.drops import blocks_dropping, possible_drops, sure_drops
from blockwright.core.senses import origins
from blockwright.core.skills.places import fitting_on, has_flag, name_at, protection
from blockwright.core.skills.skill import (
    View,
)
from blockwright.core.skills.steering import holds_back_liquid
from blockwright.core.steps.blocks import Collect

_EXAMINED = 600
_BUILDING_PARTS = (
    *("_log", "_wood", "_planks", "bricks", "glass", "_pane", "_concrete"),
    *("_stairs", "_slab", "_fence", "_wall", "_door"),
)


class Quarry:
    def __init__(self, step: Collect, view: View) -> None:
        game = view.game
        self.step, self.view = step, view
        self.named = blocks_sought(game, step.block)
        sources = blocks_dropping(game, step.block)
        wild = tuple(b for b in sources if b in origins.natural(game) and b not in self.named)
        self.blocks = self.named + wild if self.named else sources
        self.by_item = bool(wild) or not self.named
        # Asking for planks, cobblestone or books is not asking for the walls or shelves of a house.
        built = (block for block in self.blocks if block not in origins.natural(game))
        self.common_in_walls = [
            block
            for block in built
            if block.endswith(_BUILDING_PARTS)
            or (self.by_item and game.has(game.state(block), flags.FULL))
        ]
        self.drops = step.gives(game) | {
            item for block in self.named for item in possible_drops(game, block)
        }
        self.drops |= {block for block in self.blocks if block in game.items}
        self.passed_over: Note | None = None
        self._trees: dict[Cell, bool] = {}

    @property
    def mined(self) -> int:
        return sum(self.view.tally.deeds.get("mined", {}).values())

    @property
    def gained(self) -> dict[str, int]:
        tally = self.view.tally
        items = (self.step.block,) if self.by_item else sorted(self.drops)
        gained = {item: tally.net.get(item, 0) for item in items}
        return {item: count for item, count in gained.items() if count > 0}

    @property
    def certain(self) -> bool:
        """Whether every block gives something, so that the bag is what counts."""
        game = self.view.game
        tools = ((game.state(b), harvest_tools(game, game.state(b))) for b in self.blocks)
        return all(
            sure_drops(game, state, Stack(best[-1]) if best else None) for state, best in tools
        )

    @property
    def achieved(self) -> int:
        gained = sum(self.gained.values())
        if self.by_item:
            return gained
        cleared = self.view.tally.deeds.get("cleared", {})
        broken = self.mined + sum(cleared.get(block, 0) for block in self.blocks)
        return min(broken, gained) if self.certain else self.mined

    def _objection(self, cell: Cell) -> Note | None:
        view, game, terrain = self.view, self.view.game, self.view.world.terrain
        name = name_at(view, cell)
        if (box := protection(view, cell)) is not None:
            return note("place.protected", at=cell, box=box)
        if name in origins.trunks(game):
            if cell not in self._trees:
                logs = origins.connected_logs(game, terrain, cell)
                self._trees |= dict.fromkeys(logs, origins.is_tree(game, terrain, logs))
            if not self._trees[cell]:
                return note("collect.not_a_tree", at=cell)
        elif name in self.common_in_walls and origins.in_building(game, terrain, cell):
            return note("collect.in_building", at=cell)
        if (known := view.memory.container(view.world.dimension, cell)) and known.items:
            return note("collect.not_empty", block=name, at=cell)
        if fitting := fitting_on(view, cell):
            return fitting
        if self.step.mature:
            ages = dict(game.block(terrain.state(cell)).properties).get("age")
            if ages and game.properties(terrain.state(cell))["age"] != ages[-1]:
                return note("collect.unripe")
        if (liquid := holds_back_liquid(view, cell)) and has_flag(view, cell, flags.COLLIDES):
            return note("collect.by_liquid", at=cell, liquid=name_at(view, liquid))
        return None

    def allowed(self, cells: Iterable[Cell], given_up: tuple[Cell, ...]) -> Iterator[Cell]:
        for cell in islice(cells, _EXAMINED):
            if cell not in given_up and name_at(self.view, cell) in self.blocks:
                objection = self._objection(cell)
                self.passed_over = self.passed_over or objection
                if objection is None:
                    yield cell
