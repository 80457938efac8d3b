"""How long a student's code may take. Each figure follows from the exercise and the file, never from a timing."""

from time import perf_counter

from grader.course.model import Exercise
from grader.judge.records import Outcome
from grader.sandbox.host.connection import Connection
from grader.sandbox.host.errors import Stopped
from grader.sandbox.host.meter import Allowance
from grader.sandbox.wire.codec import Place

# A whole test, in calls' worth of time. The reference gets less, so that a suite that passes has room to spare.
_FOR_A_TEST, _FOR_THE_REFERENCE = 15, 10
_MOST_TIMEOUTS = 10
_SHARE_AFTERWARDS = 0.1
_MEGABYTES_PER_SECOND = 10_000  # faster than any disk


class TimeLimits:
    """One for each submission, however many children it takes."""

    def __init__(self, exercise: Exercise, *, has_baseline: bool) -> None:
        self._limits, self._has_tasks = exercise.limits, bool(exercise.tasks)
        self._most_calls = _FOR_A_TEST if has_baseline else _FOR_THE_REFERENCE
        self._hung: list[Place] = []
        self._began = 0.0
        self._was_cut_short = False

    def for_call(self, place: Place) -> Allowance:
        return self._times(self._share(place))

    def begin_test(self, connection: Connection, reference: Outcome | None) -> None:
        self._began = perf_counter()
        connection.begin_test()
        # A test as a whole is limited too: an endless generator answers each call at once.
        calls = min(reference.requests + 2, self._most_calls) if reference else self._most_calls
        connection.meter.test.reset(self._times(calls))
        connection.meter.suite.reset(self._times(self._most_calls))

    def end_test(self, connection: Connection) -> Stopped | None:
        connection.meter.test.reset(None)
        connection.meter.suite.reset(None)
        # Polling could miss a test that fills the folder and ends, but not one that had no time to.
        had_time = perf_counter() - self._began > self._limits.scratch_mb / _MEGABYTES_PER_SECOND
        if had_time and not connection.ended and connection.meter.scratch_is_full():
            connection.stop("scratch_mb")
        if connection.ended and connection.ended.seconds and connection.place != ("load",):
            self._was_cut_short |= self._share(connection.place) < 1
            self._hung.append(connection.place)
        return connection.lost

    def begin_feedback(self, connection: Connection) -> None:
        """Describing a huge or endless answer could keep the judge busy, so it is limited too."""
        connection.meter.suite.reset(self._times(1))

    def end_feedback(self, connection: Connection) -> None:
        connection.meter.suite.reset(None)

    def notes(self) -> list[str]:
        note = f"After {_MOST_TIMEOUTS} timeouts, each function that had timed out was given a tenth of the time limit."
        return [note] if self._was_cut_short else []

    def _share(self, place: Place) -> float:
        """A task ends at its first timeout. Only a suite without tasks lets one function hang many times."""
        keeps_hanging = not self._has_tasks and len(self._hung) >= _MOST_TIMEOUTS and place in self._hung
        return _SHARE_AFTERWARDS if keeps_hanging else 1

    def _times(self, calls: float) -> Allowance:
        return Allowance(self._limits.cpu_seconds * calls, self._limits.wall * calls)
