"""The notebook functions, such as `grader.check`, and what they keep between calls."""

import atexit
import functools
import getpass
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace
from platformdirs import user_cache_path

from grader.course.load import BUNDLED, load_course
from grader.course.model import Exercise, did_you_mean
from grader.errors import UserError
from grader.judge.engine import Job
from grader.markdown import markdown_html
from grader.reports.pages.result import result_html
from grader.reports.terminal.result import print_result
from grader.reports.terminal.text import Prose, make_console
from grader.result import Result, total
from grader.study.checker import Checker
from grader.study.class_server import NoToken, choose_server, send
from grader.study.debrief import debrief, has_debrief
from grader.study.hand_in import HandIn, gather, own_helpers
from grader.study.hints import authors_hint, hint_for
from grader.study.kernel.master_copy import OpenCopy, unchecked
from grader.study.kernel.open_notebook import (
    open_notebook,
    whole_notebook,
)
from grader.study.kernel.questions import QuestionChecks
from grader.study.kernel.state import KernelHistory, KernelWork
from grader.study.notebook_setup import bring_files, unpack
from grader.study.notebook_writer import notebook_name
from grader.study.progress import LastCheck
from grader.study.quiz import take_quiz
from grader.study.submit import as_result, confirmation
from grader.study.workspace import Workspace, open_workspace
from grader.submissions.files import submission_from_bytes
from grader.submissions.helpers import add_helpers
from grader.submissions.reading import read_course_file
from grader.submissions.submission import Submission
from grader.submissions.tree import folder_at
from grader.words import a_few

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
        self._questions: dict[str, QuestionChecks] = {}
        self._console = make_console(force_jupyter=False, width=88)
        self._history = KernelHistory(_shell()) if _shell() else None
        atexit.register(self._close)

    def prepare(self, id: str, public_half: str, self_study: bool = False) -> None:
        workspace = _workspace_for(id, public_half, self_study)
        exercise = workspace.course.exercise(id)
        self._prepared[id], self._latest = workspace, id
        sys.path += [str(p) for p in (exercise.folder, exercise.folder.parent) if str(p) not in sys.path]
        lacking = bring_files(workspace.course, exercise) if workspace.loose else []
        if _shell() and exercise.runs_code and not exercise.has_master and b"__file__" in exercise.stub.read_bytes():
            _shell().user_ns["__file__"] = str(exercise.stub)
        self._checker_for(workspace, exercise).warm([exercise]).prepare_meanwhile(exercise)
        self._console.print(Prose(f"Ready: {exercise.title}, from {workspace.course.title}."))
        if lacking:
            advice = "Put it beside this notebook (in Colab, upload it under Files), and run this cell again."
            self._console.print(Prose(f"It also needs {a_few(lacking)}, which was handed out with it. {advice}"))

    def check(self, id: str | None, question: str | None = None) -> Result:
        workspace, exercise = self._find(id)
        question = question or (id if id != exercise.id and id in exercise.declared_tasks else None)
        if question is None:
            result = self._show(self._grade(workspace, exercise), workspace)
            if has_debrief(exercise, result):
                engine = self._checker_for(workspace, exercise).warm([exercise])
                text = debrief(engine, exercise, self._work(workspace, exercise))
                _display(text, markdown_html(text))
            return result
        if question not in (ids := list(exercise.declared_tasks)):
            raise UserError(f"{exercise.id} has no question {question!r}. {did_you_mean(question, ids)}".strip())
        if task := unchecked(exercise, question):
            _display(task.feedback)
            return DisplayedResult(**asdict(total(exercise.id, exercise.suite, [task])))
        return self._show(self._grade(workspace, exercise, question), workspace)

    def hint(self, id: str | None) -> None:
        workspace, exercise = self._find(id)
        result = self._grade(workspace, exercise)
        asked = next((task for task in result.tasks if task.id == id != exercise.id), None)
        if asked and asked.status == "passed":
            text = f"No hint is needed: `{asked.id}` passes."
        elif exercise.runs_code:
            if asked:  # the tasks that pass stay, as no change may break them
                result = replace(result, tasks=[asked, *(task for task in result.tasks if task.status == "passed")])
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
        blank: list[str] = []
        if standing := self._work_in_kernel(workspace, exercise):
            name = notebook_name(exercise)
            if exercise.has_master:
                copy = _open_copy(workspace, standing)
                (content, what), blank = copy.to_send(server.token), copy.unanswered()
            else:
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
        if blank:
            _display(f"It has NO ANSWER to {', '.join(blank)}. If you have written one, save and submit again.")
        return DisplayedResult(**asdict(as_result(exercise, answer)))

    def _find(self, id: str | None, quiz: bool = False) -> tuple[Workspace, Exercise]:
        """`id` may also be a question of the exercise in hand."""
        id = id or self._latest
        if id in self._prepared:
            return self._prepared[id], self._prepared[id].choose(id, quiz)
        if self._latest:
            workspace = self._prepared[self._latest]
            in_hand: Exercise | None = workspace.course.exercise(self._latest)
        else:
            workspace = open_workspace()
            in_hand = workspace.exercise_here()
        if in_hand and id in in_hand.declared_tasks and not quiz:
            return workspace, in_hand
        with suppress(UserError):  # a handout never falls back to the bundled course
            workspace = workspace if (own := open_workspace()).loose else own
        if id and in_hand and in_hand.has_master and id not in [one.id for one in workspace.course.exercises]:
            advice = did_you_mean(id, [*in_hand.declared_tasks]) or f"It has {a_few([*in_hand.declared_tasks], 8)}."
            raise UserError(f"{in_hand.id} has no question {id!r}. {advice}")
        return workspace, workspace.choose(id, quiz)

    def _grade(self, workspace: Workspace, exercise: Exercise, question: str | None = None) -> Result:
        checker = self._checker_for(workspace, exercise)
        standing = self._work_in_kernel(workspace, exercise)
        if standing is None:
            result = checker.check(exercise, workspace.work_file(exercise))
            tasks = [task for task in result.tasks if task.id == question]
            return total(exercise.id, result.suite, tasks, result.notes) if tasks else result
        submission = standing.submission()
        written = set(submission.helpers)
        engine = checker.warm([exercise])

        def grade_live() -> Result:
            work = _with_helpers(submission, exercise)
            return standing.grade_live(work, lambda live: engine.grade(Job(exercise, live, task=question)))

        try:
            if exercise.has_master:
                result = self._grade_questions(workspace, standing, question, grade_live)
            else:
                result = grade_live()
        except KeyboardInterrupt:
            checker.close()
            raise UserError("The check was interrupted.") from None
        with suppress(OSError):  # a read-only folder keeps no progress, and still gets feedback
            if question is None:
                workspace.record(exercise, result, submission.digest())
        warnings = standing.warnings(workspace.course, written, result.verdict == "passed")
        return replace(result, notes=warnings + result.notes)

    def _work(self, workspace: Workspace, exercise: Exercise) -> Submission:
        """To be run afresh in the sandbox, which leaves the kernel as it is."""
        if standing := self._work_in_kernel(workspace, exercise):
            work = _open_copy(workspace, standing).to_run() if exercise.has_master else standing.submission()
            return _with_helpers(work, exercise)
        return workspace.read(exercise, workspace.work_file(exercise))

    def _grade_questions(
        self, workspace: Workspace, standing: KernelWork, question: str | None, grade_live: Callable[[], Result]
    ) -> Result:
        exercise = standing.exercise
        if exercise.id not in self._questions or self._questions[exercise.id].exercise != exercise:
            self._questions[exercise.id] = QuestionChecks(exercise)
        checks, checker = self._questions[exercise.id], self._checker_for(workspace, exercise)
        standing.ask_about(checks.names(question))
        if question:
            return checks.one(question, standing.cells, grade_live)
        result = checks.all(
            standing.cells, grade_live(), lambda: checker.grade(exercise, self._work(workspace, exercise))
        )
        return _open_copy(workspace, standing).with_manual_tasks(result)

    def _work_in_kernel(self, workspace: Workspace, exercise: Exercise) -> KernelWork | None:
        """None when the work is in a file."""
        if not exercise.runs_code or not self._history:
            return None
        standing = KernelWork(self._history, exercise, _stub_source(exercise))
        if standing.is_here or exercise.has_master:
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


