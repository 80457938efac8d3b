"""`grader demo`: grade a small made-up class, the same way as a real one."""

import itertools
import tempfile
from pathlib import Path

import click
import msgspec

from grader.cli.options import course_option
from grader.course.load import BUNDLED, load_course
from grader.course.model import Course
from grader.errors import UserError

_SHOWN_STUDENT, _SHOWN_EXERCISE = "cleo", "income-only-model"


class MadeUpStudent(msgspec.Struct):
    id: str
    story: str
    files: dict[str, str]


@click.command("demo")
@course_option
def command(course_dir: Path | None) -> None:
    """Grade a small made-up class.

    Its files and reports go in a new folder, grader-demo, in the current one.
    """
    from grader.cli.grade import grade_and_report
    from grader.reports.terminal.result import print_result

    if not BUNDLED.is_dir():
        raise UserError("This grader came with a handout, and has no demo. Install the whole of oddsgrader.")
    course = load_course(course_dir or BUNDLED)
    students = msgspec.yaml.decode(Path(__file__).with_name("demo_class.yaml").read_bytes(), type=list[MadeUpStudent])
    _refuse_other_course(course, students)
    folder = _new_folder()
    _write_class(folder, students)

    _heading(f"A class of {len(students)} made-up students")
    for student in students:
        click.echo(f"  {student.id.title():<5} {student.story}")
    click.echo()
    # This code is our own, so it may run where it cannot be confined.
    book = grade_and_report(course, folder / "submissions", folder / "graded", folder / "roster.csv", trust=True)

    _heading(f"What {_SHOWN_STUDENT.title()} reads")
    shown = next(student for student in book.students if student.id == _SHOWN_STUDENT)
    print_result(shown.grades[_SHOWN_EXERCISE].result, course)

    _heading("The class report")
    click.echo("Open it for what to reteach, similar work, and each student's code and feedback:")
    click.echo(f"  {(folder / 'graded' / 'report.html').resolve().as_uri()}")

    _heading("Try next")
    for line, purpose in (
        ("grader start my-work", "do the exercises yourself"),
        ("grader grade SUBMISSIONS --out week1", "grade your own class"),
        ("grader new my-exercise", "write an exercise"),
    ):
        click.echo(f"  {line:<39}{purpose}")


def _heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def _refuse_other_course(course: Course, students: list[MadeUpStudent]) -> None:
    lacking = {name for student in students for name in student.files} - {e.file for e in course.exercises}
    if lacking:
        raise UserError(
            f"The demo class did the bundled exercises, and {course.root} has none for {min(lacking)}. "
            "Leave out --course."
        )


def _new_folder() -> Path:
    for number in itertools.count(1):
        folder = Path("grader-demo" if number == 1 else f"grader-demo-{number}")
        try:
            folder.mkdir()
            return folder
        except FileExistsError:
            continue
        except OSError:
            break
    return Path(tempfile.mkdtemp(prefix="grader-demo-"))


def _write_class(folder: Path, students: list[MadeUpStudent]) -> None:
    roster = "".join(f"{student.id},{student.id.title()} Made-up\n" for student in students)
    files = {"roster.csv": f"id,name\n{roster}", ".gitignore": "*\n"}
    files |= {f"submissions/{s.id}/{name}": text for s in students for name, text in s.files.items()}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
