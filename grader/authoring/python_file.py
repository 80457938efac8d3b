"""An author's Python file, read without running it."""

import ast
import tokenize
from collections.abc import Iterator
from pathlib import Path

Function = ast.FunctionDef | ast.AsyncFunctionDef


class PythonFile:
    """Raises SyntaxError or ValueError if the file is not Python."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with tokenize.open(path) as file:
            self.source = file.read()
        self.tree = ast.parse(self.source, path.name)
        self.functions = dict(_functions(self.tree.body))  # a method is "Class.method"

    @property
    def imports(self) -> set[str]:
        """The top-level packages that it imports."""
        modules = []
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                modules.append(node.module)
        return {module.partition(".")[0] for module in modules}


def body_of(function: Function) -> list[ast.stmt]:
    """A function's statements, without its docstring."""
    return function.body[1:] if ast.get_docstring(function) is not None else function.body


def _functions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, Function]]:
    for node in body:
        if isinstance(node, Function):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body, f"{prefix}{node.name}.")
