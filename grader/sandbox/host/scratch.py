"""A child's scratch folder, laid out like the course so that `../data/...` works in it."""

import contextlib
import errno
import os
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.sandbox.file_links import link, stands_for, unlink_folders

_MOST_ENTRIES, _MOST_LEVELS = 10_000, 50


class Layout(Struct):
    """What every scratch folder of one exercise holds."""

    folder_name: str
    public_files: dict[str, bytes]  # the exercise's own modules, copied beside the student's file
    shared: list[Path]  # the course's, linked one level up
    import_path: list[str]
    home: Path = Path()  # the exercise's public folder
    data: frozenset[str] = frozenset()  # its other files, by relative POSIX path; they are read in place
    links: list[str] = []  # those files, or a folder in place of very many
    inputs: frozenset[str] = frozenset()  # the data that the suite names: no copy that is handed in replaces it


class Scratch:
    def __init__(
        self,
        parent: Path,
        layout: Layout,
        source: tuple[str, bytes],
        helpers: dict[str, bytes],
        user: int | None,
        emptied: Path | None = None,
    ) -> None:
        """`emptied` is the root of an earlier one, to use again."""
        self._user, self.layout = user, layout
        self.root = emptied or Path(tempfile.mkdtemp(dir=parent))
        try:
            self._fill(layout, source, helpers)
        except OSError:  # on a full disk, what was written would take the next student's room
            self.remove()
            raise

    def _fill(self, layout: Layout, source: tuple[str, bytes], helpers: dict[str, bytes]) -> None:
        self.work, self.temp = self.root / "exercises" / layout.folder_name, self.root / "temp"
        self.work.mkdir(parents=True, exist_ok=True)
        self.temp.mkdir(exist_ok=True)
        for path in layout.shared:
            link(path, self.work.parent / path.name)
        self._given_bytes = 0
        self.replaced: list[str] = []  # handed in, with changes, and left out in favour of the course's
        for name in layout.links:
            (self.work / name).parent.mkdir(parents=True, exist_ok=True)
            self._given_bytes += link(layout.home / name, self.work / name)
        for name, content in layout.public_files.items():
            self._write(name, content)
        for name, content in helpers.items():
            try:
                if name not in layout.inputs:
                    self._write(name, content)
                elif not _has_lines_of(layout.home / name, content):
                    self.replaced.append(name)
            except (OSError, ValueError) as error:  # a name that cannot be; a full disk is no fault of the student's
                if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                    raise
        self._write(*source)
        # For suites that read the source: the file in the working folder is the student's to rewrite.
        self.untouched_source = self.root / source[0]
        self.untouched_source.write_bytes(source[1])
        if self._user is not None:
            self.root.chmod(0o755)
            self.hand_over()

    def _write(self, name: str, content: bytes) -> None:
        parts = PurePosixPath(name.replace("\\", "/")).parts
        path = self.work.joinpath(*parts)
        if ".." not in parts and path.is_relative_to(self.work):
            if len(parts) > 1:
                unlink_folders(self.work, path)
                path.parent.mkdir(parents=True, exist_ok=True)
            if self.layout.links and path.is_symlink():
                path.unlink()
            path.write_bytes(content)

    def is_linked(self, name: str) -> bool:
        """Whether this name still leads to the course's own file or folder."""
        with contextlib.suppress(OSError):
            return stands_for(self.work / name, self.layout.home / name)
        return False

    def put_back(self, name: str) -> None:
        """Make a name in `layout.data` lead to the course's file again."""
        path = self.work / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(PermissionError):  # Windows deletes no open file, but lets it be written over
            path.unlink(missing_ok=True)
        link(self.layout.home / name, path)

    def hand_over(self) -> None:
        """Where the child is another user, give it what the judge has written."""
        if self._user is not None:
            for path in (str(self.work), str(self.temp), *(entry.path for entry in self._entries())):
                os.chown(path, self._user, self._user, follow_symlinks=False)

    def holds_more_than(self, most_bytes: int) -> bool:
        used = -self._given_bytes
        try:
            for count, entry in enumerate(self._entries()):
                with contextlib.suppress(FileNotFoundError):
                    used += entry.stat(follow_symlinks=False).st_size
                if used > most_bytes or count > _MOST_ENTRIES + len(self.layout.data):
                    return True
        except OSError:  # a folder that cannot be measured could hold anything
            return True
        return False

    def _entries(self) -> Iterator[os.DirEntry[str]]:
        pending = [(str(self.work), 0), (str(self.temp), 0)]
        while pending:
            folder, level = pending.pop()
            if level > _MOST_LEVELS:
                raise OSError("nested too deeply")
            with contextlib.suppress(FileNotFoundError), os.scandir(folder) as entries:
                for entry in entries:
                    yield entry
                    if entry.is_dir(follow_symlinks=False):
                        pending.append((entry.path, level + 1))

    def remove(self) -> None:
        remove_tree(self.root)

    def empty(self) -> bool:
        """Whether it could. The folders themselves stay, since a child's confinement holds on to them."""
        kept = self.root, self.work.parent, self.work, self.temp
        with contextlib.suppress(OSError):
            for path in [path for folder in kept for path in folder.iterdir() if path not in kept]:
                if path.is_dir() and not path.is_symlink():
                    remove_tree(path)
                else:
                    path.unlink()
            return all(path in kept for folder in kept for path in folder.iterdir())
        return False


def _has_lines_of(path: Path, content: bytes) -> bool:
    return path.stat().st_size <= 2 * len(content) and path.read_bytes().splitlines() == content.splitlines()


def remove_tree(root: Path) -> None:
    """Delete a folder however deep, and whatever permissions its folders were made with."""
    pending, moved = [str(root)], 0
    while pending:
        folder = pending[-1]
        try:
            with os.scandir(folder) as found:
                entries = list(found)
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry.path)
                    continue
                if entry.stat(follow_symlinks=False).st_mode & stat.S_IRWXU != stat.S_IRWXU:
                    os.chmod(entry.path, stat.S_IRWXU)
                pending.append(entry.path)
                if len(entry.path) > 1000:  # lift it, before its path grows too long to name
                    moved += 1
                    pending[-1] = os.path.join(root, f"lifted-{moved}")
                    os.rename(entry.path, pending[-1])
            if pending[-1] == folder:
                os.rmdir(pending.pop())
        except OSError:  # in use, on Windows, or gone already
            return
