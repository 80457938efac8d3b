"""The class report: as one offline file, or as a piece for the class server to embed."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote

import msgspec
from markupsafe import Markup

from grader.gradebook import statistics
from grader.gradebook.answer_shares import answer_shares
from grader.gradebook.records import Grade, Gradebook, StudentRecord
from grader.gradebook.similarity.groups import class_similarity
from grader.reports.pages.environment import environment, render, render_shared
from grader.reports.pages.student import feedback

_PIECE_START = re.compile(r'(?=<li class="task |<section |<details )')


class Row(NamedTuple):
    """One student in the table."""

    number: int
    label: str
    url: str
    cells: Markup


def report_html(book: Gradebook, student_url: Callable[[StudentRecord], str]) -> Markup:
    """The report without a page around it. It needs `stylesheet()` and `script()`, and has nothing inline."""
    return render("report.html", **_findings(book, student_url))


def report_page(book: Gradebook, file_names: Mapping[str, str]) -> Iterator[str]:
    """report.html, bit by bit. Each student's feedback and code are in it, as data that opens on a click."""
    findings = _findings(book, lambda student: f"disputes/{quote(file_names[student.id])}")
    page = environment().get_template("report_page.html")
    return page.generate(body=render("report.html", **findings), book=book, feedback=_feedback_data(book))


def _findings(book: Gradebook, student_url: Callable[[StudentRecord], str]) -> dict[str, Any]:
    named, unnamed = statistics.wrong_answers(book)
    figures = statistics.task_figures(book)
    similar, variants = class_similarity(book)
    return {
        "book": book,
        "spread": statistics.spread(book),
        "figures": figures,
        "doubted": [task for tasks in figures.values() for task in tasks if task.doubt],
        "answers": {e.id: answer_shares(book, e) for e in book.exercises if e.kind == "quiz"},
        "named": named,
        "unnamed": unnamed,
        "similar": similar,
        "variants": variants,
        "rows": {
            student.id: Row(number, student.label, student_url(student), _cells(student))
            for number, student in enumerate(book.students)
        },
    }


def _cells(student: StudentRecord) -> Markup:
    grades = student.grades.values()
    return render_shared(
        "report_cells.html",
        total=student.points,
        most=student.max_points,
        share=statistics.share_of(student),
        grades=[(_standing(grade), grade.points) for grade in grades],
        flags=_flags(student),
        mistakes=sorted({task.mistake for grade in grades for task in grade.result.tasks if task.mistake}),
    )


def _standing(grade: Grade) -> str:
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


def _feedback_data(book: Gradebook) -> Iterator[Markup]:
    """A JSON list for each student: the pieces of their feedback, or the number of an earlier copy."""
    seen: dict[int, int] = {}
    for number, student in enumerate(book.students):
        pieces: list[str | int] = []
        for piece in _PIECE_START.split(feedback(student, book)):
            pieces.append(seen.get(hash(piece), piece))
            seen.setdefault(hash(piece), len(seen))
        # Students' text is escaped by now, so only our own tags could look like the end of the script.
        yield Markup(("," if number else "") + msgspec.json.encode(pieces).decode().replace("</", r"<\/"))
