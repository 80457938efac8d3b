"""Plain data as bytes, outside any conversation. Equal data packs to equal bytes, which pickles do not."""

from collections.abc import Callable
from typing import Any, NoReturn

import msgspec

from grader.sandbox.wire.codec import Decoder, Encoder, Place, TooDeep
from grader.sandbox.wire.shared_values import SharedValues
from grader.sandbox.wire.values import NotData

_DEPTH = 50


class _NoObjects:
    has_secrets = False

    def to_node(self, *args: Any) -> NoReturn:
        raise NotData

    from_node = to_node

    def __init__(self) -> None:
        self.is_open: Callable[[Place], bool] = lambda place: True

    def stands_in(self, value: Any) -> bool:
        return False


def pack(value: Any) -> bytes | None:
    """None unless it is data through and through."""
    try:
        return msgspec.msgpack.encode(Encoder(SharedValues(1), _NoObjects()).encode(value, _DEPTH))
    except (NotData, TooDeep):
        return None


def unpack(packed: bytes) -> Any:
    return Decoder(SharedValues(2), _NoObjects()).decode(msgspec.msgpack.decode(packed), (), _DEPTH)
