"""Show what an exercise asks for."""

from collections.abc import Sequence

from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.segment import Segment
from rich.theme import Theme

from grader.course.model import Exercise, Task
from grader.markdown import markdown_parser
from grader.quizzes.questions import max_score
from grader.reports.terminal.text import Prose
from grader.result import tidy
from grader.words import printable

_WIDEST = 100  # longer lines are hard to read


class Markdown:
    """An author's Markdown in the terminal's own colours, with no padding at the ends of lines."""

    def __init__(self, text: str, indent: int = 0) -> None:
        self.text, self.indent = printable(text), indent

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from rich import markdown

        parsed = markdown.Markdown(self.text, code_theme="ansi_light", hyperlinks=False)
        parsed.parsed = markdown_parser().parse(self.text)  # rich's own parser drops what looks like an HTML tag
        if console.no_color or not console.color_system:  # else nothing would set a name off from prose
            for token in (child for block in parsed.parsed for child in block.children or []):
                token.content = f"`{token.content}`" if token.type == "code_inline" else token.content
        width = min(options.max_width, _WIDEST) - self.indent
        was_blank = True
        with console.use_theme(Theme({"markdown.code": "cyan", "markdown.code_block": "cyan"})):
            lines = console.render_lines(parsed, options.update_width(width), pad=False)
        for line in lines:
            length = len("".join(segment.text for segment in line).rstrip())
            if length:
                yield Segment(" " * self.indent)
            if length or not was_blank:
                for text, style, _ in line:
                    yield Segment(text[: max(length, 0)], style)
                    length -= len(text)
                yield Segment.line()
            was_blank = not any(segment.text.strip() for segment in line)


def stated_points(exercise: Exercise) -> float:
    """0 for an exercise with no tasks, where only the suite knows."""
    return tidy(sum(task.max_score for task in exercise.tasks) + max_score(exercise.questions))


def facts(exercise: Exercise) -> str:
    """Such as "10 points, about 20 minutes, optional"."""
    points = stated_points(exercise)
    known = [
        _points(points) if points else "",
        f"about {exercise.minutes} minutes" if exercise.minutes else "",
        "optional" if exercise.optional else "",
    ]
    return ", ".join(filter(None, [exercise.kind, *known]))


def worth(task: Task) -> str:
    """Such as "2 points of extra credit, marked by a person"."""
    how = ", marked by a person" if task.manual else ", with partial credit" if task.partial else ""
    return f"{_points(task.points)}{' of extra credit' * task.extra}{how}"


def task_markdown(task: Task) -> str:
    return f"### `{task.id}` ({worth(task)})\n\n{task.full_prompt}".strip()


def introduction(exercise: Exercise) -> str:
    return f"# {exercise.title}\n\n*{facts(exercise).capitalize()}*\n\n{exercise.full_prompt}".strip()


def exercise_markdown(exercise: Exercise) -> str:
    tasks = ["## Tasks", *map(task_markdown, exercise.tasks)] if exercise.tasks else []
    return "\n\n".join([introduction(exercise), *tasks]) + "\n"


def _points(points: float) -> str:
    return f"{tidy(points)} point{'s' * (points != 1)}"


def print_prompt(exercise: Exercise, tasks: Sequence[Task], console: Console) -> None:
    console.print(prompt_view(exercise, tasks))


def prompt_view(exercise: Exercise, tasks: Sequence[Task]) -> Group:
    heading = Group(Prose(f"{exercise.title} ({exercise.id})", "bold"), Prose(facts(exercise).capitalize(), "dim"))
    parts = [heading, Group(Markdown(exercise.full_prompt))] if exercise.full_prompt else [heading]
    parts += map(task_view, tasks)
    return Group(*(Group(part, Prose("")) for part in parts))


def task_view(task: Task) -> Group:
    return Group(Prose(f"{task.id} ({worth(task)})", "bold"), Markdown(task.full_prompt, indent=4))
