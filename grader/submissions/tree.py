"""Files and folders, alike on disk and in an archive, and read only when needed."""

import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from grader.errors import UserError
from grader.files import ENVIRONMENT_MARKS, is_clutter

MB = 1_000_000
LINK = "is a link, and links are not followed"
_ENVIRONMENT_PARTS = re.compile(
    r"s?bin|scripts|lib(s|32|64|exec|rary)?|include|share|etc|man|ssl|dlls|tools|tcl|pkgs|envs|shell|var|docs?"
    r"|conda-meta|condabin|compiler_compat|.*-conda.*-linux-gnu|pyvenv\.cfg|cachedir\.tag|.*\.(exe|dll|pdb)",
    re.IGNORECASE,
)


class File(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]

    def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise UserError(f"{self.name} is larger than the limit of {limit // MB} MB.")
        try:
            with self.open() as stream:
                return stream.read(self.size)
        except OSError as error:
            raise UserError(f"{self.name} cannot be read: {error.strerror}.") from None


class Refused(NamedTuple):
    """An entry that is never opened, such as a link."""

    name: str
    cause: str


class Folder(NamedTuple):
    name: str
    entries: Callable[[], list["Entry"]]


Entry = File | Folder | Refused


def is_listed(name: str) -> bool:
    """Some editors save a student's work inside `venv/`, so that is looked into."""
    return name.lower() == "venv" or not is_clutter(name)


def without_environment(entries: list[Entry]) -> list[Entry]:
    """A folder's entries, without those that a Python environment of any name put there."""
    if any(map(_marks_environment, entries)):
        entries = [entry for entry in entries if not _ENVIRONMENT_PARTS.fullmatch(entry.name)]
    return [entry for entry in entries if not _is_bare_environment(entry)]


def _marks_environment(entry: Entry) -> bool:
    if isinstance(entry, Folder) and entry.name in ("bin", "Scripts"):
        return any(inner.name in ("activate", "python", "python3", "python.exe") for inner in entry.entries())
    return entry.name in ENVIRONMENT_MARKS


def _is_bare_environment(entry: Entry) -> bool:
    """One that lies among a class's folders must not be taken for a student."""
    return entry.name.lower() == "venv" and not (isinstance(entry, Folder) and entry.entries())


def folder_of(name: str, entries: Iterable[Entry]) -> Folder:
    return Folder(name, list(entries).copy)


def file_at(path: Path) -> File:
    """A file that the user named, so a link is followed."""
    if not path.is_file():
        raise UserError(f"{path} is a folder, not a file." if path.is_dir() else f"There is no file {path}.")
    return File(path.name, path.stat().st_size, partial(_open, path))


def folder_at(path: Path) -> Folder:
    return Folder(path.resolve().name, partial(_scan, str(path)))


def _open(path: str | Path) -> IO[bytes]:
    return open(path, "rb")


def _scan(path: str) -> list[Entry]:
    try:
        with os.scandir(path) as listing:
            found = sorted(listing, key=lambda entry: entry.name)
        return without_environment([_entry(entry) for entry in found if is_listed(entry.name)])
    except OSError as error:
        return [Refused(_printable(os.path.basename(path)), f"cannot be read: {error.strerror}")]


def _entry(entry: os.DirEntry[str]) -> Entry:
    name = _printable(entry.name)
    if entry.is_symlink():
        return Refused(name, LINK)
    if entry.is_dir():
        return Folder(name, partial(_scan, entry.path))
    if entry.is_file():
        return File(name, entry.stat().st_size, partial(_open, entry.path))
    return Refused(name, "is not an ordinary file")


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")
