"""Grade stored attempts, each with the version of its suite that grades.db calls current."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.course.model import Course, Exercise
from grader.course.times import now
from grader.errors import UserError
from grader.files import read_python
from grader.gradebook.book import ScoreChange
from grader.gradebook.grading import adopt_suites, keep_result, reuse_key, ungraded
from grader.gradebook.store import Store, Ungraded
from grader.judge.engine import Engine, Job
from grader.judge.fingerprint import Dependencies, fingerprint
from grader.judge.processes import core_count
from grader.server.fair_queue import FairQueue
from grader.server.timetable import Timetable
from grader.study.debrief import debrief
from grader.submissions.submission import Submission

_MOST_CORES = 16
_SPARE_JUDGES = 6
_SETTLE_SECONDS = 1.5  # the engine looks for an edited suite once a second
_RETRY_SECONDS = 3
_WARMING_SECONDS = 12
_IDLE_SECONDS = 3
_log = logging.getLogger(__name__)


@dataclass
class RegradeRun:
    """One round of grading again, asked for or set off by an edited suite."""

    after_grading: int  # the id of the last one before it
    begun: datetime
    attempts: set[Future[None]] = field(default_factory=set)
    moved: list[ScoreChange] | None = None  # worked out once, when it is over

    @property
    def done(self) -> int:
        return sum(attempt.done() for attempt in list(self.attempts))

    @property
    def is_over(self) -> bool:
        return self.moved is not None or self.done == len(self.attempts)


class BackgroundGrader:
    def __init__(
        self,
        course: Course,
        exercises: list[Exercise],
        store: Store,
        timetable: Timetable,
        private: Iterable[Path],
        trust: bool,
        on_change: Callable[[], None],
    ) -> None:
        self._course, self._exercises, self._store, self._on_change = course, exercises, store, on_change
        self._timetable = timetable
        self._cores = min(core_count(), _MOST_CORES)
        judges = self._cores + _SPARE_JUDGES
        likely = [read_python(path) for exercise in exercises for path in exercise.alternatives]
        self._engine = Engine(course, exercises, sources=likely, jobs=judges, private=private, must_confine=not trust)
        self.queue = FairQueue(self._grade_until_kept, self._cores, judges)
        self._adopting = threading.RLock()
        self._debriefing = threading.Lock()
        self._debriefs: dict[tuple[str, str, int], str] = {}
        self.last_regrade: RegradeRun | None = None

    def warm(self) -> None:
        """Prove the confinement, and run the references and known mistakes, so that no student waits for them.

        The runs are cached on disk. What a large course leaves undone at its first start is done in idle moments.
        """
        self._engine.ready()
        deadline = time.monotonic() + _WARMING_SECONDS

        def prepare_in_time(exercise: Exercise) -> bool:
            if in_time := time.monotonic() < deadline:
                self._prepare(exercise)
            return in_time

        coded = [exercise for exercise in self._exercises if exercise.runs_code]
        with ThreadPoolExecutor(self._cores) as threads:
            left = [one for one, done in zip(coded, threads.map(prepare_in_time, coded), strict=True) if not done]
        threading.Thread(target=self._prepare_when_idle, args=[left], daemon=True).start()

    def debrief(self, exercise: Exercise, submission: Submission) -> str:
        """Remembered, and made one at a time, so that reloading a page takes no judge from those who hand in."""
        key = submission.digest(), exercise.id, exercise.debrief.stat().st_mtime_ns
        if key not in self._debriefs:
            with self._debriefing:
                self._debriefs[key] = self._debriefs.get(key) or debrief(self._engine, exercise, submission)
        return self._debriefs[key]

    def close(self) -> None:
        self.queue.close()
        self._engine.close()

    def adopt(self, exercise: Exercise, run: RegradeRun | None = None) -> int:
        """Make the suite on disk the one that counts, and queue the attempts that it has not graded."""
        with self._adopting:
            dependencies = Dependencies(self._course, exercise)
            version = dependencies.fingerprint()
            before = self._store.fingerprints().get(exercise.id)
            if before != version:
                adopt_suites(self._store, self._course, {exercise.id: version}, self._engine)
                self._on_change()
            waiting = ungraded(self._store, exercise, dependencies, version)
            if waiting and before != version:
                run = self.last_regrade = run or self._regrade_run()
            for work in reversed(waiting):  # the latest is the likeliest to count
                graded = self.queue.put(work, live=False)
                if run:
                    run.attempts.add(graded)
                    run.moved = None
            return len(waiting)

    def regrade(self) -> int:
        """The number of attempts that are graded again."""
        time.sleep(_SETTLE_SECONDS)
        graded = self._store.fingerprints()
        with self._adopting:
            run = self._regrade_run()
            count = sum(self.adopt(exercise, run) for exercise in self._exercises if exercise.id in graded)
            if count:
                self.last_regrade = run
        return count

    def _regrade_run(self) -> RegradeRun:
        """The one that is under way, else a new one."""
        run = self.last_regrade
        return run if run and not run.is_over else RegradeRun(self._store.last_grading(), now())

    def _prepare(self, exercise: Exercise) -> None:
        self._engine.prepare(exercise)
        if (fault := self._engine.baseline(exercise).fault) and not self.queue.is_closed:
            _log.warning("Work on %s is kept, but cannot be graded: %s", exercise.id, fault)

    def _prepare_when_idle(self, exercises: list[Exercise]) -> None:
        while exercises and not self.queue.is_closed:
            time.sleep(_IDLE_SECONDS)
            with suppress(UserError, OSError):  # the engine was closed meanwhile
                while exercises and self.queue.idle_seconds() > _IDLE_SECONDS and not self.queue.is_closed:
                    self._prepare(exercises.pop(0))

    def _grade_until_kept(self, work: Ungraded) -> None:
        reported = False
        while not self.queue.is_closed:
            try:
                if self._grade(work):
                    return
            except (UserError, OSError) as error:
                if not reported and not self.queue.is_closed:
                    _log.error("A result for %s cannot be kept, and waits: %s", work.exercise, error)
                reported = True
                time.sleep(_RETRY_SECONDS)

    def _grade(self, work: Ungraded) -> bool:
        """False if the suite changed meanwhile, so that it must be done again."""
        store, exercise = self._store, self._course.exercise(work.exercise)
        submission = store.submission(work.digest)
        own_data = Dependencies(self._course, exercise).of_submission(submission)
        work = work._replace(fingerprint=store.fingerprints()[exercise.id], own_data=own_data)
        known = store.find_result(reuse_key(exercise, work))
        if known and known == store.last_result(work.attempt):  # it was queued for two versions of the suite
            return True
        is_open = not self._timetable.terms(exercise.id, work.student).full_feedback
        job = Job(exercise, submission, work.student, "hidden", is_open=is_open)
        result = None if known else self._engine.grade(job)
        if self.queue.is_closed:  # the judges were ended under it; the next start grades it
            return True
        if fingerprint(self._course, exercise) != work.fingerprint:
            # The suite was edited. A class is never graded by two versions, so everyone is graded again.
            time.sleep(_SETTLE_SECONDS)
            self.adopt(exercise)
            return False
        with store.writing():
            if store.fingerprints()[exercise.id] != work.fingerprint:
                return False
            team = [work, *store.teammates_copies(work)]
            if result:
                keep_result(store, exercise, team, result)
            elif known:
                for member in team:
                    store.add_grading(member, known)
        self._on_change()
        return True
