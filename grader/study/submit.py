"""Hand work in, as a zip or to a class server, and tell the learner what happened."""

from pathlib import Path

from rich.console import Console
from rich.text import Text

from grader.course.model import Exercise
from grader.errors import UserError
from grader.reports.terminal.prompt import stated_points
from grader.reports.terminal.result import NOT_THE_GRADE, print_result, summary
from grader.reports.terminal.text import Prose, make_console, mark
from grader.result import Result
from grader.study.checker import Checker
from grader.study.class_server import ClassServer, Receipt, send
from grader.study.hand_in import gather, write_zip
from grader.study.workspace import Workspace, shown
from grader.words import printable

Files = list[tuple[Exercise, Path]]


def submit_as_zip(workspace: Workspace, name: str, files: Files, named: bool, console: Console) -> list[Result]:
    """Check and pack the files. Blank ones stay out, unless the learner `named` them."""
    candidates = [(e, path) for e, path in files if named or not workspace.is_as_given(e, path)]
    works, results = [], []
    with (
        Checker(workspace) as checker,
        make_console(stderr=True).status("Checking your work", spinner="line"),
    ):
        checker.warm_for_files(candidates)
        for exercise, path in candidates:
            result = checker.check(exercise, path)
            if named or result.status != "not_started" or workspace.is_begun(exercise, path):
                works.append(gather(workspace, exercise, path))
                results.append(result)
    _refuse_if_nothing(files, bool(works))
    here = Path.cwd().resolve()
    target = (workspace.root if here.is_relative_to(workspace.root) else here) / name
    write_zip(target, works)
    console.print(Prose(f"Course: {workspace.course.title}", "dim"), "")
    for result in results:
        _print_line(result, console)
    _print_left_out(files, results, console)
    if any(result.suite == "public" and workspace.course.has_hidden_tests(result.exercise) for result in results):
        console.print(Prose(NOT_THE_GRADE, "yellow"))
    console.print(Text(f"\nWrote {printable(shown(target))}", "bold"), soft_wrap=True)
    console.print("Nothing has been sent: upload that file to your course's platform.")
    return results


def submit_to_server(
    workspace: Workspace, server: ClassServer, files: Files, named: bool, console: Console
) -> list[Result]:
    """A blank file could use up an attempt, so it is sent only if the learner `named` it."""
    works = [gather(workspace, e, path) for e, path in files if named or workspace.is_begun(e, path)]
    _refuse_if_nothing(files, bool(works))
    if server.warning:
        console.print(Prose(server.warning, "yellow"))
    results = []
    for work in works:
        answer = send(workspace, server, work)
        if isinstance(answer, Result):
            print_result(answer, workspace.course, console)
        console.print(Prose(confirmation(server, work.exercise, answer), "bold"), "")
        results.append(as_result(work.exercise, answer))
    _print_left_out(files, results, console)
    return results


def confirmation(server: ClassServer, exercise: Exercise, answer: Result | Receipt) -> str:
    remark = f" {answer.message}" if isinstance(answer, Receipt) else ""
    return f"{server.url} received {exercise.id}.{remark}"


def as_result(exercise: Exercise, answer: Result | Receipt) -> Result:
    if isinstance(answer, Result):
        return answer
    return Result(exercise.id, "hidden", "not_graded", None, stated_points(exercise), [], [answer.message])


def _refuse_if_nothing(files: Files, anything: bool) -> None:
    if not anything:
        which = files[0][0].id if len(files) == 1 else "any of these exercises"
        raise UserError(f"There is nothing to hand in: you have not begun {which}. Is your work saved?")


def _print_line(result: Result, console: Console) -> None:
    console.print(Text.assemble(mark(result.verdict, console), f" {printable(result.exercise)}"))
    lines = [summary(result)]
    if unfinished := [task.id for task in result.tasks if task.status not in ("passed", "not_graded")]:
        lines.append(f"Unfinished: {', '.join(unfinished)}")
    console.print(Prose("\n".join(lines + result.notes), indent=4))


def _print_left_out(files: Files, results: list[Result], console: Console) -> None:
    handed_in = {result.exercise for result in results}
    absent = [(exercise.id, path.exists()) for exercise, path in files if exercise.id not in handed_in]
    for reason, has_file in (("not started", True), ("missing", False)):
        if ids := [id for id, exists in absent if exists == has_file]:
            console.print("", Prose(f"Left out, as {reason}: {', '.join(ids)}", "yellow"))
