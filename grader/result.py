"""The Result: the only thing that grading hands on, and what of it a student may see while work is open."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Status = Literal["passed", "failed", "not_started", "error", "timeout", "missing", "not_graded"]
Suite = Literal["hidden", "public"]

# Logic tests these codes, never the words that people read. First, for `TaskResult.cause`:
NOT_REACHED = "not_reached"  # the file's time ran out before what the task rests on
AMBIGUOUS = "ambiguous"  # a quiz answer has no single meaning, and is right under one reading
OUTDATED = "outdated"  # the quiz no longer has the question as the answer sheet records it
NOT_WRITTEN = "not_written"  # still as the stub has it
MISTAKE = "mistake"  # the answers are those of a mistake that the author listed
FORBIDDEN = "forbidden"  # the code breaks a rule of `do_not_use`
# For `Result.note_codes`:
REDRAWN = "redrawn"  # the answer sheet has other questions than its variant draws today


class Line(Struct, omit_defaults=True):
    label: str
    x: list[float]
    y: list[float]
    dots: bool = False


class Chart(Struct, tag="chart", omit_defaults=True):
    title: str
    lines: list[Line]
    xlabel: str = ""
    ylabel: str = ""


class Grid(Struct, tag="grid"):
    """A small table, such as a confusion matrix, beside the expected one."""

    title: str
    rows: list[str]
    columns: list[str]
    yours: list[list[float]]
    expected: list[list[float]]


Picture = Chart | Grid


class Check(Struct, omit_defaults=True):
    """One test of a task, as evidence in a dispute."""

    name: str
    status: Status | Literal["not_run"]
    call: str = ""
    got: str = ""
    expected: str = ""


class TaskResult(Struct, omit_defaults=True):
    id: str
    status: Status
    score: float | None
    max_score: float
    feedback: str  # plain text; starts with `advice` when a mistake is named
    mistake: str | None
    advice: str = ""  # the named mistake's message: the author's words only
    answer: str = ""  # equal for students who gave the same wrong answer; in a quiz, the answer as read
    waiting: bool = False  # a written answer that a person has yet to mark
    checks: list[Check] = []
    pictures: list[Picture] = []
    cause: str = ""  # a short code for why it did not pass; none where the feedback only says what differs
    # A cause and its words that owe nothing to a run on hidden inputs, so that they may be shown while work is open.
    open_cause: str = ""
    open_feedback: str = ""
    cells: list[int] = []  # of the student's notebook, from 1: the answer that a person marks
    evidence: str = ""  # a digest of the whole answer, where it is wrong or waits; "" if it cannot be known
    mistakes: dict[str, str] = {}  # where an answer makes several: each one's advice, by name
    extra: float = 0  # for extra credit, the points on offer; `max_score` is then 0

    @property
    def points_on_offer(self) -> float:
        return self.max_score or self.extra


class Result(Struct, omit_defaults=True):
    exercise: str
    suite: Suite
    status: Status
    score: float | None
    max_score: float
    tasks: list[TaskResult]
    notes: list[str] = []  # about the file as a whole
    student: str | None = None
    variant: str | None = None  # the quiz variant that the answer sheet records
    note_codes: list[str] = []  # for those notes that logic depends on

    @property
    def verdict(self) -> Status:
        """The status, leaving aside written answers that wait for a person."""
        if not any(task.waiting for task in self.tasks):
            return self.status
        return overall_status([task for task in self.tasks if not task.waiting])

    @property
    def is_perfect(self) -> bool:
        """Whether it passed, and its extra credit too."""
        return all(task.status == "passed" or task.waiting for task in self.tasks)

    def while_open(self, runs_code: bool, declared_tasks: Container[str]) -> "Result | None":
        """All that a student may see while they can still hand in, on the server and on Gradescope alike.

        Of a quiz, nothing: even its total gives the key away, to someone who changes one answer at a time.
        Of code, nothing that it produced after a hidden input, which it could carry out.
        """
        if not runs_code:
            return None
        cases: Counter[str] = Counter()
        tasks = []
        for t in self.tasks:
            # A task that is one test has the test's name, and test_odds[0.2-0.25] holds an input and its answer.
            name, bracket, _ = t.id.partition("[")
            cases[name] += bool(bracket)
            id = f"{name}[case {cases[name]}]" if bracket and t.id not in declared_tasks else t.id
            feedback, cause = f"{t.advice}\n{t.open_feedback}".strip(), MISTAKE if t.mistake else t.open_cause
            tasks.append(TaskResult(id, t.status, t.score, t.max_score, feedback, t.mistake, t.advice, cause=cause))
            tasks[-1].extra, tasks[-1].waiting = t.extra, t.waiting
        return replace(self, tasks=tasks, notes=[], note_codes=[])


def overall_status(tasks: Sequence[TaskResult]) -> Status:
    statuses = {task.status for task in tasks}
    if "not_graded" in statuses:
        return "not_graded"
    if {task.status for task in tasks if not task.extra} == {"passed"}:
        return "passed"
    if len(statuses) == 1:
        return statuses.pop()
    if "timeout" in statuses:
        return "timeout"
    return "failed" if statuses else "passed"


def digest_of(*parts: str | bytes) -> str:
    """For `TaskResult.evidence`."""
    hashes = (hashlib.sha256(p if isinstance(p, bytes) else p.encode(errors="replace")).digest() for p in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:32]


def tidy(points: float) -> float:
    """Whole points as an int, so that they print as 8, not 8.0."""
    points = round(points, 6)
    return int(points) if points == int(points) else points


def unscored(id: str, points: float, status: Status, feedback: str, advice: str = "") -> TaskResult:
    """A task that earns nothing. One that is not graded has no score, which is not a zero."""
    return TaskResult(id, status, None if status == "not_graded" else 0, tidy(points), feedback, None, advice)


def uniform(exercise: str, suite: Suite, points: Iterable[tuple[str, float]], status: Status, message: str) -> Result:
    """A Result that says the same of every task, as for a file that is missing. `points` has each task's id."""
    tasks = [unscored(id, most, status, message) for id, most in points]
    return total(exercise, suite, tasks or [unscored(exercise, 0, status, message)])


def total(exercise: str, suite: Suite, tasks: list[TaskResult], notes: Sequence[str] = ()) -> Result:
    """Add up. A task that is not graded leaves the whole without a score, unless it is worth 0 and waits."""
    status = overall_status([task for task in tasks if task.max_score or not task.waiting])
    score = None if status == "not_graded" else tidy(sum(task.score or 0 for task in tasks))
    return Result(exercise, suite, status, score, tidy(sum(t.max_score for t in tasks)), tasks, list(notes))
