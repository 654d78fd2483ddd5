import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwright.core.wire import nbt, text
from blockwright.core.wire.errors import BadData
from blockwright.core.wire.varints import read_varint, varint


@pytest.mark.parametrize(
    ("value", "bits", "written"),
    [
        (0, 32, "00"),
        (127, 32, "7f"),
        (128, 32, "8001"),
        (25565, 32, "ddc701"),
        (2**31 - 1, 32, "ffffffff07"),
        (-1, 32, "ffffffff0f"),
        (-(2**31), 32, "8080808008"),
        (-1, 64, "ffffffffffffffffff01"),
    ],
)
def test_varints(value, bits, written):
    assert varint(value, bits).hex() == written
    assert read_varint(bytes.fromhex(f"aa{written}bb"), 1, bits) == (value, 1 + len(written) // 2)


def test_a_varint_has_a_limit_both_ways():
    with pytest.raises(OverflowError):
        varint(2**31)
    with pytest.raises(BadData, match="does not end"):
        read_varint(b"\xff" * 6, 0)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (nbt.Byte(-1), "01 ff"),
        (nbt.Short(258), "02 0102"),
        (7, "03 00000007"),
        (nbt.Long(-2), "04 fffffffffffffffe"),
        (nbt.Float(0.5), "05 3f000000"),
        (1.0, "06 3ff0000000000000"),
        (b"ab", "07 00000002 6162"),
        ("a\0", "08 0003 61c080"),
        ("😀", "08 0006 eda0bd edb880"),
        ([], "09 00 00000000"),
        (["a"], "09 08 00000001 000161"),
        ({"k": {}}, "0a 0a00016b 00 00"),
        (nbt.IntArray(bytes(4)), "0b 00000001 00000000"),
        (nbt.LongArray(bytes(8)), "0c 00000001 0000000000000000"),
    ],
)
def test_each_tag(value, written):
    parsed = nbt.parse(bytes.fromhex(written))
    assert (type(parsed), parsed) == (type(value), value)
    assert nbt.dump(value) == bytes.fromhex(written)


def test_a_file_has_a_named_root():
    assert nbt.parse(bytes.fromhex("0a 00026869 01000161 05 00"), named=True) == {"a": 5}


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("07 7fffffff", "cut short"),
        ("0c ffffffff", "cut short"),
        ("09 0a 7fffffff 00", "cut short"),
        ("09 00 7fffffff", "unknown tag"),
        ("0d", "unknown tag"),
        ("08 0001 ff", "UTF-8"),
        pytest.param("09" + "0900000001" * 600, "nested", id="deep"),
    ],
)
def test_forged_nbt_is_refused(written, reason):
    with pytest.raises(BadData, match=reason):
        nbt.parse(bytes.fromhex(written))


trees = st.recursive(
    st.text() | st.binary() | st.integers(-(2**31), 2**31 - 1),
    lambda inner: st.dictionaries(st.text(), inner) | inner.map(lambda value: [value] * 2),
    max_leaves=10,
)


@given(trees, st.integers(0), st.integers(0, 255))
def test_any_tree_survives_and_any_damage_raises_only_our_error(tree, at, byte):
    data = nbt.dump(tree)
    assert nbt.parse(data) == tree
    at %= len(data)
    with pytest.raises(BadData):
        nbt.parse(data[:at])
    with contextlib.suppress(BadData):
        text.plain(nbt.parse(data[:at] + bytes([byte]) + data[at + 1 :]))


def test_a_component_reads_as_its_words(game):
    said = {"translate": "chat.type.text", "with": ["Alex", {"text": "§chi ", "extra": ["%s"]}]}
    assert text.plain(said, game.translations) == "<Alex> hi %s"
    assert text.plain({"translate": "no.such", "with": ["a"]}) == "no.such (a)"
