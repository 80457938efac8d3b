"""Check on every save, and lead the learner from one exercise to the next."""

import os
import time
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.segment import SegmentLines

from grader.course.model import Exercise, Task
from grader.errors import UserError
from grader.reports.terminal.pictures import load_plotting
from grader.reports.terminal.prompt import Markdown, prompt_view, task_view
from grader.reports.terminal.result import print_result
from grader.reports.terminal.text import Prose
from grader.result import Result
from grader.study.checker import Checker
from grader.study.hints import next_hint
from grader.study.keys import read_key, single_keys
from grader.study.overview import print_list, tally, what_next
from grader.study.prompt import tasks_of
from grader.study.quiz import take_quiz
from grader.study.workspace import Workspace, shown

# Looking at one small folder this often costs little. Unlike file events, it works on every kind of drive.
_POLL_SECONDS = 0.015
_SETTLE_SECONDS = 0.005
_FOOTER_LINES = 6
_CTRL_D = "\x04"

Snapshot = dict[str, tuple[int, int]]


class Watch:
    def __init__(self, workspace: Workspace, exercise: Exercise, checker: Checker, console: Console) -> None:
        self.workspace, self.exercise, self.checker, self.console = workspace, exercise, checker, console
        self._seen: Snapshot = {}
        self._news = ""
        self._ready = self._over = False

    def run(self) -> None:
        self._act("begin")
        while not self._over:
            with single_keys():
                while not self._over and not self._starts_quiz(event := self._next_event()):
                    self._act(event)
            if not self._over:
                self._act("quiz")  # it reads whole lines

    def _starts_quiz(self, event: str) -> bool:
        return self.exercise.has_answer_sheet and event in ("\r", "\n")

    def _next_event(self) -> str:
        """A key, or "save"."""
        folder = self.workspace.folder(self.exercise)
        while not (key := read_key(_POLL_SECONDS)):
            now = _snapshot(folder)
            if now != self._seen:
                time.sleep(_SETTLE_SECONDS)  # an editor may save in several steps
                if _snapshot(folder) == now:
                    return "save"
        return key.lower()

    def _act(self, event: str) -> None:
        actions = {
            "begin": lambda: self._begin(self.exercise),
            "save": self._saved,
            "quiz": self._take_quiz,
            "h": lambda: self.console.print("", Markdown(next_hint(self.workspace, self.exercise))),
            "p": lambda: self._print_prompt(tasks_of(self.workspace, self.exercise)),
            "l": lambda: print_list(self.workspace, self.console),
            "n": self._skip,
        }
        self._over |= event in ("q", _CTRL_D)
        if event not in actions:
            return
        try:
            actions[event]()
        except (UserError, OSError) as error:
            self.console.print(Prose(f"Error: {error}", "red"))
        if not self._over:
            self._print_footer()
            self._get_ready()

    def _begin(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._seen = _snapshot(self.workspace.folder(exercise))
        path = self.workspace.work_file(exercise)
        self.checker.warm_for_files([(exercise, path)])
        self._ready = False
        self._print_prompt(exercise.tasks)
        if self.workspace.is_begun(exercise, path):
            come_back_to = self.workspace.progress().finished(exercise.id)
            result = self._check(path)
            if result.verdict == "passed" and not come_back_to:
                self._move_on()

    def _print_prompt(self, tasks: list[Task]) -> None:
        lines = self.console.render_lines(prompt_view(self.exercise, tasks), pad=False)
        self.console.print(SegmentLines(lines[:-1], new_lines=True))
        if self.console.is_terminal and len(lines) > self.console.height - _FOOTER_LINES:
            self.console.print("\nScroll up for the start of the prompt.", style="dim")

    def _get_ready(self) -> None:
        """While the learner reads, do the work that would slow their next save."""
        if not self._ready and self.exercise.runs_code:
            self._ready = True
            load_plotting()
            self.checker.warm([self.exercise]).prepare(self.exercise)

    def _saved(self) -> None:
        self._seen = _snapshot(self.workspace.folder(self.exercise))
        self.console.clear()
        if self._check(self.workspace.work_file(self.exercise)).verdict == "passed":
            self._move_on()

    def _check(self, path: Path) -> Result:
        if self.console.is_terminal:
            self.console.print("Checking...", style="dim", end="\r")
        result = self.checker.check(self.exercise, path)
        if self.console.is_terminal:
            self.console.print(" " * len("Checking..."), end="\r")
        print_result(result, self.workspace.course, self.console)
        if notice := self.workspace.twin_notice(self.exercise, path):
            self.console.print(Prose(notice, "yellow"))
        first = next((task for task in result.tasks if task.status != "passed"), None)
        for task in self.exercise.tasks:
            if first and first.status == "not_started" and task.id == first.id:
                self.console.print("", task_view(task))
        return result

    def _take_quiz(self) -> None:
        self.console.print()
        try:
            take_quiz(self.workspace, self.exercise, self.console)
        finally:
            self._seen = _snapshot(self.workspace.folder(self.exercise))
        if self.workspace.progress().finished(self.exercise.id):
            self._move_on()

    def _move_on(self) -> None:
        self.console.print()
        if remaining := self.workspace.unfinished(after=self.exercise):
            done = "passes" if self.exercise.suite == "hidden" else "is ready to hand in"
            self._news = f"{self.exercise.id} {done}. On to the next one."
            self.console.rule(style="dim")
            self._begin(remaining[0])
        else:
            self.console.print(Prose(what_next(self.workspace), "bold green"))
            self._over = True

    def _skip(self) -> None:
        remaining = self.workspace.unfinished(after=self.exercise, with_optional=True)
        if remaining[:1] in ([], [self.exercise]):
            self.console.print("Every other exercise is done.")
        else:
            self.console.clear()
            self._begin(remaining[0])

    def _print_footer(self) -> None:
        workspace, exercise = self.workspace, self.exercise
        self.console.print()
        if self._news:
            self.console.print(Prose(self._news, "green"))
            self._news = ""
        path = workspace.folder(exercise) / exercise.file
        with suppress(UserError):
            path = workspace.work_file(exercise)
        step = f"Edit {shown(path)} and save it."
        if exercise.has_answer_sheet:
            step = f"Press Enter to take the quiz {exercise.id}."
        self.console.print(Prose(step, "bold"))
        done = tally(workspace.course.exercises, workspace.progress())
        self.console.print(Prose(f"{done} | h hint  p prompt  n next  l list  q quit", "dim"))


def _snapshot(folder: Path) -> Snapshot:
    """When each file was last written, without editors' swap files and whatever the learner's code saves."""
    found: Snapshot = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name.lower()
            if name.endswith((".py", ".ipynb", ".yaml", ".yml", ".py.txt")) and not name.startswith("."):
                with suppress(OSError):
                    found[entry.name] = (entry.stat().st_mtime_ns, entry.stat().st_size)
    return found
