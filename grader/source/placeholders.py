"""Find what a student has not started on. The source is parsed, never run."""

import ast
import functools
import re
from collections.abc import Collection

from grader.source.statements import IMPORTS, Function, defined_by

_MOST_CHARACTERS = 1_000_000


class Unwritten:
    """The placeholders in `source`, which began as `stub`."""

    def __init__(self, source: str, stub: str = "") -> None:
        self._is_empty = has_no_code(source)
        self._statements = _statements(source)
        self._given, self._stub_names = _contents_of(stub)
        self._latest = _last_definitions(self._statements)
        self.is_whole_file = bool(self._statements) and all(map(self._holds_no_work, self._statements))
        # Each name that waits to be written, with its line.
        self.lines = {name: node.lineno for name, node in self._latest.items() if self._is_unwritten(node)}

    def work_on(self, asked: Collection[str]) -> dict[str, str]:
        """The student's own definitions of the `asked` names, in a form that ignores layout and comments."""
        written = {name: _dump(self._latest[name]) for name in asked if name in self._latest.keys() - self.lines}
        return {name: code for name, code in written.items() if code not in self._given}

    def gaps(self) -> dict[str, tuple[str, int]]:
        """Each variable with a `...` in its value or behind it: the name that has the gap, and its line."""
        found: dict[str, tuple[str, int]] = {}
        for node in self._statements:
            value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else None
            used = (part.id for part in ast.walk(value) if isinstance(part, ast.Name)) if value else ()
            behind = next((found[name] for name in used if name in found), None)
            for name in defined_by(node):
                found.pop(name, None)
                if gap := (name, node.lineno) if value and _has_gap(value) else behind:
                    found[name] = gap
        return found

    def is_untouched(self, asked: Collection[str]) -> bool:
        """Whether this is still a stub. Scratch work around the placeholders does not count."""
        names = self._latest.keys() & {*asked, *self._stub_names}
        if self.work_on(names):
            return False
        if any(name in self.lines or isinstance(self._latest[name], Function | ast.ClassDef) for name in names):
            return True
        # In a script, any new statement may be the answer.
        is_new = (not self._holds_no_work(node) and _dump(node) not in self._given for node in self._statements)
        return self._is_empty or (bool(self._statements) and not any(is_new))

    def _is_unwritten(self, node: ast.stmt) -> bool:
        if isinstance(node, ast.ClassDef) and node.bases and not any(isinstance(n, Function) for n in node.body):
            return False  # `class Bag(set): pass` may be whole
        return not isinstance(node, IMPORTS) and self._holds_no_work(node)

    def _holds_no_work(self, node: ast.stmt) -> bool:
        if isinstance(node, ast.ClassDef):
            return not node.decorator_list and all(map(self._holds_no_work, node.body))
        if isinstance(node, Function):
            # A learner in a course folder edits the stub itself, so being equal to it is not enough.
            return _is_placeholder(node.body) or (_may_be_scaffold(node) and _dump(node) in self._given)
        return isinstance(node, IMPORTS) or is_placeholder(node)


def has_no_code(source: str) -> bool:
    return all(not line.strip() or line.lstrip().startswith("#") for line in source.splitlines())


def placed_lines(source: str) -> list[tuple[str, str]]:
    """Each line as (the function that it lies in, its text), to tell which lines two versions of a file share."""
    lines, function = [], ""
    for line in source.split("\n"):
        if start := re.match(r"\s*def +(\w+)|[^\s#)]", line):
            function = start[1] or ""
        lines.append((function, re.sub(r"\s", "", line.partition("#")[0]).replace("'", '"')))
    return lines


def is_placeholder(statement: ast.stmt) -> bool:
    """Such as `pass`, `x = ...`, `x = mean(...)` or `raise NotImplementedError()`."""
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Assign(value=value) | ast.AnnAssign(value=value) | ast.Return(value) | ast.Expr(value):
            return _is_blank(value)
    return _is_not_implemented(statement)


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body if len(source) <= _MOST_CHARACTERS else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _dump(node: ast.stmt) -> str:
    try:
        return ast.dump(node)
    except RecursionError:
        return repr(node)  # equal to nothing else


@functools.lru_cache(32)
def _contents_of(stub: str) -> tuple[set[str], set[str]]:
    """The stub's statements and methods, and the names that it defines."""
    statements = _statements(stub)
    functions = [node for statement in statements for node in ast.walk(statement) if isinstance(node, Function)]
    defined = _last_definitions([node for node in statements if not isinstance(node, IMPORTS)])
    return set(map(_dump, statements + functions)), set(defined)


def _last_definitions(statements: list[ast.stmt]) -> dict[str, ast.stmt]:
    return {name: statement for statement in statements for name in defined_by(statement)}


def _is_blank(value: ast.expr | None) -> bool:
    match value:
        case None | ast.Constant(None) | ast.Name("NotImplemented"):
            return True
    return value is not None and _has_gap(value)


def _has_gap(code: ast.AST) -> bool:
    """Whether `...` stands where a value should. It is real code in `a[..., 0]`, `x is ...` and annotations."""
    pending = [code]
    while pending:
        match node := pending.pop():
            case ast.Constant(value) if value is ...:
                return True
            case ast.Subscript(value):
                pending.append(value)
            case ast.Compare(ops=[ast.Is() | ast.IsNot()]) | ast.Call(ast.Name("Field") | ast.Attribute(attr="Field")):
                pass
            case _:
                pending += ast.iter_child_nodes(node)
    return False


def _is_not_implemented(node: ast.AST) -> bool:
    raised = node.exc if isinstance(node, ast.Raise) else None
    return getattr(getattr(raised, "func", raised), "id", "") in ("NotImplementedError", "NotImplemented")


def _is_placeholder(body: list[ast.stmt]) -> bool:
    blanks: set[str] = set()
    for node in body:
        if isinstance(node, ast.Return):
            values = node.value.elts if isinstance(node.value, ast.Tuple) and node.value.elts else [node.value]
            return all(getattr(value, "id", None) in blanks or _is_blank(value) for value in values)
        if not is_placeholder(node):
            return False
        blanks.update(defined_by(node))
    return True


def _may_be_scaffold(function: Function) -> bool:
    """Whether a function that the author gave has a gap to fill, or only returns a value such as 0 or []."""
    if any(_has_gap(node) or _is_not_implemented(node) for node in function.body):
        return True
    values = (getattr(node, "value", node) for node in function.body if not is_placeholder(node))
    return all(isinstance(v, ast.Constant) or [] in (getattr(v, "elts", 0), getattr(v, "keys", 0)) for v in values)
