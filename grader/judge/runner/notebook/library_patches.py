"""A test that writes `np.sort = None` means to forbid it to the student. The judge's own copy must stay whole."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from grader.sandbox.remote.proxy import handle_of

_WATCHED_ALREADY = {("builtins", "input"), ("builtins", "print")}


class LibraryPatches:
    """Those of one test. They are made in the child, and undone when it ends."""

    def __init__(self, ask_child: Callable[..., Any], course: str) -> None:
        self._ask_child, self._course = ask_child, course
        self._values: dict[tuple[str, str], Any] = {}

    def holder(self, owner: Any, name: str) -> Any:
        """What stands for `owner` where a test sets, deletes or reads back `owner.name`."""
        address = self._address(owner)
        if not address or (address, name) in _WATCHED_ALREADY:
            return owner
        key, values, ask_child = (address, name), self._values, self._ask_child

        class Holder:
            def __getattribute__(self, _: str) -> Any:
                return values[key] if key in values else getattr(owner, name)

            def __setattr__(self, _: str, value: Any) -> None:
                values[key] = value
                is_put_back = hasattr(owner, name) and value is getattr(owner, name)
                ask_child("patch", *key, *([] if is_put_back else [value]))

            def __delattr__(self, _: str) -> None:
                setattr(self, name, None)

        return Holder()

    def undo(self) -> None:
        while self._values:
            self._ask_child("patch", *self._values.popitem()[0])

    def _address(self, owner: Any) -> str:
        """Where the child finds a library's module or class. Empty for all else."""
        if handle_of(owner) or not (type(owner) is ModuleType or isinstance(owner, type)):
            return ""
        home = owner.__module__ if isinstance(owner, type) else owner.__name__
        if home in ("sys", "__main__") or str(getattr(sys.modules.get(home), "__file__", "")).startswith(self._course):
            return ""
        return f"{home}:{owner.__qualname__}" if isinstance(owner, type) else home
