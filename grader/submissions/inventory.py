"""List all that one student handed in, archives included, within limits."""

from typing import NamedTuple

from grader.errors import UserError
from grader.submissions.archives import ARCHIVE_ENDING, MAX_PATH_PARTS, open_archive
from grader.submissions.names import parse_name
from grader.submissions.tree import MB, File, Folder, Refused

MAX_FILES = 10_000
MAX_ARCHIVES = 100
MAX_NESTING = 4
MAX_UNPACKED = 500 * MB


class Located(NamedTuple):
    file: File
    folder: Folder
    parents: tuple[str, ...]  # the folders and archives that lead to it

    @property
    def path(self) -> str:
        return "/".join((*self.parents, self.file.name))


class Inventory:
    def __init__(self, root: Folder) -> None:
        self.files: list[Located] = []
        self.refusals: list[str] = []
        self._seen = self._unpacked = self._archives = 0
        try:
            self._add(root, (), nesting=0)
        except UserError as error:
            self.files, self.refusals = [], [str(error)]

    def _add(self, folder: Folder, parents: tuple[str, ...], nesting: int) -> None:
        entries = folder.entries()
        self._seen += len(entries)
        if self._seen > MAX_FILES:
            raise UserError(f"There are more than the limit of {MAX_FILES:,} files.")
        # In a copy of a whole course, solutions/ is the author's work.
        in_course = any(entry.name == "exercises" for entry in entries)
        for entry in entries:
            path = (*parents, entry.name)
            if isinstance(entry, Refused):
                self.refusals.append(f"{'/'.join(path)} {entry.cause}.")
            elif isinstance(entry, File):
                self._add_file(Located(entry, folder, parents), nesting)
            elif len(path) > MAX_PATH_PARTS:
                self.refusals.append(f"{path[0]} is more than the limit of {MAX_PATH_PARTS} folders deep.")
            elif not (in_course and entry.name == "solutions"):
                self._add(entry, path, nesting)

    def _add_file(self, found: Located, nesting: int) -> None:
        if nesting or parse_name(found.file.name).form == "notebook":
            self._unpacked += found.file.size
            if self._unpacked > MAX_UNPACKED:
                raise UserError(f"The files come to more than the limit of {MAX_UNPACKED // MB} MB.")
        if not ARCHIVE_ENDING.search(found.file.name):
            self.files.append(found)
            return
        self._archives += 1
        if self._archives > MAX_ARCHIVES:
            raise UserError(f"There are more than the limit of {MAX_ARCHIVES} archives.")
        if nesting == MAX_NESTING:
            raise UserError(f"It has archives nested deeper than the limit of {MAX_NESTING}.")
        before, counts = len(self.files), (self._seen, self._unpacked)
        try:
            self._add(open_archive(found.file), (*found.parents, found.file.name), nesting + 1)
        except UserError as error:
            if nesting:
                raise
            del self.files[before:]
            self._seen, self._unpacked = counts
            named = found.file.name in str(error)
            self.refusals.append(str(error) if named else f"{found.path} was refused. {error}")
