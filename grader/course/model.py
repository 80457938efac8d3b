"""A course and its exercises, as typed objects."""

import difflib
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.course.assignments import Assignment, Category, LatePolicy
from grader.course.rules import RULE_PATTERN, rules_markdown
from grader.errors import UserError
from grader.files import entries_in, files_under
from grader.quizzes.questions import Question, written_ids
from grader.result import Result, Suite, total

PUBLIC_CHECKS = "public_checks.json"  # beside the student's copy of a master notebook
AS_GIVEN = ".given"  # in a handout, where students edit the stubs themselves: a folder of untouched copies
Positive = Annotated[float, Meta(gt=0, le=1e6)]
Count = Annotated[int, Meta(gt=0, le=1_000_000)]
RuleText = Annotated[str, Meta(pattern=RULE_PATTERN)]


class Limits(Struct, forbid_unknown_fields=True, frozen=True, omit_defaults=True):
    """What one call of a student's code may use."""

    cpu_seconds: Positive = 5
    wall_seconds: Positive | None = None  # twice `cpu_seconds` unless set
    file_seconds: Positive | None = None  # of CPU for the whole top level; 24 times `cpu_seconds` unless set
    memory_mb: Count = 1024
    threads: Count = 64
    output_kb: Count = 1024
    scratch_mb: Count = 100
    reply_mb: Count = 32
    reply_depth: Annotated[int, Meta(gt=0, le=600)] = 400

    @property
    def wall(self) -> float:
        return self.wall_seconds or 2 * self.cpu_seconds

    @property
    def for_file(self) -> float:
        return self.file_seconds or 24 * self.cpu_seconds

    def hurried(self, cpu_seconds: float) -> "Limits":
        """For changed code that may loop. The time on the clock is kept, so that load stops nothing."""
        cpu_seconds = min(cpu_seconds, self.cpu_seconds)
        wall = self.wall_seconds or 3 * self.cpu_seconds
        return replace(self, cpu_seconds=cpu_seconds, wall_seconds=wall, file_seconds=self.for_file)


class Task(Struct, forbid_unknown_fields=True):
    id: str
    points: Annotated[float, Meta(ge=0, le=1e6)] = 1
    prompt: str = ""
    hints: list[str] = []
    manual: bool = False  # a person marks it
    partial: bool = False  # each test earns its share of the points
    extra: bool = False  # its points are on top of the exercise's
    do_not_use: list[RuleText] = []

    @property
    def max_score(self) -> float:
        return 0 if self.extra else self.points

    @property
    def full_prompt(self) -> str:
        return f"{self.prompt.strip()}\n\n{rules_markdown(self.do_not_use)}".strip()


class ExerciseFile(Struct, forbid_unknown_fields=True, kw_only=True):
    """The keys of `exercise.yaml`."""

    title: str
    file: str
    files: list[str] = []  # more that students edit, by their paths from the exercise's folder
    packages: list[str] = []  # added to the course's
    prompt: str = ""
    minutes: Count | None = None
    optional: bool = False
    hidden_tests: bool = True  # false for a lab, whose grade is the public tests
    do_not_use: list[RuleText] = []
    tasks: list[Task] = []
    questions: list[Question] = []
    limits: Limits = Limits()


