import os

import pytest

from blockwright.journal.errors import Damaged, NewerFormat
from blockwright.journal.framing import file_header, frame, scan
from blockwright.journal.recording import Folder
from blockwright.journal.store import Store
from tests.journal.folders import accepting, add_segment, contents, flip, names


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr("blockwright.journal.store._TRACE_LEVEL", 1)


def test_the_envelope_is_these_bytes():
    assert file_header().hex() == "425752494748540a00000001c7cc56b2"
    assert frame(7, b"abc").hex() == "000000030000000000000007352441c287e8c0fc616263"


def test_a_journal_cut_at_any_byte_loses_only_the_unfinished_batch(tmp_path):
    segment = tmp_path / "journal" / "000000000002.segment"
    with Store(tmp_path) as store:
        add_segment(store, 1)
        mind, ends = store.recover().mind, {}
        for task in (2, 3, 4):
            store.write([accepting(task, mind if task == 2 else None)])
            ends[task] = segment.stat().st_size
        whole = contents(tmp_path)
        for cut in range(ends[4] + 1):
            for name, data in whole.items():
                (tmp_path / name).write_bytes(data)
            os.truncate(segment, cut)
            finished = [1, *(task for task, end in ends.items() if end <= cut)]
            kept = max([0, *(end for end in (16, *ends.values()) if end <= cut)])

            assert [fact.task for _, fact in Folder(tmp_path).facts()] == finished
            recovered = store.recover()

            assert (sorted(recovered.mind.tasks), recovered.tick) == (finished, finished[-1])
            assert (recovered.torn_tail is not None) == (cut > kept)
            aside = list(segment.parent.glob("*.torn"))
            tail = whole["journal/" + segment.name][kept:cut]
            assert b"".join(path.read_bytes() for path in aside) == tail
            store.write([accepting(5, recovered.mind)])
            assert sorted(store.recover().mind.tasks) == [*finished, 5]
            for name in contents(tmp_path):
                (tmp_path / name).unlink()


def test_every_flipped_bit_of_a_segment_is_refused_with_its_place(tmp_path):
    segment = tmp_path / "journal" / "000000000001.segment"
    with Store(tmp_path) as store:
        add_segment(store, 1, 2, 3)
        whole = contents(tmp_path)
        data = segment.read_bytes()
        starts = [0, *(found.offset for found in scan(segment, data, 1).frames)]
        for bit in range(len(data) * 8):
            flip(segment, bit)
            with pytest.raises(Damaged) as refusal:
                store.recover()
            assert refusal.value.path == segment
            assert refusal.value.offset == max(start for start in starts if start <= bit // 8)
            flip(segment, bit)
    assert contents(tmp_path) == whole


def test_a_flipped_bit_in_a_checkpoint_is_found_and_costs_no_fact(tmp_path):
    with Store(tmp_path) as store:
        add_segment(store, 1)
        add_segment(store, 2)
        for name in ("000000000002.restart", "000000000002.state"):
            path = tmp_path / "checkpoints" / name
            for byte in range(path.stat().st_size):
                bit = byte * 8 + byte % 8
                flip(path, bit)
                with pytest.raises(Damaged, match=name):
                    Folder(tmp_path).check()
                assert sorted(store.recover().mind.tasks) == [1, 2]
                flip(path, bit)


def test_zeros_left_by_a_power_cut_are_a_torn_tail(tmp_path):
    with Store(tmp_path) as store:
        add_segment(store, 1, 2)
        with (tmp_path / "journal" / "000000000001.segment").open("ab") as file:
            file.write(bytes(4096))
        recovered = store.recover()
    assert sorted(recovered.mind.tasks) == [1, 2]
    assert "Its 4096 bytes were set aside" in recovered.torn_tail


def test_a_repeated_batch_is_refused(tmp_path):
    segment = tmp_path / "journal" / "000000000001.segment"
    with Store(tmp_path) as store:
        add_segment(store, 1, 2)
        data = segment.read_bytes()
        segment.write_bytes(data + data[scan(segment, data, 1).frames[1].offset :])
        with pytest.raises(Damaged, match="batch 2 is where 3 belongs"):
            store.recover()


@pytest.mark.parametrize("lost", [1, 2])
def test_a_missing_segment_is_refused_once_the_facts_are_needed(tmp_path, lost):
    with Store(tmp_path) as store:
        for task in (1, 2, 3):
            add_segment(store, task)
        (tmp_path / "journal" / f"{lost:012}.segment").unlink()
        with pytest.raises(Damaged):
            Folder(tmp_path).check()
        for path in tmp_path.glob("checkpoints/*"):
            path.unlink()
        with pytest.raises(Damaged):
            store.recover()


def test_a_newer_format_is_refused_untouched(tmp_path):
    (tmp_path / "journal").mkdir()
    (tmp_path / "journal" / "000000000001.segment").write_bytes(file_header(2) + b"anything")
    before = contents(tmp_path)
    with pytest.raises(NewerFormat, match="is in format 2, and this release reads up to format 1"):
        Store(tmp_path)
    with pytest.raises(NewerFormat):
        Folder(tmp_path).check()
    assert contents(tmp_path) == before
    assert names(tmp_path, "*") == ["000000000001.segment", "journal"]
