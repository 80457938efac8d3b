"""Look into zip and tar archives without unpacking them to disk."""

import functools
import gzip
import io
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from grader.errors import UserError
from grader.submissions.tree import LINK, MB, Entry, File, Folder, Refused, folder_of, is_listed, without_environment

MAX_ARCHIVE = 200 * MB  # one student's archive; also what a tar file may unpack to
MAX_MEMBERS = 100_000  # with clutter: a virtual environment has tens of thousands
MAX_PATH_PARTS = 30
ARCHIVE_ENDING = re.compile(r"\.(zip|tar|tar\.gz|tgz|rar|7z)$", re.IGNORECASE)
_UTF8_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1

Archive = zipfile.ZipFile | tarfile.TarFile
Member = tuple[str, File | Refused]


def open_download(path: Path) -> Folder:
    """A whole class's zip. A bad member is refused on its own, so that it costs nobody else."""
    if path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
        raise UserError(f"{path} is neither a folder nor a zip. Give the class's work first, and a roster as --roster.")
    with _faults(str(path)):
        archive = zipfile.ZipFile(path)
    return _as_folder(path.stem, _zip_members(archive, lambda: archive))


def open_archive(file: File) -> Folder:
    """One student's archive. One bad member refuses it all, but for a link, which many tools make."""
    archive = _load(file)
    reopen = functools.partial(_load, file)
    with _faults(file.name):
        if isinstance(archive, zipfile.ZipFile):
            listed = _zip_members(archive, reopen)
        else:
            listed = _tar_members(archive, reopen)
        members = []
        for count, (path, entry) in enumerate(listed):
            if count == MAX_MEMBERS:
                raise UserError(f"{file.name} holds more than the limit of {MAX_MEMBERS:,} files.")
            if isinstance(entry, Refused) and entry.cause != LINK and _parts(path):
                raise UserError(f"{file.name} was refused: {path} {entry.cause}.")
            members.append((path, entry))
    return _as_folder(file.name, members)


# A class's archives must not all stay in memory, yet one student's is read many times running.
@functools.lru_cache(maxsize=3)
def _load(file: File) -> Archive:
    ending = file.name.lower().rpartition(".")[2]
    if ending in ("rar", "7z"):
        raise UserError(f"{file.name} is a .{ending} archive, which cannot be opened. Hand in a .zip.")
    packed = io.BytesIO(file.read(MAX_ARCHIVE))
    with _faults(file.name):
        if ending == "zip":
            return zipfile.ZipFile(packed)
        content = packed.getvalue() if ending == "tar" else gzip.open(packed).read(MAX_ARCHIVE + 1)  # noqa: SIM115
        if len(content) > MAX_ARCHIVE:
            raise UserError(f"{file.name} unpacks to more than the limit of {MAX_ARCHIVE // MB} MB.")
        return tarfile.TarFile(fileobj=io.BytesIO(content), errors="replace")


@contextmanager
def _faults(name: str) -> Iterator[None]:
    try:
        yield
    except (
        *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
        *(OSError, EOFError, ValueError, OverflowError, RuntimeError),
    ) as error:
        raise UserError(f"{name} is damaged and cannot be opened ({error}).") from None


def _zip_members(archive: zipfile.ZipFile, reopen: Callable[[], Archive]) -> Iterator[Member]:
    for info in archive.infolist():
        path = _zip_path(info)
        if path.endswith("/"):
            continue
        cause = ""
        if stat.S_ISLNK(info.external_attr >> 16):
            cause = LINK
        elif info.flag_bits & _ENCRYPTED_FLAG:
            cause = "needs a password"
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # For the other methods, zipfile puts no bound on what one read unpacks.
            cause = "is compressed by an unusual method"
        yield _member(path, info.file_size, cause, functools.partial(_unpack, reopen, info, path))


def _zip_path(info: zipfile.ZipInfo) -> str:
    path = info.filename
    if not info.flag_bits & _UTF8_FLAG and not path.isascii():
        # Canvas and macOS write UTF-8 names without saying so.
        unflagged = path.encode("cp437", "replace").decode(errors="replace")
        path = path if "\ufffd" in unflagged else unflagged
    return path.replace("\\", "/")


def _tar_members(archive: tarfile.TarFile, reopen: Callable[[], Archive]) -> Iterator[Member]:
    for info in archive:
        path = info.name.replace("\\", "/")
        if info.isdir():
            yield "", Refused("", "")  # counts towards the limit, and is then dropped as clutter
            continue
        cause = "" if info.isreg() else LINK if info.issym() or info.islnk() else "is not a file"
        yield _member(path, info.size, cause, functools.partial(_unpack, reopen, info, path))


def _member(path: str, size: int, cause: str, open: Callable[[], IO[bytes]]) -> Member:
    parts = path.split("/")
    if ".." in parts or re.match(r"/|[A-Za-z]:/", path):
        cause = "has a path that leads outside the archive"
    elif len(parts) > MAX_PATH_PARTS:
        cause = f"lies more than {MAX_PATH_PARTS} folders deep"
    return path, Refused(parts[-1], cause) if cause else File(parts[-1], size, open)


def _unpack(reopen: Callable[[], Archive], info: zipfile.ZipInfo | tarfile.TarInfo, path: str) -> IO[bytes]:
    archive = reopen()
    with _faults(path):
        if isinstance(archive, zipfile.ZipFile) and isinstance(info, zipfile.ZipInfo):
            # Asking for the declared size, which the caller has checked, bounds a member that lies about it.
            with archive.open(info) as stream:
                return io.BytesIO(stream.read(info.file_size))
        assert isinstance(archive, tarfile.TarFile) and isinstance(info, tarfile.TarInfo)
        return io.BytesIO((archive.extractfile(info) or io.BytesIO()).read())


def _parts(path: str) -> list[str]:
    """The steps of a path; none if it is clutter."""
    parts = [part for part in path.split("/") if part not in ("", ".")]
    return parts[: MAX_PATH_PARTS + 1] if all(map(is_listed, parts)) else []


def _as_folder(name: str, members: Iterable[Member]) -> Folder:
    def build(name: str, inside: list[tuple[list[str], File | Refused]]) -> Folder:
        entries: list[Entry] = []
        below: dict[str, list[tuple[list[str], File | Refused]]] = {}
        for parts, entry in inside:
            if len(parts) == 1:
                entries.append(entry)
            elif parts:
                below.setdefault(parts[0], []).append((parts[1:], entry))
        entries += [build(*folder) for folder in below.items()]
        return folder_of(name, without_environment(sorted(entries, key=lambda entry: entry.name)))

    return build(name, [(_parts(path), entry) for path, entry in members])
