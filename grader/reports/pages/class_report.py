"""The class report: as one offline file, or as a piece for the class server to embed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote

import msgspec
from anyascii import anyascii
from markupsafe import Markup

from grader.gradebook import statistics
from grader.gradebook.records import Grade, Gradebook, StudentRecord
from grader.gradebook.similarity.groups import class_similarity
from grader.quizzes.answer_shares import answer_shares
from grader.reports.pages.environment import BREAK, environment, render, render_shared


class StudentRow(NamedTuple):
    """One student in the table."""

    number: int
    label: str
    url: str
    cells: Markup


def report_html(book: Gradebook, student_url: Callable[[StudentRecord], str]) -> Markup:
    """The report without a page around it. It needs `stylesheet()` and `script()`, and has nothing inline."""
    return render("report.html", **_findings(book, student_url))


def report_page(book: Gradebook, file_names: Mapping[str, str], feedback: Iterable[str]) -> Iterator[str]:
    """report.html, bit by bit. Each student's feedback and code are in it, as data that opens on a click."""
    findings = _findings(book, lambda student: f"disputes/{quote(file_names[student.id])}")
    page = environment().get_template("report_page.html")
    return page.generate(body=render("report.html", **findings), book=book, feedback=_feedback_data(feedback))


def _findings(book: Gradebook, student_url: Callable[[StudentRecord], str]) -> dict[str, Any]:
    named, unnamed = statistics.wrong_answers(book)
    figures = statistics.task_figures(book)
    similar, variants = class_similarity(book)
    coded = {exercise.id for exercise in book.exercises if exercise.runs_code}
    return {
        "book": book,
        "spread": statistics.spread(book),
        "figures": figures,
        "flagged": [task for tasks in figures.values() for task in tasks if task.warning],
        "answers": {
            e.id: answer_shares(e, statistics.results_of(book, e)) for e in book.exercises if e.has_answer_sheet
        },
        "named": named,
        "unnamed": unnamed,
        "similar": similar,
        "variants": variants,
        "letters": _plain_letters(book),
        "rows": {
            student.id: StudentRow(number, student.label, student_url(student), _cells(student, coded))
            for number, student in enumerate(book.students)
        },
    }


def _plain_letters(book: Gradebook) -> str:
    """For the search: the class's own letters and the Latin ones that may be typed, each with its plain spelling."""
    letters = {*"łđıøßæœðþħ", *"".join(student.label for student in book.students).lower()}
    return msgspec.json.encode({c: anyascii(c).lower() for c in sorted(letters) if not c.isascii()}).decode()


def _cells(student: StudentRecord, coded: set[str]) -> Markup:
    grades = student.grades.values()
    return render_shared(
        "report_cells.html",
        total=student.points,
        most=student.max_points,
        share=statistics.share_of(student),
        is_weighted=student.standing.is_weighted,
        grades=[(_standing(grade), grade.points) for grade in grades],
        flags=_flags(student),
        mistakes=sorted({t.mistake for g in grades if g.exercise in coded for t in g.result.tasks if t.mistake}),
    )


def _standing(grade: Grade) -> str:
    if not (grade.counts or grade.excused):
        return "not_due"
    return "excused" if grade.excused else "not_graded" if grade.held else grade.result.status


def _flags(student: StudentRecord) -> list[str]:
    grades = student.grades.values()
    flags = {
        "held": student.held,
        "nothing handed in": student.handed_in_nothing,
        "late": any(grade.late and grade.late.days != 0 for grade in grades),
        "override": any(grade.overrides for grade in grades),
    }
    return [flag for flag, raised in flags.items() if raised]


def _feedback_data(feedback: Iterable[str]) -> Iterator[Markup]:
    """A JSON list for each student: the pieces of their feedback, or the number of an earlier copy."""
    seen: dict[int, int] = {}
    for number, html in enumerate(feedback):
        pieces: list[str | int] = []
        for piece in str(html).split(BREAK):
            pieces.append(seen.get(hash(piece), piece))
            seen.setdefault(hash(piece), len(seen))
        # Students' text is escaped by now, so only our own tags could look like the end of the script.
        yield Markup(("," if number else "") + msgspec.json.encode(pieces).decode().replace("</", r"<\/"))
