"""A notebook's cell as plain Python, with each line where it was."""

import ast
import re
from typing import TYPE_CHECKING, NamedTuple

from grader.source.syntax import parse

if TYPE_CHECKING:
    from grader.source.magics import Translator

RUNS_ITS_BODY = ("time", "capture", "prun")
GIVES_TIMINGS = re.compile(r"(-\w+ +(\d+ +)?)*-[tcq]*o")  # the options of a `%timeit` whose result is wanted
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)")


class TooManyMagics(Exception):
    pass


class Cell(NamedTuple):
    body: str  # blank lines stand in for cell magics
    magic: str = ""  # the one that keeps the body from running, if any
    arguments: str = ""
    text: str = ""  # what that magic is given

    def written_file(self) -> tuple[str, bool] | None:
        """The path that `%%writefile` is given, and whether it appends."""
        if self.magic not in ("writefile", "file"):
            return None
        appends = re.match(r"(-a|--append)\s+", self.arguments)
        return self.arguments[appends.end() if appends else 0 :].strip("'\"").removeprefix("./"), bool(appends)


def open_cell(cell: str) -> Cell:
    first_line = ""
    while magic := _CELL_MAGIC.match(cell):
        name, arguments, rest = magic[1], magic[2].strip(), cell[magic.end() :]
        cell = "\n" * magic[0].count("\n") + rest
        if name == "timeit" and GIVES_TIMINGS.match(arguments):
            return Cell(f"get_ipython().run_cell_magic('timeit', {arguments!r}, {rest!r})" + "\n" * cell.count("\n"))
        if name not in RUNS_ITS_BODY:
            return Cell(cell, name, arguments, rest.removeprefix("\n"))
        if name == "capture" and (variable := next(filter(str.isidentifier, arguments.split()), "")):
            first_line = f"{variable} = get_ipython().capture_cell()"
    return Cell(first_line + cell)


class CellReader:
    """Reads the cells of one file. IPython is slow to import, so it sees only those that Python cannot read."""

    def __init__(self) -> None:
        self._translator: Translator | None = None

    def python(self, body: str) -> str:
        """Raises SyntaxError if the cell would not run in a notebook either."""
        try:
            parse(body)
        except SyntaxError:
            from grader.source.magics import Translator

            self._translator = self._translator or Translator()
            parse(body := self._translator.plain_python(body))
        return body


def timed_code(statement: ast.stmt) -> list[ast.stmt] | None:
    """Jupyter exports `%%time` and its like as a call, with the code in a string. This gives that code."""
    match statement:
        case ast.Expr(
            ast.Call(
                ast.Attribute(ast.Call(ast.Name("get_ipython")), "run_cell_magic" | "run_line_magic"),
                [ast.Constant(magic), *_, ast.Constant(str(code))],
            )
        ) if magic in RUNS_ITS_BODY:
            try:
                cell = open_cell(code)
                tree = parse("" if cell.magic else CellReader().python(cell.body))
            except (SyntaxError, TooManyMagics):
                return None
            for node in ast.walk(tree):
                ast.copy_location(node, statement)
            return tree.body
    return None
