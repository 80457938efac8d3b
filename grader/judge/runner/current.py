"""What a suite's helpers and pyplot share with the judge that is running the suite, if one is."""

import functools
import sys
from collections.abc import Callable
from typing import Any

from grader.result import Picture
from grader.sandbox import figures

ask_child: Callable[..., Any] | None = None
pictures: list[Picture] = []
remembered: dict[Any, Any] = {}
students_influence: Callable[[], int] = int  # see `CourseFiles`; under plain pytest, always 0


def read_figures(returned: Any) -> list[dict[str, Any]]:
    return ask_child("figures", returned) if ask_child else figures.read_figures(returned)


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
        from_pyplot = sys._getframe(1).f_globals is vars(pyplot)
        if ask_child and not from_pyplot and ask_child("has figures"):
            return ask_child("run", pyplot.__name__, name)
        return own()

    return current
