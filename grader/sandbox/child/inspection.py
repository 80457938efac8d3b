"""What the judge is told of the student's module, and of where its code failed or is stuck."""

import ast
import traceback
import types
from collections.abc import Iterator
from typing import Any

from grader.source.syntax import LINES_PER_FILE


def public_names(module: types.ModuleType) -> Iterator[tuple[str, str, str]]:
    """What `import *` gives, as (name, the module it was imported from, its name there)."""
    for name in getattr(module, "__all__", None) or [name for name in vars(module) if name[0] != "_"]:
        value: Any = vars(module).get(name)
        if type(value) is types.ModuleType:
            yield name, value.__name__, ""
        elif isinstance(value, type | types.FunctionType | types.BuiltinFunctionType):
            yield name, "" if value.__module__ == module.__name__ else str(value.__module__), value.__name__
        else:
            yield name, "", ""


def own_lines(error: BaseException, files: list[str]) -> list[int]:
    """The lines of the student's files that an error passed through, outermost first."""
    frames = ((frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__))
    lines = [files.index(file) * LINES_PER_FILE + line for file, line in frames if file in files]
    return list(dict.fromkeys(lines))[-4:]


def line_to_blame(frame: types.FrameType | None, tree: ast.Module, filename: str) -> int:
    """Where a stuck call is. The loop's own line is named, since the line within it differs from run to run."""
    frames = [(f, line) for f, line in traceback.walk_stack(frame) if f.f_code.co_filename == filename][::-1]
    for kind in (ast.While, ast.For):
        loops = [node for node in ast.walk(tree) if isinstance(node, kind)]
        for _, line in frames:
            if around := [loop.lineno for loop in loops if loop.lineno <= (line or 0) <= (loop.end_lineno or 0)]:
                return min(around)
    return frames[0][0].f_code.co_firstlineno if frames else 0
