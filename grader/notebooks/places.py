"""Find a master's questions in a student's notebook, by reading its cells.

Ids help, but text is enough: cells lose their metadata, and are copied, moved and deleted.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.notebooks.master import Master, MasterCell, MasterQuestion
from grader.notebooks.solutions import code_of
from grader.source.notebook import NotebookCell

_ADDED_BY_OTTER = re.compile(r"<!--.*?-->|^_Points:_.*", re.S | re.M)
_CHECK = re.compile(r"""^\s*\w+\.check\(.*?["']([^"']+)["']\s*\)""", re.M)
_CLOSING_CALL = re.compile(r"^grader\.(check_all|export|submit|to_pdf)\(.*\)\s*$", re.M)
_SETS_UP = re.compile(r"^import (grader|otter)\b", re.M)
_OTTERS_CLOSING_WORDS = ("##SubmissionMakesureyouhaverunallcells", "---Todouble-checkyourwork,thecellbelow")
_BOUND = re.compile(r"^(?:(?:def|class)\s+(\w+)|(\w+)\s*=(?!=))", re.M)
_MOST_COPIES = 30  # text that more cells than this share says nothing of where one of them is
_KEY_LENGTH = 300
# How surely each kind of likeness shows that two cells are one.
_SAME_ID, _SAME_TEXT, _SAME_START, _SAME_NAME = 6, 4, 2, 1


class QuestionPlace(NamedTuple):
    """Cells are counted from 1."""

    before: int  # it is checked just before this cell, which may be one past the last
    cells: list[int]  # the student's answer
    is_untouched: bool


class Places(NamedTuple):
    questions: dict[str, QuestionPlace]
    not_run: dict[int, int]  # copies of the master's tests and of cells that it ignores, each with its position there


class PlaceFinder:
    """Made once for a master, and asked for each student."""

    def __init__(self, master: Master, answer_cells: dict[str, list[int]]) -> None:
        """`answer_cells` gives each question's answer, as positions among the master's cells."""
        self._master, self._cells, self._answer_cells = master, master.cells, answer_cells
        self._by_clue: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
        self._last = {cell.question: position for position, cell in enumerate(self._cells) if cell.question}
        for position, cell in enumerate(self._cells):
            forms = {cell.source, cell.handed_out or cell.source}
            clues = [clue for form in forms for clue in _clues(cell.kind, form, cell.ids)]
            clues += [(("name", name), _SAME_NAME) for name in cell.answers]
            for clue, weight in clues:
                if clue[0] != "name" or cell.role == "answer":
                    self._by_clue[clue][position] = weight

    def find(self, cells: Sequence[NotebookCell]) -> Places:
        likeness = [self._likeness(cell) for cell in cells]
        found = _best_in_order(likeness)  # position in the master: position in the student's notebook
        checks = {id: own for own, cell in enumerate(cells) for id in _checked_in(cell)}
        copies = ((own, self._original_of(cells[own], alike, own, found)) for own, alike in enumerate(likeness))
        not_run = {own: position for own, position in copies if position is not None}
        taken = {own for position, own in found.items() if self._cells[position].role != "answer"} | not_run.keys()
        taken |= {0} if cells and _SETS_UP.search(cells[0].source) and 0 not in found.values() else set()
        questions, earliest = {}, 0
        for question in self._master.questions:
            answer = self._answer(question, cells, found, likeness, taken)
            end = self._end(self._last.get(question.id, 0), found, checks.get(question.id), answer, len(cells))
            if not question.manual:  # an answer that was moved down takes its check with it
                earliest = end = max(end, earliest, *(own + 1 for own in answer))
            untouched = self._is_untouched(question, [cells[own] for own in answer], found)
            questions[question.id] = QuestionPlace(end + 1, [own + 1 for own in answer], untouched)
        # A task with no answer cell may be met anywhere, so it is untouched only if the whole copy is.
        bare = [q.id for q in self._master.questions if q.manual and not self._answer_cells[q.id]]
        if bare and self._is_as_handed_out(cells):
            questions |= {id: questions[id]._replace(is_untouched=True) for id in bare}
        return Places(questions, {own + 1: position for own, position in not_run.items()})

    def _is_as_handed_out(self, cells: Sequence[NotebookCell]) -> bool:
        given = {"", *(_bare(cell.handed_out or "") for cell in self._cells)}
        own = [cell for cell in cells if _bare(cell.source) not in given and not is_added_by_a_tool(cell)]
        has_prompts = any(cell.role == "answer" and cell.handed_out != cell.source for cell in self._cells)
        return has_prompts and all(cell is cells[0] and _SETS_UP.search(cell.source) for cell in own)

    def _likeness(self, cell: NotebookCell) -> dict[int, int]:
        alike: dict[int, int] = defaultdict(int)
        for clue, _ in _clues(cell.kind, cell.source, cell.ids):
            matches = self._by_clue.get(clue, {})
            for position, weight in matches.items() if len(matches) <= _MOST_COPIES else ():
                alike[position] += weight
        return alike

    def _original_of(self, cell: NotebookCell, alike: dict[int, int], own: int, found: dict[int, int]) -> int | None:
        """The test or ignored cell that this is a copy of. One that was edited is run, as it may hold the answer."""
        for position in alike if cell.kind == "code" else ():
            known = self._cells[position]
            is_copy = known.role in ("test", "ignored") and _bare(cell.source) in map(_bare, _forms(known))
            if is_copy and (found.get(position) == own or own not in found.values()):
                return position
        return None

    def _end(self, last: int, found: dict[int, int], check: int | None, answer: list[int], count: int) -> int:
        """Where the master's next code or next question begins in the student's notebook."""
        following = range(last + 1, len(self._cells))
        barrier = next((p for p in following if _begins_something(self._cells[p])), len(self._cells))
        if barrier in found:
            return found[barrier]
        if barrier == len(self._cells):
            return count
        if prose := [found[p] for p in range(last + 1, barrier) if p in found]:
            return prose[-1]
        later = next((found[p] for p in following if p in found), count)
        # With the next question's start gone, its answer may lie before `later`, and may use the same names.
        own_end = max((found[p] for p in found if p <= last and self._cells[p].role == "test"), default=-1)
        own_end = check if check is not None and check < later else own_end
        return own_end + 1 if answer and own_end > answer[0] and self._cells[barrier].role != "test" else later

    def _answer(
        self,
        question: MasterQuestion,
        cells: Sequence[NotebookCell],
        found: dict[int, int],
        likeness: list[dict[int, int]],
        taken: set[int],
    ) -> list[int]:
        """The answer cells, and all that the student has put around them."""
        positions = self._answer_cells[question.id] or ([self._last.get(question.id, 0)] if question.manual else [])
        others = {own for position, own in found.items() if position not in positions}
        answer = set()
        for position in positions:
            moved = [own for own, alike in enumerate(likeness) if alike.get(position, 0) >= _SAME_ID]
            start = next((found[p] for p in range(position - 1, -1, -1) if p in found), -1)
            end = next((found[p] for p in range(position + 1, len(self._cells)) if p in found), len(cells))
            # What lies between two answers goes with the first.
            if question.manual and position in found and start not in taken and start >= 0:
                start = found[position] - 1
            answer |= {*range(start + 1, end), *moved} - others - taken
        if question.manual:  # some write their answer into the question itself
            asking = (p for p in found if self._cells[p].question == question.id and self._cells[p].role == "given")
            answer |= {found[p] for p in asking if _was_edited(cells[found[p]], self._cells[p])}
        return sorted(own for own in answer if not is_added_by_a_tool(cells[own]))

    def _is_untouched(self, question: MasterQuestion, answer: list[NotebookCell], found: dict[int, int]) -> bool:
        masters = [self._cells[position] for position in self._answer_cells[question.id]]
        if question.manual:
            given = {"", *(_bare(cell.handed_out or "") for cell in masters)}
            is_found = any(position in found for position in self._answer_cells[question.id])
            return is_found and all(_bare(cell.source) in given for cell in answer)
        if not any(cell.has_solution for cell in masters):
            return False  # nothing was left to do
        if not all(
            position in found for position in self._answer_cells[question.id] if self._cells[position].kind == "code"
        ):
            return False  # it may have been answered elsewhere, so the tests decide
        stubs = [cell.handed_out or "" for cell in masters if cell.kind == "code"]
        return all(_is_one_of(cell.source, stubs) for cell in answer if cell.kind == "code")


def _is_one_of(source: str, stubs: list[str]) -> bool:
    if _bare(source) in ("", *map(_bare, stubs)):
        return True
    # Parsing is slow, and only a cell with few new lines of code can differ in nothing but comments.
    return _without_comments(source) in ("", *map(_without_comments, stubs)) and code_of(source) in [
        [],
        *map(code_of, stubs),
    ]


def _was_edited(cell: NotebookCell, known: MasterCell) -> bool:
    return _bare(_ADDED_BY_OTTER.sub("", cell.source)) not in (_bare(_ADDED_BY_OTTER.sub("", f)) for f in _forms(known))


def _without_comments(source: str) -> str:
    return _bare(re.sub("#.*", "", source))


def _forms(cell: MasterCell) -> list[str]:
    return [cell.source, cell.handed_out or cell.source]


def _begins_something(cell: MasterCell) -> bool:
    return cell.handed_out is not None and (cell.kind == "code" or cell.question is not None)


def _bare(text: str) -> str:
    return "".join(text.split())


def _clues(kind: str, source: str, ids: list[str]) -> Iterator[tuple[tuple[str, str], int]]:
    yield from ((("id", id), _SAME_ID) for id in ids)
    text = source if kind == "code" else _ADDED_BY_OTTER.sub("", source[: 20 * _KEY_LENGTH])
    if bare := _bare(text):
        yield (kind, bare if kind == "code" else bare[:_KEY_LENGTH]), _SAME_TEXT
        yield (f"{kind} start", _bare(text.strip().partition("\n")[0])[:60]), _SAME_START
    if kind == "code":
        yield from ((("name", name), _SAME_NAME) for name in {a or b for a, b in _BOUND.findall(source)[:50]})


def _checked_in(cell: NotebookCell) -> list[str]:
    return _CHECK.findall(cell.source) if cell.kind == "code" and ".check(" in cell.source else []


def is_added_by_a_tool(cell: NotebookCell) -> bool:
    """A check, or what Otter puts after a question or at the end. It is no part of an answer."""
    if cell.kind != "code":
        text = _bare(_ADDED_BY_OTTER.sub("", cell.source))
        return text.startswith(_OTTERS_CLOSING_WORDS) or (not text and "END QUESTION" in cell.source)
    rest = _CLOSING_CALL.sub("", _CHECK.sub("", cell.source))
    return rest != cell.source and not _without_comments(rest)


def _best_in_order(likeness: list[dict[int, int]]) -> dict[int, int]:
    """The pairing with the most likeness that keeps the order of both notebooks."""
    ends: list[int] = []  # of the best chains so far; their totals rise with their ends
    chains: list[tuple[int, int, int, object]] = []  # (total, position, own, the chain before)
    for own, alike in enumerate(likeness):
        for position in sorted(alike, reverse=True):
            at = bisect_left(ends, position)
            before = chains[at - 1] if at else None
            total = alike[position] + (before[0] if before else 0)
            if at < len(ends) and ends[at] == position and chains[at][0] >= total:
                continue
            beaten = at
            while beaten < len(ends) and chains[beaten][0] <= total:
                beaten += 1
            ends[at:beaten], chains[at:beaten] = [position], [(total, position, own, before)]
    found, chain = {}, chains[-1] if chains else None
    while chain:
        _, position, found[position], chain = chain  # type: ignore[assignment]
    return found
