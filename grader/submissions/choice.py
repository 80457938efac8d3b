"""Choose among the files that could be a student's work on one exercise."""

import re
from enum import IntEnum
from os.path import commonprefix
from typing import NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.submissions.archives import ARCHIVE_ENDING
from grader.submissions.inventory import Located
from grader.submissions.names import loose
from grader.submissions.reading import read_file
from grader.submissions.submission import Submission
from grader.submissions.syntax import is_untouched

MAX_INSPECTED = 100  # of one student's files, opened to see what they hold
DEFINITION = re.compile(r"^(?:def|class) +([^\W_]\w*)", re.MULTILINE)
_FILLED_ANSWER = re.compile(r"^[^#:\n]+: *[^#\s]", re.MULTILINE)


class Evidence(IntEnum):
    """Why a file is taken for an exercise's, best first."""

    EXACT_NAME = 0
    NOTEBOOK_NAME = 1
    CHANGED_NAME = 2
    CONTENT = 3
    SOME_CONTENT = 4
    UNREADABLE = 5  # a damaged notebook, which may have held anything


class Candidate(NamedTuple):
    found: Located
    evidence: Evidence


class Choice(NamedTuple):
    """One exercise's file, or the reason that none can be chosen."""

    exercise: Exercise
    found: Located
    evidence: Evidence
    notes: tuple[str, ...] = ()
    problem: str = ""

    def read(self) -> Submission:
        if self.problem:
            raise UserError(self.problem)
        submission = read_file(self.found.file, self.exercise, self.found.folder)
        submission.notes[:0] = self.notes
        return submission


def best_of(exercise: Exercise, candidates: list[Candidate]) -> Choice:
    rivals: list[Candidate] = []
    if len(candidates) > 1:
        candidates.sort(key=lambda candidate: (candidate.evidence, len(candidate.found.parents)))
        rivals = _distinct_work(exercise, candidates[:MAX_INSPECTED])
        candidates = _front_runners(exercise, rivals)
    found, evidence = candidates[0]
    if len(candidates) > 1:
        paths = " and ".join(candidate.found.path for candidate in candidates[:5])
        problem = f"{paths} could each be the work on {exercise.id}, and they differ. Keep one."
        return Choice(exercise, found, evidence, problem=problem)
    notes = []
    if evidence >= Evidence.CHANGED_NAME or sum(bool(ARCHIVE_ENDING.search(p)) for p in found.parents) > 1:
        notes.append(f"Graded {found.path} as {exercise.file}.")
    others = [r.found.path for r in rivals if r.found is not found and r.evidence < Evidence.SOME_CONTENT]
    if others:
        notes = [f"Graded {found.path}, not {' or '.join(others[:5])}."]
    return Choice(exercise, found, evidence, tuple(notes))


def _distinct_work(exercise: Exercise, candidates: list[Candidate]) -> list[Candidate]:
    """Without copies, and without the untouched stubs that come along with a handout."""
    by_source: dict[str, Candidate] = {}
    worked = []
    for candidate in candidates:
        try:
            source = read_file(candidate.found.file, exercise).source
        except UserError:
            worked.append(candidate)
            continue
        if by_source.setdefault(source, candidate) is candidate and not _is_blank(source, exercise):
            worked.append(candidate)
    return worked or candidates[:1]


def _is_blank(source: str, exercise: Exercise) -> bool:
    if exercise.kind == "quiz":
        asked = {question.id for question in exercise.questions}
        return not any(line.partition(":")[0].strip() in asked for line in _FILLED_ANSWER.findall(source))
    return is_untouched(source, {task.id for task in exercise.tasks}, asked_for(exercise))


def _front_runners(exercise: Exercise, candidates: list[Candidate]) -> list[Candidate]:
    best = [candidate for candidate in candidates if candidate.evidence == candidates[0].evidence]
    # A file in the exercise's folder, or above the others, beats one tucked away in `old/`.
    top = tuple(commonprefix([candidate.found.parents for candidate in best]))
    home = loose(exercise.id)
    at_home = [c for c in best if c.found.parents == top or folder_name(c.found.parents[-1]) == home]
    return at_home or best


def asked_for(exercise: Exercise) -> set[str]:
    if exercise.kind == "quiz":
        return {question.id for question in exercise.questions}
    stub = exercise.stub.read_bytes() if exercise.stub.is_file() else b""
    return set(DEFINITION.findall(stub.decode(errors="replace"))) or {task.id for task in exercise.tasks}


def folder_name(parent: str) -> str:
    return loose(ARCHIVE_ENDING.sub("", parent))
