"""Give hints one at a time, for the first task that does not pass."""

from grader.course.model import Exercise
from grader.study.prompt import tasks_of
from grader.study.workspace import Workspace, file_digest


def next_hint(workspace: Workspace, exercise: Exercise, in_terminal: bool = True) -> str:
    """Markdown with the hints so far and one more. It goes by the last check."""
    last = workspace.progress().checks.get(exercise.id)
    if last and last.status == "passed":
        return f"No hint is needed: `{exercise.id}` passes{' the public checks' * (last.suite == 'public')}."
    task = next((t for t in tasks_of(workspace, exercise) if not last or t.id in last.open_tasks), None)
    if task is None or not task.hints:
        return f"`{task.id if task else exercise.id}` has no hints. Read its prompt and feedback again."
    with workspace.changing_progress() as progress:
        seen = progress.hints_seen.setdefault(exercise.id, {})
        seen[task.id] = count = min(seen.get(task.id, 0) + 1, len(task.hints))
    lines = [f"**Hint {count} of {len(task.hints)} for** `{task.id}`"]
    for hint in task.hints[:count]:
        lines.append("- " + hint.strip().replace("\n", "\n  "))
    if count == len(task.hints):
        command = f"grader solution {exercise.id}"
        way_out = f" `{command if in_terminal else f'!{command} --yes'}` shows an answer."
        lines.append(f"That is the last hint.{way_out if exercise.suite == 'hidden' else ''}")
    return "\n\n".join(lines)


def check_if_changed(workspace: Workspace, exercise: Exercise) -> None:
    """Bring the last check up to date. The engine starts only for work that it has not seen."""
    path = workspace.work_file(exercise)
    last = workspace.progress().checks.get(exercise.id)
    if file_digest(path) != last.digest if last and path.exists() else workspace.is_begun(exercise, path):
        from grader.study.checker import Checker

        with Checker(workspace) as checker:
            checker.check(exercise, path)
