"""Choose among the files that could be a student's work on one exercise."""

import re
from collections.abc import Sequence
from enum import IntEnum
from os.path import commonprefix
from typing import NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.source.placeholders import Unwritten
from grader.submissions.archives import ARCHIVE_ENDING
from grader.submissions.helpers import add_helpers
from grader.submissions.inventory import Located
from grader.submissions.names import loose
from grader.submissions.questions import answer_names, answers_in
from grader.submissions.reading import read_file
from grader.submissions.submission import Submission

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


class ChosenFile(NamedTuple):
    """One exercise's file, or the reason that none can be chosen."""

    exercise: Exercise
    found: Located
    evidence: Evidence
    notes: tuple[str, ...] = ()
    problem: str = ""
    handed_in: Sequence[Located] = ()  # all that came with it, where the exercise has more files

    def read(self) -> Submission:
        if self.problem:
            raise UserError(self.problem)
        submission = read_file(self.found.file, self.exercise)
        if self.exercise.runs_code:
            add_helpers(submission, self.found.folder, self.exercise, [self.found, *self.handed_in])
        if self.exercise.has_answer_sheet and not submission.source and submission.notes:
            raise UserError(" ".join(submission.notes))  # a notebook whose outputs, with the answers, were cleared
        submission.notes[:0] = self.notes
        return submission


def best_of(
    exercise: Exercise, candidates: list[Candidate], stub_is_edited: bool, refusals: Sequence[str]
) -> ChosenFile:
    """`refusals` tell what the student handed in that could not be opened."""
    rivals: dict[Candidate, dict[str, str]] = {}
    if len(candidates) > 1 or refusals:
        candidates.sort(key=lambda candidate: (candidate.evidence, len(candidate.found.parents)))
        rivals = _distinct_work(exercise, candidates[:MAX_INSPECTED], stub_is_edited)
        candidates = _fullest(_front_runners(exercise, [*rivals]), rivals) if rivals else candidates[:1]
    found, evidence = candidates[0]
    if refusals and not rivals:
        return ChosenFile(exercise, found, evidence, problem=f"{found.path} holds no work. {' '.join(refusals[:3])}")
    if len(candidates) > 1:
        paths = " and ".join(candidate.found.path for candidate in candidates[:5])
        problem = f"{paths} could each be the work on {exercise.id}, and they differ. Keep one."
        return ChosenFile(exercise, found, evidence, problem=problem)
    notes = []
    if evidence >= Evidence.CHANGED_NAME or sum(bool(ARCHIVE_ENDING.search(p)) for p in found.parents) > 1:
        notes.append(f"Graded {found.path} as {exercise.file}.")
    others = [r.found.path for r in rivals if r.found is not found and r.evidence < Evidence.SOME_CONTENT]
    if others:
        notes = [f"Graded {found.path}, not {' or '.join(others[:5])}."]
    return ChosenFile(exercise, found, evidence, tuple(notes))


def _distinct_work(
    exercise: Exercise, candidates: list[Candidate], stub_is_edited: bool
) -> dict[Candidate, dict[str, str]]:
    """What each has written, by name. Copies are left out, and so are the stubs that come along with a handout."""
    stub, asked = "" if stub_is_edited else exercise.stub_text(), asked_for(exercise, stub_is_edited)
    sources = set()
    worked: dict[Candidate, dict[str, str]] = {}
    for candidate in candidates:
        try:
            submission = read_file(candidate.found.file, exercise)
        except UserError:
            worked[candidate] = {}
            continue
        answers = answers_in(submission, exercise) if exercise.has_master else {}
        source = repr(answers) if exercise.has_master else submission.source
        if source in sources:
            continue
        sources.add(source)
        if exercise.has_answer_sheet:
            if any(line.partition(":")[0].strip() in asked for line in _FILLED_ANSWER.findall(source)):
                worked[candidate] = {}
        elif exercise.has_master:
            worked |= {candidate: answers} if answers else {}
        elif not (unwritten := Unwritten(source, stub)).is_untouched(asked):
            worked[candidate] = unwritten.work_on(asked)
    # A script that was exported from a master's notebook has lost its written answers.
    notebooks = {candidate: work for candidate, work in worked.items() if "" not in work}
    return notebooks if exercise.has_master and any(notebooks.values()) else worked


def _fullest(best: list[Candidate], work: dict[Candidate, dict[str, str]]) -> list[Candidate]:
    """A better name does not settle it if another file answers more: one may begin in a file and end in a notebook."""
    own = work[best[0]]
    fuller = [rival for rival in work if len(work[rival]) > len(own)]
    if len(best) > 1 or not fuller:
        return best
    return fuller if own and all(own.items() <= work[rival].items() for rival in fuller) else best + fuller


def _front_runners(exercise: Exercise, candidates: list[Candidate]) -> list[Candidate]:
    best = [candidate for candidate in candidates if candidate.evidence == candidates[0].evidence]
    # A file in the exercise's folder, or above the others, beats one tucked away in `old/`.
    top = tuple(commonprefix([candidate.found.parents for candidate in best]))
    home = loose(exercise.id)
    at_home = [c for c in best if c.found.parents == top or folder_name(c.found.parents[-1]) == home]
    return at_home or best


def asked_for(exercise: Exercise, stub_is_edited: bool = False) -> set[str]:
    if exercise.has_answer_sheet:
        return {question.id for question in exercise.questions}
    if exercise.has_master:
        return answer_names(exercise)
    tasks, defined = {task.id for task in exercise.tasks}, set(DEFINITION.findall(exercise.stub_text()))
    # With no original to compare with, only the tasks tell the student's functions from those that were given.
    return (stub_is_edited and tasks & defined) or defined or tasks


def folder_name(parent: str) -> str:
    return loose(ARCHIVE_ENDING.sub("", parent))
