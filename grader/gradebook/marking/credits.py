"""Partial credit for everyone who gives one wrong answer, now or later."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from msgspec import msgpack
from msgspec.structs import replace

from grader.gradebook.actions import note_action
from grader.gradebook.database import Database
from grader.gradebook.records import Attempt, SharedCredit
from grader.result import FORBIDDEN, Result, TaskResult, tidy, total
from grader.words import plural

_credit = msgpack.Decoder(SharedCredit).decode


def give_credit(
    database: Database, credit: SharedCredit, group: Mapping[str, int], reach: Collection[str] = ()
) -> None:
    """`group` has each member's attempt. `reach` has the students who may inherit, unless it is for everyone."""
    with database.writing() as db:
        id = db.execute("INSERT INTO credits VALUES (NULL, ?)", [msgpack.encode(credit)]).lastrowid
        rows = [(student, id, group.get(student)) for student in {*group, *reach}]
        db.executemany("INSERT INTO credited VALUES (?, ?, ?)", rows)
        note_action(database, credit.by, f"{credit.describe()}, for {plural(len(group), 'student')}")


def credits_after(database: Database, id: int = 0) -> dict[int, SharedCredit]:
    with database.reading() as db:
        rows = db.execute("SELECT id, credit FROM credits WHERE id > ? ORDER BY id", [id])
        return {id: _credit(packed) for id, packed in rows}


class CreditRules:
    """Which credit each attempt gets."""

    def __init__(self, database: Database, hides: Callable[[str], bool] | None = None) -> None:
        """`hides` says whether an exercise is read as if no one had given any."""
        self._database = database
        self._by_task = defaultdict[tuple[str, str], list[tuple[int, SharedCredit]]](list)  # the latest first
        for id, credit in reversed(credits_after(database).items()):
            if not (hides and hides(credit.exercise)):
                self._by_task[credit.exercise, credit.task].append((id, credit))

    def apply(self, attempts: Mapping[tuple[str, str], list[Attempt]]) -> None:
        """Raise the scores of attempts, which are listed by (student, exercise)."""
        for (student, _), own in attempts.items():
            for attempt in own:
                attempt.credits = self._found(student, attempt.id, attempt.result)
                attempt.result = _with_credits(attempt.result, attempt.credits)

    def applied_to(self, result: Result, student: str, attempt: int) -> Result:
        return _with_credits(result, self._found(student, attempt, result))

    def _found(self, student: str, attempt: int, result: Result) -> list[SharedCredit]:
        # "failed" is a wrong answer. A crash, a timeout and work not started have other statuses.
        wrong = [task for task in result.tasks if (result.exercise, task.id) in self._by_task and task.evidence]
        wrong = [task for task in wrong if task.status == "failed" and task.cause != FORBIDDEN]
        if not wrong:
            return []
        with self._database.reading() as db:
            credited = dict(db.execute("SELECT credit, attempt FROM credited WHERE student = ?", [student]))
        found = []
        for task in wrong:
            for id, credit in self._by_task[result.exercise, task.id]:
                inherits = credit.evidence == task.evidence and (credit.is_for_everyone or id in credited)
                # The group's own attempts keep it when an edited suite asks other things of them.
                if inherits or credited.get(id) == attempt:
                    found += [credit] if credit.score is not None else []
                    break
        return found


def _with_credits(result: Result, credits: list[SharedCredit]) -> Result:
    if not credits:
        return result
    by_task = {credit.task: credit for credit in credits}
    tasks = [_with_credit(task, by_task[task.id]) if task.id in by_task else task for task in result.tasks]
    summed = total(result.exercise, result.suite, tasks)
    return replace(result, tasks=tasks, score=summed.score, status=summed.status)


def _with_credit(task: TaskResult, credit: SharedCredit) -> TaskResult:
    """It never takes away what the tests gave."""
    score = tidy(max(min(credit.score or 0, task.points_on_offer), task.score or 0))
    note = f"The staff gave this answer {score:g} of {task.points_on_offer:g}: {credit.comment}"
    status = "passed" if score >= task.points_on_offer else task.status
    return replace(task, score=score, status=status, feedback=f"{task.feedback}\n{note}".strip())
