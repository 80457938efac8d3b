"""What a learner has passed and missed, and which lessons and hints they have seen."""

from msgspec import Struct

from grader.result import Result, Status, Suite
from grader.study.state_file import State


class LastCheck(Struct):
    status: Status  # leaving aside written answers that wait for a person
    suite: Suite
    score: float
    max_score: float
    open_tasks: list[str]  # not passed yet, in order
    digest: str  # of the file that was checked

    @classmethod
    def of(cls, result: Result, digest: str) -> "LastCheck":
        marked = [task for task in result.tasks if not task.waiting]
        score, max_score = sum(task.score or 0 for task in marked), sum(task.max_score for task in marked)
        open_tasks = [task.id for task in marked if task.status != "passed"]
        return cls(result.verdict, result.suite, score, max_score, open_tasks, digest)


class LastSearch(Struct):
    """How far `hint` got with the changes to one version of a file."""

    digest: str
    task: str
    position: int = 0
    found: bool = False


class Progress(State):
    checks: dict[str, LastCheck] = {}  # by exercise id
    hints_seen: dict[str, dict[str, int]] = {}  # by exercise id, then task id
    latest: str | None = None  # the exercise that was checked last
    searches: dict[str, LastSearch] = {}  # by exercise id
    lessons_read: set[str] = set()
    missed: dict[str, set[str]] = {}  # by quiz id: the questions got wrong, until they are got right in a review

    def status(self, id: str) -> Status:
        return self.checks[id].status if id in self.checks else "not_started"

    def finished(self, id: str) -> bool:
        return self.status(id) == "passed"
