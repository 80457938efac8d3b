"""Put the definitions of a mistake or an alternative into a master."""

from msgspec.structs import replace

from grader.notebooks.master import Master
from grader.notebooks.solutions import statements_in
from grader.source.notebook import NotebookCell


def solved_cells(master: Master, changes: str = "", name: str = "") -> list[NotebookCell]:
    """Each definition follows the solution's own, so that the cells below use it.

    Where several questions bind one name, it is the first, unless the file's `name` starts with another's id.
    """
    cells = [NotebookCell(cell.kind, cell.source, cell.ids) for cell in master.cells]
    answers = [(position, cell) for position, cell in enumerate(master.cells) if cell.role == "answer"]
    answers.sort(key=lambda pair: not (pair[1].question and name.startswith(f"{pair[1].question}_")))
    lines, start = changes.split("\n"), 0
    added: dict[tuple[int, int], list[str]] = {}
    for statement in statements_in(changes):
        for position, cell in answers:
            own = [s for s in statements_in(cell.source) if s.names.binds & statement.names.binds & set(cell.answers)]
            if own:  # imports and helpers above it come along
                end = statement.node.end_lineno or start
                added.setdefault((position, own[-1].node.end_lineno or 0), []).extend(lines[start:end])
                start = end
                break
    if rest := "\n".join(lines[start:]).strip():
        last = max(added, default=(answers[-1][0] if answers else 0, len(lines) + 10**6))
        added.setdefault(last, []).append(rest)
    for (position, after), text in sorted(added.items(), reverse=True):
        own_lines = cells[position].source.split("\n")
        cells[position] = replace(cells[position], source="\n".join([*own_lines[:after], *text, *own_lines[after:]]))
    return cells
