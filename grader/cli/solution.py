"""`grader solution`."""

from pathlib import Path

import click

from grader.cli.options import course_option, id_argument
from grader.errors import UserError
from grader.quizzes.solution import solution_markdown
from grader.reports.terminal.code import print_beside
from grader.reports.terminal.prompt import Markdown
from grader.reports.terminal.text import Prose, make_console
from grader.study.hints import check_if_changed
from grader.study.prompt import answers_beside_solutions, paper_of
from grader.study.workspace import open_workspace


@click.command("solution")
@id_argument
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@course_option
def command(id: str | None, yes: bool, course_dir: Path | None) -> None:
    """Show the reference solution of exercise ID beside yours. It asks first if you have not passed."""
    workspace = open_workspace(course_dir)
    exercise, console = workspace.choose(id), make_console()
    if exercise.suite == "public":
        raise UserError(f"{workspace.course.title} is a handout: its solutions are with your instructor.")
    if exercise.runs_code and not exercise.reference.is_file():
        raise UserError(f"{exercise.id} has no reference solution: {exercise.reference} is missing.")
    if not yes:
        check_if_changed(workspace, exercise)
        question = f"You have not passed {exercise.id} yet. Show the solution anyway?"
        if not workspace.progress().finished(exercise.id) and not click.confirm(question, err=True):
            console.print(Prose(f"`grader hint {exercise.id}` gives a smaller push."))
            return
    console.print(Prose(f"{exercise.title} ({exercise.id})", "bold"), "")
    if exercise.has_answer_sheet:
        console.print(Markdown(solution_markdown(exercise, paper_of(workspace, exercise))))
        return
    path = workspace.work_file(exercise)
    if exercise.has_master:
        print_beside(*answers_beside_solutions(workspace, exercise), console)
        return
    yours = workspace.read(exercise, path).source if path.exists() else "# You have no file yet."
    print_beside(yours, workspace.read(exercise, exercise.reference).source, console)
