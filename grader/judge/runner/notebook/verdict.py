"""Decide whether one test cell has passed, as its own tool would."""

import ast
import contextlib
import dis
import inspect
import io
import re
import sys
import traceback
from numbers import Real
from typing import Any

from grader.judge.feedback.compare import Difference, Mismatch, difference, is_a
from grader.judge.runner.notebook.compiling import LAST_VALUE, TRUE, CompiledTest
from grader.judge.runner.notebook.namespace import Globals
from grader.notebooks.master import CellTest
from grader.sandbox.remote.proxy import handle_of

# NumPy 2 shows np.float64(0.5) where NumPy 1 showed 0.5, and a master may have been saved under either.
_NUMPY_SCALAR = re.compile(r"np\.(?:(True|False)_|[a-z]+\d*_?\(('[^']*'|[^()]*)\))")
# Its versions also pad an array of numbers differently.
_NUMPY_ARRAY = re.compile(r"array\([^()'\"]*\)")
_ONLY_PASS_TEXT_ON = (__name__, "traceback", "logging")
_RAISE = dis.opmap["RAISE_VARARGS"]


class _ErrorStream(io.StringIO):
    """nbgrader fails a test that writes to stderr. So do we, but not for a warning or for what the student writes."""

    def __init__(self, filename: str) -> None:
        super().__init__()
        self._filename, self.complaint = filename, ""

    def write(self, text: str) -> int:
        writers = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
        writer = next(frame for frame in writers if frame.f_globals.get("__name__") not in _ONLY_PASS_TEXT_ON)
        is_unittest = writer.f_globals.get("__name__") == "unittest.runner"
        if text.startswith("FAILED") if is_unittest else writer.f_code.co_filename == self._filename:
            self.complaint += text
        return len(text)


class CellRun:
    """One run of one test. It raises if the test fails."""

    def __init__(self, test: CellTest, compiled: CompiledTest, names: Globals, gives_credit: bool | None) -> None:
        """`gives_credit` is whether the master's run of the cell ended in its points, or None if this is that run."""
        self._gives_credit = gives_credit
        self._test, self._compiled, self._names = test, compiled, names
        self._output = io.StringIO()  # the student's prints too
        self.own_output = ""
        self.until_end = contextlib.ExitStack()
        self.share: float | None = None  # of the test's points, if it ends in a number

    def run(self) -> None:
        names, test = self._names, self._test
        errors = _ErrorStream(self._compiled.code.co_filename)
        with (
            contextlib.redirect_stdout(self._output),
            contextlib.redirect_stderr(errors),
            names.for_test(test, self._print),
            self.until_end,
        ):
            if coroutine := eval(self._compiled.code, names):  # it has an `await`
                import asyncio

                asyncio.run(coroutine)
            if self._compiled.function:
                function = names[self._compiled.function]
                asked = inspect.signature(function).parameters
                function(**{name: names if name == "env" else names.argument(name) for name in asked})
            value = names.pop(LAST_VALUE, None)
            if test.style == "doctest":
                self._check_value(value)
                self._check_output()
            elif test.style == "cell":
                if errors.complaint.strip():
                    raise AssertionError(errors.complaint.strip().rpartition("\n")[2])
                self._take_partial_credit(value)

    def _print(self, *values: Any, **options: Any) -> None:
        start = self._output.tell()
        print(*values, **options)
        if sys.stdout is self._output and self._output.tell() > start:
            self._output.seek(start)
            self.own_output += self._output.read()

    def _check_value(self, value: Any) -> None:
        shown = self._test.shown
        if self._compiled.asserts_its_value or (not shown and value is None):
            return
        if shown in TRUE:
            if not (value is True or (is_a(value, "numpy", "bool_") and value)):
                raise AssertionError
        elif _plain(shown or "") not in (_plain(repr(value)), as_jupyter_shows(value)):
            self._check_as_data(value, _plain(shown or ""))

    def _check_as_data(self, value: Any, shown: str) -> None:
        """Jupyter wraps long values and sorts sets, and floats differ in their last digit between machines."""
        try:
            expected = ast.literal_eval(shown)
        except (SyntaxError, ValueError):
            raise Mismatch(_plain(repr(value)), shown, Difference("value", (), value, shown), "") from None
        is_alike = isinstance(value, type(expected)) and isinstance(value, bool) == isinstance(expected, bool)
        if found := difference(value, expected, 1e-12, 0) or not is_alike and Difference("type", (), value, expected):
            raise Mismatch(value, expected, found, "")

    def _check_output(self) -> None:
        """What the student prints besides costs nothing, unless their printing is what is tested."""
        expected, own, whole = map(_plain, (self._test.printed, self.own_output, self._output.getvalue()))
        if own != expected and (whole != expected or (not own and "print(" in self._test.source)):
            if not expected:
                raise AssertionError
            raise Mismatch(whole, expected, Difference("value", (), whole, expected), "the printed output")

    def _take_partial_credit(self, value: Any) -> None:
        points = self._test.points
        is_number = isinstance(value, Real) and not isinstance(value, bool) and handle_of(value) is None
        if not (is_number and points and value >= 0) or self._gives_credit is False:
            return
        # NumPy 2 shows its numbers as `np.int64(2)`, which nbgrader does not take for points.
        if value < points and self._gives_credit is None and type(value) not in (int, float):
            return
        self.share = min(float(value) / points, 1)
        if self.share < 1:
            raise AssertionError(f"This earns {float(value):g} of {points:g} points.")


def _plain(text: str) -> str:
    text = " ".join(_NUMPY_SCALAR.sub(lambda found: found[1] or found[2], text).split())
    return _NUMPY_ARRAY.sub(lambda found: found[0].replace(" ", "").replace(",dtype=bool", ""), text)


def as_jupyter_shows(kind: Any) -> str | None:
    """The name of a class; None for any other value."""
    return f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.") if isinstance(kind, type) else None


def is_authors_objection(error: BaseException, halves: tuple[str, ...]) -> bool:
    """Whether the test itself raised this to say what is wrong, as `raise ValueError("Too few rows")` does."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if not last or isinstance(error, AssertionError) or not frames[-1].f_code.co_filename.startswith(halves):
        return False
    return frames[-1].f_code.co_code[last.tb_lasti] == _RAISE
