"""The notebook that a kernel serves, and the whole of it that `grader.submit` sends."""

import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import UserError
from grader.study.kernel.cells import RunCell, code_of, given_by
from grader.submissions.notebooks import parse_notebook, without_setup

_MOST_BYTES_WITH_OUTPUTS = 5_000_000  # well below what a class server takes
_TYPED_TOKEN = re.compile(r"""(\bsubmit\([^()]*?\btoken\s*=\s*|--token[ =]+)("[^"\n]*"|'[^'\n]*')""")
_CHECK = re.compile(r"\bgrader\.check\(([^()\n]*)\)")


class OpenNotebook(NamedTuple):
    cells: list[dict[str, Any]]
    code: list[str]  # of each cell; empty for one that is not code
    is_current: bool  # as the front end has it now, and not as it was last saved
    saved_at: float = 0


def open_notebook(variables: Mapping[str, Any]) -> OpenNotebook | None:
    """Colab, VS Code and Jupyter each make it known in their own way."""
    with suppress(OSError, ValueError, UserError, KeyError, TypeError):
        if colab := sys.modules.get("google.colab._message"):
            return _read(json.dumps(colab.blocking_request("get_ipynb", timeout_sec=5)["ipynb"]), is_current=True)
        for name in filter(None, [variables.get("__vsc_ipynb_file__"), os.environ.get("JPY_SESSION_NAME")]):
            for place in (Path(name), Path(Path(name).name)):  # Jupyter may give it relative to its own folder
                if place.is_file():
                    return saved_notebook(place)
    return None


def saved_notebook(path: Path) -> OpenNotebook:
    return _read(path.read_text("utf-8-sig", "replace"), is_current=False)._replace(saved_at=path.stat().st_mtime)


def _read(text: str, is_current: bool) -> OpenNotebook:
    code = parse_notebook(text, "").cells
    return OpenNotebook(json.loads(text)["cells"], code, is_current)


def whole_notebook(notebook: OpenNotebook | None, run: Sequence[RunCell], token: str) -> tuple[bytes, str]:
    """The file to send, and what it is in the learner's words."""
    if notebook and (notebook.is_current or holds(notebook, run)):
        return as_file(notebook.cells, token), "the notebook" if notebook.is_current else "the saved notebook"
    texts, what = _without_spent_checks([cell.text for cell in run]), "the cells that you have run"
    if notebook:
        # After a restart, the rest of the work may be in the saved notebook only.
        forms, bound = {cell.code.form for cell in run}, {name for cell in run for name in cell.code.names.binds}
        saved = [RunCell(0, text) for text in notebook.code]
        unrun = [cell.text for cell in saved if cell.code.form not in forms and given_by(cell, saved) - bound]
        texts = [_CHECK.sub("None", text) for text in unrun] + texts
        what += ", as the saved notebook lacks some of them"
    return as_file([code_cell(text) for text in texts], token), what


def code_cell(text: str) -> dict[str, Any]:
    return {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": (), "source": text}


def holds(notebook: OpenNotebook, run: Sequence[RunCell]) -> bool:
    """Whether it has each cell that was run and left something behind."""
    saved = {code_of(text).form for text in notebook.code}
    return all(cell.code.form in saved for cell in run if given_by(cell, run) - {"grader"})


def _without_spent_checks(texts: list[str]) -> list[str]:
    """Grading stops at an exercise's check. That is right only where the learner went on to another exercise."""
    checked = [call[1].strip("'\" ") for text in texts for call in _CHECK.finditer(text)]
    stays = iter(
        [bool(id) and id != checked[-1] and not {id, ""} & {*checked[n + 1 :]} for n, id in enumerate(checked)]
    )
    return [_CHECK.sub(lambda call: call[0] if next(stays) else "None", text) for text in texts]


def as_file(cells: list[dict[str, Any]], token: str = "", keeps_outputs: bool = False) -> bytes:
    # Joined first: a source may be stored in pieces.
    cells = [cell | {"source": _public("".join(cell.get("source") or ""))} for cell in cells]
    if not keeps_outputs and len(json.dumps(cells)) > _MOST_BYTES_WITH_OUTPUTS:
        cells = [cell | {"outputs": []} if "outputs" in cell else cell for cell in cells]
    minor = 5 if any("id" in cell for cell in cells) else 4
    notebook: dict[str, Any] = {
        "cells": _without(token, cells) if token else cells,
        "metadata": {},
        "nbformat": 4,
        "nbformat_minor": minor,
    }
    return json.dumps(notebook, indent=1).encode()


def _public(source: str) -> str:
    return _TYPED_TOKEN.sub(r'\1""', without_setup(source))


def _without(token: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without(token, inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without(token, inner) for inner in value]
    return re.sub(rf"(?<!\w){re.escape(token)}(?!\w)", "", value) if isinstance(value, str) else value
