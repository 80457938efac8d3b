"""`grader verify`: prove that a course grades fairly."""

from pathlib import Path

import click

from grader.authoring.leaks import LeakFinder
from grader.authoring.mutation import Mutation, mutate
from grader.authoring.problem import Problem
from grader.authoring.verify import Verification, run, stray_folders
from grader.cli.options import course_option
from grader.course.load import find_course
from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.judge.engine import Engine
from grader.words import plural, printable

OK, FAIL = click.style("ok  ", fg="green"), click.style("FAIL", fg="red")


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--mutate", "mutating", is_flag=True, help="List changes to the reference that no test notices.")
@course_option
def command(ids: tuple[str, ...], mutating: bool, course_dir: Path | None) -> None:
    """Prove that a course, or the exercises named, grade fairly.

    The reference and each alternative must get full marks, the stub none, and each mistake must fail
    and be named. Exits with 1 if anything needs fixing.
    """
    course = find_course(course_dir)
    exercises = [course.exercise(id) for id in dict.fromkeys(ids)] or course.exercises
    if exercises[0].suite != "hidden":
        raise UserError(f"{course.root} has no solutions/ folder. Verify the course that it was made from.")
    click.echo(printable(f"Verifying {course.title} ({course.root})"), err=True)
    leak_finder = LeakFinder(course)
    verifications = [Verification(course, exercise, leak_finder) for exercise in exercises]
    sources = [file.source for one in verifications for file in one.files.values()]
    width = max(len(exercise.id) for exercise in exercises)
    with Engine(course, exercises, sources=sources, jobs=None) as engine:
        engine.ready()
        for one in run(verifications, engine):
            name = printable(one.exercise.id)
            click.echo(f"{FAIL}  {name}" if one.problems else f"{OK}  {name:{width}}  {_proved(one)}")
            _show(course, one.problems + one.skipped)
        for one in verifications:
            if mutating and one.exercise.runs_code and not one.problems:
                _show_mutation(course, one.exercise, mutate(one.exercise, engine))
    if strays := [] if ids else list(stray_folders(course)):
        click.echo(f"{FAIL}  the course's layout")
        _show(course, strays)
    problems = len(strays) + sum(len(one.problems) for one in verifications)
    sound = sum(not one.problems for one in verifications)
    rest = f"; {plural(problems, 'problem')} to fix" if problems else ""
    click.echo(f"\n{sound} of {plural(len(exercises), 'exercise')} verified{rest}.")
    raise SystemExit(1 if problems else 0)


def _proved(one: Verification) -> str:
    if one.exercise.has_answer_sheet:
        return plural(len(one.exercise.questions), "question")
    known = f"{plural(one.count('alternative'), 'alternative')}, {plural(one.count('mistake'), 'mistake')}"
    manual = len(one.exercise.manual_tasks)
    return f"{known}; a person marks {plural(manual, 'task')}" if manual else known


def _show_mutation(course: Course, exercise: Exercise, mutation: Mutation) -> None:
    noticed = f"{mutation.tried - len(mutation.survivors)} of {plural(mutation.tried, 'change')}"
    click.echo(printable(f"\n{exercise.id}: the suite noticed {noticed} to the reference."))
    for mutant, change, cell in mutation.survivors:
        effect = (
            f"not noticed, though {change}" if change else "not noticed, and no answer changed on the suite's inputs"
        )
        _show(
            course,
            [Problem(exercise.reference, f"{effect}.\n- {mutant.before}\n+ {mutant.after}", mutant.line, cell)],
        )


def _show(course: Course, problems: list[Problem]) -> None:
    # Not wrapped, so that a path or a message can be searched for and copied.
    for problem in problems:
        click.echo(" " * 6 + printable(problem.describe(course.root)).replace("\n", "\n" + " " * 8))
