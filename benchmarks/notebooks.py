"""A class of notebooks under `grader grade`, against the tool that their master was written for."""

import json
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from benchmarks import master_forms
from benchmarks.batch import CLASS_SIZE
from benchmarks.masters import HEAVY, LIGHT, Assignment
from benchmarks.rivals import NOTEBOOK, SAMPLE_SIZE, Nbgrader, Otter, Rival, student, write
from benchmarks.timing import GRADER, row, run, seconds

GOAL = 10


def race(scratch: Path) -> Iterator[str]:
    for tool, form in ((Otter, master_forms.for_otter), (Nbgrader, master_forms.for_nbgrader)):
        rival = tool(scratch)
        for assignment in (LIGHT, HEAVY):
            yield _race(rival, assignment, form(assignment), scratch / f"{rival.program}-{assignment.id}")


def _race(rival: Rival, assignment: Assignment, master: NotebookNode, folder: Path) -> str:
    """Both sides grade the same files: the copy that the rival hands out, filled in."""
    handed_out = rival.hand_out(master, folder / "rival")
    submissions = [master_forms.filled_in(handed_out, assignment, number) for number in range(CLASS_SIZE)]
    sample = rival.grade(submissions[:SAMPLE_SIZE], folder / "rival")

    write(folder / "master" / NOTEBOOK, master)
    run(GRADER, "import", folder / "master" / NOTEBOOK, "--id", assignment.id, "--course", folder / "course")
    for number, submission in enumerate(submissions):
        write(folder / "class" / student(number) / NOTEBOOK, submission)
    ours = seconds(GRADER, "grade", folder / "class", "--course", folder / "course", "--out", folder / "out")

    results = json.loads((folder / "out/results.json").read_text())
    assert [r["status"] == "passed" for r in results] == [n % 4 != 3 for n in range(CLASS_SIZE)], "wrong verdicts"
    scores = [result["score"] for result in results[:SAMPLE_SIZE]]
    assert scores == sample.scores, f"{rival.program} gave {sample.scores}, and the grader {scores}"
    theirs = sample.seconds_each * CLASS_SIZE
    figures = f"grader {ours:.1f} s, {rival.program} {theirs:.0f} s"
    return row(f"{CLASS_SIZE} {assignment.id} notebooks, against {rival.program}", figures, theirs / ours, GOAL)
