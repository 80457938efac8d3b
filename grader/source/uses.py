"""What a student's answer takes from Python and its libraries, with the line of each use.

Marks hang on this, so unlike in `dependencies`, a statement counts only when the answer surely rests on it.
"""

import ast
import builtins
import contextlib
import functools
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from grader.source.statements import DEFINITIONS, FUNCTIONS, called_name, top_level
from grader.source.syntax import parse

ANY_OBJECT = "?"  # heads the name of a method whose object the source does not show
_IN_PLACE = re.compile(r"sort|reverse|append|extend|insert|update|add|remove|setdefault|(partial_)?fit|fill|pop\w*")
_CHANGES_ARGUMENT = re.compile(r"heap(ify|push|pop|replace)\w*|insort\w*|shuffle|fill_diagonal")
_SHOWS = ("print", "display")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LITERALS = (ast.List, ast.Set, ast.Dict, ast.Tuple, ast.Constant, ast.JoinedStr, *_COMPREHENSIONS)
_MOST_STEPS = 30  # from one alias to the next


class OutsideUse(NamedTuple):
    file: str
    line: int
    name: str  # in full: `builtins.sorted`, `numpy.sort`, `?.sort`
    is_called: bool
    is_guess: bool = False  # `import *` may have brought it


class _Binding(NamedTuple):
    """Where a name gets its value, or is changed."""

    statement: ast.AST
    value: ast.AST | str | None = None  # an expression, a definition, or the full name of what is imported
    replaces: bool = False


class _NameScope:
    def __init__(
        self, file: str, body: list[ast.AST], outer: "_NameScope | None" = None, is_class: bool = False
    ) -> None:
        self.file, self.body, self.outer, self.is_class = file, body, outer, is_class
        self.bindings: dict[str, list[_Binding]] = defaultdict(list)
        self.starred: list[str] = []
        for statement in body:
            for name, value in _bound_by(statement, file):
                if name == "*":
                    self.starred.append(str(value).removesuffix(".*"))
                else:
                    replaces = isinstance(statement, (*DEFINITIONS, ast.Assign, ast.AnnAssign, ast.ImportFrom))
                    self.bindings[name].append(_Binding(statement, value, replaces))
        for declaration in (node for node in _own_nodes(body) if outer and isinstance(node, ast.Global | ast.Nonlocal)):
            for name in declaration.names:
                self.bindings.pop(name, None)

    def holder_of(self, name: str) -> "_NameScope":
        scope = self
        while scope.outer and (name not in scope.bindings or (scope.is_class and scope is not self)):
            scope = scope.outer
        return scope


class _Visit(NamedTuple):
    node: ast.AST
    scope: _NameScope
    before: float  # the line of its file's top level at which it runs


