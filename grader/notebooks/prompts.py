"""A master's questions and solutions as text, for showing outside the notebook."""

import re

from grader.notebooks.master import Master
from grader.notebooks.names import answer_cells

_MARKER = re.compile(r"(?m)^[ \t]*#+ *(BEGIN|END) SOLUTION.*\n?|[ \t]*# ?SOLUTION( NO PROMPT)?[ \t]*$")
_LAYOUT = re.compile(r"<!--.*?-->|</?(div|span|font|br|p|b)\b[^>]*>|\A-{3,}$", re.S | re.M)


def prompts_of(master: Master) -> dict[str, str]:
    """Each question's own text. nbgrader does not mark that, so there it is the text just above the answer."""
    prompts, prose = {}, [(p, c) for p, c in enumerate(master.cells) if c.kind == "markdown" and c.role == "given"]
    first_with: dict[str, str] = {}
    for id, answers in answer_cells(master).items():
        own = [position for position, cell in enumerate(master.cells) if cell.question == id]
        above = [cell for position, cell in prose if position < max(answers or own, default=0)]
        cells = [cell for _, cell in prose if cell.question == id] or above[-1:]
        text = _LAYOUT.sub("", "\n\n".join(cell.handed_out or "" for cell in cells)).strip()
        first = first_with.setdefault(text, id)
        prompts[id] = text if first == id or not text else f"See `{first}`."
    return prompts


def solutions_of(master: Master) -> dict[str, list[tuple[str, str]]]:
    """Each question's answer cells, as (kind, text without its markers)."""
    answers = {id: [master.cells[position] for position in own] for id, own in answer_cells(master).items()}
    return {id: [(c.kind, _MARKER.sub("", c.source).strip("\n")) for c in cells] for id, cells in answers.items()}
