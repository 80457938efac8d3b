"""Prove that a course grades fairly: each known right answer passes, and each known mistake is named."""

import importlib.util
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from grader.authoring import master_trials, trials
from grader.authoring.leaks import LeakFinder
from grader.authoring.problem import Problem
from grader.authoring.python_file import MasterFile, PythonFile
from grader.authoring.signatures import signature_problems
from grader.authoring.trials import Role, Trial
from grader.course.model import Course, Exercise, is_test_file
from grader.errors import UserError
from grader.files import entries_in, is_clutter
from grader.judge.authors_answers import authors_submission
from grader.judge.engine import Engine, Job
from grader.notebooks.read import master_of
from grader.quizzes.problems import quiz_problems
from grader.result import Result
from grader.submissions.reading import read_course_file
from grader.submissions.submission import Submission


class Verification:
    """One exercise's checks. Those that need no grading are made at once; `trials` lists the rest."""

    def __init__(self, course: Course, exercise: Exercise, leak_finder: LeakFinder) -> None:
        self.course, self.exercise = course, exercise
        self.problems = list(leak_finder.leaks(exercise))
        self.skipped: list[Problem] = []
        self.files: dict[Path, PythonFile] = {}
        self.trials: list[Trial] = []
        if exercise.has_answer_sheet:
            self.problems += [Problem(None, text) for text in quiz_problems(exercise)]
        elif self._read_master() if exercise.has_master else self._read_code():
            self._plan()
        self._results: dict[Trial, Future[Result]] = {trial: Future() for trial in self.trials}
        self._untaken = iter(list(self._results.items()))

    def count(self, role: Role) -> int:
        return sum(trial.role == role and trial.suite == "hidden" for trial in self.trials)

    def grade_trials(self, engine: Engine) -> None:
        """Grade those that no other thread has taken."""
        for trial, result in self._untaken:
            try:
                result.set_result(engine.grade(self._job(trial)))
            except Exception as error:
                result.set_exception(error)

    def conclude(self, engine: Engine) -> None:
        """Waits for the trials."""
        unsound = set()  # suites that fail the reference, and so say nothing of the other answers
        for trial in self.trials:
            if trial.suite not in unsound:
                found = list(self._judge(trial, engine))
                self.problems += found
                if found and trial.role in ("reference", "repeat"):
                    unsound.add(trial.suite)

    def _job(self, trial: Trial) -> Job:
        if trial.role == "stub" and self.exercise.has_master:
            submission = read_course_file(trial.path, self.exercise)
        elif trial.role == "stub":
            submission = Submission(self.files[trial.path].source, self.exercise.file)
        else:
            submission = authors_submission(
                self.exercise, None if trial.path == self.exercise.reference else trial.path
            )
        return Job(self.exercise, submission, suite=trial.suite)

    def _read_master(self) -> bool:
        exercise = self.exercise
        for path in (exercise.reference, *exercise.alternatives, *exercise.mistakes):
            try:
                self.files[path] = MasterFile(exercise) if path == exercise.reference else PythonFile(path)
            except UserError as error:
                self.problems.append(Problem(None, str(error)))
        if exercise.reference not in self.files:
            return False
        self.problems += (drifted := master_trials.drift_problems(exercise))
        return not drifted

    def _read_code(self) -> bool:
        exercise = self.exercise
        if not exercise.reference.is_file():
            self.problems.append(Problem(exercise.reference, "the reference solution is missing. Write it."))
            return False
        for path in (exercise.reference, exercise.stub, *exercise.alternatives, *exercise.mistakes):
            try:
                self.files[path] = PythonFile(path)
            except UserError as error:
                self.problems.append(Problem(None, str(error)))
        if exercise.stub in self.files and exercise.reference in self.files:
            stub, reference = self.files[exercise.stub], self.files[exercise.reference]
            self.problems += signature_problems(stub, reference, [task.id for task in exercise.tasks])
        for path in () if exercise.hidden_tests else filter(is_test_file, entries_in(exercise.secret_folder)):
            self.problems.append(Problem(path, "this never runs. Remove it, or `hidden_tests: false`."))
        if not (exercise.test_files("hidden") or (exercise.tasks and all(task.manual for task in exercise.tasks))):
            text = "there is no hidden suite. Add a test_*.py, or for a lab, set `hidden_tests: false`."
            text = text if exercise.hidden_tests else "this lab has no tests. Add a test_*.py."
            self.problems.append(Problem(exercise.suite_folder("hidden"), text))
            return False
        return exercise.reference in self.files

    def _read_other_files(self) -> None:
        exercise = self.exercise
        for name in exercise.files:
            stub, solved = exercise.folder / name, exercise.secret_folder / name
            try:
                if solved.is_file():
                    self.files[exercise.reference].names |= (file := PythonFile(solved)).names
                    self.problems += [] if exercise.has_master else signature_problems(PythonFile(stub), file, ())
                elif not exercise.has_master:
                    self.problems.append(Problem(solved, f"students edit {name}, so write its solved copy here."))
            except UserError as error:
                self.problems.append(Problem(None, str(error)))

    def _plan(self) -> None:
        exercise = self.exercise
        self._read_other_files()
        right = [Trial("reference", exercise.reference)]
        right += [Trial("alternative", path) for path in exercise.alternatives if self._can_run(path)]
        self.trials = [right[0], Trial("repeat", exercise.reference), *right[1:]]
        self.trials += [Trial("mistake", path) for path in exercise.mistakes if self._can_run(path)]
        if exercise.stub in self.files or exercise.has_master:
            self.trials.append(Trial("stub", exercise.stub))
        if has_public_checks(exercise):
            self.trials += [trial._replace(suite="public") for trial in right]

    def _can_run(self, path: Path) -> bool:
        if path not in self.files:
            return False
        declared = sorted(self.files[path].imports.intersection(self.course.packages))
        if lacking := [package for package in declared if not importlib.util.find_spec(package)]:
            self.skipped.append(Problem(path, f"skipped, as this machine lacks {', '.join(lacking)}."))
        return not lacking

    def _result_of(self, trial: Trial) -> Result:
        return self.exercise.automatic_part(self._results[trial].result())

    def _judge(self, trial: Trial, engine: Engine) -> Iterable[Problem]:
        exercise, result = self.exercise, self._result_of(trial)
        if trial.role == "stub" and exercise.has_master:
            return master_trials.copy_problems(exercise, result)
        if exercise.has_master and all(task.manual for task in exercise.tasks):
            return []
        file, reference = self.files[trial.path], self.files[exercise.reference]
        match trial:
            case Trial("repeat"):
                first = self._result_of(trial._replace(role="reference"))
                return trials.disagreements(exercise, first, result)
            case Trial("stub"):
                return trials.stub_problems(trial, result)
            case Trial("mistake" | "alternative", suite="hidden") if result.is_perfect:
                if idle := list(trials.idle_problems(file, reference)):
                    return idle
            case Trial("reference", suite="hidden") if not result.is_perfect:
                if faults := list(trials.suite_problems(exercise, engine.baseline(exercise))):
                    return faults
        if trial.role == "mistake":
            return trials.mistake_problems(file, reference, result)
        return trials.right_answer_problems(trial, result, needs_points=not exercise.has_master)


