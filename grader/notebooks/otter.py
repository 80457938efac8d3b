"""Read an Otter master."""

from itertools import count
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from grader.notebooks.master import Master, MasterCell, MasterError, MasterQuestion, Seed, inside
from grader.notebooks.otter_blocks import Marker, is_written_solution, parts_of
from grader.notebooks.otter_markers import with_seed, without_ignored_lines, without_solutions
from grader.notebooks.otter_tests import only_defines, read_settings, read_test, share_points

WRITTEN_PROMPT = "_Type your answer here, replacing this text._"  # Otter's own, so that its copies read as untouched
_Points = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
_NO_PDF = "no PDF is made, as written answers are marked from the notebook itself"
_NEVER_CALLED = (
    "this test's function is never called, so any answer passes, as in Otter. "
    "Make it one function whose name starts with `test`, or call it"
)
_NOT_CARRIED = {
    "plugins": "Otter's plugins are not run",
    "environment": "no conda environment is built; install the packages beside the grader",
    "solutions_pdf": _NO_PDF,
    "template_pdf": _NO_PDF,
    "save_environment": "the notebook is run again, so no log is kept",
    "points_possible": "the total is not rescaled",
    "score_threshold": "the points are not turned into a pass or a fail",
}


class _QuestionSettings(Struct):
    name: str | int | float = ""
    manual: bool = False
    points: _Points | list[_Points | None] | dict[str, _Points] | None = None
    all_or_nothing: bool = False


class _SeedSettings(Struct):
    variable: str | None = None
    autograder_value: int | None = None
    student_value: int | None = None


class _GenerateSettings(Struct):
    seed: int | None = None
    seed_variable: str | None = None


class _TestFormat(Struct):
    ok_format: bool = True


class _AssignmentSettings(Struct):
    files: list[str] | None = None
    autograder_files: list[str] | None = None
    student_files: list[str] | None = None
    requirements: list[str] | str | None = None
    seed: _SeedSettings | int | None = None
    generate: _GenerateSettings | bool | None = None
    tests: _TestFormat | None = None
    show_question_points: bool = False


def read_otter(cells: list[dict[str, Any]], folder: Path) -> Master:
    parts = list(parts_of(cells))
    reader = _OtterReader([part for part in parts if type(part) is Marker and part.block == "assignment"], folder)
    for part in parts:
        if isinstance(part, MasterCell):
            reader.add(part)
        elif part.block != "assignment":
            reader.begin(part) if part.begins else reader.end(part)
    return reader.finish()


