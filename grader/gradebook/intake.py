"""Keep what a download holds, adding only the attempts that are new."""

import os
from collections.abc import Sequence
from itertools import groupby

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.gradebook.store import SERVER, Arrival, Store
from grader.submissions.download import Download, Handin, ReceivedWork
from grader.submissions.names import loose, parse_name, without_copy_mark
from grader.words import a_few

STUDENTS_A_COMMIT = 250
WITHDRAWN = Arrival(None)


def store_attempts(
    store: Store, course: Course, download: Download, exercises: Sequence[Exercise], origin: str
) -> list[str]:
    """Returns the students whose earlier work stands, since this download has nothing to replace it."""
    keepers = [_Keeper(store, course, download, exercise, origin) for exercise in exercises]
    standing = []
    for start in range(0, len(download.handins), STUDENTS_A_COMMIT):
        with store.writing():
            for handin in download.handins[start : start + STUDENTS_A_COMMIT]:
                store.enrol(handin.student.id, handin.student.name, handin.feedback_name)
                if any([keeper.keep(handin) for keeper in keepers]):  # noqa: C419
                    standing.append(handin.student.id)
    return standing


def withdraw_missing(store: Store, download: Download, exercise: str, origin: str) -> list[str]:
    """Stop counting the stored work on an exercise that the download lacks. Returns whose it was."""
    with store.writing():
        present = _senders(download, exercise)
        gone = [id for id, source in store.senders(exercise).items() if id not in present and source != SERVER]
        for student in gone:
            store.add_attempt(student, exercise, WITHDRAWN, origin)
    return sorted(gone)


def storable(text: str | os.PathLike[str]) -> str:
    """A file's name may hold bytes that are not text."""
    return os.fspath(text).encode(errors="replace").decode()


def _senders(download: Download, exercise: str) -> set[str]:
    """Those who surely sent a file for the exercise."""
    return {h.student.id for h in download.handins if any(work.path for work in h.work.get(exercise, []))}


def _stems(exercise: Exercise) -> set[str]:
    return {loose(exercise.id), loose(exercise.stub.stem)}


class _Keeper:
    """Keeps one download's work on one exercise."""

    def __init__(self, store: Store, course: Course, download: Download, exercise: Exercise, origin: str) -> None:
        self._store, self._exercise, self._origin = store, exercise, origin
        self._other_stems = {stem for other in course.exercises if other != exercise for stem in _stems(other)}
        before, now = store.authors(exercise.id), _senders(download, exercise.id)
        most = max((len(_senders(download, other.id)) for other in download.handed_in), default=0)
        # The same class's work again, perhaps mended; or another week's, with an old file or two among it.
        self._is_leftover = 2 * len(now) <= min(len(before), most) and len(now) < most
        self._is_repeat = not self._is_leftover and 2 * len(before & now) >= len(before)

    def keep(self, handin: Handin) -> bool:
        """True if earlier work stands."""
        store, student, exercise = self._store, handin.student.id, self._exercise.id
        live: list[Arrival] = []
        last_origin = ""
        for arrival, origin in store.arrivals(student, exercise):
            live, last_origin = [] if arrival == WITHDRAWN else [*live, arrival], origin
        readable = [arrival for arrival in live if arrival.digest]
        works = handin.work.get(exercise) or self._unrecognised(handin)
        news = [(self._arrival(work), work) for work in works if self._is_news(work, bool(readable))]
        arrivals, teams = [arrival for arrival, _ in news], {arrival: (w.team, w.sent_by) for arrival, w in news}
        if self._is_leftover and readable:  # last week's file, sent along unchanged, is not a late resubmission
            arrivals = [arrival for arrival in arrivals if arrival.digest != readable[-1].digest]
        if not arrivals and live and live[-1].problem and last_origin == self._origin and self._is_repeat:
            # The doubt is cleared up, so what stood before it stands again.
            for arrival in (WITHDRAWN, *readable):
                store.add_attempt(student, exercise, arrival, self._origin)
            return bool(readable)
        for handed_in, same_time in groupby(arrivals, lambda arrival: arrival.handed_in):
            new = list(same_time)
            if [arrival for arrival in live if arrival.handed_in == handed_in][-len(new) :] != new:
                for arrival in new:
                    store.add_attempt(student, exercise, arrival, self._origin, *teams[arrival])
        return bool(live) and not arrivals

    def _is_news(self, work: ReceivedWork, has_work: bool) -> bool:
        """A doubt that names no file is about what the download is for, not about an earlier week."""
        return not (has_work and (work.is_presumed or (self._is_leftover and not work.path)))

    def _unrecognised(self, handin: Handin) -> list[ReceivedWork]:
        """Files that could not be read as work, such as a scan, may hold it all the same."""
        names = {path: path.rpartition("/")[2] for path in handin.files}
        if handin.work or any(self._other_stems.intersection(parse_name(name).stems) for name in names.values()):
            own = _stems(self._exercise)
            names = {
                path: name
                for path, name in names.items()
                if parse_name(name).form in (None, "text") and loose(without_copy_mark(name).partition(".")[0]) in own
            }
        problem = f"No work could be read from {a_few(list(names), 3)}. It is expected in {self._exercise.file}."
        return [ReceivedWork("", problem=problem, is_presumed=True)] if names else []

    def _arrival(self, work: ReceivedWork) -> Arrival:
        handed_in = work.time.isoformat() if work.time else None
        try:
            submission = work.read()
        except UserError as error:
            return Arrival(None, storable(str(error)), handed_in, work.late)
        return Arrival(self._store.save_submission(submission), "", handed_in, work.late)
