"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def _course_option(help: str, folder: click.Path = EXISTING_FOLDER) -> Decorator:
    return click.option("--course", "course_dir", type=folder, metavar="DIR", help=help)


id_argument = click.argument("id", required=False)
file_option = click.option(
    "--file",
    type=EXISTING_FILE,
    metavar="PATH",
    help="A .py file, a notebook or an answer sheet. Default: yours in the workspace.",
)
course_option = _course_option("The course to use. Default: the one you are in, else the bundled one.")
graded_course_option = _course_option("The course, if it has moved. Default: the one that graded this folder.")
target_course_option = _course_option(
    "The course to add it to. Default: the one you are in, else a new one in this folder.", FOLDER
)
trust_option = click.option("--trust", is_flag=True, help="Run students' code even where it cannot be confined.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def roster_option(
    help: str = "The class list: id and name, or the platform's own grade sheet.", *, required: bool = False
) -> Decorator:
    return click.option("--roster", required=required, type=EXISTING_FILE, help=help)


def out_option(help: str) -> Decorator:
    return click.option("--out", required=True, type=FOLDER, metavar="DIR", help=help)


def assignment_option(help: str) -> Decorator:
    return click.option("--assignment", metavar="ID", help=help)


def only_option(verb: str) -> Decorator:
    return click.option("--only", multiple=True, metavar="ID", help=f"{verb} only this exercise. May be repeated.")
