"""The gradebook as JSON and as spreadsheets."""

import csv
import io
from collections.abc import Iterable, Iterator

import msgspec

from grader.gradebook.records import Grade, Gradebook, Hold, StudentRecord
from grader.platforms.sheet import as_text
from grader.result import tidy
from grader.words import plural

Cell = str | float | None


def results_json(book: Gradebook) -> Iterator[bytes]:
    """A list with one Result a line, in pieces, so that a large class is never in memory twice."""
    yield b"["
    for number, result in enumerate(book.results()):
        yield (b",\n" if number else b"\n") + msgspec.json.encode(result)
    yield b"\n]\n"


def with_new_results(written: bytes, book: Gradebook, everyone: list[str]) -> bytes:
    """`results_json` of the whole class, with the lines of the book's few students replaced."""
    lines, size = written.split(b"\n"), len(book.exercises)
    if len(lines) != len(everyone) * size + 3:
        raise ValueError("it is not as it was written")
    for student in book.students:
        for at, grade in enumerate(student.grades.values(), 1 + everyone.index(student.id) * size):
            lines[at] = msgspec.json.encode(grade.result) + b"," * lines[at].endswith(b",")
    return b"\n".join(lines)


def with_new_rows(written: bytes, book: Gradebook, everyone: list[str]) -> bytes:
    """The same for `gradebook_csv`."""
    header, *own = _gradebook_rows(book)
    rows: list[list[Cell]] = [[*row] for row in csv.reader(io.StringIO(written.decode("utf-8-sig"), newline=""))]
    if [row[:1] for row in rows[1:]] != [[as_text(id)] for id in everyone] or len(rows[0]) != len(header):
        raise ValueError("it is not as it was written")
    for student, row in zip(book.students, own, strict=True):
        rows[1 + everyone.index(student.id)] = row
    return csv_bytes(rows)


def gradebook_csv(book: Gradebook) -> bytes:
    return csv_bytes(_gradebook_rows(book))


def _gradebook_rows(book: Gradebook) -> list[list[Cell]]:
    policy = book.course.late
    late = ["late_penalty", *["slip_days_left"] * bool(policy.slip_days)] if policy else []
    categories = [f"{name}_percent" for name in book.course.categories]
    ids = [exercise.id for exercise in book.exercises]
    rows: list[list[Cell]] = [["student", "name", *ids, *late, "total", "max_total", *categories, "percent", "notes"]]
    for student in book.students:
        grades, points, standing = student.grades.values(), student.points, student.standing
        penalty = None if points is None else tidy(sum(_score(grade) or 0 for grade in grades) - points)
        scores = ["EX" if grade.excused else _score(grade) for grade in grades]
        lateness = [penalty, standing.slip_days_left][: len(late)]
        shares = [None if one.is_waiting else one.share for one in standing.categories][: len(categories)]
        percents = [None if share is None else round(100 * share, 2) for share in [*shares, standing.share]]
        rows.append(
            [student.id, student.name, *scores, *lateness, points, student.max_points, *percents, remarks(student)]
        )
    return rows


def remarks(student: StudentRecord) -> str:
    """What a total does not say by itself."""
    exercises: dict[str, list[str]] = {}
    for grade in student.grades.values():
        for remark in _remarks(grade):
            exercises.setdefault(remark, []).append(grade.exercise)
    said = [
        remark if len(ids) == len(student.grades) else f"{', '.join(ids)}: {remark}"
        for remark, ids in exercises.items()
    ]
    return "; ".join(
        [*said, *(f"{score.id}: dropped" for score in student.standing.scores if score.state == "dropped")]
    )


def _remarks(grade: Grade) -> Iterator[str]:
    if grade.excused:
        yield "excused"
        return
    if not grade.counts:
        yield "does not count yet"
        return
    if grade.held:
        yield f"held back ({grade.why_held})"
    if grade.attempt is None:
        yield "missing"
    if grade.late and grade.late.percent:
        yield f"late, {grade.late.percent:g}% off"
    if grade.slip_days:
        yield plural(grade.slip_days, "slip day")
    if grade.attempt and grade.attempt.sent_by:
        yield f"handed in by {grade.attempt.sent_by}"
    if any(override.kind == "score" for override in grade.overrides):
        yield "score set by hand"


def _score(grade: Grade) -> float | None:
    return None if grade.excused or not grade.counts or grade.held not in (None, Hold.NO_TIME) else grade.result.score


def _written(cell: Cell) -> Cell:
    return tidy(cell) if isinstance(cell, int | float) else cell and as_text(cell)


def csv_bytes(rows: Iterable[list[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_written(cell) for cell in row] for row in rows)
    # Excel needs the byte-order mark to read accents; scripts are better off without one.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", errors="replace")
