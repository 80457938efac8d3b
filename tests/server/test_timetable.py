"""Opening, closing, extensions and releases."""

from datetime import UTC, datetime, timedelta

import pytest
from support import tiny_course, write

from grader.course.load import load_course
from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.records import Override
from grader.gradebook.store import Store
from grader.server.timetable import Timetable

WEEK = "assignments:\n  - {id: week, exercises: [sums], opens: 2090-03-01 09:00Z, due: 2090-03-08 12:00Z}\n"
DUE = datetime(2090, 3, 8, 12, tzinfo=UTC)
DAY, SECOND = timedelta(days=1), timedelta(seconds=1)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "out", create=True) as store:
        store.enrol("ada")
        store.enrol("bo")
        yield store


def timetable(store, settings):
    return Timetable(load_course(write(tiny_course(store.path.parents[1]), {"course.yaml": settings})), store)


def extend(store, student, time, undo=False):
    store.add_overrides([Override(student=student, kind="extension", exercise="sums", time=time, undo=undo, at=now())])


def state(table, student, at):
    terms = table.terms("sums", student, at)
    assert not (terms.accepting and terms.full_feedback)
    return "open" if terms.accepting else "full" if terms.full_feedback else "shut"


def test_the_due_minute_is_still_in_time(store):
    table = timetable(store, WEEK)
    times = [DUE - 8 * DAY, DUE - DAY, DUE + 59 * SECOND, DUE + 60 * SECOND]
    assert [state(table, "ada", at) for at in times] == ["shut", "open", "open", "full"]


def test_it_stays_open_while_late_work_can_earn_something(store):
    table = timetable(store, f"{WEEK}late: {{time_zone: UTC, percent_per_day: 10, cutoff_days: 2}}")
    assert [state(table, "ada", DUE + days * DAY) for days in (2, 2.01)] == ["open", "full"]


def test_one_extension_keeps_full_feedback_from_everyone_until_it_ends(store):
    table = timetable(store, WEEK)
    extend(store, "bo", DUE + 2 * DAY)
    assert [state(table, who, DUE + DAY) for who in ("ada", "bo")] == ["shut", "open"]
    assert [state(table, who, DUE + 3 * DAY) for who in ("ada", "bo")] == ["full", "full"]
    extend(store, "bo", None, undo=True)
    assert state(table, "ada", DUE + DAY) == "full"


def test_a_release_closes_it_for_all_but_those_with_an_extension(store):
    table = timetable(store, f"{WEEK}late: {{time_zone: UTC}}")
    extend(store, "bo", DUE + 2 * DAY)
    assert state(table, "ada", DUE + 100 * DAY) == "open"
    table.set_released(table.assignments[0], True)
    assert [state(table, who, DUE) for who in ("ada", "bo")] == ["full", "open"]
    assert state(table, "bo", DUE + 3 * DAY) == "full"


def test_an_exercise_in_two_assignments_is_refused(store):
    with pytest.raises(UserError, match="sums is in both week and again"):
        timetable(store, f"{WEEK}  - {{id: again, exercises: [sums]}}")
