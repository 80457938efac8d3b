"""A class's submissions: whose each file is, and which exercise it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Course, Exercise
from grader.course.times import in_zone, now
from grader.errors import UserError
from grader.platforms.interface import Platform, Standing
from grader.submissions.archives import open_download
from grader.submissions.choice import ChosenFile, Evidence, asked_for
from grader.submissions.class_folder import refuse_wrong_folder, unwrapped
from grader.submissions.finder import Finder
from grader.submissions.inventory import Inventory
from grader.submissions.matching import Match, likeliest_reading, match_senders
from grader.submissions.misplaced import is_untouched_stub
from grader.submissions.names import loose
from grader.submissions.roster import Roster, Student
from grader.submissions.senders import Delivery, Sender, sort_by_sender
from grader.submissions.submission import Submission
from grader.submissions.teams import Teams, team_key
from grader.submissions.text_box import pasted_work
from grader.submissions.tree import folder_at, folder_of

# Students read these too, so they name no classmate, nor a file that may be a classmate's.
_IN_DOUBT = "A file that may be this student's could not be matched to the roster for certain."
_IN_A_GROUP = "This student may be in a group whose work names only one member. Add a column 'group' to the roster."
_NOT_FOR_TEAMS = "This came under a team's name, but each student hands in their own. Put it under its author's id."
_ONE_FOR_THE_TEAM = "One file counts for the whole team, unless the assignment says `teams: false`."
_NOT_DOWNLOADED = "The worksheet says that this student handed work in, but the download has none."
_DRAFT = "The worksheet shows a draft or a reopened attempt. To count a draft, change its Status there to Submitted."
_STILL_OPEN = "Nothing is handed in yet, and the worksheet gives this student until {due:%Y-%m-%d %H:%M}."
_PASTED = "{name} may hold the work, but cannot be graded as it is. Save the work as {file}, or give a score."


@dataclass(frozen=True, slots=True)
class ReceivedWork:
    """One attempt at one exercise."""

    path: str
    time: datetime | None = None  # on the platform's clock, which names no zone
    late: bool = False  # the platform's own mark
    problem: str = ""  # why a person must look before it can be graded
    choice: ChosenFile | None = None
    is_presumed: bool = False  # no file is known, but one is likely; work from an earlier download beats it
    team: str = ""  # its name, if the work counts for a whole team
    sent_by: str = ""  # the id of the member whose work it is, where that is known

    def read(self) -> Submission:
        if self.problem or self.choice is None:
            raise UserError(self.problem)
        return self.choice.read()


@dataclass(slots=True)
class Handin:
    student: Student
    work: dict[str, list[ReceivedWork]] = field(default_factory=dict)  # by exercise id, oldest first
    files: list[str] = field(default_factory=list)
    feedback_name: str = ""
    standing: Standing = Standing()


class Unmatched(NamedTuple):
    path: str
    reason: str


@dataclass(frozen=True)
class Download:
    platform: str | None  # whose names say what came late
    handins: list[Handin]  # one for every student
    unmatched: list[Unmatched]
    handed_in: list[Exercise]  # those that somebody clearly worked on


def read_download(path: Path, course: Course, exercises: Sequence[Exercise], roster: Roster | None = None) -> Download:
    """Read a folder with one sub-folder for each student, or a platform's download, zipped or not."""
    finder = Finder(exercises, course.exercises)
    root = unwrapped(folder_at(path) if path.is_dir() else open_download(path), finder, roster, path)
    platform, senders = sort_by_sender(root, partial(likeliest_reading, roster=roster))
    senders = [sender for sender in senders if not (roster and sender.path == roster.name)]
    refuse_wrong_folder(path, senders, course)
    teams = Teams(course, roster)
    matches = match_senders(senders, roster, teams)
    if roster and len(senders) > 2 and not any(match.students for match in matches):
        example = f"{senders[0].path}: {matches[0].reason}"
        raise UserError(f"Nothing in {path} matches anyone on {roster.name}. For example, {example}")
    collector = _Collector(course, finder, exercises, roster, teams, _standings(course, roster, platform, matches))
    for sender, match in zip(senders, matches, strict=True):
        collector.add(sender, match)
    return collector.download(None if all(sender.from_quiz for sender in senders) else platform.name or None)


def _standings(
    course: Course, roster: Roster | None, platform: Platform, matches: list[Match]
) -> dict[Student, Standing]:
    """What the roster says of each student's work, unless it speaks of another assignment."""
    if roster is None or not roster.platform.is_per_assignment:
        return {}
    if platform is roster.platform and {match.by_name for match in matches if match.students} == {True}:
        if course.late:
            raise UserError(
                f"{roster.name} has none of this download's participant numbers, so its times are another "
                "assignment's. Download this assignment's grading worksheet, and give it as --roster."
            )
        return {}
    return {student: roster.standing(student) for student in roster.rows}


