"""Staff give credit to everyone with one wrong answer, and the instructor keeps it as a named mistake."""

from typing import NamedTuple

from starlette.responses import Response

from grader.authoring.kept_mistakes import TelltaleWords, anonymous_code, keep_mistake, telltale_words
from grader.course.load import BUNDLED
from grader.course.model import Exercise
from grader.course.times import now
from grader.errors import UserError
from grader.gradebook.actions import note_action
from grader.gradebook.marking.credits import give_credit
from grader.gradebook.marking.index import WrongTask
from grader.gradebook.marking.rubrics import within_limit
from grader.gradebook.overrides import read_score
from grader.gradebook.records import Attempt, SharedCredit
from grader.gradebook.schedule import on_course_clock
from grader.result import TaskResult
from grader.server.refusal import Refusal
from grader.server.web.evidence import evidence_for
from grader.server.web.record_pages import typed_text
from grader.server.web.visit import Visit, link
from grader.submissions.roster import KEYS
from grader.words import fraction, plural

_MOST_GROUPS = 200
_MOST_EXAMPLES = 6


class Example(NamedTuple):
    student: str
    attempt: Attempt
    task: TaskResult


def groups_page(visit: Visit) -> Response:
    room = visit.room
    exercises = [room.exercises[id] for id in room.counted()]
    if visit.field("exercise") or len(exercises) == 1:
        exercise = room.exercise(visit.field("exercise") or exercises[0].id)
        groups = room.marking.groups(exercise.id, visit.students) if room.counted([exercise.id]) else []
    else:
        exercise, groups = None, []
    shared = [group for group in groups if len(group) > 1 or group[0].credit]
    return visit.page(
        "mistakes.html",
        exercises=exercises,
        exercise=exercise,
        groups=shared[:_MOST_GROUPS],
        more=len(shared[_MOST_GROUPS:]),
        alone=len(groups) - len(shared),
    )


def group_page(visit: Visit, status: int = 200, problem: str = "") -> Response:
    exercise, group = _group(visit)
    examples = _examples(visit, exercise, group)
    credits = [wrong.credit for wrong in group if wrong.credit]
    credit = max(credits, key=lambda one: one.at, default=None)
    saved = {"score": f"{credit.score:g}", "comment": credit.comment, "message": credit.comment} if credit else {}
    code, obstacle = "", ""
    if visit.is_instructor:
        try:
            code = _code_to_keep(visit, exercise, examples[0])
        except UserError as error:
            obstacle = str(error)
    return visit.page(
        "mistake_group.html",
        status,
        exercise=exercise,
        group=group,
        address=_address(exercise, group),
        examples=[evidence_for(exercise, example.attempt, example.task) for example in examples],
        credit=credit,
        credited=len(credits),
        typed=saved | dict(visit.form),
        names=dict(visit.room.roster.students),
        code=code,
        obstacle=obstacle,
        problem=problem,
    )


def save_credit(visit: Visit) -> Response:
    room, (exercise, group) = visit.room, _group(visit)
    first, takes_back = group[0], visit.field("action") == "take back"
    try:
        score = None if takes_back else read_score(typed_text(visit, "score"), first.max_score, first.task)
        if not (comment := within_limit(typed_text(visit, "comment"))) and not takes_back:
            raise UserError("credit needs a comment, which the students will see.")
    except UserError as error:
        return group_page(visit, 422, f"Not saved: {error}")
    credit = SharedCredit(
        exercise=exercise.id,
        task=first.task,
        evidence=first.evidence,
        score=score,
        comment=comment,
        is_for_everyone=visit.students is None,
        by=visit.signature,
        at=on_course_clock(room.course, now()),
    )
    members = {wrong.student: wrong.attempt for wrong in group}
    # A team's work has one score, even where its members are in different sections.
    reach = {other for id in visit.students or () for other in (id, *room.timetable.team(exercise.id, id)[1])}
    give_credit(room.store, credit, members, reach)
    room.folder.note_change()
    given = "Took the credit back from" if takes_back else f"Saved {fraction(score, first.max_score)} for"
    return visit.then(_address(exercise, group), notice=f"{given} {plural(len(group), 'student')}.")


def save_mistake(visit: Visit) -> Response:
    exercise, group = _group(visit)
    example, name, message = (
        _examples(visit, exercise, group)[0],
        typed_text(visit, "name"),
        typed_text(visit, "message"),
    )
    try:
        code = _code_to_keep(visit, exercise, example)
        if _people(visit, exercise, [example.student]).found_in(f"{name} {message}"):
            raise UserError("its name or its message holds part of the name of the student who wrote this code.")
        path = keep_mistake(exercise, example.task.id, name, within_limit(message), code)
    except UserError as error:
        return group_page(visit, 422, f"Not kept: {error}")
    shown = path.relative_to(visit.room.course.root).as_posix()
    note_action(visit.room.store, visit.signature, f"Kept a shared wrong answer as {shown}")
    return visit.then(_address(exercise, group), notice=f"Kept as {shown}. Its message shows from the next grading.")


def _code_to_keep(visit: Visit, exercise: Exercise, example: Example) -> str:
    if not exercise.runs_code:
        raise UserError(f"a quiz's mistakes are listed in its key, solutions/{exercise.id}/key.yaml.")
    if example.task.mistake:
        raise UserError(f"it is known already, as mistakes/{example.task.mistake}.py.")
    if visit.room.course.root == BUNDLED:
        raise UserError("the bundled course cannot be changed. Work with a copy of it.")
    assert example.attempt.submission
    authors = [example.student, *visit.room.timetable.team(exercise.id, example.student)[1]]
    return anonymous_code(exercise, example.attempt.submission, example.task, _people(visit, exercise, authors))


def _people(visit: Visit, exercise: Exercise, ids: list[str]) -> TelltaleWords:
    roster, texts = visit.room.roster, []
    for student in filter(None, map(roster.find, ids)):
        texts += [*student, *(roster.value(student, column).partition("@")[0] for column in KEYS)]
    return telltale_words(exercise, texts)


def _group(visit: Visit) -> tuple[Exercise, list[WrongTask]]:
    exercise, wanted = visit.room.exercise(visit.field("exercise")), (visit.field("task"), visit.field("answer"))
    for group in visit.room.marking.groups(exercise.id, visit.students) if visit.room.counted([exercise.id]) else ():
        if (group[0].task, group[0].evidence) == wanted:
            return exercise, group
    raise Refusal(404, "None of your students has that answer any more.")


def _address(exercise: Exercise, group: list[WrongTask]) -> str:
    return link("class", "mistakes", "group", exercise=exercise.id, task=group[0].task, answer=group[0].evidence)


def _examples(visit: Visit, exercise: Exercise, group: list[WrongTask]) -> list[Example]:
    """From across the group, the shortest file first."""
    chosen = {wrong.student: wrong for wrong in group[:: -(-len(group) // _MOST_EXAMPLES)]}
    examples = {
        attempt.digest: Example(student.id, attempt, task)
        for student in visit.room.book([exercise.id], among=chosen).students
        for attempt in student.grades[exercise.id].attempts
        for task in attempt.result.tasks
        if (attempt.id, task.id) == (chosen[student.id].attempt, group[0].task)
    }
    if not examples:
        raise Refusal(404, "None of your students has that answer any more.")
    return sorted(
        examples.values(), key=lambda one: len(one.attempt.submission.source if one.attempt.submission else "")
    )
