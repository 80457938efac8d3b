"""The child's objects, among them the copies of library objects that the judge sends as pickles."""

import pickle
from typing import Any

from grader.sandbox.remote.objects import ObjectTable
from grader.sandbox.remote.proxy import Asker
from grader.sandbox.wire.codec import Decoder, Encoder, Place


class ChildObjects(ObjectTable):
    def __init__(self, peer: Asker) -> None:
        super().__init__(peer, lambda place: True)
        self._unpickled: dict[int, tuple[Any, bytes]] = {}
        self._as_received: dict[int, bytes] = {}
        self._just_received: dict[int, Any] = {}

    def from_node(self, node: list[Any], decoder: Decoder, place: Place, depth: int) -> Any:
        if node[0] != "pickle":
            return super().from_node(node, decoder, place, depth)
        _, number, data = node
        if number not in self._unpickled or self._unpickled[number][1] != data:
            value = pickle.loads(data)
            self._unpickled[number] = value, data
            self.copies[id(value)] = value, number
            self._as_received[id(value)] = pickle.dumps(value)
        value = self._just_received[number] = self._unpickled[number][0]
        return value

    def to_node(self, value: Any, encoder: Encoder, depth: int) -> Any:
        self._has_changed(value)
        return super().to_node(value, encoder, depth)

    def changes(self, encoder: Encoder, depth: int) -> list[Any]:
        nodes = super().changes(encoder, depth)
        while self._just_received:
            number, value = self._just_received.popitem()
            # An object without a `__dict__`, such as a random generator, lives on here from call to call.
            if hasattr(value, "__dict__") and not isinstance(value, type) and self._has_changed(value):
                nodes.append(["changed copy", number, encoder.encode(value, depth)])
                del self._unpickled[number]
        return nodes

    def _has_changed(self, value: Any) -> bool:
        """Once it has, a copy is the child's own object."""
        if id(value) not in self._as_received:
            return False
        try:
            if pickle.dumps(value) == self._as_received[id(value)]:
                return False
        except Exception:
            pass
        del self._as_received[id(value)], self.copies[id(value)]
        return True
