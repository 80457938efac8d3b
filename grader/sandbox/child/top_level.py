"""Run a student's file one statement at a time, so that a script's troubles spare its functions."""

import __future__

import ast
import sys
import traceback
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


def run_top_level(
    module: types.ModuleType,
    tree: ast.Module,
    filename: str,
    skipped: tuple[int, ...],
    definitions_only: bool,
    notify: Callable[..., None],
) -> list[tuple[int, str, BaseException]]:
    """Give (line, the name it would have defined, error) for each statement that failed."""
    failures = []
    flags = 0
    module.__doc__ = ast.get_docstring(tree, clean=False)
    for number, statement in enumerate(_statements(tree)):
        if number in skipped or (definitions_only and not _only_defines(statement)):
            continue
        if not _is_instant(statement):
            notify("statement", number, statement.lineno)
        try:
            code = compile(ast.Module([statement], []), filename, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, vars(module))
        except SystemExit:
            pass
        except MemoryError:
            raise
        except BaseException as error:
            failures.append((getattr(error, "lineno", None) or statement.lineno, _defined_by(statement), error))
    return failures


def _statements(tree: ast.Module) -> Iterator[ast.stmt]:
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), statement) for name in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            parts = (ast.ImportFrom(statement.module, [name], statement.level) for name in statement.names)
            yield from (ast.copy_location(part, statement) for part in parts)
        elif not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
            yield statement


def _calls_nothing(node: ast.AST) -> bool:
    return not any(isinstance(part, ast.Call | ast.comprehension) for part in ast.walk(node))


def _is_instant(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.FunctionDef) or statement.decorator_list:
        return False
    return all(_calls_nothing(value) for value in (*statement.args.defaults, *statement.args.kw_defaults) if value)


def _only_defines(statement: ast.stmt) -> bool:
    is_constant = isinstance(statement, ast.Assign | ast.AnnAssign) and _calls_nothing(statement)
    return is_constant or isinstance(statement, _DEFINITIONS + _IMPORTS)


def _defined_by(statement: ast.stmt) -> str:
    if isinstance(statement, _DEFINITIONS):
        return statement.name
    if isinstance(statement, _IMPORTS):
        return statement.names[0].asname or statement.names[0].name.partition(".")[0]
    target = statement.targets[0] if isinstance(statement, ast.Assign) else getattr(statement, "target", None)
    return target.id if isinstance(target, ast.Name) else ""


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


def own_lines(error: BaseException, filename: str) -> list[int]:
    """The lines of the student's file that an error passed through, outermost first."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == filename]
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


def new_module(file: Path) -> types.ModuleType:
    module = sys.modules[file.stem] = types.ModuleType(file.stem)
    module.__file__ = str(file)
    return module