class _OtterReader:
    def __init__(self, configs: list[Marker], folder: Path) -> None:
        self._master = Master("Otter")
        self._settings = self._read_assignment(configs, folder)
        self._open: list[Marker] = []
        self._question = _QuestionSettings()
        self._cells: list[MasterCell] = []  # of the open question
        self._prompts: list[MasterCell] = []

    def _read_assignment(self, configs: list[Marker], folder: Path) -> _AssignmentSettings:
        master, cell = self._master, 1
        given: dict[str, Any] = {}
        config_files: list[str] = []
        for cell, _, _, text in configs:
            given |= read_settings(text, dict, cell)
        if name := given.get("config_file"):
            config_files = [own for own in (str(name), inside(str(name))) if (folder / own).is_file()][:1]
            if not config_files:
                raise MasterError(cell, f"its `config_file` {name} is missing. Put it beside the master.")
            given = read_settings((folder / config_files[0]).read_text("utf-8-sig", "replace"), dict, cell) | given
        try:
            settings = msgspec.convert(given, _AssignmentSettings, strict=False)
        except msgspec.ValidationError as error:
            raise MasterError(cell, f"a setting has the wrong form: {error}. Correct it.") from None
        nested = given["generate"] if isinstance(given.get("generate"), dict) else {}
        master.left_out += [(cell, f"`{k}`: {why}") for k, why in _NOT_CARRIED.items() if (given | nested).get(k)]
        master.public_files = settings.files or []
        master.secret_files = [*(settings.autograder_files or []), *config_files]
        master.student_files, master.requirements = settings.student_files or [], settings.requirements or []
        seed, generate = settings.seed, settings.generate
        if isinstance(seed, _SeedSettings) and seed.autograder_value is not None:
            master.seed = Seed(seed.autograder_value, seed.variable)
        elif isinstance(generate, _GenerateSettings) and generate.seed is not None:
            master.seed = Seed(generate.seed, generate.seed_variable)
        elif isinstance(seed, int):
            master.seed = Seed(seed)
        return settings

    def begin(self, marker: Marker) -> None:
        name = f"`# BEGIN {marker.block.upper()}`"
        if marker.block != "question" and not self._open:
            raise MasterError(marker.cell, f"{name} is in no question. Add a `# BEGIN QUESTION` raw cell above it.")
        if len(self._open) > (marker.block != "question"):
            raise self._unended(f"before the {name} of cell {marker.cell}")
        if marker.block == "question":
            self._question = read_settings(marker.settings, _QuestionSettings, marker.cell)
            self._cells, self._prompts = [], []
            if self._question.name == "":
                raise MasterError(marker.cell, "this question has no name. Add a line such as `name: q1`.")
        self._open.append(marker)

    def end(self, marker: Marker) -> None:
        if marker.block not in (opened.block for opened in self._open):
            block = marker.block.upper()
            raise MasterError(marker.cell, f"`# END {block}` has no start. Add a `# BEGIN {block}` raw cell above it.")
        if self._open[-1].block != marker.block:
            raise self._unended(f"before cell {marker.cell}")
        opened = self._open.pop()
        if marker.block == "question":
            self._master.questions.append(self._close_question(opened.cell))

    def _unended(self, where: str) -> MasterError:
        block = self._open[-1].block.upper()
        return MasterError(self._open[-1].cell, f"`# BEGIN {block}` never ends. Add an `# END {block}` cell {where}.")

    def add(self, cell: MasterCell) -> None:
        self._master.cells.append(cell)
        if cell.role == "ignored":
            return
        block = self._open[-1].block if self._open else ""
        if block:
            cell.question = str(self._question.name)
            self._cells.append(cell)
        if block == "tests":
            cell.role, cell.handed_out = "test" if cell.kind == "code" and cell.source.strip() else "ignored", None
            if cell.kind != "code" and cell.source.strip():
                self._master.left_out.append((cell.number, "text among the tests is not handed out"))
            return
        given = cell.handed_out = without_ignored_lines(cell.source, cell.number)
        if cell.kind == "code":
            # Otter strips only solution blocks, but a marked solution is never meant for students.
            cell.handed_out = self._with_students_seed(without_solutions(given, cell.number))
            is_answer = block in ("solution", "prompt") or "SOLUTION" in given
        else:
            tags = cell.original.get("metadata", {}).get("tags", [])
            is_answer = (block == "solution" and "otter_include" not in tags) or is_written_solution(cell)
            if is_answer:
                # One place to write, however many cells the model answer takes.
                is_asked = self._question.manual and not self._prompts if block else True
                cell.handed_out, cell.kind = WRITTEN_PROMPT if is_asked else None, "markdown"
        if is_answer or block == "prompt":
            cell.role = "answer"
            self._prompts += [cell] if block == "prompt" or cell.handed_out == WRITTEN_PROMPT else []

    def _with_students_seed(self, source: str) -> str:
        seed = self._settings.seed
        if isinstance(seed, _SeedSettings) and seed.variable and seed.student_value is not None:
            return with_seed(source, seed.variable, seed.student_value)
        return source

    def _close_question(self, cell: int) -> MasterQuestion:
        settings, as_function = self._question, not (self._settings.tests or _TestFormat()).ok_format
        read = [read_test(test, as_function) for test in self._cells if test.role == "test"]
        question = MasterQuestion(str(settings.name), cell, 0, settings.manual, settings.all_or_nothing)
        question.tests = [test for test, _ in read]
        shares = share_points(settings.points, [own.points for _, own in read], cell)
        for test, points in zip(question.tests, shares, strict=True):
            test.points = points
        self._master.left_out += [
            (test.cell, "`success_message` is not shown") for test, own in read if own.success_message
        ]
        self._master.left_out += [(test.cell, _NEVER_CALLED) for test in question.tests if only_defines(test)]
        if read:
            # Otter scores the tests of a manual question too, and gives its marker no points.
            question.points, question.manual = sum(shares), False
            if settings.manual:
                self._master.left_out.append((cell, f"{question.id} has tests, so they mark it and no person does"))
        elif settings.manual:
            question.points = settings.points if isinstance(settings.points, float) else 0
        else:
            question.points, question.manual = settings.points if isinstance(settings.points, float) else 0, True
            self._master.left_out.append((cell, f"{question.id} has no tests, so it waits for a person"))
        self._set_apart_from_namesakes(question)
        prose = [own for own in self._cells if own.kind == "markdown" and own.role == "given"]
        if self._settings.show_question_points and prose:
            prose[-1].handed_out = f"{prose[-1].handed_out}\n\n_Points:_ {round(question.points, 5):g}"
        return question

    def _set_apart_from_namesakes(self, question: MasterQuestion) -> None:
        """Otter needs a name only for tests, so a question without any may have another's."""
        master = self._master
        taken = {known.id: known for known in master.questions}
        namesake = taken.get(name := question.id)
        if namesake and (untested := next((one for one in (question, namesake) if not one.tests), None)):
            untested.id = next(id for number in count(2) if (id := f"{name}-{number}") not in taken)
            for cell in master.cells:
                if cell.question == name and (cell.number >= question.cell) == (untested is question):
                    cell.question = untested.id
            master.left_out.append((untested.cell, f"two questions are named {name}, so this one is {untested.id}"))

    def finish(self) -> Master:
        if self._open:
            raise self._unended("below it")
        return self._master
