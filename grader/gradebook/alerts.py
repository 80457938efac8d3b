"""Find what needs the instructor before the grades can go out."""

from collections.abc import Callable
from contextlib import suppress

from grader.course.model import Course
from grader.errors import UserError
from grader.gradebook.records import Alert, Grade, Hold, Item, StudentRecord, show_time
from grader.gradebook.schedule import is_due_for_anyone
from grader.gradebook.store import Settings
from grader.quizzes.variants import variant_for
from grader.result import AMBIGUOUS, NOT_REACHED, OUTDATED, REDRAWN
from grader.submissions.roster import Roster
from grader.submissions.staff import section_key
from grader.submissions.teams import Teams
from grader.words import a_few

_ACCEPT = "Held back from exports. `grader override DIR STUDENT --accept` counts the work; `--score` sets another."
Finding = Callable[[str, Grade], str | None]  # what is the matter with one student's grade, if anything


def find_alerts(
    course: Course, students: list[StudentRecord], settings: Settings, versions: dict[str, str]
) -> list[Alert]:
    """Held grades come first. `versions` has each exercise's current fingerprint."""

    def each(finding: Finding) -> list[Item]:
        return [
            Item(f"{student.label}, {grade.exercise}: {text}", student.id, grade.exercise)
            for student in students
            for grade in student.grades.values()
            if (text := finding(student.id, grade))
        ]

    absent = [s for s in students if s.handed_in_nothing and s.counted and not s.overrides]
    sent = settings.unrecognised
    quizzes = {exercise.id for exercise in course.exercises if exercise.has_answer_sheet}
    alerts = [
        Alert(
            "not_graded",
            "Not graded, through no fault of the student's",
            "Held back from exports. Fix the cause and run `grader grade` again.",
            _faults(students),
        ),
        Alert(
            "unreadable",
            "Work that could not be read or found",
            "Held back from exports. Fix the file or roster and grade again, or give a score with `grader override`.",
            each(lambda _, grade: grade.attempt.problem if grade.attempt and grade.held == Hold.UNREADABLE else None),
        ),
        Alert(
            "unmatched",
            "Files that match no one",
            "Not graded. Correct the roster or the file's name, and grade again.",
            [Item(f"{path}: {reason}") for path, reason in settings.unmatched],
        ),
        Alert(
            "unknown_section",
            "Dates for a section that no one is in",
            "Correct `sections` in course.yaml, or the roster's `section` column.",
            unknown_sections(course, settings.class_list()),
        ),
        Alert(
            "without_teams_work",
            "No work, though a teammate has some",
            "They score 0. If they were a team then, grade the download again, or have the work handed in again.",
            _without_teams_work(course, students, settings.class_list()),
        ),
        Alert(
            "zero_for_everyone",
            "Due, and nobody's work is here",
            "It counts as 0 in the term's percentage. Grade its download into this folder, or move its due date.",
            _zero_for_everyone(students) if course.categories else [],
        ),
        Alert(
            "outside_the_term",
            "Left out of the term's percentage",
            "Put each exercise in an assignment, and grade the whole term into one folder.",
            _outside_the_term(course, students, versions),
        ),
        Alert(
            "after_answers",
            "Work that came after its author could see the answers",
            _ACCEPT,
            each(lambda _, grade: _flag(grade, Hold.AFTER_ANSWERS)),
        ),
        Alert(
            "borrowed_sheet",
            "Answer sheets for someone else's variant",
            f"A mistyped id looks the same. {_ACCEPT}",
            each(lambda _, grade: _flag(grade, Hold.BORROWED_SHEET)),
        ),
        Alert(
            "late_without_time",
            "Marked late, with no time",
            "Held back from exports. `grader override DIR --sheet` prints a sheet to put the times in.",
            each(lambda _, grade: "when was it handed in?" if grade.held == Hold.NO_TIME else None),
        ),
        Alert(
            "out_of_time",
            "Files that used up their time",
            "These tasks were not reached, and score 0. Raise `file_seconds` under `limits`, or use `grader override`.",
            each(lambda _, grade: ", ".join(task.id for task in grade.result.tasks if task.cause == NOT_REACHED)),
        ),
        Alert(
            "unmarked",
            "Written answers to mark",
            "Held back from exports. Mark them with `grader mark DIR`, or in `grader override DIR --sheet`.",
            each(_unmarked),
        ),
        Alert(
            "question_gone",
            "Sheets drawn before the quiz lost or gained a question",
            "Held back from exports. Put the quiz back as it was and grade again, or mark them with `grader override`.",
            each(_question_gone),
        ),
        Alert(
            "ambiguous_answers",
            "Quiz answers that could be right, under one reading",
            "Held back from exports. `grader override DIR --sheet` prints a sheet to put the marks in.",
            each(lambda _, grade: _ambiguous_answers(grade)),
        ),
        Alert(
            "unread_answers",
            "Quiz answers with no single meaning",
            "They score 0. Where you can tell what was meant, give the marks with `grader override`.",
            each(lambda _, grade: _unread_answers(grade) if grade.exercise in quizzes else None),
        ),
        Alert(
            "fell_after_export",
            "Scores that fell after an export",
            "Students may have seen the higher one. Export again, or keep it with `grader override`.",
            each(lambda _, grade: _since_export(grade, fell=True)),
        ),
        Alert(
            "being_regraded",
            "Grades that wait for a regrade",
            "They stand until then. A running server is at work on them; otherwise run `grader grade` again.",
            _awaiting_regrade(students, versions),
        ),
        Alert(
            "outdated_override",
            "Overrides to look at again",
            "Give the score again to confirm it, or remove it with `grader override --undo score`.",
            each(_outdated_override),
        ),
        Alert(
            "other_variant",
            "Answer sheets with other questions than the student's id draws",
            "They were marked against the questions that they show. The stub, or an edited quiz, can cause this.",
            each(_other_variant),
        ),
        Alert(
            "unrecognised",
            "Sent files, but none for these exercises",
            "They score 0. Look at what they sent: you can give a score with `grader override`.",
            [Item(f"{student.label}: {sent[student.id]}", student.id) for student in absent if student.id in sent],
        ),
        Alert(
            "nothing_handed_in",
            "Handed in nothing",
            "They score 0, unless you excuse them with `grader override`.",
            [Item(student.label, student.id) for student in absent if student.id not in sent],
        ),
        Alert(
            "changed_after_export",
            "Other changes since the export",
            "Export again.",
            each(lambda _, grade: _since_export(grade, fell=False)),
        ),
        Alert(
            "no_times",
            "The late policy was not applied",
            "Times come from a platform's download or from `grader override`.",
            _untimed(students, settings.platform) if course.late else [],
        ),
    ]
    return [alert for alert in alerts if alert.items]


