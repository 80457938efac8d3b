"""An author's Python file, read without running it."""

import ast
import functools
import symtable
from collections.abc import Iterator
from pathlib import Path

from grader.course.model import Exercise
from grader.errors import UserError
from grader.files import read_python
from grader.notebooks.read import master_of
from grader.notebooks.solutions import statements_in
from grader.source.imports import packages_imported_by
from grader.source.statements import Function


class PythonFile:
    """Raises UserError if the file is not Python."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.source = read_python(path)
        try:
            compile(self.source, path.name, "exec", dont_inherit=True)  # finds more than parsing does
        except (SyntaxError, ValueError) as error:
            place = f"{path}, line {getattr(error, 'lineno', None) or 1}"
            raise UserError(f"{place}: not valid Python: {error.args[0]}. Correct it.") from None
        self.tree = ast.parse(self.source)
        self.functions = dict(_functions(self.tree.body))  # a method is "Class.method"

    @functools.cached_property
    def names(self) -> set[str]:
        """What its top level defines or assigns."""
        symbols = symtable.symtable(self.source, self.path.name, "exec").get_symbols()
        return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}

    def binds(self, name: str) -> bool:
        aliases = (node for node in ast.walk(self.tree) if isinstance(node, ast.alias))
        return name in self.names or any((alias.asname or alias.name) in (name, "*") for alias in aliases)

    @property
    def imports(self) -> set[str]:
        """The top-level packages that it imports."""
        return packages_imported_by(self.source)


class MasterFile(PythonFile):
    """A master's solutions, as if they were one file."""

    def __init__(self, exercise: Exercise) -> None:
        cells = [cell for cell in master_of(exercise, "hidden").cells if cell.role == "answer" and cell.kind == "code"]
        self.path = exercise.reference
        self.tree = ast.Module([statement.node for cell in cells for statement in statements_in(cell.source)], [])
        self.source = "\n".join(map(ast.unparse, self.tree.body))
        self.functions = dict(_functions(self.tree.body))
        self.names = {name for cell in cells for name in (*cell.answers, *cell.imports)}


def body_of(function: Function) -> list[ast.stmt]:
    """A function's statements, without its docstring."""
    return function.body[1:] if ast.get_docstring(function) is not None else function.body


def _functions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, Function]]:
    for node in body:
        if isinstance(node, Function):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body, f"{prefix}{node.name}.")
