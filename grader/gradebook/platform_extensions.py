"""Keep the due dates that a platform's grade sheet gives to single students, as extensions."""

from collections.abc import Sequence

from grader.course.model import Course, Exercise
from grader.course.times import now
from grader.gradebook.records import Override
from grader.gradebook.schedule import assignment_of, due_date, find_assignment, place_deadline
from grader.gradebook.store import Store
from grader.submissions.download import Download

_BY = "the platform's grade sheet"


def store_extensions(
    store: Store, course: Course, download: Download, exercises: Sequence[Exercise], assignment: str | None
) -> None:
    """Only a date that has changed on the sheet is stored, and it never cuts short the instructor's own."""
    if all(handin.standing.state == "unknown" for handin in download.handins):
        return
    named = find_assignment(course, assignment) if assignment else None
    dues = {exercise.id: due_date(course, assignment_of(course, exercise.id, named)) for exercise in exercises}
    # The sheet is about one assignment, whatever other weeks' files came along.
    due = dues[max(dues, key=lambda id: sum(any(w.path for w in h.work.get(id, [])) for h in download.handins))]
    if due is None:
        return
    extensions = [override for override in store.overrides() if override.kind == "extension"]
    latest = {(override.student, override.exercise): override for override in extensions}
    stated = {(o.student, o.exercise): o.time for o in extensions if o.by == _BY}
    new = []
    for handin in download.handins:
        written = handin.standing.extension or handin.standing.due
        own = place_deadline(course.late, written) if written else due
        time, student = own if own > due else None, handin.student.id
        for id in (id for id in dues if dues[id] == due and stated.get((student, id)) != time):
            last = latest.get((student, id))
            if last and last.by != _BY and last.time and (time is None or last.time >= time):
                continue
            new.append(
                Override(student=student, kind="extension", exercise=id, time=time, undo=not time, by=_BY, at=now())
            )
    store.add_overrides(new)
