"""Match senders to the roster: by id, by name only where there is nothing else, and never by a guess."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import NamedTuple

from grader.submissions.roster import Roster, Student
from grader.submissions.senders import Sender

_HOW_TO_SETTLE = "To settle it, put {id} in a roster column headed 'platform id', in the right student's row."


class Match(NamedTuple):
    students: list[Student]  # several for a team; none if unmatched
    by_name: bool = False
    reason: str = ""  # why there is no match
    suspects: tuple[Student, ...] = ()  # whose it may be: they must not get a zero for nothing handed in
    lacks_team: bool = False  # a team's work, whose other members the roster does not tell


def match_senders(senders: list[Sender], roster: Roster | None) -> list[Match]:
    """One Match for each sender."""
    if roster is None:
        outside = Match([], reason="It is not in a student's folder.")
        return [outside if s.is_loose_file else Match([Student(s.id, s.name)]) for s in senders]
    matches = list(map(_Matcher(roster, senders).match, senders))
    claims = Counter(student for match in matches for student in match.students)
    return [
        _doubt(sender, match.students, "Other files go by the same student's name.")
        if match.by_name and claims[match.students[0]] > 1
        else match
        for sender, match in zip(senders, matches, strict=True)
    ]


class _Matcher:
    def __init__(self, roster: Roster, senders: list[Sender]) -> None:
        self.roster = roster
        self._stated = self._index(lambda student: [roster.value(student, "platform_id")])
        self._ids = self._index(lambda student: [student.id])
        # A team's files bear the team's name. One odd name is only a student who goes by another.
        odd = [is_someone_else(sender.name, student) for sender in senders for student in self._ids.get(sender.id, [])]
        self._is_teamwork = sum(odd) > len(odd) / 2 or (roster.platform == "moodle" and "group" in roster.table.columns)

    def match(self, sender: Sender) -> Match:
        stated = self._stated.get(sender.id, [])
        if found := stated if len(stated) == 1 else self._by_id(sender):
            return self._with_canvas_group(sender, found[0]) if sender.platform == "canvas" else Match(found)
        if sender.platform in ("canvas", "blackboard") or sender.is_loose_file:
            return self._no_match(sender)
        found = self._by_name(sender)
        if len(found) > 1:
            return _doubt(sender, found, f"{len(found)} students on the roster have this name.")
        return Match(found, by_name=True) if found else self._no_match(sender)

    def _with_canvas_group(self, sender: Sender, named: Student) -> Match:
        """Canvas files a group's work under the group's name and the id of one member, who comes first here."""
        group = _words(self.roster.value(named, "group"))
        is_group_name = bool(group) and _letters(sender.name) == _letters(" ".join(group))
        if not is_group_name and not (self._is_teamwork and is_someone_else(sender.name, named)):
            return Match([named])
        return Match([named, *(s for s in self._teams.get(group, []) if s != named)], lacks_team=not group)

    def _by_id(self, sender: Sender) -> list[Student]:
        roster = self.roster
        same_id = self._ids.get(sender.id, [])
        if sender.platform == "canvas":
            # On another platform's roster, the same number is somebody else.
            return same_id if roster.platform in ("canvas", None) else []
        if sender.platform == "moodle" and roster.platform == "moodle":
            # A team's number is a group id, which may equal a stranger's participant id.
            own = [s for s in same_id if not (self._is_teamwork and is_someone_else(sender.name, s))]
            return self._teams.get(_words(sender.name)) or own
        if sender.platform in ("moodle", "brightspace"):
            # Their numbers are internal, so one that equals an id counts only if the name agrees.
            agreeing = [s for s in same_id if not s.name or is_named_for(sender, s)]
            return agreeing or self._by_key_in_name(sender)
        if found := roster.find(sender.id) or self._by_address(sender.id):
            return [found]
        readings = {student for alias in sender.aliases if (student := roster.find(alias))}
        return list(readings) if len(readings) == 1 else []

    def _by_address(self, username: str) -> Student | None:
        found = self._mailboxes.get(username.casefold(), [])
        return found[0] if len(found) == 1 else None

    def _by_key_in_name(self, sender: Sender) -> list[Student]:
        """Some sites put a username or student number beside the name."""
        parts = [part for part in sender.name.split() if part != "-"]
        found = set()
        for at, part in enumerate(parts):
            student = self.roster.find(part)
            rest = _words(" ".join(parts[:at] + parts[at + 1 :]))
            if student and (rest == _words(student.name) or (not student.name and len(rest) > 1)):
                found.add(student)
        return list(found) if len(found) == 1 else []

    def _by_name(self, sender: Sender) -> list[Student]:
        name = sender.name or sender.id
        found = self._names.get(_words(name), [])
        # Yang Li and Li Yang may be two people, and which way round a site writes names is not known.
        if len(found) > 1 and len({_words(s.name, accents=True) for s in found}) > 1:
            return [s for s in found if _words(s.name, accents=True) == _words(name, accents=True)] or found
        return found

    def _no_match(self, sender: Sender) -> Match:
        if sender.is_loose_file:
            reason = "It is not in a student's folder."
        elif sender.platform == "canvas":
            reason = f"No one on the roster has the Canvas id {sender.id}."
            reason += "" if self.roster.platform == "canvas" else " Give Canvas's own grade export as the roster."
        elif sender.platform == "blackboard":
            reason = f"No one on the roster has the username {sender.id!r}."
        else:
            reason = f"No one on the roster is {sender.name or sender.id!r}."
        spellings = [sender.id, sender.name, *re.split(r"[\W_]+", sender.id)]
        suspects = [s for spelling in spellings for s in self._resembling.get(_letters(spelling), [])]
        words = set(_words(sender.name or sender.id))
        # A middle name on one side only.
        near = Counter(student for word in words for student in self._name_words.get(word, []))
        suspects += [s for s, shared in near.items() if shared >= max(2, min(len(words), len(_words(s.name))))]
        return _doubt(sender, suspects, reason) if suspects else Match([], reason=reason)

    def _index(self, keys: Callable[[Student], Iterable[Hashable]]) -> dict[Hashable, list[Student]]:
        index: dict[Hashable, list[Student]] = {}
        for student in self.roster.rows:
            for key in filter(None, set(keys(student))):
                index.setdefault(key, []).append(student)
        return index

    @cached_property
    def _names(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: [_words(student.name)])

    @cached_property
    def _name_words(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: _words(student.name))

    @cached_property
    def _teams(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: [_words(self.roster.value(student, "group"))])

    @cached_property
    def _mailboxes(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: [self.roster.value(student, "email").partition("@")[0].casefold()])

    @cached_property
    def _resembling(self) -> dict[Hashable, list[Student]]:
        return self._index(lambda student: [_letters(student.id), _letters(student.name)])


def _doubt(sender: Sender, suspects: list[Student], reason: str) -> Match:
    suspects = list(dict.fromkeys(suspects))
    names = " or ".join(f"{student.name} ({student.id})" if student.name else student.id for student in suspects[:5])
    settle = _HOW_TO_SETTLE.format(id=sender.id)
    return Match([], reason=f"{reason} It may be from {names}. {settle}", suspects=tuple(suspects))


def is_named_for(sender: Sender, student: Student) -> bool:
    return bool(student.name) and set(_words(student.name)) <= set(_words(sender.name))


def is_someone_else(name: str, student: Student) -> bool:
    """No part of the student's name is in this one, which may be written as one word, as Canvas does."""
    written, parts = "".join(_words(name)), _words(student.name)
    return written not in ("", "participant") and bool(parts) and not any(part in written for part in parts)


def _words(name: str, accents: bool = False) -> tuple[str, ...]:
    """A name, whichever way round and however it is punctuated."""
    text = unicodedata.normalize("NFC" if accents else "NFKD", name.casefold())
    text = "".join(c for c in text if not unicodedata.combining(c) and c not in "'’")
    return tuple(sorted(re.findall(r"[^\W_]+", text)))


def _letters(text: str) -> str:
    """Alike for `007` and `7`, and for `Ada Example` and Canvas's `exampleada`. Enough only for a doubt."""
    joined = "".join(_words(text))
    return "".join(sorted(joined)) if joined.isalpha() else joined.lstrip("0")
