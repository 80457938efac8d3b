"""The one grading path: every command grades through an Engine."""

import contextlib
import functools
import os
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from time import monotonic
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import replace

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.judge.fingerprint import fingerprint
from grader.judge.libraries import Libraries, libraries_of
from grader.judge.pool import JudgeLost, JudgePool
from grader.judge.processes import JudgeProcesses, core_count
from grader.judge.protocol import Request, Setup, ShownCalls
from grader.judge.records import Baseline
from grader.result import Result, Status, Suite, uniform
from grader.sandbox.confinement.access import secrets_of
from grader.sandbox.forking import forking_here
from grader.sandbox.template.preload import worth_preloading
from grader.submissions.submission import Submission

_MOST_HEAD_STARTS = 4
_FINGERPRINT_SECONDS = 1  # an engine that lives on notices an edited suite this soon


class Job(NamedTuple):
    exercise: Exercise
    submission: Submission
    student: str | None = None
    suite: Suite | None = None  # the exercise's best, unless set
    first_failure: bool = False  # stop there, and name no mistake: enough to tell that a mutant was noticed
    task: str | None = None  # grade only this one
    first_test: str | None = None  # with `first_failure`: the one likeliest to fail
    is_for_hint: bool = False  # all such jobs of an engine are one learner's, and give no score: they may share a child
    is_open: bool = False  # the student will see `Result.while_open`: where it fails, run the public checks too


