"""Bring the files in the output folder up to date, at moments when no student waits."""

import logging
import threading
from pathlib import Path
from time import monotonic

from grader.course.model import Course
from grader.errors import UserError
from grader.reports.folder import write_folder
from grader.server.side_process import SideProcess

QUIET_SECONDS = 5
_REST = 20  # times as long as the writing took, so that it costs a large class 5% of a core at most
_log = logging.getLogger(__name__)


def _write_folder(out: Path, course: Course) -> None:
    """Without sending the gradebook back to the server."""
    write_folder(out, course)


class ReportWriter:
    def __init__(self, out: Path, course: Course) -> None:
        self._out, self._course = out, course
        self._changed_at: float | None = None
        self._writer = SideProcess(out)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def note_change(self) -> None:
        self._changed_at = monotonic()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._writer.close()
        if self._changed_at is not None:
            self._write()

    def _watch(self) -> None:
        pause = 1.0
        while not self._closing.wait(pause):
            pause, start = 1, monotonic()
            if self._changed_at is not None and start - self._changed_at > QUIET_SECONDS:
                self._write()
                pause = max(1, _REST * (monotonic() - start))

    def _write(self) -> None:
        self._changed_at = None
        try:
            if self._closing.is_set():  # no one is left to wait
                write_folder(self._out, self._course)
            else:
                self._writer.call(_write_folder, self._out, self._course)
        except (UserError, OSError) as error:
            _log.error("The reports in %s are out of date; grades.db has it all. %s", self._out, error)