class Exercise(ExerciseFile, kw_only=True):
    """Other code asks what matters to it, such as `runs_code`, and never which kind of exercise this is."""

    id: str
    folder: Path  # exercises/<id>
    secret_folder: Path  # solutions/<id>, which a handout lacks

    @property
    def kind(self) -> Literal["code", "quiz"]:
        """A label for people and for `list --json`."""
        return "quiz" if self.questions else "code"

    @property
    def runs_code(self) -> bool:
        """Whether the work is Python, which a suite tests in the sandbox."""
        return not self.questions

    @property
    def has_master(self) -> bool:
        """Whether the reference is a master notebook, which also holds the tests."""
        return self.file.endswith(".ipynb")

    @property
    def module(self) -> str:
        """The name under which the student's code is imported. A notebook may well be called pandas.ipynb."""
        return "__notebook__" if self.has_master else self.stub.stem

    @property
    def has_answer_sheet(self) -> bool:
        """Whether the work is a sheet of answers to questions drawn for each student, which a key marks."""
        return bool(self.questions)

    @property
    def declared_tasks(self) -> dict[str, float]:
        """The points of each task or question in `exercise.yaml`, by id. A suite may add tasks of its own."""
        return {task.id: task.max_score for task in self.tasks} | {one.id: one.points for one in self.questions}

    @property
    def manual_tasks(self) -> list[str]:
        """The tasks that may wait for a person to mark them."""
        return [task.id for task in self.tasks if task.manual] + written_ids(self.questions)

    def automatic_part(self, result: Result) -> Result:
        """Without the tasks that a person marks, answered or not, unless it has no others."""
        manual = {task.id for task in self.tasks if task.manual}
        tasks = [task for task in result.tasks if task.id not in manual]
        if not (manual and tasks):
            return result
        return total(result.exercise, result.suite, tasks, result.notes)

    @property
    def full_prompt(self) -> str:
        """With what the settings ask of the student."""
        files = f"Write your answers in `{self.file}` and in `{'`, `'.join(self.files)}`." if self.files else ""
        return "\n\n".join(filter(None, [self.prompt.strip(), files, rules_markdown(self.do_not_use)]))

    @property
    def stub(self) -> Path:
        return self.folder / self.file

    @property
    def reference(self) -> Path:
        return self.secret_folder / self.file

    @property
    def debrief(self) -> Path:
        return self.secret_folder / "debrief.md"

    @property
    def suite(self) -> Suite:
        """The best suite at hand."""
        return "hidden" if self.secret_folder.parent.is_dir() else "public"

    def stub_text(self) -> str:
        """As it is on disk now; "" for a master's copy, which is no module."""
        return "" if self.has_master or not self.stub.is_file() else self.stub.read_text("utf-8-sig", "replace")

    def as_given(self, path: str) -> str:
        """The text of a public file before any student changed it; "" if there is none."""
        copies = (file for folder in (self.folder / AS_GIVEN, self.folder) if (file := folder / path).is_file())
        return next((file.read_text("utf-8-sig", "replace") for file in copies), "")

    def is_secret(self, path: Path) -> bool:
        """Whether it lies in `solutions/`, or is a link that leads there."""
        return path.resolve().is_relative_to(self.secret_folder.parent.resolve())

    def suite_folder(self, suite: Suite) -> Path:
        is_secret = suite == "hidden" and (self.hidden_tests or self.has_master)
        return self.secret_folder if is_secret else self.folder

    def test_files(self, suite: Suite) -> list[Path]:
        if self.has_master:
            return []
        folder = self.suite_folder(suite)
        answers = {folder / "mistakes", folder / "alternatives"}
        found = (path for path in files_under(folder) if is_test_file(path) and path != folder / self.file)
        return [path for path in found if path.parent not in answers]

    @property
    def mistakes(self) -> list[Path]:
        return [path for path in entries_in(self.secret_folder / "mistakes") if path.suffix == ".py"]

    @property
    def alternatives(self) -> list[Path]:
        return [path for path in entries_in(self.secret_folder / "alternatives") if path.suffix == ".py"]


class Unit(Struct, forbid_unknown_fields=True):
    title: str
    exercises: list[str]
    lesson: str = ""  # a notebook or Markdown file to read first, by its path from exercises/


class CourseFile(Struct, forbid_unknown_fields=True, kw_only=True):
    """The keys of `course.yaml`."""

    title: str = ""
    order: list[str] = []
    units: list[Unit] = []  # an order with headings
    packages: list[str] = []  # import names that students may count on
    limits: Limits = Limits()
    install: str = ""  # what `pip install` is given to fetch the grader, in a notebook's first cell
    assignments: list[Assignment] = []
    categories: dict[str, Category] = {}
    late: LatePolicy | None = None
    regrade_days: Annotated[int, Meta(ge=0, le=1000)] = 7  # for which students may ask about a score; 0 for never


class Course(CourseFile, kw_only=True):
    root: Path
    exercises: list[Exercise]  # in teaching order

    def exercise(self, id: str) -> Exercise:
        for exercise in self.exercises:
            if exercise.id == id:
                return exercise
        ids = [exercise.id for exercise in self.exercises]
        advice = did_you_mean(id, ids) or "`grader list` shows them all."
        raise UserError(f"{self.title} has no exercise {id!r}. {advice}")

    def has_hidden_tests(self, id: str) -> bool:
        """Whether the grade takes more than the exercise's public checks."""
        return all(exercise.hidden_tests for exercise in self.exercises if exercise.id == id)

    def shared_entries(self, half: Literal["exercises", "solutions"]) -> list[Path]:
        """The files and folders in one half that belong to no single exercise, not even one added since loading."""
        ids = {exercise.id for exercise in self.exercises}
        entries = (entry for entry in entries_in(self.root / half) if entry.name not in ids)
        return [entry for entry in entries if not (self.root / "exercises" / entry.name / "exercise.yaml").is_file()]

    def shared_files(self, half: Literal["exercises", "solutions"]) -> list[Path]:
        return [path for entry in self.shared_entries(half) for path in files_under(entry)]


def is_test_file(path: Path) -> bool:
    return path.suffix == ".py" and (path.stem.startswith("test_") or path.stem.endswith("_test"))


def did_you_mean(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word.lower(), known, 1) or [k for k in known if word.lower() in k]
    return f"Did you mean {close[0]!r}?" if close else ""
