"""Find work that is alike beyond what the exercise explains. It points; it never changes a score."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from grader.course.model import Exercise
from grader.files import read_python
from grader.gradebook.records import Attempt, Gradebook
from grader.gradebook.similarity.index import Index
from grader.gradebook.similarity.tokens import Prints, fingerprints, lines_holding, skeleton
from grader.notebooks.read import master_of
from grader.quizzes.variants import PRACTICE, variant_for
from grader.submissions.notebooks import from_cells
from grader.submissions.reading import read_course_file
from grader.submissions.submission import Submission
from grader.submissions.teams import team_key

_LONGEST_SOURCE = 100_000  # characters compared


class Pair(NamedTuple):
    students: tuple[str, str | None]  # None is the reference solution
    sources: tuple[str, str]
    share: float  # of the shorter one's own code
    prints: Prints

    def lines(self, side: int) -> set[int]:
        return lines_holding(self.sources[side], self.prints)


class SimilarGroup(NamedTuple):
    """Students joined by pairs, so that ten copies of a file are one finding and not 45."""

    exercise: Exercise
    students: list[str]
    pairs: list[Pair]  # closest first

    @property
    def like_reference(self) -> bool:
        return any(pair.students[1] is None for pair in self.pairs)


class SharedVariant(NamedTuple):
    exercise: Exercise
    variant: str
    students: list[str]


def class_similarity(book: Gradebook) -> tuple[list[SimilarGroup], list[SharedVariant]]:
    groups, variants = [], []
    for exercise in book.exercises:
        if exercise.has_answer_sheet:
            variants += _shared_variants(book, exercise)
        else:
            attempts = {student.id: student.grades[exercise.id].attempt for student in book.students}
            code = {id: _all_code(a.submission) for id, a in _one_for_each_team(attempts).items() if a.submission}
            groups += similar_groups(exercise, code)
    return sorted(groups, key=lambda group: -group.pairs[0].share), variants


def _one_for_each_team(attempts: Mapping[str, Attempt | None]) -> dict[str, Attempt]:
    """Teammates have the same work by right. It stands under its sender's name, else the first member's."""
    handed_in = {id: attempt for id, attempt in attempts.items() if attempt}
    own = {id: attempt for id, attempt in handed_in.items() if not attempt.team}
    teams: dict[tuple[str, ...], str] = {}
    for id, attempt in sorted(handed_in.items(), key=lambda pair: bool(pair[1].sent_by)):
        if attempt.team and attempt.sent_by not in own:  # they may have been graded before the roster had teams
            teams.setdefault(team_key(attempt.team), id)
    return own | {id: handed_in[id] for id in teams.values()}


def _shared_variants(book: Gradebook, exercise: Exercise) -> list[SharedVariant]:
    """Sheets that record another student's draw, or the same one. The stub's is everyone's."""
    owners = {variant_for(student.id): student.id for student in book.students}
    borrowers = defaultdict(list)
    for student in book.students:
        variant = student.grades[exercise.id].result.variant
        if variant and variant not in (PRACTICE, variant_for(student.id)):
            borrowers[variant].append(student.id)
    shared = [
        SharedVariant(exercise, variant, [owners[variant], *ids] if variant in owners else ids)
        for variant, ids in borrowers.items()
    ]
    return [entry for entry in shared if len(entry.students) > 1]


def _all_code(submission: Submission) -> str:
    modules = [(name, code) for name, code in submission.helpers.items() if name.endswith(".py")]
    return submission.source + "".join(f"\n# {name}\n{code.decode(errors='replace')}" for name, code in modules)


def similar_groups(exercise: Exercise, sources: Mapping[str, str]) -> list[SimilarGroup]:
    """Compare each student's code with the others' and with the reference. The closest group comes first."""
    texts: dict[str | None, str] = {id: sources[id][:_LONGEST_SOURCE] for id in sorted(sources)}
    if not texts:
        return []
    if exercise.reference.is_file():
        texts[None] = _reference(exercise)
    skeletons = {text: skeleton(text) for text in set(texts.values())}
    authors: dict[str, list[str | None]] = defaultdict(list)
    for id, text in texts.items():
        authors[skeletons[text]].append(id)
    files = list(authors.values())
    index = Index([fingerprints(shape) for shape in authors], files, _given(exercise))

    def pair(one: str | None, other: str | None, share: float, prints: Prints) -> Pair:
        one, other = (other, one) if one is None else (one, other)
        assert one is not None
        return Pair((one, other), (texts[one], texts[other]), share, prints)

    pairs = []
    for a, b in index.links():
        share, prints = index.overlap(a, b)
        pairs += [pair(files[a][0], id, share, prints) for id in files[b] if id != files[a][0]]
        pairs += [pair(id, files[b][0], share, prints) for id in files[a][1:] if a != b]
    return _join(exercise, pairs)


def _reference(exercise: Exercise) -> str:
    """Of a master, what a student who had its solutions would hand in."""
    if not exercise.has_master:
        return read_python(exercise.reference)
    cells = [cell for cell in master_of(exercise, "hidden").cells if cell.kind == "code"]
    code = [cell.source if cell.role == "answer" else cell.handed_out or "" for cell in cells]
    return from_cells(code, exercise.file, exercise).source


def _given(exercise: Exercise) -> Prints:
    """What every student was handed: the stub, the public checks, and code in prompts and hints."""
    files = [exercise.stub, *exercise.test_files("public"), *(exercise.folder / name for name in exercise.files)]
    texts = [read_course_file(path, exercise).source for path in files if path.is_file()]
    narrative = [cell.source for cell in master_of(exercise, "public").cells] if exercise.has_master else []
    for prose in [
        exercise.prompt,
        *narrative,
        *(text for task in exercise.tasks for text in (task.prompt, *task.hints)),
    ]:
        texts += [fenced or inline for fenced, inline in re.findall(r"```\w*([^`]+)```|`([^`]+)`", prose)]
    return np.concatenate([fingerprints(skeleton(text)) for text in texts])


def _join(exercise: Exercise, pairs: list[Pair]) -> list[SimilarGroup]:
    pairs.sort(key=lambda pair: (-pair.share, -len(pair.prints)))
    leaders: dict[str | None, str | None] = {}

    def leader(id: str | None) -> str | None:
        while leaders.setdefault(id, id) != id:
            leaders[id] = id = leaders[leaders[id]]
        return id

    links = []
    for pair in pairs:
        one, other = map(leader, pair.students)
        if one != other:
            leaders[other] = one
            links.append(pair)
    groups = defaultdict(list)
    for pair in links:
        groups[leader(pair.students[0])].append(pair)
    return [
        SimilarGroup(exercise, sorted({id for pair in linked for id in pair.students if id is not None}), linked)
        for linked in groups.values()
    ]
