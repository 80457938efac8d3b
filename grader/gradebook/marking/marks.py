"""Keep marks and unfinished comments, and bring marks up to date when their rubric changes."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from grader.course.model import Course
from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.actions import note_action
from grader.gradebook.book import read_gradebook
from grader.gradebook.marking.rubrics import Rubric, read_rubric, write_rubric
from grader.gradebook.marking.scoring import with_mark
from grader.gradebook.overrides import Decisions
from grader.gradebook.records import Override, StudentRecord
from grader.gradebook.store import Store
from grader.words import plural

Drafts = dict[tuple[str, str, str], str]  # by student, exercise and task


def keep_decisions(store: Store, decisions: Decisions) -> None:
    """A comment waits as a draft until its answer has a score."""
    marked = {(one.student, one.exercise, one.task or ""): "" for one in decisions.new if one.mark}
    with store.writing() as db:
        store.add_overrides(decisions.new)
        for key, comment in (decisions.drafts | marked).items():
            db.execute("DELETE FROM draft_comments WHERE student = ? AND exercise = ? AND task = ?", key)
            if comment:
                db.execute("INSERT INTO draft_comments VALUES (?, ?, ?, ?)", (*key, comment))


def read_drafts(store: Store, student: str | None = None) -> Drafts:
    whose, arguments = ("", []) if student is None else ("WHERE student = ?", [student])
    with store.reading() as db:
        return {row[:3]: row[3] for row in db.execute(f"SELECT * FROM draft_comments {whose}", arguments)}


def change_rubric(
    store: Store,
    course: Course,
    question: tuple[str, str],
    rubric: Rubric,
    by: str,
    among: Collection[str] | None = None,
) -> list[Override]:
    """Returns the marks that changed with it. `among` has the only students whose marks `by` may change."""
    exercise, task = question
    with store.writing():
        old = read_rubric(store, exercise, task)
        if (old.adds, old.items) == (rubric.adds, rubric.items):
            return []
        letters = {item.letter for item in old.items if item not in rubric.items or old.adds != rubric.adds}
        holders = {
            one.student
            for one in (store.overrides() if letters else ())
            if (one.exercise, one.task) == question and one.mark and letters.intersection(one.mark.items)
        }
        students = read_gradebook(store, course, only=[exercise], among=holders).students if holders else []
        changed = [mark for student in students for mark in _marked_again(student, question, rubric, by)]
        if among is not None and any(mark.student not in among for mark in changed):
            raise UserError("that would change marks in other sections. Add an item, or ask the instructor.")
        write_rubric(store, exercise, task, rubric)
        store.add_overrides(changed)
        effect = f"; {plural(len(changed), 'mark')} followed" if changed else ""
        note_action(store, by, f"Rubric of {exercise}, {task}: {'; '.join(_differences(old, rubric))}{effect}")
    return changed


def _marked_again(student: StudentRecord, question: tuple[str, str], rubric: Rubric, by: str) -> Iterator[Override]:
    """Each of the student's answers to the question has its own mark, and any may be the one that counts."""
    exercise, id = question
    tasks = {one.id: task for one in student.grades[exercise].attempts for task in one.result.tasks if task.id == id}
    latest: dict[tuple[str, str], tuple[Override, float]] = {}
    for override in student.overrides:
        if (override.exercise, override.task) == question and override.undo:
            latest.clear()
        elif (override.exercise, override.task) == question and (task := tasks.get(override.attempt or 0)):
            latest[task.answer, task.evidence] = override, task.points_on_offer
    for override, most in latest.values():
        if override.mark and (again := with_mark(override, override.mark, rubric, most)) != override:
            yield replace(again, by=by, at=now())


def _differences(old: Rubric, new: Rubric) -> Iterator[str]:
    if old.adds != new.adds and old.items:
        yield "items now add to zero" if new.adds else "items now come off full marks"
    yield from (f"removed {item.letter}" for item in old.items if not new.ticked(item.letter))
    for item in (item for item in new.items if item not in old.items):
        yield f"{'changed' if old.ticked(item.letter) else 'added'} {item.letter} ({new.signed(item)}, {item.text})"
