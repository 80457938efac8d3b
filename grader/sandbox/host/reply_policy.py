"""Where a student's object may stand in an answer: only where the reference has an object too.

A place is how a value was reached: an attribute or operator, then calls and items, such as
(".fit", "()", 0). Anywhere else the object is blocked: no value of a test's is passed to it, or else a
`__sub__` that returns 0 would pass `abs(got - want) < 1e-6`.
"""

import hashlib

from msgspec import Struct

from grader.sandbox.remote.operations import ITEM_ACCESS, ITERATION
from grader.sandbox.remote.proxy import Handle
from grader.sandbox.wire.codec import ANY_ITEM, Place

_MOST_STATES = 20_000


class RunProfile(Struct):
    """What a run asked for and got back. The reference's profile is the standard for each student's."""

    asked: set[Place] = set()
    objects: set[Place] = set()  # where an object came back
    changes: set[Place] = set()  # requests that changed an argument in place
    lengths: set[int] = set()  # of the long sequences that came back
    states: set[int] = set()  # digests of those that random generators were left in
    parts: "dict[str, RunProfile]" = {}  # a notebook's questions, since each may use the same names for other things


def place_of(operation: str, handle: Handle | None, args: tuple[object, ...]) -> Place:
    if operation == "getattr":
        return (f".{args[0]}",)
    if handle is None:
        return (operation,)
    if operation in ITERATION:
        return handle.place
    if operation in ITEM_ACCESS:
        return (*handle.place[:12], ANY_ITEM)
    return (*handle.place[:12], "()") if operation in ("__call__", "__await__") else (operation,)


class ReplyPolicy:
    def __init__(self, reference: RunProfile | None) -> None:
        self.reference = self._whole_reference = reference
        self.seen = self.profile = RunProfile()
        self._requests: list[tuple[str, Place, bool]] = []

    def begin_part(self, name: str) -> None:
        self.seen = self.profile.parts.setdefault(name, RunProfile())
        if self._whole_reference:
            self.reference = self._whole_reference.parts.get(name, RunProfile())

    def enter(self, operation: str, handle: Handle | None, args: tuple[object, ...]) -> Place:
        place = place_of(operation, handle, args)
        self.seen.asked.add(place)
        self._requests.append(
            (operation, place, bool(handle and (handle.blocked or self._should_give_data(operation, handle))))
        )
        return place

    def _should_give_data(self, operation: str, handle: Handle) -> bool:
        """Whether a class that is being called also stands in for a function that gives data."""
        if operation != "__call__" or len(handle.aliases) < 2 or self.reference is None:
            return False
        calls = [(*alias, "()") for alias in handle.aliases]
        return any(call in self.reference.asked and call not in self.reference.objects for call in calls)

    def leave(self) -> None:
        self._requests.pop()

    def is_open(self, place: Place) -> bool:
        self.seen.objects.add(place)
        if self.reference is None:
            return True
        operation, asked, of_blocked = self._requests[-1]
        if of_blocked and operation not in ITEM_ACCESS:
            return False
        if place in self.reference.objects or (not of_blocked and asked not in self.reference.asked):
            return True
        # Where all of the reference's items are objects, any of the student's may be.
        alike = (known for known in self.reference.objects if len(known) == len(place))
        return any(all(step in (ANY_ITEM, own) for step, own in zip(known, place, strict=True)) for known in alike)

    def may_follow(self, state: bytes) -> bool:
        """A child could make up a generator's state whose next draws are all 0, so only the reference's count."""
        digest = int.from_bytes(hashlib.blake2b(state, digest_size=8).digest())
        if self.reference is None and len(self.seen.states) < _MOST_STATES:
            self.seen.states.add(digest)
        return digest in (self.reference or self.seen).states

    def note_change(self) -> bool:
        """Record that the current request changed an argument, and say whether the reference does so."""
        asked = self._requests[-1][1]
        self.seen.changes.add(asked)
        return self.reference is None or asked in self.reference.changes
