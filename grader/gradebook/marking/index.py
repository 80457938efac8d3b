"""Which answers wait for marks, and who shares a wrong one, kept up to date without reading the class again."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from grader.course.model import Course
from grader.gradebook.book import read_gradebook
from grader.gradebook.marking.credits import credits_after
from grader.gradebook.record_cache import ChangedStudents
from grader.gradebook.records import Attempt, Grade, Override, SharedCredit
from grader.gradebook.store import Store
from grader.result import FORBIDDEN

_MOST_READ_HERE = 20  # students
_PREVIEW = 160


class ManualAnswer(NamedTuple):
    """An answer that a person marks, in the attempt that counts."""

    student: str
    attempt: int
    task: str
    work: tuple[str, str]  # the same for a team's members
    max_score: float
    preview: str
    mark: Override | None


class WrongTask(NamedTuple):
    student: str
    attempt: int
    task: str
    evidence: str
    max_score: float
    mistake: str
    feedback: str
    credit: SharedCredit | None


class _ToMark(NamedTuple):
    answers: list[ManualAnswer]
    wrong: list[WrongTask]


class MarkingIndex:
    """It holds only what `read_gradebook` gave. A student is read again when their rows have changed."""

    def __init__(self, store: Store, course: Course, aside: Callable[..., Any]) -> None:
        """`aside(function, *arguments)` calls `function(store, *arguments)` where it keeps no student waiting."""
        self._aside = aside
        self._store, self._course, self._lock = store, course, threading.Lock()
        self._entries = defaultdict[str, dict[str, _ToMark]](dict)  # by exercise, then student
        self._stale: dict[str, set[str]] = {}
        self._rules = ""
        self._changed, self._last_credit = ChangedStudents(), 0

    def answers(self, exercises: list[str]) -> dict[tuple[str, str], list[ManualAnswer]]:
        """By exercise and task."""
        found = defaultdict(list)
        for exercise, entries in self._current(exercises).items():
            for entry in entries:
                for answer in entry.answers:
                    found[exercise, answer.task].append(answer)
        return found

    def groups(self, exercise: str, among: Collection[str] | None) -> list[list[WrongTask]]:
        """The largest first."""
        groups = defaultdict(list)
        for entry in self._current([exercise])[exercise]:
            for wrong in entry.wrong:
                if among is None or wrong.student in among:
                    groups[wrong.task, wrong.evidence].append(wrong)
        return [sorted(groups[key]) for key in sorted(groups, key=lambda key: (-len(groups[key]), key))]

    def _current(self, exercises: list[str]) -> dict[str, list[_ToMark]]:
        with self._lock:
            self._note_changes()
            for id in exercises:
                if id not in self._stale:
                    self._stale[id] = set(self._store.names())
            if stale := set[str]().union(*(self._stale[id] for id in exercises)):
                arguments = self._course, exercises, stale
                is_few = len(stale) <= _MOST_READ_HERE
                read = _read_entries(self._store, *arguments) if is_few else self._aside(_read_entries, *arguments)
                for id in exercises:
                    for student in stale:
                        self._entries[id].pop(student, None)  # they may have left the class
                for (id, student), entry in read.items():
                    self._entries[id][student] = entry
                self._stale |= {id: set() for id in exercises}
            return {id: list(self._entries[id].values()) for id in exercises}

    def _note_changes(self) -> None:
        if (rules := repr((self._course.assignments, self._course.late))) != self._rules:
            self._rules, self._stale = rules, {}  # new dates may make another attempt the one that counts
        self._mark_stale(self._stale, self._changed.since_last_time(self._store))
        for id, credit in credits_after(self._store, self._last_credit).items():
            self._last_credit = id
            entries = self._entries[credit.exercise].items()
            failing = {student for student, entry in entries if any(one.task == credit.task for one in entry.wrong)}
            self._mark_stale(self._stale.keys() & {credit.exercise}, failing)

    def _mark_stale(self, exercises: Iterable[str], students: set[str]) -> None:
        for id in exercises:
            self._stale[id] |= students


def _read_entries(
    store: Store, course: Course, exercises: list[str], students: set[str]
) -> dict[tuple[str, str], _ToMark]:
    return {
        (id, student.id): _ToMark([*_answers(student.id, grade)], [*_wrong(student.id, grade)])
        for student in read_gradebook(store, course, only=exercises, among=students).students
        for id, grade in student.grades.items()
    }


def work_of(student: str, attempt: Attempt) -> tuple[str, str]:
    return (attempt.team, attempt.digest) if attempt.team else (student, "")


def mark_in_force(grade: Grade, task: str) -> Override | None:
    """A score for the whole exercise leaves nothing to mark."""
    scores = [one for one in grade.overrides if one.kind == "score" and one.task in (task, None)]
    return min(scores, key=lambda one: one.task is None, default=None)


def _answers(student: str, grade: Grade) -> Iterator[ManualAnswer]:
    if (attempt := grade.attempt) and not grade.excused:
        work = work_of(student, attempt)
        for task in (task for task in attempt.result.tasks if task.waiting):
            preview = " ".join(task.answer[:_PREVIEW].split())
            yield ManualAnswer(
                student, attempt.id, task.id, work, task.points_on_offer, preview, mark_in_force(grade, task.id)
            )


def _wrong(student: str, grade: Grade) -> Iterator[WrongTask]:
    if (attempt := grade.attempt) and not grade.excused:
        credits = {credit.task: credit for credit in attempt.credits}
        for t in attempt.result.tasks:
            if t.evidence and ((t.status == "failed" and t.cause != FORBIDDEN) or t.id in credits):
                said = t.feedback.partition("\n")[0]
                yield WrongTask(
                    student, attempt.id, t.id, t.evidence, t.points_on_offer, t.mistake or "", said, credits.get(t.id)
                )
