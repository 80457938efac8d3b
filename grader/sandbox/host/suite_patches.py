"""Record what a test patches and seeds in libraries, so that the same can be done in the child."""

import builtins
import functools
import pickle
import random
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any

import pytest

from grader.sandbox import internals

Attribute = tuple[types.ModuleType, str]
# Tests also set these by plain assignment, so they are always watched.
_ALWAYS_WATCHED: list[Attribute] = [(builtins, "input"), (builtins, "print"), (sys, "stdin"), (sys, "argv")]


def _state_of(module: str) -> Any:
    return random.getstate() if module == "random" else sys.modules[module].get_state()


class PatchRecorder:
    def __init__(self) -> None:
        self.originals: dict[Attribute, Any] = dict.fromkeys(_ALWAYS_WATCHED)
        self.seed_calls: list[tuple[Any, ...]] = []  # (module, "seed", *arguments), not yet sent to the child
        self._seeded: dict[str, bytes] = {}  # by module, its state when the child was last given the same

    def reset(self) -> None:
        """Call it when nothing is patched."""
        self.originals = {key: getattr(*key, None) for key in self.originals if key[0] in (sys, builtins)}

    def start_test(self) -> None:
        """A suite may import `mock` or NumPy at any time, so look for them before each test."""
        self._record_patches(pytest.MonkeyPatch, "setattr", internals.last_monkeypatch)
        if mock := sys.modules.get("unittest.mock"):
            self._record_patches(internals.mock_patcher_class(mock), "__enter__", internals.last_mock_patch)
        self.seed_calls.clear()
        self._seeded.clear()
        for name in ("random", "numpy.random"):
            module = sys.modules.get(name)
            if module and not hasattr(module.seed, "is_recorded"):
                vars(module)["seed"] = self._recording_seeds(name, module.seed)

    def share_state(self, module: str, is_in_step: bool) -> None:
        """Have the child follow a generator from now on. Unless it `is_in_step`, it is sent the state as it is now."""
        self._seeded[module] = pickle.dumps(_state_of(module)) if is_in_step else b""

    def new_states(self) -> Iterator[tuple[Any, ...]]:
        """A test may seed, draw, and then call code that draws what comes next."""
        for module, before in self._seeded.items():
            if (now := pickle.dumps(state := _state_of(module))) != before:
                self._seeded[module] = now
                yield module, "setstate" if module == "random" else "set_state", state

    def _record_patches(self, owner: type, name: str, last_patch: Callable[[Any], tuple[Any, str, Any]]) -> None:
        method = getattr(owner, name)
        if hasattr(method, "__wrapped__"):
            return

        @functools.wraps(method)
        def patch(patcher: Any, *args: Any, **kwargs: Any) -> Any:
            result = method(patcher, *args, **kwargs)
            target, attribute, original = last_patch(patcher)
            # Patches of `sys.stdout` stay here, since printed text is replayed in the judge.
            if type(target) is types.ModuleType and target is not sys:
                self.originals.setdefault((target, attribute), original)
            return result

        setattr(owner, name, patch)

    def _recording_seeds(self, module: str, seed: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(seed)
        def record(*args: Any, **kwargs: Any) -> None:
            self.seed_calls = [earlier for earlier in self.seed_calls if earlier[0] != module]
            self.seed_calls.append((module, "seed", *args, *kwargs.values()))
            seed(*args, **kwargs)
            self._seeded[module] = pickle.dumps(_state_of(module))

        vars(record)["is_recorded"] = True
        return record


recorder = PatchRecorder()  # one for the process, as the functions that it wraps are


class SentPatches:
    """The patches that one child has been sent. Make it when nothing is patched."""

    def __init__(self, secret_folder: str) -> None:
        recorder.reset()
        self._secret_folder = secret_folder
        self._sent: dict[Attribute, Any] = {}

    def updates(self) -> Iterator[tuple[Any, ...]]:
        """(module, name, replacement), or (module, name) where a patch was undone."""
        for key, original in list(recorder.originals.items()):
            module, name = key
            value = vars(module).get(name)
            if value is not self._sent.get(key, original):
                self._sent[key] = value
                if not str(getattr(module, "__file__", "")).startswith(self._secret_folder):
                    yield (module.__name__, name) if value is original else (module.__name__, name, value)
