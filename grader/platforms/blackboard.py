"""Blackboard: an assignment's zip with its receipts, and the Grade Center's download."""

import csv
import re
from collections.abc import Callable, Sequence
from datetime import datetime
from os.path import commonprefix

from grader.platforms.interface import Filling, Label, Platform, with_grades
from grader.platforms.sheet import GradeColumn, Table

_NAME = re.compile(r"(?P<start>.+_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
# Receipts are translated, so these go by the shape of a line.
_RECEIPT_SENDER = re.compile(r"[^:\n]+: (.*) \((\S+)\)$", re.MULTILINE)
_RECEIPT_FILE = re.compile(r"^\t[^:\n]+: (.+)\n\t[^:\n]+: (.+)$", re.MULTILINE)
_CALCULATED = re.compile(r"\[Total\sPts:\sup\sto\s|^\s*(Weighted\s)?Total\s\[", re.IGNORECASE)


class Blackboard(Platform):
    name = "blackboard"
    has_full_names = False
    id_columns = ("username",)
    where_to_download = "Grade Center, Work Offline, Download"
    grade_header = r"(?P<title>.*?)(?: \[[^:\]]*: *(?P<maximum>[^\s\]]*)[^\]]*\])? ?\|\d+"
    quoting = csv.QUOTE_ALL

    def read_name(self, name: str) -> Label | None:
        """The id is still "<assignment>_<username>": it takes the whole download to split that."""
        if not (match := _NAME.fullmatch(name)):
            return None
        try:
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            return None
        return Label(match["start"], "", match["file"] or "", match["time"], time)

    def made(self, files: Sequence[str], folders: Sequence[str]) -> bool:
        return super().made(files, ())

    def read_names(self, names: Sequence[str], text_of: Callable[[str], str]) -> dict[str, Label]:
        labels = super().read_names(names, text_of)
        receipts = [(label.id, text_of(name)) for name, label in labels.items() if not label.file]
        originals = {saved: own for _, text in receipts for own, saved in _RECEIPT_FILE.findall(text)}
        stated = {id: match for id, text in receipts if (match := _RECEIPT_SENDER.match(text))}
        shared = commonprefix([label.id for label in labels.values()])
        assignment = shared[: shared.rfind("_") + 1]
        for name, label in labels.items():
            label = label._replace(file=label.file and originals.get(name, label.file))
            labels[name] = _with_username(label, assignment, stated.get(label.id))
        return labels

    def wrote(self, table: Table) -> bool:
        return "username" in table.columns and any(re.search(r"\|\d+\s*$|^Last Access$", c) for c in table.header)

    def grade_columns(self, table: Table) -> list[GradeColumn]:
        return [column for column in super().grade_columns(table) if not _CALCULATED.search(column.header)]

    def upload(self, table: Table, columns: Sequence[GradeColumn], filling: Filling) -> list[list[str]]:
        kept = sorted(at for field, at in table.columns.items() if field in ("last", "first", "username", "number"))
        return with_grades(table, kept, columns, filling)


def _with_username(label: Label, assignment: str, stated: re.Match[str] | None) -> Label:
    """Split "<assignment>_<username>", where either part may hold underscores."""
    whole = label.id
    if stated and whole.endswith(f"_{stated[2]}"):
        return label._replace(name=stated[1], id=stated[2])
    username = whole.removeprefix(assignment) if assignment else whole.rpartition("_")[2]
    longer = tuple(whole[gap.end() :] for gap in re.finditer("_", whole[: -len(username)]))
    return label._replace(id=username, aliases=longer)
