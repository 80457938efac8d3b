"""One run of `grader grade`: keep a download, and grade what is not graded yet."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.course.model import Course, Exercise
from grader.errors import UserError
from grader.gradebook.book import course_key, refuse_other_course
from grader.gradebook.database import FILE_NAME
from grader.gradebook.grading import adopt_suites, grade_waiting, reuse_results
from grader.gradebook.intake import storable, store_attempts, withdraw_missing
from grader.gradebook.lock import taking_turns
from grader.gradebook.output_folder import adopt_roster, refuse_new_ids, refuse_to_overwrite, refuse_without_solutions
from grader.gradebook.platform_extensions import store_extensions
from grader.gradebook.schedule import assignment_of, find_assignment, is_due_for_anyone
from grader.gradebook.store import Settings, Store
from grader.gradebook.worksheets import note_worksheet
from grader.judge.fingerprint import Dependencies
from grader.judge.processes import JudgeProcesses
from grader.submissions.download import Download, read_download
from grader.submissions.roster import Roster, read_roster
from grader.words import a_few

if TYPE_CHECKING:
    from grader.judge.engine import Engine


class Watcher:
    """Hears how a run is going. This one says nothing."""

    def waiting_for_other_run(self) -> None: ...

    def warming_up(self) -> None:
        """The engine is starting and a core is idle: the moment for slow imports."""

    def grading(self, attempts: int) -> None: ...

    def advance(self, attempts: int) -> None: ...


class GradingRun(NamedTuple):
    graded: int  # attempts that went through the engine
    shown_up_to: int  # gradings after this one are news
    notes: list[str]


class _RunInput(NamedTuple):
    download: Download
    exercises: list[Exercise]  # those to grade
    roster: Roster | None
    assignment: str | None


def grade_class(
    course: Course,
    submissions: Path,
    out: Path,
    roster: Path | None = None,
    *,
    assignment: str | None = None,
    only: Sequence[str] = (),
    withdraw: Sequence[str] = (),
    jobs: int | None = None,
    trust: bool = False,
    cluster: str | None = None,
    watcher: Watcher | None = None,
    processes: JudgeProcesses | None = None,
) -> GradingRun:
    """A roster and an assignment, once given, hold for later runs into the same folder."""
    watcher = watcher or Watcher()
    if out.resolve().is_relative_to(submissions.resolve()):
        raise UserError(f"{out} is inside {submissions}, where it would pass for a student. Choose another --out.")
    refuse_to_overwrite(out)
    refuse_without_solutions(course)
    withdraw = [course.exercise(id).id for id in withdraw]
    read = partial(_read_class, course, submissions, roster, assignment, only)
    # A first run reads its input before it makes the folder, so that a refusal leaves nothing behind.
    first = None if (out / FILE_NAME).exists() else read(Settings())
    with Store(out, create=True) as store, taking_turns(out, "grading", watcher.waiting_for_other_run):
        refuse_other_course(store, course)
        before = store.settings()
        download, exercises, class_list, assignment = first if first and before == Settings() else read(before)
        if roster and class_list:
            refuse_new_ids(store, class_list)
        origin = storable(submissions.resolve())
        if (assignment or only) and (unread := [id for id in withdraw if course.exercise(id) not in exercises]):
            raise UserError(f"--withdraw {unread[0]}: this run does not read {unread[0]}. Name it with --only too.")
        notes = [_withdraw(store, download, id, origin) for id in withdraw]
        notes += _keep_download(store, course, download, exercises, class_list, origin)
        store_extensions(store, course, download, exercises, assignment)
        if not assignment and not only:
            notes += _rarely_handed_in(store, course, download) + _drop_unset_exercises(store, course, download)
            # A fixed suite also touches work from earlier downloads.
            kept = store.fingerprints().keys() | _owed_by_now(store, course)
            exercises = [e for e in course.exercises if e in exercises or e.id in kept]
        store.remember(course=course_key(course), assignment=None if course.categories else assignment)

        options = {
            "jobs": jobs,
            "processes": processes,
            "must_confine": not trust,
            "private": filter(None, (submissions, out, roster)),
        }
        graded = _grade_stored(store, course, exercises, watcher, cluster, options)
        store.remember(shown_up_to=store.last_grading())
        return GradingRun(graded, before.shown_up_to, notes)


def _read_class(
    course: Course,
    submissions: Path,
    roster_file: Path | None,
    assignment: str | None,
    only: Sequence[str],
    settings: Settings,
) -> _RunInput:
    assignment = assignment or (None if course.categories else settings.assignment)
    roster = settings.class_list()
    if roster_file:
        roster = read_roster(roster_file).following(roster, by_name=True)
    if roster and roster.platform.is_per_assignment and course.late and not roster_file:
        # An old worksheet would make a late resubmission look punctual.
        raise UserError(
            f"{roster.name}, the last roster, is a Moodle worksheet with old times. Give the latest as --roster."
        )
    named = _named_exercises(course, assignment, only)
    download = read_download(submissions, course, named or course.exercises, roster)
    exercises = named or download.handed_in
    _refuse_ungradable(course, exercises, submissions, assignment)
    return _RunInput(download, exercises, roster, assignment)


def _named_exercises(course: Course, assignment: str | None, only: Sequence[str]) -> list[Exercise]:
    ids = [course.exercise(id).id for id in only]
    if assignment:
        allowed = find_assignment(course, assignment).exercises
        if strays := [id for id in ids if id not in allowed]:
            raise UserError(f"{strays[0]} is not in the assignment {assignment}, which has {', '.join(allowed)}.")
        ids = ids or allowed
    return [exercise for exercise in course.exercises if exercise.id in ids]


def _refuse_ungradable(course: Course, exercises: list[Exercise], submissions: Path, assignment: str | None) -> None:
    if not exercises:
        files = a_few([exercise.file for exercise in course.exercises])
        raise UserError(
            f"{submissions} holds no work for {course.title}, whose files are {files}. "
            "If it is for another course, name that with --course. "
            "If the files have other names, name the exercise with --only."
        )
    for exercise in exercises:
        assignment_of(course, exercise.id, find_assignment(course, assignment) if assignment else None)


def _grade_stored(
    store: Store,
    course: Course,
    exercises: list[Exercise],
    watcher: Watcher,
    cluster: str | None,
    options: dict[str, Any],
) -> int:
    dependencies = {e.id: Dependencies(course, e) for e in exercises}
    versions, current = {id: one.fingerprint() for id, one in dependencies.items()}, store.fingerprints()
    by_exercise = {e.id: reuse_results(store, e, dependencies[e.id], versions[e.id]) for e in exercises}
    touched = [e for e in exercises if by_exercise[e.id] or current.get(e.id) != versions[e.id]]
    if not touched:
        return 0
    waiting = [twins for groups in by_exercise.values() for twins in groups]
    count = sum(map(len, waiting))
    sources = (store.code(twins[0].digest).source for twins in waiting)
    with _engine(cluster)(course, touched, sources=sources, **options) as engine:
        if waiting:
            engine.warm()
            watcher.warming_up()
            engine.ready()
        adopt_suites(store, course, {e.id: versions[e.id] for e in touched}, engine)
        if waiting:
            watcher.grading(count)
            grade_waiting(store, course, engine, waiting, watcher.advance)
    return count


def _engine(cluster: str | None) -> Callable[..., "Engine"]:
    if cluster:
        from grader.judge.cluster import ClusterEngine

        return partial(ClusterEngine, cluster)
    from grader.judge.engine import Engine

    return Engine


def _withdraw(store: Store, download: Download, exercise: str, origin: str) -> str:
    if students := withdraw_missing(store, download, exercise, origin):
        return f"Withdrawn from {exercise}: {a_few(students)}. To bring the work back, grade their files again."
    return f"Nothing was withdrawn from {exercise}: this download has a file from everyone whose work is stored."


def _keep_download(
    store: Store, course: Course, download: Download, exercises: list[Exercise], roster: Roster | None, origin: str
) -> list[str]:
    notes = []
    present = {handin.student.id for handin in download.handins}
    with store.writing():
        unmatched = [(storable(file.path), storable(file.reason)) for file in download.unmatched]
        unrecognised = store.settings().unrecognised | {
            handin.student.id: storable(a_few(handin.files, 3))
            for handin in download.handins
            if handin.files and not any(exercise.id in handin.work for exercise in exercises)
        }
        store.remember(platform=download.platform, unmatched=unmatched, unrecognised=unrecognised)
        if roster:
            notes += adopt_roster(store, roster)
            note_worksheet(store, roster, download)
    standing = store_attempts(store, course, download, exercises, origin)
    standing += sorted(store.feedback_names().keys() - present)
    if standing:
        notes.append(f"Earlier work stands where this download has none: {a_few(standing)}. See --withdraw.")
    return notes


def _owed_by_now(store: Store, course: Course) -> set[str]:
    """Where categories say that the folder is for the whole term, an assignment counts whole, handed in or not."""
    assignments = course.assignments if course.categories else []
    begun = (
        one for one in assignments if is_due_for_anyone(course, one) or any(map(store.is_handed_in, one.exercises))
    )
    return {id for one in begun for id in one.exercises}


def _drop_unset_exercises(store: Store, course: Course, download: Download) -> list[str]:
    """Withdrawing a stray file, or leaving out a mistaken --only, must take its exercise out of the totals again."""
    if store.is_served():  # there, an assignment's exercise counts before anyone hands it in
        return []
    scored_by_hand = {override.exercise for override in store.overrides() if override.kind == "score"}
    earlier = store.fingerprints().keys() - {exercise.id for exercise in download.handed_in} - scored_by_hand
    unset = sorted(id for id in earlier - _owed_by_now(store, course) if not store.senders(id))
    for id in unset:
        store.drop_suite(id)
    return [f"Nobody has handed in {id}, so it no longer counts. To count it, give --only {id}." for id in unset]


def _rarely_handed_in(store: Store, course: Course, download: Download) -> list[str]:
    """One student's stray file from another week would put an exercise into everyone's total."""
    counts = {exercise.id: len(store.senders(exercise.id)) for exercise in download.handed_in}
    ahead = {id for one in course.assignments if one.due and not is_due_for_anyone(course, one) for id in one.exercises}
    return [
        f"Only {count} of {len(store.feedback_names())} handed in {id}, and it counts in everyone's total. "
        f"If it was not set, name what was with --assignment, or remove those files and give --withdraw {id}."
        for id, count in counts.items()
        if count * 4 <= max(counts.values()) and id not in ahead
    ]
