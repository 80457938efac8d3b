"""An answer that a person marks, as HTML, for the marker and the student alike.

All of it is the student's word. It becomes text, MathML and raster images: no link, no fetch and no script.
"""

import base64
import functools
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from grader.course.model import Exercise
from grader.gradebook.records import Attempt
from grader.markdown import markdown_parser
from grader.reports.pages.listing import listing
from grader.result import TaskResult
from grader.source.notebook import NotebookCell, images_in
from grader.submissions.submission import Submission

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LONGEST = 20_000  # characters of one cell
_PASTED = re.compile(r"data:(image/\w+);base64,([\w+/]+=*)")  # Colab keeps a pasted picture in the text


def answers_html(exercise: Exercise, attempt: Attempt | None) -> dict[str, Markup]:
    """By task."""
    if attempt is None or attempt.submission is None:
        return {}
    manual = exercise.manual_tasks
    tasks = (task for task in attempt.result.tasks if task.waiting and task.id in manual)
    return {task.id: answer_html(exercise, attempt.submission, task) for task in tasks}


def answer_html(exercise: Exercise, submission: Submission, task: TaskResult) -> Markup:
    """`task` is from the engine's result for this submission."""
    pieces: list[str]
    if task.cells:
        pieces = [piece for number in task.cells for piece in _cell(submission.notebook[number - 1])]
    elif not task.answer:
        pieces = ["<p class=quiet>No answer was found for this question. It may be elsewhere in the file.</p>"]
    elif exercise.has_answer_sheet:
        pieces = [f"<p class=details>{escape(task.answer)}</p>"]
    else:
        pieces = [listing(task.answer)]
    return Markup(f"<div class=answer>{''.join(pieces)}</div>")


def notebook_html(cells: Sequence[NotebookCell]) -> Markup:
    return Markup(f"<div class=answer>{''.join(piece for cell in cells for piece in _cell(cell))}</div>")


def _cell(cell: NotebookCell) -> Iterator[str]:
    source, images = cell.source, list(cell.images)
    if cell.kind == "markdown":
        for kind, content in _PASTED.findall(source):
            images += images_in({kind: f"{content}==" if len(content.rstrip("=")) % 4 != 1 else ""})
        source = _PASTED.sub("attachment:pasted", source)
    if cell.kind == "markdown":
        yield f"<div>{_parser().render(source[:_LONGEST])}</div>"
    elif source.strip():
        yield listing(source[:_LONGEST])
    if len(source) > _LONGEST:
        yield "<p class=caption>The rest of this cell is too long to show here.</p>"
    if cell.output:
        yield f"<pre class=output tabindex=0>{escape(cell.output)}</pre>"
    for image in images:
        address = f"data:{image.kind};base64,{base64.b64encode(image.content).decode()}"
        yield f'<img src="{escape(address)}" alt="A picture saved in the notebook">'


@functools.cache
def _parser() -> "MarkdownIt":
    """The course's Markdown, with links and pictures from elsewhere left as words."""
    parser = markdown_parser.__wrapped__(formulas=True)  # a parser of its own
    parser.renderer.rules["image"] = _picture  # type: ignore[attr-defined]
    parser.disable(["link", "autolink", "reference"])
    return parser


def _picture(tokens: Sequence["Token"], at: int, *_: Any) -> str:
    address = str(tokens[at].attrs["src"])
    if address.startswith("attachment:"):
        return ""  # it follows the cell
    return f"<span class=quiet>[a picture that is not in the notebook: {escape(address[:200])}]</span>"
