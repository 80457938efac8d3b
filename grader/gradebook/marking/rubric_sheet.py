"""Read rubrics from a spreadsheet."""

import copy
import re
from collections import defaultdict
from pathlib import Path

from grader.errors import UserError
from grader.gradebook.marking.rubrics import Rubric, Rubrics, read_signed
from grader.gradebook.records import Gradebook
from grader.platforms.sheet import Row, from_text
from grader.submissions.table import read_table

COLUMNS = {
    "exercise": ["exercise"],
    "task": ["task", "question"],
    "item": ["item", "letter"],
    "points": ["points", "score", "marks"],
    "text": ["text", "description", "comment"],
}


def manual_questions(book: Gradebook) -> dict[tuple[str, str], float]:
    """The points of each task that a person marks, by exercise and task."""
    found: dict[tuple[str, str], float] = {}
    for exercise in book.exercises:
        declared = exercise.declared_tasks
        found |= {(exercise.id, id): declared[id] for id in exercise.manual_tasks if id in declared}
        attempts = (student.grades[exercise.id].attempt for student in book.students)
        tasks = (task for attempt in attempts if attempt for task in attempt.result.tasks)
        found |= {(exercise.id, task.id): task.points_on_offer for task in tasks if task.waiting}
    return found


def read_rubric_sheet(path: Path, book: Gradebook, known: Rubrics) -> Rubrics:
    """The rubrics that it names, as they are to be. An item that it leaves out stays as it is."""
    table = read_table(path, COLUMNS, ["task", "points", "text"])
    questions = manual_questions(book)
    rubrics: Rubrics = {}
    letters = defaultdict[tuple[str, str], set[str]](set)
    # Rows with a letter go first, so that a row without one is not given a letter that a later row names.
    for row in sorted(table.rows, key=lambda row: not row["item"]):
        if not (row["points"] or row["text"]):
            continue
        try:
            key = _question(row, questions)
            letter = _put(rubrics.setdefault(key, copy.deepcopy(known.get(key) or Rubric())), row, questions[key])
            if letter in letters[key]:
                raise UserError(f"item {letter} of {key[1]} is on another line too. Keep one of the two.")
            letters[key].add(letter)
        except UserError as error:
            raise table.fault(row, f"{error} Nothing was changed.") from None
    return rubrics


def _question(row: Row, questions: dict[tuple[str, str], float]) -> tuple[str, str]:
    exercise, task = row["exercise"].casefold(), row["task"].casefold()
    found = [key for key in questions if key[1].casefold() == task and exercise in ("", key[0].casefold())]
    if len(found) > 1:
        raise UserError(f"say which exercise {row['task']} is in: {', '.join(id for id, _ in found)}.")
    if not found:
        known = ", ".join(f"{id} {task}" for id, task in questions) or "none"
        raise UserError(f"{row['task']!r} is no question that a person marks. Those are: {known}.")
    return found[0]


def _put(rubric: Rubric, row: Row, most: float) -> str:
    letter, text = row["item"].upper(), from_text(row["text"])
    if not re.fullmatch("[A-Z]?", letter):
        raise UserError(f"an item is one letter, or empty for a new one, not {row['item']!r}.")
    sign, amount = read_signed(row["points"])
    if amount and not any(item.points for item in rubric.items):
        rubric.adds = sign != "-"
    # A spreadsheet drops the + of +1, so a bare number adds.
    points = row["points"] if sign else f"+{row['points']}"
    same_words = next((item.letter for item in rubric.items if item.text == text), "")
    return rubric.put(letter or same_words, points, text, most).letter
