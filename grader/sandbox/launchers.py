"""Two ways to start a child: fork it from a warm template, or spawn it where there is no safe fork."""

import contextlib
import gc
import os
import signal
import socket
import subprocess
import sys
import traceback
from typing import NoReturn, Protocol

import msgspec

from grader.sandbox.channel import Channel, silence, start_with_channel
from grader.sandbox.child.start import Orders, become_child
from grader.sandbox.confinement import choose
from grader.sandbox.confinement.access import Access
from grader.sandbox.preload import preload


class Launcher(Protocol):
    def launch(self, orders: Orders) -> tuple[Channel, int]:
        """A channel to a new child, and its process id, which stays its own until the next launch."""

    def close(self) -> None: ...


def keep_to(core: int | None) -> None:
    if core is not None:
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, {core})


class Template:
    """The judge's end of a process that only ever forks."""

    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection

    def launch(self, orders: Orders) -> tuple[Channel, int]:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(self._socket, [msgspec.msgpack.encode(orders)], [theirs.fileno()])
            pid = int(self._socket.recv(32) or 0)
            if not pid:
                raise OSError("the template process has ended")
            return Channel(os.dup(ours.fileno()), os.dup(ours.fileno())), pid

    def close(self) -> None:
        self._socket.close()


def start_templates(libraries: list[str], access: Access, cores: list[int | None]) -> list[Template]:
    """Call it before reading any secret: children inherit this memory. It does not wait for the imports."""
    pairs = [socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET) for _ in cores]
    if os.fork() == 0:
        try:
            preload(libraries)
            confinement = choose.prepare(access)
            gc.freeze()
            number = fork_into(len(cores))
            keep_to(cores[number])
            _fork_on_request(pairs[number][1], confinement)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    for _, theirs in pairs:
        theirs.close()
    return [Template(ours) for ours, _ in pairs]


def fork_into(count: int) -> int:
    """Become `count` processes, and tell each its number."""
    return next((number for number in range(1, count) if os.fork() == 0), 0)


def _fork_on_request(judge: socket.socket, confinement: choose.Confinement) -> NoReturn:
    try:
        _close_all_but(judge.fileno())
        size = choose.own_size()
        decode = msgspec.msgpack.Decoder(Orders).decode
        pid = 0
        while True:
            message, fds, _, _ = socket.recv_fds(judge, 65536, 1)
            if not message:
                break
            with contextlib.suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            if (pid := os.fork()) == 0:
                judge.close()
                become_child(Channel(fds[0], os.dup(fds[0])), decode(message), confinement, size)
            os.close(fds[0])
            judge.send(b"%d" % pid)
        if pid:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
    finally:
        os._exit(0)


def _close_all_but(fd: int) -> None:
    # Pointed at nothing, not closed: a library's file object would later close whatever took its number.
    held = {int(name) for name in os.listdir("/proc/self/fd")} - {2, fd}
    silence(*(number for number in held if os.path.exists(f"/proc/self/fd/{number}")))


class Spawner:
    def __init__(self, packages: list[str], access: Access) -> None:
        self._packages, self._access = packages, access
        self._environment = dict(os.environ)
        self._python = sys.executable
        if sys.platform == "win32":  # a virtual environment's python.exe only starts the real one, under another id
            self._python, self._environment["__PYVENV_LAUNCHER__"] = sys._base_executable, sys.executable
        self._last: subprocess.Popen[bytes] | None = None

    def launch(self, orders: Orders) -> tuple[Channel, int]:
        if self._last:
            self._last.wait()
        command = [self._python, "-P", "-m", "grader.sandbox.child.start"]
        self._last, channel = start_with_channel(command, self._environment)
        channel.send(msgspec.msgpack.encode((self._packages, self._access, orders)))
        return channel, self._last.pid

    def close(self) -> None:
        pass
