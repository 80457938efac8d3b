"""Made-up classes for an exercise, and the same work laid out for plain pytest."""

import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import typical_seconds
from grader.course.load import BUNDLED, load_course
from grader.course.model import Exercise

OWN_COURSE = Path(__file__).with_name("course")
PLAIN_PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "grader.pytest_plugin")


class Workload(NamedTuple):
    root: Path
    exercise: Exercise

    def answer(self, number: int) -> str:
        """Each is a different text, and every fourth makes one of the known mistakes."""
        mistakes = self.exercise.mistakes
        mistake = mistakes[number // 4 % len(mistakes)].read_text() if number % 4 == 3 else ""
        return f"{self.exercise.reference.read_text()}\n\n{mistake}\n\ndef own_{number}():\n    return {number}\n"

    def write_class(self, folder: Path, size: int) -> list[Path]:
        files = [folder / f"s{number:05}" / self.exercise.file for number in range(size)]
        for number, file in enumerate(files):
            file.parent.mkdir(parents=True)
            file.write_text(self.answer(number))
        return files

    def pytest_room(self, folder: Path, source: str) -> Path:
        """A copy of the course in which `source` stands where the reference was."""
        others = {path.parent.name for path in self.root.glob("exercises/*/exercise.yaml")} - {self.exercise.id}
        for half in ("exercises", "solutions"):
            shutil.copytree(self.root / half, folder / half, ignore=shutil.ignore_patterns(*others, "__pycache__"))
        room = folder / "solutions" / self.exercise.id
        (room / self.exercise.file).write_text(source)
        return room

    def one_pytest_run(self, scratch: Path) -> float:
        return typical_seconds(*PLAIN_PYTEST, cwd=self.pytest_room(scratch / self.exercise.id, self.answer(0)))


def own(id: str) -> Workload:
    return Workload(OWN_COURSE, load_course(OWN_COURSE).exercise(id))


def bundled() -> dict[str, Workload]:
    return {e.id: Workload(BUNDLED, e) for e in load_course(BUNDLED).exercises if e.file.endswith(".py")}
