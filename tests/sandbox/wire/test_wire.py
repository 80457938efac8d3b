"""Data survives the wire exactly, and no bytes can do worse than raise."""

import contextlib
import datetime as dt
from collections import Counter, OrderedDict, defaultdict, deque
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.sandbox.remote.objects import ObjectTable
from grader.sandbox.wire.codec import OBJECT_TAGS, Decoder, Encoder, TooDeep
from grader.sandbox.wire.containers import CONTAINERS
from grader.sandbox.wire.shared_values import SharedValues
from grader.sandbox.wire.values import JOIN


def encode(value, depth=50):
    return Encoder(SharedValues(1), ObjectTable(None, lambda place: True)).encode(value, depth)


def decode(node, depth=50):
    node = msgspec.msgpack.decode(msgspec.msgpack.encode(node))
    return Decoder(SharedValues(2), ObjectTable(None, lambda place: True)).decode(node, (), depth)


def cross(value):
    return decode(encode(value))


TEXT = st.text(st.characters(codec=None))
KEYS = st.none() | st.booleans() | st.integers() | TEXT | st.binary() | st.dates()
ATOMS = st.one_of(
    KEYS,
    st.floats(),
    st.integers(-(10**40), 10**40),
    st.complex_numbers(),
    st.decimals(),
    st.fractions(),
    st.datetimes(timezones=st.none() | st.timezones()),
    st.times(),
    st.timedeltas(),
    st.uuids(),
    st.builds(range, st.integers(-9, 9), st.integers(-9, 9)),
    st.binary().map(bytearray),
    st.lists(st.floats() | st.integers(), min_size=17, max_size=20),
)
VALUES = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        *(st.lists(inner, max_size=4).map(kind) for kind in (list, tuple, deque)),
        *(st.dictionaries(KEYS, inner, max_size=4).map(kind) for kind in (dict, OrderedDict)),
    ),
    max_leaves=12,
)


@given(VALUES)
def test_plain_values(value):
    assert repr(cross(value)) == repr(value)


@given(st.sets(KEYS) | st.frozensets(KEYS) | st.lists(KEYS).map(Counter))
def test_unordered_values(value):
    assert (type(crossed := cross(value)), crossed) == (type(value), value)


@given(
    arrays.arrays(arrays.scalar_dtypes() | arrays.unicode_string_dtypes(), arrays.array_shapes(min_dims=0, min_side=0))
)
def test_arrays(value):
    for view in (value, value.T, value[()]):
        crossed = cross(view)
        assert (type(crossed), crossed.dtype, crossed.shape) == (type(view), view.dtype, view.shape)
        assert crossed.tobytes() == view.tobytes()


def column(items, dtype):
    return st.lists(items, min_size=3, max_size=3).map(lambda values: pd.Series(values, dtype=dtype))


MOMENTS = st.datetimes(dt.datetime(1980, 1, 1), dt.datetime(2030, 1, 1))
WORDS = st.none() | st.text(max_size=3)
COLUMNS = st.one_of(
    column(st.floats(), float),
    column(st.integers(-99, 99), "int8"),
    column(st.none() | st.integers(-(2**62), 2**62), "Int64"),
    column(st.none() | st.booleans(), "boolean"),
    *(column(WORDS, dtype) for dtype in (object, "str", "string", "category")),
    column(st.sampled_from("cab"), pd.CategoricalDtype(list("cabz"), ordered=True)),
    column(st.none() | MOMENTS, "datetime64[ms]"),
    column(MOMENTS, "datetime64[ns]").map(lambda s: s.dt.tz_localize("UTC").dt.tz_convert("Europe/Oslo")),
    column(MOMENTS, "datetime64[s]").map(lambda s: s.dt.to_period("M")),
    column(st.integers(0, 9), int).map(lambda s: pd.cut(s, [-1, 3, 10])),
    column(st.integers(0, 9), "timedelta64[s]"),
    column(st.integers(10**30, 10**31), object),
)
INDEXES = st.one_of(
    COLUMNS.map(lambda values: pd.Index(values, name="key")),
    st.tuples(COLUMNS, COLUMNS).map(lambda pair: pd.MultiIndex.from_arrays(pair, names=["a", None])),
    st.just(pd.RangeIndex(2, 8, 2)),
    st.just(pd.date_range("2024-03-30", periods=3, tz="Europe/Oslo")),
)


@settings(max_examples=60)
@given(st.lists(COLUMNS, min_size=1, max_size=3), INDEXES)
def test_frames(columns, index):
    frame = pd.concat(columns, axis=1).set_axis(index).set_axis(["a", "a", 7][: len(columns)], axis=1)
    pd.testing.assert_frame_equal(cross(frame), frame, check_exact=True, check_index_type=True)
    pd.testing.assert_series_equal(cross(frame.iloc[:, 0]), frame.iloc[:, 0], check_exact=True)
    assert repr(cross(items := [*frame.iloc[:, 0], *frame.dtypes])) == repr(items)


@pytest.mark.parametrize(
    "value",
    [
        np.array([(1, "a")], dtype=[("n", "i4"), ("s", "U2")]),
        np.ma.masked_array([1, 2], [0, 1]),
        np.array([[1], "a", None], dtype=object),
        np.array(["a", "bc"], dtype=np.dtypes.StringDType()),
        pd.DataFrame(),
        defaultdict(list, a=[1]),
        deque([1], 3),
        {"a": 1}.items(),
        Path("a/b"),
        np.float64,
    ],
    ids=lambda value: type(value).__name__,
)
def test_rarer_values(value):
    assert repr(cross(value)) == repr(value)


def test_sharing_and_cycles_survive():
    row = [0]
    row.append(row)
    first, second = cross([row, row])
    assert first is second is first[1]


def test_depth_is_limited_both_ways():
    with pytest.raises(TooDeep):
        encode([[[[1]]]], 3)
    with pytest.raises(TooDeep):
        decode(encode([[[[1]]]]), 3)


@pytest.mark.parametrize(
    "node",
    [
        ["range", [0, 10**18, 1]],
        ["Decimal", ["1e999999999"]],
        ["numpy", None, ["array", ["tuple", ["|O", ["tuple", [1]], "C", b"12345678"]]]],
        ["numpy", None, ["array", ["tuple", ["<f8", ["tuple", [10**12, 0]], "C", b""]]]],
        ["pandas", None, ["range index", 0, 10**18, 1, None]],
        ["pickle", 1, b"\x80\x04N."],
    ],
)
def test_small_nodes_cannot_stand_for_huge_or_unsafe_values(node):
    with pytest.raises(Exception, match=r".*"):  # noqa: B017 (any refusal will do)
        decode(node)


TAGS = st.sampled_from([*JOIN, *CONTAINERS, *OBJECT_TAGS, "int", "str", "tuple", "again", "numpy", "pandas", "frame"])
NODES = st.recursive(
    st.none() | st.integers(-2, 9) | st.floats() | st.binary(max_size=8) | TAGS,
    lambda inner: (
        st.lists(inner, max_size=5) | st.tuples(TAGS, st.lists(inner, max_size=5)).map(lambda p: [p[0], *p[1]])
    ),
)


@settings(max_examples=300)
@given(NODES)
def test_any_tree_decodes_to_something_sendable_or_raises(node):
    value = None
    with contextlib.suppress(Exception):
        value = decode(node)
    assert msgspec.msgpack.encode(encode(value))
