"""Find where in a student's file an exercise is checked."""

import ast
from collections.abc import Collection, Sequence

from grader.source.statements import DEFINITIONS, Statement, called_name


def place_of_check(statements: Sequence[Statement], exercise: str, asked: Collection[str]) -> int:
    """The first `grader.check` of the exercise after the last definition of a function in `asked`, else the end."""
    last, seen, has_functions = 0, set[str](), False
    for number, statement in enumerate(statements):
        node, given = statement.node, statement.names.binds.intersection(asked)
        defines = bool(given) and (
            isinstance(node, (*DEFINITIONS, ast.ImportFrom))
            or isinstance(getattr(node, "value", None), ast.Lambda)
            or any(isinstance(part, DEFINITIONS) and part.name in given for part in ast.walk(node))
        )
        if defines or given - seen:
            last = number
        seen |= given
        has_functions |= defines
    spellings = _spellings(statements)
    checks = (n for n in range(last + 1, len(statements)) if _checks(statements[n].node, exercise, spellings))
    return next(checks, len(statements)) if has_functions else len(statements)


def _spellings(statements: Sequence[Statement]) -> set[tuple[str, str]]:
    """How the file may write `grader.check`, as (module, function)."""
    found = {("grader", "check")}
    for statement in statements:
        match statement.node:
            case ast.Import([ast.alias("grader", str(short))]):
                found.add((short, "check"))
            case ast.ImportFrom("grader", [ast.alias("check" | "*", short)]):
                found.add(("", short or "check"))
    return found


def _checks(statement: ast.stmt, exercise: str, spellings: set[tuple[str, str]]) -> bool:
    if not isinstance(statement, ast.Expr | ast.Assign | ast.Assert):
        return False
    for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
        module = called_name(call.func.value) if isinstance(call.func, ast.Attribute) else ""
        if (module, called_name(call.func)) in spellings:
            given = [*call.args, *(keyword.value for keyword in call.keywords)][:1]
            # With no id, or one in a variable, it is taken to mean the functions above it.
            if all(not isinstance(id, ast.Constant) or id.value in (exercise, None) for id in given):
                return True
    return False
