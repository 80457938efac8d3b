"""Give hints one at a time: the line to change if a change can be shown to work, and else the author's hints."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.course.model import Exercise
from grader.files import file_digest
from grader.result import Result
from grader.study.progress import LastCheck, LastSearch
from grader.study.prompt import tasks_of
from grader.study.workspace import Workspace
from grader.submissions.submission import Submission

if TYPE_CHECKING:  # a hint for work that is not begun starts no engine
    from grader.study.checker import Checker
    from grader.study.repair import Repair


class Hint(NamedTuple):
    task: str | None
    text: str  # Markdown
    repair: "Repair | None" = None
    submission: Submission | None = None  # that the repair is of


def hint_for_file(checker: "Checker", exercise: Exercise, path: Path) -> Hint:
    checker.use_all_cores()
    result = checker.check(exercise, path)
    return hint_for(checker, exercise, checker.workspace.read(exercise, path), result)


def hint_for(
    checker: "Checker", exercise: Exercise, submission: Submission, result: Result, in_terminal: bool = True
) -> Hint:
    """`result` is the submission's."""
    from grader.study.repair import RepairSearch, task_to_repair

    workspace, task = checker.workspace, task_to_repair(result)
    check = LastCheck.of(exercise.automatic_part(result), _digest_of_code(submission))
    if task is None:
        return authors_hint(workspace, exercise, check, in_terminal)
    last = workspace.progress().searches.get(exercise.id)
    if last is None or (last.digest, last.task) != (check.digest, task.id):
        last = LastSearch(check.digest, task.id)
    checker.use_all_cores()
    engine = checker.warm([exercise], submission.source)
    end = RepairSearch(engine, exercise, submission, result, task).run(last.position)
    with workspace.changing_progress(must_keep=False) as progress:
        progress.searches[exercise.id] = LastSearch(check.digest, task.id, end.position, bool(end.repair))
    if end.repair:
        text = _repair_text(submission, end.repair, task.id, result, show_change=last.found)
        return Hint(task.id, text, end.repair, submission)
    hint = authors_hint(workspace, exercise, check, in_terminal)
    more = " Ask again to try more." * end.has_more
    return hint._replace(text=f"{hint.text}\n\nNo small change that was tried makes `{task.id}` pass.{more}")


def _digest_of_code(submission: Submission) -> str:
    """In a kernel, each request for a hint is one more cell, and must not count as a change."""
    lines = [line for line in submission.source.split("\n") if line.strip() and not line.startswith("grader.")]
    return Submission("\n".join(lines), "", submission.helpers).digest()


def _repair_text(submission: Submission, repair: "Repair", task: str, result: Result, show_change: bool) -> str:
    from grader.source.edits.repairs import KINDS

    edit, change = repair
    goal = f"`{task}` pass{' the public checks' * (result.suite == 'public')}"
    lines = [f"**One small change makes** {goal}. Look at `{submission.place(edit.line)}`:"]
    if not show_change:
        quoted = submission.source.split("\n")[edit.line - 1].strip()
        return "\n\n".join([*lines, f"    {quoted}", KINDS[edit.kind], "Ask for another hint to see the change."])
    before = submission.source.split("\n")[max(change.line - 2, 0) : change.line - 1] if not change.old else []
    marked = [(" ", before), ("-", change.old), ("+", change.new)]
    difference = "\n".join(f"    {sign} {line}" for sign, part in marked for line in part)
    advice = "Make the change yourself, once you see why it works: checks can be passed by luck."
    return "\n\n".join([*lines, difference, KINDS[edit.kind], advice])


def authors_hint(workspace: Workspace, exercise: Exercise, last: LastCheck | None, in_terminal: bool = True) -> Hint:
    """The hints so far and one more, for the first task that did not pass."""
    if last and last.status == "passed":
        return Hint(
            None, f"No hint is needed: `{exercise.id}` passes{' the public checks' * (last.suite == 'public')}."
        )
    task = next((t for t in tasks_of(workspace, exercise) if not last or t.id in last.open_tasks), None)
    if task is None or not task.hints:
        id = task.id if task else next(iter(last.open_tasks), None) if last else None
        return Hint(id, f"`{task.id if task else exercise.id}` has no hints. Read its prompt and feedback again.")
    with workspace.changing_progress(must_keep=False) as progress:
        seen = progress.hints_seen.setdefault(exercise.id, {})
        seen[task.id] = count = min(seen.get(task.id, 0) + 1, len(task.hints))
    lines = [f"**Hint {count} of {len(task.hints)} for** `{task.id}`"]
    for hint in task.hints[:count]:
        lines.append("- " + hint.strip().replace("\n", "\n  "))
    if count == len(task.hints):
        command = f"grader solution {exercise.id}"
        way_out = f" `{command if in_terminal else f'!{command} --yes'}` shows an answer."
        lines.append(f"That is the last hint.{way_out if exercise.suite == 'hidden' else ''}")
    return Hint(task.id, "\n\n".join(lines))


def hint_without_running(workspace: Workspace, exercise: Exercise) -> Hint | None:
    """For a quiz, or code that is not begun. None if there is work to run."""
    if exercise.runs_code and workspace.is_begun(exercise, workspace.work_file(exercise)):
        return None
    return authors_hint(
        workspace, exercise, None if exercise.runs_code else workspace.progress().checks.get(exercise.id)
    )


def check_if_changed(workspace: Workspace, exercise: Exercise) -> None:
    """Bring the last check up to date. The engine starts only for work that it has not seen."""
    path = workspace.work_file(exercise)
    last = workspace.progress().checks.get(exercise.id)
    if file_digest(path) != last.digest if last and path.exists() else workspace.is_begun(exercise, path):
        from grader.study.checker import Checker

        with Checker(workspace) as checker:
            checker.check(exercise, path)
