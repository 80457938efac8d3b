"""A judge's life: prove the confinement, then answer the command's requests one by one."""

import os
import pickle
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import msgspec

from grader.course.model import Course
from grader.errors import UserError
from grader.judge.protocol import Request, Setup, ShownCalls
from grader.judge.records import Baseline, encode_record
from grader.judge.runner import guards
from grader.judge.runner.notebook.suite import NotebookSuite
from grader.judge.runner.student import Sandbox
from grader.judge.runner.suite import PreparedSuite
from grader.judge.tasks import authors_fault, machines_fault
from grader.judge.worker.grading import JudgeResources, SuiteGrader
from grader.judge.worker.machine import MachineFault
from grader.judge.worker.run_cache import RunCache
from grader.result import Result, uniform
from grader.sandbox.channel import Channel, Closed
from grader.sandbox.host.launchers import Launcher
from grader.sandbox.host.watchdog import Watchdog

Reply = Result | Baseline | ShownCalls | bool


def serve(setup: Setup, channel: Channel, launcher: Launcher) -> None:
    folder = Path(setup.folder)
    sys.dont_write_bytecode = True
    sys.stderr = sys.stdout  # where a student's prints are replayed; both lead nowhere
    watchdog = Watchdog(setup.command_pid, folder)
    resources = JudgeResources(Sandbox(launcher, watchdog, folder, setup.student_uid), RunCache(Path(setup.cache)))
    guards.install()
    graders: dict[tuple[str, str], SuiteGrader] = {}
    try:
        channel.send(b"")
        course: Course = pickle.loads(channel.receive())
        if setup.probe or setup.forking == "after a trial":
            resources.try_ordinary_work(course, must_confine=setup.probe)
        channel.send(msgspec.msgpack.encode(resources.escapes(course) if setup.probe else []))
        while True:
            with launcher.waiting():
                request: Request = pickle.loads(channel.receive())
            key = request.exercise.id, request.suite
            try:
                if key not in graders or graders[key].fingerprint != request.fingerprint:
                    exercise = course.exercise(request.exercise.id)
                    prepare = NotebookSuite if exercise.has_master else PreparedSuite
                    graders[key] = SuiteGrader(
                        resources, prepare(course, exercise, request.suite, request.fingerprint, folder)
                    )
                with resources.children.of_one_student():
                    reply = _answer(graders[key], request)
            except UserError as error:
                reply = _refusal(request, str(error), authors_fault)
            except MachineFault as fault:
                reply = _refusal(request, str(fault), machines_fault)
            channel.send(encode_record(reply))
    except Closed:
        watchdog.retire()
    except BaseException:
        # The command starts a new judge and tries again: this one's state can no longer be trusted.
        traceback.print_exc(file=sys.__stderr__)
        if watchdog.connection:
            watchdog.connection.kill()
        os._exit(1)


def _answer(grader: SuiteGrader, request: Request) -> Reply:
    if request.kind == "baseline":
        return grader.baseline
    if request.kind == "prepare":
        return grader.prepare()
    if request.submission is None:
        return grader.uniform(request.status, request.message)
    if request.kind == "show":
        return grader.show_calls(request.submission, request.calls)
    options = request.until_failure, request.task, request.first_test, request.is_for_hint
    return grader.grade(request.exercise, request.submission, *options)


def _refusal(request: Request, problem: str, word: Callable[[str], str]) -> Reply:
    if request.kind == "show":
        return ShownCalls()
    if request.kind == "prepare":
        return False
    if request.kind == "baseline":
        return Baseline(fault=problem)
    exercise = request.exercise
    return uniform(exercise.id, request.suite, exercise.declared_tasks.items(), "not_graded", word(problem))
