"""Dates in course.yaml, and the late policy's arithmetic."""

from datetime import datetime, timedelta

import pytest
from classroom import LATE_POLICY, TEN, Classroom, blackboard
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support import grader

from grader.course.assignments import LatePolicy
from grader.course.load import load_course
from grader.course.times import in_zone, read_time
from grader.errors import UserError
from grader.gradebook.schedule import closing_time, lateness, place_deadline

POLICY = LatePolicy(time_zone="America/New_York", grace_minutes=15, percent_per_day=10, cutoff_days=3)


def at(text):
    return in_zone(datetime.fromisoformat(text), POLICY.zone)


@pytest.mark.parametrize(
    ("due", "handed_in", "days", "percent"),
    [
        ("2026-09-14 23:59", "2026-09-14 23:59:59", 0, 0),
        ("2026-09-14 23:59", "2026-09-15 03:59Z", 0, 0),
        ("2026-09-14 23:59", "2026-09-15 00:14:59", 0, 0),
        ("2026-09-14 23:59", "2026-09-15 00:15", 1, 10),
        ("2026-09-14 23:59", "2026-09-15 23:59", 1, 10),
        ("2026-09-14 23:59", "2026-09-16 00:00", 2, 20),
        ("2026-09-14 23:59", "2026-09-17 23:59", 3, 30),
        ("2026-09-14 23:59", "2026-09-18 00:00", 4, 100),
        ("2026-10-31 23:59", "2026-11-01 23:59", 1, 10),  # a day of 25 hours
        ("2026-03-08 01:55", "2026-03-08 03:05", 0, 0),  # ten minutes, across the missing hour
        ("2026-11-01 01:30", "2026-11-01 01:20-05:00", 0, 0),  # 01:30 comes twice, and the later one counts
        ("2026-11-01 01:30-04:00", "2026-11-01 01:20-05:00", 1, 10),
    ],
)
def test_late_arithmetic(due, handed_in, days, percent):
    late = lateness(POLICY, datetime.fromisoformat(due), at(handed_in))
    assert (late.days, late.percent) == (days, percent)


@given(
    st.integers(0, 3000) | st.integers(0, 90),
    st.sampled_from([0, 7.5, 10, 30, 100]),
    st.none() | st.integers(0, 3),
    st.sampled_from([datetime(2026, 3, 8), datetime(2026, 11, 1)]),  # the clocks change in these nights
    st.integers(0, 3),
    st.integers(0, 240),
)
def test_closing_time_is_the_first_moment_that_earns_nothing(grace, rate, cutoff, night, days_before, minutes):
    policy = replace(POLICY, grace_minutes=grace, percent_per_day=rate, cutoff_days=cutoff)
    due = place_deadline(policy, night + timedelta(days=-days_before, minutes=minutes))
    closes = closing_time(policy, due)
    if closes is None:
        assert lateness(policy, due, due + timedelta(days=999)).percent == 0
    else:
        assert lateness(policy, due, closes - timedelta(seconds=1)).percent < 100
        assert lateness(policy, due, closes).percent == 100


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.sampled_from(["%Y-%m-%d %H:%M", "%Y/%m/%d %H:%M", "%b %d, %Y %I:%M %p", "%A, %d %B %Y, %H:%M"]),
)
def test_usual_spellings_are_read_as_meant(moment, spelling):
    assert read_time(moment.strftime(spelling)) == moment.replace(second=0, microsecond=0)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"]),
)
def test_day_and_month_are_never_guessed(moment, spelling):
    if moment.day > 12 or moment.day == moment.month:
        assert read_time(moment.strftime(spelling)).date() == moment.date()
    else:
        with pytest.raises(ValueError, match="could be"):
            read_time(moment.strftime(spelling))


@given(st.text() | st.text("0123456789-/:. TZ+apmSep"))
def test_any_text_is_read_or_refused_with_advice(text):
    try:
        assert read_time(text).year >= 1990
    except ValueError as error:
        assert "Write it like" in str(error)


@pytest.mark.parametrize(
    ("due", "period", "new_due"),
    [
        ("2026-10-31 23:59", "2 days", "2026-11-02 23:59 EST"),
        ("2026-10-31 23:59", "48 hours", "2026-11-02 22:59 EST"),
        ("2026-03-06 23:59", "1 week", "2026-03-13 23:59 EDT"),
    ],
)
@pytest.mark.parametrize("zone_from", ["course.yaml", "the machine"])
def test_an_extension_across_a_change_of_the_clocks(tmp_path, due, period, new_due, zone_from):
    room = Classroom(tmp_path)
    settings = LATE_POLICY.replace("2026-09-14 23:59", due)
    room.edit({"course.yaml": settings if zone_from == "course.yaml" else settings.partition("late:")[0]})
    room.hand_in({blackboard("ada", f"{new_due[:10]}-{new_due[11:13]}-59-30"): TEN})
    room.grade()
    machine = {"TZ": "Asia/Tokyo" if zone_from == "course.yaml" else "America/New_York"}
    assert f"due {new_due}" in grader("override", room.out, "ada", "--extend", period, env=machine).stdout
    assert room.totals() == {"ada": "10"}


def test_an_extension_never_brings_a_due_date_forward(tmp_path):
    room = Classroom(tmp_path)
    room.edit({"course.yaml": LATE_POLICY})
    room.hand_in({blackboard("ada", "2026-09-18-12-00-00"): TEN})
    room.grade()
    room.override("ada", "--extend", "1 day")
    room.edit({"course.yaml": LATE_POLICY.replace("09-14", "09-21")})
    room.grade()
    assert room.totals() == {"ada": "10"}


def course_with(tmp_path, settings):
    room = Classroom(tmp_path)
    room.edit({"course.yaml": settings})
    return load_course(room.course)


@pytest.mark.parametrize("due", ["2026-09-14", "2026-09-14 23:59", "2026-09-14T23:59:00", "Sep 14 2026 11:59pm"])
def test_a_due_date_however_yaml_reads_it(tmp_path, due):
    course = course_with(tmp_path, f"assignments:\n- id: a\n  exercises: [essay]\n  opens: 2026-09-07\n  due: {due}")
    [assignment] = course.assignments
    assert (assignment.opens, assignment.due) == (datetime(2026, 9, 7), datetime(2026, 9, 14, 23, 59))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (
            "assignments: [{id: a, exercises: [essay], due: next Friday}]",
            "`due`: 'next Friday' cannot be read",
        ),
        ("assignments: [{id: a, exercises: [essay], due: 14 Sep 2026 9:00 CST}]", "cannot be read"),
        (
            "assignments: [{id: a, exercises: [essay], opens: 2026-10-01, due: 2026-09-01}]",
            "`opens` is after",
        ),
        ("late: {percent_per_day: 10}", "'time_zone' is missing"),
        ("late: {time_zone: Mars/Olympus}", "no time zone 'Mars/Olympus'"),
    ],
)
def test_a_fault_in_the_schedule_names_the_file_and_the_cause(tmp_path, settings, cause):
    with pytest.raises(UserError, match="course.yaml, line 1") as error:
        course_with(tmp_path, settings)
    assert cause in str(error.value)