def has_public_checks(exercise: Exercise) -> bool:
    if exercise.has_master:
        return any(question.tests for question in master_of(exercise, "public").questions)
    return bool(exercise.test_files("public"))


def run(verifications: list[Verification], engine: Engine) -> Iterator[Verification]:
    """Yield each exercise, in order, as soon as it is concluded.

    Each core takes a whole exercise, as a judge works out a suite's data and the reference's answers only
    once. Cores that find no exercise left help with the others.
    """
    executor = ThreadPoolExecutor(engine.jobs)
    try:
        for one in [*verifications, *reversed(verifications * engine.jobs)]:
            executor.submit(one.grade_trials, engine)
        for one in verifications:
            one.conclude(engine)
            yield one
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def stray_folders(course: Course) -> Iterator[Problem]:
    """Folders that look like exercises but would be passed over without a word."""
    patterns = ("exercises/*/exercise.*", "solutions/*/test_*.py", "solutions/*/*_test.py")
    folders = {path.parent.name: path.parent for pattern in patterns for path in course.root.glob(pattern)}
    folders = {name: folder for name, folder in folders.items() if not is_clutter(name)}
    for name in sorted(folders.keys() - {exercise.id for exercise in course.exercises}):
        fix = f"Add exercises/{name}/exercise.yaml, or correct its name."
        yield Problem(folders[name], f"no exercise uses this folder. {fix}")
