"""Warn of what works in this kernel but would be lacking in a fresh, offline run of the saved notebook."""

import ast
import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping

from grader.course.model import Course, Exercise
from grader.files import files_under
from grader.source.checks import place_of_check
from grader.source.dependencies import StatementGraph
from grader.source.statements import IMPORTS, Statement
from grader.study.kernel.cells import code_of

_URL = re.compile(r"(https?|ftps?|s3|gs)://\S+$")
_COME_WITH_THE_GRADER = ("grader", "IPython", "matplotlib", "numpy", "pandas", "scipy", "sklearn", "statsmodels")
_KERNEL_ONLY = ("In", "Out", "input", "_", "__", "___")


class Program:
    """The statements of some numbered cells."""

    def __init__(self, cells: Iterable[tuple[int, str]]) -> None:
        numbered = [(number, statement) for number, text in cells for statement in code_of(text).statements]
        self.statements = [statement for _, statement in numbered]
        self.cell_of = {statement: number for number, statement in numbered}
        self._dependencies = StatementGraph(self.statements)

    def behind(self, names: Collection[str], place: int | None = None) -> list[Statement]:
        return [self.statements[position] for position in sorted(self._dependencies.behind(names, place))]


def outside_needs(
    ran: Program,
    names: Collection[str],
    course: Course,
    exercise: Exercise,
    written: set[str],
    live: Mapping[str, object],
) -> list[str]:
    """One warning for each file, address, package or variable that grading will not have.

    `written` holds the files that the notebook's own cells write.
    """
    users: dict[str, list[str]] = {}
    public = [*course.shared_files("exercises"), *files_under(exercise.folder)]
    given = {part for path in public for part in (path.name, path.stem, path.parent.name)}
    given = (given - {exercise.stub.stem}) | written | {name.removesuffix(".py") for name in written}
    has_star = any(isinstance(s.node, ast.ImportFrom) and s.defined_name == "*" for s in ran.statements)
    for name in sorted(names):
        statements = ran.behind([name])
        problems = [problem for s in statements for problem in _lacking(s, f"cell {ran.cell_of[s]}", given, course)]
        problems += _undefined(name, statements, {} if has_star else live)
        for problem in dict.fromkeys(problems):
            users.setdefault(problem, []).append(name)
    return [f"{listed(who)} {'rely' if who[1:] else 'relies'} on {problem}" for problem, who in users.items()]


def differences(ran: Program, saved: Program, exercise_id: str, names: Collection[str]) -> list[str]:
    """Deleted, edited and moved cells: the kernel remembers what the notebook no longer says."""
    place = place_of_check(saved.statements, exercise_id, names)
    in_kernel, in_file = _by_name(ran.behind(names)), _by_name(saved.behind(names, place))
    changed = [name for name, code in in_kernel.items() if in_file.get(name) != code]
    if not changed:
        return []
    return [
        f"The saved notebook does not define {listed(changed)} as your kernel does. "
        "Save it before you hand it in. If this note stays, restart and run all."
    ]


def cells_to_keep(ran: Program, names: Collection[str], live: Mapping[str, object]) -> list[str]:
    """For when the saved notebook cannot be read, so that a deleted cell would go unseen."""
    statements = ran.behind(names)
    own_cells = {ran.cell_of[s] for s in statements if s.names.binds & set(names)}
    elsewhere = [s for s in statements if ran.cell_of[s] not in own_cells and not isinstance(s.node, IMPORTS)]
    if others := sorted({name for statement in elsewhere for name in statement.names.binds if name in live}):
        advice = "Grading runs the saved notebook afresh, so restart and run all cells before you hand it in."
        return [f"Your functions rely on {listed(others)}, from other cells. {advice}"]
    return []


def _lacking(statement: Statement, cell: str, given: set[str], course: Course) -> Iterator[str]:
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
    return os.path.isfile(text) and os.path.basename(text) not in given


def _lacking_package(module: str, cell: str, given: set[str], course: Course) -> Iterator[str]:
    name = module.partition(".")[0]
    if name in given or name in sys.stdlib_module_names or name in (*course.packages, *_COME_WITH_THE_GRADER):
        return
    if os.path.isfile(f"{name}.py") or os.path.isfile(f"{name}/__init__.py"):
        yield f"your own module {name} ({cell}), which is not in this notebook. Copy its code into a cell."
    elif course.packages or module.startswith("google.colab"):
        yield f"the package {name} ({cell}). The course does not list it, so grading may not have it."


def _undefined(name: str, statements: list[Statement], live: Mapping[str, object]) -> Iterator[str]:
    bound = {n for statement in statements for n in statement.names.binds | statement.names.sets_when_called}
    used = {n for statement in statements for n in statement.names.uses | statement.names.uses_when_called}
    for missing in sorted((used | {name}) - bound):
        if missing in _KERNEL_ONLY:
            yield f"`{missing}`, which works only while you sit at the notebook."
        elif missing in live and not missing.startswith("__") and missing != "get_ipython":
            what = "a definition" if missing == name else f"`{missing}`,"
            yield f"{what} which no cell makes in plain Python. A fresh run skips magics such as %run."


def _by_name(statements: list[Statement]) -> dict[str, str]:
    """Each name's last definition, whatever its layout and comments."""
    return {
        name: "import" if isinstance(statement.node, IMPORTS) else ast.dump(statement.node)
        for statement in statements
        for name in statement.names.binds
    }


def listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
