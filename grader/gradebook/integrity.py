"""Find work whose score may not have been earned, which counts only once the instructor accepts it."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache

from grader.course.model import Course
from grader.gradebook.records import Attempt, Hold, IntegrityFlag, show_time
from grader.gradebook.schedule import on_course_clock
from grader.gradebook.store import Store
from grader.quizzes.typed_text import quoted
from grader.quizzes.variants import PRACTICE, variant_for
from grader.submissions.roster import Roster

INTEGRITY_FLAGS = (Hold.AFTER_ANSWERS, Hold.BORROWED_SHEET)


def is_borrowed(variant: str | None, student: str, roster: Roster | None = None) -> bool:
    """A student may go by their name, or any other id that the roster has for them. The stub's variant is no one's."""
    if variant is None or variant in (PRACTICE, variant_for(student)):
        return False
    if roster is None:
        return True
    listed = roster.find(variant)
    owners = [listed] if listed else [one for one in roster.students if variant_for(one.name) == variant]
    return [owner.id for owner in owners] != [student]


def flag_attempts(store: Store, course: Course, attempts: Mapping[tuple[str, str], list[Attempt]]) -> None:
    """Set `flag` on attempts, which are listed by (student, exercise)."""
    roster = cache(lambda: store.settings().class_list())  # seldom needed
    with store.reading() as db:
        for (student, exercise), own in attempts.items():
            query = "SELECT at FROM disclosures WHERE student = ? AND exercise = ?"
            for (at,) in db.execute(query, (student, exercise)):
                _mark_after(on_course_clock(course, datetime.fromisoformat(at)), own)
            for attempt in own:
                variant = None if attempt.result.status == "not_started" else attempt.result.variant
                if variant and is_borrowed(variant, student) and is_borrowed(variant, student, roster()):
                    attempt.flag = IntegrityFlag(Hold.BORROWED_SHEET, f"the sheet answers variant {quoted(variant)}")


def _mark_after(disclosed: datetime, attempts: list[Attempt]) -> None:
    earlier = {a.digest for a in attempts if min(a.handed_in or a.received, a.received) <= disclosed}
    for attempt in attempts:
        if attempt.digest and attempt.digest not in earlier:
            came = show_time(attempt.handed_in or attempt.received)
            evidence = f"it came on {came}, and full feedback was open to them by {show_time(disclosed)}"
            attempt.flag = IntegrityFlag(Hold.AFTER_ANSWERS, evidence)
