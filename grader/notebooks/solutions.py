"""What a master's answer cells leave to the student, found by setting each beside its handed-out form."""

import ast
import functools
from collections.abc import Iterator

from grader.notebooks.master import Master
from grader.source.cells import CellReader, TooManyMagics, open_cell
from grader.source.statements import GLOBAL_STATE, IMPORTS, Statement, top_level


@functools.lru_cache(4096)
def statements_in(cell: str) -> list[Statement]:
    """None for a cell that would not run."""
    opened = open_cell(cell)
    try:
        return [] if opened.magic else list(top_level(ast.parse(CellReader().python(opened.body)).body))
    except (SyntaxError, TooManyMagics):
        return []


def code_of(cell: str) -> list[str]:
    """Equal for two cells that differ only in comments and layout."""
    return [ast.dump(statement.node) for statement in statements_in(cell)]


def find_answers(master: Master) -> None:
    """Fill in the `answers` and `imports` of each answer cell."""
    modules: dict[str, str] = {}  # by the names that they were imported under
    for cell in master.cells:
        nodes = (s.node for s in statements_in(cell.source)) if cell.kind == "code" else ()
        modules |= {a.asname or a.name: a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
        if cell.role != "answer" or cell.kind != "code":
            continue
        given, names = set(code_of(cell.handed_out or "")), set[str]()
        for statement in statements_in(cell.source):
            if ast.dump(statement.node) in given:
                continue
            if isinstance(statement.node, IMPORTS) and statement.names.binds:
                cell.imports[statement.defined_name] = ast.unparse(statement.node)
            else:
                names |= statement.names.binds | statement.names.changes
                cell.sets_on_modules += [(modules[of], name) for of, name in _assigned(statement) if of in modules]
        cell.globals = sorted({name for s in statements_in(cell.source) for name in s.names.uses_when_called})
        cell.globals_set = sorted({name for s in statements_in(cell.source) for name in s.names.sets_when_called})
        cell.answers = sorted(names - {GLOBAL_STATE})
        cell.has_solution = code_of(cell.source) != code_of(cell.handed_out or "")


def _assigned(statement: Statement) -> Iterator[tuple[str, str]]:
    """The `a` and `b` of each `a.b = ...` or `a.b[key] = ...`."""
    for target in ast.walk(statement.node):
        if isinstance(target, ast.Attribute | ast.Subscript) and isinstance(target.ctx, ast.Store):
            while isinstance(target.value, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Attribute) and isinstance(target.value, ast.Name):
                yield target.value.id, target.attr
