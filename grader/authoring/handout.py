"""Write what students get: the public half of a course, and nothing from solutions/."""

from collections import Counter
from pathlib import Path

from grader.authoring.course_files import HALVES, Files, public_half, read_files, write_files
from grader.authoring.leaks import LeakFinder
from grader.authoring.master_trials import drift_problems
from grader.course.load import load_course
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.study.engine_wheel import engine_wheel, wheel_name
from grader.study.notebook_setup import files_beside, install_source, install_warning
from grader.study.notebook_writer import notebook_name, notebook_text, write_notebook
from grader.study.start import write_forwarders

README = """\
# {title}

Write your answers in the files under `exercises/`. With the grader installed, run these in this folder:

| command | what it does |
|---|---|
| `grader list` | lists the lessons and exercises |
| `grader show ID` | shows a lesson, or an exercise's prompt and tasks |
| `grader check ID` | runs the public checks on your work |
| `grader hint ID` | points at the line to change, or gives the next hint |
| `grader quiz ID` | asks a quiz's questions and saves your answers |
| `grader submit` | writes one zip to hand in |
"""
NOT_THE_GRADE = "\nThe public checks are examples, not your grade. Your work is graded with other tests.\n"
NOTEBOOKS = "\nOpen a notebook in Jupyter, or upload it to Colab. Its first cell installs the grader if need be.\n"
INSTALL = '\nTo install the grader, with Python 3.11 or newer: `pip install "{}"`\n'


def write_handout(course: Course, exercises: list[Exercise], folder: Path) -> None:
    _prepare(course, exercises, folder)
    write_files(folder, handout_files(course, exercises))
    write_forwarders(load_course(folder), folder)


def handout_files(course: Course, exercises: list[Exercise]) -> Files:
    """The public half, and all that it takes to install the grader."""
    notebooks = {f"exercises/{e.id}/{e.file}": notebook_text(course, e).encode() for e in exercises if e.has_master}
    source = "" if install_warning(course) else install_source(course)
    readme = README.format(title=course.title) + NOT_THE_GRADE * any(one.hidden_tests for one in exercises)
    readme += NOTEBOOKS * bool(notebooks) + INSTALL.format(source or wheel_name())
    wheel = {} if source else {wheel_name(): engine_wheel()}
    return public_half(course, exercises) | notebooks | wheel | {"README.md": readme.encode()}


def write_notebooks(course: Course, exercises: list[Exercise], folder: Path) -> list[Path]:
    """Returns the data files that are too large for their notebooks, and lie beside them."""
    _prepare(course, exercises, folder)
    large = {exercise.id: files_beside(course, exercise) for exercise in exercises}
    uses = Counter(notebook_name(exercise).casefold() for exercise in exercises)
    beside = []
    for exercise in exercises:
        shares_name = uses[notebook_name(exercise).casefold()] > 1
        home = folder / exercise.id if shares_name or large[exercise.id] else folder
        write_notebook(course, exercise, home)
        for path in large[exercise.id]:
            origin = exercise.folder if path.is_relative_to(exercise.folder) else path.parent
            beside += write_files(home, read_files(origin, [path]))
    return beside


def refuse_inside_course(course: Course, folder: Path) -> None:
    for half in HALVES:
        if folder.resolve().is_relative_to(course.root / half):
            raise UserError(f"{folder} is inside the course's {half}/ folder. Name a folder outside it.")


def _prepare(course: Course, exercises: list[Exercise], folder: Path) -> None:
    refuse_inside_course(course, folder)
    if folder.exists() and any(folder.iterdir()):
        raise UserError(f"{folder} is not empty, and students would get what it holds. Name a new folder.")
    finder = LeakFinder(course)
    found = dict.fromkeys(leak.describe(course.root) for one in exercises for leak in finder.leaks(one))
    if found:
        raise UserError("\n".join(["nothing was written, as students would get answers.", *found]))
    if drifted := [problem.describe(course.root) for one in exercises for problem in drift_problems(one)]:
        raise UserError("\n".join(["nothing was written, as students would not get what is graded.", *drifted]))
    folder.mkdir(parents=True, exist_ok=True)
