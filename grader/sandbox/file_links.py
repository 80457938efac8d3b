"""A scratch folder links to the course's data. Whoever writes to such a file gets a copy of their own first."""

import filecmp
import os
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

FILE_EVENTS = frozenset({"open", "sqlite3.connect", "os.rename", "os.remove", "os.truncate"})
_LARGEST_DATABASE_COPIED = 16 * 2**20  # SQLite does not say whether it will write; a larger one is read in place


class Use(NamedTuple):
    """What a program is about to do with a file."""

    path: Path
    reads: bool
    writes: bool


def use_in(work: Path, event: str, args: tuple[Any, ...]) -> Use | None:
    """What one of `FILE_EVENTS`, as an audit hook hears it, means for a file under `work`."""
    if not isinstance(args[0], str | bytes | Path):
        return None
    path = os.path.abspath(os.fsdecode(args[0]))
    if not path.startswith(f"{work}{os.sep}"):
        return None
    if event == "open":
        return Use(Path(path), not args[2] & os.O_TRUNC, bool(args[2] & (os.O_WRONLY | os.O_RDWR)))
    if event == "sqlite3.connect":
        return Use(Path(path), True, os.path.isfile(path) and os.path.getsize(path) <= _LARGEST_DATABASE_COPIED)
    return Use(Path(path), event != "os.remove", True)


def link(source: Path, target: Path) -> int:
    """Returns the bytes that it had to copy: Windows lets few users make links."""
    if sys.platform != "win32":
        target.symlink_to(source)
        return 0
    if source.is_dir():
        target.mkdir()
        return sum(link(entry, target / entry.name) for entry in source.iterdir())
    return shutil.copyfile(source, target).stat().st_size


def stands_for(target: Path, source: Path) -> bool:
    """Whether `target` is still as `link` made it."""
    if sys.platform != "win32":
        return target.samefile(source)
    if source.is_dir():
        names = set(os.listdir(source))
        return set(os.listdir(target)) == names and all(stands_for(target / name, source / name) for name in names)
    return filecmp.cmp(target, source, shallow=False)


def unlink_folders(work: Path, path: Path) -> None:
    """Turn each linked folder on the way to `path` into a real folder of links."""
    for folder in reversed(path.relative_to(work).parents[:-1]):
        if (work / folder).is_symlink():
            source = (work / folder).readlink()
            (work / folder).unlink()
            (work / folder).mkdir()
            for entry in source.iterdir():
                link(entry, work / folder / entry.name)


def copy_if_linked(use: Use) -> None:
    if use.writes and use.path.is_symlink() and use.path.is_file():
        draft = use.path.with_name(f".{use.path.name}.copy")
        shutil.copyfile(use.path.readlink() if use.reads else os.devnull, draft)
        draft.replace(use.path)


def copy_on_write(work: Path) -> None:
    """For a child, which may write to its own folder but not to the course."""

    def hear(event: str, args: tuple[Any, ...]) -> None:
        if event in FILE_EVENTS and (use := use_in(work, event, args)):
            copy_if_linked(use)

    if any(os.path.islink(os.path.join(folder, name)) for folder, _, names in os.walk(work) for name in names):
        sys.addaudithook(hear)
