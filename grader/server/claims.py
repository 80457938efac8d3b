"""Which marker has which answer open, so that two are not given the same one."""

import threading
from collections.abc import Hashable, Iterable
from time import monotonic
from typing import NamedTuple, TypeVar

CLAIM_SECONDS = 15 * 60  # then it is taken to have been left
T = TypeVar("T", bound=Hashable)


class _Claim(NamedTuple):
    answer: Hashable
    name: str
    expires: float


class Claims:
    """Each marker holds one answer at a time."""

    def __init__(self) -> None:
        self._by_marker: dict[str, _Claim] = {}
        self._lock = threading.RLock()

    def take_first(self, answers: Iterable[T], marker: str, name: str) -> T | None:
        """The first that nobody else holds."""
        with self._lock:
            held = self._held_by_others(marker)
            self._by_marker.pop(marker, None)
            for answer in answers:
                if answer not in held:
                    self._by_marker[marker] = _Claim(answer, name, monotonic() + CLAIM_SECONDS)
                    return answer
        return None

    def take(self, answer: Hashable, marker: str, name: str) -> str:
        """If someone else holds it, their name."""
        with self._lock:
            return "" if self.take_first([answer], marker, name) else self._held_by_others(marker).get(answer, "")

    def _held_by_others(self, marker: str) -> dict[Hashable, str]:
        self._by_marker = {who: claim for who, claim in self._by_marker.items() if claim.expires > monotonic()}
        return {claim.answer: claim.name for who, claim in self._by_marker.items() if who != marker}
