"""Work out one student's grades from attempts, overrides and the late policy."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.gradebook.records import Attempt, Grade, Hold, IntegrityFlag, Lateness, Override, OverrideKind
from grader.gradebook.schedule import due_date, lateness, most_slip_days
from grader.result import AMBIGUOUS, OUTDATED, Result, Status, TaskResult, tidy, total


class GradeRules:
    """All that decides one student's grade on one exercise, apart from the engine's results."""

    def __init__(
        self,
        course: Course,
        assignment: Assignment | None,
        attempts: list[Attempt],
        history: list[Override],
        sections: Sequence[str] = (),
        teams_due: Mapping[str, datetime | None] = {},
    ) -> None:
        """`teams_due` has the dates of teammates who handed this in: their work is not late before then."""
        self.policy, self.assignment = course.late, assignment
        self.best_counts = assignment is not None and assignment.counts == "best"
        self.attempts = attempts
        withdrawn = [n for n, attempt in enumerate(attempts) if not attempt.digest and not attempt.problem]
        self.live = attempts[withdrawn[-1] + 1 :] if withdrawn else attempts
        self.standing = _not_undone(history)
        self.extension = self._latest("extension")
        self.excusal = self._latest("excusal")
        self.acceptance = self._latest("acceptance")
        self.scheduled = due_date(course, assignment, sections=sections)
        self.due = due_date(course, assignment, self.extension.time, sections) if self.extension else self.scheduled
        self.teams_due = teams_due
        self.slip_days_at_hand = self.slip_days = 0

    @property
    def has_work(self) -> bool:
        return bool(self.live) or any(override.kind == "score" for override in self.standing)

    def offer_slip_days(self, days: int) -> int:
        """How many are spent: by handing in late, whatever it scores, or what is left would show which is best."""
        self.slip_days_at_hand = days
        if days and self.has_work and not self.excusal:
            costs = [self._lateness(attempt) for attempt in self.live] or [self._lateness(None)]
            self.slip_days = max((late.slip_days for late in costs if late), default=0)
        return self.slip_days

    def grade(self, missing: Result, counts: bool = True) -> Grade:
        """The grade of the attempt that counts; `missing` is the Result of handing nothing in."""
        grades = [self._grade(attempt, attempt.result) for attempt in self.live]
        grade = self._choose(grades) if grades else self._grade(None, missing)
        if grades and grade is not grades[-1] and not grade.held:
            grade.why_this_attempt = self._why_not_the_last(grade, grades[-1])
        grade.slip_days, grade.slip_days_at_hand = self.slip_days, self.slip_days_at_hand
        return grade if counts else replace(grade, counts=False, points=None)

    def _choose(self, grades: list[Grade]) -> Grade:
        # Work sent after the cut-off does not replace work that was in time.
        grades = [grade for grade in grades if not grade.late or grade.late.percent < 100] or grades
        if not self.best_counts:
            return grades[-1]
        # The best is not known while another attempt is incomplete.
        held = [grade for grade in grades if grade.held and (grade.held != Hold.UNREADABLE or grade is grades[-1])]
        return held[-1] if held else max(reversed(grades), key=lambda grade: (not grade.held, grade.points or 0))

    def _why_not_the_last(self, chosen: Grade, last: Grade) -> str:
        own = 1 + next(n for n, attempt in enumerate(self.attempts) if attempt is chosen.attempt)
        latest = len(self.attempts)
        if last.late and last.late.percent == 100:
            return f"Attempt {own} counts: attempt {latest} came too late to earn anything."
        if chosen.points is None or last.points is None:
            return ""
        cost = f" after its {last.late.percent:g}% late penalty" if last.late and last.late.percent else ""
        others = f"attempt {latest} earns {last.points:g}{cost}"
        return f"Attempt {own} counts, as the best: it earns {chosen.points:g}, and {others}."

    def overridden(self, result: Result) -> tuple[Result, list[Override]]:
        """`result` with the instructor's scores, and the overrides that set them."""
        if result.score is None and any(task.waiting and not task.max_score for task in result.tasks):
            summed = total(result.exercise, result.suite, result.tasks)  # it may have been stored without a score
            result = replace(result, score=summed.score, status=summed.status)
        if not any(override.kind == "score" for override in self.standing):
            return result, []
        marks = [(task, self._mark_for(task)) for task in result.tasks]
        used = [mark for _, mark in marks if mark]
        if used:
            tasks = [_with_score(task, mark) if mark else task for task, mark in marks]
            summed = total(result.exercise, result.suite, tasks)
            result = replace(result, tasks=tasks, score=summed.score, status=summed.status)
        if whole := self._latest("score"):
            score, status = _score_and_status(whole, result.max_score, result.tasks)
            note = _explain(whole, f"the score for the whole exercise to {score:g}")
            return replace(result, score=score, status=status, notes=[*result.notes, note]), [*used, whole]
        return result, used

    def _grade(self, attempt: Attempt | None, machine: Result) -> Grade:
        result, used = self.overridden(machine)
        late = self._lateness(attempt) if attempt or used else None
        if attempt:  # before the arithmetic gains the score, which a student may not see yet
            attempt.time, attempt.late = self._time_of(attempt), late
        given_time = self._given_time(self.attempts[-1] if self.attempts else None)
        held = None if self.excusal else self._why_held(attempt, result, used, late)
        if attempt and attempt.flag and held == attempt.flag.reason:
            note = f"Held until the instructor accepts it: {attempt.flag.reason.words}."
            result = replace(result, status="not_graded", score=None, notes=[*result.notes, note])
        points = None if held or self.excusal else result.score
        if late and late.percent and points is not None:
            points = late.applied_to(points)
            working = f"{late.arithmetic} {result.score:g} points become {points:g}."
            late, result = replace(late, arithmetic=working), replace(result, notes=[*result.notes, working])
        if self.excusal:
            result = replace(result, notes=[*result.notes, "Excused: this does not count towards the grade."])
        return Grade(
            exercise=result.exercise,
            result=result,
            attempt=attempt,
            attempts=self.attempts,
            overrides=[
                *used,
                *self._orphans(result),
                *filter(None, [self.extension, given_time, self.excusal, self.acceptance]),
            ],
            scheduled=self.scheduled,
            due=self.due,
            late=late,
            excused=self.excusal is not None,
            held=held,
            points=points,
            move=None,
            exported=None,
        )

    def _orphans(self, result: Result) -> list[Override]:
        """Scores for tasks that the exercise no longer has, kept in sight until they are undone."""
        latest = {override.task: override for override in self.standing if override.task}
        return [override for id, override in latest.items() if all(task.id != id for task in result.tasks)]

    def _given_time(self, attempt: Attempt | None) -> Override | None:
        """A time is for the work that was latest when it was given, and for later work that says nothing."""
        for override in reversed(self.standing):
            if override.kind != "handed_in":
                continue
            before = [other for other in self.attempts if other.received <= override.at]
            if attempt is None or (before and attempt is before[-1]):
                return override
            if attempt.received > override.at and not attempt.handed_in and not attempt.marked_late:
                return override
        return None

    def _time_of(self, attempt: Attempt | None) -> datetime | None:
        given = self._given_time(attempt)
        return given.time if given else attempt.handed_in if attempt else None

    def _lateness(self, attempt: Attempt | None) -> Lateness | None:
        handed_in = self._time_of(attempt)
        if self.policy and self.due and (handed_in or (attempt and attempt.marked_late)):
            senders_due = self.teams_due.get(attempt.sent_by) if attempt else None
            return lateness(self.policy, max(self.due, senders_due or self.due), handed_in, self.slip_days_at_hand)
        return None

    def _why_held(
        self, attempt: Attempt | None, result: Result, scores: list[Override], late: Lateness | None
    ) -> Hold | None:
        scored = {override.task for override in scores}
        scored_by_hand = None in scored or (scored and scored >= {task.id for task in result.tasks})
        if attempt and attempt.problem and not scored_by_hand:
            return Hold.UNREADABLE
        if (flag := self._flag(attempt)) and not scored_by_hand:
            return flag.reason
        if result.score is None:
            if any(task.cause == OUTDATED and task.score is None for task in result.tasks):
                return Hold.QUESTION_GONE
            if result.verdict == "not_graded":
                return Hold.NOT_GRADED
            is_unclear = any(task.waiting and task.cause == AMBIGUOUS for task in result.tasks)
            return Hold.UNCLEAR_ANSWER if is_unclear else Hold.UNMARKED
        return Hold.NO_TIME if late and late.days is None and self.policy and self.policy.costs else None

    def _flag(self, attempt: Attempt | None) -> IntegrityFlag | None:
        """Accepting covers the work that was there to look at, and none that comes later."""
        if attempt is None or (self.acceptance and attempt.received <= self.acceptance.at):
            return None
        return attempt.flag

    def _latest(self, kind: OverrideKind) -> Override | None:
        return next((o for o in reversed(self.standing) if o.kind == kind and o.task is None), None)

    def _mark_for(self, task: TaskResult) -> Override | None:
        """Marks for a written answer hold for that text and those plots only; any other score holds for the task."""
        for override in reversed(self.standing):
            if override.task == task.id:
                then = self._task_at(override)
                written = task.waiting or (then is not None and then.waiting)
                if not written or (then and (then.answer, then.evidence) == (task.answer, task.evidence)):
                    return override
        return None

    def _task_at(self, override: Override) -> TaskResult | None:
        tasks = [t for attempt in self.attempts if attempt.id == override.attempt for t in attempt.result.tasks]
        return next((task for task in tasks if task.id == override.task), None)


