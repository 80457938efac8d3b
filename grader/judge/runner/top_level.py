"""The judge's side of running a file's top level: the clock, what a new child must skip, and what went wrong."""

import contextlib
import os
import signal
from collections.abc import Collection, Iterator
from typing import Any

from msgspec import msgpack

from grader.course.model import Exercise
from grader.judge.feedback.causes import NO_CAUSE, SYNTAX_ERROR, Cause
from grader.judge.feedback.describe import clean
from grader.judge.feedback.explain import Explanation, error_at, limit_text, quote_lines
from grader.judge.records import Outcome
from grader.notebooks.master import Seed
from grader.result import NOT_REACHED
from grader.sandbox.host.connection import Connection
from grader.sandbox.host.errors import Stopped
from grader.sandbox.host.meter import Allowance, Breach, Stopwatch
from grader.sandbox.messages import LoadPlan, RunExtent, StatementProblem, Step
from grader.submissions.submission import Submission

_SCRATCH_SHARE = 0.25  # of the file's budget, and on top of it
_MOST_SIGNALS = 15  # a statement that outlasts these is deep in a library, and costs the child
_MOST_PROBLEMS = 1000
_EARLIER = "An earlier line failed. "
_GO_ON = ("", "", b"")  # in place of a file's name, its source and its plan
# A lost child means a replay. After so many, scratch work is left out, then all but definitions, then the file.
_LOST_BEFORE_ONLY_NEEDED, _LOST_BEFORE_ONLY_DEFINITIONS, _MOST_LOST = 4, 12, 16


