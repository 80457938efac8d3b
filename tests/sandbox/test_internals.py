"""The private interfaces that the sandbox relies on still behave as it expects."""

import asyncio
import importlib
import os
import sys
from unittest import mock

import numpy as np
import pandas as pd
import psutil
import pytest

from grader.sandbox import internals


def test_both_ways_to_import_are_seen(monkeypatch, tmp_path):
    seen, names = [], ["made_up_first", "made_up_second"]
    for name in names:
        (tmp_path / f"{name}.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    internals.wrap_module_loading(lambda load: lambda *args: seen.append(args[0]) or load(*args), monkeypatch.setattr)
    __import__(names[0])
    importlib.import_module(names[1])
    assert seen == names


def test_the_undecoded_environment_follows_changes(monkeypatch):
    before = dict(internals.undecoded_environment())
    monkeypatch.setenv("MADE_UP", "1")
    assert len(internals.undecoded_environment()) == len(before) + 1


def test_a_second_event_loop_can_run_inside_the_first():
    async def outer():
        loop = asyncio.get_running_loop()
        with internals.no_running_loop():
            answer = asyncio.run(asyncio.sleep(0, "inner"))
        return answer, asyncio.get_running_loop() is loop

    assert asyncio.run(outer()) == ("inner", True)


def test_psutil_works_while_open_is_a_mock():
    internals.shield_psutil_from_mocks(psutil)
    with mock.patch("builtins.open", side_effect=AssertionError):
        assert psutil.Process().num_threads() >= 1


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is Linux's")
def test_a_landlock_ruleset_leaves_no_descriptor():
    import landlock

    rights = landlock.FSAccess.all()
    before = os.listdir("/proc/self/fd")
    internals.close_landlock_ruleset(landlock.Ruleset(rights))
    assert os.listdir("/proc/self/fd") == before


def test_patches_tell_what_they_replaced(monkeypatch):
    expected = os, "getlogin", os.getlogin
    patcher = mock.patch("os.getlogin")
    with patcher:
        assert type(patcher) is internals.mock_patcher_class(mock)
        assert internals.last_mock_patch(patcher) == expected
    monkeypatch.setattr(os, "getlogin", None)
    assert internals.last_monkeypatch(monkeypatch) == expected


def test_listing_figures_leaves_the_current_one():
    import matplotlib.pyplot as plt

    plt.switch_backend("Agg")
    plt.close("all")
    second, first = plt.figure(2), plt.figure(1)
    assert internals.open_figures() == [first, second] and plt.gcf() is first
    plt.close("all")


def test_pandas_gives_its_own_memory():
    frame = pd.DataFrame({"x": [1.0], "y": [2.0]})
    [block] = internals.block_arrays(frame)
    columns = [*internals.column_arrays(frame), *internals.column_arrays(frame["x"])]
    assert [np.shares_memory(column, block) for column in columns] == [True] * 3


def test_nullable_dtypes_share_a_base():
    base = internals.nullable_dtype_class(pd)
    assert isinstance(pd.Int64Dtype(), base) and isinstance(pd.BooleanDtype(), base)
    assert not isinstance(pd.StringDtype(), base)


def test_pandas_keeps_its_options_in_one_dictionary():
    with pd.option_context("display.precision", 2):
        assert internals.pandas_options(pd)["display"]["precision"] == 2
