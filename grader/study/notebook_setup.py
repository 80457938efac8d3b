"""A notebook's first cell: how it installs the grader, and the public half that it carries."""

import base64
import hashlib
import io
import json
import os
import re
import shutil
import zipfile
import zlib
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import yaml
from msgspec import to_builtins

from grader.course.model import PUBLIC_CHECKS, Course, Exercise
from grader.errors import UserError
from grader.files import files_under, zipped
from grader.judge.fingerprint import public_files
from grader.source.notebook import without_cargo
from grader.study.engine_wheel import engine_wheel, wheel_name

FORMAT = 1
MOST_BYTES = 5_000_000
_LEFT_OUT = "left-out.txt"  # in the packed course: the paths of the files that were too large for it
_CELL = """\
# @title Set up the grader: run this cell first
import subprocess
import sys
from importlib.metadata import distributions

if not list(distributions(name="oddsgrader")):
{fetch}    subprocess.check_call([sys.executable, "-m", "pip", "install", "--quiet", {source}])

import grader

grader.prepare({arguments})"""
_UNPACK_WHEEL = """\
    import base64, pathlib, tempfile

    wheel = pathlib.Path(tempfile.mkdtemp(), "{name}")
    wheel.write_bytes(base64.b64decode("wheel.{content}"[6:]))
"""


def setup_cell(course: Course, exercise: Exercise, self_study: bool) -> str:
    """For self-study it prefers the course that is bundled with the grader, where there is one."""
    source = install_source(course) or (_own_address() if self_study else "")
    arguments = [json.dumps(exercise.id)]
    if not (self_study and source):
        arguments += [f'"{_pack(course, exercise)}"', *["self_study=True"] * self_study]
    if source:
        return _CELL.format(fetch="", source=repr(source), arguments=", ".join(arguments))
    fetch = _UNPACK_WHEEL.format(name=wheel_name(), content=base64.b64encode(engine_wheel()).decode())
    return _CELL.format(fetch=fetch, source="wheel", arguments=", ".join(arguments))


def install_source(course: Course) -> str:
    """What `course.yaml` says to install from. Without it, students get a wheel of the engine."""
    if re.match(r"grader\s*($|[=<>~!\[;])", course.install.strip(), re.IGNORECASE):
        advice = "On PyPI, that is someone else's. Give the address of oddsgrader's wheel or git repository."
        raise UserError(f"{course.root / 'course.yaml'}: `install` names `grader`. {advice}")
    return course.install.strip()


def install_warning(course: Course) -> str:
    if "file:" not in (source := install_source(course)) and not Path(source).is_absolute():
        return ""
    return (
        f"The notebooks install the grader from {source}, which Colab cannot reach. "
        "Remove `install:` from course.yaml, and they will carry the grader themselves."
    )


def _own_address() -> str:
    """The git repository that this grader was installed from, which also holds the bundled course."""
    origin = json.loads(metadata.distribution("oddsgrader").read_text("direct_url.json") or "{}")
    if (vcs := origin.get("vcs_info")) and origin["url"].startswith("https:"):
        return f"oddsgrader @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return ""


def _packable(course: Course, exercise: Exercise) -> list[Path]:
    paths = [*course.shared_files("exercises"), *files_under(exercise.folder)]
    if link := next(filter(exercise.is_secret, paths), None):
        raise UserError(f"{link} is a link into solutions/, which a notebook must not carry.")
    return [path for path in paths if path.suffix != ".ipynb"]


def files_beside(course: Course, exercise: Exercise) -> list[Path]:
    """The largest files, which do not fit into the notebook. Students get them as they are."""
    sizes = {path: path.stat().st_size for path in _packable(course, exercise)}
    if sum(sizes.values()) > MOST_BYTES:
        sizes |= {path: len(zlib.compress(path.read_bytes())) for path in sizes if sizes[path] < 10 * MOST_BYTES}
    left_out, excess = [], sum(sizes.values()) - MOST_BYTES
    for path in sorted(sizes, key=lambda path: -sizes[path]):
        if excess > 0 and path.name not in (PUBLIC_CHECKS, "exercise.yaml"):
            left_out.append(path)
            excess -= sizes[path]
    return left_out


def _pack(course: Course, exercise: Exercise) -> str:
    """A course of this one exercise, as a zip in base 64."""
    settings = {"title": course.title, "packages": course.packages, "limits": to_builtins(exercise.limits)}
    files = {"course.yaml": yaml.safe_dump(settings).encode()}
    if (left_out := files_beside(course, exercise)) and not exercise.has_master:
        limit = f"more than the limit of {MOST_BYTES // 10**6} MB that a notebook can carry"
        raise UserError(f"{left_out[0]}: with this file, {exercise.id} packs to {limit}. Use smaller data.")
    if left_out:
        files[_LEFT_OUT] = "\n".join(path.relative_to(course.root).as_posix() for path in left_out).encode()
    contents = {path: path.read_bytes() for path in _packable(course, exercise) if path not in left_out}
    if exercise.has_master:
        contents[exercise.stub] = without_cargo(exercise.stub.read_text("utf-8-sig")).encode()
    files |= {path.relative_to(course.root).as_posix(): content for path, content in contents.items()}
    return f"v{FORMAT}.{base64.b64encode(zipped(files)).decode()}"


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


def bring_files(course: Course, exercise: Exercise) -> list[str]:
    """Grading runs in the exercise's folder, so its files must open by the same paths from the current one.

    Returns the names of those that the notebook needs, and could not carry.
    """
    needed = [path for path in public_files(exercise) if path.name != PUBLIC_CHECKS]
    lacking = []
    if exercise.has_master:
        text = exercise.stub.read_text("utf-8-sig", "replace")
        shared = [*course.shared_files("exercises"), *(left_out := _left_out(course))]
        needed += [p for p in shared if f"../{p.relative_to(exercise.folder.parent).parts[0]}" in text]
        for path in (path for path in left_out if path in needed or path.is_relative_to(exercise.folder)):
            found = (one for one in (Path(os.path.relpath(path, exercise.folder)), Path(path.name)) if one.is_file())
            if given := next(found, None):
                _copy(given, path)
                needed.append(path)
            else:
                lacking.append(path.name)
    for path in needed:
        copy = Path(os.path.relpath(path, exercise.folder))
        if exercise.has_master or path.suffix != ".py" or copy.as_posix() in exercise.files:
            with suppress(OSError):  # the notebook's own error then names the file
                _copy(path, copy)
    return lacking


def _left_out(course: Course) -> list[Path]:
    listing = course.root / _LEFT_OUT
    return [course.root / name for name in listing.read_text("utf-8").split("\n")] if listing.is_file() else []


def _copy(source: Path, target: Path) -> None:
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
