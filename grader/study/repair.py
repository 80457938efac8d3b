"""Try small changes to a learner's code in the sandbox, until one makes a task pass."""

import re
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.judge.engine import Engine, Job
from grader.result import Result, TaskResult
from grader.source.edits.repairs import repairs
from grader.source.edits.text import Edit, LineChange, line_change
from grader.source.imports import packages_imported_by
from grader.source.syntax import parse
from grader.submissions.submission import Submission

SECONDS = 2.0
_LEAST_TRIED, _MOST_SECONDS = 60, 8.0  # on a slow machine, the likeliest changes still get their turn
_PLAIN_CPU_SECONDS, _LIBRARY_CPU_SECONDS = 0.02, 0.5  # for one call: many changes make a loop endless
_PATIENCE = 25  # times as long, for a change that ran out of time, once all others have been tried


class Repair(NamedTuple):
    edit: Edit
    change: LineChange


class SearchEnd(NamedTuple):
    repair: Repair | None
    position: int  # in the list of changes: that of the repair, or else where to go on
    has_more: bool = False


def task_to_repair(result: Result) -> TaskResult | None:
    return next((task for task in result.tasks if task.status in ("failed", "error", "timeout")), None)


class RepairSearch:
    """`result` is the submission's own. Nothing here is recorded, so no score can change."""

    def __init__(
        self, engine: Engine, exercise: Exercise, submission: Submission, result: Result, task: TaskResult
    ) -> None:
        self._engine, self._exercise, self._submission, self._task = engine, exercise, submission, task
        self._must_pass = {one.id for one in result.tasks if one.status == "passed"} | {task.id}
        if not exercise.tasks:
            # Each test is a task then, and a change that suits just one of a function's tests is no repair.
            self._must_pass |= {one.id for one in result.tasks if _called(one) == _called(task) and not one.waiting}
        self._must_pass_all = len(self._must_pass) == len(result.tasks)
        failed = next((check for check in task.checks if check.status != "passed"), None)
        self._test = failed.name if failed and not exercise.has_master else None  # a notebook's share their state
        names = re.findall(r"\w+", " ".join([task.id, *(check.call for check in task.checks)]))
        self._edits = repairs(submission.source, names, submission.lines_named_in(task.feedback))
        self._notes = result.notes
        self._timed_out: list[int] = []

    def run(self, start: int = 0) -> SearchEnd:
        """The first change from `start` on that works. The order is fixed, so a later search can take over."""
        if start >= len(self._edits) or (limit := self._short_limit()) is None:
            return SearchEnd(None, start)
        began = time.monotonic()
        for position, repair in self._in_parallel(range(start, len(self._edits)), limit):
            if repair:
                return SearchEnd(repair, position)
            if time.monotonic() - began > (SECONDS if position - start >= _LEAST_TRIED else _MOST_SECONDS):
                return SearchEnd(None, position + 1, position + 1 < len(self._edits))
        for position in sorted(self._timed_out):
            if time.monotonic() - began + _PATIENCE * limit > SECONDS and position != min(self._timed_out):
                break
            if repair := self._try(position, _PATIENCE * limit):
                return SearchEnd(repair, position)
        return SearchEnd(None, len(self._edits))

    def _short_limit(self) -> float | None:
        """CPU seconds for one call: little, but enough for the code as it stands to fail in its usual way.

        None if it passes here unchanged, as it may after failing in a kernel. Then any change would seem to work.
        """
        packages = packages_imported_by(self._submission.source)
        limit = _PLAIN_CPU_SECONDS if packages <= sys.stdlib_module_names else _LIBRARY_CPU_SECONDS
        while True:
            hurried = self._try_quickly(self._submission, limit)
            if any(task.id == self._task.id and task.status == "passed" for task in hurried.tasks):
                return None
            is_enough = hurried.status != "timeout" and {*hurried.notes} <= {*self._notes}  # a slow cell leaves one
            if is_enough or self._task.status == "timeout" or limit >= self._exercise.limits.cpu_seconds:
                return limit
            limit *= 5

    def _try_quickly(self, submission: Submission, cpu_seconds: float) -> Result:
        hurried = replace(self._exercise, limits=self._exercise.limits.hurried(cpu_seconds))
        job = Job(hurried, submission, first_failure=True, task=self._task.id, first_test=self._test, is_for_hint=True)
        result = self._engine.grade(job)
        if result.verdict == "passed" and not hurried.tasks:
            return self._engine.grade(job._replace(task=None, first_failure=self._must_pass_all))
        return result

    def _in_parallel(self, positions: range, limit: float) -> Iterator[tuple[int, Repair | None]]:
        running: deque[tuple[int, Future[Repair | None]]] = deque()
        executor = ThreadPoolExecutor(self._engine.jobs)
        try:
            for position in positions:
                running.append((position, executor.submit(self._try, position, limit)))
                if len(running) > 8 * self._engine.jobs:
                    first, future = running.popleft()
                    yield first, future.result()
            yield from ((position, future.result()) for position, future in running)
        finally:
            executor.shutdown(cancel_futures=True)

    def _try(self, position: int, cpu_seconds: float) -> Repair | None:
        edit, exercise, source = self._edits[position], self._exercise, self._submission.source
        change = line_change(source, edit.splice)
        changed = self._submission.with_change(change)
        if changed is None or not _is_python(changed.source):
            return None
        quick = self._try_quickly(changed, cpu_seconds)
        statuses = {task.status for task in quick.tasks if task.id in self._must_pass}
        if "timeout" in statuses and position not in self._timed_out:
            self._timed_out.append(position)
        if statuses != {"passed"}:
            return None
        # The proof is an ordinary check: every test, in its usual order and with its usual limits.
        passed = {task.id for task in self._engine.grade(Job(exercise, changed)).tasks if task.status == "passed"}
        return Repair(edit, change) if self._must_pass <= passed else None


def _called(task: TaskResult) -> str:
    return next((check.call.partition("(")[0] for check in task.checks), "")


def _is_python(source: str) -> bool:
    try:
        parse(source)
    except SyntaxError:
        return False
    return True
