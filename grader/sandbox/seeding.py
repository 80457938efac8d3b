"""Make chance repeatable, in the judge and in the child alike."""

import random
import sys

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
