"""Otter and nbgrader, each in an environment of its own, grading a sample of a class on every core."""

import csv
import json
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.timing import CORES, ENVIRONMENT, run

NOTEBOOK = "work.ipynb"
SAMPLE_SIZE = 4 * CORES
_SAME_VERSIONS = ("numpy", "pandas", "scikit-learn", "matplotlib", "pytest")


class Sample(NamedTuple):
    seconds_each: float
    scores: list[float]


class Rival:
    package: str
    program: str

    def __init__(self, scratch: Path) -> None:
        home = scratch / self.program
        same = [f"{name}=={version(name)}" for name in _SAME_VERSIONS]
        run("uv", "venv", "--no-config", home, cwd=scratch)
        run("uv", "pip", "install", "--no-config", "--compile-bytecode", "--python", home, self.package, *same)
        self._path = f"PATH={home / 'bin'}:{ENVIRONMENT['PATH']}"

    def _run(self, *arguments: object, cwd: Path) -> None:
        done = run("env", self._path, self.program, *arguments, cwd=cwd)
        assert done.returncode == 0, done.stdout + done.stderr

    def hand_out(self, master: NotebookNode, folder: Path) -> NotebookNode:
        raise NotImplementedError

    def grade(self, submissions: list[NotebookNode], folder: Path) -> Sample:
        raise NotImplementedError


class Otter(Rival):
    """`otter run` is Otter's fastest way: `otter grade` adds a Docker container for each submission."""

    package, program = "otter-grader[grading]", "otter"

    def hand_out(self, master: NotebookNode, folder: Path) -> NotebookNode:
        write(folder / NOTEBOOK, master)
        self._run("assign", NOTEBOOK, "dist", cwd=folder)  # grades the master, which warms the caches
        return nbformat.read(folder / "dist/student" / NOTEBOOK, 4)

    def grade(self, submissions: list[NotebookNode], folder: Path) -> Sample:
        [autograder] = folder.glob("dist/autograder/*.zip")
        rooms = [folder / student(number) for number in range(len(submissions))]
        for room, submission in zip(rooms, submissions, strict=True):
            write(room / NOTEBOOK, submission)
        seconds = _on_every_core(lambda room: self._run("run", "-a", autograder, NOTEBOOK, cwd=room), rooms)
        results = [json.loads((room / "results.json").read_text()) for room in rooms]
        return Sample(seconds / len(rooms), [sum(test.get("score", 0) for test in r["tests"]) for r in results])


class Nbgrader(Rival):
    """`nbgrader autograde` uses one core, so each core gets a course with a share of the students."""

    package = program = "nbgrader"

    def hand_out(self, master: NotebookNode, folder: Path) -> NotebookNode:
        for course in self._courses(folder):
            write(course / "source/work" / NOTEBOOK, master)
            self._run("generate_assignment", "work", cwd=course)
        self._run("validate", f"source/work/{NOTEBOOK}", cwd=course)  # warms the caches
        return nbformat.read(course / "release/work" / NOTEBOOK, 4)

    def grade(self, submissions: list[NotebookNode], folder: Path) -> Sample:
        courses = self._courses(folder)
        for number, submission in enumerate(submissions):
            write(courses[number % CORES] / "submitted" / student(number) / "work" / NOTEBOOK, submission)
        seconds = _on_every_core(lambda course: self._run("autograde", "work", cwd=course), courses)
        scores = {}
        for course in courses:
            self._run("export", cwd=course)
            with (course / "grades.csv").open() as file:
                scores |= {line["student_id"]: float(line["score"]) for line in csv.DictReader(file)}
        return Sample(seconds / len(submissions), [scores[id] for id in sorted(scores)])

    @staticmethod
    def _courses(folder: Path) -> list[Path]:
        return [folder / f"course{core}" for core in range(CORES)]


def student(number: int) -> str:
    return f"s{number:05}"


def notebook(cells: list[NotebookNode]) -> NotebookNode:
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def nbgrader_cell(id: str, source: str, **roles: object) -> NotebookNode:
    blank = {"grade": False, "solution": False, "locked": False, "task": False}
    return new_code_cell(source, metadata={"nbgrader": {**blank, **roles, "grade_id": id, "schema_version": 3}})


def write(path: Path, notebook: NotebookNode) -> None:
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def _on_every_core(work: Callable[[Path], object], folders: Iterable[Path]) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(work, folders))
    return time.perf_counter() - start