class TopLevelLoader:
    """One for each submission. It remembers what went wrong, so that a new child skips the same statements."""

    def __init__(self, exercise: Exercise, submission: Submission, asked: Collection[str]) -> None:
        self._exercise, self._limits, self._submission = exercise, exercise.limits, submission
        self._asked = sorted(name for name in asked if name in submission.source or name == "_")
        self.broken: Explanation | None = None  # why nothing of the file can be graded
        self._extent = RunExtent()
        self._seed: tuple[int, str | None] | None = None
        self.shares_chance = False
        self._problems: dict[tuple[str, Step], StatementProblem] = {}
        self._stops: dict[Step, Stopped] = {}
        self._skipped: set[Step] = set()
        self._lost_children = self._signals = 0
        self._current: tuple[int, Step, int] | None = None  # the position in the file, the statement, its line
        self._clock, self._scratch_seconds = Stopwatch(), 0.0

    def aim_at(self, asked: Collection[str], seed: Seed | None) -> None:
        """For a notebook that is checked at several places: the names that the next one needs."""
        self._extent.asked = sorted(set(asked).intersection(self._asked))
        self._seed = (seed.value, seed.variable) if seed else None

    def open(self, connection: Connection, until_line: int | None = None) -> tuple[Any, Any]:
        """Run the file from its top. Gives a proxy of its module, or None, and the module's public names."""
        submission = self._submission
        helpers = [name for name in submission.helpers if name.endswith(".py")]
        plan = LoadPlan(self._exercise.id, self._asked, submission.is_notebook, helpers, list(self._skipped))
        plan.cells, plan.seed = [line for line, _ in submission.cells], self._seed
        plan.shares_chance = self.shares_chance
        # The child stops itself between statements. This is for one that does not.
        spare = self._limits.for_file * (1 + _SCRATCH_SHARE) / self._limits.cpu_seconds + 4
        self._clock = Stopwatch(Allowance(self._limits.cpu_seconds * spare, self._limits.wall * spare))
        self._current = None
        opening = str(connection.scratch.untouched_source), submission.source, msgpack.encode(plan)
        return self.run_until(connection, until_line, opening)

    def run_until(
        self, connection: Connection, line: int | None, opening: tuple[str, str, bytes] = _GO_ON
    ) -> tuple[Any, Any]:
        """Go on to just before a line of the source, or with None to where the exercise is checked."""
        self._extent.until_line = line
        try:
            with self._on_own_clock(connection):
                while True:
                    request = *opening, msgpack.encode(self._extent)
                    module, problems, exports = connection.ask("load", None, request)
                    self.add_problems(problems, is_fatal=module is None)
                    if exports is not None:
                        return module, [(str(name), str(home), str(there)) for name, home, there in exports[:5000]]
                    opening = _GO_ON
                    self._apply_time_budget()
        except Stopped as stop:
            self._lose_child(stop)
            raise
        except (Exception, SystemExit):
            self._lose_child(unreadable := connection.stop("garbage"))
            raise unreadable from None

    @contextlib.contextmanager
    def _on_own_clock(self, connection: Connection) -> Iterator[None]:
        """The time is the file's, and not that of the test that happens to import it."""
        meter = connection.meter
        of_test, meter.test = meter.test, self._clock
        try:
            yield
        finally:
            meter.test = of_test

    def _apply_time_budget(self) -> None:
        extent, limits = self._extent, self._limits
        cpu, wall = self._clock.used
        spent = max(cpu, wall * limits.cpu_seconds / limits.wall)
        following = self._current[0] + 1 if self._current else 0
        if following <= extent.only_needed_from:
            self._scratch_seconds = spent
            if spent > limits.for_file * _SCRATCH_SHARE:
                extent.only_needed_from = following
        elif spent - self._scratch_seconds > limits.for_file:
            extent.only_definitions_from = min(extent.only_definitions_from, following)

    def begin_statement(self, connection: Connection, position: int, step: Step, line: int) -> None:
        connection.meter.call.reset(Allowance(self._limits.cpu_seconds, self._limits.wall))
        self._current, self._signals = (position, step, line), 0

    def interrupt(self, pid: int, breach: Breach) -> bool:
        """Ask the child to give up a slow statement, and say whether it may live. The polling thread calls this."""
        current = self._current
        if not (current and breach.scope == "call" and breach.seconds and hasattr(signal, "SIGUSR2")):
            return False
        if not self._signals:
            self._stops.setdefault(current[1], Stopped(*breach))
        self._signals += 1
        with contextlib.suppress(OSError):
            os.kill(pid, signal.SIGUSR2)
        return self._signals <= _MOST_SIGNALS

    def _lose_child(self, stop: Stopped) -> None:
        self._lost_children += 1
        if not self._current or self._lost_children >= _MOST_LOST:
            status = "timeout" if stop.seconds else "error"
            self.broken = Explanation(status, f"Your file {limit_text(stop, self._limits)}")  # type: ignore[arg-type]
            return
        (position, step, _), extent = self._current, self._extent
        self._stops[step] = stop
        self._skipped.add(step)
        if self._lost_children >= _LOST_BEFORE_ONLY_NEEDED:
            extent.only_needed_from = min(extent.only_needed_from, position)
        if self._lost_children >= _LOST_BEFORE_ONLY_DEFINITIONS or stop.scope != "call":
            extent.only_definitions_from = min(extent.only_definitions_from, position)

    def add_problems(self, reported: Any, is_fatal: bool = False) -> None:
        for kind, file, number, line, name, text, victims in reported[:_MOST_PROBLEMS]:
            problem = StatementProblem(
                kind, str(file), int(number), int(line), str(name), str(text), tuple(map(str, victims))
            )
            step = Step(problem.file, problem.number)
            if is_fatal:
                text = f"Python cannot read your file. {self._describe(problem)}"
                self.broken = Explanation("error", text, cause=SYNTAX_ERROR).because(self._cause_of(problem), "\n")
            elif kind == "stopped" and step not in self._stops:
                continue
            elif len(self._problems) < _MOST_PROBLEMS or kind == NOT_REACHED and victims:
                self._problems[str(kind), step] = problem
            if kind == "stopped":
                self._skipped.add(step)

    def explain_missing(self, name: str) -> Explanation | None:
        """Why the file lacks a name, if its statement is known to have gone wrong."""
        for problem in reversed(self._problems.values()):
            if (problem.name == name or (not problem.name and self._unpacks(problem, name))) and not problem.file:
                status = "timeout" if self._was_too_slow(problem) else "error"
                first = self._first_failure(self._first_behind(name) or problem)
                text = f"{name} could not be defined. {_EARLIER * (first is not problem)}{self._describe(first)}"
                return Explanation(status, text).because(self._cause_of(first), "\n")  # type: ignore[arg-type]
        return self.broken

    def _unpacks(self, problem: StatementProblem, name: str) -> bool:
        names, sign, _ = (self._submission.text_at(problem.line) or "").partition("=")
        return bool(sign) and name in map(str.strip, names.split(","))

    def _first_behind(self, name: str) -> StatementProblem | None:
        """What fails after a line that the name rests on has failed, such as a fit, fails for that."""
        failed = (problem for problem in self._problems.values() if problem.kind == "failed" and not problem.file)
        return next((problem for problem in failed if name in problem.victims), None)

    def _first_failure(self, problem: StatementProblem) -> StatementProblem:
        """Follow a NameError back to the line that failed to define the name."""
        problems = list(self._problems.values())
        for earlier in reversed(problems[: problems.index(problem)]):
            if earlier.kind == "failed" and _lacks_name_of(earlier, problem.text):
                problem = earlier
        return problem

    def _cause_of(self, problem: StatementProblem) -> Cause:
        if problem.kind != "failed":
            return NO_CAUSE
        return error_at(self._submission, clean(problem.text), 0 if problem.file else problem.line)

    def review(self, tests: list[Outcome]) -> tuple[list[str], list[str]]:
        """Mark as `timeout` the tests that lacked time. Gives the notes on failed tests, and the rest."""
        costly: dict[StatementProblem, None] = {}
        for test in (test for test in tests if self._problems and test.status not in ("passed", "skipped")):
            used = {*test.names, *(answer.call for answer in test.answers)}
            behind = [p for p in self._problems.values() if not used or not used.isdisjoint(p.victims)]
            if test.status != "not_started" or not self._exercise.has_master:
                costly |= dict.fromkeys(problem for problem in behind if problem.victims)
            if test.status in ("not_graded", "not_started"):
                continue
            if unreached := next((problem for problem in behind if problem.kind == NOT_REACHED), None):
                test.status, test.problem, test.cause = "timeout", self._describe(unreached), NOT_REACHED
            elif test.raised == "NameError" and (slow := next(filter(self._was_too_slow, behind), None)):
                test.status, test.problem = "timeout", f"{test.problem}\n{self._note(slow)}"
                test.cause = "time_limit"
            elif failed := next((p for p in behind if p.kind == "failed" and _lacks_name_of(p, test.got)), None):
                cause = self._cause_of(failed := self._first_failure(failed))
                text = f"{test.call} needs {failed.name}. {_EARLIER}{self._describe(failed)}\n{cause.text}"
                test.problem, test.cause = text.strip(), cause.code
        first = [problem for problem in self._problems.values() if problem in costly]
        # In a master's copy, lines fail on purpose, and below each question that is not answered yet.
        unsaid = (NOT_REACHED, "failed") if self._exercise.has_master else (NOT_REACHED,)
        others = [p for p in self._problems.values() if p not in costly and p.kind not in unsaid]
        explained = [f"{self._note(problem)}\n{self._cause_of(problem).text}".strip() for problem in first[:1]]
        return explained + [self._note(problem) for problem in first[1:50]], [
            self._note(problem) for problem in others[:50]
        ]

    def _was_too_slow(self, problem: StatementProblem) -> bool:
        return problem.kind == "stopped" and bool(self._stops[Step(problem.file, problem.number)].seconds)

    def _note(self, problem: StatementProblem) -> str:
        start = "This line failed and was skipped; the rest was graded. " if problem.kind == "failed" else ""
        return start + self._describe(problem)

    def _describe(self, problem: StatementProblem) -> str:
        if problem.kind == "stopped":
            stop = self._stops[Step(problem.file, problem.number)]
            text = f"This statement was skipped: it {limit_text(stop, self._limits)}"
        elif problem.kind == NOT_REACHED:
            text = f"Your file used up its time (limit: {self._limits.for_file:g} s in all) before this line could run."
        else:
            text = clean(problem.text)
        if not problem.file:
            return text + quote_lines(self._submission, [problem.line])
        helper = self._submission.helpers.get(problem.file, b"") if problem.file.endswith(".py") else b""
        quoted = quote_lines(Submission(helper.decode(errors="replace"), problem.file), [problem.line])
        return text + (quoted if helper else f"\n  {clean(problem.file, 100)}")


def _lacks_name_of(problem: StatementProblem, error: str) -> bool:
    return bool(problem.name) and error.startswith(f"NameError: name '{problem.name}'")
