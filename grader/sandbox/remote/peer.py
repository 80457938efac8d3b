"""One end of the conversation between the judge and a child. Either end may ask, also while answering."""

import sys
import threading
from typing import Any

import msgspec

from grader.sandbox.channel import Channel
from grader.sandbox.remote.objects import ObjectTable
from grader.sandbox.remote.operations import OPERATIONS
from grader.sandbox.remote.proxy import Handle
from grader.sandbox.wire.codec import CHANGED, Decoder, Encoder, Place
from grader.sandbox.wire.shared_values import SharedValues


class Message(msgspec.Struct, array_like=True):
    kind: str  # "ask", "return", "raise" or "notice"
    events: list[list[Any]]  # what happened on the side, such as printed text; plain msgpack
    changes: list[Any]  # nodes of linked containers that changed in place
    body: list[Any]  # nodes: (operation, target, args, kwargs) in an "ask", else one value
    released: list[int] = []  # links that the sender no longer holds


_FRAMES_PER_EXCHANGE, _FRAMES_PER_LEVEL, _MOST_NESTED = 12, 4, 500
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Message).decode


class _more_stack:
    """The wire's own frames must not use up the recursion limit of the code on either side."""

    __slots__ = ("_frames",)

    def __init__(self, frames: int) -> None:
        self._frames = frames

    def __enter__(self) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() + self._frames)

    def __exit__(self, *error: object) -> None:
        try:  # noqa: SIM105 (`suppress` would be a twentieth of a call's cost)
            sys.setrecursionlimit(sys.getrecursionlimit() - self._frames)
        except (RecursionError, ValueError):  # the limit was lowered meanwhile
            pass


class Peer:
    most_bytes: int | None = None

    def __init__(self, channel: Channel, shared: SharedValues, objects: ObjectTable, depth: int) -> None:
        self.channel, self.shared, self.objects, self.depth = channel, shared, objects, depth
        self.lock = threading.RLock()
        self._asking = self._answering = 0  # requests in progress: this side's, and the other's
        self.events: list[list[Any]] = []
        self.sent_changes = False

    def refuse(self, handle: Handle) -> Any:
        raise NotImplementedError

    def expect_to_drain(self, handle: Handle) -> None:
        """All of this iterator's items are about to be taken."""

    def stands_for(self, proxy: Any, own: Any) -> bool:
        """Whether the proxy is the other side's copy of a function or marker that a public module holds."""
        return False

    def on_event(self, event: list[Any]) -> None:
        raise NotImplementedError

    def perform(self, operation: str, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return OPERATIONS[operation](target, *args, **kwargs)

    def exchange(self, place: Place, operation: str, target: Any, args: Any, kwargs: Any) -> tuple[str, Any]:
        """Ask, answer whatever is asked back meanwhile, and give ("return" or "raise", value)."""
        with self.lock, _more_stack(_FRAMES_PER_EXCHANGE if self._asking < _MOST_NESTED else 0):
            self._asking += 1
            try:
                self.send("ask", [operation, target, tuple(args), tuple(kwargs.items()) if kwargs else ()])
                while True:
                    kind, body = self.receive(place)
                    if kind == "ask":
                        self.answer(body)
                    elif kind != "notice":
                        return kind, body[0]
            finally:
                self._asking -= 1

    def answer(self, request: list[Any]) -> None:
        """The request is used up, so that whatever still holds its arguments has really kept them."""
        self._answering += 1
        try:
            kind, body = "return", [self.perform(request[0], request[1], request[2], dict(request[3]))]
        except BaseException as error:
            kind, body = "raise", [self.caught(error)]
        request.clear()
        with self.lock:
            self._answering -= 1
            self.send(kind, body)

    def caught(self, error: BaseException) -> BaseException:
        return error

    def send(self, kind: str, body: list[Any]) -> None:
        encoder = Encoder(self.shared, self.objects)
        is_outermost = self._asking == (1 if kind == "ask" else 0) and not self._answering
        with _more_stack(_FRAMES_PER_LEVEL * self.depth):
            released = self.shared.release() if is_outermost and kind == "ask" else []
            changes = [encoder.encode_change(value, self.depth) for value in self.shared.changed(is_outermost)]
            self.sent_changes = bool(changes)
            changes += self.objects.changes(encoder, self.depth, self.shared.quick_scan) if is_outermost else []
            nodes = [encoder.encode(value, self.depth) for value in body]
            if is_outermost and kind != "ask":
                body.clear()
                released = self.shared.release()
                self.shared.end_request()
            events, self.events = self.events, []
            self.channel.send(_encode(Message(kind, events, changes, nodes, released)))

    def notify(self, *event: Any) -> None:
        """Tell the other side now, in case no reply ever follows."""
        self.channel.send(_encode(Message("notice", [list(event)], [], [])))

    def receive(self, place: Place) -> tuple[str, list[Any]]:
        frame = self.channel.receive(self.most_bytes)
        with _more_stack(_FRAMES_PER_LEVEL * self.depth):
            return self._read(_decode(frame), place)

    def _read(self, message: Message, place: Place) -> tuple[str, list[Any]]:
        for event in message.events:
            self.on_event(event)
        if len(message.body) != {"ask": 4, "return": 1, "raise": 1, "notice": 0}[message.kind]:
            raise ValueError("a message of the wrong length")
        decoder = Decoder(self.shared, self.objects)
        for node in message.changes:
            decoder.decode(node, (*place, CHANGED), self.depth)
        place = place if message.kind == "return" else (*place, message.kind)
        body = [decoder.decode(node, place, self.depth) for node in message.body]
        self.shared.forget(message.released)
        return message.kind, body