def unknown_sections(course: Course, roster: Roster | None) -> list[Item]:
    """A misspelt one would leave its students with the wrong dates."""
    named = [(one.id, name) for one in course.assignments for name in one.sections]
    known = {name for own in roster.sections_by_line.values() for name in own} if roster and named else set()
    keys, listed = set(map(section_key, known)), a_few(sorted(known)) or "no sections"
    return [
        Item(f"{id} has dates for section {name}, which no student is in. The roster has {listed}.")
        for id, name in named
        if section_key(name) not in keys
    ]


def _outside_the_term(course: Course, students: list[StudentRecord], versions: dict[str, str]) -> list[Item]:
    if not (course.categories and students):
        return []
    placed = {id for one in course.assignments for id in one.exercises}
    return [Item(f"{id} is in no assignment", exercise=id) for id in students[0].grades if id not in placed] + [
        Item(f"{one.id} is due, but {a_few(lacking)} has not been graded in this folder")
        for one in course.assignments
        if is_due_for_anyone(course, one) and (lacking := [id for id in one.exercises if id not in versions])
    ]


def _without_teams_work(course: Course, students: list[StudentRecord], roster: Roster | None) -> list[Item]:
    """Work is shared as it comes in, so what came before the roster had the team reached no one else."""
    if roster is None or len(students) < 2:
        return []
    teams, by_id, items = Teams(course, roster), {student.id: student for student in students}, []
    for student in students:
        listed = roster.find(student.id)
        for grade in student.counted:
            if listed and not (grade.attempts or grade.points):
                with suppress(UserError):  # a column of teams that is missing stops `grade` and `serve`, not a report
                    team = [
                        by_id[one.id]
                        for one in teams.members(course.exercise(grade.exercise), listed)
                        if one.id in by_id
                    ]
                    if senders := [one.label for one in team if one.grades[grade.exercise].attempt]:
                        items.append(
                            Item(f"{student.label}, {grade.exercise}: {a_few(senders, 3)}", student.id, grade.exercise)
                        )
    return items


def _zero_for_everyone(students: list[StudentRecord]) -> list[Item]:
    by_exercise = {id: [s.grades[id] for s in students] for id in students[0].grades} if len(students) > 1 else {}
    return [
        Item(id, exercise=id)
        for id, grades in by_exercise.items()
        if any(grade.points == 0 for grade in grades) and not any(grade.attempt or grade.points for grade in grades)
    ]


