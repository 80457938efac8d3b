"""A third way to start a child: ask a notebook's kernel, which holds the student's values already, to play it."""

from multiprocessing.connection import Client, Connection

import msgspec

from grader.sandbox.channel import Channel, Closed, TooLarge
from grader.sandbox.child.start import Orders


class KernelChannel(Channel):
    """Over a named socket or pipe: the judge and the kernel are both running before they meet."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def send(self, frame: bytes) -> None:
        try:
            self._connection.send_bytes(frame)
        except OSError:
            raise Closed from None

    def receive(self, limit: int | None = None) -> bytes:
        try:
            frame = self._connection.recv_bytes()
        except (OSError, EOFError):
            raise Closed from None
        if limit is not None and len(frame) > limit:
            raise TooLarge
        return frame

    def close(self) -> None:
        self._connection.close()


class KernelLauncher:
    def __init__(self, address: str) -> None:
        self._address = address

    def launch(self, orders: Orders) -> tuple[Channel, int]:
        """The process id is never the kernel's own, since the judge ends that process."""
        channel = KernelChannel(Client(self._address))
        channel.send(msgspec.msgpack.encode(orders))
        return channel, int(channel.receive())

    def close(self) -> None:
        pass
