"""Which of a course's files an exercise can use from outside its own folders, going by the names in its code.

It errs towards too many: a file that is left out wrongly would leave a stale grade, and one too many only a regrade.
"""

import functools
import operator
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Course, Exercise
from grader.files import entries_in, files_under, remembered_while_unchanged

_LARGEST_SCANNED = 256_000
_SETTINGS = (".py", ".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".txt")  # where any word may name a file
_WORD, _LETTERS = re.compile(r"\w+"), re.compile(r"[^\W\d_]+")
_FILE_NAME = re.compile(r"(?<![^\s,;\"'])[^\s,;\"']+\.[a-z]\w+")
_LISTING = re.compile(r"\b(?:[ir]?glob|listdir|scandir|iterdir|copytree|load_files)\b|\.walk\(|\*\.[a-z]")
_BUILT_NAME = re.compile(r"""(?:[}"']|%\d*[sd])\.[a-z]\w*["']|[\w/]\{\w*[}:!]|/["'] *\+|%\d*[sd]|with_suffix""")
_IN_A_PATH = re.compile(r"""(?<=["'/\\])[\w .-]+(?=["'/\\])|(?<=from )\w+|(?<=import )\w+(?=\.)""")
_PATH_END = re.compile(r"""\.\.[/\\]+([\w .-]+)[/\\]*["']""")


class Mentions(NamedTuple):
    """What some texts say that could lead to a file."""

    words: frozenset[str] = frozenset()
    letters: frozenset[str] = frozenset()  # the words, cut at digits and underscores
    path_parts: frozenset[str] = frozenset()
    path_ends: frozenset[str] = frozenset()
    lists_folders: bool = False
    builds_names: bool = False

    def join(self, other: "Mentions") -> "Mentions":
        return Mentions(*map(operator.or_, self, other))

    def name(self, path: Path) -> bool:
        words, letters = _parts_of(path.name)
        return words <= self.words or (self.builds_names and letters <= self.letters)


def mentions_in(text: str) -> Mentions:
    text = text.casefold()
    words, letters, parts, ends = (
        frozenset(pattern.findall(text)) for pattern in (_WORD, _LETTERS, _IN_A_PATH, _PATH_END)
    )
    return Mentions(words, letters, parts, ends, bool(_LISTING.search(text)), bool(_BUILT_NAME.search(text)))


@functools.lru_cache(100_000)
def _parts_of(name: str) -> tuple[frozenset[str], frozenset[str]]:
    stem = name.casefold().partition(".")[0]
    return frozenset(_WORD.findall(stem)), frozenset(_LETTERS.findall(stem))


@remembered_while_unchanged
def _mentions_of(path: Path) -> Mentions:
    if path.suffix != ".py" and (path.suffix not in (*_SETTINGS, ".csv") or path.stat().st_size > _LARGEST_SCANNED):
        return Mentions()
    text = path.read_text("utf-8", "replace")
    return mentions_in(text if path.suffix in _SETTINGS else " ".join(_FILE_NAME.findall(text.casefold())))


class Reach:
    """A look at the course as it is now; make a new one to see changes."""

    def __init__(self, course: Course, exercise: Exercise, own: Iterable[Path]) -> None:
        self._entries = functools.cache(entries_in)
        self._files = functools.cache(files_under)
        self._is_folder = functools.cache(Path.is_dir)
        self._shared = [*course.shared_entries("exercises"), *course.shared_entries("solutions")]
        others = [other for other in course.exercises if other.id != exercise.id]
        self._neighbours = [folder for other in others for folder in (other.folder, other.secret_folder)]
        self._public = f"{course.root / 'exercises'}{os.sep}"
        code = map(_mentions_of, own)
        self.files: set[Path] = set()
        self.mentions = self._follow(functools.reduce(Mentions.join, code, Mentions()), self.files, self._named)

    def beyond(self, texts: Iterable[str]) -> set[Path]:
        """The public files that a student's code may use, and the exercise's own does not."""

        def named(mentions: Mentions) -> Iterator[Path]:
            return (path for path in self._named(mentions) if str(path).startswith(self._public))

        found = set(self.files)
        self._follow(self.mentions.join(mentions_in("\n".join(texts))), found, named)
        return found - self.files

    def _follow(self, mentions: Mentions, found: set[Path], named: Callable[[Mentions], Iterator[Path]]) -> Mentions:
        """Add to `found` what is named, and what that names in turn."""
        while new := set(named(mentions)) - found:
            found |= new
            mentions = functools.reduce(Mentions.join, map(_mentions_of, new), mentions)
        return mentions

    def _named(self, mentions: Mentions) -> Iterator[Path]:
        neighbours = [folder for folder in self._neighbours if folder.name.casefold() in mentions.path_parts]
        for top in (*self._shared, *neighbours):
            if not self._is_folder(top):
                if mentions.lists_folders or mentions.name(top) or top.name == "conftest.py":
                    yield from self._files(top)
            elif mentions.name(top):
                named = [e for e in self._entries(top) if mentions.name(e) or e.name == "__init__.py"]
                # A folder that is named, with nothing in it named, is read whole, as Parquet data sets are.
                is_whole = mentions.lists_folders or (not named and top.name.casefold() in mentions.path_ends)
                for entry in self._entries(top) if is_whole else named:
                    yield from self._files(entry)
