"""Read who sent what, and when, from the names in a platform's download."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from grader.submissions.roster import Platform

_CANVAS = re.compile(
    r"(?:(?:(?:LATE|late)_)?anon_(?P<code>[A-Za-z0-9]{5})|(?P<name>[^.]*?)(?:_(?:LATE|late))?_(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_BLACKBOARD = re.compile(r"(?P<start>.+_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - "
    r"(?P<time>[^-]*?\d{4}(?:-\d\d-\d\d)?,?\s\d\d?[:_ h]?\d\d[^-]*?)(?: - (?P<file>.+))?"
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WRITTEN_TIME = re.compile(
    r"(?:(?P<m1>[a-z]{3})[a-z.]* (?P<d1>\d\d?)|(?P<d2>\d\d?) (?P<m2>[a-z]{3})[a-z.]*),? (?P<year>\d{4}),? "
    r"(?P<hour>\d\d?)[:_ ]?(?P<minute>\d\d)(?: ?(?P<half>[ap])\.?m\.?)?$"
)


class Label(NamedTuple):
    """What the name of one file or folder says."""

    id: str  # the platform's own for the sender; for Blackboard, "<assignment>_<username>"
    name: str = ""
    file: str = ""  # the student's name for a file; empty for a folder or a receipt
    attempt: str = ""
    time: datetime | None = None
    late: bool = False
    feedback_name: str = ""  # under which the platform takes a feedback page back


def _canvas(name: str) -> Label | None:
    if not (match := _CANVAS.fullmatch(name)):
        return None
    id = match["id"] or match["code"]
    late = re.match(r"late_anon_|.*_late_$", name[: match.start("id" if match["id"] else "code")].lower())
    # Canvas takes the first two numbers between underscores as the user and the attachment.
    feedback = f"student_{id}_{match['attachment']}_feedback.html" if match["id"] and match["attachment"] else ""
    return Label(id, match["name"] or "", match["file"] or match["entry"], late=bool(late), feedback_name=feedback)


def _moodle(name: str) -> Label | None:
    if not (match := _MOODLE.fullmatch(name)):
        return None
    person = match["name"].replace("_", " ")
    feedback = moodle_feedback_name(person, match["id"]) if match["id"] else ""
    return Label(match["id"] or person, person, match["file"] or "", feedback_name=feedback)


def moodle_feedback_name(name: str, participant: str) -> str:
    # Moodle splits this at underscores. The last one suits versions both before and after 4.1.
    plain = " ".join(re.findall(r"[^\W_]+", name)) or "Participant"
    return f"{plain}_{participant}_assignsubmission_file_/feedback.html"


def _blackboard(name: str) -> Label | None:
    if not (match := _BLACKBOARD.fullmatch(name)):
        return None
    try:
        time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    return Label(match["start"], "", match["file"] or "", match["time"], time)


def _brightspace(name: str) -> Label | None:
    if not (match := _BRIGHTSPACE.fullmatch(name)):
        return None
    return Label(match["id"], match["name"], match["file"] or "", match["time"], written_time(match["time"]))


# The most particular first: Canvas's pattern is little more than two numbers.
READERS: dict[Platform, Callable[[str], Label | None]] = {
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
    "canvas": _canvas,
}


def written_time(text: str) -> datetime | None:
    """Brightspace's "Sep 14, 2026 905 PM" or Moodle's "Monday, 14 September 2026, 9:05 PM"."""
    if not (match := _WRITTEN_TIME.search(" ".join(text.lower().split()))):
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "p")
    try:
        month = _MONTHS.index(match["m1"] or match["m2"]) + 1
        return datetime(int(match["year"]), month, int(match["d1"] or match["d2"]), hour, int(match["minute"]))
    except ValueError:
        return None
