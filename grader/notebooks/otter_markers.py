"""Otter's markers within a cell: the lines that students do not get."""

import re

from grader.notebooks.master import MasterError

_SOLUTION_LINE = re.compile(r"# ?SOLUTION")
_TARGET = re.compile(r"\s*[\w.]+(\[.*?\])*(\s*,\s*[\w.]+(\[.*?\])*)*\s*=(?!=)")
_DROPPED = ("# SOLUTION NO PROMPT", "# BEGIN PROMPT", "# END PROMPT", "# SEED")
_BEGIN_SOLUTION = re.compile(r"(\s*)#+\s*BEGIN SOLUTION( NO PROMPT)?")
_END_SOLUTION = re.compile(r"#\s*END SOLUTION\s*#*\s*$")
_BEGIN_IGNORE = re.compile(r"\s*#\s*BEGIN\s*IGNORE", re.IGNORECASE)
_END_IGNORE = re.compile(r"#\s*END\s*IGNORE\s*$", re.IGNORECASE)


def without_ignored_lines(source: str, cell: int) -> str:
    kept, inside = [], False
    for line in source.split("\n"):
        if _BEGIN_IGNORE.match(line):
            inside = True
        elif _END_IGNORE.search(line):
            if not inside:
                raise MasterError(cell, "it has `# END IGNORE` with no start. Add `# BEGIN IGNORE` above it.")
            inside = False
        elif not inside and not line.rstrip().endswith("# IGNORE"):
            kept.append(line)
    if inside:
        raise MasterError(cell, "its `# BEGIN IGNORE` never ends. Add `# END IGNORE` below it.")
    return "\n".join(kept)


def without_solutions(source: str, cell: int) -> str:
    """Code with `...` in the place of each solution."""
    kept, inside = [], False
    for line in source.split("\n"):
        if begin := _BEGIN_SOLUTION.match(line):
            if inside:
                raise MasterError(cell, "`# BEGIN SOLUTION` comes twice. Add `# END SOLUTION` between the two.")
            inside = True
            kept += [] if begin[2] else [f"{begin[1]}..."]
        elif _END_SOLUTION.search(line):
            if not inside:
                raise MasterError(cell, "it has `# END SOLUTION` with no start. Add `# BEGIN SOLUTION` above it.")
            inside = False
        elif not inside and not line.rstrip().endswith(_DROPPED):
            kept.append(_prompt_for(line) if _SOLUTION_LINE.search(line) else line)
    if inside:
        raise MasterError(cell, "its `# BEGIN SOLUTION` never ends. Add `# END SOLUTION` below the solution.")
    return "\n".join(kept)


def _prompt_for(line: str) -> str:
    target = _TARGET.match(line)
    return f"{target[0]} ..." if target else f"{line[: len(line) - len(line.lstrip())]}..."


def with_seed(source: str, variable: str, value: int) -> str:
    return re.sub(rf"(?m)^([ \t]*){re.escape(variable)}[ \t]*=(?!=).*", rf"\g<1>{variable} = {value}", source)
