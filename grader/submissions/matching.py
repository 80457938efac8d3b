"""Match senders to the roster: by id, by name only where there is nothing else, and never by a guess."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import NamedTuple

from grader.platforms import PLAIN
from grader.platforms.interface import Label
from grader.submissions.people import (
    exact_words,
    is_made_of,
    is_someone_else,
    letters,
    run_together,
    spellings,
    words,
)
from grader.submissions.roster import Roster, Student
from grader.submissions.senders import Sender
from grader.submissions.teams import Teams

_HOW_TO_SETTLE = "To settle it, put {id} in a roster column headed 'platform id', in the right student's row."
_TEAM_WORD = re.compile(r"team|gro?up|groep|equip|pair", re.IGNORECASE)
_MOST_STRANGERS = 20  # past this the roster is at fault, and any of their work may be anyone's


class Match(NamedTuple):
    students: list[Student]  # several for a team; none if unmatched
    by_name: bool = False
    reason: str = ""  # why there is no match
    suspects: tuple[Student, ...] = ()  # whose it may be: they must not get a zero for nothing handed in
    lacks_team: bool = False  # it may be a team's work, whose other members the roster does not tell
    teammates: tuple[Student, ...] = ()  # of the sender, where the files do not bear the sender's own name
    team: str = ""  # the name that the files bear, if it is a team's and no one member sent them
    is_staffs: bool = False


def match_senders(senders: list[Sender], roster: Roster | None, teams: Teams) -> list[Match]:
    """One Match for each sender."""
    if roster is None:
        outside = Match([], reason="It is not in a student's folder.")
        return [outside if s.is_loose_file else Match([Student(s.id, s.name)]) for s in senders]
    matcher = _Matcher(roster, senders, teams)
    matches = list(map(matcher.match, senders))
    staff = {member.id.casefold(): member for member in roster.staff}
    for at, sender in enumerate(senders):
        if (member := staff.get(sender.id.casefold())) and not roster.find(sender.id):
            matches[at] = Match([], reason=f"{member.label} is on the staff, whose work is not graded.", is_staffs=True)
    claims = Counter(student for match in matches for student in match.students)
    unplaced = [student for student in roster.rows if student not in claims]
    is_astray = not claims or sum(not (match.students or match.is_staffs) for match in matches) > _MOST_STRANGERS
    everyone = tuple(unplaced)
    for at, (sender, match) in enumerate(zip(senders, matches, strict=True)):
        if match.by_name and claims[match.students[0]] > 1:
            matches[at] = _doubt(sender, match.students, "Other files go by the same student's name.")
        elif match.students or match.suspects or match.is_staffs or matcher.is_surely_a_stranger(sender):
            continue
        elif is_astray:
            matches[at] = match._replace(suspects=everyone)
        elif alike := _alike(sender, unplaced):
            matches[at] = _doubt(sender, alike, match.reason)._replace(lacks_team=match.lacks_team)
    return matches


def likeliest_reading(label: Label, roster: Roster | None) -> Label:
    """Of the ways to split a file's name, the one that names somebody on the roster."""
    if roster is None or not label.other_readings:
        return label

    def merit(reading: Label) -> int:
        student = roster.find(reading.id)
        if student and student.name and is_made_of(reading.name, student.name):
            return 2
        # The end of a stranger's number is not a student's number.
        return bool(student) and (reading is label or not reading.from_quiz)

    return max((label, *label.other_readings), key=merit)


