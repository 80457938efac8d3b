"""Keep the course's data as the course has it, for a suite that works in the student's folder."""

import filecmp
import functools
import sys
import threading
from typing import Any

from grader.judge.runner import context
from grader.judge.runner.student import StudentProcess
from grader.sandbox import file_links


class CourseFiles:
    """A file of the course's is put back before the suite reads it, unless changing it is part of the exercise."""

    def __init__(self, student: StudentProcess, suite_text: str) -> None:
        self._student, self._scratch = student, student.connection.scratch
        self._written = set(student.baseline.rewritten if student.baseline else ())
        self._reads_of_students_files = 0
        self._lock, self._is_preparing = threading.RLock(), False
        if self._scratch.layout.data or "once" in suite_text:  # an audit hook slows the process for good
            _listen()

    def hear(self, event: str, args: tuple[Any, ...]) -> None:
        if use := file_links.use_in(self._scratch.work, event, args):
            with self._lock:
                if not self._is_preparing:  # preparing opens files too
                    self._is_preparing = True
                    try:
                        self._prepare_for(use)
                    finally:
                        self._is_preparing = False

    def _prepare_for(self, use: file_links.Use) -> None:
        scratch = self._scratch
        name = use.path.relative_to(scratch.work).as_posix()
        is_data = name in scratch.layout.data
        if use.reads and not (is_data and scratch.is_linked(name)):
            self._reads_of_students_files += 1
            if is_data and name not in self._written:
                if self._student.baseline:
                    scratch.put_back(name)
                elif not (use.path.is_file() and filecmp.cmp(use.path, scratch.layout.home / name, shallow=False)):
                    self._student.rewritten.add(name)  # by the reference, so students may do so too
        if use.writes:
            self._written.add(name)
            file_links.unlink_folders(scratch.work, use.path)
            file_links.copy_if_linked(use)

    def students_influence(self) -> int:
        """A count that rises whenever the student's code or files may have had a part in what the suite did."""
        self._reads_of_students_files += not all(map(self._scratch.is_linked, self._scratch.layout.links))
        return self._reads_of_students_files + self._student.log.requests


@functools.cache
def _listen() -> None:
    def hear(event: str, args: tuple[Any, ...]) -> None:
        if event in file_links.FILE_EVENTS and (files := context.current.course_files):
            files.hear(event, args)

    sys.addaudithook(hear)
