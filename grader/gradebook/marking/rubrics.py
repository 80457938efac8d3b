"""A question's rubric: items that markers tick, each worth some points."""

import re
from collections.abc import Collection
from string import ascii_uppercase

from msgspec import Struct, msgpack

from grader.errors import UserError
from grader.gradebook.database import Database
from grader.result import tidy

MOST_CHARACTERS = 5000  # of an item, a comment or a request
_POINTS = re.compile(r"([-+−–]?)\s*((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d\d?)?)")
Rubrics = dict[tuple[str, str], "Rubric"]  # by exercise and task


class RubricItem(Struct):
    letter: str  # not a number, as a spreadsheet would read "1,3" or "1-3" as something else
    points: float  # never negative: the rubric says which way they count
    text: str


class Rubric(Struct):
    adds: bool = False  # items add up from zero; else they come off full marks
    items: list[RubricItem] = []
    retired: str = ""  # the letters of removed items, which an open page or an old sheet may still hold

    def signed(self, item: RubricItem) -> str:
        return f"{'+' if self.adds else '-'}{item.points:g}" if item.points else "0"

    def ticked(self, letters: Collection[str]) -> list[RubricItem]:
        return [item for item in self.items if item.letter in letters]

    def total(self, letters: Collection[str], most: float) -> float:
        points = sum(item.points for item in self.ticked(letters))
        return tidy(min(points, most) if self.adds else max(most - points, 0))

    def read_letters(self, typed: str) -> list[str]:
        """From "A C", "a, c", "AC", or the items' own words with ; between."""
        by_text = {item.text.casefold(): item.letter for item in self.items}
        letters: set[str] = set()
        for part in [typed] if typed.casefold() in by_text else typed.split(";"):
            known = by_text.get(part.strip().casefold())
            letters.update(known or re.sub(r"[\s,+&/|.]|\band\b", "", part).upper())
        if letters - {item.letter for item in self.items}:
            have = f"Its items are {', '.join(item.letter for item in self.items)}." if self.items else "It is empty."
            raise UserError(f"{typed[:60]!r} is not in this question's rubric. {have}")
        return sorted(letters)

    def put(self, letter: str, points: str, text: str, most: float) -> RubricItem:
        """Change the item with this letter, or add one."""
        sign, amount = read_signed(points)
        if sign == ("-" if self.adds else "+") and amount:
            way = "adds points to zero" if self.adds else "takes points off full marks"
            raise UserError(f"this rubric {way}, so an item cannot be worth {points}.")
        if amount > most:
            raise UserError(f"an item cannot be worth {amount:g} points, as the question has {most:g}.")
        if not text:
            raise UserError("an item needs words, which the student will see.")
        item = RubricItem(letter or self._free_letter(), amount, within_limit(text))
        self.items = sorted([*(one for one in self.items if one.letter != item.letter), item], key=lambda i: i.letter)
        return item

    def remove(self, letter: str) -> None:
        self.items, self.retired = [item for item in self.items if item.letter != letter], self.retired + letter

    def _free_letter(self) -> str:
        free = [letter for letter in ascii_uppercase if not self.ticked(letter)]
        if not free:
            raise UserError(f"a rubric has at most {len(ascii_uppercase)} items. Remove one first.")
        return min(free, key=lambda letter: letter in self.retired)


def read_signed(points: str) -> tuple[str, float]:
    """The sign as it was typed, if any, and the amount."""
    typed = _POINTS.fullmatch(points.lstrip("'"))
    if not typed:
        raise UserError(f"an item's points must be a number, such as -1 or 0.5, not {points[:40]!r}.")
    return typed[1].replace("−", "-").replace("–", "-"), tidy(float(typed[2].replace(",", ".")))


def within_limit(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"the text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    return text


def read_rubrics(database: Database, exercise: str | None = None) -> Rubrics:
    with database.reading() as db:
        rows = db.execute("SELECT * FROM rubrics WHERE ?1 IS NULL OR exercise = ?1", [exercise])
        return {(id, task): msgpack.decode(packed, type=Rubric) for id, task, packed in rows}


def read_rubric(database: Database, exercise: str, task: str) -> Rubric:
    return read_rubrics(database, exercise).get((exercise, task)) or Rubric()


def write_rubric(database: Database, exercise: str, task: str, rubric: Rubric) -> None:
    """Only `marks.change_rubric` calls this, as the marks must follow."""
    with database.writing() as db:
        db.execute("REPLACE INTO rubrics VALUES (?, ?, ?)", (exercise, task, msgpack.encode(rubric)))