class _Matcher:
    def __init__(self, roster: Roster, senders: list[Sender], teams: Teams) -> None:
        self.roster, self._team_names = roster, teams.names
        self._stated = self._index(lambda student: [roster.value(student, "platform_id")])
        self._ids = self._index(lambda student: [roster.listed_id(student)])
        # A team's files bear the team's name. One odd name may be a student who goes by another.
        odd = [self._is_not_named_for(sender, s) for sender in senders for s in self._ids.get(sender.id, [])]
        lists_teams = roster.platform.team_id == "team" and "group" in roster.table.columns
        self._is_teamwork = sum(odd) > len(odd) / 2 or lists_teams

    def match(self, sender: Sender) -> Match:
        stated = self._stated.get(sender.id, [])
        found = stated if len(stated) == 1 else self._by_id(sender)
        # Where a team's work bears one member's id, that id is surer than the name.
        if not (found and (stated or sender.platform.id_kind != "internal")) and (team := self._by_team(sender)):
            return team
        if found:
            return self._with_team(sender, found[0])
        if not sender.platform.has_full_names or sender.is_loose_file:
            return self._no_match(sender)
        found = self._by_name(sender)
        if len(found) > 1:
            return _doubt(sender, found, f"{len(found)} students on the roster have this name.")
        return self._with_team(sender, found[0])._replace(by_name=True) if found else self._no_match(sender)

    def is_surely_a_stranger(self, sender: Sender) -> bool:
        """The platform's own roster lists the ids that its downloads use."""
        return sender.platform is self.roster.platform and not sender.platform.has_full_names

    def _by_team(self, sender: Sender) -> Match | None:
        # A bare number is more likely a mistyped id than a team.
        id = sender.id if sender.platform.id_kind == "login" and not sender.id.isdigit() else ""
        for name in (sender.name, id, *sender.aliases):
            team = self._teams.get(run_together(name), [])
            spelt = {
                own for student in team for own in self._team_names(student) if run_together(own) == run_together(name)
            }
            if len(set(map(words, spelt))) > 1:
                spelt = {own for own in spelt if words(own) == words(name)}
            if spelt:
                return Match(
                    [student for student in team if spelt.intersection(self._team_names(student))], team=min(spelt)
                )
        return None

    def _with_team(self, sender: Sender, named: Student) -> Match:
        """The work is `named`'s. If it looks like a team's, the roster must say which."""
        if names := self._team_names(named):
            is_for_team = sender.platform.team_id and self._is_not_named_for(sender, named)
            others = {s for name in names for s in self._teams[run_together(name)] if is_for_team and s != named}
            return Match([named], teammates=tuple(others))
        if sender.platform.team_id is None:
            names_team = any(map(_TEAM_WORD.search, sender.aliases)) and sender.platform.id_kind == "internal"
            return Match([named], lacks_team=names_team)
        return Match([named], lacks_team=self._is_not_named_for(sender, named))

    def _is_not_named_for(self, sender: Sender, student: Student) -> bool:
        if sender.from_quiz:
            return False
        if student.name and sender.platform is self.roster.platform and sender.platform.team_id == "member":
            # Both names are the platform's own, so even `adasteam` is not Ada.
            return not is_made_of(sender.name, student.name)
        names_team = _TEAM_WORD.search(sender.name) and not _TEAM_WORD.search(student.name)
        return bool(names_team) or is_someone_else(sender.name, student.name)

    def _by_id(self, sender: Sender) -> list[Student]:
        roster, platform = self.roster, sender.platform
        same_id = self._ids.get(sender.id, [])
        if platform.id_kind == "user":
            # On another platform's roster, the same number is somebody else.
            return same_id if roster.platform in (platform, PLAIN) else []
        if platform is roster.platform and platform.is_per_assignment:
            # A team's number is a group id, which may equal a stranger's participant id.
            return [s for s in same_id if not (self._is_teamwork and self._is_another_name(sender, s))]
        if platform.id_kind == "internal":
            # A number that equals an id counts only if the name agrees.
            agreeing = [s for s in same_id if set(words(s.name)) <= set(words(sender.name))]
            return agreeing or self._by_key_beside_name(sender)
        if found := roster.find(sender.id) or self._by_address(sender.id):
            return [found]
        readings = {student for alias in sender.aliases if (student := roster.find(alias))}
        return list(readings) if len(readings) == 1 else []

    def _is_another_name(self, sender: Sender, student: Student) -> bool:
        """Older sites file a team's work under each member, with both names."""
        return sender.name.lower() != "participant" and not set(words(student.name)) <= set(words(sender.name))

    def _by_address(self, username: str) -> Student | None:
        found = self._mailboxes.get(username.casefold(), [])
        return found[0] if len(found) == 1 else None

    def _by_key_beside_name(self, sender: Sender) -> list[Student]:
        """Some sites put a username or student number beside the name."""
        keyed = filter(None, map(self.roster.find, sender.aliases))
        found = {student for student in keyed if not is_someone_else(sender.name, student.name)}
        parts = sender.name.split()
        for at, part in enumerate(parts):
            student = self.roster.find(part)
            rest = words(" ".join(parts[:at] + parts[at + 1 :]))
            if student and (rest in spellings(student.name) or (not student.name and len(rest) > 1)):
                found.add(student)
        return list(found) if len(found) == 1 else []

    def _by_name(self, sender: Sender) -> list[Student]:
        name = sender.name or sender.id
        found = self._names.get(words(name), [])
        # Yang Li and Li Yang may be two people, and which way round a site writes names is not known.
        return [student for student in found if exact_words(student.name) == exact_words(name)] or found

    def _no_match(self, sender: Sender) -> Match:
        platform, title = sender.platform, sender.platform.name.title()
        if sender.is_loose_file:
            reason = "It is not in a student's folder."
        elif platform.id_kind == "user":
            reason = f"No one on the roster has the {title} id {sender.id}."
            reason += "" if self.roster.platform is platform else f" Give {title}'s own grade export as the roster."
        elif not platform.has_full_names:
            reason = f"No one on the roster has the username {sender.id!r}."
        else:
            reason = f"No one on the roster is {sender.name or sender.id!r}."
        written = [sender.id, sender.name, *sender.aliases, *re.split(r"[\W_]+", sender.id)]
        suspects = [s for spelling in written for s in self._resembling.get(letters(spelling), [])]
        own = set(words(sender.name or sender.id))
        # A middle name on one side only.
        near = Counter(student for word in own for student in self._name_words.get(word, []))
        suspects += [s for s, shared in near.items() if shared >= max(2, min(len(own), len(words(s.name))))]
        match = _doubt(sender, suspects, reason) if suspects else Match([], reason=reason)
        names_team = _TEAM_WORD.search(sender.name or sender.id)
        return match._replace(lacks_team=bool(names_team or (platform.team_id and self._is_teamwork)))

    def _index(self, keys: Callable[[Student], Iterable[Hashable]]) -> dict[Hashable, list[Student]]:
        index: dict[Hashable, list[Student]] = {}
        for student in self.roster.rows:
            for key in filter(None, set(keys(student))):
                index.setdefault(key, []).append(student)
        return index

    @cached_property
    def _names(self) -> dict[Hashable, list[Student]]:
        """An id with no digits in it may be a name too."""
        return self._index(lambda s: [*spellings(s.name), *(() if re.search(r"\d", s.id) else spellings(s.id))])

    @cached_property
    def _name_words(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: words(student.name))

    @cached_property
    def _teams(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: set(map(run_together, self._team_names(student))))

    @cached_property
    def _mailboxes(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: [self.roster.value(student, "email").partition("@")[0].casefold()])

    @cached_property
    def _resembling(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: [letters(student.id), letters(student.name)])


def _alike(sender: Sender, unplaced: list[Student]) -> list[Student]:
    """Those with no work whom a nickname, a changed surname or a slip of the finger would explain."""
    name = sender.name or sender.id
    joined, parts = run_together(name), set(words(name))

    def is_alike(student: Student) -> bool:
        own = words(student.name)
        if any(part in parts or (len(part) > 3 and part in joined) for part in own if len(part) > 1):
            return True
        return bool(difflib.get_close_matches(joined, map(run_together, (student.id, student.name)), cutoff=0.8))

    return list(filter(is_alike, unplaced))


def _doubt(sender: Sender, suspects: list[Student], reason: str) -> Match:
    suspects = list(dict.fromkeys(suspects))
    names = " or ".join(f"{student.name} ({student.id})" if student.name else student.id for student in suspects[:5])
    settle = _HOW_TO_SETTLE.format(id=sender.id)
    return Match([], reason=f"{reason} It may be from {names}. {settle}", suspects=tuple(suspects))
