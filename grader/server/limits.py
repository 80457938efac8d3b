"""How much one person may ask of the server."""

import math
import threading
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import monotonic

from grader.server.refusal import Refusal
from grader.submissions.tree import MB

MAX_UPLOAD = 25 * MB
MAX_SIGN_IN = 4096  # bytes: all that is read from someone who has shown no token
UPLOAD_SECONDS = 300
MAX_WAITING = 10  # of one student's submissions, to be graded
_MAX_AT_ONCE = 8
_MAX_KEYS = 100_000


class RateLimit:
    """`amount` for each key, which refills evenly over `seconds`."""

    def __init__(self, amount: float, seconds: float, limit: str) -> None:
        self._amount, self._seconds, self._limit = amount, seconds, limit
        self._full_at: dict[Hashable, float] = {}
        self._lock = threading.Lock()

    def spend(self, key: Hashable, cost: float = 1) -> None:
        with self._lock:
            now = monotonic()
            owed = max(self._full_at.get(key, now) - now, 0) + self._seconds * cost / self._amount
            if owed > self._seconds:
                wait = math.ceil(owed - self._seconds)
                raise Refusal(429, f"You are past the limit of {self._limit}. Try again in {wait} s.", wait)
            if len(self._full_at) >= _MAX_KEYS:
                self._full_at.clear()
            self._full_at[key] = now + owed


class RateLimits:
    """A class often shares one address, so only wrong tokens are counted by address."""

    def __init__(self) -> None:
        self.wrong_tokens = RateLimit(30, 60, "30 wrong tokens a minute")
        self.requests = RateLimit(600, 60, "600 requests a minute")
        self.submissions = RateLimit(30, 60, "30 submissions a minute")
        self.stored_bytes = RateLimit(200 * MB, 24 * 3600, "200 MB of work a day")
        self._at_once: Counter[str] = Counter()

    @contextmanager
    def serving(self, student: str) -> Iterator[None]:
        """Keeps one student from taking every thread. For the event loop only, so it needs no lock."""
        self.requests.spend(student)
        if self._at_once[student] >= _MAX_AT_ONCE:
            raise Refusal(429, f"You are past the limit of {_MAX_AT_ONCE} requests at once. Try again.", 1)
        self._at_once[student] += 1
        try:
            yield
        finally:
            self._at_once[student] -= 1
