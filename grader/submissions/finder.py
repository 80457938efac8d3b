"""Tell which of a student's files is their work on each exercise."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from os.path import commonprefix
from typing import NamedTuple

from grader.course.model import Exercise
from grader.errors import UserError
from grader.submissions.archives import ARCHIVE_ENDING
from grader.submissions.inventory import Located
from grader.submissions.names import loose, parse_name
from grader.submissions.reading import read_file, read_text
from grader.submissions.submission import Submission
from grader.submissions.syntax import is_untouched

MAX_INSPECTED = 100  # of one student's files, opened to see what they hold
_DEFINITION = re.compile(r"^(?:def|class) +([^\W_]\w*)", re.MULTILINE)
_ANSWER = re.compile(r"^([\w-]+) *:", re.MULTILINE)
_FILLED_ANSWER = re.compile(r"^[^#:\n]+: *[^#\s]", re.MULTILINE)
_MARK = re.compile(r"""\bgrader\.(?:check|quiz)\(\s*["']([^"'\n]+)|^%%writefile +(\S+)""", re.MULTILINE)
_TEST_FILE = re.compile(r"test_.*|.*_test\.py|conftest\.py")


class Evidence(IntEnum):
    """Why a file is taken for an exercise's, best first."""

    EXACT_NAME = 0
    NOTEBOOK_NAME = 1
    CHANGED_NAME = 2
    CONTENT = 3
    SOME_CONTENT = 4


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


class Finder:
    def __init__(self, wanted: Sequence[Exercise], course: Sequence[Exercise] = ()) -> None:
        """`course` lets a file that belongs to an exercise outside `wanted` be left alone."""
        self._wanted = {exercise.id: exercise for exercise in wanted}
        self._all = {exercise.id: exercise for exercise in (*course, *wanted)}
        self._by_folder = {loose(id): exercise for id, exercise in self._all.items()}
        self._by_stem: dict[str, list[Exercise]] = {}
        for exercise in self._all.values():
            for stem in {loose(exercise.id), loose(exercise.file.rpartition(".")[0])}:
                self._by_stem.setdefault(stem, []).append(exercise)
        self._asked = {id: _asked_for(exercise) for id, exercise in self._all.items()}
        self._askers = Counter(name for id in self._wanted for name in self._asked[id])

    def choose(self, files: Sequence[Located]) -> dict[str, Choice]:
        """By exercise id; an exercise with no file has no entry."""
        candidates: dict[str, list[Candidate]] = {}
        unsettled = []
        for found in files:
            owners = self._named_for(found)
            for exercise in owners:
                candidate = Candidate(found, name_evidence(found.file.name, exercise))
                candidates.setdefault(exercise.id, []).append(candidate)
            form = parse_name(found.file.name).form
            if form == "notebook" or (form and not owners and not _TEST_FILE.fullmatch(found.file.name)):
                unsettled.append((found, {exercise.id for exercise in owners}))
        unsettled.sort(key=lambda pair: len(pair[0].parents))
        for found, named in unsettled[:MAX_INSPECTED]:
            if not self._wanted.keys() <= named:
                for id, evidence in self._held_in(found, named).items():
                    candidates.setdefault(id, []).append(Candidate(found, evidence))
        return {id: _best(self._wanted[id], found) for id, found in candidates.items() if id in self._wanted}

    def is_named_for_work(self, name: str) -> bool:
        return loose(name) in self._by_folder or any(s in self._by_stem for s in parse_name(name).stems)

    def _named_for(self, found: Located) -> list[Exercise]:
        name = parse_name(found.file.name)
        owners = next((self._by_stem[stem] for stem in name.stems if stem in self._by_stem), [])
        owners = [exercise for exercise in owners if _can_hold(found, exercise)]
        if len(owners) < 2:
            return owners
        # Exercises that share a file name are told apart by folder, else by what the file defines.
        homes = [self._by_folder.get(_folder_name(parent)) for parent in reversed(found.parents)]
        if home := next((home for home in homes if home in owners), None):
            return [home]
        held = _names_in(_text_of(found))
        most = max(len(held & self._asked[exercise.id]) for exercise in owners)
        return [exercise for exercise in owners if len(held & self._asked[exercise.id]) == most]

    def _held_in(self, found: Located, named: set[str]) -> dict[str, Evidence]:
        text = _text_of(found)
        marks = {id or file for id, file in _MARK.findall(text)}
        marked = {id for id, exercise in self._all.items() if marks & {id, exercise.file}}
        home = self._by_folder.get(_folder_name(found.parents[-1])) if found.parents else None
        claimed = named | marked | ({home.id} if home else set())
        names = _names_in(text)
        is_notebook = parse_name(found.file.name).form == "notebook"
        held = {}
        for id, exercise in self._wanted.items():
            if id in named or not _can_hold(found, exercise):
                continue
            shared = names & self._asked[id]
            if exercise.kind == "quiz" and is_notebook:
                if exercise.file in marks:
                    held[id] = Evidence.CONTENT
            elif id in marked and is_notebook:
                held[id] = Evidence.CONTENT
            elif shared and (id in claimed or self._is_telling(shared, id, bool(claimed))):
                most = 2 * len(shared) > len(self._asked[id])
                held[id] = Evidence.CONTENT if most else Evidence.SOME_CONTENT
        return held

    def _is_telling(self, names: set[str], id: str, claimed: bool) -> bool:
        """Whether these names point to this exercise, and not just as well to another."""
        own = {name for name in self._asked[id] if self._askers[name] == 1}
        return bool(names & own) if own else not claimed


def _asked_for(exercise: Exercise) -> set[str]:
    if exercise.kind == "quiz":
        return {question.id for question in exercise.questions}
    stub = exercise.stub.read_bytes() if exercise.stub.is_file() else b""
    return set(_DEFINITION.findall(stub.decode(errors="replace"))) or {task.id for task in exercise.tasks}


def _can_hold(found: Located, exercise: Exercise) -> bool:
    form = parse_name(found.file.name).form
    if found.file.name == "exercise.yaml":
        return False
    return form in (("notebook", "sheet", "text") if exercise.kind == "quiz" else ("notebook", "python"))


def name_evidence(name: str, exercise: Exercise) -> Evidence:
    if name == exercise.file:
        return Evidence.EXACT_NAME
    if name in (f"{exercise.id}.ipynb", f"{exercise.file.rpartition('.')[0]}.ipynb"):
        return Evidence.NOTEBOOK_NAME
    return Evidence.CHANGED_NAME


def _folder_name(parent: str) -> str:
    return loose(ARCHIVE_ENDING.sub("", parent))


def _text_of(found: Located) -> str:
    try:
        text = read_text(found.file)
    except UserError:
        return ""
    return text if isinstance(text, str) else "\n".join(text)


def _names_in(text: str) -> set[str]:
    return {*_DEFINITION.findall(text), *_ANSWER.findall(text)}


def _best(exercise: Exercise, candidates: list[Candidate]) -> Choice:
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
    return is_untouched(source, {task.id for task in exercise.tasks}, _asked_for(exercise))


def _front_runners(exercise: Exercise, candidates: list[Candidate]) -> list[Candidate]:
    best = [candidate for candidate in candidates if candidate.evidence == candidates[0].evidence]
    # A file in the exercise's folder, or above the others, beats one tucked away in `old/`.
    top = tuple(commonprefix([candidate.found.parents for candidate in best]))
    home = loose(exercise.id)
    at_home = [c for c in best if c.found.parents == top or _folder_name(c.found.parents[-1]) == home]
    return at_home or best