def _workspace_for(id: str, public_half: str, self_study: bool) -> Workspace:
    """The one that the notebook lies in, if that has its exercise; else the current folder."""
    course = None
    if public_half and not (self_study and (BUNDLED / "exercises" / id).is_dir()):
        course = load_course(unpack(public_half, user_cache_path("oddsgrader") / "notebooks"))
    with suppress(UserError):
        workspace = open_workspace()
        is_same = course is None or course.title == workspace.course.title
        if not workspace.loose and is_same and id in [exercise.id for exercise in workspace.course.exercises]:
            return workspace
    if course is None and not (BUNDLED / "exercises" / id).is_dir():
        advice = "Open it in its exercise's folder, or use the copy from `grader handout`, which works anywhere."
        raise UserError(f"This copy of {id} needs its course around it. {advice}")
    return Workspace(course or load_course(BUNDLED), Path.cwd().resolve(), loose=True)


def _stub_source(exercise: Exercise) -> str:
    if exercise.has_master:  # in a handout, the notebook itself is the learner's work
        return ""
    return read_course_file(exercise.stub, exercise).source


def _open_copy(workspace: Workspace, standing: KernelWork) -> OpenCopy:
    return OpenCopy(workspace, standing, _shell().user_ns)


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _with_helpers(submission: Submission, exercise: Exercise) -> Submission:
    """With the learner's modules and data that it names, as `grader check` finds them beside a saved notebook."""
    add_helpers(submission, folder_at(Path.cwd()), exercise)
    if exercise.has_master and not exercise.folder.samefile(Path.cwd()):  # the course's data need not travel
        data = {name: exercise.folder / name for name in submission.helpers if not name.endswith(".py")}
        for name, given in data.items():
            if given.is_file() and given.read_bytes() == submission.helpers[name]:
                del submission.helpers[name]
    return submission


def _display(text: str, html: str = "") -> None:
    if not _shell():
        print(text)
        return
    from IPython.display import display

    display({"text/plain": text} | ({"text/html": str(html)} if html else {}), raw=True)