class StudentCode:
    """The student's files, by path. The main one has the path ""."""

    def __init__(self, files: Mapping[str, str], main_module: str) -> None:
        self.files: dict[str, _NameScope] = {}
        for file, source in files.items():
            with contextlib.suppress(SyntaxError):
                self.files[file] = self._top_level(file, source)
        paths = {file.removesuffix(".py").removesuffix("/__init__") or main_module: file for file in self.files}
        self.modules = {path.replace("/", "."): self.files[file] for path, file in paths.items()}
        self.packages = {name.partition(".")[0] for name in self.modules}
        nodes = [node for scope in self.files.values() for statement in scope.body for node in ast.walk(statement)]
        self.functions = {node.name: node for node in nodes if isinstance(node, FUNCTIONS)}
        self.classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        self.globals = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        self.attributes = {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)}
        self.attributes |= {
            name for node in nodes if isinstance(node, ast.ClassDef) for name in _NameScope("", [*node.body]).bindings
        }
        self.called = {called_name(node.func) for node in nodes if isinstance(node, ast.Call)}
        for scope in self.files.values():
            for statement in scope.body:
                for name in set(self._changed_by(statement)) & scope.bindings.keys():
                    if not isinstance(scope.bindings[name][0].value, (str, *DEFINITIONS)):
                        scope.bindings[name].append(_Binding(statement))

    @staticmethod
    def _top_level(file: str, source: str) -> _NameScope:
        """What lies under `if __name__ == "__main__":` is a trial run, unless nothing else defines its names."""
        statements = list(top_level(parse(source).body))
        defined = {name for one in statements if not one.guarded for name, _ in _bound_by(one.node, file)}
        kept = (s for s in statements if not s.guarded or defined.isdisjoint(dict(_bound_by(s.node, file))))
        return _NameScope(file, [statement.node for statement in kept])

    def defines(self, name: str) -> bool:
        return name in self.attributes or any(name in scope.bindings for scope in self.files.values())

    def uses(self, names: Collection[str], settled: Collection[str], start: float, end: float) -> list[OutsideUse]:
        """Those behind `names` at the line `end`; with no names, those of the lines from `start` to `end`.

        The values that `settled` variables got before `start` are other tasks' answers, and are not looked into.
        """
        return sorted(_UseSearch(self, settled, start, end).run(names))

    def _changed_by(self, statement: ast.AST, depth: int = 0) -> Iterator[str]:
        for node in _own_nodes([statement]):
            targets: list[ast.expr] = []
            match node:
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    targets = [node]
                case ast.Call(called, arguments):
                    targets = _changed_in_place(node)
                    if isinstance(called, ast.Name) and (own := self.functions.get(called.id)) and depth < 2:
                        changed = {name for inner in own.body for name in self._changed_by(inner, depth + 1)}
                        pairs = zip([*own.args.posonlyargs, *own.args.args], arguments, strict=False)
                        targets += [argument for parameter, argument in pairs if parameter.arg in changed]
                        declared = (n for n in _own_nodes([*own.body]) if isinstance(n, ast.Global))
                        yield from (name for declaration in declared for name in declaration.names)
            for root in targets:
                while isinstance(root, ast.Attribute | ast.Subscript):
                    root = root.value
                if isinstance(root, ast.Name):
                    yield root.id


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

    def _bindings(self, name: str, scope: _NameScope, before: float) -> list[_Binding]:
        """Those that give a name its value."""
        known = scope.bindings.get(name, [])
        if scope.outer:
            return known
        known = sorted((one for one in known if _line(one.statement) < before), key=lambda one: _line(one.statement))
        return known[max((number for number, one in enumerate(known) if one.replaces), default=0) :]

    def _follow(self, name: str, scope: _NameScope, before: float, is_asked: bool = False) -> None:
        for statement, value, _ in self._bindings(name, scope, before):
            line = _line(statement)
            is_data = not isinstance(value, (str, ast.Lambda, ast.Name, ast.Attribute, *DEFINITIONS))
            if is_data and not is_asked and name in self._settled and (scope.file or line < self._start):
                continue
            self._pending.append(_Visit(statement, scope, line))
            if isinstance(value, str) and is_asked:
                self._note(value, statement, scope)

    def _visit(self, node: ast.AST, scope: _NameScope, before: float) -> None:
        parts = [part for part in ast.iter_child_nodes(node) if part is not getattr(node, "annotation", None)]
        match node:
            case ast.Assert() if not any(map(_has_effect, ast.walk(node))):
                return
            case ast.Expr(ast.Call(called)) if called_name(called) in _SHOWS and not (scope.outer or self._is_script):
                return
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                parameters = [part for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)]
                body: list[ast.AST] = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
                inner = _NameScope(scope.file, [*parameters, *body], scope)
                self._pending += (_Visit(part, inner, math.inf if scope.file else self._end) for part in body)
                parts = [
                    *getattr(node, "decorator_list", ()),
                    *node.args.defaults,
                    *filter(None, node.args.kw_defaults),
                ]
            case ast.ClassDef():
                inner, parts = (
                    _NameScope(scope.file, [*node.body], scope, is_class=True),
                    [*node.bases, *node.decorator_list],
                )
                for member in node.body:
                    name = member.name if isinstance(member, FUNCTIONS) else ""
                    is_implicit = not name or (name.startswith("__") and name not in ("__repr__", "__str__"))
                    queue = self._pending if is_implicit or name in self._attributes else self._methods[name]
                    queue.append(_Visit(member, inner, before))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                scope = _NameScope(scope.file, [loop.target for loop in node.generators], scope)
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

    def _follow_stars(self, node: ast.Name, scope: _NameScope, before: float) -> None:
        if not self._bindings(node.id, scope, before):
            for module in scope.starred:
                if own := self._code.modules.get(module):
                    self._follow(node.id, own, math.inf, is_asked=node.id not in self._settled)
                elif not hasattr(builtins, node.id):
                    self._found.add(OutsideUse(scope.file, node.lineno, f"{module}.{node.id}", True, is_guess=True))

    def _note(self, full: str, node: ast.AST, scope: _NameScope, steps: int = 0) -> None:
        module, _, name = full.rpartition(".")
        if full.partition(".")[0] not in self._code.packages:
            line = getattr(node, "end_lineno", 0) if isinstance(node, ast.Attribute) else _line(node)
            self._found.add(OutsideUse(scope.file, line, full, node in self._callees))
        elif (own := self._code.modules.get(module)) and steps < _MOST_STEPS:
            self._follow(name, own, math.inf)
            for binding in self._bindings(name, own, math.inf):
                if isinstance(binding.value, str):
                    self._note(binding.value, node, scope, steps + 1)

    def _full_name(self, node: ast.AST, scope: _NameScope, before: float, steps: int = 0) -> str:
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

    def _is_built_in(self, node: ast.expr, scope: _NameScope, before: float) -> bool:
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


