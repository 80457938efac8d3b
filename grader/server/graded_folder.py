"""Open what `grader grade` wrote for the staff's pages, with no roster, no students' tokens and no grading."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NoReturn

from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.book import graded_course
from grader.gradebook.lock import taking_turns
from grader.gradebook.store import Store
from grader.platforms import PLAIN
from grader.platforms.sheet import Row, Table
from grader.server.background_grading import BackgroundGrader
from grader.server.classroom import Classroom
from grader.server.report_writer import ReportWriter
from grader.server.timetable import Timetable
from grader.server.tokens import Tokens
from grader.submissions.roster import Roster, Student


@contextmanager
def open_graded_folder(out: Path, course_dir: Path | None, address: str) -> Iterator[Classroom]:
    def refuse_second_server() -> NoReturn:
        raise UserError(f"`grader serve` or `grader mark` has {out} open already. Mark there, or stop it first.")

    with ExitStack() as stack:
        store = stack.enter_context(Store(out))
        stack.enter_context(taking_turns(out, "serving", refuse_second_server))
        course = graded_course(store, course_dir)
        graded = store.fingerprints()
        exercises = {exercise.id: exercise for exercise in course.exercises if exercise.id in graded}
        if not exercises:
            raise UserError(f"{store.path} holds no grades yet. Run `grader grade` first.")
        # The token and its sessions end with this run, so they stay out of the folder's own grades.db.
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-")))
        tokens = Tokens(stack.enter_context(Store(scratch, create=True)), None, address)
        folder = stack.enter_context(closing(ReportWriter(out, course)))
        timetable = Timetable(_with_one_assignment_each(course, store), store)
        idle = BackgroundGrader(course, [], store, timetable, [out], False, folder.note_change)
        stack.callback(idle.close)
        room = Classroom(course, exercises, _roster(store), address, store, timetable, tokens, idle, folder)
        room.is_local = True
        stack.callback(room.reader.close)
        yield room


def _with_one_assignment_each(course: Course, store: Store) -> Course:
    """Unlike the server, `grade` takes an exercise that is in two assignments, or in none."""
    named, chosen, held = store.settings().assignment, [], set[str]()
    for assignment in sorted(course.assignments, key=lambda assignment: assignment.id != named):
        if held.isdisjoint(assignment.exercises):
            chosen.append(assignment)
            held.update(assignment.exercises)
    alone = [
        Assignment(id=one.id, title=one.title, exercises=[one.id]) for one in course.exercises if one.id not in held
    ]
    return replace(course, assignments=[*chosen, *alone])


def _roster(store: Store) -> Roster:
    """The class list that was given to `grade`, else everyone who has a grade."""
    names, listed = store.names(), store.settings().class_list()
    if listed and {student.id for student in listed.students} == names.keys():
        return listed
    columns = {"id": 0, "name": 1}
    rows = {Student(*student): Row(line, [*student], columns) for line, student in enumerate(names.items(), 2)}
    return Roster(store.path.name, b"", PLAIN, Table(store.path.name, [*columns], columns, [*rows.values()]), rows)
