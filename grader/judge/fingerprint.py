"""Sum up all that a result depends on besides the submission."""

import functools
import hashlib
import os
import sys
from pathlib import Path

import msgspec

from grader.course.model import Course, Exercise
from grader.files import files_under

_ENGINE = Path(__file__).resolve().parents[1]
# Distributions whose names differ from what is imported, and those that every course leans on.
_DISTRIBUTIONS = {"sklearn": "scikit_learn", "yaml": "pyyaml", "pil": "pillow"}
_ALWAYS = ("oddsgrader", "pytest", "numpy", "pandas", "scipy", "sklearn")


def fingerprint(course: Course, exercise: Exercise) -> str:
    """Changes with the suite, reference, mistakes, data, points, limits, packages and the engine itself."""
    files = [*files_under(exercise.secret_folder), *public_files(exercise), *course.root.glob("conftest.py")]
    files += [
        *exercise.test_files("public"),
        *course.shared_files("exercises"),
        *course.shared_files("solutions"),
    ]
    contents = [(path.relative_to(course.root).as_posix(), _digest(path)) for path in files]
    points = [(task.id, task.points) for task in exercise.tasks]
    settings = (exercise.file, points, exercise.questions, exercise.limits, course.packages)
    parts = (contents, settings, sorted(_installed().items()), sys.version, engine_digest())
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()[:32]


def public_files(exercise: Exercise) -> list[Path]:
    """What comes with the stub: data and helper modules."""
    left_out = {exercise.stub, exercise.folder / "exercise.yaml", *exercise.test_files("public")}
    return [path for path in files_under(exercise.folder) if path not in left_out and path.suffix != ".ipynb"]


def package_versions(course: Course) -> dict[str, str]:
    """The versions that matter to a reader; the fingerprint covers every installed package."""
    names = (_DISTRIBUTIONS.get(name.lower(), name.lower()) for name in (*_ALWAYS, *course.packages))
    installed = _installed()
    versions = {name.replace("_", "-"): installed[name] for name in names if name in installed}
    return {"python": sys.version.split()[0], **versions}


@functools.cache
def _installed() -> dict[str, str]:
    # The folders' names say it all, and `importlib.metadata` would take a tenth of a second to read them.
    names = [name for folder in reversed(sys.path) if os.path.isdir(folder) for name in os.listdir(folder)]
    stems = (name.removesuffix(".dist-info").lower() for name in names if name.endswith(".dist-info"))
    return {name: version for name, _, version in (stem.partition("-") for stem in stems)}


@functools.cache
def engine_digest() -> list[bytes]:
    parts = ("result.py", "files.py", "testing.py", "course", "sandbox", "judge")
    return [_digest(path) for part in parts for path in files_under(_ENGINE / part)]


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
