"""What a class's grades say about the class, and about the tasks."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.gradebook.records import Grade, Gradebook, Hold, StudentRecord
from grader.quizzes.questions import Pool
from grader.result import Result, TaskResult

_WAITS_FOR_MARKS = (Hold.UNMARKED, Hold.UNCLEAR_ANSWER, Hold.QUESTION_GONE)
_LEAST_FOR_CORRELATION = 5
_LEAST_FOR_WARNING = 20  # in a smaller class, a negative correlation is too often chance


class Spread(NamedTuple):
    """Shares of the maximum, after late penalties, for students who handed in work."""

    students: int
    mean: float
    median: float
    lowest: float
    highest: float
    tenths: list[int]  # students from 0 to under 10%, and so on; the last includes 100%
    unmarked_tasks: int  # left out for everyone, as answers to them wait for marks


class TaskFigures(NamedTuple):
    exercise: Exercise
    id: str
    students: int  # who handed the exercise in and have a score on this task
    earned: float | None  # the mean share of its points: low is hard
    discrimination: float | None  # its correlation with the rest of each student's work
    not_started: int

    @property
    def warning(self) -> str:
        """Why the task itself may be at fault."""
        if self.earned == 0 and self.students - self.not_started >= _LEAST_FOR_CORRELATION:
            return "no one who tried it earned a point"
        if self.students >= _LEAST_FOR_WARNING and (self.discrimination or 0) < -2 / self.students**0.5:
            return "students who did well elsewhere did worse on it"
        return ""


class WrongAnswer(NamedTuple):
    """A named mistake, or an unnamed wrong answer that several students share."""

    exercise: Exercise
    tasks: list[str]
    example: TaskResult
    students: list[StudentRecord]
    out_of: int  # students who handed the exercise in


def share_of(student: StudentRecord) -> float | None:
    return student.standing.share


def spread(book: Gradebook, exercise: Exercise | None = None) -> Spread | None:
    """Of the totals, or of one exercise.

    While written answers wait, the only complete grades are of those who skipped them. So such a task is left
    out for the whole class, rather than its students.
    """
    ids = [exercise.id] if exercise else list(book.assignments)
    work = [(s, [g for g in s.counted if g.exercise in ids]) for s in book.students]
    work = [(s, grades) for s, grades in work if any(grade.attempt for grade in grades)]
    waiting = {
        (grade.exercise, task.id)
        for _, grades in work
        for grade in grades
        if grade.held in _WAITS_FOR_MARKS
        for task in grade.result.tasks
        if task.waiting and task.max_score
    }
    totals = (_marked_share(grades, waiting) if waiting or exercise else share_of(s) for s, grades in work)
    shares = sorted(share for share in totals if share is not None)
    if not shares:
        return None
    tenths = Counter(min(int(share * 10 + 1e-9), 9) for share in shares)
    mean, median = statistics.fmean(shares), statistics.median(shares)
    return Spread(len(shares), mean, median, shares[0], shares[-1], [tenths[n] for n in range(10)], len(waiting))


def _marked_share(grades: list[Grade], left_out: set[tuple[str, str]]) -> float | None:
    points = most = 0.0
    for grade in grades:
        if grade.held and grade.held not in _WAITS_FOR_MARKS:
            return None
        tasks = [task for task in grade.result.tasks if (grade.exercise, task.id) not in left_out]
        is_set_by_hand = any(override.kind == "score" and not override.task for override in grade.overrides)
        if grade.points is not None and (is_set_by_hand or len(tasks) == len(grade.result.tasks)):
            points, most = points + grade.points, most + grade.result.max_score
        else:
            earned = sum(task.score or 0 for task in tasks)
            points += grade.late.applied_to(earned) if grade.late else earned
            most += sum(task.max_score for task in tasks)
    return points / most if most else None


def results_of(book: Gradebook, exercise: Exercise) -> list[Result]:
    """Of each attempt that counts, before any override."""
    return [grade.attempt.result for _, grade in handed_in(book, exercise) if grade.attempt]


def handed_in(book: Gradebook, exercise: Exercise) -> list[tuple[StudentRecord, Grade]]:
    grades = ((student, student.grades[exercise.id]) for student in book.students)
    return [(student, grade) for student, grade in grades if _counts(grade)]


def _counts(grade: Grade) -> bool:
    return grade.attempt is not None and not grade.excused and grade.result.status != "missing"


def task_figures(book: Gradebook) -> dict[str, list[TaskFigures]]:
    """By exercise. Work that was not handed in says nothing about a task, and is left out."""
    marks: dict[str, dict[str, list[tuple[TaskResult, float | None]]]] = {e.id: {} for e in book.exercises}
    for student in book.students:
        tasks = [(g.exercise, task) for g in student.grades.values() if _counts(g) for task in g.result.tasks]
        score = sum(task.score or 0 for _, task in tasks)
        most = sum(task.max_score for _, task in tasks if task.score is not None)
        for exercise, task in tasks:
            # A task is left out of its own comparison, or it would always seem to agree with the total.
            others = most - task.max_score
            rest = round((score - (task.score or 0)) / others, 9) if others > 1e-9 else None
            marks[exercise].setdefault(task.id, []).append((task, rest))
    return {e.id: [_figures(e, id, rows) for id, rows in marks[e.id].items()] for e in book.exercises}


def _figures(exercise: Exercise, id: str, rows: list[tuple[TaskResult, float | None]]) -> TaskFigures:
    shares = [(t.score / t.max_score, rest) for t, rest in rows if t.score is not None and t.max_score]
    return TaskFigures(
        exercise,
        id,
        students=len(shares),
        earned=statistics.fmean(share for share, _ in shares) if shares else None,
        discrimination=_correlation([(share, rest) for share, rest in shares if rest is not None]),
        not_started=sum(task.status == "not_started" for task, _ in rows),
    )


def _correlation(pairs: list[tuple[float, float]]) -> float | None:
    xs, ys = [x for x, _ in pairs], [y for _, y in pairs]
    if len(pairs) < _LEAST_FOR_CORRELATION or min(xs) == max(xs) or min(ys) == max(ys):
        return None
    return statistics.correlation(xs, ys)


def wrong_answers(book: Gradebook) -> tuple[list[WrongAnswer], list[WrongAnswer]]:
    """The named mistakes and the unnamed groups, each commonest first."""
    found = [answer for exercise in book.exercises for answer in _wrong_answers(book, exercise)]
    found.sort(key=lambda answer: -len(answer.students))
    named = [answer for answer in found if answer.example.mistake]
    return named, [answer for answer in found if not answer.example.mistake and len(answer.students) > 1]


def _wrong_answers(book: Gradebook, exercise: Exercise) -> list[WrongAnswer]:
    work = handed_in(book, exercise)
    # A mistake in code spans tasks, and one in a pool names its own question. Others need theirs.
    questions = {question.id for question in exercise.questions if not isinstance(question, Pool)}
    groups: dict[tuple[str, ...], list[tuple[StudentRecord, TaskResult]]] = defaultdict(list)
    for student, grade in work:
        first_error: dict[str, TaskResult] = {}
        for task in grade.result.tasks:
            if task.status in ("passed", "not_started", "not_graded"):
                continue
            if task.mistake:
                for one in _each_mistake(task):
                    groups["named", one.mistake or "", task.id if task.id in questions else ""].append((student, one))
            elif task.answer:
                # One syntax error fails every task in the same words, and is still one thing to put right.
                is_crash = exercise.runs_code and task.status == "error" and task.feedback
                first = first_error.setdefault(task.feedback, task) if is_crash else task
                groups["unnamed", first.answer, first.id, first.cause].append((student, task))
    return [
        WrongAnswer(
            exercise,
            tasks=list(dict.fromkeys(task.id for _, task in group)),
            example=group[0][1],
            students=list({student.id: student for student, _ in group}.values()),
            out_of=len(work),
        )
        for group in groups.values()
    ]


def _each_mistake(task: TaskResult) -> Iterator[TaskResult]:
    if not task.mistakes:
        yield task
    for mistake, advice in task.mistakes.items():
        yield replace(task, mistake=mistake, advice=advice)
