"""All use of pytest's internals. tests/judge/runner/test_private_interfaces.py names each one.

They are needed to keep one session for a judge's whole life, since configuring pytest costs more than most suites.
"""

import contextlib
import os
import types
import unittest
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest
from _pytest.config import _prepareconfig
from _pytest.python import DirectParamFixtureDef
from _pytest.runner import runtestprotocol

from grader.judge.runner.kept_tests import KeptTests

_UNUSED_PLUGINS = """terminal terminalprogress debugging cacheprovider junitxml pastebin doctest stepwise setuponly
setupplan unraisableexception threadexception faulthandler warnings""".split()  # noqa: SIM905
_IS_PLAIN = pytest.StashKey[bool]()


def idle_plugins(suite_text: str) -> tuple[str, ...]:
    """Plugins that cost time in every test, and serve only fixtures that this suite never names."""
    served = {"logging": ("caplog",), "capture": ("capsys", "capfd", "subtests", "subTest")}
    return tuple(name for name, words in served.items() if not any(w in suite_text for w in (*words, "pytest_plugins")))


@dataclass
class Verdict:
    errors: list[BaseException] = field(default_factory=list)
    skips: list[BaseException | None] = field(default_factory=list)  # subtests' too
    skipped: bool = False


class PytestSession:
    """A pytest plugin that collects a suite anew for each student and runs its tests one by one."""

    def __init__(self, root: Path, idle_plugins: tuple[str, ...]) -> None:
        self.reference: Callable[[], Any] = lambda: None
        self._reference: Any = None
        self.is_spent = False  # a conftest's hooks have changed the configuration for good
        self._verdict = Verdict()
        self._collection_errors: list[BaseException] = []
        self._kept: dict[Path, tuple[str, KeptTests | None]] = {}
        options = ["-c", os.devnull, f"--rootdir={root}", "--noconftest", "--assert=plain"]
        options += [] if "capture" in idle_plugins else ["--capture=no"]
        options += [part for name in (*_UNUSED_PLUGINS, *idle_plugins) for part in ("-p", f"no:{name}")]
        self._config = _prepareconfig([*options, "--disable-plugin-autoload"], [self])
        vars(self._config.option).update(verbose=0, tbstyle="no", fulltrace=False, showlocals=False)
        vars(self._config.option).update(trace=False, usepdb=False)
        self._session = pytest.Session.from_config(self._config)
        self._config._do_configure()
        self._config.hook.pytest_sessionstart(session=self._session)
        # This check only gives a warning, and costs several requests for each of the student's functions.
        vars(self._session._fixturemanager)["_check_for_wrapped_fixture"] = _no_text

    @pytest.fixture(name="reference", scope="session")
    def _reference_fixture(self) -> Any:
        return self._loaded_reference()

    def _loaded_reference(self) -> Any:
        if self._reference is None:
            self._reference = self.reference()
        return self._reference

    def open_folder(self, folder: Path, parent: pytest.Collector | None, temp: Path) -> pytest.Collector:
        self._config._tmp_path_factory._basetemp = temp  # type: ignore[attr-defined]
        return pytest.Dir.from_parent(parent or self._session, path=folder)

    def add_conftest(self, module: types.ModuleType, node: pytest.Collector) -> None:
        self._session._fixturemanager.parsefactories(holder=module, node=node)
        if any(name.startswith("pytest_") for name in vars(module)):
            self.is_spent = True
            self._config.pluginmanager.register(module, module.__file__)
            self._config.pluginmanager.consider_module(module)

    def collect(
        self, path: Path, parent: pytest.Collector, version: str = ""
    ) -> tuple[list[pytest.Item], BaseException | None]:
        """With a `version` of the suite, the items may be those of an earlier run of it, under their old names."""
        self._collection_errors, items = [], list[pytest.Item]()
        kept_version, kept = self._kept.get(path, ("", None))
        module = pytest.Module.from_parent(parent, path=path)
        module.repr_failure = _no_text  # type: ignore[method-assign]

        def collect_unless_kept() -> Any:
            if kept and version == kept_version and kept.refill(module.obj):
                items.extend(kept.items)
                return []
            return pytest.Module.collect(module)

        module.collect = collect_unless_kept  # type: ignore[method-assign]
        try:
            items.extend(self._session.genitems(module))
        except BaseException as error:
            return [], error
        if items and version not in ("", kept_version):
            is_plain = all(map(_needs_no_fixtures, items))
            self._kept[path] = version, KeptTests.of(module.obj, items) if is_plain else None
        return items, next(iter(self._collection_errors), None)

    def arrange(self, items: list[pytest.Item]) -> None:
        if self.is_spent or not all(map(_needs_no_fixtures, items)):  # else pytest keeps their order
            self._config.hook.pytest_collection_modifyitems(session=self._session, config=self._config, items=items)
        self._session.items = items

    def run(self, item: pytest.Item, following: Any) -> Verdict:
        self._verdict = Verdict()
        # pytest's own account of a failure is slow to make, and holds the suite's source.
        item.repr_failure = item._repr_failure_py = _no_text  # type: ignore[method-assign]
        try:
            if self.is_spent:
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            elif _needs_no_fixtures(item):
                self._run_directly(item, following)
            else:  # with no hooks of the suite's own, no one reads the log
                vars(item)["location"] = ("", None, item.name)
                runtestprotocol(item, log=False, nextitem=following)
        except BaseException as error:
            self._verdict.errors.append(error)
            self._tear_down()
        return self._verdict

    def _run_directly(self, item: Any, following: pytest.Item | None) -> None:
        """pytest's three phases, each with its hooks and report, cost more than most tests do."""
        try:
            given = function_and_parameters(item)[1]
            names = getattr(item, "fixturenames", ())
            item.funcargs = {name: given[name] if name in given else self._loaded_reference() for name in names}
            item.runtest()
        except (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest) as skip:
            self._verdict.skips, self._verdict.skipped = [skip], True
        except BaseException as error:
            self._verdict.errors.append(error)
        item.funcargs = None
        self._session._setupstate.teardown_exact(following)  # what earlier tests have set up

    def forget_suite(self) -> None:
        self._tear_down()
        self._reference = None
        session, fixtures = self._session, self._session._fixturemanager
        session.items = []
        session._collection_cache.clear()
        tables: list[dict[Any, Any]] = [*fixtures._arg2node2fixturedefs.values(), fixtures._node_autousenames]
        for by_node in tables:
            for node in [node for node in by_node if node is not session]:
                del by_node[node]

    def _tear_down(self) -> None:
        with contextlib.suppress(BaseException):
            self._session._setupstate.teardown_exact(None)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        error = call.excinfo.value if call.excinfo else None
        if report.failed:
            self._verdict.errors.append(error or AssertionError("a test that was expected to fail has passed"))
        elif report.skipped:
            self._verdict.skips.append(error)
        if call.when != "teardown":
            self._verdict.skipped = report.skipped
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self) -> Generator[None, Any, Any]:
        report = yield
        if report.failed:
            error = report.call.excinfo.value
            self._collection_errors.append(
                error.__cause__ if isinstance(error, pytest.Collector.CollectError) and error.__cause__ else error
            )
        return report


