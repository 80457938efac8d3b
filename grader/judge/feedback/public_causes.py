"""Give a task that failed its hidden checks the cause that its public ones show, for while work is open.

Only fixed words and the student's source are passed on. Two children that run at once can signal to each other, and
without confinement one can leave a file for the next, so even a public run's values could hold a hidden input.
"""

from collections.abc import Callable

from msgspec.structs import replace

from grader.judge.feedback.causes import MISSPELT, NO_CAUSE, NO_RETURN, PRINTED, Cause
from grader.judge.feedback.known_errors import entries
from grader.result import Result, TaskResult

_FAILURES = ("failed", "error", "timeout")
_FAILS_TOO = "A public check fails too."
_GAP = "..."  # where an entry of known_errors.toml quotes the exception
_FIXED_WORDS = {
    PRINTED.code: PRINTED.text,
    NO_RETURN.code: NO_RETURN.text,
    MISSPELT: "It uses a name that seems to be misspelt.",
    "missing_import": "It uses a name that is never imported.",
    "undefined_name": "It uses a name that is never defined or imported.",
    "returns_none": "The value after `return` is None.",
    "wrong_type": "The answer is not of the type that the task asks for.",
    "wrong_shape": "The values are right, but their shape is not.",
    "transposed": "The answer has its rows as columns.",
    "wrong_names": "The names in the answer are not those that the task asks for.",
    "wrong_case": "The answer's capitals or spaces differ from those that the task asks for.",
    "does_not_raise": "It does not raise the error that the task asks for.",
    "changed_argument": "It changes an object that it is given.",
    "time_limit": "It does not finish in time.",
    "memory_mb": "It runs out of memory.",
}


def with_public_causes(result: Result, run_public: Callable[[], Result], is_lab: bool) -> Result:
    """A lab hides nothing, so there it is all that `grader check` would say."""
    if not any(_is_unexplained(task, is_lab) for task in result.tasks):
        return result
    failed = {task.id: task for task in run_public().tasks if task.status in _FAILURES}

    def explained(task: TaskResult) -> TaskResult:
        if task.id not in failed or not _is_unexplained(task, is_lab):
            return task
        own = failed[task.id]
        if is_lab:
            return replace(task, open_cause=own.cause, open_feedback=own.feedback)
        cause = _in_fixed_words(own)
        return replace(task, open_cause=cause.code, open_feedback=f"{_FAILS_TOO}\n{cause.text}".strip())

    return replace(result, tasks=list(map(explained, result.tasks)))


def _is_unexplained(task: TaskResult, is_lab: bool) -> bool:
    """A timeout says why by its status, and would only take its time again."""
    return task.status in _FAILURES and (is_lab or not (task.status == "timeout" or task.open_cause or task.mistake))


def _in_fixed_words(task: TaskResult) -> Cause:
    if task.open_cause:
        return Cause(task.open_cause, task.open_feedback.lstrip("\n"))
    for entry in entries():  # several may share a code
        text = entry["say"].format(*[_GAP] * 10)
        if entry["cause"] == task.cause and all(part in task.feedback for part in text.split(_GAP)):
            return Cause(task.cause, text)
    return Cause(task.cause, _FIXED_WORDS[task.cause]) if task.cause in _FIXED_WORDS else NO_CAUSE
