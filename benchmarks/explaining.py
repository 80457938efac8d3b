"""What the search for causes adds to a batch, on the bundled exercises."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import grader
from benchmarks import workloads
from benchmarks.batch import CLASS_SIZE
from benchmarks.timing import GRADER, row, run, seconds
from grader.course.load import BUNDLED

GOAL = 1.1
_SILENCED = "\nDiagnosis.explain = lambda *_: None\n"


def _package(folder: Path, addition: str) -> Path:
    """The grader has no switch for this, so each side runs from a copy."""
    shutil.copytree(Path(grader.__file__).parent, folder / "grader")
    with (folder / "grader/judge/worker/causes/diagnosis.py").open("a") as file:
        file.write(addition)
    run(sys.executable, "-m", "compileall", "-q", folder)
    return folder


def _course_without_mistakes(folder: Path) -> Path:
    for half in ("exercises", "solutions"):
        shutil.copytree(BUNDLED / half, folder / half, ignore=shutil.ignore_patterns("mistakes"))
    shutil.copy(BUNDLED / "course.yaml", folder)
    return folder


def cost(scratch: Path) -> Iterator[str]:
    silent, explaining = _package(scratch / "silent", _SILENCED), _package(scratch / "explaining", "")
    sides = {
        "none": (silent, BUNDLED),
        "listed": (explaining, BUNDLED),
        "unlisted": (explaining, _course_without_mistakes(scratch / "course")),
    }
    times: dict[str, list[float]] = {side: [] for side in sides}
    for id, workload in workloads.bundled().items():
        workload.write_class(students := scratch / id / "class", CLASS_SIZE)
        for side, (package, course) in sides.items():
            grade = "grade", students, "--course", course, "--out", scratch / id / side
            settings = f"PYTHONPATH={package}", f"XDG_CACHE_HOME={scratch / id / 'cache' / side}"
            times[side].append(seconds("env", *settings, GRADER, *grade))
            results = json.loads((scratch / id / side / "results.json").read_text())
            assert len(results) == CLASS_SIZE and all(one["status"] != "not_graded" for one in results)
            is_named = any(task.get("mistake") for one in results for task in one["tasks"])
            assert is_named == (side == "listed"), "the wrong copy ran"
    for side in ("listed", "unlisted"):
        ratios = [ours / bare for ours, bare in zip(times[side], times["none"], strict=True)]
        ours, bare = sum(times[side]), sum(times["none"])
        figures = f"{ours:.0f} s, {bare:.0f} s without; {min(ratios):.2f} to {max(ratios):.2f} by exercise"
        yield row(f"explaining {side} mistakes", figures, ours / bare, at_most=GOAL)
