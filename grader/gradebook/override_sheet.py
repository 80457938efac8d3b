"""Read overrides in bulk from a spreadsheet."""

from pathlib import Path

from grader.errors import UserError
from grader.gradebook.overrides import Decision, Decisions
from grader.platforms.sheet import from_text
from grader.submissions.table import read_table
from grader.words import printable

COLUMNS = {
    "student": ["student", "id", "student id", "username"],
    "exercise": ["exercise"],
    "task": ["task", "question"],
    "score": ["score", "marks", "mark", "points"],
    "rubric": ["rubric", "rubric items", "items"],
    "attempt_id": [],
    "extension": ["extension", "extend", "due", "due date", "new due date"],
    "handed_in": ["handed_in", "handed in", "submitted", "submitted at", "time"],
    "excuse": ["excuse", "excused", "excusal"],
    "accept": ["accept", "accepted"],
    "reason": ["reason", "comment", "note"],
}
_YES = {"yes", "y", "true", "x", "1", "ex", "excused", "accept", "accepted"}
_NO = {"", "no", "n", "false", "0"}


def read_override_sheet(path: Path, decisions: Decisions) -> None:
    """Rows that decide nothing are skipped, so a half-filled sheet can be read now and again later."""
    table = read_table(path, COLUMNS, ["student"])
    if not any(field in table.columns for field in ("score", "rubric", "extension", "handed_in", "excuse", "accept")):
        raise UserError(f"{path} has none of the columns score, rubric, extension, handed_in, excuse and accept.")
    for row in table.rows:
        typed = {field: row[field] for field in COLUMNS}
        typed |= {"attempt": typed.pop("attempt_id"), "reason": printable(from_text(row["reason"]))}
        ticks = {field: typed.pop(field).casefold() for field in ("excuse", "accept")}
        for field, tick in ticks.items():
            if tick not in _YES | _NO:
                raise table.fault(row, f"`{field}` must be yes, no or empty, not {row[field]!r}.")
        decision = Decision(**typed, excuse=ticks["excuse"] in _YES, accept=ticks["accept"] in _YES, undo=None)
        try:
            if not decision.is_blank:
                decisions.add(decision)
            elif decision.task and decision.reason and decision.attempt:
                decisions.add_draft(decision)
        except UserError as error:
            raise table.fault(row, f"{error} Nothing was changed.") from None
    decisions.share_with_teams()
