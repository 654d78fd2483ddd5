import errno
import os
import random
import shutil
import subprocess
import sys

import pytest

from blockwright.journal import checkpoints
from blockwright.journal import store as store_module
from blockwright.journal.errors import FolderInUse, JournalError, NotRecorded, StorageFailed
from blockwright.journal.kit import Scene
from blockwright.journal.recording import Folder
from blockwright.journal.replay import seek, verify
from blockwright.journal.store import Store
from tests.journal.folders import accepting, add_segment, contents, names
from tests.outside import ROOT


def test_a_second_writer_is_refused_until_the_first_has_gone(tmp_path):
    with Store(tmp_path), pytest.raises(FolderInUse, match="Another Blockwright process"):
        Store(tmp_path)
    with Store(tmp_path) as store:
        assert store.recover().tick == 0


def test_a_data_folder_that_is_a_file_is_refused_by_name(tmp_path):
    (tmp_path / "data").write_text("")
    with pytest.raises(StorageFailed, match=r"Cannot write to .*data"):
        Store(tmp_path / "data")


def test_a_restart_folds_only_what_follows_the_checkpoint(tmp_path, monkeypatch):
    with Store(tmp_path) as store:
        add_segment(store, 1, 2)
        add_segment(store, 3, 4)
        folded, fold = [], store_module.fold
        monkeypatch.setattr(
            store_module, "fold", lambda mind, fact: folded.append(fact.task) or fold(mind, fact)
        )
        quick = store.recover()
        assert folded == [3, 4]

        monkeypatch.setattr(checkpoints, "build_id", lambda: "another")
        assert store.recover() == quick
        assert folded == [3, 4, 1, 2, 3, 4]


def test_a_disk_that_fills_at_any_write_is_left_as_it_was(tmp_path, monkeypatch):
    def filling(allowed):
        def fsync(_):
            if next(allowed, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")

        return fsync

    with Store(tmp_path) as store:
        for syncs in range(3 if os.name == "posix" else 2):
            add_segment(store, 10 * syncs + 1)
            mind = store.recover().mind
            store.write([accepting(10 * syncs + 2, mind)])
            before = contents(tmp_path)
            with monkeypatch.context() as patch:
                patch.setattr(os, "fsync", filling(iter([True] * syncs)))
                with pytest.raises(StorageFailed, match="No space left on device"):
                    store.write([accepting(98), accepting(99, mind)])
                assert contents(tmp_path) == before
                with pytest.raises(JournalError, match="must be recovered"):
                    store.write([accepting(98)])
                assert max(store.recover().mind.tasks) == 10 * syncs + 2
        add_segment(store, 50)
        assert sorted(store.recover().mind.tasks)[:4] == [1, 2, 11, 12]
        assert max(store.recover().mind.tasks) == 50


def test_the_cap_drops_the_oldest_traces_and_keeps_every_fact(tmp_path):
    noise = random.Random(1)
    with Store(tmp_path, trace_bytes=35_000) as store:
        for task in range(1, 7):
            add_segment(store, task, padding=noise.randbytes(10_000))
        assert names(tmp_path, "*.facts") == [f"{n:012}.facts" for n in (1, 2, 3)]
        assert names(tmp_path, "*.segment") == [f"{n:012}.segment" for n in (4, 5, 6)]
        assert names(tmp_path, "*.state") == [f"{n:012}.state" for n in (4, 5, 6)]
        assert names(tmp_path, "*.restart") == [f"{n:012}.restart" for n in (5, 6)]
        with pytest.raises(NotRecorded, match="not kept; it begins at tick 3"):
            seek(Folder(tmp_path), 1)
        for path in tmp_path.glob("checkpoints/*"):
            path.unlink()
        assert sorted(store.recover().mind.tasks) == [1, 2, 3, 4, 5, 6]


def test_sections_are_stored_once_and_collected_with_their_last_checkpoint(tmp_path):
    with Scene.flat(data=tmp_path, checkpoint_ticks=50) as scene:
        scene.run(160)
        scene.sync()
        scene.crash()
        scene.run(60)
    assert len(names(tmp_path, "*.state")) == 6
    assert len(names(tmp_path, "*.pack")) == 1
    assert verify(Folder(tmp_path)).divergence is None

    with Store(tmp_path, trace_bytes=0) as store:
        add_segment(store, 1)
    assert len(names(tmp_path, "*.state")) == 1
    assert names(tmp_path, "*.pack") == []


@pytest.mark.parametrize("caches", ["kept", "deleted"])
def test_the_sandbox_comes_back_with_the_agents_facts(tmp_path, caches):
    with Scene.flat(data=tmp_path, checkpoint_ticks=40) as scene:
        scene.command("give @p oak_log 3")
        scene.command("setblock 2 64 2 gold_block")
        assert scene.do({"skill": "craft", "item": "oak_planks", "count": 4}).status == "done"
        scene.run(50)
        scene.command("setblock 3 64 3 iron_block")
    if caches == "deleted":
        shutil.rmtree(tmp_path / "checkpoints")
    with Scene.flat(data=tmp_path) as scene:
        assert scene.items() == {"oak_log": 2, "oak_planks": 4}
        assert (scene.block((2, 64, 2)), scene.block((3, 64, 3))) == ("gold_block", "iron_block")
        assert scene.call("mc_queue", action="get", task=1).data["status"] == "done"
        assert scene.submit({"skill": "wait", "seconds": 1}) == 2


WRITER = """
import sys
from pathlib import Path
from blockwright.journal.store import Store
from tests.journal.folders import accepting

with Store(Path(sys.argv[1]), trace_bytes=4000) as store:
    first = store.recover().tick + 1
    for task in range(first, first + 5000):
        mind = store.recover().mind if (task - first) % 3 == 0 else None
        store.write([accepting(task, mind)])
        print(task, flush=True)
"""


def test_a_writer_killed_mid_flight_leaves_all_that_it_had_confirmed(tmp_path):
    for lines in (4, 20):
        command = [sys.executable, "-c", WRITER, str(tmp_path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as writer:
            confirmed = [int(writer.stdout.readline()) for _ in range(lines)]
            writer.kill()
            confirmed += map(int, writer.stdout.read().split())
        with Store(tmp_path) as store:
            tick = store.recover().tick
        assert tick in (confirmed[-1], confirmed[-1] + 1)
        assert [fact.task for _, fact in Folder(tmp_path).facts()] == list(range(1, tick + 1))
