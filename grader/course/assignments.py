"""What `course.yaml` says about a class: its assignments, their categories and its late policy."""

import functools
from datetime import datetime, time, tzinfo
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from grader.course.times import END_OF_DAY, read_time

if TYPE_CHECKING:
    Moment = datetime | None
else:
    Moment = Any  # YAML gives a date, a datetime or text, by how it was typed; __post_init__ reads all three


class Category(Struct, forbid_unknown_fields=True, kw_only=True):
    weight: Annotated[float, Meta(ge=0, le=1e6)]
    drop_lowest: Annotated[int, Meta(ge=0, le=1000)] = 0


class SectionDates(Struct, forbid_unknown_fields=True, kw_only=True):
    """What one section has in place of the assignment's own dates."""

    opens: Moment = None
    due: Moment = None

    def __post_init__(self) -> None:
        self.opens = _moment("opens", self.opens, time())
        self.due = _moment("due", self.due, END_OF_DAY)


class Assignment(Struct, forbid_unknown_fields=True, kw_only=True):
    """Its dates are naive unless they were written with an offset: `gradebook.schedule` places them."""

    id: str
    title: str = ""
    exercises: Annotated[list[str], Meta(min_length=1)]
    opens: Moment = None
    due: Moment = None
    attempts: Annotated[int, Meta(gt=0)] | None = None  # for each exercise, on the class server
    counts: Literal["last", "best"] = "last"
    category: str = ""
    sections: dict[str, SectionDates] = {}
    slip_days: Annotated[int, Meta(ge=0, le=1000)] | None = None  # the most that may be spent on this one
    teams: bool | str = True  # or the heading of the roster's column that names them, in place of `group`

    def __post_init__(self) -> None:
        self.title = self.title or self.id
        self.opens = _moment("opens", self.opens, time())
        self.due = _moment("due", self.due, END_OF_DAY)
        for name, own in {"": SectionDates(), **self.sections}.items():
            opens, due = own.opens or self.opens, own.due or self.due
            if opens and due and opens.replace(tzinfo=None) > due.replace(tzinfo=None):
                raise ValueError(f"`opens` is after `due`{name and f' for section {name}'}. Correct one of the two.")


class LatePolicy(Struct, forbid_unknown_fields=True, kw_only=True):
    time_zone: str
    grace_minutes: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0
    cutoff_days: Annotated[int, Meta(ge=0, le=1000)] | None = None  # work later than this earns nothing
    slip_days: Annotated[int, Meta(ge=0, le=1000)] = 0  # free late days for each student, over the whole term

    def __post_init__(self) -> None:
        try:
            self.zone  # noqa: B018
        except (KeyError, ValueError, OSError):
            advice = "Use a name such as America/New_York, Europe/London or UTC."
            raise ValueError(f"there is no time zone {self.time_zone!r}. {advice}") from None

    @property
    def costs(self) -> bool:
        """Whether late work can lose anything."""
        return bool(self.percent_per_day) or self.cutoff_days is not None

    @property
    def zone(self) -> tzinfo:
        return _zone(self.time_zone)


@functools.cache
def _zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    return ZoneInfo(name)


def _moment(key: str, value: object, if_date_only: time) -> datetime | None:
    try:
        return None if value is None else read_time(value, if_date_only)
    except ValueError as error:
        raise ValueError(f"`{key}`: {error}") from None
