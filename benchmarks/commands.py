"""The commands that a learner waits for."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import workloads
from benchmarks.timing import GRADER, row, run, seconds, typical_seconds
from benchmarks.workloads import PLAIN_PYTEST


def start_up(scratch: Path) -> Iterator[str]:
    libraries = typical_seconds(sys.executable, "-c", "import pandas, sklearn.linear_model")
    run(GRADER, "start", home := scratch / "workspace")
    bundled = workloads.bundled()

    def against_import(*args: str, at_most: float) -> str:
        ours = typical_seconds(GRADER, *args, cwd=home)
        figures = f"{ours:.2f} s, the import {libraries:.2f} s"
        return row(f"`grader {' '.join(args)}`", figures, ours / libraries, at_most=at_most)

    for args in (["--help"], ["list"], ["show", "income-only-model"], ["hint", "income-only-model"]):
        yield against_import(*args, at_most=0.25)
    (home / "exercises/odds-conversions/odds.py").write_text(bundled["odds-conversions"].answer(3))
    yield against_import("check", "odds-conversions", at_most=0.6)

    for id in ("income-only-model", "weekly-direction"):
        workload = bundled[id]
        for kind, number in (("right", 0), ("wrong", 3)):
            (home / "exercises" / id / workload.exercise.file).write_text(workload.answer(number))
            room = workload.pytest_room(scratch / f"{id}-{kind}", workload.answer(number))
            first = seconds(GRADER, "check", id, cwd=home)
            ours, plain = (
                typical_seconds(GRADER, "check", id, cwd=home),
                typical_seconds(*PLAIN_PYTEST, cwd=room),
            )
            figures = f"{ours:.2f} s (the first time {first:.2f} s), plain pytest {plain:.2f} s"
            yield row(f"`grader check {id}`, {kind}", figures, ours / plain, at_most=1)
