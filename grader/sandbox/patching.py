"""Replace attributes of modules and classes, and remember how to put them back."""

import os
from typing import Any

_ABSENT = object()


class Patcher:
    """A child's patches last until it exits, but a notebook's kernel that serves as one must get its own back."""

    def __init__(self) -> None:
        self._originals: dict[tuple[Any, str], Any] = {}

    def set(self, owner: Any, name: str, value: Any) -> None:
        self._originals.setdefault((owner, name), vars(owner).get(name, _ABSENT))
        setattr(owner, name, value)

    def undo(self) -> None:
        while self._originals:
            (owner, name), original = self._originals.popitem()
            if original is not _ABSENT:
                setattr(owner, name, original)
            elif name in vars(owner):
                delattr(owner, name)


def restore_environment(saved: dict[str, str]) -> None:
    for name in os.environ.keys() - saved.keys():
        del os.environ[name]
    os.environ.update(saved.items() - os.environ.items())
