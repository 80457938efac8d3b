"""A class's submissions: whose each file is, and which exercise it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.submissions.archives import open_download
from grader.submissions.choice import Choice, Evidence
from grader.submissions.finder import Finder
from grader.submissions.inventory import Inventory
from grader.submissions.matching import Match, is_named_for, match_senders
from grader.submissions.names import parse_name
from grader.submissions.platforms import moodle_feedback_name, written_time
from grader.submissions.roster import Platform, Roster, Student
from grader.submissions.senders import Attempt, Sender, recognise, sort_by_sender
from grader.submissions.submission import Submission
from grader.submissions.tree import Folder, folder_at, folder_of

# Students read these too, so they name neither a file nor a classmate.
_IN_DOUBT = "A file that may be this student's could not be matched to the roster for certain."
_IN_A_GROUP = "This student may be in a group, and Canvas names only one member. Add a column 'group' to the roster."
_NOT_DOWNLOADED = "Moodle's worksheet says that this student handed work in, but the download has none."


@dataclass(frozen=True, slots=True)
class Work:
    """One attempt at one exercise."""

    path: str
    time: datetime | None = None  # on the platform's clock, which names no zone
    late: bool = False  # the platform's own mark
    problem: str = ""  # why a person must look before it can be graded
    choice: Choice | None = None
    is_presumed: bool = False  # no file is known, but one is likely; work from an earlier download beats it

    def read(self) -> Submission:
        if self.problem or self.choice is None:
            raise UserError(self.problem)
        return self.choice.read()


@dataclass(slots=True)
class Handin:
    student: Student
    work: dict[str, list[Work]] = field(default_factory=dict)  # by exercise id, oldest first
    files: list[str] = field(default_factory=list)
    feedback_name: str = ""


class Unmatched(NamedTuple):
    path: str
    reason: str


@dataclass(frozen=True)
class Download:
    platform: Platform | None
    handins: list[Handin]  # one for every student
    unmatched: list[Unmatched]
    handed_in: list[Exercise]  # those that somebody clearly worked on


def read_download(path: Path, course: Course, exercises: Sequence[Exercise], roster: Roster | None = None) -> Download:
    """Read a folder with one sub-folder for each student, or a platform's download, zipped or not."""
    finder = Finder(exercises, course.exercises)
    root = _unwrapped(folder_at(path) if path.is_dir() else open_download(path), finder, roster, path)
    platform, senders = sort_by_sender(root)
    senders = [sender for sender in senders if not (roster and sender.path == roster.name)]
    _refuse_wrong_folder(path, senders, course)
    collector = _Collector(finder, exercises, roster)
    matches = match_senders(senders, roster)
    if roster and len(senders) > 2 and not any(match.students for match in matches):
        example = f"{senders[0].path}: {matches[0].reason}"
        raise UserError(f"Nothing in {path} matches anyone on {roster.name}. For example, {example}")
    for sender, match in zip(senders, matches, strict=True):
        collector.add(sender, match)
    return collector.download(platform)


def _unwrapped(root: Folder, finder: Finder, roster: Roster | None, path: Path) -> Folder:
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
        return _unwrapped(only, finder, roster, path)
    return root


def _refuse_wrong_folder(path: Path, senders: list[Sender], course: Course) -> None:
    names = {sender.path for sender in senders if not sender.is_loose_file}
    expected = "Give a folder with one sub-folder for each student, or a platform's download."
    if not senders:
        raise UserError(f"{path} is empty. {expected}")
    if names and names <= {exercise.id for exercise in course.exercises}:
        raise UserError(f"{path} holds exercises, not students. {expected}")
    if {"exercises", "solutions"} <= names:
        raise UserError(f"{path} is a course, not a class's work. {expected}")


