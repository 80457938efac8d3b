"""`grader grade` on a whole class, from a cold start to the last report."""

import json
import re
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from benchmarks import suite_in_nbgrader, workloads
from benchmarks.timing import CORES, ENVIRONMENT, GRADER, row, run, seconds, seconds_and_megabytes
from benchmarks.workloads import PLAIN_PYTEST, Workload

CLASS_SIZE, GOAL, GOAL_FOR_BUNDLED, NEAR_THE_LIMIT = 200, 18, 12, 1.3


class Race(NamedTuple):
    name: str
    ours: float
    pytest: float
    scores: list[float]

    def row(self, goal: float = GOAL, more: str = "") -> str:
        figures = f"grader {self.ours:.1f} s, plain pytest {self.pytest:.0f} s{more}"
        return row(f"{CLASS_SIZE} students, {self.name}", figures, self.pytest / self.ours, at_least=goal)


def _grade(workload: Workload, folder: Path, out: str) -> tuple[Any, ...]:
    return GRADER, "grade", folder / "class", "--course", workload.root, "--out", folder / out


def _race(workload: Workload, scratch: Path) -> Race:
    folder = scratch / workload.exercise.id
    workload.write_class(folder / "class", CLASS_SIZE)
    rooms = [workload.pytest_room(folder / f"room{n}", workload.answer(n)) for n in range(4 * CORES + 1)]
    run(*PLAIN_PYTEST, cwd=rooms.pop())  # warms the disk and bytecode caches for both sides
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        reports = list(pool.map(lambda room: run(*PLAIN_PYTEST, cwd=room).stdout, rooms))
    pytest = (time.perf_counter() - start) * CLASS_SIZE / len(rooms)
    ours = seconds(*_grade(workload, folder, "out"))
    results = json.loads((folder / "out/results.json").read_text())
    scores = [result["score"] for result in results]
    assert [r["status"] == "passed" for r in results] == [n % 4 != 3 for n in range(CLASS_SIZE)], "wrong verdicts"
    if not workload.exercise.tasks:
        assert scores[: len(rooms)] == [int(re.findall(r"(\d+) passed", report)[0]) for report in reports]
    return Race(workload.exercise.id, ours, pytest, scores)


def _limit(workload: Workload, scratch: Path) -> float:
    """The seconds that a bare fork for each student takes, on the class that was just raced."""
    folder, exercise = scratch / workload.exercise.id, workload.exercise
    bare, room = (sys.executable, Path(__file__).with_name("bare_fork.py")), folder / "room0/solutions" / exercise.id
    run(*bare, "record", room, exercise.module, calls := folder / "calls")
    assert calls.is_file(), "the suite's calls could not be recorded"
    return seconds(*bare, "replay", room, calls, CORES, *sorted(folder.glob("class/*/*.py")))


def race(scratch: Path) -> Iterator[str]:
    workload = workloads.own("churn")
    result = _race(workload, scratch)
    yield result.row()
    limit = _limit(workload, scratch)
    yield row("the limit: a bare fork each", f"{limit:.1f} s", result.pytest / limit)
    each, scores = suite_in_nbgrader.grade_sample(workload, scratch)
    assert scores == result.scores[: len(scores)], f"nbgrader's scores differ: {scores}"
    yield row(
        "nbgrader's time over the grader's",
        f"nbgrader {each * CLASS_SIZE:.0f} s",
        each * CLASS_SIZE / result.ours,
    )


def other_suites(scratch: Path) -> Iterator[str]:
    return (_race(workloads.own(id), scratch).row() for id in ("invoices", "words"))


def bundled_suites(scratch: Path) -> Iterator[str]:
    """Where even the limit is near or below the goal, the goal is to come close to the limit."""
    for workload in workloads.bundled().values():
        result, limit = _race(workload, scratch), _limit(workload, scratch)
        yield result.row(min(GOAL_FOR_BUNDLED, result.pytest / limit / NEAR_THE_LIMIT), f", the limit {limit:.1f} s")


def without_fork(scratch: Path) -> Iterator[str]:
    with mock.patch.dict(ENVIRONMENT, GRADER_NO_FORK="1"):
        yield _race(workloads.own("churn"), scratch)._replace(name="churn, without fork").row(goal=0)


def scale(scratch: Path) -> Iterator[str]:
    workload, small, large = workloads.own("churn"), scratch / "small", scratch / "large"
    workload.write_class(small / "class", CLASS_SIZE)
    workload.write_class(large / "class", 10 * CLASS_SIZE)
    small_time, small_memory = seconds_and_megabytes(*_grade(workload, small, "out"))
    large_time, large_memory = seconds_and_megabytes(*_grade(workload, large, "out"))
    yield row(
        "2,000 against 200: time",
        f"{large_time:.1f} s, {small_time:.1f} s",
        large_time / small_time,
        at_most=10,
    )
    memory = f"{large_memory:.0f} MB, {small_memory:.0f} MB"
    yield row("2,000 against 200: peak memory", memory, large_memory / small_memory, at_most=1.5)
    again = seconds(*_grade(workload, large, "out"))
    yield row("2,000 again, nothing changed", f"{again:.1f} s", again / large_time, at_most=0.1)
    one, two = (seconds("taskset", "-c", cores, *_grade(workload, large, cores)) for cores in ("0", "0,1"))
    yield row("2,000 on two cores against one", f"{two:.1f} s, {one:.1f} s", one / two, at_least=1.7)
