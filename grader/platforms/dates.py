"""Dates as platforms write them in file names and grade sheets."""

import re
from datetime import datetime

from anyascii import anyascii

from grader.course.times import read_time

# How each month starts in English, French, Spanish, Portuguese, Dutch and German.
_MONTHS = [
    *("jan|ene", "feb|fev", "mar|maa|mrt", "apr|avr|abr", "may|mai|mei", "jun|juin"),
    *("jul|juil", "aug|aou|ago", "sep|set", "oct|okt|out", "nov", "dec|dic|dez"),
]
_WRITTEN = re.compile(
    r"(?:(?:(?P<month>[a-z]{3,})\.? (?P<day>\d\d?)|(?P<day_first>\d\d?)\.? (?P<month_second>[a-z]{3,})\.?),? "
    r"(?P<year>\d{4})|(?P<iso>\d{4}-\d\d-\d\d)),? "
    r"(?P<hour>\d\d?) ?[:_h]? ?(?P<minute>\d\d)(?: ?(?P<half>[ap])\.? ?m\.?)?$"
)


def written_time(text: str) -> datetime | None:
    """Brightspace's "Sep 14, 2026 905 PM", Moodle's "Monday, 14 September 2026, 9:05 PM", or a spreadsheet's."""
    if not any(map(str.isdigit, text)):
        return None
    match = _WRITTEN.search(" ".join(word for word in anyascii(text).lower().split() if word != "de"))
    try:
        return _from_parts(match) if match else read_time(text, if_date_only=None)
    except ValueError:
        return None


def _from_parts(match: re.Match[str]) -> datetime:
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "p")
    if match["iso"]:
        day = datetime.fromisoformat(match["iso"])
    else:
        written = match["month"] or match["month_second"]
        month = [bool(re.match(starts, written)) for starts in _MONTHS].index(True) + 1
        day = datetime(int(match["year"]), month, int(match["day"] or match["day_first"]))
    return day.replace(hour=hour, minute=int(match["minute"]))