class _Collector:
    def __init__(self, finder: Finder, exercises: Sequence[Exercise], roster: Roster | None) -> None:
        self.finder, self.exercises, self.roster = finder, exercises, roster
        self.senders: dict[Student, list[Sender]] = {s: [] for s in roster.students} if roster else {}
        self.doubts: set[Student] = set()
        self.feedback_names: dict[Student, str] = {}
        self.lacks_teams = False
        self.unmatched: list[Unmatched] = []
        self.evidence: dict[str, Evidence] = {}

    def add(self, sender: Sender, match: Match) -> None:
        for student in match.students:
            self.senders.setdefault(student, []).append(sender)
            if name := self._feedback_name(sender, student, is_first=student == match.students[0]):
                self.feedback_names.setdefault(student, name)
        if not match.students:
            self.unmatched.append(Unmatched(sender.path, match.reason))
        self.doubts.update(match.suspects)
        self.lacks_teams |= match.lacks_team

    def _feedback_name(self, sender: Sender, student: Student, is_first: bool) -> str:
        """The platform delivers a page by the number in its name, so that must surely be this student's."""
        if sender.platform != "moodle":
            return sender.feedback_name if is_first else ""
        if self.roster and self.roster.platform == "moodle":
            return moodle_feedback_name(student.name, student.id)
        # A team's number is a group's, and may be a stranger's too. Only a roster tells a team from a person.
        return sender.feedback_name if self.roster and is_named_for(sender, student) else ""

    def download(self, platform: Platform | None) -> Download:
        handins = [self._handin(student, senders) for student, senders in self.senders.items()]
        clear = {id for id, evidence in self.evidence.items() if evidence < Evidence.SOME_CONTENT}
        some = {id for id, evidence in self.evidence.items() if evidence < Evidence.UNREADABLE}
        handed_in = [exercise for exercise in self.exercises if exercise.id in (clear or some)]
        return Download(platform, handins, self.unmatched, handed_in)

    def _handin(self, student: Student, senders: list[Sender]) -> Handin:
        handin = Handin(student, feedback_name=self.feedback_names.get(student, ""))
        attempts = [attempt for sender in senders for attempt in sender.attempts.values()]
        unordered = len(attempts) > 1 and not all(attempt.time for attempt in attempts)
        if unordered:
            # With no times to tell them apart, all are one attempt, and files that differ are reported.
            folders = [folder_of(key or s.path, a.entries) for s in senders for key, a in s.attempts.items()]
            attempts = [Attempt(late=any(attempt.late for attempt in attempts), entries=[*folders])]
        for attempt in sorted(attempts, key=lambda attempt: attempt.time or datetime.min):
            self._add_attempt(handin, self._with_worksheet_time(student, attempt))
        if not handin.files and not handin.work:
            # A receipt on its own: the student typed something into Blackboard's text box.
            handin.files = [sender.path for sender in senders if sender.platform == "blackboard"]
        if not handin.files and (doubt := self._doubt(student)):
            handin.work = {exercise.id: [doubt] for exercise in self.exercises}
        return handin

    def _doubt(self, student: Student) -> Work | None:
        """Why a student with no files must not simply get a zero."""
        if student in self.doubts:
            return Work("", problem=_IN_DOUBT)
        if not self.roster or self.senders[student]:
            return None
        if self.lacks_teams and not self.roster.value(student, "group"):
            return Work("", problem=_IN_A_GROUP, is_presumed=True)
        if self.roster.platform == "moodle" and self.roster.value(student, "status").startswith("Submitted"):
            return Work("", problem=_NOT_DOWNLOADED, is_presumed=True)
        return None

    def _with_worksheet_time(self, student: Student, attempt: Attempt) -> Attempt:
        """Moodle's zip has no times; its grading worksheet does."""
        if not self.roster or self.roster.platform != "moodle" or attempt.time:
            return attempt
        time = written_time(self.roster.value(student, "submitted"))
        return replace(attempt, time=time, late="late" in self.roster.value(student, "status").split())

    def _add_attempt(self, handin: Handin, attempt: Attempt) -> None:
        inventory = Inventory(folder_of("", attempt.entries))
        handin.files += [found.path for found in inventory.files]
        choices = self.finder.choose(inventory.files, inventory.refusals)
        refusals = inventory.refusals[:3]
        for id, choice in choices.items():
            self.evidence[id] = min(choice.evidence, self.evidence.get(id, choice.evidence))
            choice = choice._replace(notes=(*choice.notes, *refusals)) if refusals else choice
            work = Work(choice.found.path, attempt.time, attempt.late, choice.problem, choice)
            handin.work.setdefault(id, []).append(work)
        if refusals:
            # The work that was not found may be in what could not be opened.
            refused = Work("", attempt.time, attempt.late, " ".join(refusals))
            for exercise in self.exercises:
                if exercise.id not in choices:
                    handin.work.setdefault(exercise.id, []).append(refused)
