"""A cell as a notebook saves it. Its outputs are the student's word, so only plain text and images are kept."""

import base64
import contextlib
import json
import re
from typing import Any

from msgspec import Struct

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_MOST_OUTPUT = 20_000
_IMAGE_STARTS = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif"}
# A set-up cell carries the grader and the exercise as zips in base 64, each behind a label.
_CARGO = re.compile(r"""(?:wheel|v\d+)\.UEsD[^"'\n]*""")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


class Image(Struct):
    kind: str  # a media type that cannot hold script, going by the content
    content: bytes


class NotebookCell(Struct, omit_defaults=True):
    kind: str  # "code", "markdown" or "raw"
    source: str
    ids: list[str] = []
    output: str = ""
    images: list[Image] = []  # plots, and pictures pasted into text


def text_of(lines: Any) -> str:
    return re.sub("\r\n?", "\n", "".join(lines or "").encode(errors="replace").decode())


def without_cargo(text: str) -> str:
    """A cell, or a whole notebook's JSON, without the zips that a set-up cell carries."""
    return _CARGO.sub(lambda found: "\\" * found[0].endswith("\\"), text) if ".UEsD" in text else text


def notebook_json(cells: list[dict[str, Any]]) -> str:
    """A notebook of these cells, laid out as Jupyter saves one."""
    notebook = {"cells": cells, "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def ids_of(saved: dict[str, Any]) -> list[str]:
    """Jupyter, Colab and nbgrader each have a place for one."""
    metadata = saved.get("metadata")
    holders = [saved, metadata, metadata.get("nbgrader")] if isinstance(metadata, dict) else [saved]
    found = (holder.get("id") or holder.get("grade_id") for holder in holders if isinstance(holder, dict))
    return list(dict.fromkeys(text_of(id)[:100] for id in found if isinstance(id, str)))


def read_cell(saved: dict[str, Any]) -> NotebookCell:
    return NotebookCell(str(saved["cell_type"]), text_of(saved.get("source")), ids_of(saved))


def add_outputs(cell: NotebookCell, saved: dict[str, Any]) -> None:
    texts = []
    with contextlib.suppress(AttributeError, TypeError, ValueError):  # an odd output must not cost the answer
        for data in (saved.get("attachments") or {}).values():
            cell.images += images_in(data)
        for output in saved.get("outputs") or ():
            data = output.get("data") or {}
            cell.images += (images := images_in(data))
            error = f"{output['ename']}: {output.get('evalue')}" if "ename" in output else ""
            texts.append(text_of(output.get("text") or error or (not images and data.get("text/plain"))).rstrip("\n"))
    cell.output = _COLOURS.sub("", "\n".join(filter(None, texts))[:_MOST_OUTPUT])


def images_in(data: dict[str, Any]) -> list[Image]:
    contents = (base64.b64decode(text_of(data[kind])) for kind in _IMAGE_STARTS.values() if kind in data)
    found = (Image(kind, one) for one in contents for start, kind in _IMAGE_STARTS.items() if one.startswith(start))
    return list(found)[:1]
