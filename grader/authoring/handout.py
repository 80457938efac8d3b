"""Write what students get: the public half of a course, and nothing from solutions/."""

from collections import Counter
from pathlib import Path

from grader.authoring.course_files import HALVES, public_half, write_files
from grader.authoring.leaks import LeakFinder
from grader.course.load import load_course
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.study.notebook_setup import install_source, install_warning
from grader.study.notebook_writer import notebook_name, write_notebook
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
INSTALL = '\nTo install the grader: `pip install "{}"`\n'


def write_handout(course: Course, exercises: list[Exercise], folder: Path) -> None:
    _prepare(course, exercises, folder)
    readme = README.format(title=course.title) + NOT_THE_GRADE * any(one.hidden_tests for one in exercises)
    if not install_warning(course):  # else it is a path on this machine, which is of no use to students
        readme += INSTALL.format(install_source(course))
    write_files(folder, public_half(course, exercises) | {"README.md": readme.encode()})
    write_forwarders(load_course(folder), folder)


def write_notebooks(course: Course, exercises: list[Exercise], folder: Path) -> None:
    _prepare(course, exercises, folder)
    uses = Counter(notebook_name(exercise).casefold() for exercise in exercises)
    for exercise in exercises:
        shares_name = uses[notebook_name(exercise).casefold()] > 1
        write_notebook(course, exercise, folder / exercise.id if shares_name else folder)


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
    folder.mkdir(parents=True, exist_ok=True)
