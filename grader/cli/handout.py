"""`grader handout`: write what students get, or an autograder for Gradescope."""

from pathlib import Path

import click

from grader.authoring.handout import write_handout, write_notebooks
from grader.authoring.shipped import with_shipped_answers
from grader.authoring.verify import has_public_checks
from grader.cli.options import FOLDER, assignment_option, course_option, only_option
from grader.course.load import find_course
from grader.course.model import Course, Exercise, did_you_mean
from grader.errors import UserError
from grader.study.notebook_setup import install_warning
from grader.words import a_few, plural, printable


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@only_option("Hand out")
@assignment_option("Hand out only the exercises of this assignment in course.yaml.")
@click.option("--notebooks", is_flag=True, help="Write each exercise as a notebook that works alone.")
@click.option(
    "--for",
    "platform",
    type=click.Choice(["gradescope"], case_sensitive=False),
    help="Write DIR/autograder.zip for this platform. It holds the answers, and is not for students.",
)
@course_option
def command(
    folder: Path,
    only: tuple[str, ...],
    assignment: str | None,
    notebooks: bool,
    platform: str | None,
    course_dir: Path | None,
) -> None:
    """Write what students get into DIR, with nothing from solutions/."""
    if notebooks and platform:
        raise click.UsageError("Give --notebooks or --for, not both. The autograder reads notebooks as it is.")
    course = find_course(course_dir)
    exercises = _chosen(course, only, assignment)
    if exercises[0].suite != "hidden":
        raise UserError(f"{course.root} has no solutions/ folder. Hand out the course that it was made from.")
    write = _for_gradescope if platform else _as_notebooks if notebooks else _as_files
    lines = write(course, exercises, folder)
    if shipped := with_shipped_answers(exercises):
        lines += [
            "",
            "The answers to these ship with the grader, so any student can look them up:",
            f"  {', '.join(exercise.id for exercise in shipped)}",
            "For marks that count, start from `grader new ID --from ORIGINAL` and change the tasks.",
        ]
    click.echo(printable("\n".join(lines)))


def _chosen(course: Course, only: tuple[str, ...], assignment: str | None) -> list[Exercise]:
    ids = {course.exercise(id).id for id in only}
    if assignment is not None:
        assignments = {one.id: one.exercises for one in course.assignments}
        if assignment not in assignments:
            advice = did_you_mean(assignment, list(assignments)) or "Add it to `assignments` in course.yaml."
            raise UserError(f"{course.title} has no assignment {assignment!r}. {advice}")
        ids.update(assignments[assignment])
    return [exercise for exercise in course.exercises if exercise.id in ids or not ids]


def _as_files(course: Course, exercises: list[Exercise], folder: Path) -> list[str]:
    write_handout(course, exercises, folder)
    return [
        f"Wrote {plural(len(exercises), 'exercise')} of {course.title} to {folder}.",
        *_unchecked(exercises),
    ]


def _as_notebooks(course: Course, exercises: list[Exercise], folder: Path) -> list[str]:
    beside = [path.name for path in write_notebooks(course, exercises, folder)]
    large = [f"Hand these out too, as they are too large for a notebook to carry: {a_few(beside)}."] if beside else []
    wrote = f"Wrote {plural(len(exercises), 'notebook')} of {course.title} to {folder}."
    return [wrote, *large, *filter(None, [install_warning(course)]), *_unchecked(exercises)]


def _unchecked(exercises: list[Exercise]) -> list[str]:
    ids = [one.id for one in exercises if one.runs_code and not has_public_checks(one)]
    return [f"These have no public checks, so students cannot try their work: {', '.join(ids)}."] if ids else []


def _for_gradescope(course: Course, exercises: list[Exercise], folder: Path) -> list[str]:
    from grader.authoring.gradescope.autograder import ZIP_NAME, autograder_points, write_autograder

    points, written = autograder_points(course, exercises)
    lacking = write_autograder(course, exercises, folder)
    lines = [
        f"Wrote {folder / ZIP_NAME} for {plural(len(exercises), 'exercise')} of {course.title}.",
        "It holds the answers: upload it to Gradescope, and keep it from students.",
        f"Set the assignment's autograder points to {points}.",
    ]
    if written:
        lines.append(f"Mark these written answers in Gradescope's manual grading: {', '.join(written)}.")
    if lacking:
        lines.append(
            f"This machine lacks {', '.join(lacking)}, so the autograder will too, and cannot grade work "
            "that needs it. Install it here and run this again."
        )
    return lines
