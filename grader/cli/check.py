"""`grader check`."""

from pathlib import Path

import click

from grader.cli.options import course_option, file_option, id_argument, json_option
from grader.judge.processes import head_start


@click.command("check")
@id_argument
@file_option
@json_option
@course_option
def command(id: str | None, file: Path | None, as_json: bool, course_dir: Path | None) -> None:
    """Check your work on exercise ID.

    With no ID, this is the exercise whose folder you are in, else the next unfinished one.
    Exits 0 when it passes, 1 when it does not, and 2 when it cannot be graded.
    """
    early = click.get_current_context().with_resource(head_start())
    import msgspec

    from grader.study.checker import Checker
    from grader.study.workspace import open_workspace, shown

    workspace = open_workspace(course_dir)
    exercise = workspace.choose_for(id, file)
    path = file or workspace.work_file(exercise)
    with Checker(workspace, early) as checker:
        engine = checker.warm_for_files([(exercise, path)])
        if not as_json:  # while the engine starts
            from grader.reports.terminal.pictures import load_plotting
            from grader.reports.terminal.result import print_result
            from grader.reports.terminal.text import Prose, make_console
            from grader.study.debrief import has_debrief, print_debrief, rehearse_debrief
            from grader.study.overview import advice_after

            if engine.is_slow_to_start:  # so there is time to spare
                load_plotting()
                rehearse_debrief(exercise)
        result = checker.check(exercise, path)
        if as_json:
            click.echo(msgspec.json.encode(result))
        else:
            console = make_console()
            print_result(result, workspace.course, console, file=shown(path) if path.exists() else "")
            if not file and (notice := workspace.twin_notice(exercise, path)):
                console.print(Prose(notice, "yellow"))
            print_debrief(checker, exercise, path, result, console)
            if not file and (advice := advice_after(workspace, exercise, result)):
                console.print(*[""] * has_debrief(exercise, result), Prose(advice))
    raise SystemExit({"passed": 0, "not_graded": 2}.get(exercise.automatic_part(result).verdict, 1))
