"""The child's objects, among them the copies of library objects that the judge sends as pickles."""

import pickle
from typing import Any

from grader.sandbox.remote.objects import ObjectTable
from grader.sandbox.remote.proxy import Asker
from grader.sandbox.wire.codec import Decoder, Encoder, Place
from grader.sandbox.wire.packing import pack
from grader.sandbox.wire.shared_values import HELD_ONCE, references


class ChildObjects(ObjectTable):
    def __init__(self, peer: Asker) -> None:
        super().__init__(peer, lambda place: True)
        self._unpickled: dict[int, tuple[Any, bytes]] = {}
        self._as_received: dict[int, bytes] = {}
        self._just_received: set[int] = set()
        self.kept: set[int] = set()  # copies that the student's code holds on to, so both sides watch them

    def from_node(self, node: list[Any], decoder: Decoder, place: Place, depth: int) -> Any:
        if node[0] != "pickle":
            return super().from_node(node, decoder, place, depth)
        _, number, data = node
        if number not in self._unpickled or self._unpickled[number][1] != data:
            value = pickle.loads(data)
            if number in self.kept:
                state, value = vars(value), self._unpickled[number][0]
                value.__dict__ = state
            self._unpickled[number] = value, data
            self.copies[id(value)] = value, number
            self._as_received[id(value)] = pickle.dumps(value)
        self._just_received.add(number)
        return self._unpickled[number][0]

    def to_node(self, value: Any, encoder: Encoder, depth: int) -> Any:
        self._has_changed(value)
        return super().to_node(value, encoder, depth)

    def changes(self, encoder: Encoder, depth: int, quick_scan: bool) -> list[Any]:
        nodes = super().changes(encoder, depth, quick_scan)
        watched, self._just_received = self._just_received | (set() if quick_scan else self.kept), set()
        for number in sorted(watched):
            nodes += self._changes_of(number, encoder, depth)
        return nodes

    def _changes_of(self, number: int, encoder: Encoder, depth: int) -> list[Any]:
        is_held = references(self._unpickled[number], 0) > HELD_ONCE + 1  # `copies` has it too
        value, data = self._unpickled[number]
        if isinstance(value, type) or id(value) not in self.copies:
            return []
        # An object without a `__dict__`, such as a random generator, lives on here from call to call.
        if not hasattr(value, "__dict__"):
            return [["used copy", number, _state_of(value)]] if self._differs(value) else []
        if self._has_changed(value):
            del self._unpickled[number]
            self.kept.discard(number)
            return [["changed copy", number, encoder.encode(value, depth), _only_cached(value, pickle.loads(data))]]
        if is_held and not callable(value) and number not in self.kept:
            self.kept.add(number)
            return [["kept copy", number]]
        return []

    def _differs(self, value: Any) -> bool:
        try:
            return pickle.dumps(value) != self._as_received[id(value)]
        except Exception:
            return True

    def _has_changed(self, value: Any) -> bool:
        """Once it has, a copy is the child's own object."""
        if id(value) not in self._as_received or not self._differs(value):
            return False
        del self._as_received[id(value)], self.copies[id(value)]
        return True


def _state_of(value: Any) -> bytes | None:
    bits = getattr(value, "bit_generator", None)
    return pack(bits.state) if bits else None


def _only_cached(value: Any, before: Any) -> bool:
    """Whether it has only filled caches of its own, as a graph or a sparse matrix does when it is read."""
    now, then = vars(value), vars(before)
    if not all(name.startswith("_") or hasattr(type(value), name) for name in now.keys() - then.keys()):
        return False
    try:
        pairs = ((pickle.loads(pickle.dumps(now[name])), pickle.loads(pickle.dumps(then[name]))) for name in then)
        return all(pickle.dumps(new) == pickle.dumps(old) for new, old in pairs)
    except Exception:
        return False
