"""Grade sources through a real Engine, on a course made of two-line exercises."""

import textwrap
from contextlib import contextmanager

from support import write

from grader.course.load import load_course
from grader.judge.engine import Engine, Job
from grader.submissions.submission import Submission


def exercise_files(id, reference, suite, settings=""):
    """`suite` is the text of one test file, or {name: text}. The student's module is `answer`."""
    suite = {"test_answer.py": suite} if isinstance(suite, str) else suite
    return {
        f"exercises/{id}/exercise.yaml": f"title: {id}\nfile: answer.py\n{settings}\n",
        f"exercises/{id}/answer.py": "",
        f"solutions/{id}/answer.py": reference,
        **{f"solutions/{id}/{name}": text for name, text in suite.items()},
    }


@contextmanager
def grading(root, files, **options):
    """Yields grade(id, source, **helpers) -> Result."""
    course = load_course(write(root, files))
    with Engine(course, course.exercises, **options) as engine:

        def grade(id, source, helpers=None):
            submission = Submission(textwrap.dedent(source).lstrip("\n"), "answer.py", helpers or {})
            return engine.grade(Job(course.exercise(id), submission))

        yield grade


def statuses(result):
    return [task.status for task in result.tasks]


def feedback(result):
    return "\n".join([*(task.feedback for task in result.tasks), *result.notes]).strip()
