"""One file as a Submission."""

import re
from pathlib import Path

from grader.course.model import Exercise
from grader.files import read_python
from grader.source.notebook import without_cargo
from grader.submissions.helpers import add_helpers
from grader.submissions.names import parse_name
from grader.submissions.notebooks import (
    MAX_NOTEBOOK,
    MAX_SOURCE,
    Notebook,
    from_notebook,
    from_script,
    parse_notebook,
)
from grader.submissions.submission import Submission
from grader.submissions.text import decode
from grader.submissions.tree import MB, File, Folder

_MOST_CARGO = 10 * MB
_NOTEBOOK_START = re.compile(r'\s*\{\s*"(cells|nbformat|nbformat_minor|metadata)"\s*:\s*[\[{\d]')


def read_text(file: File) -> str | Notebook:
    """A notebook is recognised also under a name that ends in .py."""
    named_notebook = parse_name(file.name).form == "notebook"
    most = MAX_NOTEBOOK if named_notebook else MAX_SOURCE
    # A script that was exported from a notebook still has what its set-up cell carries.
    content = file.read(most + _MOST_CARGO if file.size <= most + _MOST_CARGO else most)
    text = without_cargo(decode(content, file.name))
    if len(text) > most:
        file.read(most)  # refuses, in the usual words
    return parse_notebook(text, file.name) if named_notebook or _NOTEBOOK_START.match(text) else text


def read_file(file: File, exercise: Exercise, folder: Folder | None = None) -> Submission:
    """With `folder`, also the helpers that the file needs from there."""
    text = read_text(file)
    if isinstance(text, Notebook):
        submission = from_notebook(text, file.name, exercise)
    elif exercise.runs_code:
        submission = from_script(text, file.name)
    else:
        submission = Submission(text, file.name)
    if folder and exercise.runs_code:
        add_helpers(submission, folder, exercise)
    return submission


def read_course_file(path: Path, exercise: Exercise) -> Submission:
    """The stub or the reference as plain Python, whether it is a module or a notebook."""
    if path.suffix != ".ipynb":
        return Submission(read_python(path), exercise.file)
    return from_notebook(parse_notebook(path.read_text("utf-8-sig", "replace"), path.name), exercise.file, exercise)
