"""An author's Python file, read without running it."""

import ast
from collections.abc import Iterator
from pathlib import Path

from grader.errors import UserError
from grader.judge.answers import read_python
from grader.sandbox.preload import imported_by

Function = ast.FunctionDef | ast.AsyncFunctionDef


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

    @property
    def imports(self) -> set[str]:
        """The top-level packages that it imports."""
        return {module.partition(".")[0] for module in imported_by(self.source)}


def body_of(function: Function) -> list[ast.stmt]:
    """A function's statements, without its docstring."""
    return function.body[1:] if ast.get_docstring(function) is not None else function.body


def _functions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, Function]]:
    for node in body:
        if isinstance(node, Function):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body, f"{prefix}{node.name}.")
