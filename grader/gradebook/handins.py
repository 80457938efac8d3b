"""Keep what a download holds, adding only the attempts that are new."""

import os
from collections.abc import Sequence
from itertools import groupby

from grader.course.model import Exercise
from grader.errors import UserError
from grader.gradebook.store import Arrival, Store
from grader.submissions.download import Download, Handin, Work

STUDENTS_A_COMMIT = 250
WITHDRAWN = Arrival(None)


def keep_handins(store: Store, download: Download, exercises: Sequence[Exercise], origin: str) -> list[str]:
    """Returns the students whose earlier work stands, since this download has nothing to replace it."""
    standing = []
    for start in range(0, len(download.handins), STUDENTS_A_COMMIT):
        with store.writing():
            for handin in download.handins[start : start + STUDENTS_A_COMMIT]:
                store.enrol(handin.student.id, handin.student.name, handin.feedback_name)
                if any([_keep_work(store, handin, exercise.id, origin) for exercise in exercises]):  # noqa: C419
                    standing.append(handin.student.id)
    return standing


def is_taken_back(store: Store, download: Download, exercise: str, origin: str) -> bool:
    """Whether all work on an exercise came from this very place, and its senders' files no longer hold it."""
    without = {handin.student.id for handin in download.handins if handin.files and exercise not in handin.work}
    return all(student in without and source == origin for student, source in store.senders(exercise))


def storable(text: str | os.PathLike[str]) -> str:
    """A file's name may hold bytes that are not text."""
    return os.fspath(text).encode(errors="replace").decode()


def _keep_work(store: Store, handin: Handin, exercise: str, origin: str) -> bool:
    student = handin.student.id
    kept = store.arrivals(student, exercise)
    has_work = any(arrival.digest for arrival, _ in kept)
    works = [work for work in handin.work.get(exercise, []) if not (work.is_presumed and has_work)]
    arrivals = [_arrival(store, work) for work in works]
    if not arrivals:
        if not kept or kept[-1][0] == WITHDRAWN:
            return False
        last, last_origin = kept[-1]
        if last_origin != origin or (last.digest and not handin.files):
            return True
        # The same folder no longer has the file, or the doubt about it: it was misfiled or taken back.
        store.add_attempt(student, exercise, WITHDRAWN, origin)
        return False
    live: list[Arrival] = []
    for arrival, _ in kept:
        live = [] if arrival == WITHDRAWN else [*live, arrival]
    for handed_in, same_time in groupby(arrivals, lambda arrival: arrival.handed_in):
        new = list(same_time)
        if [arrival for arrival in live if arrival.handed_in == handed_in][-len(new) :] != new:
            for arrival in new:
                store.add_attempt(student, exercise, arrival, origin)
    return False


def _arrival(store: Store, work: Work) -> Arrival:
    handed_in = work.time.isoformat() if work.time else None
    try:
        submission = work.read()
    except UserError as error:
        return Arrival(None, storable(str(error)), handed_in, work.late)
    return Arrival(store.save_submission(submission), "", handed_in, work.late)
