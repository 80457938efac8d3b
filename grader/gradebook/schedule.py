"""Deadlines and the late policy: the one place that works them out, for grades, the server and Gradescope."""

import functools
from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo

from grader.course.assignments import Assignment, LatePolicy, SectionDates
from grader.course.model import Course, did_you_mean
from grader.course.times import in_zone, now
from grader.errors import UserError
from grader.gradebook.records import Lateness, show_time
from grader.result import tidy
from grader.submissions.staff import section_key
from grader.words import plural

MINUTE = timedelta(minutes=1)
MINUTES_A_DAY = 24 * 60


def on_course_clock(course: Course, moment: datetime) -> datetime:
    """In the late policy's time zone, or with no policy in this machine's."""
    return in_zone(moment, course.late.zone if course.late else None)


def place_deadline(policy: LatePolicy | None, written: datetime) -> datetime:
    """A time that the clocks show twice, or skip, is the later of the two moments that it could mean."""
    return _placed_in_zone(policy.zone, written) if policy else _placed(None, written)


def _placed(zone: tzinfo | None, written: datetime) -> datetime:
    readings = [written] if written.tzinfo else [written.replace(fold=fold) for fold in (0, 1)]
    return max(in_zone(reading, zone) for reading in readings)


_placed_in_zone = functools.lru_cache(1024)(_placed)  # a whole class has the same few dates


def due_date(
    course: Course, assignment: Assignment | None, extension: datetime | None = None, sections: Sequence[str] = ()
) -> datetime | None:
    """A student's own. An extension never brings it forward, even if the class's has since moved past it."""
    scheduled: list[datetime | None] = [own.due for own in _dates_of(assignment, sections) if own.due]
    dates = [*(scheduled or [assignment.due if assignment else None]), extension]
    return max((place_deadline(course.late, date) for date in dates if date), default=None)


def is_due_for_anyone(course: Course, assignment: Assignment) -> bool:
    dates = (due_date(course, assignment, sections=[name]) for name in ("", *assignment.sections))
    return any(date and date + MINUTE <= now() for date in dates)


def opening_time(course: Course, assignment: Assignment, sections: Sequence[str] = ()) -> datetime | None:
    scheduled = [own.opens for own in _dates_of(assignment, sections) if own.opens]
    return min((on_course_clock(course, date) for date in scheduled or filter(None, [assignment.opens])), default=None)


def _dates_of(assignment: Assignment | None, sections: Sequence[str]) -> list[SectionDates]:
    """Someone in two sections that both have dates gets the kinder of each."""
    if not (assignment and assignment.sections):
        return []
    keys = set(map(section_key, sections))
    return [dates for name, dates in assignment.sections.items() if section_key(name) in keys]


def days_after(policy: LatePolicy | None, due: datetime, days: int) -> datetime:
    """Days go by the clock on the wall, so the night when it changes is still one day."""
    due = place_deadline(policy, due)
    return place_deadline(policy, due.replace(tzinfo=None) + timedelta(days=days)) if days else due


def find_assignment(course: Course, id: str) -> Assignment:
    for assignment in course.assignments:
        if assignment.id == id:
            return assignment
    ids = [assignment.id for assignment in course.assignments]
    advice = did_you_mean(id, ids) or f"course.yaml names: {', '.join(ids) or 'none'}."
    raise UserError(f"{course.title} has no assignment {id!r}. {advice}")


def assignment_of(course: Course, exercise: str, named: Assignment | None = None) -> Assignment | None:
    """The assignment whose dates and rules hold for an exercise."""
    if named and exercise in named.exercises:
        return named
    holders = [assignment for assignment in course.assignments if exercise in assignment.exercises]
    if any(_rules(holder, course.late) != _rules(holders[0], course.late) for holder in holders[1:]):
        ids = " and ".join(holder.id for holder in holders)
        raise UserError(f"{exercise} is in {ids}, whose rules differ. Say which one with --assignment.")
    return holders[0] if holders else None


def _rules(assignment: Assignment, policy: LatePolicy | None) -> tuple[object, ...]:
    dates = policy and (assignment.due, assignment.sections, assignment.slip_days)
    return dates, assignment.counts, assignment.teams


def most_slip_days(policy: LatePolicy | None, assignment: Assignment | None) -> int:
    """That anyone can spend on this assignment."""
    allowed = policy.slip_days if policy else 0
    return allowed if assignment is None or assignment.slip_days is None else min(allowed, assignment.slip_days)


def closing_time(policy: LatePolicy | None, due: datetime, slip_days: int = 0) -> datetime | None:
    """The first moment at which work can no longer earn anything; None if there is none."""
    if policy is None:
        return due + MINUTE
    days = policy.cutoff_days
    if policy.percent_per_day:
        paying_days = -int(-100 // policy.percent_per_day) - 1
        days = paying_days if days is None else min(days, paying_days)
    if days is None:
        return None
    return max(days_after(policy, due, days + slip_days), due + policy.grace_minutes * MINUTE) + MINUTE


def lateness(policy: LatePolicy, due: datetime, handed_in: datetime | None, slip_days: int = 0) -> Lateness:
    """`handed_in` is None for a late mark with no time. Up to `slip_days` are spent, unless they cannot help."""
    due, handed_in = place_deadline(policy, due), handed_in and in_zone(handed_in, policy.zone)
    if handed_in is None:
        return Lateness(due, None, None, 0, f"Due {show_time(due)}; marked late, with no time.")
    # Whole minutes, so that 23:59:40 meets a due date of 23:59.
    minutes = (handed_in - due) // MINUTE
    facts = f"Due {show_time(due)}, handed in {show_time(handed_in)}"
    if minutes <= 0:
        return Lateness(due, handed_in, 0, 0, f"{facts}: on time.")
    facts += f": {_duration(minutes)} late"
    if minutes <= policy.grace_minutes:
        return Lateness(due, handed_in, 0, 0, f"{facts}, within the grace of {_duration(policy.grace_minutes)}.")
    days = max(1, minutes // MINUTES_A_DAY)
    while handed_in >= days_after(policy, due, days) + MINUTE:
        days += 1
    slipped = min(days, slip_days)
    charged = days - slipped
    percent = tidy(min(100, charged * policy.percent_per_day))
    is_cut_off = policy.cutoff_days is not None and charged > policy.cutoff_days
    if slipped and (is_cut_off or percent == 100 or not policy.costs):
        return lateness(policy, due, handed_in)
    if is_cut_off:
        past = f"{facts}, past the cut-off of {_days(policy.cutoff_days or 0)}: 100% off."
        return Lateness(due, handed_in, days, 100, past)
    working = f"{facts}, which counts as {_days(days)}"
    if slipped:
        working += f", less {plural(slipped, 'slip day')}" + (f", so {_days(charged)}" if charged else "")
    cost = f" at {policy.percent_per_day:g}% a day: {percent:g}% off." if charged else ": nothing off."
    return Lateness(due, handed_in, days, percent, working + cost, slipped)


def _days(count: int) -> str:
    return "1 day" if count == 1 else f"{count} days"


def _duration(minutes: int) -> str:
    days, rest = divmod(minutes, MINUTES_A_DAY)
    parts = [(days, _days(days)), (rest // 60, f"{rest // 60} h"), (rest % 60, f"{rest % 60} min")]
    return " ".join(text for count, text in parts if count)
