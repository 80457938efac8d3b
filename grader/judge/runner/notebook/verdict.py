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
_RAISE = dis.opmap["RAISE_VARARGS"]


class CellRun:
    """One run of one test. It raises if the test fails."""

    def __init__(self, test: CellTest, compiled: CompiledTest, names: Globals, gives_credit: bool) -> None:
        """With `gives_credit`, a number that the cell ends in is the points earned."""
        self._gives_credit = gives_credit
        self._test, self._compiled, self._names = test, compiled, names
        self._output = io.StringIO()  # the student's prints too
        self.own_output = ""
        self.share: float | None = None  # of the test's points, if it ends in a number

    def run(self) -> None:
        names, test = self._names, self._test
        with contextlib.redirect_stdout(self._output), names.for_test(test, self._print):
            exec(self._compiled.code, names)
            if self._compiled.function:
                function = names[self._compiled.function]
                asked = inspect.signature(function).parameters
                function(**{name: names if name == "env" else names.argument(name) for name in asked})
            value = names.pop(LAST_VALUE, None)
            if test.style == "doctest":
                self._check_value(value)
                self._check_output()
            elif test.style == "cell":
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
        if is_number and points and 0 <= value <= points:
            self.share = float(value) / points
        if self._gives_credit and self.share not in (None, 1):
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
