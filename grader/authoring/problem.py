"""Something that an author must put right."""

import os
from pathlib import Path
from typing import NamedTuple


class Problem(NamedTuple):
    path: Path | None  # None where the text itself starts with the file
    text: str  # what is wrong, then the fix; any further lines are evidence
    line: int | None = None
    cell: int | None = None  # of a notebook

    def describe(self, root: Path) -> str:
        """With every path relative to the course's `root`."""
        within = "".join(f", {word} {number}" for word, number in (("cell", self.cell), ("line", self.line)) if number)
        place = f"{self.path}{within}: " if self.path else ""
        return (place + self.text).replace(f"{root}{os.sep}", "")
