"""The lesson that opens a unit: a notebook or a Markdown file, read and never run."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from grader.course.model import Course, Exercise, Unit
from grader.study.progress import Progress


class Lesson(NamedTuple):
    path: Path
    unit: Unit

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix == ".ipynb"

    def markdown(self) -> str:
        """With a notebook's code, and the text that it printed if that was saved."""
        text = self.path.read_text("utf-8-sig", "replace")
        if not self.is_notebook:
            return text
        from grader.source.notebook import add_outputs, read_cell
        from grader.submissions.notebooks import parse_notebook

        parts = []
        for saved in parse_notebook(text, self.path.name).saved:
            add_outputs(cell := read_cell(saved), saved)
            if cell.kind == "markdown":
                parts.append(cell.source)
            elif cell.kind == "code" and cell.source.strip():
                parts += [f"`````python\n{cell.source.rstrip()}\n`````", textwrap.indent(cell.output, "    ")]
        return "\n\n".join(filter(None, parts))

    def body(self) -> str:
        """Without its title, for a page that has one."""
        return re.sub(r"\A\s*# .*\n", "", self.markdown())

    def sections(self) -> list[str]:
        """Split before each second-level heading that is not a comment in code."""
        from grader.markdown import markdown_parser

        text = self.markdown()
        lines = re.split("\r\n?|\n", text)
        tokens = markdown_parser().parse(text)
        starts = [token.map[0] for token in tokens if token.type == "heading_open" and token.tag == "h2" and token.map]
        ends = [*starts[1:], len(lines)]
        return ["\n".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def lessons_of(course: Course) -> list[Lesson]:
    return [Lesson(course.root / "exercises" / unit.lesson, unit) for unit in course.units if unit.lesson]


def lesson_for(course: Course, exercise: Exercise) -> Lesson | None:
    return next((lesson for lesson in lessons_of(course) if exercise.id in lesson.unit.exercises), None)


def lesson_named(course: Course, name: str) -> Lesson | None:
    """By its id, its file, or the number that its id starts with. An exercise of that name comes first."""
    if any(exercise.id == Path(name).name for exercise in course.exercises):
        return None
    named = (one for one in lessons_of(course) if Path(name).name in (one.id, one.path.name, one.id.partition("-")[0]))
    return next(named, None)


def lesson_due(course: Course, progress: Progress, exercise: Exercise) -> Lesson | None:
    """The lesson to read before `exercise`. Someone who has begun the unit without it is not sent back."""
    lesson = lesson_for(course, exercise)
    if lesson is None or lesson.id in progress.lessons_read:
        return None
    return lesson if all(progress.status(id) == "not_started" for id in lesson.unit.exercises) else None
