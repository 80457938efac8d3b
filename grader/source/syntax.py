"""Parse a student's Python without running it."""

import ast
import warnings

# One number names a line in any of a student's files: the main one, then their modules in the order of their paths.
LINES_PER_FILE = 10_000_000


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
