"""Build a Gradebook in memory, for tests of what reads one."""

from datetime import UTC, datetime

from msgspec.structs import replace

from grader.gradebook.records import Attempt, Grade, Gradebook, Grading, Hold, StudentRecord
from grader.gradebook.standing import term_standing
from grader.result import TaskResult, total
from grader.submissions.submission import Submission

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def task(id, score, max_score=1, **fields):
    status = "not_graded" if score is None else "passed" if score == max_score else "failed"
    return TaskResult(id, **{"status": status, "score": score, "max_score": max_score} | _BLANK | fields)


_BLANK = {"feedback": "", "mistake": None}


def graded(result, source="", name="sums.py", **fields):
    """The Grade of one attempt, graded once."""
    attempt = Attempt(
        id=1,
        submission=Submission(source, name),
        digest="d1" * 32,
        origin="download.zip",
        received=NOON,
        handed_in=NOON,
        marked_late=False,
        problem="",
        gradings=[Grading(1, NOON, "5e" * 32, {"numpy": "2.4.6"}, result.score, result.max_score)],
        result=result,
    )
    grade = Grade(
        exercise=result.exercise,
        result=result,
        attempt=attempt,
        attempts=[attempt],
        overrides=[],
        due=None,
        late=None,
        excused=False,
        held=Hold.NOT_GRADED if result.score is None else None,
        points=result.score,
        move=None,
        exported=None,
    )
    return replace(grade, **fields)


def sums(double=2, square=3, source="", **square_fields):
    """A Grade on `support.tiny_course`."""
    tasks = [task("double", double, 2), task("square", square, 3, **square_fields)]
    return graded(total("sums", "hidden", tasks), source)


def nothing_handed_in():
    tasks = [task("double", 0, 2, status="missing"), task("square", 0, 3, status="missing")]
    return graded(total("sums", "hidden", tasks), attempt=None, attempts=[])


def student(id, *grades, name="", overrides=()):
    return StudentRecord(id=id, name=name, grades={g.exercise: g for g in grades}, overrides=list(overrides))


def gradebook(course, students, alerts=()):
    exercises = [course.exercise(id) for id in students[0].grades] if students else course.exercises
    for one in students:
        one.standing = term_standing(course, dict.fromkeys(one.grades), one.grades, 0)
    return Gradebook(
        course=course,
        title=course.title,
        exercises=exercises,
        assignments={exercise.id: None for exercise in exercises},
        students=students,
        alerts=list(alerts),
    )