def _since_export(grade: Grade, fell: bool) -> str | None:
    sent, points = grade.exported, grade.points
    if sent is None or points == sent.points or fell != (points is not None and points < sent.points):
        return None
    now = f"{points:g}" if points is not None else "excused" if grade.excused else "held back"
    return f"{sent.points:g} → {now} (exported to {sent.to} on {show_time(sent.at)})"


def _faults(students: list[StudentRecord]) -> list[Item]:
    """A broken suite hits the whole class, and is still one thing to fix."""
    hit: dict[tuple[str, str], list[StudentRecord]] = {}
    for student in students:
        for grade in student.grades.values():
            if grade.held == Hold.NOT_GRADED:
                causes = [t.feedback for t in grade.result.tasks if t.status == "not_graded" and not t.waiting]
                cause = next(filter(None, [*causes, *grade.result.notes]), grade.why_held)
                hit.setdefault((grade.exercise, cause), []).append(student)
    return [
        Item(f"{a_few([s.label for s in group], 3)}, {exercise}: {cause}", group[0].id, exercise)
        for (exercise, cause), group in hit.items()
    ]


def _awaiting_regrade(students: list[StudentRecord], versions: dict[str, str]) -> list[Item]:
    waiting: dict[str, list[str]] = {}
    for student in students:
        for id, grade in student.grades.items():
            if grade.attempt and grade.attempt.gradings and grade.attempt.gradings[-1].fingerprint != versions[id]:
                waiting.setdefault(id, []).append(student.label)
    return [Item(f"{id}: {a_few(labels, 3)}", exercise=id) for id, labels in waiting.items()]


def _unmarked(student: str, grade: Grade) -> str | None:
    return (
        ", ".join(task.id for task in grade.result.tasks if task.waiting and task.cause not in (OUTDATED, AMBIGUOUS))
        if grade.held
        else None
    )


def _outdated_override(student: str, grade: Grade) -> str | None:
    if grade.attempt is None or grade.held == Hold.NOT_GRADED:
        return None
    written = {task.id for task in grade.attempt.result.tasks if task.waiting}
    digests = {attempt.id: attempt.digest for attempt in grade.attempts}
    for override in grade.overrides:
        if override.kind == "score" and override.task not in written:
            if override.task and all(task.id != override.task for task in grade.result.tasks):
                return f"the task {override.task} is gone, so its score of {override.score:g} no longer counts"
            if digests.get(override.attempt or 0) != grade.attempt.digest:
                return f"{override.task or 'the score'} was set to {override.score:g} before this work came in"
    return None


def _flag(grade: Grade, reason: Hold) -> str | None:
    return grade.attempt.flag.evidence if grade.held == reason and grade.attempt and grade.attempt.flag else None


def _ambiguous_answers(grade: Grade) -> str:
    waiting = [task for task in grade.result.tasks if task.waiting and task.cause == AMBIGUOUS and grade.held]
    return " ".join(f"{task.id}: {task.advice}" for task in waiting)


def _unread_answers(grade: Grade) -> str:
    unread = {t.feedback: t.id for t in grade.result.tasks if t.status == "error" and not _is_marked(t.id, grade)}
    return "" if grade.excused else " ".join(f"{id}: {feedback}" for feedback, id in unread.items())


def _other_variant(student: str, grade: Grade) -> str | None:
    variant = grade.result.variant
    if variant is None or grade.result.status == "not_started" or (grade.attempt and grade.attempt.flag):
        return None
    if variant != variant_for(student):
        return f"variant {variant}"
    is_redrawn = REDRAWN in grade.result.note_codes
    return "their own variant's name, on questions that it does not draw" if is_redrawn else None


def _is_marked(task: str, grade: Grade) -> bool:
    return any(override.kind == "score" and override.task in (task, None) for override in grade.overrides)


def _question_gone(student: str, grade: Grade) -> str:
    return ", ".join(
        task.id for task in grade.result.tasks if task.cause == OUTDATED and not _is_marked(task.id, grade)
    )


def _untimed(students: list[StudentRecord], platform: str | None) -> list[Item]:
    items = []
    for exercise in students[0].grades if students else ():
        grades = [student.grades[exercise] for student in students if student.grades[exercise].attempt]
        if grades and not any(grade.due for grade in grades):
            items.append(Item(f"{exercise}: no assignment gives it a due date", exercise=exercise))
        # On Canvas, work with no mark is known to be on time.
        elif grades and platform != "canvas" and not any(grade.late for grade in grades):
            items.append(Item(f"{exercise}: the work came with no times", exercise=exercise))
    return items
