"""A learner's whole file with one change made, as text. The file itself is never written."""

import json
import re
from pathlib import Path

from grader.source.edits.text import LineChange
from grader.source.notebook import text_of
from grader.submissions.reading import read_text
from grader.submissions.submission import Submission
from grader.submissions.text import decode
from grader.submissions.tree import file_at


def fixed_file(path: Path, submission: Submission, change: LineChange) -> str:
    """For an archive, this is the module inside it."""
    if path.suffix.lower() not in (".py", ".ipynb", ".txt"):
        return change.apply(submission.source)
    content = path.read_bytes()
    text = decode(content, path.name)
    if isinstance(read_text(file_at(path)), str):
        fixed = change.apply(text if change.fits(text) else submission.source)
    else:
        fixed = _fixed_notebook(text, submission, change)
    return re.sub("\r?\n", "\r\n", fixed) if b"\r\n" in content else fixed


def _fixed_notebook(text: str, submission: Submission, change: LineChange) -> str:
    notebook = json.loads(text)
    number, line = submission.cell_and_line(change.line)
    cell = notebook["cells"][number - 1]
    source = change._replace(line=line).apply(text_of(cell["source"]))
    cell["source"] = source if isinstance(cell["source"], str) else source.splitlines(keepends=True)
    indent = re.match(r"\{\r?\n( *)", text)
    return json.dumps(notebook, indent=indent and indent[1], ensure_ascii=False) + "\n" * text.endswith("\n")
