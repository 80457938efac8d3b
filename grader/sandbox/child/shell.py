"""What `get_ipython()` gives while a notebook is graded. IPython itself is not started."""

import ast
import contextlib
import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from grader.sandbox.child.runner import Runner
from grader.sandbox.magic_results import CapturedIO, timeit_result
from grader.sandbox.messages import Step
from grader.source.cells import GIVES_TIMINGS, RUNS_ITS_BODY, CellReader, open_cell
from grader.source.statements import top_level

_PYLAB = "from pylab import *\nfrom numpy import *\nimport numpy, matplotlib, pylab\nfrom matplotlib import pyplot"


class _Inert:
    """Takes any call or setting, and does nothing."""

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        pass


class ZMQInteractiveShell(_Inert):
    """Code tells Jupyter from a terminal by this class's name."""

    def __init__(self, names: dict[str, Any], runner: Runner, file: Path) -> None:
        self.user_ns, self._runner, self._file = names, runner, file
        self.config: dict[str, Any] = {"IPKernelApp": {}}
        self._running = {file.name}
        self.cell = contextlib.ExitStack()  # closed when a cell ends
        names["get_ipython"] = self.get_ipython

    def get_ipython(self) -> "ZMQInteractiveShell":
        return self

    def stand_in_for_ipython(self) -> None:
        """IPython's own `get_ipython` gives None here. Libraries are left to think so."""
        if library := sys.modules.get("IPython"):
            vars(library)["get_ipython"] = lambda: self if sys._getframe(1).f_globals is self.user_ns else None
            if str(getattr(self.user_ns.get("get_ipython"), "__module__", "")).startswith(("IPython", __name__)):
                self.user_ns["get_ipython"] = self.get_ipython

    def getoutput(self, command: str, *args: Any, **kwargs: Any) -> list[str]:
        return []

    def capture_cell(self) -> CapturedIO:
        return CapturedIO(self.cell)

    def magic(self, line: str) -> Any:
        return self.run_line_magic(*line.lstrip("%").partition(" ")[::2])

    def run_line_magic(self, magic: str, line: str) -> Any:
        if magic in RUNS_ITS_BODY:
            return self._value_of(line)
        if magic == "timeit":
            return self.run_cell_magic(magic, line, "")
        if magic == "run":
            self._run_file(next(word for word in shlex.split(line.replace("\\", "/")) if word[0] != "-"))
        elif magic == "cd":
            with contextlib.suppress(OSError):
                os.chdir(line.strip().strip("'\""))
        elif magic == "env" and (setting := re.fullmatch(r"(\w+)[= ]+(.*)", line.strip())):
            os.environ[setting[1]] = setting[2]
        elif magic == "pylab":
            exec(_PYLAB, self.user_ns)
        return None

    def run_cell_magic(self, magic: str, line: str, cell: str) -> Any:
        if magic == "timeit" and GIVES_TIMINGS.match(line.strip()):
            return timeit_result(line, cell, self._repeat)
        if magic in ("writefile", "file"):
            *options, path = shlex.split(line)
            with open(path, "a" if options else "w", encoding="utf-8") as file:
                file.write(cell)
        return self._value_of(cell) if magic in RUNS_ITS_BODY else None

    def _repeat(self, statement: str, setup: str, loops: int) -> None:
        import timeit

        timeit.timeit(statement, setup, number=loops, globals=self.user_ns)

    def _value_of(self, code: str) -> Any:
        try:
            expression = compile(code.strip(), "<timed>", "eval")
        except SyntaxError:
            return exec(CellReader().python(code), self.user_ns)
        return eval(expression, self.user_ns)

    def _run_file(self, path: str) -> None:
        path = path if path.endswith((".py", ".ipynb")) else f"{path}.py"
        name = os.path.basename(path)
        if name in self._running:  # the exercise's own file is this very code
            return
        with open(path, "rb") as file:
            content, found = file.read(), os.path.relpath(file.name, self._file.parent)
        tree = ast.parse(_code_of_notebook(content) if name.endswith(".ipynb") else content, name)
        self._running.add(name)
        try:
            for number, statement in enumerate(top_level(tree.body)):
                self._runner.run(statement, Step(Path(found).as_posix(), number), name, self.user_ns)
        finally:
            self._running.remove(name)


Shell = ZMQInteractiveShell


def _code_of_notebook(content: bytes) -> str:
    reader, sources = CellReader(), []
    for saved in json.loads(content)["cells"]:
        cell = open_cell("".join(saved["source"]))
        if saved["cell_type"] == "code" and not cell.magic:
            with contextlib.suppress(SyntaxError):
                sources.append(reader.python(cell.body))
    return "\n".join(sources)
