"""Which tasks an exercise has, and the words for one that is not graded."""

from typing import NamedTuple

from grader.course.model import Exercise
from grader.judge.records import Outcome
from grader.result import Suite, TaskResult, tidy


class TaskTests(NamedTuple):
    id: str
    points: float
    tests: list[Outcome]
    partial: bool = False
    manual: bool = False
    extra: bool = False

    def with_credit(self, result: TaskResult) -> TaskResult:
        """Its result, with extra credit kept out of the total, and partial credit put into words."""
        if result.status != "passed" and result.score:
            passed = f"{sum(check.status == 'passed' for check in result.checks)} of {len(result.checks)}"
            earned = f"{tidy(round(result.score, 2))} of {tidy(round(self.points, 2))} points"
            result.feedback = f"{result.feedback}\nPartial credit: {earned}, with {passed} checks passed.".strip()
        if self.extra:
            result.max_score, result.extra = 0, self.points
        return result


def group_by_task(exercise: Exercise, suite: Suite, tests: list[Outcome]) -> list[TaskTests]:
    """The exercise's tasks; then each test that joins none, which is worth a point if there are no tasks."""
    tasks = [
        TaskTests(one.id, tidy(one.points), [t for t in tests if t.task == one.id], one.partial, one.manual, one.extra)
        for one in exercise.tasks
    ]
    known = {task.id for task in tasks}
    loose = [TaskTests(test.name, 0 if tasks else 1, [test]) for test in tests if test.task not in known]
    return [task for task in tasks if task.tests or task.manual or suite == "hidden"] + loose


def points_earned(task: TaskTests, own: list[Outcome]) -> float:
    """By a task that has not passed in full."""
    whole = sum(test.weight for test in own)
    if not (task.partial and whole):
        return 0
    earned = sum(test.weight * (test.status == "passed" or test.share or 0) for test in own)
    return tidy(task.points * earned / whole)


def machines_fault(problem: str) -> str:
    return f"Not graded, through no fault of yours: {problem}"


def authors_fault(problem: str) -> str:
    return f"Not graded, through no fault of yours. For the author: {problem}"
