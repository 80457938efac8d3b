"""Warn of what works in this kernel but would be lacking in a fresh, offline run of the saved notebook."""

import ast
import os
import re
import sys
from collections.abc import Collection, Iterator, Mapping

from grader.course.model import Course
from grader.files import files_under
from grader.study.kernel_code import History, Statement

_URL = re.compile(r"(https?|ftps?|s3|gs)://\S+$")
_KERNEL_ONLY = ("get_ipython", "In", "Out", "input", "_", "__", "___")


def outside_needs(history: History, names: Collection[str], course: Course, live: Mapping[str, object]) -> list[str]:
    """One warning for each file, address, package or variable that grading will not have."""
    users: dict[str, list[str]] = {}
    public = [*course.shared_files("exercises"), *files_under(history.exercise.folder)]
    given = {part for path in public for part in (path.name, path.stem, path.parent.name)}
    given = (given - {history.exercise.stub.stem}) | {*history.written, *(n[:-3] for n in history.written)}
    for name in sorted(names):
        statements = history.behind([name])
        problems = [problem for statement in statements for problem in _lacking(statement, given, course)]
        problems += _undefined(name, statements, live)
        for problem in dict.fromkeys(problems):
            users.setdefault(problem, []).append(name)
    return [f"{_listed(who)} {'rely' if who[1:] else 'relies'} on {problem}" for problem, who in users.items()]


def differences(ran: History, saved: History, names: Collection[str]) -> list[str]:
    """Deleted, edited and moved cells: the kernel remembers what the notebook no longer says."""
    in_kernel, in_file = _by_name(ran.behind(names)), _by_name(saved.behind(names))
    changed = [name for name, code in in_kernel.items() if in_file.get(name) != code]
    if not changed:
        return []
    return [
        f"The saved notebook does not define {_listed(changed)} as your kernel does, and grading goes by "
        "the saved one, where the last definition wins. Save it. If this note stays, restart and run all."
    ]


def cells_to_keep(history: History, names: Collection[str]) -> list[str]:
    """For when the saved notebook cannot be read, so that a deleted cell would go unseen."""
    statements = history.behind(names)
    own_cells = {s.cell for s in statements if s.binds & set(names)}
    elsewhere = [s for s in statements if s.cell not in own_cells and not s.is_import]
    if others := sorted({name for statement in elsewhere for name in statement.binds}):
        advice = "Grading runs the saved notebook afresh, so restart and run all cells before you hand it in."
        return [f"Your functions rely on {_listed(others)}, from other cells. {advice}"]
    return []


def _lacking(statement: Statement, given: set[str], course: Course) -> Iterator[str]:
    cell = f"cell {statement.cell}"
    for node in ast.walk(statement.node):
        match node:
            case ast.Constant(str(text)) if _URL.match(text):
                yield f"{text} ({cell}). Grading runs offline, so use the data that the function is given."
            case ast.Constant(str(text)) if _is_own_file(text, given):
                yield f"the file {text} ({cell}), which is not part of this notebook."
            case ast.Import(aliases):
                for alias in aliases:
                    yield from _lacking_package(alias.name, cell, given, course)
            case ast.ImportFrom(str(module)):
                yield from _lacking_package(module, cell, given, course)


def _is_own_file(text: str, given: set[str]) -> bool:
    return os.path.isfile(text) and (os.path.isabs(text) or os.path.basename(text) not in given)


def _lacking_package(module: str, cell: str, given: set[str], course: Course) -> Iterator[str]:
    name = module.partition(".")[0]
    if name in given or name in sys.stdlib_module_names or name in (*course.packages, "grader"):
        return
    if os.path.isfile(f"{name}.py") or os.path.isfile(f"{name}/__init__.py"):
        yield f"your own module {name} ({cell}), which is not in this notebook. Copy its code into a cell."
    elif course.packages or module.startswith("google.colab"):
        yield f"the package {name} ({cell}). The course does not list it, so grading may not have it."


def _undefined(name: str, statements: list[Statement], live: Mapping[str, object]) -> Iterator[str]:
    bound = {n for statement in statements for n in statement.binds | statement.sets_when_called}
    used = {n for statement in statements for n in statement.uses | statement.uses_when_called}
    for missing in sorted((used | {name}) - bound):
        if missing in _KERNEL_ONLY:
            yield f"`{missing}`, which works only while you sit at the notebook."
        elif missing in live and not missing.startswith("__") and "*" not in bound:
            what = "a definition" if missing == name else f"`{missing}`,"
            yield f"{what} which no cell makes in plain Python. A fresh run skips magics such as %run."


def _by_name(statements: list[Statement]) -> dict[str, str]:
    """Each name's last definition, whatever its layout and comments."""
    return {
        name: "import" if statement.is_import else ast.dump(statement.node)
        for statement in statements
        for name in statement.binds
    }


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