def _changed_in_place(call: ast.Call) -> list[ast.expr]:
    name, is_method = called_name(call.func), isinstance(call.func, ast.Attribute)
    if _CHANGES_ARGUMENT.fullmatch(name):
        return call.args[:1]
    is_asked_to = any(one.arg == "inplace" and getattr(one.value, "value", True) for one in call.keywords)
    return [call.func] if is_method and (is_asked_to or _IN_PLACE.fullmatch(name)) else []


def _has_effect(node: ast.AST) -> bool:
    return isinstance(node, ast.NamedExpr) or (isinstance(node, ast.Call) and bool(_changed_in_place(node)))


def _own_nodes(statements: list[ast.AST]) -> Iterator[ast.AST]:
    """In the order of the text, without entering inner scopes."""
    pending = statements[::-1]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, (*DEFINITIONS, ast.Lambda, ast.arg)):
            parts = [node.iter, *node.ifs] if isinstance(node, ast.comprehension) else [*ast.iter_child_nodes(node)]
            pending += reversed(parts)


def _bound_by(statement: ast.AST, file: str) -> Iterator[tuple[str, ast.AST | str | None]]:
    values: dict[ast.AST, ast.expr] = {}
    for node in _own_nodes([statement]):
        match node:
            case ast.Assign(targets, value):
                values |= dict.fromkeys(targets, value)
            case ast.Name(name, ast.Store()):
                yield name, values.get(node)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name, node
            case (
                ast.arg(name)
                | ast.ExceptHandler(name=str(name))
                | ast.MatchAs(name=str(name))
                | ast.MatchStar(str(name))
            ):
                yield name, None
            case ast.Import(aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    yield (alias.asname, alias.name) if alias.asname else (top, top)
            case ast.ImportFrom(module, aliases, level):
                package = [*(file.split("/")[:-level] if level else ()), *filter(None, [module])]
                yield from ((alias.asname or alias.name, ".".join([*package, alias.name])) for alias in aliases)
