"""Files and folders, alike on disk and in an archive, and read only when needed."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from grader.errors import UserError
from grader.files import is_clutter

MB = 1_000_000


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
        return [_entry(entry) for entry in found if not is_clutter(entry.name)]
    except OSError as error:
        return [Refused(_printable(os.path.basename(path)), f"cannot be read: {error.strerror}")]


def _entry(entry: os.DirEntry[str]) -> Entry:
    name = _printable(entry.name)
    if entry.is_symlink():
        return Refused(name, "is a link, and links are not followed")
    if entry.is_dir():
        return Folder(name, partial(_scan, entry.path))
    if entry.is_file():
        return File(name, entry.stat().st_size, partial(_open, entry.path))
    return Refused(name, "is not an ordinary file")


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")
