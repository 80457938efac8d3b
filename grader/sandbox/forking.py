"""Whether this system can fork a process that has imported libraries."""

import os
import sys
from typing import Literal

Forking = Literal["always", "after a trial", "never"]


def forking_here() -> Forking:
    if os.environ.get("GRADER_NO_FORK") or not hasattr(os, "fork"):
        return "never"
    return "always" if sys.platform == "linux" else "after a trial"
