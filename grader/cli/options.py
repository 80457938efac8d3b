"""Options that several commands share."""

from pathlib import Path

import click

course_option = click.option(
    "--course",
    "course_dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="The course to use. Default: the one you are in, else the bundled one.",
)
trust_option = click.option("--trust", is_flag=True, help="Run students' code even where it cannot be confined.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
