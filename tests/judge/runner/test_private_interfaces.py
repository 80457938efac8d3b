"""What the judge relies on that its libraries do not promise. After an upgrade, a failure here names what moved."""

import doctest
import inspect
import unittest
from operator import attrgetter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import grader
from grader.judge.feedback.assertions import authors_message, comparison_in, exception_not_raised
from grader.judge.runner import pytest_adapter
from grader.source.imports import imported_by

CASE = unittest.TestCase()


@pytest.mark.parametrize(
    "name",
    [
        "config._do_configure",
        "config._tmp_path_factory._basetemp",
        "session._collection_cache",
        "session._fixturemanager._arg2node2fixturedefs",
        "session._fixturemanager._check_for_wrapped_fixture",
        "session._fixturemanager._node_autousenames",
        "session._fixturemanager.parsefactories",
        "session._setupstate.teardown_exact",
        "node._fixtureinfo.name2fixturedefs",
        "node._repr_failure_py",
        "node.callspec.params",
    ],
)
def test_pytest_has_what_the_adapter_uses(request, name):
    attrgetter(name)(request)  # or AttributeError
    assert name.rpartition(".")[2] in inspect.getsource(pytest_adapter)


def test_pytests_private_functions_take_the_adapters_arguments():
    assert list(inspect.signature(pytest_adapter._prepareconfig).parameters)[:2] == ["args", "plugins"]
    assert list(inspect.signature(pytest_adapter.runtestprotocol).parameters) == ["item", "log", "nextitem"]


def test_only_the_adapter_imports_pytests_internals():
    files = Path(grader.__file__).parent.rglob("*.py")
    users = [path for path in files if any(name.startswith("_pytest") for name in imported_by(path.read_text("utf-8")))]
    assert users == [Path(pytest_adapter.__file__)]


def test_doctest_runs_examples_with_the_names_that_the_judge_replaces():
    code = doctest.DocTestRunner._DocTestRunner__run.__code__
    assert {"compile", "exec"} <= set(code.co_names)
    assert "test" in code.co_varnames


def error_from(check, *args):
    with pytest.raises((AssertionError, pytest.fail.Exception)) as caught:
        check(*args)
    return caught.value


@pytest.mark.parametrize(
    ("check", "make"),
    [(CASE.assertEqual, list), (np.testing.assert_allclose, np.array), (pd.testing.assert_series_equal, pd.Series)],
)
def test_both_sides_are_found_in_a_librarys_frames(check, make):
    found = comparison_in(error_from(check, make([1.0]), make([2.0])))
    assert (list(found.got), list(found.want)) == ([1], [2])


def test_the_authors_message_is_found_in_unittests_frames():
    assert authors_message(error_from(CASE.assertEqual, 1, 2, "Count again.")) == "Count again."


@pytest.mark.parametrize("raises", [pytest.raises, CASE.assertRaises])
@pytest.mark.parametrize(("types", "words"), [(KeyError, "KeyError"), ((KeyError, OSError), "KeyError or OSError")])
def test_the_exception_that_was_not_raised_is_found(raises, types, words):
    def check():
        with raises(types):
            pass

    assert exception_not_raised(error_from(check)) == words
    assert exception_not_raised(error_from(raises, types, int)) == words
