"""A file's top level as single statements, each with the names that it reads and writes."""

import ast
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.source.cells import timed_code
from grader.source.syntax import parse

Function = ast.FunctionDef | ast.AsyncFunctionDef
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Stands for what has no name, but may bear on anything: seeds, settings, files and `import *`.
GLOBAL_STATE = "*"
_SETS_GLOBAL_STATE = re.compile(
    r"(manual_|set_)?seed|set(recursionlimit|locale|err|_option|_config|_printoptions)|chdir|makedirs|mkdir|exec"
    r"|to_(csv|json|pickle|parquet|excel)|save(txt|z)?|dump|write\w*|extractall|run_line_magic|globals"
)
_CHANGES_ITS_OBJECT = re.compile(r"(partial_)?fit\w*|pop\w*|setdefault|add\w*|set_\w+|read\w*")
_ONLY_SHOWS = re.compile(r"print|display|plot|hist|scatter|show|head|describe|info")


@dataclass
class Names:
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # in place, as `model.fit(...)` and `data["x"] = ...` do
    uses: set[str] = field(default_factory=set)
    uses_when_called: set[str] = field(default_factory=set)
    sets_when_called: set[str] = field(default_factory=set)


class Statement:
    def __init__(self, node: ast.stmt, guarded: bool = False) -> None:
        self.node, self.line = node, node.lineno
        self.guarded = guarded  # under `if __name__ == "__main__":`

    @functools.cached_property
    def names(self) -> Names:
        """Worked out on demand: most plain files run without it."""
        return _names_in([self.node])[0]

    @property
    def always_binds(self) -> bool:
        if isinstance(self.node, ast.Import):  # `import a.b` adds to what `import a.c` gave
            return all(alias.asname for alias in self.node.names)
        return isinstance(self.node, (*DEFINITIONS, ast.ImportFrom, ast.Assign))

    @property
    def is_instant(self) -> bool:
        """Whether it only defines a function or a constant."""
        match self.node:
            case ast.FunctionDef(args=arguments, decorator_list=[]):
                values = [value for value in (*arguments.defaults, *arguments.kw_defaults) if value]
                return all(isinstance(value, ast.Constant | ast.Name) for value in values)
            case ast.Assign([ast.Name()], ast.Constant()):
                return True
        return False

    @property
    def defined_name(self) -> str:
        match self.node:
            case ast.Import([alias]) | ast.ImportFrom(names=[alias]):
                return own_name(alias)
            case ast.Assign([ast.Name(name), *_]) | ast.AnnAssign(ast.Name(name)) | ast.AugAssign(ast.Name(name)):
                return name
        return own_name(self.node)


