import os
import subprocess
import sys
import zlib

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from blockwright.core.base.facts import SandboxChanged
from blockwright.core.game.stacks import Stack
from blockwright.core.sandbox import restoring, truth
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.imported import imported
from blockwright.core.sandbox.land.flat import FlatLand
from blockwright.core.sandbox.saving import UnreadableWorld, changes, restore, stored_options
from blockwright.core.sandbox.server import Options, new_server
from blockwright.core.world.body import ON_GROUND, Body
from tests.outside import ROOT
from tests.sandbox.scripted import Stage


def busy_day(seed=7):
    stage = Stage(seed=seed)
    ada, bo = stage.join("Ada"), stage.join("Bo")
    stage.command(
        "tp Bo 20 64 20",
        "give Ada iron_pickaxe[enchantments={efficiency:2},custom_name='\"Pick\"']",
        "give Bo oak_sign 3",
        "setblock 2 64 0 furnace{Items:[{id:sand,count:9},{id:coal,Slot:1b}]}",
        "setblock 3 64 0 chest{Items:[{id:flint,count:50}]}",
        "setblock 3 64 2 barrel{Items:[{id:flint,count:50}]}",
        "setblock -20 64 0 water",
        "setblock 9 90 9 sand",
        "summon cow 6 64 6",
        "effect give Bo haste 60",
        "damage Bo 3",
        "gamerule keepInventory true",
        "op Bo",
    )
    bo.use((21, 63, 20))
    ada.dig((1, 63, 1), 8)
    stage.command("setblock 3 64 2 air destroy", "time set noon")
    ada.move(0.75, 64.0, 0.5)
    stage.tick(15)
    return stage


def history(stage):
    steps = zip([None, *stage.history], stage.history, strict=False)
    return [record for before, after in steps if (record := changes(before, after))]


def lasting(server):
    """All that a restart must keep, read without the code that stores it."""
    draft = Draft(server)
    draft.load(server.shelved)
    server = draft.freeze()
    players = {
        name: (p.position, p.slots, p.health, p.effects, p.on_ground)
        for name, p in {**server.players, **server.absent}.items()
    }
    columns = {
        key: ([s.values.tobytes() for s in column.sections + column.biomes], column.block_entities)
        for key, column in server.terrain.columns.items()
        if key in server.touched
    }
    entities = [replace(entity, shown=None) for entity in server.entities.values()]
    level = replace(server.level, tick=0)
    return players, columns, entities, level, server.chests, server.furnaces, server.due


@pytest.fixture(scope="module")
def day():
    return busy_day()


def test_changes_and_the_whole_world_restore_alike(game, day):
    assert all(lasting(day.server))
    for records in (history(day), [changes(None, day.server)]):
        restored = restore(game, records)
        assert lasting(restored) == lasting(day.server)
        assert truth.online(restored) == []
        assert stored_options(records[0]) == Options(seed=7, flat=True, view_distance=2)


def test_a_restored_world_goes_on_and_is_stored_again(game, day):
    stage = Stage(restore(game, history(day)))
    ada = stage.join("Ada")
    stage.tick(200)
    assert ada.truth("position") == (0.75, 64.0, 0.5)
    assert (stage.block(9, 64, 9), stage.block(-27, 64, 0)) == ("sand", "water")
    assert truth.contents(stage.server, (2, 64, 0)) == {"sand": 8, "glass": 1}
    again = restore(game, history(day) + history(stage)[1:])
    assert lasting(again) == lasting(stage.server)


def test_the_stored_form_has_names_and_no_ids(day):
    payload = changes(None, day.server).payload
    for name in (b"iron_pickaxe", b"efficiency", b"furnace facing=north lit=true", b"plains"):
        assert name in payload


def test_an_idle_tick_stores_nothing_and_a_step_little(stage, ada):
    before = stage.server
    stage.tick(10)
    assert changes(before, stage.server) is None
    ada.move(0.7, 64.0, 0.5)
    assert len(changes(before, stage.server).payload) < 200


@pytest.mark.parametrize("filler", [0, 2304])
def test_the_grid_and_cursor_are_neither_lost_nor_doubled(game, stage, ada, filler):
    stage.command("give Ada oak_log 5")
    ada.click(36)
    ada.click(1, button=1)
    stage.attempt(f"give Ada dirt {filler}")
    records = history(stage)
    for _ in range(2):
        later = Stage(restore(game, records))
        ada = later.join("Ada")
        carried, lying = ada.truth("items").get("oak_log", 0), later.drops().get("oak_log", 0)
        assert (carried, lying) == ((0, 5) if filler else (5, 0))
        records += history(later)[1:]


