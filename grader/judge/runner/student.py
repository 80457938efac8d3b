"""One submission on its way through a suite: its child process and its top level."""

import functools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any

from grader.course.model import Course, Exercise
from grader.judge.feedback.calls import CallLog
from grader.judge.feedback.describe import clean
from grader.judge.feedback.explain import Explanation, not_started_text
from grader.judge.feedback.reading import missing_name
from grader.judge.live import launcher_for
from grader.judge.records import Baseline, Outcome
from grader.judge.runner.time_limits import TimeLimits
from grader.judge.runner.top_level import TopLevelLoader
from grader.notebooks.master import Seed
from grader.sandbox.host.connection import Connection
from grader.sandbox.host.errors import Stopped
from grader.sandbox.host.launchers import Launcher
from grader.sandbox.host.meter import Allowance, Breach, Stopwatch
from grader.sandbox.host.reply_policy import ReplyPolicy
from grader.sandbox.host.scratch import Layout, Scratch
from grader.sandbox.host.shared_child import SharedChild
from grader.sandbox.host.watchdog import Watchdog
from grader.sandbox.messages import ChildConfig, Step
from grader.sandbox.remote.proxy import handle_of
from grader.sandbox.template.preload import worth_preloading
from grader.sandbox.wire.codec import Place
from grader.source.placeholders import Unwritten
from grader.submissions.submission import Submission

_MOST_NOTES = 8
_FOR_IMPORTS = Allowance(cpu=30, wall=30)


@dataclass
class Sandbox:
    """What a judge needs to start children."""

    launcher: Launcher
    watchdog: Watchdog
    folder: Path
    user: int | None
    data_libraries: Sequence[str] = ()  # preloaded for every child of one suite
    confines: bool = True


