"""One error can fail many tasks. It is explained at the first."""

import re
from collections.abc import Iterator, Sequence

from grader.result import TaskResult

_CALL_AND_CALLERS = re.compile(r"\A.*\n?(  .*\n(?=  ))*")


def without_repeats(tasks: Sequence[TaskResult]) -> Iterator[str]:
    """Each task's feedback, with a pointer in place of what an earlier task has said."""
    first_with: dict[str, str] = {}
    for task in tasks:
        feedback = task.feedback.rstrip()
        # The call differs, and so may the lines that led to the error. Its own line and the explanation follow.
        is_explained = task.status == "error" and task.cause and not task.advice
        error = _CALL_AND_CALLERS.sub("", feedback) if is_explained else ""
        first, first_advised, first_error = (first_with.setdefault(t, task.id) for t in (feedback, task.advice, error))
        if task.status in ("passed", "not_started", "missing") or task.waiting:
            yield feedback
        elif feedback and first != task.id:
            yield f"The same as for {first}."
        elif error and first_error != task.id:
            yield f"The same error as in {first_error}."
        elif task.advice and first_advised != task.id and feedback.startswith(task.advice):
            yield f"The same mistake as in {first_advised}.{feedback.removeprefix(task.advice)}"
        else:
            yield feedback