def extension_in_force(history: list[Override]) -> datetime | None:
    """From one student's overrides on one exercise."""
    return next((o.time for o in reversed(_not_undone(history)) if o.kind == "extension"), None)


def by_assignment(rules: Mapping[str, GradeRules]) -> list[dict[str, GradeRules]]:
    """An exercise that is in no assignment stands alone."""
    groups: dict[tuple[str, str], dict[str, GradeRules]] = {}
    for id, one in rules.items():
        groups.setdefault((one.assignment.id, "") if one.assignment else ("", id), {})[id] = one
    return list(groups.values())


def spend_slip_days(course: Course, rules: Mapping[str, GradeRules]) -> int:
    """In the order of the due dates; a day covers a whole assignment. Returns how many are left."""
    left = course.late.slip_days if course.late else 0
    if not left:
        return 0
    dated = [[one for one in group.values() if one.due] for group in by_assignment(rules)]
    for group in sorted(filter(None, dated), key=lambda group: min(one.due for one in group if one.due)):
        at_hand = min(left, most_slip_days(course.late, group[0].assignment))
        left -= max(one.offer_slip_days(at_hand) for one in group)
    return left


def _not_undone(history: list[Override]) -> list[Override]:
    standing: list[Override] = []
    for override in history:
        if override.undo:
            standing = [o for o in standing if (o.kind, o.task) != (override.kind, override.task)]
        else:
            standing.append(override)
    return standing


def _with_score(task: TaskResult, override: Override) -> TaskResult:
    score, status = _score_and_status(override, task.max_score, [task])
    note = override.reason if override.mark else _explain(override, f"this score to {score:g}")
    if status == "passed":
        task = replace(task, mistake=None, advice="", pictures=[])
    feedback = f"{task.feedback}\n{note}" if task.feedback and status == "failed" and not task.waiting else note
    return replace(task, score=score, status=status, feedback=feedback, waiting=False)


def _score_and_status(override: Override, max_score: float, tasks: list[TaskResult]) -> tuple[float, Status]:
    score = override.score or 0
    if all(task.max_score for task in tasks):  # else there may be extra credit
        score = min(score, max_score)  # the points may have been lowered since
    return tidy(score), "passed" if score >= max_score else "failed"


def _explain(override: Override, what: str) -> str:
    return f"The teaching staff set {what}" + (f": {override.reason}" if override.reason else ".")
