"""Where each name in a student's files gets its value, or is changed in place, scope by scope."""

import ast
import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.source.statements import DEFINITIONS, FUNCTIONS, called_name, root_names, top_level
from grader.source.syntax import parse

_IN_PLACE = re.compile(r"sort|reverse|append|extend|insert|update|add|remove|setdefault|(partial_)?fit|fill|pop\w*")
_CHANGES_ARGUMENT = re.compile(r"heap(ify|push|pop|replace)\w*|insort\w*|shuffle|fill_diagonal")


class Binding(NamedTuple):
    """Where a name gets its value, or is changed."""

    statement: ast.AST
    value: ast.AST | str | None = None  # an expression, a definition, or the full name of what is imported
    replaces: bool = False


class NameScope:
    def __init__(
        self, file: str, body: list[ast.AST], outer: "NameScope | None" = None, is_class: bool = False
    ) -> None:
        self.file, self.body, self.outer, self.is_class = file, body, outer, is_class
        self.bindings: dict[str, list[Binding]] = defaultdict(list)
        self.starred: list[str] = []
        for statement in body:
            for name, value in _bound_by(statement, file):
                if name == "*":
                    self.starred.append(str(value).removesuffix(".*"))
                else:
                    replaces = isinstance(statement, (*DEFINITIONS, ast.Assign, ast.AnnAssign, ast.ImportFrom))
                    self.bindings[name].append(Binding(statement, value, replaces))
        for declaration in (node for node in _own_nodes(body) if outer and isinstance(node, ast.Global | ast.Nonlocal)):
            for name in declaration.names:
                self.bindings.pop(name, None)

    def holder_of(self, name: str) -> "NameScope":
        scope = self
        while scope.outer and (name not in scope.bindings or (scope.is_class and scope is not self)):
            scope = scope.outer
        return scope


class StudentCode:
    """The student's files, by path. The main one has the path ""."""

    def __init__(self, files: Mapping[str, str], main_module: str) -> None:
        self.files: dict[str, NameScope] = {}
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
            name for node in nodes if isinstance(node, ast.ClassDef) for name in NameScope("", [*node.body]).bindings
        }
        self.called = {called_name(node.func) for node in nodes if isinstance(node, ast.Call)}
        for scope in self.files.values():
            for statement in scope.body:
                for name in set(self._changed_by(statement)) & scope.bindings.keys():
                    if not isinstance(scope.bindings[name][0].value, (str, *DEFINITIONS)):
                        scope.bindings[name].append(Binding(statement))

    @staticmethod
    def _top_level(file: str, source: str) -> NameScope:
        """What lies under `if __name__ == "__main__":` is a trial run, unless nothing else defines its names."""
        statements = list(top_level(parse(source).body))
        defined = {name for one in statements if not one.guarded for name, _ in _bound_by(one.node, file)}
        kept = (s for s in statements if not s.guarded or defined.isdisjoint(dict(_bound_by(s.node, file))))
        return NameScope(file, [statement.node for statement in kept])

    def defines(self, name: str) -> bool:
        return name in self.attributes or any(name in scope.bindings for scope in self.files.values())

    def _changed_by(self, statement: ast.AST, depth: int = 0) -> Iterator[str]:
        for node in _own_nodes([statement]):
            targets: list[ast.expr] = []
            match node:
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    targets = [node]
                case ast.Call(called, arguments):
                    targets = changed_in_place(node)
                    if isinstance(called, ast.Name) and (own := self.functions.get(called.id)) and depth < 2:
                        changed = {name for inner in own.body for name in self._changed_by(inner, depth + 1)}
                        pairs = zip([*own.args.posonlyargs, *own.args.args], arguments, strict=False)
                        targets += [argument for parameter, argument in pairs if parameter.arg in changed]
                        declared = (n for n in _own_nodes([*own.body]) if isinstance(n, ast.Global))
                        yield from (name for declaration in declared for name in declaration.names)
            yield from root_names(targets)


def changed_in_place(call: ast.Call) -> list[ast.expr]:
    name, is_method = called_name(call.func), isinstance(call.func, ast.Attribute)
    if _CHANGES_ARGUMENT.fullmatch(name):
        return call.args[:1]
    is_asked_to = any(one.arg == "inplace" and getattr(one.value, "value", True) for one in call.keywords)
    return [call.func] if is_method and (is_asked_to or _IN_PLACE.fullmatch(name)) else []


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
