"""Where a learner works: their course, their files and their progress."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from grader.course.load import BUNDLED, enclosing_course, load_course
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.files import file_digest
from grader.result import Result
from grader.study.progress import LastCheck, Progress
from grader.study.state_file import State, read_state, write_state
from grader.submissions.submission import Submission

MARKER = Path(".grader", "workspace.json")


class WorkspaceState(State):
    """Marks a folder that `grader start` made."""

    course: str | None = None  # the course's folder; None for the bundled one, which moves on upgrades
    notebooks: bool = False
    given: dict[str, str] = {}  # the digest of each file as the course gave it, to tell it from work

    @property
    def course_root(self) -> Path:
        return Path(self.course) if self.course else BUNDLED


@dataclass(frozen=True)
class Workspace:
    course: Course
    root: Path  # holds exercises/<id>/<file>
    loose: bool = False  # no workspace was found, so `root` is just the current folder, with files in it

    def folder(self, exercise: Exercise) -> Path:
        return self.root if self.loose else self.root / "exercises" / exercise.id

    def work_file(self, exercise: Exercise) -> Path:
        """The learner's file for `exercise`, or where it belongs if there is none."""
        from grader.submissions.files import find_work  # here and below: `grader list` reads no work

        folder = self.folder(exercise)
        return (folder.is_dir() and find_work(folder, exercise)) or folder / exercise.file

    def read(self, exercise: Exercise, path: Path) -> Submission:
        from grader.submissions.files import read_submission

        if path.exists():
            return read_submission(path, exercise)
        if exercise.has_answer_sheet:
            return Submission("", exercise.file)
        if self.loose:
            advice = "Make a workspace with `grader start DIR`, or name your file with --file PATH."
            raise UserError(f"There is no {exercise.file} in this folder. {advice}")
        raise UserError(f"{shown(path)} is missing. `grader start {shown(self.root)}` puts the stub back.")

    def is_as_given(self, exercise: Exercise, path: Path) -> bool:
        """Whether the file is certainly without work. In a handout the stub is the learner's own file."""
        if any(
            file_digest(path.parent / name) not in ("", file_digest(exercise.folder / name)) for name in exercise.files
        ):
            return not path.exists()
        return not path.exists() or (path != exercise.stub and file_digest(path) == file_digest(exercise.stub))

    def is_begun(self, exercise: Exercise, path: Path) -> bool:
        """A quick guess, to spare a check."""
        if self.is_as_given(exercise, path):
            return False
        from grader.quizzes.answer_sheet import UnreadableSheet, read_sheet
        from grader.source.placeholders import Unwritten
        from grader.submissions.choice import asked_for
        from grader.submissions.questions import answers_in

        work = self.read(exercise, path)
        source = work.source
        for name, text in work.modules.items():
            if name in exercise.files and not Unwritten(text, exercise.as_given(name)).is_untouched(()):
                return True
        if exercise.has_master:
            return bool(answers_in(work, exercise))
        if exercise.runs_code:
            is_edited = self.folder(exercise).resolve() == exercise.folder.resolve()
            unwritten = Unwritten(source, "" if is_edited else exercise.stub_text())
            return not unwritten.is_untouched(asked_for(exercise, is_edited))
        try:
            sheet = read_sheet(exercise, source)
        except UnreadableSheet:
            return True
        return bool(sheet.stray_lines) or any(entry.text for entry in sheet.answers.values())

    def twin_notice(self, exercise: Exercise, path: Path) -> str:
        """Says so if there is work both in the module at `path` and in the notebook beside it."""
        twin = path.with_suffix(".ipynb")
        with suppress(UserError):  # a notebook that cannot be read is no rival
            if path.suffix == ".py" and self.is_begun(exercise, twin) and self.is_begun(exercise, path):
                advice = "Move one away, or give `check` and `submit` the one that counts with --file."
                return f"Both {shown(path)} and {twin.name} hold work. {advice}"
        return ""

    @property
    def state_folder(self) -> Path:
        if not self.loose:
            return self.root / MARKER.parent
        from platformdirs import user_cache_path

        key = hashlib.sha256(os.fsencode(f"{self.course.title}\n{self.root}")).hexdigest()[:16]
        return user_cache_path("oddsgrader") / "folders" / key

    def progress(self) -> Progress:
        return read_state(self.state_folder / "progress.json", Progress) or Progress()

    @contextmanager
    def changing_progress(self, must_keep: bool = True) -> Iterator[Progress]:
        """Without `must_keep`, a folder that is read-only just keeps nothing."""
        # Read afresh each time: `watch` may be running in another terminal.
        progress = self.progress()
        yield progress
        with nullcontext() if must_keep else suppress(OSError):
            write_state(self.state_folder / "progress.json", progress)

    def record(self, exercise: Exercise, result: Result, digest: str = "") -> None:
        """Keep the result of checking the learner's own file, whose `file_digest` may be given."""
        check = LastCheck.of(exercise.automatic_part(result), digest or file_digest(self.work_file(exercise)))
        with self.changing_progress() as progress:
            progress.checks[exercise.id] = check
            if check.status != "not_started":
                progress.latest = exercise.id

    def exercise_here(self) -> Exercise | None:
        """The exercise whose folder is the current one."""
        if self.loose:
            return None
        here = Path.cwd().resolve()
        return next((e for e in self.course.exercises if here.is_relative_to(self.folder(e))), None)

    def exercise_in_hand(self) -> Exercise:
        """For handing in, where the one just passed is meant, not the blank one that follows it."""
        latest = self.progress().latest
        checked_last = next((e for e in self.course.exercises if e.id == latest), None)
        return self.exercise_here() or checked_last or self.choose(None)

    def unfinished(self, after: Exercise | None = None, with_optional: bool = False) -> list[Exercise]:
        """The exercises still to pass, in order, starting behind `after` and wrapping round."""
        progress, exercises = self.progress(), self.course.exercises
        start = exercises.index(after) + 1 if after else 0
        in_turn = exercises[start:] + exercises[:start]
        return [e for e in in_turn if (with_optional or not e.optional) and not progress.finished(e.id)]

    def choose(self, id: str | None, quiz: bool = False) -> Exercise:
        """The named exercise, else the one whose folder this is, else the next unfinished one, or `quiz`."""
        if id is not None:
            # Tab completion gives a folder or a file in place of the id.
            name = Path(id).name
            named = [e for e in self.course.exercises if e.id == name]
            named = named or [e for e in self.course.exercises if e.file == id]
            return named[0] if len(named) == 1 else self.course.exercise(id)
        here = self.exercise_here()
        if here and (here.has_answer_sheet or not quiz):
            return here
        progress = self.progress()
        candidates = [
            *self.unfinished(),
            *(e for e in self.course.exercises if not progress.finished(e.id)),
            *(e for e in self.course.exercises if e.id == progress.latest),
            *self.course.exercises,
        ]
        for exercise in candidates:
            if exercise.has_answer_sheet or not quiz:
                return exercise
        raise UserError(f"{self.course.title} has no quiz exercise. `grader list` shows what it has.")

    def choose_for(self, id: str | None, file: Path | None) -> Exercise:
        """As `choose`, but a file with no id speaks for itself."""
        if id is None and file is not None:
            for exercise in self.course.exercises:
                if file.stem.lower() in (exercise.id.lower(), exercise.stub.stem.lower()):
                    return exercise
            is_code_for_a_quiz = file.suffix == ".py" and self.choose(None).has_answer_sheet
            if is_code_for_a_quiz or (self.loose and len(self.course.exercises) > 1):
                advice = "Name the exercise before --file, and its course with --course if that is another."
                raise UserError(f"{file.name} is named after no exercise of {self.course.title}. {advice}")
        return self.choose(id)


