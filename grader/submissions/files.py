"""One student's own files: find the work on an exercise, and read it."""

import io
from pathlib import Path

from grader.course.model import Exercise
from grader.errors import UserError
from grader.submissions.archives import ARCHIVE_ENDING
from grader.submissions.choice import Evidence
from grader.submissions.edited_files import is_other_file
from grader.submissions.finder import Finder, name_evidence
from grader.submissions.inventory import Inventory, Located
from grader.submissions.names import loose, parse_name
from grader.submissions.reading import read_file
from grader.submissions.submission import Submission
from grader.submissions.tree import File, Folder, file_at, folder_at, folder_of


def read_submission(path: Path, exercise: Exercise) -> Submission:
    """A module, notebook, answer sheet or archive, with the helpers beside it that it needs."""
    file = file_at(path)
    return _read(file, exercise, None if exercise.is_secret(path.parent) else folder_at(path.parent))


def submission_from_bytes(content: bytes, name: str, exercise: Exercise) -> Submission:
    """The same for an upload."""
    return _read(File(name, len(content), lambda: io.BytesIO(content)), exercise, None)


def find_work(folder: Path, exercise: Exercise) -> Path | None:
    """The file in this very folder that `grade` would take; a UserError if two are equally likely."""
    listing = folder_at(folder)
    files = [Located(entry, listing, ()) for entry in listing.entries() if isinstance(entry, File)]
    choice = (
        Finder([exercise]).choose(files, stub_is_edited=folder.resolve() == exercise.folder.resolve()).get(exercise.id)
    )
    if choice is None:
        # The user's own link, which `grade` would not follow.
        return folder / exercise.file if (folder / exercise.file).is_file() else None
    if choice.problem:
        raise UserError(f"{folder}: {choice.problem}")
    return folder / choice.found.file.name


def _read(file: File, exercise: Exercise, folder: Folder | None) -> Submission:
    if ARCHIVE_ENDING.search(file.name):
        inventory = Inventory(folder_of("", [file]))
        if choice := Finder([exercise]).choose(inventory.files, inventory.refusals).get(exercise.id):
            return choice.read()
        raise UserError(" ".join(inventory.refusals) or f"{file.name} holds no {exercise.file}.")
    if not folder and is_other_file(file.name, exercise):
        raise UserError(f"{file.name} is only a part of the work. Hand it in together with {exercise.file}.")
    submission = read_file(file, exercise, folder)
    resembles = loose(Path(exercise.file).stem) in parse_name(file.name).stems
    if resembles and name_evidence(file.name, exercise) is Evidence.CHANGED_NAME:
        submission.notes.insert(0, f"Graded {file.name} as {exercise.file}.")
    return submission
