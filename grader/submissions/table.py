"""Read a table as people save it: CSV with any separator, or xlsx, with or without a title above it."""

import csv
import datetime
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.errors import UserError
from grader.platforms.sheet import Row, Table, heading
from grader.submissions.text import decode
from grader.submissions.tree import MB, file_at

MAX_BYTES = 50 * MB
MAX_ROWS = 100_000
MAX_CELLS = 10_000_000
_HEADER_WITHIN = 50
_SEPARATORS = ",;\t|"

Spellings = Mapping[str, Sequence[str]]
Lines = Iterator[tuple[int, list[str]]]


def read_table(path: Path, columns: Spellings, required: Sequence[str] = ()) -> Table:
    """`columns` gives each field's other possible headers, best first; case and punctuation do not count."""
    return parse_table(file_at(path).read(MAX_BYTES), str(path), columns, required)


def parse_table(content: bytes, name: str, columns: Spellings, required: Sequence[str] = ()) -> Table:
    spellings = {field: [*map(heading, (*others, field))] for field, others in columns.items()}
    header: list[str] = []
    found: dict[str, int] = {}
    body: Iterable[tuple[int, list[str]]] = ()
    for lines in _readings(content, name):
        top = list(itertools.islice(lines, _HEADER_WITHIN))
        for number, (_, cells) in enumerate(top):
            known = _known_columns(cells, spellings)
            if _merit(known, cells, required) > _merit(found, header, required):
                header, found, body = cells, known, itertools.chain(top[number + 1 :], lines)
    if missing := [field for field in required if field not in found] or ([] if found else [*columns][:1]):
        raise UserError(f"{name} has no column headed {missing[0]!r}. {_header_advice(header, columns, required)}")
    rows = [Row(line, cells + [""] * (len(header) - len(cells)), found) for line, cells in body if cells != header]
    return Table(name, header, found, rows)


def _known_columns(cells: list[str], spellings: Spellings) -> dict[str, int]:
    # A line that is split at the wrong separator must not pass for a header.
    positions = {
        heading(cell): at for at, cell in reversed(list(enumerate(cells))) if not re.search("[;\t|]", cell.strip())
    }
    known: dict[str, int] = {}
    for field, headers in spellings.items():
        free = (positions[h] for h in headers if h in positions and positions[h] not in known.values())
        if (at := next(free, None)) is not None:
            known[field] = at
    return known


def _merit(known: dict[str, int], cells: list[str], required: Sequence[str]) -> tuple[int, int, bool]:
    return sum(field in known for field in required), len(known), bool(cells)


def _header_advice(header: list[str], columns: Spellings, required: Sequence[str]) -> str:
    seen = f"Its header seems to be {', '.join(header)[:100]!r}." if header else "It is empty."
    return f"{seen} Give it a header row such as: {','.join(required or [*columns][:2])}"


def _readings(content: bytes, name: str) -> Iterator[Lines]:
    """The ways to see the file as rows: each sheet, or each separator."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{name} is an old or locked Excel file. Save it as .xlsx or CSV, with no password.")
    if content.startswith(b"PK\x03\x04"):
        return (_filled(sheet, name) for sheet in _sheets(content, name))
    text = decode(content, name)
    return (
        _filled(_split(text, separator, name), name)
        for separator in _SEPARATORS
        if separator in text or separator == ","
    )


def _filled(lines: Lines, name: str) -> Lines:
    total = 0
    for count, (line, cells) in enumerate(line for line in lines if any(map(str.strip, line[1]))):
        total += len(cells)
        if count > MAX_ROWS or total > MAX_CELLS:
            raise UserError(f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
        yield line, cells


def _split(text: str, separator: str, name: str) -> Lines:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise UserError(f"{name}, line {line}: a cell is too long, or its quote is never closed.") from None


def _sheets(content: bytes, name: str) -> Iterator[Lines]:
    import openpyxl

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > 4 * MAX_BYTES:
            raise UserError(f"{name} unpacks to more than the limit of {4 * MAX_BYTES // MB} MB.")
        sheets = []
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
                sheet.reset_dimensions()  # some programs state a wrong size
                rows = ([_cell_text(cell) for cell in row] for row in sheet.iter_rows())
                sheets.append(list(_filled(enumerate(rows, 1), name)))
    except UserError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise UserError(f"{name} cannot be read as a workbook. Save it again as .xlsx or CSV.") from None
    return map(iter, sheets)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if (
        isinstance(value, datetime.datetime)
        and "h" not in cell.number_format.lower()
        and not (value.hour or value.minute)
    ):
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in cell.number_format:
            return f"{value * 100:.10g}%"
        if value == int(value):
            # An id that is shown as 0042 is stored as 42.
            return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else str(value)
