"""Length-prefixed frames over a pair of descriptors."""

import os
import subprocess
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


class Closed(Exception):
    """The other side is gone."""


class TurnOver(Closed):
    """The other side is done with this file, and lives on."""


class TooLarge(Exception):
    """A frame is over the size limit."""


class Channel:
    def __init__(self, read_fd: int, write_fd: int) -> None:
        self._reader = os.fdopen(read_fd, "rb")
        self._write_fd = write_fd
        self.traffic = 0  # bytes, both ways

    def send(self, frame: bytes) -> None:
        self.traffic += len(frame)
        rest = memoryview(len(frame).to_bytes(8) + frame)
        try:
            while rest:
                rest = rest[os.write(self._write_fd, rest) :]
        except OSError:
            raise Closed from None

    def receive(self, limit: int | None = None) -> bytes:
        size = int.from_bytes(self._read(8))
        if limit is not None and size > limit:
            raise TooLarge
        self.traffic += size
        return self._read(size)

    def _read(self, size: int) -> bytes:
        try:
            data = self._reader.read(size)
        except (OSError, ValueError):
            raise Closed from None
        if len(data) < size:
            raise Closed
        return data

    def close(self) -> None:
        if not self._reader.closed:
            self._reader.close()
            os.close(self._write_fd)
            self._write_fd = -1


def take_over_standard_streams() -> Channel:
    """Make standard input and output a channel, out of the way of anything that prints."""
    channel = Channel(os.dup(0), os.dup(1))
    silence(0, 1)
    return channel


def silence(*fds: int) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for fd in fds:
        os.dup2(null, fd)
    os.close(null)


def start_python(
    module: str, arguments: list[str], environment: dict[str, str], **options: Any
) -> tuple[subprocess.Popen[bytes], Channel]:
    """Its standard input and output are the other end of a channel."""
    python = sys.executable
    if sys.platform == "win32":  # a virtual environment's python.exe only starts the real one, under another id
        python, environment = sys._base_executable, {**environment, "__PYVENV_LAUNCHER__": python}
    command = [python, "-P", "-m", module, *arguments]
    (their_read, our_write), (our_read, their_write) = os.pipe(), os.pipe()
    process = subprocess.Popen(command, stdin=their_read, stdout=their_write, env=environment, **options)
    os.close(their_read)
    os.close(their_write)
    return process, Channel(our_read, our_write)


class BorrowedChannel(Channel):
    """One file's turn on the channel of a child that takes several. Closing it leaves that channel open."""

    def __init__(self, channel: Channel) -> None:
        self._channel: Channel | None = channel
        self.traffic = 0

    def send(self, frame: bytes) -> None:
        self.traffic += len(frame)
        self._open().send(frame)

    def receive(self, limit: int | None = None) -> bytes:
        """An empty frame ends the turn."""
        if not (frame := self._open().receive(limit)):
            self.close()
            raise TurnOver
        self.traffic += len(frame)
        return frame

    def _open(self) -> Channel:
        if self._channel is None:
            raise Closed
        return self._channel

    def close(self) -> None:
        self._channel = None


class KernelChannel(Channel):
    """Over a named socket or pipe: the judge and the kernel are both running before they meet."""

    def __init__(self, connection: "Connection") -> None:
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
