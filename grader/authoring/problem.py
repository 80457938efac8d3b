"""Something that an author must put right."""

import os
from pathlib import Path
from typing import NamedTuple


class Problem(NamedTuple):
    path: Path | None  # None where the text itself starts with the file
    text: str  # what is wrong, then the fix; any further lines are evidence
    line: int | None = None

    def describe(self, root: Path) -> str:
        """With every path relative to the course's `root`."""
        place = f"{self.path}{f', line {self.line}' if self.line else ''}: " if self.path else ""
        return (place + self.text).replace(f"{root}{os.sep}", "")
