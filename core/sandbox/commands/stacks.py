"""Items as commands write them, and as the protocol carries them."""

from collections.abc import Callable
from typing import Any

from msgspec import DecodeError, json

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.sandbox.commands.call import Call
from blockwright.core.sandbox.commands.reader import LARGEST, Refusal, printed
from blockwright.core.wire import nbt
from blockwright.core.wire.errors import BadData

ENCHANTMENTS = {"enchantments": "showTooltip", "stored_enchantments": "showInTooltip"}
_NUMBERS = {
    "damage": (0, LARGEST),
    "max_damage": (1, LARGEST),
    "max_stack_size": (1, 99),
    "repair_cost": (0, LARGEST),
    "custom_model_data": (-LARGEST, LARGEST),
}
_TEXTS = ("custom_name", "item_name")


def text_component(source: Any) -> bytes:
    """Commands spell text as JSON inside a string; the protocol carries it as NBT."""

    def converted(value: Any) -> Any:
        if isinstance(value, list):
            return [converted(v if isinstance(v, dict) else {"text": v}) for v in value]
        if isinstance(value, dict):
            return {key: converted(entry) for key, entry in value.items()}
        return value if isinstance(value, bool) else str(value)

    try:
        data = nbt.dump(converted(json.decode(source)))
        nbt.parse(data)  # refuses what is nested too deeply for a client to read
        return data
    except (BadData, DecodeError, TypeError, RecursionError, OverflowError):
        raise Refusal(f"Invalid chat component: {printed(source)} is not JSON text") from None


def _json_text(data: bytes) -> str:
    return json.encode(nbt.parse(data), enc_hook=float).decode()


def _whole(value: Any, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{printed(value)} is not a whole number from {low} to {high}")
    return int(value)


def _component(game: Game, kind: str, value: Any) -> Any:
    if kind in _NUMBERS:
        return _whole(value, *_NUMBERS[kind])
    if kind in _TEXTS:
        return text_component(value)
    match kind, value:
        case "enchantments" | "stored_enchantments", dict():
            levels, known = value.get("levels", value), game.registries["enchantment"]
            listed = []
            for given, level in levels.items() if isinstance(levels, dict) else [("levels", 0)]:
                if (name := given.removeprefix("minecraft:")) not in known:
                    raise ValueError(f"Unknown enchantment {name}")
                listed.append({"id": known.index(name), "level": _whole(level, 0, 255)})
            return {"enchantments": listed, ENCHANTMENTS[kind]: True}
        case "unbreakable", dict():
            return bool(value.get("show_in_tooltip", True))
        case "custom_data", dict():
            return nbt.dump(value)
        case "lore", list():
            return [text_component(line) for line in value]
        case "dyed_color", _:
            colour = value.get("rgb", "") if isinstance(value, dict) else value
            return {"color": _whole(colour, 0, 2**24 - 1), "showTooltip": True}
        case "enchantment_glint_override", int():
            return bool(value)
        case "rarity", "common" | "uncommon" | "rare" | "epic":
            return value
    raise ValueError(f"The sandbox cannot set it to {printed(value)}")


def _components(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    components = {}
    for key, value in given.items():
        kind = key.removeprefix("minecraft:")
        try:
            components[kind] = _component(game, kind, value)
        except ValueError as fault:
            raise Refusal(f"Malformed 'minecraft:{kind}' component: '{fault}'") from None
    return components


def _read_components(call: Call) -> dict[str, Any]:
    given = {}
    for _ in call.entries("[", "]"):
        kind = call.bare_name()
        call.expect("=")
        given[kind] = call.value()
    call.gap()
    return _components(call.game, given)


def _stack(name: str, count: int, components: dict[str, Any]) -> Stack:
    # No damage is every tool's default, and a default is not carried as a component.
    return Stack(name, count, {k: v for k, v in components.items() if (k, v) != ("damage", 0)})


def read_stack(call: Call) -> Stack:
    name = call.known_name(call.game.items, "Unknown item '{}'")
    return _stack(name, 1, _read_components(call))


def read_predicate(call: Call) -> Callable[[Stack], bool]:
    game = call.game
    if call.skip("*"):
        names = frozenset(game.items)
    elif call.skip("#"):
        names = game.item_tags[call.known_name(game.item_tags, "Unknown item tag '{}'")]
    else:
        names = frozenset([call.known_name(game.items, "Unknown item '{}'")])
    wanted = _read_components(call)
    return lambda stack: (
        stack.name in names
        and all(
            ({"damage": 0} | stack.components).get(kind) == value for kind, value in wanted.items()
        )
    )


def stack_from_data(game: Game, data: Any) -> Stack:
    match data:
        case {"id": str(given)} if given.removeprefix("minecraft:") in game.items.keys() - {"air"}:
            count, components = data.get("count", 1), data.get("components", {})
            if isinstance(count, int) and 0 < count < 100 and isinstance(components, dict):
                name = given.removeprefix("minecraft:")
                return _stack(name, int(count), _components(game, components))
    raise Refusal(f"Invalid item {printed(data)}: it needs a known id, and a count from 1 to 99")


def stack_data(game: Game, stack: Stack) -> dict[str, Any]:
    """Components that commands cannot set are left out."""
    components: dict[str, Any] = {}
    for kind, value in stack.components.items():
        key = f"minecraft:{kind}"
        if kind in _NUMBERS or kind == "rarity":
            components[key] = value
        elif kind in _TEXTS and value:
            components[key] = _json_text(value)
        elif kind == "custom_data" and value:
            components[key] = nbt.parse(value)
        elif kind in ENCHANTMENTS:
            known = dict(enumerate(game.registries["enchantment"]))
            listed = value["enchantments"]
            components[key] = {
                "levels": {f"minecraft:{known.get(e['id'])}": e["level"] for e in listed}
            }
    data = {"count": stack.count, "id": f"minecraft:{stack.name}"}
    return data | {"components": components} if components else data
