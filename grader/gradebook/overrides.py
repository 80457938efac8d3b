"""Check an instructor's decisions against the gradebook, and turn them into overrides."""

import getpass
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grader.course.model import did_you_mean
from grader.course.times import END_OF_DAY, now, read_time
from grader.errors import UserError
from grader.gradebook.marking.rubrics import Rubric, Rubrics, within_limit
from grader.gradebook.marking.scoring import new_mark, with_mark
from grader.gradebook.records import Attempt, Grade, Gradebook, Override, OverrideKind, StudentRecord, show_time
from grader.gradebook.schedule import days_after, on_course_clock, place_deadline
from grader.submissions.roster import Roster
from grader.words import a_few

_SCORE = re.compile(r"((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:E[-+]\d\d?)?)(?:\s*/\s*(\d+(?:[.,]\d*)?))?")
_PERIOD = re.compile(r"\+?\s*(\d{1,3})\s*(w|weeks?|d|days?|h|hrs?|hours?)", re.IGNORECASE)


class Decision(Struct, kw_only=True):
    """As typed on the command line, in a row of a spreadsheet or in a form."""

    student: str
    exercise: str = ""
    task: str = ""
    score: str = ""
    extension: str = ""
    handed_in: str = ""
    excuse: bool = False
    accept: bool = False
    undo: OverrideKind | None = None
    reason: str = ""
    rubric: str = ""  # the letters of its items
    attempt: str = ""  # the id of the one whose answer was read. Default: the one that counts

    @property
    def is_blank(self) -> bool:
        changes = self.score, self.rubric, self.extension, self.handed_in, self.excuse, self.accept, self.undo
        return not any(changes)


