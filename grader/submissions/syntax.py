"""Parse a student's Python without running it."""

import ast
import warnings


def parse(source: str) -> ast.Module:
    """The tree of code that Python would accept in a notebook's cell, else a SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            # Only the compiler sees faults such as a `return` outside its function.
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            return ast.parse(source)
    except (RecursionError, MemoryError):
        raise SyntaxError("the code is nested too deeply") from None
    except ValueError as error:
        raise SyntaxError(str(error)) from None


def is_untouched(source: str, *names: set[str]) -> bool:
    """Whether this is still a stub: nothing at all, or functions that all wait to be written.

    A stub may come with finished functions, so only those in the first set of `names` that it has count.
    """
    try:
        tree = parse(source)
    except SyntaxError:
        return False
    defined = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    asked = next(filter(None, (defined.keys() & some for some in names)), set())
    functions = [node for name in asked for node in ast.walk(defined[name]) if isinstance(node, ast.FunctionDef)]
    return all(map(_is_placeholder, functions)) if functions else not tree.body


def _is_placeholder(function: ast.FunctionDef) -> bool:
    for statement in function.body:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                continue
            case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
                continue
        return False
    return True
