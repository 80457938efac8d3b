"""Tell which of a student's files is their work on each exercise."""

import glob
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.course.model import Exercise
from grader.errors import UserError
from grader.source.notebook import text_of
from grader.submissions.choice import (
    DEFINITION,
    MAX_INSPECTED,
    Candidate,
    ChosenFile,
    Evidence,
    asked_for,
    best_of,
    folder_name,
)
from grader.submissions.edited_files import is_other_file
from grader.submissions.inventory import Located
from grader.submissions.names import loose, parse_name
from grader.submissions.notebooks import Notebook
from grader.submissions.questions import OF_A_COPY, answer_names, bound_in, copied_from, resemblances
from grader.submissions.reading import read_text
from grader.submissions.tree import file_at

_ANSWER = re.compile(r"^([\w-]+) *:", re.MULTILINE)
_MARK = re.compile(r"""\bgrader\.(?:check|quiz)\(\s*["']([^"'\n]+)|^%%writefile +(\S+)""", re.MULTILINE)
_TEST_FILE = re.compile(r"test_.*|.*_test\.py|conftest\.py")


class Finder:
    def __init__(self, wanted: Sequence[Exercise], course: Sequence[Exercise] = ()) -> None:
        """`course` lets a file that belongs to an exercise outside `wanted` be left alone."""
        self._wanted = {exercise.id: exercise for exercise in wanted}
        self._all = {exercise.id: exercise for exercise in (*course, *wanted)}
        self._by_folder = {loose(id): exercise for id, exercise in self._all.items()}
        self._by_stem: dict[str, list[Exercise]] = {}
        for exercise in self._all.values():
            for stem in {loose(exercise.id), loose(exercise.stub.stem)}:
                self._by_stem.setdefault(stem, []).append(exercise)
        self._asked = {id: asked_for(exercise) for id, exercise in self._all.items()}
        self._askers = Counter(name for id in self._wanted for name in self._asked[id])

    def choose(
        self, files: Sequence[Located], refusals: Sequence[str] = (), stub_is_edited: bool = False
    ) -> dict[str, ChosenFile]:
        """By exercise id; an exercise with no file has no entry. In a course's own folder, the stub is edited."""
        candidates: dict[str, list[Candidate]] = {}
        unsettled = []
        doubts: dict[tuple[str, str], str] = {}
        for found in files:
            owners = self._named_for(found)
            for exercise in owners:
                candidate = Candidate(found, name_evidence(found.file.name, exercise))
                candidates.setdefault(exercise.id, []).append(candidate)
                if doubt := self._doubt_between(found, exercise, owners):
                    doubts[exercise.id, found.path] = doubt
            form = parse_name(found.file.name).form
            if form == "notebook" or (form and not owners and not _TEST_FILE.fullmatch(found.file.name)):
                unsettled.append((found, {exercise.id for exercise in owners}))
        unsettled.sort(key=lambda pair: len(pair[0].parents))
        for found, named in unsettled[:MAX_INSPECTED]:
            if not self._wanted.keys() <= named:
                for id, evidence in self._held_in(found, named).items():
                    candidates.setdefault(id, []).append(Candidate(found, evidence))
        choices = {
            id: best_of(self._wanted[id], _copies_among(found, self._wanted[id]), stub_is_edited, refusals)
            for id, found in candidates.items()
            if id in self._wanted
        }
        for id, exercise in self._wanted.items():
            if exercise.files and (choice := choices.get(id) or (None if refusals else _stub_for(exercise, files))):
                choices[id] = choice._replace(handed_in=files)
        return {
            id: choice._replace(problem=choice.problem or doubts.get((id, choice.found.path), ""))
            for id, choice in choices.items()
        }

    def is_named_for_work(self, name: str) -> bool:
        return loose(name) in self._by_folder or any(s in self._by_stem for s in parse_name(name).stems)

    def _named_for(self, found: Located) -> list[Exercise]:
        name = parse_name(found.file.name)
        owners = next((self._by_stem[stem] for stem in name.stems if stem in self._by_stem), [])
        owners = [exercise for exercise in owners if _can_hold(found, exercise)]
        if len(owners) < 2:
            return owners
        # Exercises that share a file name are told apart by folder, else by what the file defines.
        homes = [self._by_folder.get(folder_name(parent)) for parent in reversed(found.parents)]
        if home := next((home for home in homes if home in owners), None):
            return [home]
        if copied := copied_from(_cells_of(found), owners):
            return [copied]
        text = _text_of(found) or ""
        if marked := [exercise for exercise in owners if exercise.id in _checked_in(text)]:
            return marked
        held = names_in(text)
        most = max(len(held & self._asked[exercise.id]) for exercise in owners)
        return [exercise for exercise in owners if len(held & self._asked[exercise.id]) == most]

    def _doubt_between(self, found: Located, exercise: Exercise, owners: list[Exercise]) -> str:
        """One file counts for two exercises that share its name only if it has separate work for each."""
        rivals = [other for other in owners if other.id != exercise.id and other.id in self._wanted]
        if not rivals:
            return ""
        text = _text_of(found) or ""
        own = self._asked[exercise.id].difference(*(self._asked[rival.id] for rival in rivals))
        if own & names_in(text) or exercise.id in _checked_in(text):
            return ""
        ids = " or ".join(sorted(one.id for one in (exercise, *rivals)))
        advice = "Put it in a folder named after its exercise, or grade into a new folder with --only."
        return f"{found.path} could be the work on {ids}. {advice}"

    def _held_in(self, found: Located, named: set[str]) -> dict[str, Evidence]:
        is_notebook = parse_name(found.file.name).form == "notebook"
        text = _text_of(found)
        if text is None:
            return dict.fromkeys(self._wanted, Evidence.UNREADABLE) if is_notebook and not named else {}
        marks = {id or file for id, file in _MARK.findall(text)}
        marked = {id for id, exercise in self._all.items() if marks & {id, exercise.file}}
        home = self._by_folder.get(folder_name(found.parents[-1])) if found.parents else None
        copied = copied_from(_cells_of(found), list(self._all.values()))
        claimed = named | marked | {one.id for one in (home, copied) if one}
        names = names_in(text)
        held = {}
        for id, exercise in self._wanted.items():
            if id in named or not _can_hold(found, exercise):
                continue
            shared = names & self._asked[id]
            if exercise is copied:
                held[id] = Evidence.CONTENT
            elif exercise.has_master:  # the answers alone, in a notebook or script of the student's own
                if claimed <= {id} and 2 * len(bound_in(text) & self._asked[id]) > len(self._asked[id]):
                    held[id] = Evidence.SOME_CONTENT
            elif id in marked and is_notebook:
                held[id] = Evidence.CONTENT
            elif exercise.has_answer_sheet and is_notebook:
                continue
            elif shared and (id in claimed or self._identifies_exercise(shared, id, bool(claimed))):
                most = 2 * len(shared) > len(self._asked[id])
                held[id] = Evidence.CONTENT if most else Evidence.SOME_CONTENT
        return held

    def _identifies_exercise(self, names: set[str], id: str, claimed: bool) -> bool:
        """Whether these names point to this exercise, and not just as well to another."""
        own = {name for name in self._asked[id] if self._askers[name] == 1}
        return bool(names & own) if own else not claimed


