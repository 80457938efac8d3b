"""A bare `grader`."""

import click

from grader.reports.terminal.text import Prose, make_console
from grader.study.overview import how_to_work_on, tally, what_next
from grader.study.workspace import open_workspace

_WAYS_IN = """\
  grader start DIR    make a workspace and study the course
  grader demo         see a class being graded
  grader new ID       write an exercise of your own
  grader --help       every command"""
_WHILE_STUDYING = """\
  grader watch        lead through the course, and check on every save
  grader list         your progress
  grader --help       every command"""


@click.command()
def command() -> None:
    workspace = open_workspace()
    course, console = workspace.course, make_console()
    if workspace.loose:
        console.print(Prose(f"{course.title}: {len(course.exercises)} exercises", "bold"))
        console.print(Prose(f"You are not in a workspace.\n\n{_WAYS_IN}"))
        return
    if workspace.root != course.root:
        place = "your workspace"
    elif course.exercises[0].suite == "public":
        place = "a handout, which has public checks only"
    else:
        place = "a course's own folder (`grader start DIR` makes a workspace of it)"
    console.print(Prose(f"{course.title}: {tally(course.exercises, workspace.progress())}", "bold"))
    console.print(Prose(f"You are in {place}: {workspace.root}"), "")
    here = workspace.exercise_here()
    if here and not workspace.progress().finished(here.id):
        console.print(Prose(f"This folder: {here.title}\n{how_to_work_on(workspace, here)}"))
    else:
        console.print(Prose(what_next(workspace)))
    if count := sum(map(len, workspace.progress().missed.values())):
        console.print(
            Prose(f"`grader quiz --missed` goes back over the {count} question{'s' * (count != 1)} you missed.")
        )
    console.print("", Prose(_WHILE_STUDYING))
