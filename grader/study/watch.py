"""Check on every save, and lead the learner through the lessons and exercises."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rich.console import Console, Group
from rich.segment import SegmentLines

from grader.course.model import Exercise, Task
from grader.errors import UserError
from grader.reports.terminal.pictures import load_plotting
from grader.reports.terminal.prompt import Markdown, prompt_view, task_view
from grader.reports.terminal.result import print_result
from grader.reports.terminal.text import Prose
from grader.study.checker import Checker
from grader.study.debrief import print_debrief
from grader.study.hints import hint_for_file, hint_without_running
from grader.study.keys import read_key, single_keys
from grader.study.lessons import Lesson, lesson_due, lesson_for
from grader.study.overview import print_list, tally, what_next, where_to_run
from grader.study.prompt import tasks_of
from grader.study.quiz import take_quiz
from grader.study.workspace import Workspace, shown

# Looking at one small folder this often costs little. Unlike file events, it works on every kind of drive.
_POLL_SECONDS = 0.015
_SETTLE_SECONDS = 0.005
_FOOTER_LINES = 6
_CTRL_D = "\x04"
_ENTER = ("\r", "\n")

Snapshot = dict[str, tuple[int, int]]


class Watch:
    def __init__(self, workspace: Workspace, exercise: Exercise, checker: Checker, console: Console) -> None:
        self.workspace, self.exercise, self.checker, self.console = workspace, exercise, checker, console
        self._seen: Snapshot = {}
        self._ready = self._over = False
        self._has_passed = False  # and waits for the learner to move on
        self._lesson: Lesson | None = None  # the one on the screen
        self._unread: list[str] = []  # its sections

    def run(self, with_lesson: bool) -> None:
        self._act("arrive" if with_lesson else "begin")
        while not self._over:
            with single_keys():
                while not self._over and not self._starts_quiz(event := self._next_event()):
                    self._act(event)
            if not self._over:
                self._act("quiz")  # it reads whole lines

    def _starts_quiz(self, event: str) -> bool:
        return self.exercise.has_answer_sheet and event in _ENTER and not (self._lesson or self._has_passed)

    def _next_event(self) -> str:
        """A key, or "save"."""
        folder = self.workspace.folder(self.exercise)
        while not (key := read_key(_POLL_SECONDS)):
            now = _snapshot(folder, self.exercise.files)
            if now != self._seen:
                time.sleep(_SETTLE_SECONDS)  # an editor may save in several steps
                if _snapshot(folder, self.exercise.files) == now:
                    return "save"
        return key.lower()

    def _act(self, event: str) -> None:
        actions = {
            "begin": lambda: self._begin(self.exercise),
            "arrive": lambda: self._arrive(self.exercise),
            "save": self._saved,
            "quiz": self._take_quiz,
            "h": self._hint,
            "p": lambda: self._print_prompt(tasks_of(self.workspace, self.exercise)),
            "l": lambda: print_list(self.workspace, self.console),
            "n": self._skip,
            "r": lambda: self._open(lesson_for(self.workspace.course, self.exercise)),
        }
        if self._lesson:
            del actions["h"], actions["p"]
            actions |= dict.fromkeys(_ENTER, self._read_on) | {"n": self._leave_lesson}
        elif self._has_passed:
            actions |= dict.fromkeys([*_ENTER, "n"], self._move_on)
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

    def _arrive(self, exercise: Exercise) -> None:
        """Begin an exercise, by way of its unit's lesson if that is still to be read."""
        if lesson := lesson_due(self.workspace.course, self.workspace.progress(), exercise):
            self.exercise, self._has_passed, self._ready = exercise, False, False
            self._seen = _snapshot(self.workspace.folder(exercise), exercise.files)
            self._open(lesson)
        else:
            self._begin(exercise)

    def _open(self, lesson: Lesson | None) -> None:
        if lesson is None:
            self.console.print("This exercise has no lesson.")
            return
        self._unread, self._lesson = lesson.sections(), lesson
        self.console.clear()
        self._read_on()

    def _read_on(self) -> None:
        if not self._unread:
            self._leave_lesson()
            return
        self.console.print()
        self._print_page(Group(Markdown(self._unread.pop(0)), Prose("")), "this part")
        if self._lesson and not self._unread and (advice := where_to_run(self.workspace, self._lesson)):
            self.console.print("", Prose(advice))

    def _leave_lesson(self) -> None:
        if self._lesson:
            with self.workspace.changing_progress(must_keep=False) as progress:
                progress.lessons_read.add(self._lesson.id)
        self.console.clear()
        self._begin(self.exercise)

    def _begin(self, exercise: Exercise) -> None:
        self.exercise, self._lesson, self._has_passed = exercise, None, False
        self._seen = _snapshot(self.workspace.folder(exercise), exercise.files)
        path = self.workspace.work_file(exercise)
        self.checker.warm_for_files([(exercise, path)])
        self._ready = False
        self._print_prompt([] if exercise.has_master else exercise.tasks)  # a notebook has its own text
        if self.workspace.is_begun(exercise, path):
            come_back_to = self.workspace.progress().finished(exercise.id)
            self._check(path)
            self._has_passed &= not (come_back_to and exercise.has_answer_sheet)  # so Enter takes the quiz again

    def _print_prompt(self, tasks: list[Task]) -> None:
        self._print_page(prompt_view(self.exercise, tasks), "the prompt")

    def _print_page(self, page: Group, name: str) -> None:
        lines = self.console.render_lines(page, pad=False)
        self.console.print(SegmentLines(lines[:-1], new_lines=True))
        if self.console.is_terminal and len(lines) > self.console.height - _FOOTER_LINES:
            self.console.print(f"\nScroll up for the start of {name}.", style="dim")

    def _get_ready(self) -> None:
        """While the learner reads, do the work that would slow their next save."""
        if not self._ready and self.exercise.runs_code:
            self._ready = True
            load_plotting()
            self.checker.warm([self.exercise]).prepare_meanwhile(self.exercise)

    def _saved(self) -> None:
        self._seen = _snapshot(self.workspace.folder(self.exercise), self.exercise.files)
        self._lesson, self._has_passed = None, False
        self.console.clear()
        self._check(self.workspace.work_file(self.exercise))

    @contextmanager
    def _saying(self, text: str) -> Iterator[None]:
        if self.console.is_terminal:
            self.console.print(text, style="dim", end="\r")
        yield
        if self.console.is_terminal:
            self.console.print(" " * len(text), end="\r")

    def _hint(self) -> None:
        workspace, exercise = self.workspace, self.exercise
        with self._saying("Trying small changes..."):
            hint = hint_without_running(workspace, exercise)
            hint = hint or hint_for_file(self.checker, exercise, workspace.work_file(exercise))
        self.console.print("", Markdown(hint.text))

    def _check(self, path: Path) -> None:
        with self._saying("Checking..."):
            result = self.checker.check(self.exercise, path)
        self._has_passed = self.exercise.automatic_part(result).verdict == "passed"
        print_result(result, self.workspace.course, self.console)
        if notice := self.workspace.twin_notice(self.exercise, path):
            self.console.print(Prose(notice, "yellow"))
        first = next((task for task in result.tasks if task.status != "passed"), None)
        for task in tasks_of(self.workspace, self.exercise) if self.exercise.runs_code else ():
            if first and first.status == "not_started" and task.id == first.id:
                self.console.print("", task_view(task))
        print_debrief(self.checker, self.exercise, path, result, self.console)

    def _take_quiz(self) -> None:
        self.console.print()
        try:
            result = take_quiz(self.workspace, self.exercise, self.console)
        finally:
            self._seen = _snapshot(self.workspace.folder(self.exercise), self.exercise.files)
        self._has_passed = self.workspace.progress().finished(self.exercise.id)
        print_debrief(self.checker, self.exercise, self.workspace.work_file(self.exercise), result, self.console)

    def _move_on(self) -> None:
        self.console.print()
        if remaining := self.workspace.unfinished(after=self.exercise):
            self.console.clear()
            self._arrive(remaining[0])
        else:
            self.console.print(Prose(what_next(self.workspace), "bold green"))
            self._over = True

    def _skip(self) -> None:
        remaining = self.workspace.unfinished(after=self.exercise, with_optional=True)
        if remaining[:1] in ([], [self.exercise]):
            self.console.print("Every other exercise is done.")
        else:
            self.console.clear()
            self._arrive(remaining[0])

    def _print_footer(self) -> None:
        workspace, exercise = self.workspace, self.exercise
        self.console.print()
        if self._lesson:
            step = "Press Enter to read on." if self._unread else f"Press Enter for the exercise {exercise.id}."
            self.console.print(Prose(step, "bold"), Prose("n skip the lesson  l list  q quit", "dim"))
            return
        path = workspace.folder(exercise) / exercise.file
        with suppress(UserError):
            path = workspace.work_file(exercise)
        step = f"Edit {shown(path)} and save it."
        if exercise.has_answer_sheet:
            step = f"Press Enter to take the quiz {exercise.id}."
        if self._has_passed:
            state = "passes" if exercise.suite == "hidden" else "is ready to hand in"
            step = f"{exercise.id} {state}. Press Enter to move on."
        self.console.print(Prose(step, "bold green" if self._has_passed else "bold"))
        lesson = "r lesson  " * bool(lesson_for(workspace.course, exercise))
        done = tally(workspace.course.exercises, workspace.progress())
        self.console.print(Prose(f"{done} | h hint  p prompt  {lesson}n next  l list  q quit", "dim"))


def _snapshot(folder: Path, files: list[str]) -> Snapshot:
    """When each file was last written, without editors' swap files and whatever the learner's code saves."""
    found: Snapshot = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name.lower()
            if name.endswith((".py", ".ipynb", ".yaml", ".yml", ".py.txt")) and not name.startswith("."):
                with suppress(OSError):
                    found[entry.name] = (entry.stat().st_mtime_ns, entry.stat().st_size)
    for path in files:  # they may lie in folders of their own
        with suppress(OSError):
            found[path] = ((folder / path).stat().st_mtime_ns, (folder / path).stat().st_size)
    return found