class Engine:
    """A context manager, safe to share between threads. Its processes start when they are first needed."""

    def __init__(
        self,
        course: Course,
        exercises: Iterable[Exercise],
        *,
        sources: Iterable[str] = (),
        jobs: int | None = 1,
        private: Iterable[Path] = (),
        must_confine: bool = False,
        student_uid: int | None = None,
        processes: JudgeProcesses | None = None,
    ) -> None:
        """`exercises` and the students' `sources` say which imports to start on early. `jobs=None` is one per core.

        No student can read the `private` paths, even where they lie inside Python's own folders.
        `processes` come from `head_start`.
        """
        self._course, self._exercises, self._sources = course, list(exercises), sources
        self.jobs = jobs or core_count()
        self._private, self._must_confine, self._student_uid = list(private), must_confine, student_uid
        self._lock = threading.Lock()
        self._pool: JudgePool | None = None
        self._processes = processes
        self._is_proven = not must_confine
        self._fingerprints: dict[str, tuple[float, str]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def warm(self) -> None:
        """Start the processes without waiting for them."""
        if any(exercise.runs_code for exercise in self._exercises):
            self._started()

    @property
    def is_slow_to_start(self) -> bool:
        """Whether its judges import a library, such as NumPy."""
        return any(need.of_suite for need in self._needs)

    def ready(self) -> None:
        """Wait for the processes. With `must_confine`, refuse if the start-up probe got out."""
        self.warm()
        try:
            escapes = self._pool.escapes() if self._pool else []
        except JudgeLost as error:
            raise UserError(f"The grading process could not start: {error}") from None
        if escapes:
            raise UserError(
                f"Students' code cannot be confined on this machine. It could {'; '.join(escapes)}. "
                "Grade on Linux 5.13 or newer with libseccomp, or pass --trust to accept those risks."
            )
        self._is_proven = True

    def grade(self, job: Job) -> Result:
        exercise, suite = job.exercise, job.suite or job.exercise.suite
        if exercise.has_answer_sheet:
            from grader.quizzes.marking import mark_quiz

            result = mark_quiz(exercise, job.submission, job.student, suite)
        else:
            request = Request("grade", exercise, suite, "", job.submission, job.first_failure, task=job.task)
            request.first_test, request.is_for_hint = job.first_test, job.is_for_hint
            result = self._result_of(request)
            if job.is_open:
                from grader.judge.feedback.public_causes import with_public_causes

                public = Request("grade", exercise, "public", "", job.submission)
                result = with_public_causes(result, lambda: self._result_of(public), not exercise.hidden_tests)
        return replace(result, student=job.student)

    def grade_all(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        """In the order in which they finish. Jobs are taken only as they are needed."""
        running: dict[Future[Result], Job] = {}
        executor = ThreadPoolExecutor(2 * self.jobs)

        def finished() -> Iterator[tuple[Job, Result]]:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

        try:
            for job in jobs:
                running[executor.submit(self.grade, job)] = job
                if len(running) >= 8 * self.jobs:
                    yield from finished()
            while running:
                yield from finished()
        finally:
            executor.shutdown(wait=False, cancel_futures=True)

    def uniform(self, exercise: Exercise, status: Status, message: str, student: str | None = None) -> Result:
        """A Result that says the same of every task, as for a file that is missing."""
        if tasks := exercise.declared_tasks:
            result = uniform(exercise.id, exercise.suite, tasks.items(), status, message)
        else:
            result = self._result_of(Request("uniform", exercise, exercise.suite, "", status=status, message=message))
        return replace(result, student=student)

    def baseline(self, exercise: Exercise, suite: Suite = "hidden") -> Baseline:
        """The reference's run of a suite."""
        try:
            return msgspec.msgpack.decode(self._ask(Request("baseline", exercise, suite, "")), type=Baseline)
        except JudgeLost as error:
            return Baseline(fault=f"the grading process ended: {error}")

    def prepare(self, exercise: Exercise) -> None:
        """Run the reference and the mistakes, which the first gradings would have to. Any grading goes first."""
        has_more = exercise.runs_code and (exercise.suite == "hidden" or exercise.has_master)  # a master's libraries
        with contextlib.suppress(JudgeLost):
            while has_more:
                has_more = msgspec.msgpack.decode(self._ask(Request("prepare", exercise, exercise.suite, "")))

    def prepare_meanwhile(self, exercise: Exercise) -> None:
        def prepare() -> None:
            with contextlib.suppress(Exception):  # the first grading reports any fault
                self.prepare(exercise)

        threading.Thread(target=prepare, daemon=True).start()

    def show_calls(self, exercise: Exercise, submission: Submission, calls: list[str]) -> dict[str, str | None]:
        """What calls of the student's functions give, as text. The stem of a course's CSV file stands for its data."""
        try:
            reply = self._ask(Request("show", exercise, exercise.suite, "", submission, calls=calls))
        except JudgeLost:
            return {}
        return msgspec.msgpack.decode(reply, type=ShownCalls).answers

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        elif self._processes:
            self._processes.close()

    def _result_of(self, request: Request) -> Result:
        try:
            return msgspec.msgpack.decode(self._ask(request), type=Result)
        except JudgeLost as error:
            message = f"Not graded: the grading process ended twice on this file ({error})."
            return uniform(
                request.exercise.id, request.suite, request.exercise.declared_tasks.items(), "not_graded", message
            )

    def _ask(self, request: Request) -> bytes:
        pool = self._started()
        if not self._is_proven:
            self.ready()
        request.fingerprint = self._fingerprint(request.exercise.id)
        try:
            return pool.ask(request)
        except JudgeLost:
            return pool.ask(request)

    def _fingerprint(self, id: str) -> str:
        with self._lock:
            if id not in self._fingerprints or self._fingerprints[id][0] < monotonic():
                found = fingerprint(self._course, self._course.exercise(id))
                self._fingerprints[id] = monotonic() + _FINGERPRINT_SECONDS, found
            return self._fingerprints[id][1]

    def _started(self) -> JudgePool:
        with self._lock:
            if self._pool is None:
                try:
                    processes = self._processes = self._processes or JudgeProcesses()
                    if self._student_uid is not None:
                        processes.folder.chmod(0o711)
                    self._pool = JudgePool(processes, self._setup(processes), self._course, self.jobs)
                except OSError as error:
                    raise UserError(f"The grading process could not start: {error}") from None
            return self._pool

    @functools.cached_property
    def _needs(self) -> list[Libraries]:
        return [libraries_of(self._course, exercise) for exercise in self._exercises if exercise.runs_code]

    def _setup(self, processes: JudgeProcesses) -> Setup:
        course, folder, cache = self._course, processes.folder, processes.cache / "runs"
        needs, forking = self._needs, forking_here()
        return Setup(
            command_pid=os.getpid(),
            folder=str(folder),
            cache=str(cache),
            for_judges=worth_preloading([], course.packages, (name for need in needs for name in need.of_suite)),
            for_children=self._likely_libraries(needs, 1 if forking == "never" else _MOST_HEAD_STARTS),
            packages=course.packages,
            public=[str(course.root / "exercises")],
            secrets=secrets_of(course.root, [folder, cache, *self._private]),
            student_uid=self._student_uid,
            forking=forking,
            probe=self._must_confine,
        )

    def _likely_libraries(self, needs: list[Libraries], most: int) -> list[list[str]]:
        of_data = {name for need in needs for name in need.of_data}
        of_class = Counter(tuple(worth_preloading([text], self._course.packages, of_data)) for text in self._sources)
        of_course = Counter(tuple(need.of_reference) for need in needs)
        return [list(names) for counts in (of_class, of_course) for names, _ in counts.most_common(most)]
