"""What `%%capture name` and `%timeit -o` give, in a notebook's cells and in its tests."""

import contextlib
import io
import math
import re
import sys
from collections.abc import Callable
from time import perf_counter

_ENOUGH_SECONDS = 0.02  # a tenth of IPython's, as a whole class is timed
_REPEATS = 7
_OPTIONS = re.compile(r"( *-[tcqo]*[nrp] *\d+| *-[tcqo]+\b)*")


class CapturedIO:
    """Takes what is printed until `cell` is closed."""

    def __init__(self, cell: contextlib.ExitStack) -> None:
        self._out = cell.enter_context(contextlib.redirect_stdout(io.StringIO()))
        self._err = cell.enter_context(contextlib.redirect_stderr(io.StringIO()))
        self.outputs: list[object] = []  # nothing is rendered while a notebook is graded

    @property
    def stdout(self) -> str:
        return self._out.getvalue()

    @property
    def stderr(self) -> str:
        return self._err.getvalue()

    def __str__(self) -> str:
        return self.stdout

    def show(self) -> None:
        sys.stdout.write(self.stdout)
        sys.stderr.write(self.stderr)

    __call__ = show


class TimeitResult:
    def __init__(self, loops: int, all_runs: list[float]) -> None:
        self.loops, self.repeat, self.all_runs = loops, len(all_runs), all_runs
        self.timings = [seconds / loops for seconds in all_runs]
        self.best, self.worst = min(self.timings), max(self.timings)
        self.average = sum(self.timings) / self.repeat
        self.stdev = math.dist(self.timings, [self.average] * self.repeat) / math.sqrt(self.repeat)


def timeit_result(line: str, cell: str, run: Callable[[str, str, int], object]) -> TimeitResult:
    """`run(statement, setup, loops)` does the work that is timed."""
    found = _OPTIONS.match(line)
    assert found
    options, rest = dict(re.findall(r"([nr]) *(\d+)", found[0])), line[found.end() :].strip()
    statement, setup = (cell, rest) if cell else (rest, "")

    def seconds_for(loops: int) -> float:
        start = perf_counter()
        run(statement, setup, loops)
        return perf_counter() - start

    loops = int(options.get("n", 1))
    while "n" not in options and (seconds := seconds_for(loops)) < _ENOUGH_SECONDS:
        loops *= 10 if seconds < _ENOUGH_SECONDS / 10 else 2
    return TimeitResult(loops, [seconds_for(loops) for _ in range(int(options.get("r", _REPEATS)))])
