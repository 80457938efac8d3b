"""What one learner waits for, with and without fork: the first `check`, and a save in `watch` or a notebook."""

import contextlib
import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import pexpect
from jupyter_client.manager import start_new_kernel

from benchmarks import workloads
from benchmarks.timing import ENVIRONMENT, GRADER, row, run, seconds, typical_seconds
from benchmarks.workloads import PLAIN_PYTEST, Workload

_EXERCISES = ("income-only-model", "weekly-direction")
_REPEATS = 5
_QUICK_ENOUGH_SECONDS = 0.3


def _cases(scratch: Path) -> Iterator[tuple[str, Workload, Path, bool]]:
    """Each exercise, laid out for plain pytest too. The environment says meanwhile whether to fork."""
    run(GRADER, "start", scratch / "workspace")
    for id in _EXERCISES:
        workload = workloads.bundled()[id]
        room = workload.pytest_room(scratch / id, workload.answer(0))
        for forks in (True, False):
            with mock.patch.dict(ENVIRONMENT, GRADER_NO_FORK="" if forks else "1"):
                yield f"{id}, {'with' if forks else 'without'} fork", workload, room, forks


def _save(workload: Workload, scratch: Path, source: str) -> None:
    (scratch / "workspace/exercises" / workload.exercise.id / workload.exercise.file).write_text(source)


def first_check(scratch: Path) -> Iterator[str]:
    def with_nothing_remembered(workload: Workload) -> float:
        shutil.rmtree(Path(ENVIRONMENT["XDG_CACHE_HOME"], "oddsgrader/runs"), ignore_errors=True)
        return seconds(GRADER, "check", workload.exercise.id, cwd=scratch / "workspace")

    for case, workload, room, forks in _cases(scratch):
        for kind, number in (("right", 0), ("wrong", 3)):
            _save(workload, scratch, workload.answer(number))
            # By turns, as a machine's speed drifts.
            pairs = [(with_nothing_remembered(workload), seconds(*PLAIN_PYTEST, cwd=room)) for _ in range(_REPEATS)]
            ours, plain = map(statistics.median, zip(*pairs, strict=True))
            figures = f"{ours:.2f} s, plain pytest {plain:.2f} s"
            yield row(f"the first `check`, {kind}, {case}", figures, ours / plain, at_most=1 if forks else 2)


def saves(scratch: Path) -> Iterator[str]:
    for case, workload, room, _ in _cases(scratch):
        plain = typical_seconds(*PLAIN_PYTEST, cwd=room)
        for place, start in (("`watch`", _watch), ("a notebook", _notebook)):
            waits = []
            with start(workload, scratch) as check:
                # Each makes another mistake, since a right answer would move on to the next exercise.
                for number in range(_REPEATS):
                    time.sleep((2 if number else 6) * plain)  # the learner reads the prompt, or the last feedback
                    began = time.perf_counter()
                    check(workload.answer(4 * number + 3))
                    waits.append(time.perf_counter() - began)
            typical, goal = statistics.median(waits), max(1 / 4, _QUICK_ENOUGH_SECONDS / plain)
            figures = f"{typical:.2f} s (slowest {max(waits):.2f} s), plain pytest {plain:.2f} s"
            yield row(f"a save in {place}, {case}", figures, typical / plain, at_most=goal)


@contextlib.contextmanager
def _watch(workload: Workload, scratch: Path) -> Iterator[Callable[[str], None]]:
    def check(source: str) -> None:
        _save(workload, scratch, source)
        terminal.expect("Not yet")

    _save(workload, scratch, workload.exercise.stub.read_text())
    command = GRADER, ["watch", workload.exercise.id]
    with pexpect.spawn(*command, cwd=str(scratch / "workspace"), env=ENVIRONMENT, timeout=120) as terminal:
        terminal.expect("quit")
        yield check


@contextlib.contextmanager
def _notebook(workload: Workload, scratch: Path) -> Iterator[Callable[[str], None]]:
    def run_cell(code: str) -> None:
        reply = client.execute_interactive(code, timeout=120, output_hook=lambda message: None)
        assert reply["content"]["status"] == "ok", reply["content"]

    def check(source: str) -> None:
        run_cell(source)
        run_cell("assert grader.check().status == 'failed'")

    manager, client = start_new_kernel(cwd=str(scratch), env=ENVIRONMENT)
    try:
        run_cell(f"import grader\ngrader.prepare({workload.exercise.id!r})")
        run_cell(workload.answer(0))  # its imports are the learner's own wait
        yield check
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
