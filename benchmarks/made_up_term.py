"""A made-up term of 20 exercises with 3 attempts each. Its Results are stored as they are, not graded."""

import random
from datetime import timedelta
from pathlib import Path

from grader.course.load import load_course
from grader.course.model import Exercise
from grader.course.times import now
from grader.gradebook.book import course_key
from grader.gradebook.grading import keep_result
from grader.gradebook.output_folder import adopt_roster
from grader.gradebook.records import Override
from grader.gradebook.store import Store
from grader.judge.fingerprint import Dependencies
from grader.quizzes.marking import mark_quiz
from grader.result import Check, Result, TaskResult, total, uniform
from grader.submissions.roster import read_roster
from grader.submissions.submission import Submission

WRITTEN = "essay"
EXERCISES = [*(f"week{week}" for week in range(18)), WRITTEN, "project"]
TASKS = [f"t{number}" for number in range(5)]
ATTEMPTS = 3
_START = now() - timedelta(weeks=len(EXERCISES) - 1, days=-2)  # only the last assignment is still open


def write_course(root: Path) -> Path:
    files = {
        f"exercises/{WRITTEN}/exercise.yaml": "title: Essay\nfile: essay.yaml\n"
        "questions: [{id: why, type: written, points: 5, prompt: Why}]\n",
        f"solutions/{WRITTEN}/key.yaml": "why: {answer: Because.}\n",
    }
    for id in (id for id in EXERCISES if id != WRITTEN):
        tests = (f"@pytest.mark.task('{t}')\ndef test_{t}():\n    assert {id}.{t}(1) == 2\n" for t in TASKS)
        files |= {
            f"exercises/{id}/exercise.yaml": f"title: {id.title()}\nfile: {id}.py\ntasks:\n"
            + "".join(f"  - {{id: {task}, points: 2}}\n" for task in TASKS),
            f"exercises/{id}/{id}.py": "".join(f"def {task}(x): ...\n" for task in TASKS),
            f"solutions/{id}/{id}.py": "".join(f"def {task}(x):\n    return x + 1\n" for task in TASKS),
            f"solutions/{id}/test_{id}.py": f"import pytest\nimport {id}\n{''.join(tests)}",
        }
    assignments = (
        f"  - {{id: {id}, exercises: [{id}], category: {'exams' if week > 17 else 'homework'}, counts: best, "
        f"due: {_START + timedelta(weeks=week):%Y-%m-%d}, "
        f"sections: {{A: {{due: {_START + timedelta(weeks=week, days=1):%Y-%m-%d}}}}}}}\n"
        for week, id in enumerate(EXERCISES)
    )
    files["course.yaml"] = (
        f"title: A made-up term\nassignments:\n{''.join(assignments)}"
        "categories: {homework: {weight: 40, drop_lowest: 2}, exams: {weight: 60}}\n"
        "late: {time_zone: UTC, percent_per_day: 25, cutoff_days: 2, slip_days: 3}\n"
    )
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def write_class(root: Path, folder: Path, size: int) -> tuple[Path, Path]:
    """Gives the roster and the output folder. Each student has an override too."""
    course, roster, out, chance = load_course(root), folder / "roster.csv", folder / "out", random.Random(0)
    with Store(out, create=True) as store, store.writing():
        rows = (f"s{number},Made-up Student {number},{'ABCDEF'[number % 6]}\n" for number in range(size))
        roster.write_text(f"id,name,section\n{''.join(rows)}")
        adopt_roster(store, read_roster(roster))
        store.remember(course=course_key(course))
        for week, exercise in enumerate(map(course.exercise, EXERCISES)):
            dependencies = Dependencies(course, exercise)
            blank = uniform(exercise.id, "hidden", exercise.declared_tasks.items(), "missing", "No work was found.")
            store.set_suite(exercise.id, dependencies.fingerprint(), {}, blank)
            own_data = dependencies.of_submission(Submission("", exercise.file))
            for student in (f"s{number}" for number in range(size)):
                for attempt in range(ATTEMPTS):
                    at = min(_START + timedelta(weeks=week, days=attempt - 3 + 3 * chance.random() ** 4), now())
                    submission, result = _work(exercise, student, attempt, chance)
                    work = store.receive(student, exercise.id, submission, at)
                    keep_result(store, exercise, [work._replace(own_data=own_data)], result)
        store.add_overrides(
            Override(student=id, kind="score", exercise=EXERCISES[3], task="t1", score=1, reason="Made up", at=now())
            for id in store.names()
        )
    return roster, out


def _work(exercise: Exercise, student: str, attempt: int, chance: random.Random) -> tuple[Submission, Result]:
    if exercise.has_answer_sheet:
        sheet = Submission(f"why: Reason {attempt} of {student}.\n", exercise.file)
        return sheet, mark_quiz(exercise, sheet, student, "hidden")
    added = [1 if chance.random() < 0.5 + attempt / 5 else chance.randrange(2, 6) for _ in TASKS]
    code = "".join(f"def {task}(x):\n    return x + {n}\n" for task, n in zip(TASKS, added, strict=True))
    tasks = [_task(task, n) for task, n in zip(TASKS, added, strict=True)]
    return Submission(f"# {student}, attempt {attempt}\n{code}", exercise.file), total(exercise.id, "hidden", tasks)


def _task(id: str, added: int) -> TaskResult:
    if added == 1:
        return TaskResult(id, "passed", 2, 2, "", None, checks=[Check(f"test_{id}", "passed", f"{id}(1)", "2", "2")])
    check = Check(f"test_{id}", "failed", f"{id}(1)", str(1 + added), "2")
    return TaskResult(id, "failed", 0, 2, f"{id}(1) gave {1 + added}, not 2.", None, answer=str(added), checks=[check])