def open_workspace(course_dir: Path | None = None) -> Workspace:
    """The nearest enclosing workspace, handout or course; failing that, the named course or this folder."""
    here = Path.cwd().resolve()
    root = course_root = enclosing_course(here)
    for folder in (here, *here.parents):
        if folder == root:
            break
        if marker := read_state(folder / MARKER, WorkspaceState):
            root, course_root = folder, marker.course_root
            if not course_dir and not course_root.is_dir():
                advice = f"Run `grader start {shown(folder)} --course DIR` with its new place."
                raise UserError(f"This workspace's course is no longer at {course_root}. {advice}")
            break
    course = load_course(course_dir or course_root or BUNDLED)
    if root and (not course_dir or _holds_work_for(root, course)):
        return Workspace(course, root)
    if course_dir and not any((here / exercise.file).is_file() for exercise in course.exercises):
        return Workspace(course, course.root)
    return Workspace(course, here, loose=True)


def _holds_work_for(root: Path, course: Course) -> bool:
    """Whether `root` is this course, or a workspace or handout with its exercises, not some other course."""
    if (root / "solutions").is_dir():
        return root == course.root
    return any((root / "exercises" / exercise.id).is_dir() for exercise in course.exercises)


def shown(path: Path) -> str:
    """A path as the learner would type it from here."""
    path, here = path.resolve(), Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
