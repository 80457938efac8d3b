"""What a student's answer takes from Python and its libraries, with the line of each use.

Marks hang on this, so unlike in `dependencies`, a statement counts only when the answer surely rests on it.
"""

import ast
import builtins
import contextlib
import functools
import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from grader.source.bindings import Binding, NameScope, StudentCode, changed_in_place
from grader.source.statements import COMPREHENSIONS, DEFINITIONS, FUNCTIONS, called_name
from grader.source.syntax import parse

ANY_OBJECT = "?"  # heads the name of a method whose object the source does not show
_SHOWS = ("print", "display")
_LITERALS = (ast.List, ast.Set, ast.Dict, ast.Tuple, ast.Constant, ast.JoinedStr, *COMPREHENSIONS)
_MOST_STEPS = 30  # from one alias to the next


class OutsideUse(NamedTuple):
    file: str
    line: int
    name: str  # in full: `builtins.sorted`, `numpy.sort`, `?.sort`
    is_called: bool
    is_guess: bool = False  # `import *` may have brought it


class _Visit(NamedTuple):
    node: ast.AST
    scope: NameScope
    before: float  # the line of its file's top level at which it runs


def outside_uses(
    code: StudentCode, names: Collection[str], settled: Collection[str], start: float, end: float
) -> list[OutsideUse]:
    """Those behind `names` at the line `end`; with no names, those of the lines from `start` to `end`.

    The values that `settled` variables got before `start` are other tasks' answers, and are not looked into.
    """
    return sorted(_UseSearch(code, settled, start, end).run(names))


