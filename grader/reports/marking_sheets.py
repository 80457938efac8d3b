"""Spreadsheets to mark in, which `grader override` reads back."""

from collections.abc import Iterator

from grader.gradebook.integrity import INTEGRITY_FLAGS
from grader.gradebook.marking.index import mark_in_force
from grader.gradebook.marking.marks import Drafts
from grader.gradebook.marking.rubric_sheet import COLUMNS, manual_questions
from grader.gradebook.marking.rubrics import Rubrics
from grader.gradebook.records import Grade, Gradebook, Hold, StudentRecord
from grader.reports.tables import Cell, csv_bytes

_HEADER = [
    *("student", "name", "exercise", "task", "answer", "out_of", "score", "handed_in", "reason", "accept"),
    *("rubric", "marked_now", "attempt_id"),
]


def to_do_sheet(book: Gradebook, drafts: Drafts, with_marked: bool = False) -> bytes:
    """A row for each written answer to mark, time to look up and work to accept. A team's answer has one row."""
    rows: list[dict[str, Cell]] = []
    listed = set()
    for student in book.students:
        who: dict[str, Cell] = {"student": student.id, "name": student.name}
        if any(grade.held and grade.late and grade.late.days is None for grade in student.grades.values()):
            rows.append(who | {"answer": f"({Hold.NO_TIME.words})"})
        for grade in student.grades.values():
            if grade.held in INTEGRITY_FLAGS:
                rows.append(who | {"exercise": grade.exercise, "answer": f"({grade.why_held})"})
            team = grade.attempt and grade.attempt.team and (grade.attempt.team, grade.attempt.digest)
            for row in _answer_rows(student, grade, drafts):
                key = team or student.id, grade.exercise, row["task"], row.get("marked_now")
                if key not in listed and (with_marked or "marked_now" not in row):
                    listed.add(key)
                    rows.append(who | row)
    return csv_bytes([[*_HEADER], *([row.get(name, "") for name in _HEADER] for row in rows)])


def _answer_rows(student: StudentRecord, grade: Grade, drafts: Drafts) -> Iterator[dict[str, Cell]]:
    if grade.attempt is None or grade.excused:
        return
    for task in (task for task in grade.attempt.result.tasks if task.waiting):
        row: dict[str, Cell] = {"exercise": grade.exercise, "task": task.id, "answer": task.answer}
        row |= {"out_of": task.points_on_offer, "attempt_id": grade.attempt.id}
        if (given := mark_in_force(grade, task.id)) is None:
            yield row | {"reason": drafts.get((student.id, grade.exercise, task.id), "")}
        elif given.task:
            mark = given.mark
            # A score that only follows from the items is left out, or it would outweigh a change to them.
            score = "" if mark and mark.items and not mark.adjustment else given.score
            row |= {"score": score, "rubric": " ".join(mark.items) if mark else "", "marked_now": given.score}
            yield row | {"reason": mark.comment if mark else given.reason}


def rubric_sheet(book: Gradebook, rubrics: Rubrics) -> bytes:
    """A question with no rubric yet has one row to start from."""
    rows: list[list[Cell]] = [[*COLUMNS, "out_of"]]
    for question, most in manual_questions(book).items():
        rubric = rubrics.get(question)
        items = [(item.letter, rubric.signed(item), item.text) for item in rubric.items] if rubric else []
        rows += [[*question, *item, most] for item in items or [("", "", "")]]
    return csv_bytes(rows)