class Decisions:
    """Collects overrides, so that a sheet with one bad row changes nothing."""

    def __init__(
        self, book: Gradebook, roster: Roster | None = None, by: str | None = None, rubrics: Rubrics | None = None
    ) -> None:
        self.book, self.roster, self.by = book, roster, _user() if by is None else by
        self.new: list[Override] = []  # what differs from the overrides in force
        self.drafts: dict[tuple[str, str, str], str] = {}  # comments with no score, by student, exercise and task
        self.outdated: list[Override] = []  # marks for answers that have been changed since
        self._rubrics = rubrics or {}
        self._students = {student.id: student for student in book.students}
        self._seen: dict[tuple[str, str, str | None, str], Override] = {}

    def add(self, decision: Decision) -> None:
        student = self.student(decision.student)
        for override in list(self._overrides(student, decision)):
            earlier = self._seen.setdefault((student.id, override.exercise, override.task, override.kind), override)
            if _value(earlier) != _value(override):
                raise UserError(f"this contradicts an earlier row ({earlier.describe()}). Keep one of the two.")
            if earlier is override and not _in_force(override, student.grades[override.exercise]):
                self.new.append(override)

    def add_draft(self, decision: Decision) -> None:
        """Keep a comment on an answer that has no score yet."""
        student = self.student(decision.student)
        grade, task = _target(_grades(student, decision.exercise), decision.task)
        if any(one.id == task and one.waiting for one in grade.result.tasks):
            self.drafts[student.id, grade.exercise, task or ""] = within_limit(decision.reason)
        elif decision.reason:
            raise UserError(f"the comment on {task} needs its score or its rubric items beside it.")

    def share_with_teams(self, *, every_score: bool = False) -> None:
        """A team's answer is marked once: members who were given no mark of their own get this one."""
        members = defaultdict(list)
        for student in self.book.students:
            for attempt in (one for grade in student.grades.values() for one in grade.attempts if one.team):
                members[attempt.result.exercise, attempt.team, attempt.digest].append((student.id, attempt.id))
        for mark in [override for override in self.new if override.mark or (every_score and override.attempt)]:
            attempts = self._students[mark.student].grades[mark.exercise].attempts
            marked = next(attempt for attempt in attempts if attempt.id == mark.attempt)
            for id, attempt_id in members[mark.exercise, marked.team, marked.digest]:
                shared = replace(mark, student=id, attempt=attempt_id)
                if self._seen.setdefault((id, mark.exercise, mark.task, "score"), shared) is shared:
                    self.new.append(shared)

    def student(self, key: str) -> StudentRecord:
        if not key:
            raise UserError("the student's id is missing.")
        if key in self._students:
            return self._students[key]
        listed = self.roster.find(key) if self.roster else None
        matches = [listed.id] if listed and listed.id in self._students else self._loose_ids.get(_loose(key), [])
        if len(matches) == 1:
            return self._students[matches[0]]
        words = key.casefold().split()
        alike = [s.label for s in self.book.students if s.id in matches or all(w in s.label.casefold() for w in words)]
        advice = f"Give the id: {a_few(alike)}." if alike else did_you_mean(key, list(self._students))
        raise UserError(f"no student has the id {key!r}. {advice or 'gradebook.csv lists the ids.'}")

    @cached_property
    def _loose_ids(self) -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        for id in self._students:
            ids.setdefault(_loose(id), []).append(id)
        return ids

    def _overrides(self, student: StudentRecord, decision: Decision) -> Iterable[Override]:
        def make(kind: OverrideKind, grade: Grade, task: str | None = None) -> Override:
            return Override(
                student=student.id,
                kind=kind,
                exercise=grade.exercise,
                task=task,
                undo=decision.undo == kind,
                reason=decision.reason,
                by=self.by,
                at=on_course_clock(self.book.course, now()),
                attempt=grade.attempt.id if grade.attempt else None,
            )

        grades = _grades(student, decision.exercise)
        if decision.score or decision.rubric or decision.undo == "score":
            grade, task = _target(grades, decision.task)
            override = make("score", grade, task)
            if not override.undo:
                override = self._scored(override, decision, grade)
            elif not _of_its_kind(override, grade):
                raise UserError(f"{student.label} has no score to undo for {task or grade.exercise}.")
            yield override
        elif decision.undo:
            undone = [undo for grade in grades if _of_its_kind(undo := make(decision.undo, grade), grade)]
            if not undone:
                raise UserError(f"{student.label} has no {decision.undo.replace('_', '-')} to undo.")
            yield from undone
        elif decision.task and decision.excuse:
            raise UserError("a single task cannot be excused. Give it a score, or excuse the whole exercise.")
        if decision.accept:
            flagged = [grade for grade in grades if any(attempt.flag for attempt in grade.attempts)]
            if not flagged:
                raise UserError(f"{student.label} has no work that waits to be accepted.")
            yield from (make("acceptance", grade) for grade in flagged)
        for grade in grades:
            if decision.extension:
                override = make("extension", grade)
                override.time = self._new_due_date(decision.extension, grade)
                yield override
            if decision.handed_in and (grade.attempt or not any(other.attempt for other in grades)):
                override = make("handed_in", grade)
                override.time = on_course_clock(self.book.course, _time(decision.handed_in, date_will_do=False))
                yield override
            if decision.excuse:
                yield make("excusal", grade)

    def _scored(self, override: Override, decision: Decision, grade: Grade) -> Override:
        task, attempt = override.task, _attempt(grade, decision.attempt)
        machine = attempt.result if attempt else grade.result
        target = next((t for t in machine.tasks if t.id == task), None)
        if task and not target:
            raise UserError(f"{grade.exercise} no longer has the task {task}.")
        if task and any(other.kind == "score" and not other.task for other in grade.overrides):
            raise UserError(f"a score for the whole of {grade.exercise} would hide this one. Undo that first.")
        most = target.points_on_offer if target else machine.max_score
        score = read_score(decision.score, most, task or grade.exercise) if decision.score else None
        if not (attempt and target and target.waiting):
            if decision.rubric:
                raise UserError(f"{task or grade.exercise} has no answer here that a person marks, so no rubric.")
            if not decision.reason:
                raise UserError("a changed score needs a reason, which the student will see.")
            return replace(override, score=score)
        rubric = self._rubrics.get((grade.exercise, target.id)) or Rubric()
        letters = rubric.read_letters(decision.rubric)
        if score is None and not letters:
            raise UserError(f"{decision.rubric!r} names no item of the rubric.")
        mark = new_mark(rubric, letters, score, within_limit(decision.reason), most, self.by)
        override = with_mark(replace(override, attempt=attempt.id), mark, rubric, most)
        if not any((t.id, t.answer, t.evidence) == (task, target.answer, target.evidence) for t in grade.result.tasks):
            self.outdated.append(override)
        return override

    def _new_due_date(self, text: str, grade: Grade) -> datetime:
        """A period counts from the assignment's own due date, so the same sheet twice is one extension."""
        course = self.book.course
        due = grade.scheduled
        if period := _PERIOD.fullmatch(text):
            if due is None:
                raise UserError(f"{grade.exercise} has no due date in course.yaml to add {text} to. Give a date.")
            count, unit = int(period[1]), period[2][0].lower()
            if unit == "h":
                return on_course_clock(course, due + timedelta(hours=count))
            return days_after(course.late, due, count * 7 if unit == "w" else count)
        time = place_deadline(course.late, _time(text, date_will_do=True))
        if due and time < due:
            raise UserError(f"{show_time(time)} is before {grade.exercise} is due, on {show_time(due)}.")
        return time


