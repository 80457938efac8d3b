"""Find answers that were typed into a notebook's text cells, where they never run."""

import re
from collections.abc import Sequence
from typing import Any

from grader.source.notebook import text_of
from grader.source.placeholders import Unwritten
from grader.source.statements import defined_names
from grader.submissions.submission import Submission, UnreadCell

_DEFINITION = re.compile(r"^(def |class |\w+ *=)", re.MULTILINE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_MOST_CELLS, _MOST_CHARACTERS = 5, 20_000


def note_code_in_text(submission: Submission, saved: Sequence[dict[str, Any]]) -> Submission:
    """A cell counts if it holds nothing but Python, and defines a name that the code cells leave open."""
    texts = {n: cell.get("source") for n, cell in enumerate(saved, 1) if cell["cell_type"] != "code"}
    texts = {n: text for n, text in texts.items() if isinstance(text, str | list) and all(type(t) is str for t in text)}
    code = {n: _FENCE.sub("", text_of(text)[:_MOST_CHARACTERS]) for n, text in texts.items()}
    written = {n: names for n, text in code.items() if _DEFINITION.search(text) and (names := _written(text))}
    in_code = _written(submission.source) if written else set()
    for number in [number for number, names in written.items() if names - in_code][:_MOST_CELLS]:
        submission.unread = [*submission.unread, UnreadCell(number, code[number], is_text=True)]
        submission.notes = [*submission.notes, f"{submission.name}, cell {number} is a text cell: its code is not run."]
    return submission


def _written(source: str) -> set[str]:
    return set(defined_names(source)) - Unwritten(source).lines.keys()
