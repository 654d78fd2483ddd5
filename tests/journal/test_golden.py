"""A journal of each format version is kept, so that no later release loses a stored value.

To record one for a new format: python -m tests.journal.test_golden fixtures/journals/format-N
"""

import shutil
import sys
from pathlib import Path

import pytest
from msgspec import msgpack

from blockwright.core.base.config import AgentConfig
from blockwright.journal.framing import FORMAT
from blockwright.journal.kit import Scene
from blockwright.journal.recording import Folder
from blockwright.journal.segments import read_segments, segment_paths
from blockwright.journal.store import Store
from blockwright.journal.timeline import timeline
from tests.outside import ROOT

GOLDEN = ROOT / "fixtures" / "journals"


def record(folder):
    with Scene.flat(data=folder, config=AgentConfig(), checkpoint_ticks=60) as scene:
        scene.give({"oak_log": 3, "stone_pickaxe": 1})
        scene.command("setblock 2 64 0 chest")
        scene.command("say Good morning, Wright")
        scene.call("mc_map", set=[{"name": "camp", "pos": [1, 64, 1], "kind": "home"}])
        planks = {"skill": "craft", "item": "oak_planks", "count": 8}
        stow = {"skill": "stow", "item": "oak_planks", "count": 5}
        scene.finish(scene.submit(planks, stow, request_key="first"))
        scene.do({"skill": "craft", "item": "diamond_sword"})
        scene.submit({"skill": "wait", "seconds": 9})
        scene.run(3)
        scene.call("mc_stop")
        scene.submit({"skill": "collect", "block": "stone", "count": 2}, queue="now")
        scene.run(5)
        scene.call("mc_queue", action="pause", task=4)
        scene.call("mc_queue", action="resume", task=4)
        scene.call("mc_wait", timeout=0)

        def digging_again():
            work = scene.driver.state.mind.tasks[4].work
            return work.tally.deeds and work.attempt

        scene.run_until(digging_again, 400)
    shutil.rmtree(folder / "checkpoints")
    (folder / "writer.lock").unlink(missing_ok=True)


@pytest.fixture(params=range(1, FORMAT + 1))
def golden(request, tmp_path):
    return shutil.copytree(GOLDEN / f"format-{request.param}", tmp_path / "data")


def test_its_facts_fold_to_the_same_mind(golden):
    with Store(golden) as store:
        mind = store.recover().mind
    assert [mind.status_of(task) for task in (1, 2, 3, 4)] == [
        "done",
        "blocked",
        "cancelled",
        "running",
    ]
    assert dict(mind.request_keys) == {"first": 1}
    assert [outcome.tally.deeds for outcome in mind.tasks[1].outcomes] == [
        {"made": {"oak_planks": 8}},
        {"moved_out": {"oak_planks": 5}},
    ]
    work = mind.tasks[4].work
    assert work.tally.deeds == {"mined": {"stone": 1}}
    assert (work.attempt.deed, work.attempt.name, work.attempt.cell[1]) == ("mined", "stone", 63)
    assert mind.memory.mark("camp").pos == (1, 64, 1)
    assert mind.memory.container("overworld", (2, 64, 0)).items == {"oak_planks": 5}


def test_no_stored_field_is_lost_in_reading(golden):
    """A renamed field that has a default would decode without complaint."""
    stored = [
        fact
        for segment in read_segments(segment_paths(golden))
        for batch in segment.unpacked("facts", msgpack.Decoder())
        for _, fact in batch
    ]
    read = [fact for _, fact in Folder(golden).facts()]
    assert msgpack.decode(msgpack.encode(read)) == stored
    assert len({type(fact) for fact in read}) == 12


def test_its_sandbox_opens_and_its_unfinished_task_goes_on(golden):
    with Scene.flat(data=golden) as scene:
        assert scene.contents((2, 64, 0)) == {"oak_planks": 5}
        scene.call("mc_queue", action="resume", task=4)
        assert scene.finish(4).status == "done"
        assert scene.items() == {
            "oak_log": 1,
            "oak_planks": 3,
            "stone_pickaxe": 1,
            "cobblestone": 2,
        }


def test_its_timeline_reads(golden):
    told = "\n".join(entry.text for entry in timeline(Folder(golden)))
    assert "Good morning, Wright" in told
    assert "Made 8 oak_planks" in told


if __name__ == "__main__":
    record(Path(sys.argv[1]))
