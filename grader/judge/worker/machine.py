"""Tell the machine's faults from the student's. A child could lie, so the judge checks each claim itself."""

import importlib.util
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib import metadata
from pathlib import Path

from grader.course.model import Course, Limits
from grader.judge.feedback.describe import describe_error
from grader.judge.records import Run
from grader.judge.runner.disk import FULL_DISK, NO_ROOM, is_lack_of_room
from grader.judge.runner.student import Sandbox, StudentProcess
from grader.sandbox.confinement.choose import MEGABYTE
from grader.sandbox.confinement.probe import denied_work
from grader.sandbox.host.connection import Connection
from grader.sandbox.host.errors import SandboxFault, Stopped
from grader.sandbox.host.scratch import Layout
from grader.sandbox.template.preload import KNOWN_PACKAGES, worth_preloading
from grader.submissions.submission import Submission

_MOST_TRIES = 3


class MachineFault(Exception):
    """Nothing can be graded until the instructor has seen to this."""


def run_until_sure(attempt: Callable[[], Run], sandbox: Sandbox, limits: Limits) -> Run:
    """Repeat a run that the machine may have spoilt. A fault that recurs on a healthy machine is the student's."""
    seen: set[str] = set()
    for _ in range(_MOST_TRIES):
        try:
            with sandbox.launcher.trying_again() if seen else nullcontext():
                run = attempt()
        except OSError as error:
            if is_lack_of_room(error):
                _require_room(sandbox.folder, limits)
            raise
        if FULL_DISK in run.suspected_faults or _quotes_lack_of_room(run):
            _require_room(sandbox.folder, limits)
        if run.suspected_faults <= seen:
            break
        seen |= run.suspected_faults
    return run


def _quotes_lack_of_room(run: Run) -> bool:
    """An error at the top level, or wrapped in another, reaches the judge only as text with its number."""
    texts = (*run.notes, *(test.problem for test in run.tests)) if run.has_failures else ()
    return any(f"[Errno {number}]" in text for text in texts for number in NO_ROOM)


def _require_room(folder: Path, limits: Limits) -> None:
    """With the child's files gone, the disk must hold all that a child is promised."""
    with suppress(OSError):
        with tempfile.TemporaryFile(dir=folder) as file:  # a quota shows only in a write
            file.write(bytes(MEGABYTE))
        if shutil.disk_usage(folder).free >= limits.scratch_mb * MEGABYTE:
            return
    raise MachineFault(f"the disk that holds {folder.parent} is full. Make room, or set TMPDIR, and grade again.")


@contextmanager
def blank_child(sandbox: Sandbox, course: Course, source: str = "") -> Iterator[Connection]:
    """A child like a student's, that has run no one's code. `source` only says what to preload."""
    nobody = StudentProcess(
        sandbox, course, course.exercises[0], Layout("blank", {}, [], []), Submission(source, ""), None
    )
    nobody.start()
    try:
        yield nobody.connection
    finally:
        nobody.stop()


def work_denied_by_confinement(sandbox: Sandbox, course: Course) -> list[str]:
    """Ordinary work that fails in a child, though not here."""
    for attempt in (nullcontext(), sandbox.launcher.trying_again()):
        with suppress(Stopped, SandboxFault), attempt, blank_child(sandbox, course) as child:
            denied = child.ask("ordinary work", None)
            return sorted(set(denied) - set(denied_work())) if denied else []
    return ["start"]


def broken_package(sandbox: Sandbox, course: Course, run: Run) -> str:
    """What is wrong with a package that the run could not import, if students may count on it and it is installed."""
    for package in sorted(filter(str.isidentifier, run.absent_packages)):
        is_offered = package in course.packages or package in KNOWN_PACKAGES
        if (course.packages and not is_offered) or not _is_installed(package):
            continue
        error = _error_importing(sandbox, course, package)
        if error and (is_offered or package in metadata.packages_distributions()):
            return f"{package} is installed on this machine, but cannot be imported ({error}). Mend it and grade again."
    return ""


def _is_installed(package: str) -> bool:
    try:
        return bool(importlib.util.find_spec(package))
    except ValueError:  # such as `__main__`
        return False


def _error_importing(sandbox: Sandbox, course: Course, package: str) -> str:
    # Never a part that the student names: some always fail, such as one for another system.
    parts = [name for name in worth_preloading([], [], [package]) if name.startswith(f"{package}.")]
    with blank_child(sandbox, course, f"import {package}") as child:
        try:
            for name in (package, *parts):
                child.ask("run", None, ("importlib", "import_module", name))
        except Stopped as stop:
            return f"stopped: {stop.cause}"
        except (Exception, SystemExit) as error:
            return describe_error(error)
    return ""
