"""Split an Otter master into its cells and the markers between them, from the current or the older format."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.notebooks.master import MasterCell, MasterError, source_of

_MARKER = re.compile(r"\s*#\s*(?:(begin|end)\s+(question|prompt|solution|tests)\b|assignment\s+config\b).*", re.I)
_FENCED = re.compile(r"^[ \t]*```otter[ \t]*\n(.*?)^[ \t]*```[ \t]*$", re.M | re.S)
_OLDER = re.compile(r"^[ \t]*```[ \t]*\n\s*BEGIN (QUESTION|ASSIGNMENT)[ \t]*\n(.*?)^[ \t]*```[ \t]*$", re.M | re.S)
_OLDER_TEST = re.compile(r"#+\s*(hidden\s*)?test|.{0,8}#\s*BEGIN\s*TEST\s*CONFIG", re.I)
_IGNORED = re.compile(r"#+\s*ignore\b", re.I)
_WRITTEN_SOLUTION = re.compile(r"^\s*(<strong>|\*\*)solution:?(</strong>|\*\*)", re.I | re.M)


class Marker(NamedTuple):
    cell: int
    block: str  # "assignment", "question", "prompt", "solution" or "tests"
    begins: bool = True
    settings: str = ""  # YAML


def is_otter(cells: list[dict[str, Any]]) -> bool:
    return any(type(part) is Marker and part.block == "question" for part in _current(cells)) or _is_older(cells)


def parts_of(cells: list[dict[str, Any]]) -> Iterator[Marker | MasterCell]:
    return _older(cells) if _is_older(cells) else _current(cells)


def is_written_solution(cell: MasterCell) -> bool:
    return cell.kind == "markdown" and bool(_WRITTEN_SOLUTION.search(cell.source))


def _is_older(cells: list[dict[str, Any]]) -> bool:
    return any(cell.get("cell_type") == "markdown" and _OLDER.search(source_of(cell)) for cell in cells)


def _cell(number: int, saved: dict[str, Any], source: str) -> MasterCell:
    cell = MasterCell(number, saved.get("cell_type", "raw"), source, source, original=saved)
    if _IGNORED.match(source):
        cell.role, cell.handed_out = "ignored", None
    return cell


def _marker(number: int, text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found:
        return None
    return Marker(number, (found[2] or "assignment").lower(), (found[1] or "").lower() != "end", text[found.end() :])


def _current(cells: list[dict[str, Any]]) -> Iterator[Marker | MasterCell]:
    for number, saved in enumerate(cells, 1):
        source, kind = source_of(saved), saved.get("cell_type")
        pieces = _FENCED.split(source) if kind == "markdown" else [source]
        if len(pieces) > 1:  # the odd pieces were fenced, which stands for a raw cell
            for index, piece in enumerate(pieces):
                if marker := index % 2 and _marker(number, piece):
                    yield marker
                elif piece.strip():
                    yield _cell(number, saved, piece.strip("\n"))
        elif (marker := _marker(number, source)) and (kind == "raw" or _is_marker_alone(marker, kind)):
            yield marker
        else:
            yield _cell(number, saved, source)


def _is_marker_alone(marker: Marker, kind: str | None) -> bool:
    """An editor may save a raw cell as another kind. To take it for text would hand out what it guards."""
    if marker.block in ("question", "assignment") and marker.begins:
        return kind == "markdown" and bool(re.match(r"\s*\w+:", marker.settings))
    return not marker.settings.strip()


def _older(cells: list[dict[str, Any]]) -> Iterator[Marker | MasterCell]:
    """There a question is its description, perhaps a prompt, one solution, and the tests that follow."""
    asked, is_answered, is_manual = 0, False, False
    for number, saved in enumerate(cells, 1):
        cell = _cell(number, saved, source_of(saved))
        header = _OLDER.search(cell.source) if cell.kind == "markdown" else None
        is_test = cell.kind == "code" and bool(_OLDER_TEST.match(cell.source))
        if cell.role == "ignored":
            yield cell
            continue
        if asked and (header or (is_answered and not is_test)):
            yield Marker(number, "question", begins=False)
            asked = 0
        if header:
            yield Marker(number, header[1].lower(), settings=header[2])
            if header[1] == "QUESTION":
                asked, is_answered, is_manual = number, False, bool(re.search(r"(?im)^manual:\s*true", header[2]))
                if description := _OLDER.sub("", cell.source).strip():
                    yield _cell(number, saved, description)
        elif is_test and not asked:
            raise MasterError(number, "this test belongs to no question. Put it right below a question's solution.")
        elif not asked:
            yield cell
        else:
            is_prompt = is_manual and cell.kind == "markdown" and not is_written_solution(cell)
            block = "tests" if is_test else "prompt" if is_prompt else "solution"
            yield from (Marker(number, block), cell, Marker(number, block, begins=False))
            is_answered = not is_prompt
    if asked:
        yield Marker(len(cells), "question", begins=False)
