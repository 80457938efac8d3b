"""`grader quiz`."""

from pathlib import Path

import click

from grader.cli.options import course_option, id_argument
from grader.course.model import Exercise
from grader.errors import UserError
from grader.files import write_whole
from grader.reports.terminal.prompt import print_prompt
from grader.reports.terminal.text import Prose, make_console
from grader.study.blank_file import blank_file
from grader.study.overview import what_next
from grader.study.quiz import refuse_code, review_missed, take_quiz
from grader.study.workspace import open_workspace


@click.command("quiz")
@id_argument
@click.option("--missed", is_flag=True, help="Go back over the questions that you missed, in every quiz or in ID.")
@click.option("--student", metavar="ID", help="Whose questions to draw. In a handout, you are asked.")
@click.option(
    "--export",
    "form",
    type=click.Choice(["moodle", "qti", "sheet"]),
    help="Write the quiz as Moodle XML, as a QTI zip for Canvas, or as a blank answer sheet.",
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The new file to export to.")
@course_option
def command(
    id: str | None, missed: bool, student: str | None, form: str | None, out: Path | None, course_dir: Path | None
) -> None:
    """Take quiz ID in the terminal, or export it."""
    if bool(form) != bool(out):
        raise click.UsageError("--export and --out go together.")
    if missed and (form or student):
        raise click.UsageError("--missed goes with neither --export nor --student.")
    workspace = open_workspace(course_dir)
    exercise = workspace.choose(id, quiz=True)
    refuse_code(exercise)
    console = make_console()
    if missed:
        quizzes = [exercise] if id else [one for one in workspace.course.exercises if one.has_answer_sheet]
        review_missed(workspace, quizzes, console)
        return
    if form and out:
        content = _exported(exercise, form, student)
        if out.exists():
            raise UserError(f"{out} exists already. Delete it, or give --out another name.")
        out.parent.mkdir(parents=True, exist_ok=True)
        write_whole(out, content)
        console.print(Prose(f"Wrote {out}.{' It holds the answers.' * (form != 'sheet')}"))
        return
    print_prompt(exercise, [], console)
    take_quiz(workspace, exercise, console, student)
    if workspace.progress().missed.get(exercise.id):
        console.print(Prose("Another day, `grader quiz --missed` goes back over the questions that you missed."))
    if workspace.progress().finished(exercise.id):
        console.print(Prose(what_next(workspace)))


def _exported(exercise: Exercise, form: str, student: str | None) -> bytes:
    if form == "sheet":
        return blank_file(exercise, student)
    if exercise.suite != "hidden":
        raise UserError("An export holds the answers, and this course has no solutions/. Ask its author.")
    from grader.quizzes.exports.moodle import moodle_xml
    from grader.quizzes.exports.qti import qti_zip

    return moodle_xml(exercise) if form == "moodle" else qti_zip(exercise)
