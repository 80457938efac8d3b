"""The known answers that verify grades, and what each must score."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from grader.authoring.problem import Problem
from grader.authoring.python_file import PythonFile
from grader.course.model import Exercise, did_you_mean
from grader.judge.records import Baseline
from grader.result import Result, Suite, TaskResult
from grader.words import a_few

Role = Literal["reference", "repeat", "stub", "alternative", "mistake"]
_MOST_SHOWN = 3
_CHANGES_EACH_RUN = re.compile(r"0x[0-9a-f]+|(?<=['\"])(/|[A-Z]:\\)[^'\"]*")  # addresses, temporary paths


class Trial(NamedTuple):
    role: Role
    path: Path
    suite: Suite = "hidden"


def suite_problems(exercise: Exercise, baseline: Baseline) -> Iterator[Problem]:
    """Why the hidden suite does not give the reference full marks."""
    if baseline.fault:
        yield Problem(_suite_file(exercise), f"the suite cannot grade anyone. Correct this:\n{baseline.fault}")
        return
    tests = [test for test in baseline.tests if test.status != "skipped"]
    ids = [task.id for task in exercise.tasks if not task.manual]
    for id in ids:
        if all(test.task != id for test in tests):
            text = f'the task {id!r} has no hidden test. Mark one with @pytest.mark.task("{id}").'
            yield Problem(exercise.folder / "exercise.yaml", text)
    loose = {test.name.partition("[")[0]: test.task for test in tests if ids and test.task not in ids}
    for name, task in loose.items():
        if task is None:
            text = f'{name} joins no task. Mark it with @pytest.mark.task("id"), for one of {_names(ids)}.'
        else:
            advice = did_you_mean(task, ids) or "Add that task to exercise.yaml, or correct the mark."
            text = f"{name} joins the unknown task {task!r}. {advice}"
        yield Problem(_suite_file(exercise, name), text)
    if failed := [test for test in tests if test.status != "passed"]:
        text = "the reference does not pass the hidden suite. Correct it, or the test."
        for test in failed[:_MOST_SHOWN]:
            text += f"\n{test.name}{f' ({test.where})' if test.where else ''}: {test.problem}"
        yield Problem(exercise.reference, text)


def right_answer_problems(trial: Trial, result: Result, needs_points: bool = True) -> Iterator[Problem]:
    if result.is_perfect and (result.max_score or result.score or not needs_points):
        return
    suite = "the hidden suite" if trial.suite == "hidden" else "the public checks"
    if result.is_perfect:
        if trial.suite == "hidden" and trial.role == "reference":
            yield Problem(trial.path, "the exercise is worth no points. Give a task points, or add a test.")
    elif trial.role == "reference":
        text = f"the reference does not pass {suite}. Correct it, or the test."
        yield Problem(trial.path, text + _evidence(result))
    else:
        text = f"this right answer loses marks in {suite}. Make the test accept it, or move it to mistakes/."
        yield Problem(trial.path, text + _evidence(result))


def stub_problems(trial: Trial, result: Result) -> Iterator[Problem]:
    if earned := [task.id for task in result.tasks if task.score or task.status == "passed"]:
        fix = "Make it `raise NotImplementedError`, or strengthen the test."
        yield Problem(trial.path, f"the stub earns marks on {_names(earned)}. {fix}")
    elif result.verdict != "not_started":
        text = (
            f"the stub reads as {result.verdict}, not as not_started. "
            "End each function that is left to the student with `raise NotImplementedError`."
        )
        yield Problem(trial.path, text + _evidence(result, besides="not_started"))


def idle_problems(answer: PythonFile, reference: PythonFile) -> Iterator[Problem]:
    """A mistake or an alternative with a misspelt name is just the reference again."""
    if answer.names and not any(answer.binds(name) for name in reference.names):
        text = f"the reference has no {_names(sorted(answer.names))} to replace. Correct the name."
        yield Problem(answer.path, text)


def mistake_problems(mistake: PythonFile, reference: PythonFile, result: Result) -> Iterator[Problem]:
    if not ast.get_docstring(mistake.tree):
        yield Problem(mistake.path, "it has no docstring. Start the file with the message for the student.")
        return
    failed = [task for task in result.tasks if task.status != "passed"]
    own = [task for task in result.tasks if task.id in mistake.functions]
    # One that replaces a helper may fail any task that uses the helper.
    replaces_tasks_only = own and len(own) == len(mistake.functions.keys() & reference.functions.keys())
    if result.verdict == "not_graded":
        text = "this mistake could not be graded. Correct the file." + _evidence(result)
    elif not failed:
        text = "this mistake gets full marks. Add a test that it fails, or move it to alternatives/."
    elif replaces_tasks_only and all(task.id in reference.functions and task not in own for task in failed):
        text = f"this mistake passes its own task, {_names([t.id for t in own])}. Add a test that it fails."
    else:
        text = _misnamed(mistake.path.stem, failed, own)
    if text:
        yield Problem(mistake.path, text)


def _misnamed(name: str, failed: list[TaskResult], own: list[TaskResult]) -> str:
    recognised = any(task.mistake == name for task in failed)
    for task in own if recognised else failed:
        if task.mistake not in (name, None):
            return (
                f"on {task.id} it is taken for mistakes/{task.mistake}.py, which gives the same answers. "
                "Merge the two files, or add a test that tells them apart."
            )
    if recognised:
        return ""
    return (
        f"it fails {_names([task.id for task in failed])} but is not named, so no one sees its message. "
        f"Make it give the same wrong answer on every run.\n{failed[0].id}: {failed[0].feedback}"
    )


def disagreements(exercise: Exercise, first: Result, second: Result) -> Iterator[Problem]:
    """Compare two gradings of one file: the verdicts, and the inputs that led to them."""
    for one, other in zip(_outline(first), _outline(second), strict=False):
        if one != other:
            text = (
                "two runs on the reference disagree, so a student's score could depend on luck. "
                "Seed each random generator, and keep the clock and outside files out of the tests."
            )
            yield Problem(_suite_file(exercise, one.partition(" ")[0]), f"{text}\nfirst:  {one}\nsecond: {other}")
            return


def _suite_file(exercise: Exercise, test: str = "") -> Path:
    """The file that holds a test; the folder, where that is in doubt."""
    files = [exercise.reference] if exercise.has_master else exercise.test_files("hidden")
    if len(files) > 1:
        name = re.split(r"::|\.", test.partition("[")[0])[-1]
        files = [path for path in files if f"def {name}(".encode() in path.read_bytes()]
    return files[0] if len(files) == 1 else exercise.secret_folder


def _outline(result: Result) -> Iterator[str]:
    for task in result.tasks:
        for check in task.checks:
            yield _CHANGES_EACH_RUN.sub("...", f"{check.name} {check.status}: {check.call}")
        yield f"{task.id} {task.status}"
    yield f"score {result.score} of {result.max_score}"


def _evidence(result: Result, besides: str = "passed") -> str:
    """The feedback of the first tasks that went wrong, each message once."""
    first_task: dict[str, str] = {}
    for task in result.tasks:
        if task.status != besides:
            first_task.setdefault(task.feedback, task.id)
    lines = [f"{id}: {feedback}" for feedback, id in first_task.items()][:_MOST_SHOWN]
    return "".join(f"\n{line}" for line in [*(n for n in result.notes if n not in first_task), *lines])


def _names(names: list[str]) -> str:
    return a_few(names, _MOST_SHOWN)
