"""The notebook functions, such as `grader.check`, and what they keep between calls."""

import atexit
import functools
import getpass
import io
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace
from platformdirs import user_cache_path

from grader.course.load import BUNDLED, load_course
from grader.course.model import Exercise
from grader.errors import UserError
from grader.judge.engine import Engine, Job
from grader.judge.fingerprint import public_files
from grader.markdown import markdown_html
from grader.reports.pages.result import result_html
from grader.reports.terminal.result import print_result
from grader.reports.terminal.text import Prose, make_console
from grader.result import Result
from grader.study.checker import Checker
from grader.study.class_server import NoToken, choose_server, send
from grader.study.debrief import debrief, has_debrief
from grader.study.hand_in import HandIn, gather, own_helpers
from grader.study.hints import authors_hint, hint_for
from grader.study.kernel.open_notebook import open_notebook, whole_notebook
from grader.study.kernel.state import KernelHistory, KernelWork
from grader.study.notebook_setup import unpack
from grader.study.notebook_writer import notebook_name
from grader.study.progress import LastCheck
from grader.study.quiz import take_quiz
from grader.study.submit import as_result, confirmation
from grader.study.workspace import Workspace, open_workspace
from grader.submissions.files import submission_from_bytes
from grader.submissions.helpers import add_helpers
from grader.submissions.submission import Submission
from grader.submissions.tree import folder_at

_MOST_WARM = 3


class DisplayedResult(Result):
    """A Result that is on the screen already, so the notebook need not echo it."""

    def _ipython_display_(self) -> None:
        pass