class _Collector:
    def __init__(
        self,
        course: Course,
        finder: Finder,
        exercises: Sequence[Exercise],
        roster: Roster | None,
        teams: Teams,
        standings: dict[Student, Standing],
    ) -> None:
        self.finder, self.exercises, self.roster, self.standings = finder, exercises, roster, standings
        self.policy = course.late
        self.asked = {exercise.id: asked_for(exercise) for exercise in exercises}
        self.senders: dict[Student, list[Sender]] = {s: [] for s in roster.students} if roster else {}
        self.doubts: set[Student] = set()
        self.teams = teams
        self.team_senders: dict[Student, list[tuple[str, Sender]]] = {}  # those that bear the name of a team of theirs
        self.feedback_names: dict[Student, set[str]] = {}
        self.lacks_teams = False
        self.unmatched: list[Unmatched] = []
        self.evidence: dict[str, Evidence] = {}

    def add(self, sender: Sender, match: Match) -> None:
        for student in match.students:
            if match.team:
                self.team_senders.setdefault(student, []).append((match.team, sender))
            else:
                self.senders.setdefault(student, []).append(sender)
            # The platform delivers a page by the id in its name: to a whole team, or to that one member.
            if sender.feedback_name and (sender.platform.team_id == "team" or self._has_id(student, sender)):
                self.feedback_names.setdefault(student, set()).add(sender.feedback_name)
        if not match.students:
            self.unmatched.append(Unmatched(sender.path, match.reason))
        for teammate in match.teammates:
            self.team_senders.setdefault(teammate, []).append(("", sender))
        self.doubts.update(match.suspects)
        self.lacks_teams |= match.lacks_team

    def _has_id(self, student: Student, sender: Sender) -> bool:
        stated = self.roster.value(student, "platform_id") if self.roster else ""
        return sender.id in (student.id, stated)

    def download(self, platform: str | None) -> Download:
        handins = [self._handin(student) for student in self.senders]
        clear = {id for id, evidence in self.evidence.items() if evidence < Evidence.SOME_CONTENT}
        some = {id for id, evidence in self.evidence.items() if evidence < Evidence.UNREADABLE}
        handed_in = [exercise for exercise in self.exercises if exercise.id in (clear or some)]
        return Download(platform, handins, self.unmatched, handed_in)

    def _handin(self, student: Student) -> Handin:
        names = self.feedback_names.get(student, set())
        standing = self.standings.get(student, Standing())
        handin = Handin(student, feedback_name=min(names) if len(names) == 1 else "", standing=standing)
        by_team: dict[tuple[str, tuple[Student, ...]], list[Exercise]] = {}
        for exercise in self.exercises:
            team = self.teams.name(exercise, student), tuple(self.teams.members(exercise, student))
            by_team.setdefault(team, []).append(exercise)
        for (name, members), exercises in by_team.items():
            self._add_work(handin, name, members, exercises)
        handin.files = list(dict.fromkeys(handin.files))
        return handin

    def _add_work(self, handin: Handin, team: str, members: Sequence[Student], exercises: list[Exercise]) -> None:
        """On exercises for which the student has this team, or none. Its members' files are read as one sender's."""
        named = self.team_senders.get(handin.student, [])
        senders = [sender for member in members for sender in self.senders[member]]
        senders += [sender for name, sender in named if team and team_key(name) == team_key(team)]
        # The worksheet has the time in the row of whoever handed the work in.
        rows = [self.standings.get(member, Standing()) for member in members if self.senders[member]]
        standing = max(rows, key=lambda row: (row.state != "draft", row.time or datetime.min), default=handin.standing)
        sent = [(member.id, one) for member in members for s in self.senders[member] for one in s.attempts.values()]
        is_shared = senders != self.senders[handin.student]
        for attempt in self._attempts(senders, standing):
            for exercise_id, work in self._read(handin, attempt, exercises, is_shared).items():
                if len(members) > 1:
                    authors = {id for id, delivery in sent if delivery.time in (None, attempt.time)}
                    work = replace(work, team=team, sent_by=min(authors) if len(authors) == 1 else "")
                    if work.path and work.problem and len(authors) > 1:
                        work = replace(work, problem=f"{work.problem} {_ONE_FOR_THE_TEAM}")
                handin.work.setdefault(exercise_id, []).append(work)
        for exercise in (one for one in exercises if len(members) > 1 and one.id in handin.work):
            handin.work[exercise.id] = _without_stubs(exercise, handin.work[exercise.id])
        for sender in (sender for _, sender in named if sender not in senders):
            for attempt in sender.attempts.values():
                for exercise_id in self._read(handin, attempt, exercises, is_shared=True):
                    handin.work.setdefault(exercise_id, [ReceivedWork("", problem=_NOT_FOR_TEAMS, is_presumed=True)])
        receipts = [file for sender in senders for attempt in sender.attempts.values() for file in attempt.receipts]
        # A receipt on its own: the student typed something into the platform's text box.
        handin.files = handin.files or [receipt.name for receipt in receipts]
        if standing.state == "draft" and senders and handin.files:
            handin.work |= {exercise.id: [ReceivedWork("", standing.time, problem=_DRAFT)] for exercise in exercises}
        elif doubt := self._doubt(handin, members, bool(senders or named)):
            handin.work = {exercise.id: [doubt] for exercise in exercises} | handin.work

    def _attempts(self, senders: list[Sender], standing: Standing) -> list[Delivery]:
        """Oldest first."""
        attempts = [attempt for sender in senders for attempt in sender.attempts.values()]
        # A time that cannot be read, or that the worksheet is too old to know, must not pass for a punctual one.
        is_unread = any(written and not a.time for sender in senders for written, a in sender.attempts.items())
        may_be_late = bool(self.policy) and (is_unread or standing.state == "nothing")
        if len(attempts) > 1 and not all(attempt.time for attempt in attempts):
            # With no times to tell them apart, all are one attempt, and files that differ are reported.
            folders = [folder_of(key or s.path, a.entries) for s in senders for key, a in s.attempts.items()]
            attempts = [Delivery(late=any(attempt.late for attempt in attempts), entries=[*folders])]
        return [
            attempt
            if attempt.time
            else replace(attempt, time=standing.time, late=attempt.late or standing.late or may_be_late)
            for attempt in sorted(attempts, key=lambda attempt: attempt.time or datetime.min)
        ]

    def _doubt(self, handin: Handin, team: Sequence[Student], has_senders: bool) -> ReceivedWork | None:
        """Why a student must not simply get a zero for what is missing."""
        student, standing = handin.student, handin.standing
        if self.doubts.intersection(team):
            return ReceivedWork("", problem=_IN_DOUBT, is_presumed=bool(handin.files))
        if not self.roster or has_senders:
            return None
        due = standing.extension or standing.due
        if standing.state in ("submitted", "draft"):
            problem = _DRAFT if standing.state == "draft" else _NOT_DOWNLOADED
        elif due and in_zone(due, self.policy.zone if self.policy else None) > now():
            problem = _STILL_OPEN.format(due=due)
        elif self.lacks_teams and standing.state == "unknown" and not self._has_placed_team(student):
            problem = _IN_A_GROUP
        else:
            return None
        return ReceivedWork("", problem=problem, is_presumed=True)

    def _has_placed_team(self, student: Student) -> bool:
        """The roster names the student's team, and no work is left over that could be that team's."""
        return bool(self.teams.names(student)) and not self.unmatched

    def _read(
        self, handin: Handin, attempt: Delivery, exercises: list[Exercise], is_shared: bool
    ) -> dict[str, ReceivedWork]:
        inventory = Inventory(folder_of("", attempt.entries))
        choices = self.finder.choose(inventory.files, inventory.refusals)
        listed = inventory.files
        if is_shared and choices:
            # A teammate's quiz is not a file of this student's in which no work could be found.
            stems = {loose(name) for exercise in exercises for name in (exercise.id, exercise.stub.stem)}
            listed = [found for found in listed if loose(found.file.name.partition(".")[0]) in stems]
            listed += [choice.found for choice in choices.values() if choice.exercise in exercises]
        handin.files += [found.path for found in listed]
        refusals, found_work = inventory.refusals[:3], {}
        for id, choice in choices.items():
            if choice.exercise in exercises:
                self.evidence[id] = min(choice.evidence, self.evidence.get(id, choice.evidence))
                choice = choice._replace(notes=(*choice.notes, *refusals)) if refusals else choice
                found_work[id] = ReceivedWork(choice.found.path, attempt.time, attempt.late, choice.problem, choice)
        # The work that was not found may be in what could not be opened, or in a form that cannot be graded.
        missing = [exercise for exercise in exercises if exercise.id not in choices]
        files = [found.file for found in inventory.files]
        pasted = pasted_work([*files, *attempt.receipts], {e.id: self.asked[e.id] for e in missing})
        for exercise in missing:
            if refusals or exercise.id in pasted:
                work = (
                    ReceivedWork("", problem=" ".join(refusals)) if refusals else _pasted(pasted[exercise.id], exercise)
                )
                found_work[exercise.id] = replace(work, time=attempt.time, late=attempt.late)
        return found_work


def _without_stubs(exercise: Exercise, attempts: list[ReceivedWork]) -> list[ReceivedWork]:
    """A member who hands in their own part later, beside the stub of this one, does not undo the team's work."""

    def is_stub(work: ReceivedWork) -> bool:
        try:
            return is_untouched_stub(exercise, work.read())
        except UserError:
            return False

    return attempts if len(attempts) < 2 else [work for work in attempts if not is_stub(work)] or attempts


def _pasted(name: str, exercise: Exercise) -> ReceivedWork:
    return ReceivedWork("", problem=_PASTED.format(name=name, file=exercise.file))
