"""What is secret, and what a child is given.

A child is given Python with its libraries, the grader's code and the course's `exercises/`. It can read nothing
else. Where a secret lies inside something that is given, or the other way round, the inner one counts.
"""

import contextlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from grader.course.load import BUNDLED
from grader.files import links_under

_PACKAGE = Path(__file__).resolve().parents[2]
# The second line is Homebrew's, whose `lib` holds only links into its cellar, and MacPorts'.
_SYSTEM_LIBRARIES = """/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib
/opt/homebrew/lib /opt/homebrew/Cellar /usr/local/Cellar /opt/local/lib /opt/local/libexec""".split()  # noqa: SIM905
_SYSTEM_FILES = """/usr/share/zoneinfo /usr/share/fonts /usr/share/locale /etc/ld.so.cache /etc/localtime
/etc/mime.types /etc/apache2/mime.types /etc/httpd/mime.types /etc/httpd/conf/mime.types /usr/local/etc/mime.types
/dev/urandom /dev/random /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu /sys/fs/cgroup
/System/Library /System/Volumes/Preboot/Cryptexes /Library/Fonts /usr/share/icu""".split()  # noqa: SIM905


class Access(Struct):
    readable: list[str]
    readable_but_for: dict[str, set[str]]  # folders with a secret inside, and the entries that lead to it
    listable: list[str]  # on the import path, but with a secret inside: names only
    user: int | None = None  # a user id to switch to

    def beside_secrets(self) -> Iterator[os.DirEntry[str]]:
        """Rules can only allow, so they name each of these. Files may be added while a server runs."""
        for folder, left_out in self.readable_but_for.items():
            with contextlib.suppress(OSError), os.scandir(folder) as entries:
                yield from (entry for entry in entries if entry.name not in left_out and not entry.is_symlink())


def secrets_of(course: Path, private: Iterable[Path]) -> list[str]:
    """All of a course's folder is secret, with its history and whatever else lies there, but for `exercises/`."""
    public = course / "exercises"
    folders = [public, *(path.parent for path in public.glob("*/exercise.yaml"))]
    # These remember files as they once were, such as a stub that its author solved in place.
    leftovers = [path for folder in folders for name in (".*/", "__pycache__/") for path in folder.glob(name)]
    return [str(path.resolve()) for path in (course, BUNDLED, *_solutions(course), *leftovers, *private)]


def find_access(public: list[str], secrets: list[str], packages: list[str], user: int | None) -> Access:
    hidden = {*map(Path, secrets), *_installed_solutions()}
    solutions = [path for path in hidden if path.name == "solutions"]
    offered = [home for home in _homes(packages) if not any(map(home.is_relative_to, solutions))]
    imports, halves = _import_folders(), [Path(path).resolve() for path in public]
    # Large data is often kept elsewhere, and linked into the course.
    linked = (link.resolve() for half in halves for link in links_under(half))
    offered += [path for path in linked if not any(map(path.is_relative_to, solutions))]
    needed = [*imports, *_library_folders(), *map(Path, _SYSTEM_FILES), _PACKAGE, *offered, *halves]
    given = {path.resolve() for path in needed if path.exists()}
    access = Access([], {}, [], user)
    for path in sorted(given):
        _give(access, path, hidden)
    access.listable = [str(path) for path in (*imports, *halves) if str(path) in access.readable_but_for]
    return access


def secret_samples(course: Path) -> list[str]:
    """A file from each copy of the solutions, for the probe to try."""
    folders = {*_solutions(course), *_installed_solutions()}
    return [str(file) for folder in folders if (file := next(filter(Path.is_file, folder.glob("*/*")), None))]


def _solutions(course: Path) -> list[Path]:
    return [course / "solutions", BUNDLED / "solutions"]


def _installed_solutions() -> Iterator[Path]:
    """Those of courses among the libraries, this Python's or another's, whichever installer left them there."""
    others = (path for folder in _library_folders() for path in folder.glob("python*/*-packages"))
    for folder in {*_import_folders(), *map(Path.resolve, others)}:
        names = os.listdir(folder) if os.access(folder, os.R_OK) else []
        for name in ("", "grader/bundled", *(name for name in names if "." not in name)):
            if all(os.path.isdir(f"{folder}/{name}/{half}") for half in ("solutions", "exercises")):
                yield (folder / name / "solutions").resolve()


def _import_folders() -> list[Path]:
    """Where libraries are installed. Other entries of the import path are checkouts, which may hold anything."""
    entries = (Path(entry).resolve() for entry in sys.path if os.path.isdir(entry))
    standard = Path(os.__file__).resolve().parent
    return [e for e in entries if e.name in ("site-packages", "dist-packages", "lib-dynload") or e == standard]


def _library_folders() -> set[Path]:
    own = (Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix))
    return {path.resolve() for path in (*own, *map(Path, _SYSTEM_LIBRARIES))}


def _homes(packages: Iterable[str]) -> Iterator[Path]:
    for name in packages:
        if spec := importlib.util.find_spec(name.partition(".")[0]):
            yield from (Path(home).resolve() for home in spec.submodule_search_locations or filter(None, [spec.origin]))


def _give(access: Access, path: Path, hidden: set[Path]) -> None:
    if path in hidden or any(map(path.is_relative_to, access.readable)):
        return
    if leading := {secret.relative_to(path).parts[0] for secret in hidden if path in secret.parents}:
        access.readable_but_for[str(path)] = leading
        for name in leading:
            _give(access, path / name, hidden)
    else:
        access.readable.append(str(path))
