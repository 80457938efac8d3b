"""A child's scratch folder, laid out like the course so that `../data/...` works in it."""

import contextlib
import errno
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from msgspec import Struct

_MOST_ENTRIES, _MOST_LEVELS = 10_000, 50


class Layout(Struct):
    """What every scratch folder of one exercise holds."""

    folder_name: str
    public_files: dict[str, bytes]  # the exercise's own, copied beside the student's file
    shared: list[Path]  # the course's, linked one level up
    import_path: list[str]


class Scratch:
    def __init__(
        self, parent: Path, layout: Layout, source: tuple[str, bytes], helpers: dict[str, bytes], user: int | None
    ) -> None:
        self._user = user
        self.root = Path(tempfile.mkdtemp(dir=parent))
        self.work, self.temp = self.root / "exercises" / layout.folder_name, self.root / "temp"
        self.work.mkdir(parents=True)
        self.temp.mkdir()
        for path in layout.shared:
            _link(path, self.work.parent / path.name)
        for name, content in layout.public_files.items():
            self._write(name, content)
        for name, content in helpers.items():
            try:
                self._write(name, content)
            except (OSError, ValueError) as error:  # a name that cannot be; a full disk is no fault of the student's
                if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                    raise
        self._write(*source)
        # For suites that read the source: the file in the working folder is the student's to rewrite.
        self.untouched_source = self.root / source[0]
        self.untouched_source.write_bytes(source[1])
        if user is not None:
            self.root.chmod(0o755)
            self.hand_over()

    def _write(self, name: str, content: bytes) -> None:
        parts = PurePosixPath(name.replace("\\", "/")).parts
        path = self.work.joinpath(*parts)
        if ".." not in parts and path.is_relative_to(self.work):
            if len(parts) > 1:
                path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def hand_over(self) -> None:
        """Where the child is another user, give it what the judge has written."""
        if self._user is not None:
            for path in (str(self.work), str(self.temp), *(entry.path for entry in self._entries())):
                os.chown(path, self._user, self._user, follow_symlinks=False)

    def holds_more_than(self, most_bytes: int) -> bool:
        used = 0
        try:
            for count, entry in enumerate(self._entries()):
                with contextlib.suppress(FileNotFoundError):
                    used += entry.stat(follow_symlinks=False).st_size
                if used > most_bytes or count > _MOST_ENTRIES:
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


def _link(source: Path, target: Path) -> None:
    if sys.platform != "win32":
        target.symlink_to(source)
    elif source.is_dir():
        shutil.copytree(source, target)
    else:
        shutil.copyfile(source, target)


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
