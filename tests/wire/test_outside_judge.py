"""minecraft-protocol reads what we write, and must find the same fields."""

import json
import subprocess
from functools import cache

from blockwright.core.sandbox import login
from blockwright.core.wire.codec import Codec, codec
from blockwright.journal.kit import Scene
from tests.outside import PEERS, node
from tests.wire.samples import DIRECTIONS, PHASES, Samples

# Where we correct minecraft-data, a judge that is built on it reads other fields than ours.
CORRECTED = (
    "food",
    "potion_contents",
    "trial_spawner_detection",
    "trial_spawner_detection_ominous",
)


@cache
def bare(game, phase, direction):
    return Codec(game.description, phase, direction)


def differences(ours, theirs, path):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in sorted({*ours, *theirs}):
            yield from differences(ours.get(key), theirs.get(key), f"{path}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for pair in zip(ours, theirs, strict=True):
            yield from differences(*pair, f"{path}[]")
    elif isinstance(ours, bytes):
        if theirs != (ours.hex() if isinstance(theirs, str) else list(ours)):
            yield f"{path}: {ours.hex():.60} is read as {theirs!s:.60}"
    elif ours != theirs and not (type(ours) is int and str(ours) == theirs):
        yield f"{path}: {ours!s:.60} is read as {theirs!s:.60}"


def disagreements(packets):
    """Each packet is its phase, direction, name, fields and frame."""
    run = subprocess.run(
        [node(), PEERS / "parse_packets.js"],
        input=json.dumps([(phase, way, frame.hex()) for phase, way, _, _, frame in packets]),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=True,
    )
    found = []
    for (_, _, name, fields, _), parsed in zip(packets, json.loads(run.stdout), strict=True):
        found += differences({"name": name, "fields": fields}, parsed, name)
    return found


def _corrected(fields):
    return any(f"'type': '{name}'" in repr(fields) for name in CORRECTED)


def test_every_packet_of_the_protocol_and_every_item_component(game):
    """This covers all that we can send, since the codec writes nothing outside the description."""
    packets, seen = [], {}
    for phase in PHASES:
        for way in DIRECTIONS:
            writer, samples = bare(game, phase, way), Samples(game.description, phase, way)
            for name in writer.names.values():
                varied = name in ("set_slot", "entity_metadata", "world_particles")
                made = [samples.packet(name) for _ in range(500 if varied else 12)]
                if name == "declare_recipes":
                    # Its serializer ids are corrected too; the first eleven are the same.
                    for fields in made:
                        fields["recipes"] = [r for r in fields["recipes"] if "_shape" in r["type"]]
                seen[phase, way, name] = kept = [each for each in made if not _corrected(each)]
                packets += [(phase, way, name, each, writer.encode(name, each)) for each in kept]
    assert len(seen) == 220
    assert all(seen.values())
    slots = (packet["item"] for packet in seen["play", "toClient", "set_slot"])
    judged = {component["type"] for slot in slots for component in slot.get("components", ())}
    components = game.description["types"]["SlotComponentType"][1]["mappings"].values()
    assert set(components) - judged == {"food", "potion_contents"}
    assert disagreements(packets) == []


def test_the_traffic_of_a_working_day(game, monkeypatch):
    node()
    phases = {codec(game, phase, way): (phase, way) for phase in PHASES for way in DIRECTIONS}
    frames, encode = {}, Codec.encode

    def recording(self, name, fields):
        frame = encode(self, name, fields)
        frames.setdefault((*phases[self], name), {})[frame] = None
        return frame

    # An earlier scene would have left these frames encoded.
    login._registries.cache_clear()
    monkeypatch.setattr(Codec, "encode", recording)
    scene = Scene.flat()
    scene.give({"oak_log": 4, "furnace": 1, "raw_iron": 1, "coal": 1, "iron_boots": 1})
    scene.command("give @p iron_pickaxe[damage=3,enchantments={levels:{efficiency:2}}]")
    scene.command("setblock 4 64 4 coal_ore")
    scene.command("effect give @p speed 1")
    for step in (
        {"skill": "craft", "item": "oak_planks", "count": 8},
        {"skill": "collect", "block": "coal_ore", "count": 1},
        {"skill": "smelt", "input": "raw_iron", "fuel": "coal", "count": 1},
        {"skill": "equip", "item": "iron_boots"},
        {"skill": "goto", "at": [20, 64, 3]},
        {"skill": "chat", "text": "hello 世界"},
    ):
        receipt = scene.do(step)
        assert receipt.status == "done", receipt.text
    scene.command("kill @p")
    scene.run(400)
    monkeypatch.undo()

    sent = {way: {name for _, to, name in frames if to == way} for way in DIRECTIONS}
    assert sent["toServer"] >= {
        *("set_protocol", "login_start", "settings", "teleport_confirm", "position_look"),
        *("block_dig", "block_place", "window_click", "chat_message", "client_command"),
    }
    assert sent["toClient"] >= {
        *("success", "registry_data", "login", "map_chunk", "window_items", "spawn_entity"),
        *("entity_metadata", "open_window", "craft_progress_bar", "respawn", "keep_alive"),
    }
    packets = [
        (phase, way, *bare(game, phase, way).decode(frame), frame)
        for (phase, way, _), distinct in frames.items()
        for frame in list(distinct)[:40]
    ]
    assert disagreements(packets) == []


def test_the_judge_notices_a_wrong_field_and_a_trailing_byte():
    frame = bytes.fromhex("5302")
    wrong = ("play", "toClient", "held_item_slot", {"slot": 3}, frame)
    assert disagreements([wrong]) == ["held_item_slot.fields.slot: 3 is read as 2"]
    assert "read 2 of 3" in disagreements([(*wrong[:3], {"slot": 2}, frame + b"\0")])[0]