class _UseSearch:
    def __init__(self, code: StudentCode, settled: Collection[str], start: float, end: float) -> None:
        self._code, self._settled, self._start, self._end = code, settled, start, end
        self._pending: list[_Visit] = []
        self._seen: set[ast.AST] = set()
        self._found: set[OutsideUse] = set()
        self._callees: set[ast.AST] = set()
        self._attributes: set[str] = set()
        self._methods: dict[str, list[_Visit]] = defaultdict(list)  # that wait for something to mention them
        self._is_script = False

    def run(self, names: Collection[str]) -> set[OutsideUse]:
        main, self._is_script = self._code.files.get(""), not names
        self._attributes.update(names)
        for name in names:
            for scope in [main] if main and name in main.bindings else self._code.files.values():
                self._follow(name, scope, self._end if scope is main else math.inf, is_asked=True)
        for node in main.body if main and not names else ():
            line = getattr(node, "lineno", 0)
            if (
                main
                and not isinstance(node, DEFINITIONS)
                and (self._start <= line < self._end or self._start == math.inf)
            ):
                self._pending.append(_Visit(node, main, line))
        while self._pending:
            if (visit := self._pending.pop()).node not in self._seen:
                self._seen.add(visit.node)
                self._visit(*visit)
        return self._found

    def _bindings(self, name: str, scope: NameScope, before: float) -> list[Binding]:
        """Those that give a name its value."""
        known = scope.bindings.get(name, [])
        if scope.outer:
            return known
        known = sorted((one for one in known if _line(one.statement) < before), key=lambda one: _line(one.statement))
        return known[max((number for number, one in enumerate(known) if one.replaces), default=0) :]

    def _follow(self, name: str, scope: NameScope, before: float, is_asked: bool = False) -> None:
        for statement, value, _ in self._bindings(name, scope, before):
            line = _line(statement)
            is_data = not isinstance(value, (str, ast.Lambda, ast.Name, ast.Attribute, *DEFINITIONS))
            if is_data and not is_asked and name in self._settled and (scope.file or line < self._start):
                continue
            self._pending.append(_Visit(statement, scope, line))
            if isinstance(value, str) and is_asked:
                self._note(value, statement, scope)

    def _visit(self, node: ast.AST, scope: NameScope, before: float) -> None:
        parts = [part for part in ast.iter_child_nodes(node) if part is not getattr(node, "annotation", None)]
        match node:
            case ast.Assert() if not any(map(_has_effect, ast.walk(node))):
                return
            case ast.Expr(ast.Call(called)) if called_name(called) in _SHOWS and not (scope.outer or self._is_script):
                return
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                parameters = [part for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)]
                body: list[ast.AST] = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
                inner = NameScope(scope.file, [*parameters, *body], scope)
                self._pending += (_Visit(part, inner, math.inf if scope.file else self._end) for part in body)
                parts = [
                    *getattr(node, "decorator_list", ()),
                    *node.args.defaults,
                    *filter(None, node.args.kw_defaults),
                ]
            case ast.ClassDef():
                inner, parts = (
                    NameScope(scope.file, [*node.body], scope, is_class=True),
                    [*node.bases, *node.decorator_list],
                )
                for member in node.body:
                    name = member.name if isinstance(member, FUNCTIONS) else ""
                    is_implicit = not name or (name.startswith("__") and name not in ("__repr__", "__str__"))
                    queue = self._pending if is_implicit or name in self._attributes else self._methods[name]
                    queue.append(_Visit(member, inner, before))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                scope = NameScope(scope.file, [loop.target for loop in node.generators], scope)
            case ast.AugAssign(ast.Name(name)) if not scope.outer:
                self._follow(name, scope, before)
            case ast.Name(name, ast.Load()):
                if not (holder := scope.holder_of(name)).outer:
                    self._follow(name, holder, before)
                    self._follow_stars(node, holder, before)
                if scope.is_class:
                    self._mention(name)
            case ast.Call(ast.Name("eval" | "exec"), [ast.Constant(str(text)), *_]):
                with contextlib.suppress(SyntaxError):
                    parts += ast.increment_lineno(parse(text.strip()), node.lineno - 1).body
            case ast.Call(called):
                self._callees.add(called)
            case ast.Assign([ast.Name(name)], value) if name in self._code.called:
                self._callees.add(value)
        if lookup := _lookup(node):
            self._mention(lookup[1])
        if full := self._full_name(node, scope, before):
            self._note(full, node, scope)
        self._pending += (_Visit(part, scope, before) for part in parts)

    def _mention(self, attribute: str) -> None:
        self._attributes.add(attribute)
        self._pending += self._methods.pop(attribute, ())

    def _follow_stars(self, node: ast.Name, scope: NameScope, before: float) -> None:
        if not self._bindings(node.id, scope, before):
            for module in scope.starred:
                if own := self._code.modules.get(module):
                    self._follow(node.id, own, math.inf, is_asked=node.id not in self._settled)
                elif not hasattr(builtins, node.id):
                    self._found.add(OutsideUse(scope.file, node.lineno, f"{module}.{node.id}", True, is_guess=True))

    def _note(self, full: str, node: ast.AST, scope: NameScope, steps: int = 0) -> None:
        module, _, name = full.rpartition(".")
        if full.partition(".")[0] not in self._code.packages:
            line = getattr(node, "end_lineno", 0) if isinstance(node, ast.Attribute) else _line(node)
            self._found.add(OutsideUse(scope.file, line, full, node in self._callees))
        elif (own := self._code.modules.get(module)) and steps < _MOST_STEPS:
            self._follow(name, own, math.inf)
            for binding in self._bindings(name, own, math.inf):
                if isinstance(binding.value, str):
                    self._note(binding.value, node, scope, steps + 1)

    def _full_name(self, node: ast.AST, scope: NameScope, before: float, steps: int = 0) -> str:
        """What an expression stands for, or "" if that is the student's own or unknown."""
        if steps > _MOST_STEPS:
            return ""
        name_of = functools.partial(self._full_name, scope=scope, before=before, steps=steps + 1)
        if lookup := _lookup(node):
            owner, attribute = lookup
            if base := owner and name_of(owner):
                return f"{base}.{attribute}"
            is_own = attribute in self._code.attributes and not (owner and self._is_built_in(owner, scope, before))
            return "" if is_own else f"{ANY_OBJECT}.{attribute}"
        match node:
            case ast.Name("__builtins__"):
                return "builtins"
            case ast.Name(name, ast.Load()):
                holder = scope.holder_of(name)
                for statement, value, _ in reversed(bindings := self._bindings(name, holder, before)):
                    if isinstance(value, str):
                        return value
                    if isinstance(value, ast.expr):
                        line = before if holder.outer else _line(statement)
                        aliased = self._full_name(value, holder, line, steps + 1)
                        return "" if aliased.startswith(ANY_OBJECT) else aliased
                stars = (self._code.modules.get(module) for module in holder.starred)
                is_own = (
                    bool(bindings) or name in self._code.globals or any(one and name in one.bindings for one in stars)
                )
                return f"builtins.{name}" if hasattr(builtins, name) and not is_own else ""
            case ast.Call(called, [ast.Constant(str(module))]) if called_name(called) in (
                "__import__",
                "import_module",
            ):
                return module
            case ast.Subscript(ast.Attribute(attr="modules"), ast.Constant(str(module))):
                return module
            case ast.Subscript(
                ast.Attribute(owner, "__dict__")
                | ast.Call(ast.Name("vars"), [owner])
                | (ast.Name("__builtins__") as owner),
                ast.Constant(str(attribute)),
            ):
                return f"{base}.{attribute}" if (base := name_of(owner)) else ""
        return ""

    def _is_built_in(self, node: ast.expr, scope: NameScope, before: float) -> bool:
        """Whether it is plainly a list or the like, whose methods are not those of the student's classes."""
        values: list[object] = [node]
        if isinstance(node, ast.Name):
            values = [one.value for one in self._bindings(node.id, scope.holder_of(node.id), before)]
        makers = ("list", "dict", "set", "tuple", "str")
        return bool(values) and all(
            isinstance(value, _LITERALS) or (isinstance(value, ast.Call) and called_name(value.func) in makers)
            for value in values
        )


def _line(node: ast.AST) -> int:
    return getattr(node, "lineno", 0)


def _lookup(node: ast.AST) -> tuple[ast.expr | None, str] | None:
    """The object and the attribute, for each way to write `object.attribute`."""
    match node:
        case ast.Attribute(owner, name, ast.Load()) | ast.Call(
            ast.Name("getattr"), [owner, ast.Constant(str(name)), *_]
        ):
            return owner, name
        case ast.Call(called, [ast.Constant(str(name)), *_]) if called_name(called) == "methodcaller":
            return None, name
    return None


def _has_effect(node: ast.AST) -> bool:
    return isinstance(node, ast.NamedExpr) or (isinstance(node, ast.Call) and bool(changed_in_place(node)))
