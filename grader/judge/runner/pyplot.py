"""Make the suite's pyplot show the student's figures, which are in the child."""

import functools
import sys
from collections.abc import Callable
from typing import Any

from grader.judge.runner import context


def follow_the_students_figures() -> None:
    """When the student has drawn, the suite's `plt.gca()` and `plt.gcf()` mean what they drew."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot and "follows_student" not in vars(pyplot):
        vars(pyplot).update({name: _following(pyplot, name) for name in ("gca", "gcf", "get_fignums")})
        vars(pyplot)["follows_student"] = True


def _following(pyplot: Any, name: str) -> Callable[[], Any]:
    own = getattr(pyplot, name)

    @functools.wraps(own)
    def current() -> Any:
        ask_child = context.current.ask_child
        from_pyplot = sys._getframe(1).f_globals is vars(pyplot)
        if ask_child and not from_pyplot and ask_child("has figures"):
            return ask_child("run", pyplot.__name__, name)
        return own()

    return current
