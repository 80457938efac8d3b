"""Set the judge's process up for one run, and undo whatever the suite changes in it."""

import os
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from grader.judge.runner import context
from grader.judge.runner.course_files import CourseFiles
from grader.judge.runner.guards import Guard
from grader.judge.runner.importer import Importer
from grader.judge.runner.scripts import running_in_child
from grader.judge.runner.student import StudentProcess
from grader.judge.runner.suite import PreparedSuite
from grader.sandbox.host import state_sync
from grader.sandbox.patching import restore_environment

_SETTINGS = ((sys, "stdin"), (sys, "stdout"), (sys, "stderr"), (tempfile, "tempdir"))


@contextmanager
def set_up_for_run(suite: PreparedSuite, student: StudentProcess, importer: Importer, guard: Guard) -> Iterator[None]:
    """Lasts as long as one child. The next student finds the process as this one did."""
    connection = student.connection
    with ExitStack() as stack:
        stack.callback(restore_environment, dict(os.environ))
        for module, name in _SETTINGS:
            stack.callback(setattr, module, name, getattr(module, name))
        stack.callback(connection.undo_changes)
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        stack.callback(os.chdir, suite.course.root)

        tempfile.tempdir = str(connection.scratch.temp)
        os.chdir(suite.folder if suite.hidden_data else connection.scratch.work)
        connection.state_sync = state_sync.StateSync(suite.hidden_data, suite.exercise.secret_folder.parent)
        stack.enter_context(importer.installed(*suite.import_path))
        stack.enter_context(running_in_child(student, suite.text))
        run = context.RunContext(
            ask_child=lambda operation, *args: connection.ask(operation, None, args),
            guard=guard,
            course_files=CourseFiles(student, suite.text),
            data_sets=suite.data_sets,
        )
        stack.enter_context(context.activated(run))
        stack.enter_context(warnings.catch_warnings())
        yield