def _needs_no_fixtures(item: pytest.Item) -> bool:
    """Whether it is a notebook's cell, or a plain function that takes only its parameters and `reference`."""
    if _IS_PLAIN not in item.stash:
        item.stash[_IS_PLAIN] = _is_plain(item)
    return item.stash[_IS_PLAIN]


def _is_plain(item: pytest.Item) -> bool:
    if not isinstance(item, pytest.Function):
        return True
    if type(item) is not pytest.Function or type(item.parent) is not pytest.Module:
        return False
    if any(mark.name not in ("parametrize", "task") for mark in item.iter_markers()):
        return False
    fixtures = item._fixtureinfo.name2fixturedefs
    kinds = (fixtures[name][-1] if name in fixtures else None for name in item.fixturenames)
    return all(
        type(kind) is DirectParamFixtureDef or (kind and kind.func.__name__ == "_reference_fixture") for kind in kinds
    )


def classes_and_function(item: pytest.Item) -> tuple[list[str], str]:
    """The names of the classes around a test, and its own without the parameters."""
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return classes, getattr(item, "originalname", item.name)


def function_and_parameters(item: pytest.Item) -> tuple[Any, dict[str, Any]]:
    return getattr(item, "function", None), getattr(getattr(item, "callspec", None), "params", {})


def _no_text(*args: Any, **kwargs: Any) -> Any:
    return ""
