"""Write a class's pages: feedback/, disputes/ and report.html."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.gradebook.records import Gradebook
from grader.reports.pages.file_names import file_names

_OUR_MARK = b'<meta name="generator" content="oddsgrader">'


def prepare() -> None:
    """Import and compile all that `write_pages` needs, while there is a core to spare."""
    from grader.gradebook.similarity.tokens import copydetect
    from grader.reports.pages import class_report  # noqa: F401
    from grader.reports.pages.environment import environment, markdown

    copydetect()
    markdown("")
    for name in environment().list_templates():
        environment().get_template(name)


def write_pages(out: Path, book: Gradebook, changed: Collection[str] | None = None) -> None:
    """`changed` holds the students whose own pages may differ from those on disk; None means all."""
    from grader.reports.pages.class_report import report_page
    from grader.reports.pages.student import dispute_page, feedback_page

    names = file_names(student.id for student in book.students)
    for folder, page in ((out / "feedback", feedback_page), (out / "disputes", dispute_page)):
        folder.mkdir(parents=True, exist_ok=True)
        present = set(os.listdir(folder))
        _remove_our_pages(folder, present - set(names.values()))
        for student in book.students:
            if changed is None or student.id in changed or names[student.id] not in present:
                (folder / names[student.id]).write_bytes(page(student, book).encode(errors="replace"))
    # A browser that reloads the report meanwhile gets the old one or the new one, never half.
    draft = out / f".report-{os.getpid()}.html"
    try:
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(report_page(book, names))
        draft.replace(out / "report.html")
    finally:
        draft.unlink(missing_ok=True)


def _remove_our_pages(folder: Path, names: Iterable[str]) -> None:
    for path in (folder / name for name in names):
        if path.suffix == ".html" and path.is_file() and _OUR_MARK in path.read_bytes()[:400]:
            path.unlink(missing_ok=True)
