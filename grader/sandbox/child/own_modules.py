"""Run a student's other files as forgivingly as the one that is graded."""

import ast
import os
import sys
import types
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from typing import Any

from grader.sandbox.child.runner import Runner
from grader.sandbox.child.shell import Shell
from grader.sandbox.messages import Step
from grader.source.statements import top_level


class OwnModules:
    """A finder for `sys.meta_path`."""

    def __init__(self, work: Path, helpers: list[str], runner: Runner) -> None:
        self._helpers, self._runner = {str(work / name): name for name in helpers}, runner
        self._last_names = {part.removesuffix(".py") for name in helpers for part in name.split("/")}
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.rpartition(".")[2] in self._last_names else None
        file = os.path.abspath(spec.origin) if spec and spec.origin else ""
        if not spec or file not in self._helpers:
            return None
        spec.loader = _ForgivingLoader(name, file, self._helpers[file], self._runner)
        return spec


class _ForgivingLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, helper: str, runner: Runner) -> None:
        super().__init__(name, path)
        self._helper, self._runner = helper, runner

    def exec_module(self, module: types.ModuleType) -> None:
        source = Path(self.path).read_bytes()
        tree = ast.parse(source, self.path)
        module.__doc__ = ast.get_docstring(tree, clean=False)
        if b"get_ipython" in source:
            Shell(vars(module), self._runner, Path(self.path))
        for number, statement in enumerate(top_level(tree.body)):
            if not statement.guarded:
                self._runner.run(statement, Step(self._helper, number), self.path, vars(module))