def own_name(node: ast.AST) -> str:
    """The name that this very node binds, if any."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            return name
        case ast.alias(name, short):
            return short or name.partition(".")[0]
    return ""


def defined_by(node: ast.AST) -> Iterator[str]:
    """The names that a statement defines, assigns or imports. Unlike `Statement.names`, it enters no expression."""
    if name := own_name(node):
        yield name
    elif isinstance(node, ast.AnnAssign) and node.value is None:
        return
    elif isinstance(node, ast.stmt | ast.ExceptHandler | ast.Tuple | ast.List):
        for part in ast.iter_child_nodes(node):
            yield from defined_by(part)


def top_level(body: list[ast.stmt], guarded: bool = False) -> Iterator[Statement]:
    """Split as finely as keeps the meaning, so that one failure takes little with it."""
    for node in body:
        match node:
            case ast.Import(aliases):
                yield from (Statement(ast.copy_location(ast.Import([one]), node), guarded) for one in aliases)
            case ast.ImportFrom(module, aliases, level):
                parts = (ast.ImportFrom(module, [one], level) for one in aliases)
                yield from (Statement(ast.copy_location(part, node), guarded) for part in parts)
            case ast.If(test, inside, []) if _asks_if_main(test):
                yield from top_level(inside, guarded=True)
            case ast.Expr(ast.Constant()) | ast.Pass():
                pass
            case _:
                timed = timed_code(node)
                yield from [Statement(node, guarded)] if timed is None else top_level(timed, guarded)


def _asks_if_main(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
        case ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")]):
            return True
    return False


def _names_in(nodes: list[ast.AST]) -> tuple[Names, set[str]]:
    """The names of one scope, and those that it declares global."""
    names, declared, pending = Names(), set[str](), list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            (names.uses if isinstance(node.ctx, ast.Load) else names.binds).add(node.id)
        elif isinstance(node, (*DEFINITIONS, ast.Lambda, *COMPREHENSIONS)):
            pending += _add_inner_scope(node, names)
        else:
            pending += ast.iter_child_nodes(node)
            match node:
                case ast.Call() | ast.Expr() | ast.AugAssign() | ast.Attribute() | ast.Subscript():
                    names.changes.update(_changed_by(node))
                    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                        names.uses.add(node.target.id)
                case ast.alias("*"):
                    names.changes.add(GLOBAL_STATE)
                case ast.alias():
                    names.binds.add(own_name(node))
                case ast.arg(name) | ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
                    names.binds.add(name)
                case ast.Global(found):
                    declared.update(found)
    return names, declared


def _add_inner_scope(node: ast.AST, outer: Names) -> list[ast.AST]:
    """Add what a function, class or comprehension takes from outside. Gives its parts that lie outside."""
    outside: list[ast.AST] = [*getattr(node, "decorator_list", ()), *getattr(node, "bases", ())]
    is_function = isinstance(node, (*FUNCTIONS, ast.Lambda))
    if isinstance(node, (*FUNCTIONS, ast.Lambda)):
        given = node.args
        outside += filter(None, [*given.defaults, *given.kw_defaults, getattr(node, "returns", None)])
        outside += (part.annotation for part in ast.iter_child_nodes(given) if getattr(part, "annotation", None))  # type: ignore[attr-defined]
    inner, declared = _names_in([part for part in ast.iter_child_nodes(node) if part not in outside])
    local = inner.binds - declared
    if isinstance(node, DEFINITIONS):
        outer.binds.add(node.name)
    (outer.uses_when_called if is_function else outer.uses).update(inner.uses - local)
    (outer.sets_when_called if is_function else outer.changes).update(inner.changes - local, inner.binds & declared)
    hidden = set() if isinstance(node, ast.ClassDef) else local  # a method does not see its class's names
    outer.uses_when_called |= inner.uses_when_called - hidden
    outer.sets_when_called |= inner.sets_when_called - hidden
    return outside


def _changed_by(node: ast.AST) -> Iterator[str]:
    targets: list[ast.expr] = []
    match node:
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
            targets = [node]
        case ast.AugAssign(target):
            targets = [target]
        # A call whose value is thrown away is made for what it changes.
        case ast.Expr(ast.Call(called, arguments) | ast.Await(ast.Call(called, arguments))):
            if not _ONLY_SHOWS.fullmatch(called_name(called)):
                is_method = isinstance(called, ast.Attribute)
                targets = [called, *arguments[:1]] if is_method else arguments
                targets = targets[:1] if called_name(called) in ("append", "extend", "add", "fit") else targets
        case ast.Call(called):
            if _SETS_GLOBAL_STATE.fullmatch(called_name(called)):
                yield GLOBAL_STATE
            if isinstance(called, ast.Attribute) and _CHANGES_ITS_OBJECT.fullmatch(called.attr):
                targets = [called]
    yield from (GLOBAL_STATE if name in ("sys", "os") else name for name in root_names(targets))


def root_names(targets: list[ast.expr]) -> Iterator[str]:
    """`data` for `data`, `data.x` and `data["x"].y`; nothing for what starts with no name."""
    for root in targets:
        while isinstance(root, ast.Attribute | ast.Subscript):
            root = root.value
        if isinstance(root, ast.Name):
            yield root.id


def called_name(called: ast.expr) -> str:
    """`seed` for both `seed` and `np.random.seed`."""
    return called.attr if isinstance(called, ast.Attribute) else getattr(called, "id", "")


def defined_names(source: str) -> list[str]:
    """The functions, classes and variables that importing a file defines. Empty if it does not parse."""
    try:
        statements = list(top_level(parse(source).body))
    except SyntaxError:
        return []
    own = (one for one in statements if not (one.guarded or isinstance(one.node, IMPORTS)))
    return [one.defined_name for one in own if one.defined_name]
