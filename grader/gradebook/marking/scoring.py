"""From a mark to its score and its words for the student."""

from msgspec.structs import replace

from grader.gradebook.marking.rubrics import Rubric
from grader.gradebook.records import Mark, Override
from grader.result import tidy


def new_mark(rubric: Rubric, letters: list[str], score: float | None, comment: str, most: float, by: str) -> Mark:
    """A typed `score` is kept as its distance from the rubric's, so that it moves when an item does."""
    from_rubric = rubric.total(letters, most) if letters else 0
    return Mark(letters, 0 if score is None else tidy(score - from_rubric), comment, by)


def with_mark(override: Override, mark: Mark, rubric: Rubric, most: float) -> Override:
    items = rubric.ticked(mark.items)
    from_rubric = rubric.total(mark.items, most) if mark.items else 0
    score = tidy(min(max(from_rubric + mark.adjustment, 0), most))
    lines = [f"{item.text} ({rubric.signed(item)})" if item.points else item.text for item in items]
    if items and mark.adjustment:
        lines.append(f"Adjusted by the marker ({mark.adjustment:+g})")
    if len(items) < len(mark.items):  # an item was removed; with none left, the score stands as if typed
        mark = replace(mark, items=[item.letter for item in items], adjustment=mark.adjustment if items else score)
    return replace(override, score=score, reason="\n".join(filter(None, [*lines, mark.comment])), mark=mark)
