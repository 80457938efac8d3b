"""What a judge works out once about a master, and keeps for the whole class."""

import ast
import functools
import re
from itertools import takewhile
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader import result
from grader.course.model import Course, Exercise
from grader.files import files_under
from grader.judge.runner.notebook.compiling import (
    FOR_PROXIES,
    CompiledTest,
    RealClasses,
    SameObjects,
    compile_helper,
    compile_test,
)
from grader.judge.runner.notebook.early_imports import WantedImport, import_early, imports_of
from grader.judge.runner.suite import PreparedSuite
from grader.notebooks.autotests import read_templates
from grader.notebooks.master import CellTest, Master
from grader.notebooks.names import Scope, answer_cells, names_read_by, scopes_of
from grader.notebooks.places import PlaceFinder, Places, is_added_by_a_tool
from grader.notebooks.read import master_of
from grader.notebooks.solutions import statements_in
from grader.source.placeholders import placed_lines
from grader.source.statements import DEFINITIONS, IMPORTS, Statement
from grader.submissions.submission import Submission

_SEEDS = re.compile(r"\bseed\(")


class PlannedTest(NamedTuple):
    name: str
    question: str
    test: CellTest
    scope: Scope
    reads: set[str]
    print_options: dict[str, Any]
    secret_data: bool  # whether it names a file that only solutions/ has
    is_first: bool  # of its question
    follows_students_seed: bool  # whether to seed is part of the answer just above it


class NotebookSuite(PreparedSuite):
    def __init__(self, course: Course, exercise: Exercise, name: result.Suite, fingerprint: str, temp: Path) -> None:
        self.master = master = master_of(exercise, name)
        cells = [test.source for question in master.questions for test in question.tests]
        super().__init__(course, exercise, name, fingerprint, temp, cells)
        self.path = exercise.reference if name == "hidden" else exercise.stub
        halves = self.folder, exercise.folder
        folders = (path.parent for half in halves for path in files_under(half) if path.suffix == ".py")
        self.import_path[1].extend(
            str(folder) for folder in dict.fromkeys(folders) if folder.name not in ("mistakes", "alternatives")
        )
        edited = {module: set(names) for module, names in self.edited_modules.items()}
        scopes = scopes_of(master, edited)
        self.tests = [
            PlannedTest(
                f"{question.id} - {number}" if len(question.tests) > 1 else question.id,
                question.id,
                test,
                scopes[question.id],
                names_read_by(test.source),
                _print_options([c.source for c in master.cells if c.number < test.cell and c.role != "test"]),
                any(path.name in test.source for path in self.hidden_data),
                number == 1,
                _answer_seeds(master, test),
            )
            for question in master.questions
            for number, test in enumerate(question.tests, 1)
        ]
        self.asked = {name for test in self.tests for name in test.reads - test.scope.own.keys()}
        if not any("_" in s.names.uses for cell in cells for s in statements_in(cell)):
            self.asked.discard("_")  # only a loop's, so the cells' values need not be kept
        answers = [cell for cell in master.cells if cell.role == "answer"]
        self.answer_names = {name for cell in answers for name in cell.answers}
        self.globals_of_answers = {name for cell in answers for name in cell.globals}
        self.set_by_answers = {name for cell in answers for name in cell.globals_set}
        code = "\n".join([*cells, *(cell.source for cell in master.cells if cell.kind == "code")])
        self.uses_main_module = bool(re.search(r"__main__|\bunittest\b", code))
        self.asks_the_shell = bool(re.search(r"\b(In|_ih|_i{1,3}|get_ipython|capture|timeit)\b", code))
        self.shares_chance = bool(_SEEDS.search(code) or (master.seed and not master.seed.variable))
        self.names_for_modules = dict(FOR_PROXIES)
        imports = imports_of((test.scope, test.test.source) for test in self.tests)
        not_libraries = {"otter", "grader", "__main__", *(path.stem for half in halves for path in half.rglob("*"))}
        import_early(one for one in imports if one.module.partition(".")[0] not in not_libraries)
        self.class_imports = [one for one in imports if one.module not in edited and _has_classes(one, exercise.folder)]
        # Only a given module of the course's: it is imported afresh for each student, and the judge never relies on it.
        self.answers_in_modules = [
            (cell.number, module, name)
            for cell in answers
            for module, name in cell.sets_on_modules
            if module not in edited and _given_file(module, exercise.folder).is_file()
        ]
        self._finder = PlaceFinder(master, answer_cells(master, edited))
        self.templates = read_templates(self.folder / master.templates) if master.templates else None
        self._placed: tuple[Submission, Places] | None = None
        self._compiled_tests: dict[int, CompiledTest] = {}
        self._helpers: dict[ast.stmt, CodeType] = {}

    def compiled_test(self, test: CellTest) -> CompiledTest:
        if test.cell not in self._compiled_tests:
            self._compiled_tests[test.cell] = compile_test(test, f"{self.path}, cell {test.cell}")
        return self._compiled_tests[test.cell]

    def code_of(self, helper: ast.stmt) -> CodeType:
        if helper not in self._helpers:
            self._helpers[helper] = compile_helper(helper, str(self.path))
        return self._helpers[helper]

    def rewritten(self, module: ast.Module) -> ast.Module:
        return SameObjects().visit(super().rewritten(RealClasses().visit(module)))

    def given_lines(self, path: str) -> set[tuple[str, str]]:
        if path:
            return super().given_lines(path)
        cells = (cell for cell in self.master.cells if cell.kind == "code")
        return {line for c in cells for line in set(placed_lines(c.handed_out or "")) & set(placed_lines(c.source))}

    def places_in(self, submission: Submission) -> Places:
        if not self._placed or self._placed[0].notebook is not submission.notebook:
            self._placed = submission, self._finder.find(submission.notebook)
        return self._placed[1]

    def cells_run_before(self, question: str, submission: Submission) -> list[str]:
        places = self.places_in(submission)
        cells = enumerate(submission.notebook[: places.questions[question].before - 1], 1)
        own = (cell for number, cell in cells if cell.kind == "code" and number not in places.not_run)
        return [cell.source for cell in own if not is_added_by_a_tool(cell)]

    def names_shown_by(self, test: CellTest) -> set[str]:
        """Those that the test assigns in lines which students have in their notebook."""
        return _assigned(test.public_source if test.hidden else test.source) if test.style == "cell" else set()

    def names_used_after(self, test: CellTest, submission: Submission) -> set[str]:
        """A student's own cells may use what they saw a test make, so this goes by their text."""
        return {name for name in self.names_shown_by(test) if name in _words_in(submission.source)}

    def without_tests(self, submission: Submission) -> Submission:
        """The copies of tests are not run, but for the imports and definitions that other cells use."""
        lines, kept = submission.source.split("\n"), []
        for number, position in self.places_in(submission).not_run.items():
            first, end = submission.line_of_cell(number) - 1, submission.line_of_cell(number + 1) - 1
            own, lines[first:end] = lines[first:end], [""] * len(lines[first:end])
            shown = _definitions(self.master.cells[position].handed_out or "")
            kept += (
                [(first, own, s) for code, s in _definitions("\n".join(own)).items() if code in shown] if shown else []
            )
        used = set(_words_in("\n".join(lines))) if kept else set()
        for first, own, statement in reversed(kept):
            if isinstance(statement.node, DEFINITIONS) and statement.names.binds & self.answer_names:
                continue  # a test's stand-in for the answer
            node = statement.node
            start = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]) - 1
            if not statement.names.binds or statement.names.binds & used:
                lines[first + start : first + (node.end_lineno or 0)] = own[start : node.end_lineno]
                used |= statement.names.uses | statement.names.uses_when_called
        return replace(submission, source="\n".join(lines))