def test_another_generator_keeps_changed_columns_and_lifts_players_out(game, stage, monkeypatch):
    stage.join("Ada")
    stage.command("setblock 40 64 0 dirt")
    land = FlatLand(game)
    flat = land.column(0, 0)
    higher = replace(flat, sections=(*flat.sections[:8], flat.sections[7], *flat.sections[9:]))
    monkeypatch.setattr(land, "column", lambda x, z: higher)
    monkeypatch.setattr(restoring, "GENERATOR", restoring.GENERATOR + 1)
    restored = restore(game, history(stage), land)
    assert [truth.block(restored, (x, 64, 0)) for x in (40, 41, 0)] == ["dirt", "air", "stone"]
    assert truth.position(restored, "Ada") == (0.5, 80.0, 0.5)


def test_what_cannot_be_opened_says_why(game, day):
    whole = changes(None, day.server)
    unknown = msgpack.encode([{"is": "blocks", "name": "moon_rock", "cells": [[0, 0, 0]]}])
    on_given_land = changes(None, new_server(game, Options(), FlatLand(game)))
    for records, reason in (
        ([SandboxChanged(2, whole.payload)], "newer Blockwright"),
        ([SandboxChanged(1, whole.payload[:-5])], "damaged"),
        (history(day)[1:], "first record"),
        ([whole, SandboxChanged(1, unknown)], "moon_rock"),
        ([on_given_land], "--world"),
    ):
        with pytest.raises(UnreadableWorld, match=reason):
            restore(game, records)


def fingerprint(seed=7):
    stage = busy_day(seed)
    frames = [delivery.frame for delivery in stage.deliveries]
    return zlib.crc32(b"".join(frames + [record.payload for record in history(stage)]))


def test_a_run_depends_on_the_seed_and_not_on_the_hash_seed():
    code = "from tests.sandbox.test_saving import fingerprint; print(fingerprint())"
    other = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        cwd=ROOT,
        capture_output=True,
        check=True,
        timeout=120,
    )
    assert int(other.stdout) == fingerprint() != fingerprint(8)


def test_a_seen_terrain_becomes_a_sandbox_that_ends_where_sight_did(game, stage, ada):
    stage.command("setblock 3 64 0 chest")
    seen = stage.server.terrain.with_columns({(-1, 0): None})
    slots = [None] * 46
    slots[37] = Stack("dirt", 2)
    copy = Stage(
        imported(
            game,
            seen,
            "Ada",
            Body((1.5, 64.0, 0.5), contact=ON_GROUND),
            slots,
            [((1.5, 64.0, 1.5), Stack("stick"))],
            held=1,
            containers={(3, 64, 0): [Stack("coal")] * 27},
        )
    )
    twin = copy.join("Ada")
    twin.use((2, 63, 0))
    assert (copy.block(2, 64, 0), twin.truth("items")) == ("dirt", {"dirt": 1, "stick": 1})
    assert truth.contents(copy.server, (3, 64, 0)) == {"coal": 27}
    assert copy.block(-1, 64, 0) == "unknown"


def test_a_column_that_nobody_visits_lasts_through_restart_after_restart(game):
    stage = Stage()
    stage.command("setblock 900 70 900 gold_block")
    server = stage.server
    for _ in range(3):
        server = restore(game, [changes(None, server)])
        assert not server.touched
    assert truth.block(server, (900, 70, 900)) == "gold_block"


def test_a_stored_column_that_is_changed_again_keeps_both_changes(game):
    stage = Stage()
    stage.command("setblock 900 70 900 gold_block")
    whole = changes(None, stage.server)
    restored = restore(game, [whole])
    again = Stage(restored)
    again.command("setblock 901 70 900 iron_block")
    server = restore(game, [whole, changes(restored, again.server)])
    assert [truth.block(server, (x, 70, 900)) for x in (900, 901)] == ["gold_block", "iron_block"]


def test_a_change_from_before_a_restart_does_not_undo_one_from_after_it(game):
    stage = Stage()
    stage.command("setblock 900 70 900 gold_block")
    first, before = changes(None, stage.server), stage.server
    stage.command("setblock 900 70 900 dirt")
    second = changes(before, stage.server)
    # As from a checkpoint, which holds the column whole.
    restored = restore(game, [changes(None, stage.server)])
    again = Stage(restored)
    again.command("setblock 900 70 900 iron_block")
    server = restore(game, [first, second, changes(restored, again.server)])
    assert truth.block(server, (900, 70, 900)) == "iron_block"
