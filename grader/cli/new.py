"""`grader new`: start an exercise or a quiz."""

from pathlib import Path

import click

from grader.authoring.scaffold import from_bundled, from_template
from grader.cli.options import target_course_option
from grader.course.load import enclosing_course


@click.command()
@click.argument("id")
@click.option("--quiz", is_flag=True, help="Make a quiz, not a code exercise.")
@click.option("--notebook", is_flag=True, help="Make a master notebook, in Otter's markers.")
@click.option("--from", "original", metavar="ID", help="Start as a copy of this bundled exercise.")
@target_course_option
def command(id: str, quiz: bool, notebook: bool, original: str | None, course_dir: Path | None) -> None:
    """Start an exercise or a quiz that already verifies."""
    if original and (quiz or notebook):
        raise click.UsageError(f"--from copies the original's kind, so leave --{'quiz' if quiz else 'notebook'} out.")
    if quiz and notebook:
        raise click.UsageError("Give --quiz or --notebook, not both.")
    root = course_dir or enclosing_course(Path.cwd()) or Path.cwd()
    if original:
        paths, notes = from_bundled(root, id, original)
        notes.append("The original's answers are public. Change the tasks, so that those no longer pass.")
    else:
        paths, notes = from_template(root, id, "quiz" if quiz else "notebook" if notebook else "code"), []
    click.echo(f"Wrote, in {root}:")
    for path in paths:
        click.echo(f"  {path.relative_to(root).as_posix()}")
    elsewhere = " in that folder" if course_dir else ""
    step = "Edit these files, then run"
    if notebook:
        master = next(path for path in paths if path.suffix == ".ipynb").relative_to(root).as_posix()
        step = f"Edit the master in Jupyter. Then run `grader import {master}` and"
    click.echo("\n".join(["", *notes, f"{step} `grader verify {id}`{elsewhere}."]))
