"""The faults that are not the student's, each confirmed by the judge itself."""

import importlib.util
from pathlib import Path

from grader.course.model import Exercise
from grader.judge.authors_answers import misplaced_modules
from grader.judge.records import Run
from grader.judge.runner.suite import PreparedSuite
from grader.judge.tasks import TaskTests
from grader.source.imports import imported_by, packages_imported_by
from grader.submissions.reading import read_course_file
from grader.submissions.submission import Submission

_MAY_NOT_CROSS = "If plain pytest passes it, it does what cannot cross between processes: see docs/suites.md."


def fault_of_task(exercise: Exercise, task: TaskTests) -> str:
    """`task` holds the reference's outcomes."""
    if not task.tests:
        return f'no hidden test is marked @pytest.mark.task("{task.id}").'
    if exercise.tasks and task.tests[0].task not in [known.id for known in exercise.tasks]:
        return f'{task.tests[0].name} joins no task of exercise.yaml. Mark it with @pytest.mark.task("id").'
    if failed := next((test for test in task.tests if test.status != "passed"), None):
        where = f" ({failed.where})" if failed.where else ""
        if failed.status == "not_graded":
            return f"{failed.name}{where}: {failed.problem}"
        if exercise.has_master:
            return f"the master fails {failed.name}{where}: {failed.problem}"
        return f"the reference fails {failed.name}{where}: {failed.problem}\n{_MAY_NOT_CROSS}"
    return ""


def fault_of_imports(suite: PreparedSuite, submission: Submission, run: Run) -> str:
    course, exercise = suite.course, suite.exercise
    if run.absent_packages and exercise.reference.is_file():
        for name, path in sorted(misplaced_modules(exercise).items()):
            if name in run.absent_packages:
                return f"the stub needs {path.name}, which students cannot import. Move it to exercises/{exercise.id}/."
        # A module that the suite and the reference share was evidently meant for students too.
        shared = imported_by(read_course_file(exercise.reference, exercise).source) & imported_by(suite.text)
        for name in sorted(run.absent_packages & shared - {Path(file).stem for file in exercise.files}):
            if (exercise.secret_folder / f"{name}.py").is_file() and name in imported_by(submission.source):
                return f"the reference imports {name}.py, which students cannot. Move it to exercises/{exercise.id}/."
    for name in sorted(run.absent_packages.intersection(course.packages)):
        sources = [
            submission.source,
            *(code.decode(errors="replace") for code in submission.helpers.values()),
        ]
        imported = packages_imported_by(*sources)
        if name in imported and not importlib.util.find_spec(name):
            return f"the course offers {name}, but this machine lacks it. Install it and grade again."
    return ""
