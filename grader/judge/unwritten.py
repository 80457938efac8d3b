"""Find the functions that a student has not started on."""

import ast

_MOST_CHARACTERS = 200_000


def unwritten_functions(source: str, stub: str) -> dict[str, int]:
    """By name, the line of each function whose body is still a placeholder. The source is parsed, never run."""
    own, given = _functions(source), _functions(stub)
    return {
        name: function.lineno
        for name, function in own.items()
        if _is_placeholder(function, as_given=name in given and ast.dump(given[name]) == ast.dump(function))
    }


def is_blank(source: str) -> bool:
    return all(not line.strip() or line.lstrip().startswith("#") for line in source.splitlines())


def _functions(source: str) -> dict[str, ast.FunctionDef]:
    try:
        statements = ast.parse(source).body if len(source) <= _MOST_CHARACTERS else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    return {statement.name: statement for statement in statements if isinstance(statement, ast.FunctionDef)}


def _is_placeholder(function: ast.FunctionDef, as_given: bool) -> bool:
    # A learner in a course folder edits the stub itself, so being equal to it is not enough.
    blanks = set()
    for statement in function.body:
        value = getattr(statement, "value", None)
        is_blank = value is None or (isinstance(value, ast.Constant) and value.value in (None, ...))
        is_literal = isinstance(value, ast.Constant) or ast.unparse(value or ast.Pass()) in ("[]", "{}", "()")
        if isinstance(statement, ast.Assign) and is_blank:
            blanks |= {ast.unparse(target) for target in statement.targets}
        elif isinstance(statement, ast.Return):
            if not (
                is_blank or (as_given and is_literal) or (isinstance(value, ast.Name) and value.id in blanks)
            ):
                return False
        elif not (isinstance(statement, ast.Pass) or (isinstance(statement, ast.Expr) and is_literal)):
            return False
    return True
