"""What a learner has passed and which hints they have seen."""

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


class Progress(State):
    checks: dict[str, LastCheck] = {}  # by exercise id
    hints_seen: dict[str, dict[str, int]] = {}  # by exercise id, then task id
    latest: str | None = None  # the exercise that was checked last

    def status(self, id: str) -> Status:
        return self.checks[id].status if id in self.checks else "not_started"

    def finished(self, id: str) -> bool:
        return self.status(id) == "passed"
