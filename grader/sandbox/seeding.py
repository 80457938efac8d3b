"""Make chance repeatable, in the judge and in the child alike."""

import contextlib
import random
import sys
from collections.abc import Iterator

_entropy = random.Random()
_seed = random.seed


def seed_everything() -> None:
    # NumPy seeds a bare `default_rng()` through `secrets`, which draws on this function.
    random._urandom = _entropy.randbytes  # type: ignore[attr-defined]
    _entropy.seed(1)
    _seed(0)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.mtrand._rand.seed(0)


def state_of_chance() -> object:
    """Equal before and after a call that drew nothing."""
    numpy_random = sys.modules.get("numpy.random")
    _, key, *position = numpy_random.get_state() if numpy_random else (None, b"")
    return _entropy.getstate(), random.getstate(), bytes(key), position


@contextlib.contextmanager
def own_chance() -> Iterator[None]:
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
