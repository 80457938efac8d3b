"""What the command and its judges say to each other."""

from typing import Literal

from msgspec import Struct

from grader.course.model import Exercise
from grader.result import Status, Suite
from grader.sandbox.forking import Forking
from grader.submissions.submission import Submission


class Setup(Struct):
    """The warm process's first message. Templates inherit it, so it holds names and paths only."""

    command_pid: int
    folder: str
    cache: str
    for_judges: list[str]  # libraries to preload
    for_children: list[list[str]]  # the likeliest choices: a head start, which no child can see
    packages: list[str]
    public: list[str]
    secrets: list[str]
    student_uid: int | None
    forking: Forking
    probe: bool
    more_judges: list[tuple[int, int]] = []  # a read and a write descriptor for each after the first


class Request(Struct):
    """Sent as a pickle, after the Course. The reply is msgpack: a Result, a Baseline or ShownCalls.

    "prepare" takes one step, and replies whether there are more.
    """

    kind: Literal["grade", "uniform", "baseline", "prepare", "show"]
    exercise: Exercise
    suite: Suite
    fingerprint: str
    submission: Submission | None = None
    until_failure: bool = False
    status: Status = "missing"
    message: str = ""
    task: str | None = None
    first_test: str | None = None
    is_for_hint: bool = False
    calls: list[str] = []


class ShownCalls(Struct):
    answers: dict[str, str | None] = {}  # by the text of the call; None where it failed
