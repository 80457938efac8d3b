"""Say what an assertion measured of an answer, as `len(rows)` or `table.shape`. Nothing else of a test is quoted."""

import ast
from typing import NamedTuple

from grader.source.edits.scope import names_read

_PLAIN = """len sum min max mean median std sorted set list tuple dict round float int str abs type array asarray
shape unique""".split()  # noqa: SIM905
_LONGEST = 60


class Measure(NamedTuple):
    """It is taken of a variable, or of what a function gave."""

    name: str = ""
    is_call: bool = False
    before: str = ""
    after: str = ""

    def of(self, subject: str) -> str:
        return f"{self.before}{subject}{self.after}"

    def within(self, before: str, after: str) -> "Measure":
        wider = self._replace(before=before + self.before, after=self.after + after)
        return wider if self.name and len(wider.of("")) <= _LONGEST else Measure()


def measure_in(value: ast.expr) -> Measure:
    """Without a name if there is more to it than steps with literal arguments, as a formula would give the answer."""
    match value:
        case ast.Name(name):
            return Measure(name)
        case ast.Attribute(whole, name):
            return measure_in(whole).within("", f".{name}")
        case ast.Subscript(whole, index) if not names_read(index):
            return measure_in(whole).within("", f"[{ast.unparse(index).strip('()')}]")
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("np" | "numpy"), name), [whole, *rest]) if name in _PLAIN:
            if not names_read(*rest, *value.keywords):
                others = "".join(f", {ast.unparse(one)}" for one in (*rest, *value.keywords))
                return measure_in(whole).within(f"{ast.unparse(value.func)}(", f"{others})")
        case ast.Call(ast.Attribute() as method, given, named) if not names_read(*given, *named):
            return measure_in(method).within("", f"({', '.join(map(ast.unparse, (*given, *named)))})")
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name(), name)):
            return Measure(name, is_call=True)
    return Measure()
