"""Write a class's pages: feedback/, disputes/ and report.html."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from markupsafe import Markup

from grader.files import write_whole
from grader.gradebook.records import Gradebook, StudentRecord
from grader.reports.pages.file_names import file_names

_OUR_MARK = b'<meta name="generator" content="oddsgrader">'


def prepare() -> None:
    """Import and compile all that `write_pages` needs, while there is a core to spare."""
    from grader.markdown import markdown_parser
    from grader.reports.pages import class_report, student  # noqa: F401
    from grader.reports.pages.environment import environment

    markdown_parser()
    for name in environment().list_templates():
        environment().get_template(name)


def write_pages(out: Path, book: Gradebook, changed: Collection[str] | None = None) -> None:
    """`changed` holds the students whose own pages may differ from those on disk; None means all."""
    from grader.reports.pages.class_report import report_page

    names = file_names(student.id for student in book.students)
    out.mkdir(parents=True, exist_ok=True)
    pieces = report_page(book, names, _write_students(out, book, names, changed))
    write_whole(out / "report.html", (piece.encode(errors="replace") for piece in pieces))


def _write_students(
    out: Path, book: Gradebook, names: Mapping[str, str], changed: Collection[str] | None
) -> Iterator[str]:
    """Write each student's two pages, and hand their feedback on to the report, so it is rendered once."""
    from grader.reports.pages.student import feedback

    feedback_folder, dispute_folder = out / "feedback", out / "disputes"
    present = _tidy(feedback_folder, names.values()) & _tidy(dispute_folder, names.values())
    for student in book.students:
        name, body = names[student.id], feedback(student, book)
        if changed is None or student.id in changed or name not in present:
            _write_student(out, name, student, book, body)
        yield body


def write_own_pages(out: Path, book: Gradebook, everyone: Iterable[str]) -> None:
    """For a book of a few students, whose files' names depend on the rest of the class."""
    from grader.reports.pages.student import feedback

    names = file_names(everyone)
    for student in book.students:
        _write_student(out, names[student.id], student, book, feedback(student, book))


def _write_student(out: Path, name: str, student: StudentRecord, book: Gradebook, body: Markup) -> None:
    from grader.reports.pages.student import dispute_page, feedback_page, term_html

    term = term_html(book.course, student) if book.course.categories else ""
    # `write_whole` would double the cost. After a kill, `reports/folder.py` has these written again.
    (out / "feedback" / name).write_bytes(feedback_page(student, book, term + body).encode(errors="replace"))
    (out / "disputes" / name).write_bytes(dispute_page(student, book).encode(errors="replace"))


def _tidy(folder: Path, wanted: Iterable[str]) -> set[str]:
    """Remove our pages for students who are no longer here, and return the names that the folder held."""
    folder.mkdir(exist_ok=True)
    present = set(os.listdir(folder))
    for path in (folder / name for name in present.difference(wanted)):
        if path.suffix == ".html" and path.is_file() and _OUR_MARK in path.read_bytes()[:400]:
            path.unlink(missing_ok=True)
    return present
