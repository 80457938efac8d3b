"""Make chance repeatable, in the judge and in the child alike."""

import contextlib
import functools
import os
import random
import secrets
import sys
from collections.abc import Iterator
from typing import Any

_entropy = random.Random(1)  # stands in for the system's, when a generator is made without a seed
_seed, _set_state = random.Random.seed, random.setstate
_FIRST_STATE = random.Random(0).getstate()
_OTHER_SEEDERS = {"torch": "manual_seed", "polars": "set_random_seed"}


def replace_entropy() -> None:
    """Call it before NumPy is imported, which keeps the `secrets.randbits` that it finds."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed(self, _entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = random.random.__self__.seed  # type: ignore[attr-defined]
    secrets.randbits = _entropy.getrandbits  # type: ignore[assignment]
    _draw_tokens_from(_entropy)


def fix_tokens() -> None:
    """Seed `uuid4`, `secrets` and `os.urandom` once in a child's life: its code may rely on their never repeating."""
    _draw_tokens_from(source := random.Random(2))
    os.urandom = source.randbytes


def _draw_tokens_from(source: random.Random) -> None:
    for name in ("random", "getrandbits", "randbytes"):
        setattr(random.SystemRandom, name, staticmethod(getattr(source, name)))


def seed_everything() -> None:
    # States are set, as `seed` itself may be watched by the judge, or lost to a beginner's `np.random.seed = 1`.
    _seed(_entropy, 1)
    _set_state(_FIRST_STATE)
    if numpy_random := sys.modules.get("numpy.random"):
        with contextlib.suppress(ValueError):  # it was given another kind of generator
            numpy_random.set_state(_first_state_of(numpy_random))
    for library, seeder in _OTHER_SEEDERS.items():
        if seed := getattr(sys.modules.get(library), seeder, None):
            seed(0)


@functools.cache
def _first_state_of(numpy_random: Any) -> Any:
    entropy = _entropy.getstate()
    name, key, *position = numpy_random.RandomState(0).get_state()
    _entropy.setstate(entropy)  # NumPy draws even when it is given a seed
    return name, key.tolist(), *position  # a list is set ten times faster than an array


def random_state() -> object:
    """Equal before and after a call that drew nothing."""
    numpy_random = sys.modules.get("numpy.random")
    _, key, *position = numpy_random.get_state() if numpy_random else (None, b"")
    return _entropy.getstate(), random.getstate(), bytes(key), position


@contextlib.contextmanager
def fresh_random_state() -> Iterator[None]:
    """Seed afresh, and afterwards carry on as if nothing had been drawn."""
    numpy_random = sys.modules.get("numpy.random")
    entropy, standard, of_numpy = _entropy.getstate(), random.getstate(), numpy_random and numpy_random.get_state()
    seed_everything()
    try:
        yield
    finally:
        _entropy.setstate(entropy)
        random.setstate(standard)
        if numpy_random:
            numpy_random.set_state(of_numpy)
