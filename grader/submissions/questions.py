"""What a notebook holds of a master's questions, going by the public half alone."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.course.model import PUBLIC_CHECKS, Exercise
from grader.files import remembered_while_unchanged
from grader.notebooks.places import QuestionPlace
from grader.notebooks.read import read_public_checks
from grader.submissions.notebooks import place_finder
from grader.submissions.submission import Submission

OF_A_COPY = 0.5  # more than this share of a master's cells
_COMMENT = re.compile(r"<!--.*?-->")  # Otter puts these around its questions
_OPENING = 80  # characters by which a cell is known


def places_in(submission: Submission, exercise: Exercise) -> dict[str, QuestionPlace]:
    return place_finder(exercise.folder / PUBLIC_CHECKS).find(submission.notebook).questions


def answers_in(submission: Submission, exercise: Exercise) -> dict[str, str]:
    """The text of each question that has been worked on. An exported script has no places, and is one answer."""
    if not submission.notebook:
        return {"": submission.source} if submission.source.strip() else {}
    places = places_in(submission, exercise).items()
    cells = {id: [submission.notebook[n - 1] for n in place.cells] for id, place in places if not place.is_untouched}
    answers = {id: "\n".join(cell.source.strip() for cell in own).strip() for id, own in cells.items()}
    given = _given(exercise.folder / PUBLIC_CHECKS)
    return {id: text for id, text in answers.items() if any(cell.source.strip() not in given for cell in cells[id])}


def resemblances(cells: Iterable[str], exercises: Sequence[Exercise]) -> list[float]:
    """For each master, the share of its handed-out cells, answers apart, that are among these."""
    own = set(map(_opening, cells))
    expected = (_openings(exercise.folder / PUBLIC_CHECKS) for exercise in exercises)
    return [len(openings & own) / len(openings) if openings else 0 for openings in expected]


def copied_from(cells: Iterable[str], exercises: Sequence[Exercise]) -> Exercise | None:
    """The one master whose cells a notebook has kept most of, under whatever name."""
    if not (masters := [exercise for exercise in exercises if exercise.has_master]):
        return None
    shares = resemblances(cells, masters)
    most = max(shares)
    return masters[shares.index(most)] if most > OF_A_COPY and shares.count(most) == 1 else None


def answer_names(exercise: Exercise) -> set[str]:
    return _answer_names(exercise.folder / PUBLIC_CHECKS)


@remembered_while_unchanged
def _answer_names(public_checks: Path) -> set[str]:
    cells = [cell for cell in read_public_checks(public_checks).cells if cell.role == "answer"]
    return {name for cell in cells if cell.kind == "code" for name in (*cell.answers, *bound_in(cell.source))}


def bound_in(code: str) -> set[str]:
    return {a or b for a, b in re.findall(r"(?m)^(?:(?:def|class) +(\w+)|(\w+) *=(?!=))", code)}


@remembered_while_unchanged
def _given(public_checks: Path) -> set[str]:
    return {"", *(cell.source.strip() for cell in read_public_checks(public_checks).cells)}


@remembered_while_unchanged
def _openings(public_checks: Path) -> set[str]:
    return {_opening(cell.source) for cell in read_public_checks(public_checks).cells if cell.role != "answer"} - {""}


def _opening(text: str) -> str:
    return "".join(_COMMENT.sub("", text[: 5 * _OPENING]).split())[:_OPENING]
