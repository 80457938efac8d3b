"""Find the folder that holds a class's work, and refuse one that plainly holds something else."""

from pathlib import Path

from grader.course.model import Course
from grader.errors import UserError
from grader.submissions.finder import Finder
from grader.submissions.names import parse_name
from grader.submissions.roster import Roster
from grader.submissions.senders import Sender, recognise
from grader.submissions.tree import Folder


def unwrapped(root: Folder, finder: Finder, roster: Roster | None, path: Path) -> Folder:
    """Zipping a folder of students wraps them in one more folder. A class of one looks much the same."""
    folders = [entry for entry in root.entries() if isinstance(entry, Folder)]
    if len(folders) != 1 or recognise(root.entries()) or (roster and roster.find(folders[0].name)):
        return root
    [only] = folders
    inside = only.entries()
    if any(finder.is_named_for_work(entry.name) or entry.name == "exercises" for entry in inside):
        return root
    if (
        recognise(inside)
        or "submissions" in only.name.lower()
        or (roster and any(roster.find(entry.name) for entry in inside))
        or (path.is_file() and not any(parse_name(entry.name).form in ("python", "notebook") for entry in inside))
    ):
        return unwrapped(only, finder, roster, path)
    return root


def refuse_wrong_folder(path: Path, senders: list[Sender], course: Course) -> None:
    names = {sender.path for sender in senders if not sender.is_loose_file}
    expected = "Give a folder with one sub-folder for each student, or a platform's download."
    if not senders:
        raise UserError(f"{path} is empty. {expected}")
    if names and names <= {exercise.id for exercise in course.exercises}:
        raise UserError(f"{path} holds exercises, not students. {expected}")
    if {"exercises", "solutions"} <= names:
        raise UserError(f"{path} is a course, not a class's work. {expected}")