def _time(text: str, date_will_do: bool) -> datetime:
    try:
        return read_time(text, END_OF_DAY if date_will_do else None)
    except ValueError as error:
        raise UserError(str(error)) from None


def _grades(student: StudentRecord, exercise: str) -> list[Grade]:
    ids = list(student.grades)
    if not exercise:
        return list(student.grades.values())
    if found := _named(exercise, ids):
        return [student.grades[found]]
    raise UserError(f"{exercise!r} is not graded here. {did_you_mean(exercise, ids) or f'These are: {a_few(ids)}.'}")


def _target(grades: list[Grade], task: str) -> tuple[Grade, str | None]:
    tasks = {
        grade.exercise: [t.id for t in grade.result.tasks] + [o.task for o in grade.overrides if o.task]
        for grade in grades
    }
    holders = [grade for grade in grades if not task or _named(task, tasks[grade.exercise])]
    if len(holders) > 1:
        raise UserError(f"say which exercise the score is for: {a_few([grade.exercise for grade in holders])}.")
    if not holders:
        known = list(dict.fromkeys(id for ids in tasks.values() for id in ids))
        raise UserError(f"there is no task {task!r}. {did_you_mean(task, known) or f'There are: {a_few(known)}.'}")
    return holders[0], _named(task, tasks[holders[0].exercise]) if task else None


def _attempt(grade: Grade, id: str) -> Attempt | None:
    if not id:
        return grade.attempt
    for attempt in grade.attempts:
        if re.fullmatch(rf"{attempt.id}([.,]0+)?", id):
            return attempt
    raise UserError(f"{id!r} is not one of this student's attempts at {grade.exercise}. Leave that column as printed.")


def read_score(text: str, most: float, what: str) -> float:
    typed = _SCORE.fullmatch(text)
    score, out_of = (float((part or str(most)).replace(",", ".")) for part in typed.groups()) if typed else (-1, most)
    if not 0 <= score <= most or out_of != most:
        raise UserError(f"the score for {what} must be a number from 0 to {most:g}, not {text!r}.")
    if most >= 1000 and re.fullmatch(r"\d+,\d{3}", text):
        raise UserError(f"the comma in {text!r} could mean two things. Write the score without one.")
    return score


def _of_its_kind(override: Override, grade: Grade) -> Override | None:
    return next((o for o in grade.overrides if (o.kind, o.task) == (override.kind, override.task)), None)


def _in_force(override: Override, grade: Grade) -> bool:
    old = _of_its_kind(override, grade)
    if override.kind == "acceptance" and any(attempt.received > old.at for attempt in grade.attempts if old):
        return False
    same_work = old is not None and (old.attempt == override.attempt or old.kind != "score")
    return old is not None and same_work and (_value(old), old.reason) == (_value(override), override.reason)


def _value(override: Override) -> tuple[float | None, datetime | None, bool]:
    return override.score, override.time, override.undo


def _named(typed: str, ids: list[str]) -> str | None:
    matches = {typed} if typed in ids else {id for id in ids if id.casefold() == typed.casefold()}
    return matches.pop() if len(matches) == 1 else None


def _loose(id: str) -> str:
    """An id as it may come back from a spreadsheet, which drops leading zeros."""
    return id.casefold().lstrip("'#0")


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return ""
