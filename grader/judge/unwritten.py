"""Find what a student has not started on. The source is parsed, never run."""

import ast
import functools

_MOST_CHARACTERS = 200_000


class Unwritten:
    def __init__(self, source: str, stub: str) -> None:
        statements = _statements(source)
        self._given = _definitions_of(stub)
        self.is_whole_file = bool(statements) and all(map(self._holds_no_work, statements))
        latest = {node.name: node for node in statements if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        self.lines = {name: node.lineno for name, node in latest.items() if self._is_unwritten(node)}

    def _is_unwritten(self, node: ast.stmt) -> bool:
        return self._holds_no_work(node) and not getattr(node, "bases", None)  # `class Bag(set): pass` may be whole

    def _holds_no_work(self, node: ast.stmt) -> bool:
        if isinstance(node, ast.ClassDef):
            return not node.decorator_list and all(map(self._holds_no_work, node.body))
        if isinstance(node, ast.FunctionDef):
            # A learner in a course folder edits the stub itself, so being equal to it is not enough.
            return _is_placeholder(node) or (_is_placeholder(node, any_literal=True) and ast.dump(node) in self._given)
        if isinstance(node, ast.Assign):
            return _is_blank(node.value)
        return isinstance(node, ast.Import | ast.ImportFrom) or _does_nothing(node)


def has_no_code(source: str) -> bool:
    return all(not line.strip() or line.lstrip().startswith("#") for line in source.splitlines())


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body if len(source) <= _MOST_CHARACTERS else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


@functools.lru_cache(32)
def _definitions_of(stub: str) -> set[str]:
    nodes = (node for statement in _statements(stub) for node in ast.walk(statement))
    return {ast.dump(node) for node in nodes if isinstance(node, ast.FunctionDef)}


def _is_blank(value: ast.expr | None) -> bool:
    return value is None or (isinstance(value, ast.Constant) and value.value in (None, ...))


def _is_literal(value: ast.expr | None) -> bool:
    return isinstance(value, ast.Constant) or [] in (
        getattr(value, "elts", None),
        getattr(value, "keys", None),
    )


def _does_nothing(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _is_placeholder(function: ast.FunctionDef, any_literal: bool = False) -> bool:
    blanks = set()
    for node in function.body:
        if isinstance(node, ast.Assign) and _is_blank(node.value):
            blanks |= {getattr(target, "id", "") for target in node.targets}
        elif isinstance(node, ast.Return):
            named = isinstance(node.value, ast.Name) and node.value.id in blanks
            return named or _is_blank(node.value) or (any_literal and _is_literal(node.value))
        elif isinstance(node, ast.Raise):
            return getattr(getattr(node.exc, "func", node.exc), "id", "") == "NotImplementedError"
        elif not _does_nothing(node):
            return False
    return True
