"""Staff mark answers by rubric, one question at a time across the class."""

from collections import Counter
from typing import NamedTuple

from starlette.responses import Response

from grader.errors import UserError
from grader.gradebook.marking.index import mark_in_force, work_of
from grader.gradebook.marking.marks import change_rubric, read_drafts
from grader.gradebook.marking.rubrics import Rubric, read_rubric, read_signed
from grader.gradebook.overrides import Decision, Decisions
from grader.gradebook.records import Attempt, Grade, Override, StudentRecord
from grader.result import TaskResult, digest_of
from grader.server.refusal import Refusal
from grader.server.web.evidence import evidence_for
from grader.server.web.marking_queue import QuestionQueue, named_queue, queues
from grader.server.web.record_pages import keep, typed_text
from grader.server.web.visit import Visit
from grader.words import fraction, plural


class MarkForm(NamedTuple):
    items: list[str] = []
    score: str = ""
    comment: str = ""
    new_points: str = ""
    new_text: str = ""


class OpenAnswer(NamedTuple):
    student: StudentRecord
    grade: Grade
    attempt: Attempt  # it may no longer be the one that counts
    task: TaskResult

    @property
    def is_current(self) -> bool:
        own = self.task.id, self.task.answer, self.task.evidence
        return any((task.id, task.answer, task.evidence) == own for task in self.grade.result.tasks)

    @property
    def mark(self) -> Override | None:
        return mark_in_force(self.grade, self.task.id) if self.is_current else None

    @property
    def version(self) -> str:
        """In the form, so that one marker does not replace another's mark unawares."""
        return f"{self.mark.by} {self.mark.at.timestamp()}" if self.mark else ""


def overview(visit: Visit) -> Response:
    by_exercise: dict[str, list[QuestionQueue]] = {}
    for queue in queues(visit, visit.room.exercises):
        by_exercise.setdefault(queue.exercise.title, []).append(queue)
    return visit.page("marking.html", by_exercise=by_exercise)


def review(visit: Visit, status: int = 200, problem: str = "") -> Response:
    """One question's rubric, and each of its marks."""
    queue = named_queue(visit)
    rubric, item = read_rubric(visit.room.store, *queue.key), visit.field("item")
    letters = [answer.mark.mark.items if answer.mark and answer.mark.mark else [] for answer in queue.answers]
    shown = [(n, answer) for n, answer in enumerate(queue.answers, 1) if not item or item in letters[n - 1]]
    return visit.page(
        "marking_review.html",
        status,
        queue=queue,
        rubric=rubric,
        stamp=_stamp(rubric),
        uses=Counter(letter for own in letters for letter in own),
        shown=shown,
        item=item,
        drafts=read_drafts(visit.room.store),
        names=dict(visit.room.roster.students) if queue.shows_names else None,
        typed=dict(visit.form),
        problem=problem,
    )


def next_answer(visit: Visit) -> Response:
    after = visit.field("after")
    return _go_on(named_queue(visit), int(after) if _is_id(after) else None)


def answer_page(visit: Visit, status: int = 200, form: MarkForm | None = None, problem: str = "") -> Response:
    queue = named_queue(visit)
    opened = _open(queue)
    work, works = work_of(opened.student.id, opened.attempt), [answer.work for answer in queue.answers]
    place = works.index(work) if work in works else None
    return visit.page(
        "marking_answer.html",
        status,
        queue=queue,
        opened=opened,
        evidence=evidence_for(queue.exercise, opened.attempt, opened.task),
        rubric=read_rubric(visit.room.store, *queue.key),
        form=form or _saved_form(queue, opened),
        is_unsaved=form is not None,
        place=place,
        held_by="" if opened.mark else queue.claim(work),
        last=None,
        problem=problem,
    )


def save_mark(visit: Visit) -> Response:
    """Adding an item is part of the same form, so that nothing typed is left behind."""
    room, queue = visit.room, named_queue(visit)
    letters = [letter for letter in visit.form.getlist("item") if isinstance(letter, str)]
    form = MarkForm(letters, *(typed_text(visit, name) for name in MarkForm._fields[1:]))
    opened = _open(queue)
    here = queue.link("answer", attempt=opened.attempt.id)
    try:
        if form.new_points or form.new_text or visit.field("action") == "add":
            form = _with_new_item(queue, form, opened.task.points_on_offer)
        if visit.field("action") == "add":
            return visit.then(
                here, form=form, is_unsaved=True, notice=f"Added item {form.items[-1]}. The mark is not saved yet."
            )
        with room.store.writing():
            notice = _save(queue, _open(queue), form)
    except UserError as error:
        return answer_page(visit, 422, form, f"Not saved: {error}")
    return _go_on(named_queue(visit), opened.attempt.id, notice=notice, last=here)


