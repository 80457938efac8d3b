"""Moodle has a worksheet for each assignment, and only its participant numbers tell one from another."""

from grader.gradebook.records import Gradebook
from grader.gradebook.store import Store
from grader.submissions.download import Download
from grader.submissions.roster import Roster

_KEPT = 3  # of each worksheet's numbers


def note_worksheet(store: Store, roster: Roster, download: Download) -> None:
    if roster.platform.is_per_assignment and download.platform == roster.platform.name:
        numbers, known = sorted(_numbers(roster))[:_KEPT], store.settings().participants
        noted = {exercise.id: sorted({*known.get(exercise.id, ()), *numbers}) for exercise in download.handed_in}
        store.remember(participants=known | noted)


def is_of_other_work(store: Store, roster: Roster, book: Gradebook) -> bool:
    """Whether this worksheet came with other exercises, and another one with these."""
    known = store.settings().participants if roster.platform.is_per_assignment else {}
    numbers = _numbers(roster)
    its_own = {id for id, some in known.items() if numbers.intersection(some)}
    wanted = known.keys() & {exercise.id for exercise in book.exercises}
    return bool(its_own and wanted) and its_own.isdisjoint(wanted)


def _numbers(roster: Roster) -> set[str]:
    return set(map(roster.listed_id, roster.students))
