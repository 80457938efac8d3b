"""What Gradescope says about a submission: who sent it, and when."""

from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct, field

from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.integrity import is_borrowed
from grader.gradebook.records import Lateness
from grader.gradebook.schedule import due_date, lateness, place_deadline


class GradescopeDates(Struct):
    due_date: datetime | None = None


class GradescopeUser(Struct):
    sid: str | int | None = None
    email: str | None = None
    name: str | None = None
    assignment: GradescopeDates | None = None  # their own, with any extension

    @property
    def names(self) -> list[str]:
        """All that they may have typed when a quiz asked who they are."""
        return [str(name) for name in (self.sid, self.email, (self.email or "").partition("@")[0], self.name) if name]


class SubmissionMetadata(Struct):
    created_at: datetime | None = None
    assignment: GradescopeDates = field(default_factory=GradescopeDates)
    users: list[GradescopeUser] = []

    @property
    def names(self) -> list[str]:
        return [name for user in self.users for name in user.names]

    @property
    def student(self) -> str:
        return self.names[0] if self.names else "unknown"

    def is_someone_elses(self, variant: str | None) -> bool:
        return bool(self.names) and all(is_borrowed(variant, name) for name in self.names)

    def late(self, course: Course, exercise: str) -> Lateness | None:
        """By the dates and policy of course.yaml. Where Gradescope gives a student a later date, that counts."""
        dates = [due for one in course.assignments if exercise in one.exercises and (due := due_date(course, one))]
        if not (course.late and self.created_at and dates):
            return None
        own = {user.assignment.due_date for user in self.users if user.assignment} - {self.assignment.due_date}
        extensions = [place_deadline(course.late, date) for date in own if date]
        return lateness(course.late, max(dates + extensions), self.created_at)


def read_metadata(path: Path) -> SubmissionMetadata:
    try:
        return msgspec.json.decode(path.read_bytes() if path.exists() else b"{}", type=SubmissionMetadata)
    except msgspec.DecodeError as error:
        raise UserError(f"{path} cannot be read: {error}.") from None