class NotebookError(UserError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return [str(self)]


class KernelSession:
    """One per kernel. It keeps the engine warm between calls."""

    def __init__(self) -> None:
        self._prepared: dict[str, Workspace] = {}
        self._latest: str | None = None
        self._checkers: dict[str, Checker] = {}
        self._console = make_console(force_jupyter=False, width=88)
        self._history = KernelHistory(_shell()) if _shell() else None
        atexit.register(self._close)

    def prepare(self, id: str, public_half: str) -> None:
        workspace = open_workspace()
        root = unpack(public_half, user_cache_path("oddsgrader") / "notebooks") if public_half else BUNDLED
        course = load_course(root)
        ids = [exercise.id for exercise in workspace.course.exercises]
        if workspace.loose or workspace.course.title != course.title or id not in ids:
            workspace = Workspace(course, Path.cwd().resolve(), loose=True)
        exercise = workspace.course.exercise(id)
        self._prepared[id], self._latest = workspace, id
        sys.path += [str(p) for p in (exercise.folder, exercise.folder.parent) if str(p) not in sys.path]
        if workspace.loose:
            _bring_data(exercise)
        if _shell() and exercise.runs_code and b"__file__" in exercise.stub.read_bytes():
            _shell().user_ns["__file__"] = str(exercise.stub)
        engine = self._checker_for(workspace, exercise).warm([exercise])
        if exercise.runs_code and exercise.suite == "hidden":  # while the learner reads the prompt
            threading.Thread(target=_run_reference, args=[engine, exercise], daemon=True).start()
        self._console.print(Prose(f"Ready: {exercise.title}, from {course.title}."))

    def check(self, id: str | None) -> Result:
        workspace, exercise = self._find(id)
        result = self._show(self._grade(workspace, exercise), workspace)
        if has_debrief(exercise, result):
            engine = self._checker_for(workspace, exercise).warm([exercise])
            text = debrief(engine, exercise, self._work(workspace, exercise))
            _display(text, markdown_html(text))
        return result

    def hint(self, id: str | None) -> None:
        workspace, exercise = self._find(id)
        result = self._grade(workspace, exercise)
        if exercise.runs_code:
            checker, work = self._checker_for(workspace, exercise), self._work(workspace, exercise)
            text = hint_for(checker, exercise, work, result, in_terminal=False).text
        else:
            text = authors_hint(workspace, exercise, LastCheck.of(result, ""), in_terminal=False).text
        _display(text, markdown_html(text))

    def quiz(self, id: str | None) -> None:
        workspace, exercise = self._find(id, quiz=True)
        take_quiz(workspace, exercise, self._console)
        sheet = workspace.read(exercise, workspace.work_file(exercise)).source
        answers = [line for line in sheet.split("\n") if line and not line.startswith("#")]
        _display("\n".join([f"# Answer sheet: {exercise.id}", *answers]))

    def submit(self, id: str | None, url: str | None, token: str | None) -> Result:
        workspace, exercise = self._find(id)
        try:
            server = choose_server(workspace, url, token)
        except NoToken:  # typed here, it stays out of the saved notebook
            server = choose_server(workspace, url, getpass.getpass("Your personal token: "))
        if server is None:
            result = self.check(exercise.id)
            advice = f'If your class has a server, run grader.submit("{exercise.id}", server="https://...").'
            _display(f"Nothing has been sent. Download this notebook as .ipynb and upload it. {advice}")
            return result
        if server.warning:
            _display(server.warning)
        if standing := self._work_in_kernel(workspace, exercise):
            name = notebook_name(exercise)
            content, what = whole_notebook(open_notebook(_shell().user_ns), standing.cells, server.token)
            submission = _with_helpers(submission_from_bytes(content, name, exercise), exercise)
            helpers = {
                path: data for path, data in own_helpers(submission).items() if server.token.encode() not in data
            }
            work = HandIn(exercise, name, content, helpers)
        else:
            path = workspace.work_file(exercise)
            work, what = gather(workspace, exercise, path), path.name
        answer = send(workspace, server, work)
        if isinstance(answer, Result):
            self._show(answer, workspace)
        _display(f"Sent {what}. {confirmation(server, exercise, answer)}")
        return DisplayedResult(**asdict(as_result(exercise, answer)))

    def _find(self, id: str | None, quiz: bool = False) -> tuple[Workspace, Exercise]:
        id = id or self._latest
        workspace = self._prepared.get(id or "") or open_workspace()
        if self._latest and id not in self._prepared and workspace.loose:
            workspace = self._prepared[self._latest]  # a handout never falls back to the bundled course
        return workspace, workspace.choose(id, quiz)

    def _grade(self, workspace: Workspace, exercise: Exercise) -> Result:
        checker = self._checker_for(workspace, exercise)
        standing = self._work_in_kernel(workspace, exercise)
        if standing is None:
            return checker.check(exercise, workspace.work_file(exercise))
        submission = standing.submission()
        written = set(submission.helpers)
        engine = checker.warm([exercise])
        try:
            result = standing.grade_live(
                _with_helpers(submission, exercise), lambda live: engine.grade(Job(exercise, live))
            )
        except KeyboardInterrupt:
            checker.close()
            raise UserError("The check was interrupted.") from None
        with suppress(OSError):  # a read-only folder keeps no progress, and still gets feedback
            workspace.record(exercise, result, submission.digest())
        warnings = standing.warnings(workspace.course, written, result.verdict == "passed")
        return replace(result, notes=warnings + result.notes)

    def _work(self, workspace: Workspace, exercise: Exercise) -> Submission:
        """To be run afresh in the sandbox, which leaves the kernel as it is."""
        if standing := self._work_in_kernel(workspace, exercise):
            return _with_helpers(standing.submission(), exercise)
        return workspace.read(exercise, workspace.work_file(exercise))

    def _work_in_kernel(self, workspace: Workspace, exercise: Exercise) -> KernelWork | None:
        """None when the work is in a file."""
        if not exercise.runs_code or not self._history:
            return None
        standing = KernelWork(self._history, exercise, workspace.read(exercise, exercise.stub).source)
        if standing.is_here:
            return standing
        path = workspace.work_file(exercise)
        return None if path.suffix == ".py" and workspace.is_begun(exercise, path) else standing

    def _show(self, result: Result, workspace: Workspace) -> Result:
        text = io.StringIO()
        console = make_console(file=text, width=80, force_jupyter=False, color_system=None)
        print_result(result, workspace.course, console)
        _display(text.getvalue(), result_html(result, workspace.course, styled=True))
        return DisplayedResult(**asdict(result))

    def _checker_for(self, workspace: Workspace, exercise: Exercise) -> Checker:
        """One for each exercise, so that a notebook with two can turn from one to the other and find it warm."""
        checker = self._checkers.pop(exercise.id, None) or Checker(workspace)
        if checker.workspace != workspace:
            checker.close()
            checker = Checker(workspace)
        self._checkers[exercise.id] = checker  # the last used comes last
        if len(self._checkers) > _MOST_WARM:
            self._checkers.pop(next(iter(self._checkers))).close()
        return checker

    def _close(self) -> None:
        for checker in self._checkers.values():
            checker.close()


@contextmanager
def session() -> Iterator[KernelSession]:
    try:
        yield _the_session()
    except (UserError, OSError) as error:
        raise NotebookError(str(error)) from None


@functools.cache
def _the_session() -> KernelSession:
    return KernelSession()


def _run_reference(engine: Engine, exercise: Exercise) -> None:
    with suppress(Exception):  # the first check reports any fault
        engine.baseline(exercise)


def _bring_data(exercise: Exercise) -> None:
    """Grading runs in the exercise's folder, so its data files must open by their plain names here too."""
    for path in public_files(exercise):
        copy = path.relative_to(exercise.folder)
        if path.suffix != ".py" and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _with_helpers(submission: Submission, exercise: Exercise) -> Submission:
    """With the learner's modules and data that it names, as `grader check` finds them beside a saved notebook."""
    add_helpers(submission, folder_at(Path.cwd()), exercise)
    return submission


def _display(text: str, html: str = "") -> None:
    if not _shell():
        print(text)
        return
    from IPython.display import display

    display({"text/plain": text} | ({"text/html": str(html)} if html else {}), raw=True)
