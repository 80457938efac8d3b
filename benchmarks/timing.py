"""Time commands, and word one row of the table."""

import contextlib
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import psutil

CORES = len(os.sched_getaffinity(0))
GRADER = str(Path(sys.executable).with_name("grader"))
ENVIRONMENT = {
    **os.environ,
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
}
ENVIRONMENT.pop("PYTHONDONTWRITEBYTECODE", None)


def run(*command: Any, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done


def seconds(*command: Any, cwd: Path | None = None) -> float:
    start = time.perf_counter()
    run(*command, cwd=cwd)
    return time.perf_counter() - start


def typical_seconds(*command: Any, cwd: Path | None = None) -> float:
    return statistics.median(seconds(*command, cwd=cwd) for _ in range(5))


def seconds_and_megabytes(*command: Any) -> tuple[float, float]:
    """Memory is the peak of the whole process tree, with shared pages counted once."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)), env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(p.memory_full_info().pss for p in [process, *process.children(recursive=True)]))
        with contextlib.suppress(psutil.TimeoutExpired):
            process.wait(0.3)
    return time.perf_counter() - start, peak / 2**20


def row(measure: str, figures: str, ratio: float, at_least: float = 0, at_most: float = 0) -> str:
    target = f"≥ {at_least:.3g}" if at_least else f"≤ {at_most:.3g}" if at_most else ""
    met = ratio >= at_least and (not at_most or ratio <= at_most)
    return f"| {measure} | {figures} | {ratio:.3g} | {target} | {('yes' if met else 'NO') if target else ''} |"
