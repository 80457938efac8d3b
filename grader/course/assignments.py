"""What `course.yaml` says about a class: its assignments and its late policy."""

from datetime import datetime, time, tzinfo
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from grader.course.times import END_OF_DAY, read_time

if TYPE_CHECKING:
    Moment = datetime | None
else:
    Moment = Any  # YAML gives a date, a datetime or text, by how it was typed; __post_init__ reads all three


class Assignment(Struct, forbid_unknown_fields=True, kw_only=True):
    """Its dates are naive unless they were written with an offset: `gradebook.schedule` places them."""

    id: str
    title: str = ""
    exercises: Annotated[list[str], Meta(min_length=1)]
    opens: Moment = None
    due: Moment = None
    attempts: Annotated[int, Meta(gt=0)] | None = None  # for each exercise, on the class server
    counts: Literal["last", "best"] = "last"

    def __post_init__(self) -> None:
        self.title = self.title or self.id
        self.opens = _moment("opens", self.opens, time())
        self.due = _moment("due", self.due, END_OF_DAY)
        if self.opens and self.due and self.opens.replace(tzinfo=None) > self.due.replace(tzinfo=None):
            raise ValueError("`opens` is after `due`. Correct one of the two.")


class LatePolicy(Struct, forbid_unknown_fields=True, kw_only=True):
    time_zone: str
    grace_minutes: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0
    cutoff_days: Annotated[int, Meta(ge=0, le=1000)] | None = None  # work later than this earns nothing

    def __post_init__(self) -> None:
        try:
            self.zone  # noqa: B018
        except (KeyError, ValueError, OSError):
            advice = "Use a name such as America/New_York, Europe/London or UTC."
            raise ValueError(f"there is no time zone {self.time_zone!r}. {advice}") from None

    @property
    def zone(self) -> tzinfo:
        from zoneinfo import ZoneInfo

        return ZoneInfo(self.time_zone)


def _moment(key: str, value: object, if_date_only: time) -> datetime | None:
    try:
        return None if value is None else read_time(value, if_date_only)
    except ValueError as error:
        raise ValueError(f"`{key}`: {error}") from None
