"""Find the student's copies of an exercise's `files`, wherever they lie and however they were renamed."""

from collections.abc import Sequence
from os.path import commonprefix
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.source.placeholders import Unwritten
from grader.source.statements import defined_names
from grader.submissions.names import loose, parse_name
from grader.submissions.notebooks import MAX_SOURCE, from_script
from grader.submissions.submission import Submission
from grader.submissions.text import decode
from grader.submissions.tree import File

_MOST_COPIES = 20
Place = tuple[str, ...]  # the folders that lead to a file


class _Copy(NamedTuple):
    rank: tuple[int, bool]  # how far it lies from where it belongs, and whether it was renamed
    path: str
    source: str
    work: dict[str, str]


def is_other_file(name: str, exercise: Exercise) -> bool:
    """Whether it is named for one of the exercise's `files`, and not for its main one."""
    return any(_is_copy_of(path, name) for path in exercise.files) and not _is_copy_of(exercise.file, name)


def _is_copy_of(path: str, name: str) -> bool:
    """Whether `name` is that of the file at `path`, perhaps marked as a copy or led by the student's name."""
    stem, parsed = loose(PurePosixPath(path).stem), parse_name(name)
    is_led = any(own.endswith(f" {stem}") and not own.startswith("test ") for own in parsed.stems)
    return parsed.form == "python" and (stem in parsed.stems or is_led)


def add_edited_files(
    submission: Submission, exercise: Exercise, files: Sequence[tuple[Place, File]], home: Place
) -> None:
    """`home` is where the main file lies. Work that a notebook writes with `%%writefile` comes first."""
    others = {loose(path.parent.name) for path in exercise.folder.parent.glob("*/exercise.yaml")} - {loose(exercise.id)}
    files = [one for one in files if others.isdisjoint(map(loose, one[0][len(commonprefix([one[0], home])) :]))]
    for path in exercise.files:
        written = submission.modules.get(path)
        if written and not Unwritten(written, exercise.as_given(path)).is_untouched(()):
            continue
        if copies := _copies(path, exercise, files, home):
            best = _fullest(path, copies)
            submission.helpers[path] = best.source.encode(errors="replace")
            if best.rank != (0, False):
                submission.notes.append(f"Graded {best.path} as {path}.")


def _copies(path: str, exercise: Exercise, files: Sequence[tuple[Place, File]], home: Place) -> list[_Copy]:
    def rank(wanted: str, place: Place, file: File) -> tuple[int, bool]:
        *folders, name = wanted.split("/")
        proper = (*home, *folders)
        return len(proper) + len(place) - 2 * len(commonprefix([proper, place])), file.name != name

    stub = exercise.as_given(path)
    given, name = set(defined_names(stub)), PurePosixPath(path).name
    copies = []
    for place, file in sorted((f for f in files if _is_copy_of(path, f[1].name)), key=lambda f: rank(path, *f)):
        twins = (other for other in exercise.files if other != path and PurePosixPath(other).name == file.name)
        is_another = file.name != name and (exercise.folder / file.name).is_file()
        if is_another or any(rank(twin, place, file)[::-1] < rank(path, place, file)[::-1] for twin in twins):
            continue
        source = from_script(decode(file.read(MAX_SOURCE), file.name), file.name).source
        defined = defined_names(source)
        if loose(PurePosixPath(path).stem) in parse_name(file.name).stems or given.intersection(defined):
            work = Unwritten(source, stub).work_on(given or defined)
            work = work if defined or not source.strip() else {"": source}  # it does not parse
            copies.append(_Copy(rank(path, place, file), "/".join((*place, file.name)), source, work))
        if len(copies) == _MOST_COPIES:
            break
    return copies


def _fullest(path: str, copies: list[_Copy]) -> _Copy:
    """The nearest and best named, unless another holds all of its work and more."""
    copies = [copy for copy in copies if copy.work] or copies
    best = copies[0]
    for other in copies[1:]:
        if best.work.items() < other.work.items():
            best = other
        elif not other.work.items() <= best.work.items() and (
            other.rank == best.rank or len(other.work) > len(best.work)
        ):
            raise UserError(
                f"{best.path} and {other.path} could each be the work on {path}, and they differ. Keep one."
            )
    return best