class StudentProcess:
    def __init__(
        self,
        sandbox: Sandbox,
        course: Course,
        exercise: Exercise,
        layout: Layout,
        submission: Submission,
        baseline: Baseline | None,
        asked: Collection[str] = (),
    ) -> None:
        self._sandbox, self._course, self._layout = sandbox, course, layout
        self.exercise, self.submission, self.baseline = exercise, submission, baseline
        self._launcher = launcher_for(submission, sandbox.launcher)
        self.reply_policy = ReplyPolicy(baseline.profile if baseline else None)
        self.log = CallLog()
        self.time_limits = TimeLimits(exercise, has_baseline=bool(baseline))
        self.imports = Stopwatch(_FOR_IMPORTS)
        called = (name for test in baseline.tests for name in test.names) if baseline else ()
        self.top_level = TopLevelLoader(exercise, submission, {*asked, *called})
        self._notes: dict[str, None] = {}
        self.absent_packages: set[str] = set()
        self.exports: list[tuple[str, str, str]] = []
        self.lacks: set[str] = set()
        self.blanks: set[str] = set()
        self.rewritten: set[str] = set()
        self.was_imported = False
        self.died_loading = False
        self.module: Any = None  # a proxy, once the file has run
        self.on_draw: Callable[[str, bytes, bool], None] | None = None
        self._functions: dict[str, Any] = {}

    @property
    def broken(self) -> Explanation | None:
        """Why nothing of the file can be graded."""
        return self.top_level.broken

    def start(self) -> None:
        sandbox, helpers = self._sandbox, self.submission.helpers
        source = f"{self.exercise.module}.py", self.submission.source.encode(errors="replace")
        modules = [code.decode(errors="replace") for name, code in helpers.items() if name.endswith(".py")]
        libraries = worth_preloading([self.submission.source, *modules], self._course.packages, sandbox.data_libraries)
        launcher = self._launcher
        emptied = launcher.emptied_root(libraries) if isinstance(launcher, SharedChild) else None
        scratch = Scratch(sandbox.folder, self._layout, source, helpers, sandbox.user, emptied)
        folders = str(scratch.root), str(scratch.work), str(scratch.temp)
        config = ChildConfig(*folders, self._layout.import_path, self.exercise.limits, libraries, sandbox.confines)
        self.connection = Connection(launcher, scratch, config, self._course.root, self.reply_policy, self)
        sandbox.watchdog.connection = self.connection
        self.died_loading = self._is_open = False
        for name in scratch.replaced:
            self.note(f"Your {name} differs from the course's, which was used instead.")

    def stop(self, is_last_run: bool = False) -> None:
        shared = self._launcher if isinstance(self._launcher, SharedChild) else None
        if shared and not is_last_run:
            shared.release(self.connection)
        self._sandbox.watchdog.connection = None
        self.connection.close()
        if not shared:
            self.connection.scratch.remove()
        elif is_last_run:
            shared.end()

    def allowance(self, place: Place) -> Allowance:
        return self.time_limits.for_call(place)

    def spares(self, breach: Breach) -> bool:
        """Whether the child may live on after a breach, as it can give up a slow top-level statement."""
        return self.connection.place == ("load",) and self.top_level.interrupt(self.connection.meter.pid, breach)

    def before(self, operation: str, target: Any, args: Any, kwargs: Any) -> Any:
        return self.log.before(operation, target, args, kwargs)

    def after(self, call: Any, raised: bool, value: Any, printed: str, lines: list[int]) -> None:
        self.log.after(call, raised, value, printed, lines)

    def on_event(self, event: list[Any]) -> None:
        match event:
            case ["statement", int(position), str(file), int(number), int(line)] if self.connection.place == ("load",):
                self.top_level.begin_statement(self.connection, position, Step(file, number), line)
            case ["problems", list(problems)]:
                self.top_level.add_problems(problems)
            case ["other path", str(missing), str(found)]:
                self.note(f"There is no {clean(missing, 200)} here, so {clean(found, 200)} was read in its place.")
            case ["breakpoint", int(line)]:
                self.note(f"{self.submission.place(line)}: breakpoint() was ignored. Remove it.")
            case ["warning", str(text), list(kinds)]:
                self.log.note_warning(text, kinds)
            case ["drew", str(module), bytes(state)] if self.on_draw:
                self.on_draw(module, state, self.connection.place == ("run",))
            case ["rebound"]:
                self._functions.clear()
            case ["output cut"]:
                self.note(f"Your output was cut at the limit of {self.exercise.limits.output_kb:,} KB.")
            case ["absent", str(name)] if len(self.absent_packages) < 20:
                self.absent_packages.add(name.partition(".")[0])

    def note(self, text: str) -> None:
        if len(self._notes) < _MOST_NOTES:
            self._notes[text] = None

    def review(self, tests: list[Outcome]) -> list[str]:
        """Mark the tests that the file's time ran out on. Gives all notes, those that cost marks first."""
        costly, harmless = self.top_level.review(tests)
        rest = list(dict.fromkeys([*self._notes, *harmless]))
        return [*list(dict.fromkeys(costly))[:_MOST_NOTES], *self.submission.notes, *rest[:_MOST_NOTES]]

    def load(self) -> Any:
        """Run the file's top level up to where it is checked, and give a proxy of its module, or None."""
        self.was_imported = True
        self._functions.clear()
        if self.broken:
            return None
        try:
            self.module, self.exports = self.top_level.open(self.connection)
        except Stopped:
            self.died_loading = True
            raise
        return self.module

    def run_until(self, line: int, asked: Collection[str], seed: Seed | None) -> Any:
        """Run a notebook on to just before a line, where `asked` will be looked up. Gives its module, or None."""
        self._functions.clear()
        is_open, self._is_open = self._is_open, True
        self.top_level.aim_at(asked, seed)
        run = self.top_level.run_until if is_open else self.top_level.open
        self.module, self.exports = run(self.connection, line)
        return self.module

    def forget(self, name: str) -> None:
        self._functions.pop(name, None)

    def run_as_script(self, name: str, given: dict[str, Any] | None, other: str = "") -> Any:
        """Run the whole file, or an `other` in its folder, stopping at the first error, and give its globals."""
        self.was_imported, scratch = True, self.connection.scratch
        path = scratch.work / other if other else scratch.untouched_source
        return self.connection.ask("script", None, (str(path), name, tuple((given or {}).items()), not other))

    def look_up(self, module: Any, name: str) -> Any:
        """A function is asked for once; the child says when one of its names is bound anew."""
        if name in self._functions:
            return self._functions[name]
        value = getattr(module, name)
        if handle_of(value) and isinstance(value, FunctionType):
            self._functions[name] = value
        return value

    @functools.cached_property
    def _gaps(self) -> dict[str, tuple[str, int]]:
        """For each variable that waits on a `...`: the name that has the gap, and its line."""
        submission = self.submission
        files = {path: text for path, text in submission.modules.items() if path in self.exercise.files}
        return {
            name: (cause, submission.number_of(path, line))
            for path, text in (*files.items(), ("", submission.source))
            if "..." in text
            for name, (cause, line) in Unwritten(text).gaps().items()
        }

    def is_blank(self, name: str, value: Any) -> bool:
        if value is ...:
            return True
        parts = value.values() if type(value) is dict else value if type(value) in (list, tuple, set) else ()
        return any(part is ... for part in parts) and name in self._gaps

    def explain_missing(self, name: str) -> Explanation:
        if gap := self._gaps.get(name):
            return Explanation("not_started", not_started_text(gap[0], self.submission, [gap[1]]))
        if name in self.blanks:
            return Explanation("not_started", not_started_text(name, self.submission, []))
        if known := self.top_level.explain_missing(name):
            return known
        expected = {export[0] for export in self.baseline.exports} if self.baseline else set()
        expected |= {task.id for task in self.exercise.tasks}
        others = [own for own, home, _ in self.exports if not home and own not in expected]
        cause = missing_name(self.submission.name, name, others)
        return Explanation("failed", cause.text, cause=cause.code)
