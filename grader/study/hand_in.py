"""Pack a learner's files as the zip that `grader grade` and the class server read."""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.files import write_whole
from grader.source.notebook import without_cargo
from grader.study.start import FORWARDER
from grader.study.workspace import Workspace, shown
from grader.submissions.submission import Submission

_COMMENT = b"oddsgrader submission 1"


class HandIn(NamedTuple):
    exercise: Exercise
    name: str
    content: bytes
    helpers: dict[str, bytes]


def gather(workspace: Workspace, exercise: Exercise, path: Path) -> HandIn:
    """The file under the exercise's name for it, so that whoever grades it need not guess."""
    helpers = own_helpers(workspace.read(exercise, path))
    if not path.exists():
        raise UserError(f"There is no {shown(path)} to hand in. Take the quiz with `grader quiz {exercise.id}`.")
    name = f"{exercise.stub.stem}.ipynb" if path.suffix.lower() == ".ipynb" else exercise.file
    if exercise.has_master and path.suffix.lower() != ".ipynb":
        name = f"{exercise.stub.stem}{path.suffix}"  # an exported script, or an archive
    content = path.read_bytes()
    if name.endswith(".ipynb"):
        content = without_cargo(content.decode("latin-1")).encode("latin-1")  # keeps every other byte
    return HandIn(exercise, name, content, helpers)


def own_helpers(submission: Submission) -> dict[str, bytes]:
    forwarder = FORWARDER.read_bytes()
    return {name: content for name, content in submission.helpers.items() if content != forwarder}


def pack(works: list[HandIn]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _COMMENT
        for work in works:
            for name, content in (work.helpers | {work.name: work.content}).items():
                archive.writestr(f"{work.exercise.id}/{name}", content)
    return buffer.getvalue()


def write_zip(path: Path, works: list[HandIn]) -> None:
    if path.exists() and not _is_ours(path):
        raise UserError(f"{shown(path)} exists and is not from `grader submit`. Rename it, and submit again.")
    write_whole(path, pack(works))


def _is_ours(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _COMMENT
    except zipfile.BadZipFile:
        return False
