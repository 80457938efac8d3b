"""What students get of a master: its notebook with no solutions, and its public checks."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.notebooks.master import CellTest, Master, MasterCell, MasterQuestion
from grader.notebooks.solutions import statements_in
from grader.source.notebook import notebook_json

SETUP_CELL_ID = "grader-setup"
# All else is dropped: Otter keeps its tests in a notebook's metadata, and widgets keep their outputs there.
_KEPT_OF_A_CELL = ("tags", "editable", "deletable", "slideshow", "cellView", "jupyter")
_OTTERS_OWN = re.compile(
    r"^(import otter\b|from otter\b|grader\s*=\s*otter\.|[%!]pip install\b.*\botter-grader\s*$).*\n?", re.M
)


def student_notebook(master: Master, exercise: str, remarks: Mapping[str | None, str] | None = None) -> bytes:
    """Each of `remarks` goes above its question's code; that of None, at the top."""
    setup = _saved("code", SETUP_CELL_ID, f"import grader\n\ngrader.prepare({json.dumps(exercise)})")
    return notebook_json([setup, *_cells(master, dict(remarks or {}))]).encode()


def _cells(master: Master, remarks: dict[str | None, str]) -> Iterator[dict[str, Any]]:
    if remark := remarks.pop(None, ""):
        yield _saved("markdown", "grader-rules", remark)
    automatic = {question.id for question in master.questions if not question.manual}
    last = {cell.question: cell for cell in master.cells if cell.question in automatic}
    for cell in master.cells:
        if cell.kind == "code" and (remark := remarks.pop(cell.question, "")):
            yield _saved("markdown", f"rules-{cell.ids[0]}"[:64], remark)
        source = _OTTERS_OWN.sub("", cell.handed_out or "") if cell.kind == "code" else cell.handed_out or ""
        was_emptied = not source.strip() and cell.source.strip() and cell.role != "answer"
        if cell.handed_out is not None and not was_emptied:
            saved = _saved(cell.kind, cell.ids[0], source)
            saved["metadata"] = {k: v for k, v in cell.original.get("metadata", {}).items() if k in _KEPT_OF_A_CELL}
            attached = {
                k: v for k, v in (cell.original.get("attachments") or {}).items() if f"attachment:{k}" in source
            }
            yield saved | ({"attachments": attached} if attached and cell.kind != "code" else {})
        if last.get(cell.question or "") is cell:
            yield _saved(
                "code", f"check-{cell.ids[0]}"[:64], f"grader.check({json.dumps(cell.question, ensure_ascii=False)})"
            )


def _saved(kind: str, id: str, source: str) -> dict[str, Any]:
    cell = {"cell_type": kind, "id": id, "metadata": {}, "source": source.splitlines(keepends=True)}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def public_checks(master: Master) -> bytes:
    """The master as far as students may know it. It is all that `check` needs in a handout."""
    questions = [replace(question, tests=list(_public_tests(question))) for question in master.questions]
    tested = set(re.findall(r"\w+", "\n".join(test.source for question in questions for test in question.tests)))
    cells = [_public_cell(cell, tested) for cell in master.cells if cell.handed_out is not None or cell.role == "test"]
    public = Master(master.tool, cells, questions, master.seed if master.seed and not master.seed.variable else None)
    return msgspec.json.format(msgspec.json.encode(public), indent=1) + b"\n"


def _public_tests(question: MasterQuestion) -> Iterator[CellTest]:
    for test in question.tests:
        if not test.hidden:
            yield test
        elif statements_in(test.public_source):
            yield CellTest(test.cell, test.public_source, test.style, False, test.points)


def _public_cell(cell: MasterCell, tested: set[str]) -> MasterCell:
    # `from math import sqrt` may be the whole answer, so the public checks use what the student has imported.
    modules = {name: statement for name, statement in cell.imports.items() if statement.startswith("import ")}
    return replace(
        cell,
        source=cell.handed_out or "",
        original={},
        answers=[name for name in [*cell.answers, *sorted(cell.imports.keys() - modules.keys())] if name in tested],
        globals_set=[name for name in cell.globals_set if name in tested],
        globals=[name for name in cell.globals if name in tested],
        sets_on_modules=[(module, name) for module, name in cell.sets_on_modules if name in tested],
        imports={name: statement for name, statement in modules.items() if name in tested},
    )
