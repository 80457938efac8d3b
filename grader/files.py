"""Which files belong to a folder; whether one has changed; reading Python source; writing a file or a zip."""

import functools
import hashlib
import io
import os
import time
import tokenize
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from grader.errors import UserError

T = TypeVar("T")
_COARSEST_CLOCK_SECONDS = 2  # of file systems in use
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "venv", "thumbs.db", "desktop.ini"}
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")  # a folder that holds one is a Python environment, whatever its name


def is_clutter(name: str) -> bool:
    """Whether a tool, not a person, put it there: a hidden file, a cache, or an editor's lock or backup."""
    return (name.startswith((".", "~$")) and name != "..") or name.endswith("~") or name.lower() in _CLUTTER


def entries_in(folder: Path) -> list[Path]:
    """The files and folders directly in `folder` that belong to it, in order; none if it is no folder."""
    names = os.listdir(folder) if folder.is_dir() else []  # systems differ in the error that a file would raise
    if any(mark in names for mark in ENVIRONMENT_MARKS):
        return []
    return [folder / name for name in sorted(names) if not is_clutter(name)]


def files_under(path: Path) -> list[Path]:
    """Every file that belongs to the folder `path`, at any depth; or `path` itself, if it is a file."""
    if path.is_file():
        return [path]
    return [file for entry in entries_in(path) if not _leads_back(entry) for file in files_under(entry)]


def links_under(folder: Path) -> list[Path]:
    """The symbolic links through which `files_under` finds files."""
    entries = [entry for entry in entries_in(folder) if not _leads_back(entry)]
    return [*filter(Path.is_symlink, entries), *(link for entry in entries for link in links_under(entry))]


def _leads_back(entry: Path) -> bool:
    """A link to a folder above it would list the same files without end."""
    return entry.is_symlink() and entry.is_dir() and any(map(entry.samefile, entry.parents))


def remembered_while_unchanged(read: Callable[[Path], T]) -> Callable[[Path], T]:
    """Wrap a function of a file's content, so that it reads each version of a file once."""
    known: dict[Path, tuple[tuple[int, ...], T]] = {}

    @functools.wraps(read)
    def remembered(path: Path) -> T:
        stamp = stamp_of(path)
        if path in known and known[path][0] == stamp:
            return known[path][1]
        value = read(path)
        if stamp:
            known[path] = stamp, value
        return value

    return remembered


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """What changes whenever the file does. None while it is so new that a second edit could get the same times."""
    status = path.stat()
    if abs(time.time() - max(status.st_mtime, status.st_ctime)) < _COARSEST_CLOCK_SECONDS:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def file_digest(path: Path) -> str:
    """Its SHA-256 in hexadecimal; "" if there is no such file."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_python(path: Path) -> str:
    try:
        with tokenize.open(path) as file:
            return file.read()
    except (SyntaxError, UnicodeError):
        raise UserError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None


def write_whole(path: Path, content: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    """Write a file so that a reader, or a kill, never meets half of it."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    """The same files always give the same bytes, as a bare ZipInfo has a fixed date."""
    import zipfile  # most commands need not wait for it

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the modes would be ignored
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
