"""One child for several runs of one person's code, reset between them. A score comes only from a child's first run."""

import contextlib
import os
from pathlib import Path

import msgspec
import psutil
from msgspec.structs import replace

from grader.sandbox.channel import BorrowedChannel, Channel, Closed, TooLarge, TurnOver
from grader.sandbox.host.connection import Connection
from grader.sandbox.host.launchers import Launcher
from grader.sandbox.host.meter import Allowance
from grader.sandbox.host.scratch import Layout, remove_tree
from grader.sandbox.messages import ChildConfig

_MOST_NOTICES = 1000


class SharedChild(Launcher):
    def __init__(self, launcher: Launcher, layout: Layout, *, is_trusted: bool) -> None:
        """One that is not trusted is held still between its runs, when no limit is watched."""
        self._launcher, self.layout = launcher, layout
        self._is_held = not is_trusted and os.name == "posix"
        self._child: tuple[Channel, psutil.Process] | None = None
        self._libraries: list[str] = []
        self._root: Path | None = None  # the scratch folder that the child is confined to

    def emptied_root(self, libraries: list[str]) -> Path | None:
        """Where the next scratch folder must be, unless a new child is needed."""
        if self._child and self._root:
            fits = self._launcher.spawns or libraries == self._libraries  # a template has imported them already
            if not (fits and self._root.is_dir() and _is_alive(self._child[1])):
                self.end()
        return self._root

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        config, self._root = replace(config, is_shared=True), Path(config.scratch)
        try:
            if self._child:
                if self._is_held:
                    self._child[1].resume()
                self._child[0].send(msgspec.msgpack.encode(config))
            else:
                channel, pid = self._launcher.launch(config)
                self._child, self._libraries = (channel, psutil.Process(pid)), config.libraries
        except psutil.Error:
            raise Closed from None
        return BorrowedChannel(self._child[0]), self._child[1].pid

    def release(self, connection: Connection) -> None:
        """Have the child forget this file, under the time limit of a call. Closing the connection then spares it."""
        meter = connection.meter
        meter.call.reset(Allowance(meter.limits.cpu_seconds, meter.limits.wall))
        meter.in_call, is_reset = True, False
        try:
            if connection.ready and not connection.ended:
                connection.channel.send(b"")
                for _ in range(_MOST_NOTICES):
                    connection.channel.receive(connection.most_bytes)
        except (Closed, TooLarge) as closed:
            is_reset = isinstance(closed, TurnOver) and not connection.ended
        meter.in_call, meter.pid = False, 0
        if is_reset and self._is_held and self._child:
            with contextlib.suppress(psutil.Error):
                self._child[1].suspend()
        if not (is_reset and connection.scratch.empty()):
            self.end()

    def end(self) -> None:
        if self._child:
            channel, process = self._child
            with contextlib.suppress(psutil.Error):
                process.kill()
                if os.name == "nt":  # it deletes no folder while a process is at work in it
                    process.wait()
            channel.close()
        if self._root:
            remove_tree(self._root)
        self._child = self._root = None


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
