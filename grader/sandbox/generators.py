"""The state of the two global random generators, as bytes that can cross the wire."""

import contextlib
import importlib
import random
import struct
import sys
from collections.abc import Iterator

MODULES = ("random", "numpy.random")
_LAYOUT = struct.Struct("625I?d")  # the words, the position among them, and any normal value that is held over


def states() -> dict[str, bytes]:
    _, words, held = random.getstate()
    found = {"random": _LAYOUT.pack(*words, held is not None, held or 0)}
    if (numpy_random := sys.modules.get("numpy.random")) and hasattr(numpy_random, "get_state"):
        state = numpy_random.get_state(legacy=False)
        if state["bit_generator"] == "MT19937":
            words = *state["state"]["key"].tolist(), state["state"]["pos"]
            found["numpy.random"] = _LAYOUT.pack(*words, state["has_gauss"], state["gauss"])
    return found


def set_state(module: str, state: bytes) -> None:
    *words, position, has_held, held = _LAYOUT.unpack(state)
    if module == "random":
        random.setstate((3, (*words, position), held if has_held else None))
    else:
        importlib.import_module(module).set_state(("MT19937", words, min(position, len(words)), has_held, held))


def state_from_seed(seed: bytes) -> bytes:
    """The seed is hashed, so it cannot steer the draws."""
    return _LAYOUT.pack(*random.Random(seed).getstate()[1], False, 0)


@contextlib.contextmanager
def kept() -> Iterator[None]:
    before = states()
    yield
    for module, state in before.items():
        set_state(module, state)


class StateReports:
    """Tells the judge of each draw, so that a test's own draws can follow on."""

    def __init__(self) -> None:
        self._known: dict[str, bytes] = {}

    def events(self) -> list[list[object]]:
        before, self._known = self._known, states()
        return [["drew", module, state] for module, state in self._known.items() if state != before.get(module)]
