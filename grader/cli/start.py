"""`grader start`."""

from pathlib import Path

import click

from grader.cli.options import FOLDER, course_option
from grader.reports.terminal.text import Prose, make_console
from grader.study.lessons import lessons_of
from grader.study.start import start
from grader.study.workspace import MARKER, shown


@click.command("start")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--notebooks", is_flag=True, help="Also write each exercise as a notebook, for Jupyter or Colab.")
@course_option
def command(folder: Path, notebooks: bool, course_dir: Path | None) -> None:
    """Make a workspace in DIR to study in.

    Run it again after an upgrade: it adds what is new and leaves every file that you changed alone.
    """
    again = (folder / MARKER).exists() or (folder / "exercises").exists()
    changes = start(folder, course_dir, notebooks)
    course, console = changes.workspace.course, make_console()
    count = len(course.exercises)
    console.print(Prose(f"{course.title}: {count} exercise{'s' * (count != 1)} in {shown(folder)}", "bold"))
    if again:
        console.print(f"Files added: {len(changes.added)}. Updated: {len(changes.updated)}. Your work is as it was.")
    for path in changes.kept:
        advice = "For the course's version, rename yours and run this again."
        console.print(Prose(f"Kept your {shown(path)}, which the course has changed. {advice}", "yellow"))
    if notebooks:
        from grader.study.notebook_setup import install_warning

        console.print(Prose("Each exercise's folder has a notebook. Open it in Jupyter, or upload it to Colab."))
        if warning := install_warning(course):
            console.print(Prose(warning, "yellow"))
    if lessons := lessons_of(course):
        folder_name = shown(folder / lessons[0].path.parent.relative_to(course.root))
        console.print(Prose(f"The lessons are in {folder_name}. `grader watch` shows each as you reach it."))
    console.print("\nNext:")
    if (name := shown(folder)) != ".":
        console.print(f'  cd "{name}"' if " " in name else f"  cd {name}", soft_wrap=True)
    console.print("  grader watch")
