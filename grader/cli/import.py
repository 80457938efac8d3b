"""`grader import`: make an exercise of an Otter or nbgrader master."""

from pathlib import Path

import click

from grader.authoring.master_import import Imported, import_master
from grader.authoring.master_review import review
from grader.cli.options import EXISTING_FILE, target_course_option
from grader.course.load import enclosing_course, load_course
from grader.words import a_few, plural, printable


@click.command("import")
@click.argument("notebook", type=EXISTING_FILE)
@click.option("--id", metavar="ID", help="The exercise's id. Default: from the notebook's name.")
@target_course_option
def command(notebook: Path, id: str | None, course_dir: Path | None) -> None:
    """Make an exercise of a master notebook in Otter's or nbgrader's format.

    The master stays the file that you edit: run this again after each change.
    """
    root = course_dir or enclosing_course(Path.cwd()) or Path.cwd()
    imported = import_master(notebook, root, id)
    click.echo(printable(_summary(imported, notebook)))
    click.echo("Running the master ...", err=True)
    course = load_course(root)
    findings = review(course, course.exercise(imported.id), imported.master)
    _list("Not carried over", [f"cell {cell}: {why}" for cell, why in sorted(imported.master.left_out)])
    _list("Worth a look", [*imported.warnings, *findings.warnings])
    _list("Not graded until the master passes", findings.failures)
    if not findings.failures:
        click.echo("\nThe master gets full marks on its automatic questions.")
    elsewhere = f" --course {course_dir}" if course_dir else ""
    click.echo(
        printable(f"Next: `grader verify {imported.id}{elsewhere}`, then `grader handout DIR --notebooks{elsewhere}`.")
    )


def _summary(imported: Imported, notebook: Path) -> str:
    master, files, id = imported.master, imported.files, imported.id
    parts = []
    for word, manual in (("automatic", False), ("manual", True)):
        if own := [question for question in master.questions if question.manual == manual]:
            points = round(sum(question.points for question in own), 2)
            parts.append(f"{plural(len(own), f'{word} question')} ({points:g} point{'s' * (points != 1)})")
    public = [notebook.name, *files.public, *(name for name, stub in files.edited.items() if stub is not None)]
    return "\n".join(
        [
            f"{id}, from {master.tool}: {' and '.join(parts)}{'' if imported.changed else '; nothing has changed'}",
            f"  students get exercises/{id}/: {a_few(public, 8)}",
            f"  secret in solutions/{id}/: {a_few(['the master', *files.secret], 8)}",
        ]
    )


def _list(heading: str, lines: list[str]) -> None:
    if lines:
        click.echo(f"\n{heading}:")
        for line in lines:
            click.echo(printable("  - " + line.replace("\n", "\n    ")))
