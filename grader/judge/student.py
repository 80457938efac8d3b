"""One submission on its way through a suite: its child process and its top level."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any

from grader.course.model import Course, Exercise
from grader.judge.allowances import Allowances
from grader.judge.calls import CallLog
from grader.judge.describe import clean
from grader.judge.feedback import Explanation, limit_text, quote_lines
from grader.judge.live import launcher_for
from grader.judge.records import Baseline
from grader.sandbox.child.start import Orders
from grader.sandbox.connection import Connection, Stopped
from grader.sandbox.launchers import Launcher
from grader.sandbox.meter import Allowance, Stopwatch
from grader.sandbox.preload import worth_preloading
from grader.sandbox.remote.proxy import handle_of
from grader.sandbox.remote.seals import Seals
from grader.sandbox.scratch import Layout, Scratch
from grader.sandbox.watchdog import Watchdog
from grader.sandbox.wire.codec import Place
from grader.submissions.submission import Submission

_MOST_NOTES = 8
_FOR_IMPORTS = Allowance(cpu=30, wall=30)
# After this many statements were stopped, only definitions are run; after twice as many, the file is given up.
_MOST_STOPPED_STATEMENTS = 4


@dataclass
class Sandbox:
    """What a judge needs to start children."""

    launcher: Launcher
    watchdog: Watchdog
    folder: Path
    user: int | None
    data_libraries: Sequence[str] = ()  # preloaded for every child of one suite


class Student:
    def __init__(
        self,
        sandbox: Sandbox,
        course: Course,
        exercise: Exercise,
        layout: Layout,
        submission: Submission,
        baseline: Baseline | None,
    ) -> None:
        self._sandbox, self._course, self._layout = sandbox, course, layout
        self.exercise, self.submission, self.baseline = exercise, submission, baseline
        self.seals = Seals(baseline.habits if baseline else None)
        self.log = CallLog()
        self.allowances = Allowances(exercise, has_baseline=bool(baseline))
        self.imports = Stopwatch(_FOR_IMPORTS)
        self.notes: dict[str, None] = {}
        self.absent_packages: set[str] = set()
        self.exports: list[tuple[str, str, str]] = []
        self.lacks: set[str] = set()
        self.rewritten: set[str] = set()
        self.broken: Explanation | None = None  # why nothing of the file can be graded
        self.was_imported = False
        self.died_loading = False
        self._undefined: dict[str, str] = {}
        self._functions: dict[str, Any] = {}
        self._skipped: set[int] = set()
        self._statement = (-1, 0)
        self._stopped_statements = 0

    def start(self) -> None:
        sandbox, helpers = self._sandbox, self.submission.helpers
        source = self.exercise.file, self.submission.source.encode(errors="replace")
        scratch = Scratch(sandbox.folder, self._layout, source, helpers, sandbox.user)
        modules = [code.decode(errors="replace") for name, code in helpers.items() if name.endswith(".py")]
        libraries = worth_preloading([self.submission.source, *modules], self._course.packages, sandbox.data_libraries)
        folders = str(scratch.root), str(scratch.work), str(scratch.temp)
        orders = Orders(*folders, self._layout.import_path, self.exercise.limits, libraries)
        launcher = launcher_for(self.submission, sandbox.launcher)
        self.connection = Connection(launcher, scratch, orders, self._course.root, self.seals, self)
        sandbox.watchdog.connection = self.connection
        self.died_loading = False
        for name in scratch.replaced:
            self.note(f"Your {name} differs from the course's, which was used instead.")

    def stop(self) -> None:
        self._sandbox.watchdog.connection = None
        self.connection.close()
        self.connection.scratch.remove()

    def allowance(self, place: Place) -> Allowance:
        return self.allowances.for_call(place)

    def before(self, operation: str, target: Any, args: Any, kwargs: Any) -> Any:
        return self.log.before(operation, target, args, kwargs)

    def after(self, call: Any, raised: bool, value: Any, printed: str, lines: list[int]) -> None:
        self.log.after(call, raised, value, printed, lines)

    def on_event(self, event: list[Any]) -> None:
        match event:
            case ["statement", int(number), int(line)] if self.connection.place == ("load",):
                if number > self._statement[0]:
                    self._statement = number, line
                    limits, share = self.exercise.limits, 0.2 if self._stopped_statements else 1
                    self.connection.meter.call.reset(Allowance(limits.cpu_seconds * share, limits.wall * share))
            case ["breakpoint", int(line)]:
                self.note(f"{self.submission.place(line)}: breakpoint() was ignored. Remove it.")
            case ["rebound"]:
                self._functions.clear()
            case ["output cut"]:
                self.note(f"Your output was cut at the limit of {self.exercise.limits.output_kb:,} KB.")
            case ["absent", str(name)] if len(self.absent_packages) < 20:
                self.absent_packages.add(name.partition(".")[0])

    def note(self, text: str) -> None:
        if len(self.notes) < _MOST_NOTES:
            self.notes[text] = None

    def load(self) -> Any:
        """Run the file's top level, and give a proxy of its module, or None."""
        self.was_imported = True
        self._functions.clear()
        if self.broken:
            return None
        self._statement = (-1, 0)
        cut_short = self._stopped_statements >= _MOST_STOPPED_STATEMENTS
        request = (
            str(self.connection.scratch.untouched_source),
            self.submission.source,
            tuple(self._skipped),
            cut_short,
        )
        try:
            return self._read_load_reply(*self.connection.ask("load", None, request))
        except Stopped as stop:
            self._skip_statement(stop)
            raise
        except (Exception, SystemExit):
            self._skip_statement(unreadable := self.connection.stop("garbage"))
            raise unreadable from None

    def run_as_script(self, name: str, given: dict[str, Any] | None) -> Any:
        """Run the whole file, unforgivingly, and give its globals."""
        self.was_imported = True
        return self.connection.ask(
            "script", None, (str(self.connection.scratch.untouched_source), name, tuple((given or {}).items()))
        )

    def look_up(self, module: Any, name: str) -> Any:
        """A function is asked for once; the child says when one of its names is bound anew."""
        if name in self._functions:
            return self._functions[name]
        value = getattr(module, name)
        if handle_of(value) and isinstance(value, FunctionType):
            self._functions[name] = value
        return value

    def _read_load_reply(self, module: Any, problems: Any, exports: Any) -> Any:
        self.exports = [(str(name), str(home), str(there)) for name, home, there in exports[:5000]]
        for line, name, problem in problems[:1000]:
            text = clean(problem) + quote_lines(self.submission, [int(line)])
            if module is None:
                self.broken = Explanation("error", f"Python cannot read your file. {text}")
                return None
            self._undefined[str(name)] = text
            self.note(f"This line failed and was skipped; the rest was graded. {text}")
        return module

    def _skip_statement(self, stop: Stopped) -> None:
        self.died_loading = True
        number, line = self._statement
        self._skipped.add(number)
        self._stopped_statements += _MOST_STOPPED_STATEMENTS if stop.scope != "call" else 1
        problem = limit_text(stop, self.exercise.limits)
        if number < 0 or self._stopped_statements >= 2 * _MOST_STOPPED_STATEMENTS:
            self.broken = Explanation("timeout" if "seconds" in stop.cause else "error", f"Your file {problem}")
        else:
            self.note(f"This statement was skipped: it {problem}{quote_lines(self.submission, [line])}")

    def explain_missing(self, name: str) -> Explanation:
        if self.broken:
            return self.broken
        if name in self._undefined:
            return Explanation("error", f"{name} could not be defined. {self._undefined[name]}")
        text = f"{self.submission.name} does not define {name}."
        expected = {export[0] for export in self.baseline.exports} if self.baseline else set()
        others = {own.lower(): own for own, home, _ in self.exports if not home and own not in expected}
        others = {key: own for key, own in others.items() if own not in (task.id for task in self.exercise.tasks)}
        if near := difflib.get_close_matches(name.lower(), others, 1, 0.75):
            return Explanation("failed", f"{text} It has {clean(others[near[0]], 60)}: rename that to {name}.")
        return Explanation("failed", f"{text} Add it, with exactly that name.")
