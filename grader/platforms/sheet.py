"""The rows and columns of a roster or grade sheet, once it has been read."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from grader.errors import UserError


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]  # as written, and at least as many as the header has
    columns: dict[str, int]

    def __getitem__(self, field: str) -> str:
        return tidy(self.cells[self.columns[field]]) if field in self.columns else ""


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    columns: dict[str, int]  # the position of each field that was found
    rows: list[Row]

    def fault(self, row: Row, problem: str) -> UserError:
        return UserError(f"{self.name}, line {row.line}: {problem}")


class GradeColumn(NamedTuple):
    header: str
    title: str
    position: int | None = None  # None for a new one
    stated_maximum: str | None = None

    @property
    def maximum(self) -> float | None:
        return read_points(self.stated_maximum or "")


def tidy(cell: str) -> str:
    """A cell without the spaces and invisible marks that come with pasting."""
    return unicodedata.normalize("NFC", re.sub("[\u200b\u2060\ufeff]", "", cell)).replace("\xa0", " ").strip()


def heading(cell: str) -> str:
    return re.sub(r"[\W_]+", "", tidy(cell).casefold())


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    is_harmless = re.fullmatch(r"-|[-+]?\d+([.,]\d+)?", cell.strip())
    return f"'{cell}" if re.match(r"\s*[-=+@]|[\t\r]", cell) and not is_harmless else cell


def from_text(cell: str) -> str:
    """A cell that `as_text` wrote, as it was before."""
    return re.sub(r"^'(?=\s*[-=+@])", "", cell)


def read_points(text: str) -> float | None:
    """A platform's 1,000.00, 1.000,00, 10,5 or 10.5. None of them writes three decimals after a comma."""
    text = "".join(text.split())
    if re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", text):
        text = text.replace(",", "")
    elif "," in text:
        text = text.replace(".", "").replace(",", ".")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?([eE][-+]?\d\d?)?", text) else None


def write_points(points: float) -> str:
    return f"{points:.5f}".rstrip("0").rstrip(".")
