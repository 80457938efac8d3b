"""Read a master from disk, in whichever format it has."""

import hashlib
import re
from pathlib import Path
from typing import Any

import msgspec

from grader.course.model import PUBLIC_CHECKS, Exercise
from grader.errors import UserError
from grader.files import remembered_while_unchanged
from grader.notebooks.master import FORMAT, Master, MasterError
from grader.notebooks.nbgrader import is_nbgrader, read_nbgrader
from grader.notebooks.otter import read_otter
from grader.notebooks.otter_blocks import is_otter
from grader.notebooks.solutions import find_answers
from grader.result import Suite
from grader.source.notebook import ids_of

_MOST_MEGABYTES = 200


class _SavedCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    metadata: dict[str, Any] = {}
    outputs: list[dict[str, Any]] = []


class _SavedNotebook(msgspec.Struct):
    cells: list[dict[str, Any]]
    metadata: dict[str, Any] = {}


def read_master(path: Path) -> Master:
    if path.stat().st_size > _MOST_MEGABYTES * 2**20:
        raise UserError(f"{path}: it is larger than {_MOST_MEGABYTES} MB. Clear its large outputs and save it again.")
    try:
        saved = msgspec.json.decode(path.read_text("utf-8-sig"), type=_SavedNotebook)
        msgspec.convert(saved.cells, list[_SavedCell])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UserError(f"{path}: this is not a whole notebook ({error}). Save it again from Jupyter.") from None
    kernel = saved.metadata.get("kernelspec")
    language = str(kernel.get("language") or "python") if isinstance(kernel, dict) else "python"
    if "python" not in language.lower():
        raise UserError(f"{path}: its language is {language}, and only Python can be graded.")
    try:
        master = _read_cells(saved.cells, path)
        _refuse_repeated_names(master)
    except MasterError as error:
        raise UserError(f"{path}, {error}") from None
    _give_ids(master)
    find_answers(master)
    return master


def _read_cells(cells: list[dict[str, Any]], path: Path) -> Master:
    if is_otter(cells):
        return read_otter(cells, path.parent)
    if not is_nbgrader(cells):
        raise UserError(
            f"{path}: it has no questions. Import the master, not the students' copy: it has Otter's "
            "`# BEGIN QUESTION` cells, or cells that nbgrader grades."
        )
    return read_nbgrader(cells, path.parent)


def _refuse_repeated_names(master: Master) -> None:
    first: dict[str, int] = {}
    for question in master.questions:
        if first.setdefault(question.id, question.cell) != question.cell:
            raise MasterError(
                question.cell, f"the name {question.id} is used in cell {first[question.id]}. Rename one."
            )


def _give_ids(master: Master) -> None:
    """The first id of each cell is its id in the students' copy, and stays the same when other cells change."""
    used: set[str] = set()
    for cell in master.cells:
        saved = [id for id in ids_of(cell.original) if id not in used]
        own = next((id for id in saved if re.fullmatch(r"[A-Za-z0-9_-]{1,56}", id)), "")
        seed = f"{cell.question}{cell.handed_out}"  # never the solution, which a digest would let students guess
        while not own or own in used:
            own = seed = hashlib.sha256(seed.encode()).hexdigest()[:12]
        cell.ids = list(dict.fromkeys([own, *saved]))
        used.update(cell.ids)


def read_public_checks(path: Path) -> Master:
    try:
        content = path.read_bytes()
        if msgspec.json.decode(content, type=_Versioned).format > FORMAT:
            raise UserError(f"{path}: a newer grader wrote this. Upgrade oddsgrader to use it.")
        return msgspec.json.decode(content, type=Master)
    except (OSError, msgspec.DecodeError) as error:
        raise UserError(f"{path}: the public checks cannot be read ({error}). Get a fresh copy of this file.") from None


class _Versioned(msgspec.Struct):
    format: int


def master_of(exercise: Exercise, suite: Suite) -> Master:
    """All of the master for the hidden suite, and what students may know of it for the public one."""
    if suite == "public":
        return _public_checks(exercise.folder / PUBLIC_CHECKS)
    if not exercise.reference.is_file():
        raise UserError(f"the master solutions/{exercise.id}/{exercise.file} is missing. Import it again.")
    return _master(exercise.reference)


_master, _public_checks = map(remembered_while_unchanged, (read_master, read_public_checks))
