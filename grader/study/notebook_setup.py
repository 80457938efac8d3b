"""A notebook's first cell: how it installs the grader, and the public half that it carries."""

import base64
import functools
import hashlib
import io
import json
import re
import zipfile
import zlib
from importlib import metadata
from pathlib import Path

import yaml
from msgspec import to_builtins

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.files import files_under

FORMAT = 1
MOST_BYTES = 5_000_000
_CELL = """\
# @title Set up the grader: run this cell first
import subprocess
import sys
from importlib.metadata import distributions

if not list(distributions(name="oddsgrader")):
    subprocess.check_call([sys.executable, "-m", "pip", "install", "--quiet", {source!r}])

import grader

grader.prepare({arguments})"""


def setup_cell(course: Course, exercise: Exercise, self_study: bool) -> str:
    """For self-study it carries nothing: the bundled course comes with the grader."""
    arguments = [exercise.id] if self_study else [exercise.id, _pack(course, exercise)]
    return _CELL.format(source=install_source(course), arguments=", ".join(map(json.dumps, arguments)))


def install_source(course: Course) -> str:
    """What `course.yaml` says, else wherever this copy of the grader came from."""
    if re.match(r"grader\s*($|[=<>~!\[;])", course.install.strip(), re.IGNORECASE):
        advice = "On PyPI, that is someone else's. Give the address of oddsgrader's wheel or git repository."
        raise UserError(f"{course.root / 'course.yaml'}: `install` names `grader`. {advice}")
    return course.install.strip() or _own_origin()


def install_warning(course: Course) -> str:
    if "file:" not in (source := install_source(course)) and not Path(source).is_absolute():
        return ""
    return (
        f"The notebooks install the grader from {source.removeprefix('oddsgrader @ ')}, which Colab cannot "
        "reach. For Colab, install the grader from a web address, or set `install:` in course.yaml to one."
    )


@functools.cache
def _own_origin() -> str:
    own = metadata.distribution("oddsgrader")
    origin = json.loads(own.read_text("direct_url.json") or "{}")
    if not origin:
        return f"oddsgrader=={own.version}"  # it came from a package index, under this name
    if vcs := origin.get("vcs_info"):
        return f"oddsgrader @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return f"oddsgrader @ {origin['url']}"


def _pack(course: Course, exercise: Exercise) -> str:
    """A course of this one exercise, as a zip in base 64."""
    settings = {"title": course.title, "packages": course.packages, "limits": to_builtins(exercise.limits)}
    paths = [*course.shared_files("exercises"), *files_under(exercise.folder)]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same course gives the same notebook.
        archive.writestr(zipfile.ZipInfo("course.yaml"), yaml.safe_dump(settings))
        for path in paths:
            if path.resolve().is_relative_to(course.root / "solutions"):
                raise UserError(f"{path} is a link into solutions/, which a notebook must not carry.")
            if path.suffix != ".ipynb":
                entry = zipfile.ZipInfo(path.relative_to(course.root).as_posix())
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
            if buffer.tell() > MOST_BYTES:
                limit = f"more than the limit of {MOST_BYTES // 10**6} MB that a notebook can carry"
                raise UserError(f"{path}: with this file, {exercise.id} packs to {limit}. Use smaller data.")
    return f"v{FORMAT}.{base64.b64encode(buffer.getvalue()).decode()}"


def unpack(packed: str, parent: Path) -> Path:
    """Write out the course that a notebook carries, and return its folder."""
    version, _, text = packed.partition(".")
    if re.fullmatch(r"v\d{1,3}", version) and int(version[1:]) > FORMAT:
        raise UserError("A newer grader wrote this notebook. Upgrade oddsgrader to use it.")
    root = parent / hashlib.sha256(packed.encode()).hexdigest()[:16]
    try:
        with zipfile.ZipFile(io.BytesIO(base64.b64decode(text, validate=True))) as archive:
            archive.extractall(root)
    except (ValueError, zipfile.BadZipFile, zlib.error):
        advice = "Copy that cell from a fresh download of the notebook."
        raise UserError(f"The long line in the notebook's first cell has been changed. {advice}") from None
    return root