def _given_file(module: str, folder: Path) -> Path:
    return folder / f"{module.replace('.', '/')}.py"


def _has_classes(wanted: WantedImport, folder: Path) -> bool:
    path = _given_file(wanted.module, folder)
    return path.is_file() and bool(re.search(rb"(?m)^class ", path.read_bytes()))


def _answer_seeds(master: Master, test: CellTest) -> bool:
    above = (cell for cell in reversed(master.cells) if cell.number < test.cell)
    recent = takewhile(lambda cell: cell.role != "test", above)
    return any(_SEEDS.search(cell.source) and cell.role == "answer" for cell in recent)


def _print_options(cells: list[str]) -> dict[str, Any]:
    """What the master sets for NumPy. Its tests' outputs were saved with these."""
    options: dict[str, Any] = {}
    for statement in (statement for cell in cells if "set_printoptions" in cell for statement in statements_in(cell)):
        match statement.node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("np" | "numpy"), "set_printoptions"), _, keywords)):
                options |= {str(one.arg): one.value.value for one in keywords if isinstance(one.value, ast.Constant)}
    return options


@functools.lru_cache(1024)
def _definitions(cell: str) -> dict[str, Statement]:
    return {ast.dump(s.node): s for s in statements_in(cell) if isinstance(s.node, IMPORTS + DEFINITIONS)}


@functools.lru_cache(1024)
def _assigned(cell: str) -> set[str]:
    others = (s for s in statements_in(cell) if not isinstance(s.node, IMPORTS + DEFINITIONS))
    return {name for statement in others for name in statement.names.binds}


@functools.lru_cache(2)
def _words_in(source: str) -> set[str]:
    return set(re.findall(r"\w+", source))
