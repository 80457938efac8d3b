"""Gather the modules and data beside a student's file that its code imports or names."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from grader.course.model import Exercise
from grader.errors import UserError
from grader.source.imports import imported_by
from grader.source.statements import top_level
from grader.source.syntax import parse
from grader.submissions.edited_files import Place, add_edited_files
from grader.submissions.inventory import Located
from grader.submissions.names import without_copy_mark
from grader.submissions.notebooks import from_script
from grader.submissions.submission import Submission
from grader.submissions.text import decode
from grader.submissions.tree import MB, Entry, File, Folder

MAX_HELPERS = 100
MAX_HELPER_BYTES = 20 * MB
_MAX_MODULE = 1 * MB
_MAX_DEPTH = 8
_MOST_SEARCHED, _DEEPEST_SEARCHED = 2000, 3
_DATA_FILE = re.compile(r"[^/\\]+\.(?!py$)[a-z]\w{1,7}")
_QUOTED_FILE = re.compile(r"\.[a-z]\w{1,7}[\"']")


def add_helpers(submission: Submission, folder: Folder, exercise: Exercise, handed_in: Sequence[Located] = ()) -> None:
    """Add them to the submission, and those that they need in turn.

    One rule serves a student's own folder and a folder full of other things, so that a file gets
    the same helpers, and the same score, through every command. The exercise's `files` may also lie
    anywhere in `handed_in`, which starts with the submission's own file.
    """
    if exercise.files:
        files = [(found.parents, found.file) for found in handed_in[1:]] or _files_near(folder)
        others = [(place, file) for place, file in files if file.name != submission.name]
        add_edited_files(submission, exercise, others, handed_in[0].parents if handed_in else ())
    own = (submission.name, exercise.file, "solutions")
    beside = [entry for entry in folder.entries() if entry.name not in own]
    helpers = dict(submission.helpers)
    unread = [submission.source, *(text.decode() for path, text in helpers.items() if path.endswith(".py"))]
    if beside:  # a suite, or a module that the student left as it was, may import these
        given = (path.stem for path in exercise.folder.glob("*.py") if not path.name.startswith("test_"))
        unread += [f"import {stem}" for stem in given if stem != exercise.stub.stem]
    stems = {without_copy_mark(entry.name).partition(".")[0].casefold() for entry in beside}
    text, has_folders = "\n".join(unread).casefold(), any(isinstance(entry, Folder) for entry in beside)
    if not (any(stem in text for stem in stems) or (has_folders and _QUOTED_FILE.search(text))):
        return  # the usual case, which is spared the parsing
    names = {"__init__.py"}
    tried = set(helpers)
    while unread:
        names.update(name for source in unread for name in _mentions(source))
        unread = []
        for path, file in _wanted(beside, names):
            if path in tried:
                continue
            tried.add(path)
            try:
                content = _read(file, path, helpers)
                if not _is_the_courses(path, content, exercise):
                    if path.endswith(".py"):
                        module = from_script(decode(content, path), path)
                        content = module.source.encode() if module.exported else content
                        unread.append(module.source)
                        submission.notes += module.notes
                    helpers[path] = content
            except UserError as error:
                submission.notes.append(f"{error} It was left out.")
            if len(tried) > 2 * MAX_HELPERS:
                unread = []
                break
    submission.helpers = helpers


def _files_near(folder: Folder) -> list[tuple[Place, File]]:
    found = islice(_nearest_first(folder.entries()), _MOST_SEARCHED)
    return [(tuple(path.split("/")[:-1]), entry) for path, entry in found if isinstance(entry, File)]


def _read(file: File, path: str, helpers: dict[str, bytes]) -> bytes:
    if len(helpers) >= MAX_HELPERS:
        raise UserError(f"{path} is past the limit of {MAX_HELPERS} helper files.")
    if file.size + sum(map(len, helpers.values())) > MAX_HELPER_BYTES:
        raise UserError(f"{path} is past the limit of {MAX_HELPER_BYTES // MB} MB for all helper files.")
    return file.read(_MAX_MODULE if path.endswith(".py") else MAX_HELPER_BYTES)


def _is_the_courses(path: str, content: bytes, exercise: Exercise) -> bool:
    """A copy of a shared module would hide the original, which knows where the course's data is."""
    shared = exercise.folder.parent / path
    if not path.endswith(".py") or not shared.is_file():
        return False
    return shared.read_bytes().splitlines() == content.splitlines()


def _mentions(source: str) -> Iterator[str]:
    """The file and folder names that code could mean by its imports and its strings."""
    for dotted in imported_by(source):
        for part in dotted.split("."):
            yield from (part, f"{part}.py")
    try:
        tree = parse(source)
    except SyntaxError:
        return
    for statement in top_level(tree.body):
        for node in ast.walk(statement.node):
            match node:
                case ast.Constant(str(text)) if "\n" not in text:
                    yield from re.split(r"[/\\]", text)
                case ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant("run"), ast.Constant(str(line))]):
                    for part in re.split(r"[/\\\s'\"]", line):
                        yield from (part, f"{part}.py")


def _wanted(beside: list[Entry], names: set[str]) -> Iterator[tuple[str, File]]:
    """Files at the paths that the code names; then data of those names that lies elsewhere, or in other letters."""
    found = list(_named(beside, names))
    yield from found
    lacking = {name.casefold() for name in names if _DATA_FILE.fullmatch(name.casefold())}
    lacking -= {path.rpartition("/")[2].casefold() for path, _ in found}
    for path, entry in islice(_nearest_first(beside), _MOST_SEARCHED) if lacking else ():
        if isinstance(entry, File) and entry.name.casefold() in lacking:
            yield path, entry


def _nearest_first(entries: list[Entry]) -> Iterator[tuple[str, Entry]]:
    queue = [(entry.name, entry) for entry in entries]
    for path, entry in queue:
        yield path, entry
        if isinstance(entry, Folder) and entry.name != "solutions" and path.count("/") < _DEEPEST_SEARCHED:
            queue += [(f"{path}/{inner.name}", inner) for inner in entry.entries()]


def _named(entries: list[Entry], names: set[str], parents: tuple[str, ...] = ()) -> Iterator[tuple[str, File]]:
    present = {entry.name for entry in entries}
    originals = Counter(without_copy_mark(entry.name) for entry in entries)
    for entry in entries:
        name = entry.name
        original = without_copy_mark(name)
        # Canvas renames a file that is uploaded again, but the import still has its first name.
        if name not in names and original not in present and originals[original] == 1:
            name = original
        if name not in names or "\\" in name or (name == "__init__.py" and not parents):
            continue
        if isinstance(entry, File):
            yield "/".join((*parents, name)), entry
        elif isinstance(entry, Folder) and name != "solutions" and len(parents) < _MAX_DEPTH:
            yield from _named(entry.entries(), names, (*parents, name))
