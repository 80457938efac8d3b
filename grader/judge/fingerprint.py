"""Sum up all that a result depends on besides the submission."""

import functools
import hashlib
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs
from msgspec.structs import replace

from grader.course.model import Course, Exercise
from grader.course.reach import Reach
from grader.files import files_under, remembered_while_unchanged, stamp_of, write_whole
from grader.submissions.submission import Submission

_ENGINE = Path(__file__).resolve().parents[1]
_LARGE_BYTES = 8 * 2**20
_PROSE = (".md", ".ipynb")  # notes beside a suite, which count only if its code names them
# Distributions whose names differ from what is imported, and those that every course leans on.
_DISTRIBUTIONS = {"sklearn": "scikit_learn", "yaml": "pyyaml", "pil": "pillow"}
_ALWAYS = ("oddsgrader", "pytest", "numpy", "pandas", "scipy", "sklearn")


class Dependencies:
    """What results on one exercise depend on, as the course is now."""

    def __init__(self, course: Course, exercise: Exercise) -> None:
        self._course, self._exercise = course, exercise
        own = [*files_under(exercise.secret_folder), *public_files(exercise), *exercise.test_files("public")]
        own += course.root.glob("conftest.py")
        self._reach = Reach(course, exercise, [*own, exercise.stub] if exercise.runs_code else [])
        named = self._reach.mentions.path_parts
        self._own = [path for path in own if path.suffix not in _PROSE or path.name.casefold() in named]
        self._own += [exercise.reference] if exercise.has_master and exercise.reference.is_file() else []

    def fingerprint(self) -> str:
        """Changes with the suite, reference, mistakes, the data they use, points, limits, packages and the engine."""
        exercise = self._exercise
        points = [replace(task, prompt="", hints=[]) for task in exercise.tasks]
        settings = (exercise.file, exercise.files, points, exercise.questions, exercise.limits, self._course.packages)
        rules = (exercise.hidden_tests, exercise.do_not_use)
        contents = self._contents([*self._own, *self._reach.files])
        return _sum_up((contents, settings, rules, sorted(_installed().items()), sys.version, engine_digest()))

    def of_submission(self, submission: Submission) -> str:
        """Changes with the course's files that only this submission uses; "" if there are none."""
        modules = (code.decode(errors="replace") for name, code in submission.helpers.items() if name.endswith(".py"))
        files = self._reach.beyond([submission.source, *modules]) if self._exercise.runs_code else None
        return _sum_up(self._contents(files)) if files else ""

    def _contents(self, files: Iterable[Path]) -> dict[str, bytes]:
        return {path.relative_to(self._course.root).as_posix(): _digest(path) for path in files}


def fingerprint(course: Course, exercise: Exercise) -> str:
    return Dependencies(course, exercise).fingerprint()


def _sum_up(parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()[:32]


def public_files(exercise: Exercise) -> list[Path]:
    """What comes with the stub: data and helper modules."""
    left_out = {exercise.stub, exercise.folder / "exercise.yaml", *exercise.test_files("public")}
    files = (path for path in files_under(exercise.folder) if not exercise.is_secret(path))
    return [path for path in files if path not in left_out and path.suffix != ".ipynb"]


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


@remembered_while_unchanged
def _digest(path: Path) -> bytes:
    """A large file's digest is kept on disk too, for the next command."""
    stamp = stamp_of(path) if path.stat().st_size > _LARGE_BYTES else None
    kept = stamp and platformdirs.user_cache_path("oddsgrader") / "runs" / _sum_up((os.fsencode(path), stamp))
    with suppress(OSError):
        if kept:
            return kept.read_bytes()
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").digest()
    with suppress(OSError):  # a cache that cannot be written only costs time
        if kept:
            kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(kept, digest)
    return digest
