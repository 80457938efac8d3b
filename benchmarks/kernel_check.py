"""`grader.check("q1")` in a real kernel, on a master's handed-out copy that has a slow cell."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from benchmarks import master_forms
from benchmarks.masters import HEAVY, LIGHT, Assignment
from benchmarks.rivals import NOTEBOOK, write
from benchmarks.timing import ENVIRONMENT, GRADER, row, run

SLOW_SECONDS = 10  # so a tenth of it is the second that a student may have to wait
_SLOW_CELL = f"import time\n\ntime.sleep({SLOW_SECONDS})"


def checks(scratch: Path) -> Iterator[str]:
    for assignment in (LIGHT, HEAVY):
        slow = assignment._replace(parts=[assignment.parts[0], _SLOW_CELL, *assignment.parts[1:]])
        write(master := scratch / slow.id / NOTEBOOK, master_forms.for_otter(slow))
        run(GRADER, "import", master, "--id", slow.id, "--course", master.parent / "course")
        run(GRADER, "handout", master.parent / "out", "--notebooks", "--course", master.parent / "course")
        for label, setting in (("", {}), (", without fork", {"GRADER_NO_FORK": "1"})):
            cell, waits = _run_copy(slow, master.parent / "out", ENVIRONMENT | setting)
            figures = f"slowest {max(waits):.2f} s, median {statistics.median(waits):.2f} s, slow cell {cell:.0f} s"
            yield row(f"check in a kernel, {slow.id}{label}", figures, max(waits) / cell, at_most=1 / SLOW_SECONDS)


def _run_copy(assignment: Assignment, handout: Path, environment: dict[str, str]) -> tuple[float, list[float]]:
    """The seconds that the slow cell took, and those of each check: of every question, then of a wrong answer."""
    [path] = handout.rglob("*.ipynb")
    work, first = master_forms.filled_in(nbformat.read(path, 4), assignment, 0), assignment.questions[0]
    spoiled = f"{first.solution.split()[0]} = 0"
    work.cells += [new_code_cell(spoiled), new_code_cell(f"grader.check({first.id!r})")]
    client, slow, waits, verdicts = NotebookClient(work), 0.0, [], []
    with client.setup_kernel(cwd=str(path.parent), env=environment):
        for index, cell in enumerate(work.cells):
            start = time.perf_counter()
            client.execute_cell(cell, index)
            if cell.source == _SLOW_CELL:
                slow = time.perf_counter() - start
            elif cell.source.startswith("grader.check("):
                waits.append(time.perf_counter() - start)
                verdicts.append("Passed" in str(cell.outputs))
    assert verdicts == [True] * len(assignment.questions) + [False], "wrong verdicts"
    return slow, waits