def _stub_for(exercise: Exercise, files: Sequence[Located]) -> ChosenFile | None:
    """Work on an exercise's other files counts, though its main file was left out."""
    if any(loose(found.file.name.partition(".")[0]) == loose(exercise.stub.stem) for found in files):
        return None  # it came in a form that cannot be graded, which is for the instructor to see
    for found in files:
        if is_other_file(found.file.name, exercise):
            stub, note = found._replace(file=file_at(exercise.stub)), f"{exercise.file} was not handed in."
            return ChosenFile(exercise, stub, Evidence.SOME_CONTENT, (note,))
    return None


def _cells_of(found: Located) -> Iterator[str]:
    """The file is read only if they are asked for."""
    with suppress(UserError, TypeError):
        if isinstance(notebook := read_text(found.file), Notebook):
            yield from (text_of(cell.get("source")) for cell in notebook.saved)


def _copies_among(candidates: list[Candidate], exercise: Exercise) -> list[Candidate]:
    """Beside a copy of the master, a notebook of the same name from another assignment is no rival."""
    if not exercise.has_master or len(candidates) < 2:
        return candidates
    shares = {one: resemblances(_cells_of(one.found), [exercise])[0] for one in candidates[:MAX_INSPECTED]}
    if max(shares.values()) <= OF_A_COPY:
        return candidates

    def may_hold_work(one: Candidate) -> bool:
        text = _text_of(one.found)
        return text is None or 2 * len(bound_in(text) & answer_names(exercise)) > len(answer_names(exercise))

    return [one for one, share in shares.items() if share > OF_A_COPY or may_hold_work(one)]


def _can_hold(found: Located, exercise: Exercise) -> bool:
    form = parse_name(found.file.name).form
    if found.file.name == "exercise.yaml":
        return False
    if form == "python" and found.file.name != exercise.file and (exercise.folder / found.file.name).is_file():
        return False  # another of the exercise's modules
    if is_other_file(found.file.name, exercise):
        return False
    if form == "python" and exercise.has_master and any(exercise.folder.rglob(glob.escape(found.file.name))):
        return False
    return form in (("notebook", "sheet", "text") if exercise.has_answer_sheet else ("notebook", "python"))


def name_evidence(name: str, exercise: Exercise) -> Evidence:
    if name == exercise.file:
        return Evidence.EXACT_NAME
    if name in (f"{exercise.id}.ipynb", f"{exercise.stub.stem}.ipynb"):
        return Evidence.NOTEBOOK_NAME
    return Evidence.CHANGED_NAME


def _text_of(found: Located) -> str | None:
    try:
        text = read_text(found.file)
    except UserError:
        return None
    if isinstance(text, str):
        return text
    return "\n".join([*text.cells, *(f'grader.quiz("{id}")' for id in text.sheets)])


def _checked_in(text: str) -> set[str]:
    return {id for id, _ in _MARK.findall(text)}


def names_in(text: str) -> set[str]:
    return {*DEFINITION.findall(text), *_ANSWER.findall(text)}
