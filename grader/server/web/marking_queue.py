"""One question's answers, as one member of staff goes through them."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.course.model import Exercise
from grader.gradebook.marking.index import ManualAnswer
from grader.server.refusal import Refusal
from grader.server.web.visit import Visit, link


class QuestionQueue(NamedTuple):
    visit: Visit
    exercise: Exercise
    task: str
    answers: list[ManualAnswer]  # of this marker's students, a team's once

    @property
    def key(self) -> tuple[str, str]:
        return self.exercise.id, self.task

    @property
    def waiting(self) -> list[ManualAnswer]:
        return [answer for answer in self.answers if answer.mark is None]

    @property
    def shows_names(self) -> bool:
        return self.visit.field("names") == "yes"

    def link(self, *path: str, names: bool | None = None, **more: object) -> str:
        shown = {"names": "yes"} if (self.shows_names if names is None else names) else {}
        return link("class", "marking", *path, exercise=self.exercise.id, task=self.task, **more, **shown)

    def claim_next(self, after: int | None) -> ManualAnswer | None:
        """The next answer that waits and that no other marker has open, going round from the attempt `after`."""
        start = _place(after) if after else -1
        waiting = sorted(self.waiting, key=lambda answer: _place(answer.attempt) <= start)
        by_claim = {(*self.key, answer.work): answer for answer in waiting if answer.attempt != after}
        taken = self.visit.room.claims.take_first(by_claim, self.visit.marker, self.visit.signature)
        return by_claim[taken] if taken else None

    def claim(self, work: tuple[str, str]) -> str:
        """If another marker has it open, their name."""
        return self.visit.room.claims.take((*self.key, work), self.visit.marker, self.visit.signature)


def queues(visit: Visit, exercises: Iterable[str]) -> list[QuestionQueue]:
    """In teaching order."""
    room = visit.room
    ids = [id for id in room.counted(exercises) if room.exercises[id].manual_tasks or room.exercises[id].questions]
    found = [
        QuestionQueue(visit, room.exercises[id], task, _own(visit, answers))
        for (id, task), answers in room.marking.answers(ids).items()
    ]
    order = {key: n for n, key in enumerate((id, task) for id in ids for task in room.exercises[id].declared_tasks)}
    return sorted((queue for queue in found if queue.answers), key=lambda queue: order.get(queue.key, len(order)))


def named_queue(visit: Visit) -> QuestionQueue:
    exercise, task = visit.room.exercise(visit.field("exercise")), visit.field("task")
    for queue in queues(visit, [exercise.id]):
        if queue.task == task:
            return queue
    if task not in exercise.manual_tasks:
        raise Refusal(404, f"{exercise.title} has no such question to mark.")
    return QuestionQueue(visit, exercise, task, [])


def _own(visit: Visit, answers: list[ManualAnswer]) -> list[ManualAnswer]:
    students = visit.students
    own = [answer for answer in answers if students is None or answer.student in students]
    # A member who has no mark stands for their team, so that none is passed over.
    by_work = {answer.work: answer for answer in sorted(own, key=lambda answer: answer.mark is None)}
    return sorted(by_work.values(), key=lambda answer: _place(answer.attempt))


def _place(attempt: int) -> int:
    """A fixed shuffle: in the order of the class list, an answer's place would say whose it is."""
    return attempt * 2654435761 % 2**32
