"""The command line: parse, call, render."""

import atexit
import gc
import importlib
import io
import sys
from typing import Any

import click

from grader.errors import UserError

# Each is `command` in the module of that name, imported only when called, so that start-up stays quick.
COMMANDS = {
    "Anyone": {
        "demo": "Grade a small made-up class.",
        "list": "List the exercises and your progress.",
        "show": "Show an exercise's prompt and tasks.",
    },
    "Students": {
        "start": "Make a workspace to study in.",
        "check": "Check your work.",
        "watch": "Check your work on every save.",
        "hint": "Get the next hint.",
        "quiz": "Take a quiz in the terminal.",
        "solution": "See the reference solution beside yours.",
        "submit": "Hand your work in.",
    },
    "Instructors": {
        "grade": "Grade a class.",
        "serve": "Run a class server.",
        "mark": "Mark a graded folder in your browser.",
        "override": "Change a score, extend a deadline or excuse a student.",
        "export": "Print the grades for a course platform.",
    },
    "Authors": {
        "new": "Start an exercise or a quiz.",
        "import": "Make an exercise of an Otter or nbgrader notebook.",
        "verify": "Prove that a course grades fairly.",
        "handout": "Write what students get.",
        "schema": "Print the JSON Schema of exercise.yaml.",
    },
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for group in COMMANDS.values() for name in group]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(ctx):
            return None
        return importlib.import_module(f"grader.cli.{name}").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for audience, group in COMMANDS.items():
            with formatter.section(audience):
                formatter.write_dl([(name.ljust(8), summary) for name, summary in group.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (UserError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=Commands, invoke_without_command=True)
@click.version_option(package_name="oddsgrader")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Auto-graded Python exercises and quizzes."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(importlib.import_module("grader.cli.status").command)


def main() -> None:
    # Most of what a command makes is imported code, and Python would search it for garbage often, and again on exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    cli(prog_name="grader")
