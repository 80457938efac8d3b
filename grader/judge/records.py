"""What one run of a suite leaves behind."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from grader.result import Picture, Status
from grader.sandbox.host.reply_policy import RunProfile


class Answer(Struct, array_like=True):
    """One call's answer, in brief."""

    call: str
    shown: str
    summary: Any  # see `feedback.summaries`


class Outcome(Struct):
    """One test."""

    key: str  # the same for everyone, even where a test's name comes from the student's values
    name: str
    task: str | None
    status: Status | Literal["skipped"] = "passed"
    problem: str = ""  # the feedback
    cause: str = ""
    details: str = ""  # see `Explanation`
    compared: tuple[Any, Any] | None = None
    raised: str = ""  # the type of the exception, if `got` is one
    call: str = ""
    got: str = ""
    expected: str = ""
    where: str = ""  # the suite's file and line that failed; for the author, and to tell failures apart
    answers: list[Answer] = []
    evidence: str = ""  # see `feedback.evidence`
    names: list[str] = []  # of the student's, that the test called
    pictures: list[Picture] = []
    has_run: bool = True  # False for one that fails untried, as after a timeout in its task
    reads: list[str] = []  # the names that it looked up, or that its code mentions
    skips: int = 0
    requests: int = 0
    weight: float = 1  # of its task's points, where the task gives partial credit
    share: float | None = None  # of its own points, where the test itself says how much was earned
    recorded: list[str] = []  # by the reference, for a test that expects of students whatever it gave
    chance: dict[str, bytes] = {}  # the states of the reference's generators as a master's test began

    @property
    def function(self) -> str:
        """The name in `call`, without its arguments."""
        return self.call.partition("(")[0]


class Run(Struct):
    tests: list[Outcome] = []
    fault: str = ""  # why the suite cannot grade anyone
    notes: list[str] = []
    profile: RunProfile = field(default_factory=RunProfile)
    exports: list[tuple[str, str, str]] = []  # see `inspection.public_names`
    lacks: set[str] = set()  # names that the suite asked for in vain
    absent_packages: set[str] = set()  # whose import failed, says the child
    authors_texts: set[str] = set()  # see `runner.text_origin`
    failed_in_judge: list[str] = []  # installed libraries that the suite could not import
    rewritten: set[str] = set()  # the course's files that the code changed, and the suite then read
    suspected_faults: set[str] = set()  # what the machine may have caused: see `machine.run_until_sure`

    @property
    def is_worth_keeping(self) -> bool:
        """Not if an import failed, as the machine may be mended."""
        return not (self.absent_packages or self.failed_in_judge)

    @property
    def has_failures(self) -> bool:
        return bool(self.fault) or any(test.status not in ("passed", "skipped") for test in self.tests)


Baseline = Run  # the reference's run


def names_used_by(tests: list[Outcome]) -> set[str]:
    return {name for test in tests for name in test.names}


def encode_record(record: Struct | bool) -> bytes:
    try:
        return msgspec.msgpack.encode(record)
    except UnicodeEncodeError:  # half a surrogate pair, somewhere in a student's text
        return msgspec.msgpack.encode(_with_whole_text(msgspec.to_builtins(record)))


def _with_whole_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_whole_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_whole_text(item) for item in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