def save_rubric(visit: Visit) -> Response:
    room, queue = visit.room, named_queue(visit)
    most = max((answer.max_score for answer in queue.answers), default=queue.exercise.declared_tasks.get(queue.task, 0))
    try:
        with room.store.writing():
            rubric = read_rubric(room.store, *queue.key)
            if visit.field("stamp") != _stamp(rubric):
                raise UserError("someone has changed this rubric meanwhile. Look it over, and save again.")
            _edit(visit, rubric, most)
            changed = change_rubric(room.store, room.course, queue.key, rubric, visit.signature, visit.students)
    except UserError as error:
        return review(visit, 422, f"Not saved: {error}")
    room.folder.note_change()
    return visit.then(queue.link("review"), notice=f"Saved the rubric. {plural(len(changed), 'mark')} changed with it.")


def _edit(visit: Visit, rubric: Rubric, most: float) -> None:
    rubric.adds = visit.field("adds") == "yes"
    for letter in [*(item.letter for item in rubric.items), ""]:
        points, text = typed_text(visit, f"points:{letter}"), typed_text(visit, f"text:{letter}")
        if visit.field(f"remove:{letter}"):
            rubric.remove(letter)
        elif letter or points or text:
            rubric.put(letter, points, text, most)


def _stamp(rubric: Rubric) -> str:
    return digest_of(repr(rubric))


def _with_new_item(queue: QuestionQueue, form: MarkForm, most: float) -> MarkForm:
    visit, store = queue.visit, queue.visit.room.store
    with store.writing():
        rubric = read_rubric(store, *queue.key)
        sign, amount = read_signed(form.new_points)
        if not rubric.items:
            rubric.adds = sign == "+" if sign else visit.field("adds") == "yes"
        # A form that is sent twice, or two markers with one thought, make one item.
        same = [item for item in rubric.items if (item.points, item.text) == (amount, form.new_text)]
        item = rubric.put(same[0].letter if same else "", form.new_points, form.new_text, most)
        change_rubric(store, visit.room.course, queue.key, rubric, visit.signature)
    others = [letter for letter in form.items if letter != item.letter]
    return MarkForm([*others, item.letter], form.score, form.comment)


def _save(queue: QuestionQueue, opened: OpenAnswer, form: MarkForm) -> str:
    """Returns the confirmation."""
    visit, room, mark = queue.visit, queue.visit.room, opened.mark
    if mark and visit.field("version") != opened.version and form != _saved_form(queue, opened):
        raise UserError(f"{mark.by} has given this answer {mark.score:g} meanwhile. Save again to replace their mark.")
    team = room.timetable.team(queue.exercise.id, opened.student.id)[1] if opened.attempt.team else []
    book = room.book([queue.exercise.id], among=[opened.student.id, *team])
    decisions = Decisions(book, by=visit.signature, rubrics={queue.key: read_rubric(room.store, *queue.key)})
    decision = Decision(
        student=opened.student.id,
        exercise=queue.exercise.id,
        task=queue.task,
        attempt=str(opened.attempt.id),
        score=form.score,
        rubric=" ".join(form.items),
        reason=form.comment,
    )
    if decision.is_blank:
        if mark:
            raise UserError("tick an item, or type a score.")
        decisions.add_draft(decision)
        keep(room, decisions)
        return "Kept your comment. That answer still waits for a score." if form.comment else "Left without a mark."
    decisions.add(decision)
    decisions.share_with_teams()
    keep(room, decisions)
    if decisions.outdated:
        return "Saved, but the student has changed that answer since. The new one needs its own mark."
    score = decisions.new[0].score if decisions.new else mark.score if mark else None
    return f"Saved {fraction(score, opened.task.points_on_offer)}."


def _go_on(queue: QuestionQueue, after: int | None, notice: str = "", **values: object) -> Response:
    if answer := queue.claim_next(after):
        return queue.visit.then(queue.link("answer", attempt=answer.attempt), notice=notice, **values)
    if not queue.waiting:
        ending = "Every answer to this question is marked."
    elif [answer.attempt for answer in queue.waiting] == [after]:
        ending = "No other answer waits."
    else:
        ending = "Other markers have the remaining answers open."
    return queue.visit.then(queue.link("review"), notice=f"{notice} {ending}".strip())


def _saved_form(queue: QuestionQueue, opened: OpenAnswer) -> MarkForm:
    if (given := opened.mark) is None:
        drafts = read_drafts(queue.visit.room.store, opened.student.id)
        return MarkForm(comment=drafts.get((opened.student.id, *queue.key), ""))
    if given.task is None:
        return MarkForm()
    if given.mark is None:
        return MarkForm([], f"{given.score:g}", given.reason)
    is_typed = given.mark.adjustment or not given.mark.items
    return MarkForm(given.mark.items, f"{given.score:g}" if is_typed else "", given.mark.comment)


def _open(queue: QuestionQueue) -> OpenAnswer:
    """An address names an attempt and not a student, so that it gives no name away."""
    visit, id = queue.visit, queue.visit.field("attempt")
    author = visit.room.store.author_of(int(id)) if _is_id(id) else None
    if author and visit.teaches(author):
        for student in visit.room.book([queue.exercise.id], among=[author]).students:
            for grade in student.grades.values():
                for attempt in (attempt for attempt in grade.attempts if attempt.id == int(id)):
                    for task in (task for task in attempt.result.tasks if task.id == queue.task and task.waiting):
                        return OpenAnswer(student, grade, attempt, task)
    raise Refusal(404, "You have no such answer to mark.")


def _is_id(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 18
