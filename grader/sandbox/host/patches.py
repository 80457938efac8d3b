"""Notice what a test patches in libraries, so that the child can be patched alike."""

import builtins
import functools
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any

import pytest

# What is watched, with its unpatched value. These four are also set by plain assignment; `mock.patch` and
# `monkeypatch` add more as they go, but none of `sys`: printed text is replayed in the judge.
_originals: dict[tuple[types.ModuleType, str], Any] = dict.fromkeys(
    [(builtins, "input"), (builtins, "print"), (sys, "stdin"), (sys, "argv")]
)


def watch_patchers() -> None:
    """Call it before each test, since a suite may import `mock` at any time."""
    _wrap(pytest.MonkeyPatch, "setattr", lambda patcher: patcher._setattr[-1])
    if mock := sys.modules.get("unittest.mock"):
        _wrap(mock._patch, "__enter__", lambda patcher: (patcher.target, patcher.attribute, patcher.temp_original))


def _wrap(patcher_class: type, method_name: str, last_patch: Callable[[Any], tuple[Any, str, Any]]) -> None:
    method = getattr(patcher_class, method_name)
    if hasattr(method, "__wrapped__"):
        return

    @functools.wraps(method)
    def patch(patcher: Any, *args: Any, **kwargs: Any) -> Any:
        result = method(patcher, *args, **kwargs)
        target, name, original = last_patch(patcher)
        if type(target) is types.ModuleType and target is not sys:
            _originals.setdefault((target, name), original)
        return result

    setattr(patcher_class, method_name, patch)


class Patches:
    """What one child has been told. Make it when nothing is patched."""

    def __init__(self, secret_folder: str) -> None:
        self._secret_folder = secret_folder
        for key in list(_originals):
            if key[0] in (sys, builtins):
                _originals[key] = getattr(*key, None)
            else:
                del _originals[key]
        self._told: dict[tuple[types.ModuleType, str], Any] = {}

    def news(self) -> Iterator[tuple[Any, ...]]:
        """(module, name, replacement), or (module, name) where a patch was undone."""
        for key, original in list(_originals.items()):
            module, name = key
            value = vars(module).get(name)
            if value is not self._told.get(key, original):
                self._told[key] = value
                if not str(getattr(module, "__file__", "")).startswith(self._secret_folder):
                    yield (module.__name__, name) if value is original else (module.__name__, name, value)
