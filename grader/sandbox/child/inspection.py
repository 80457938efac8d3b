"""What the judge is told of the student's module, and of where its code failed or is stuck."""

import ast
import traceback
import types
from collections.abc import Iterator, Mapping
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


def line_to_blame(frame: types.FrameType | None, tree: ast.Module, lines_before: Mapping[str, int]) -> int:
    """Where a stuck call is. The loop's own line is named, since the line within it differs from run to run.

    `lines_before` says, for each file or cell in `tree`, where it lies there.
    """
    own = ((one.f_code, line) for one, line in traceback.walk_stack(frame) if one.f_code.co_filename in lines_before)
    frames = [(code, lines_before[code.co_filename] + (line or 0)) for code, line in own][::-1]
    for kind in (ast.While, ast.For):
        loops = [node for node in ast.walk(tree) if isinstance(node, kind)]
        for _, line in frames:
            if around := [loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]:
                return min(around)
    return next((lines_before[code.co_filename] + code.co_firstlineno for code, _ in frames), 0)
