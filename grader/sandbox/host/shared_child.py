"""One spawned child for an exercise's reference and its author's mistakes. No student's code ever runs in it."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.sandbox.channel import BorrowedChannel, Channel, Closed, TurnOver
from grader.sandbox.host.connection import Connection
from grader.sandbox.host.launchers import Launcher
from grader.sandbox.host.meter import Allowance
from grader.sandbox.host.scratch import Layout, remove_tree
from grader.sandbox.host.spawner import SpawnedChild, Spawner
from grader.sandbox.messages import ChildConfig


class SharedChild(Launcher):
    spawner: Spawner

    def __init__(self, spawner: Spawner, layout: Layout) -> None:
        self.spawner, self.layout = spawner, layout
        self._child: SpawnedChild | None = None
        self._root: Path | None = None  # the scratch folder that the child is confined to

    def emptied_root(self) -> Path | None:
        """Where the next file's scratch folder must be, unless the child or its folder has gone meanwhile."""
        if self._child and self._root and (self._child.process.poll() is not None or not self._root.is_dir()):
            self.end()
        return self._root

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        child = self._child = self._child or self.spawner.take(config.libraries)
        self._root = Path(config.scratch)
        child.channel.send(msgspec.msgpack.encode(replace(config, is_shared=True)))
        return BorrowedChannel(child.channel), child.process.pid

    def release(self, connection: Connection) -> None:
        """Have the child forget this file, under the time limit of a call. Closing the connection then spares it."""
        meter = connection.meter
        meter.call.reset(Allowance(meter.limits.cpu_seconds, meter.limits.wall))
        meter.in_call, is_reset = True, False
        try:
            if connection.ready and not connection.ended:
                connection.channel.send(b"")
                while True:
                    connection.channel.receive()  # notices may come first
        except Closed as closed:
            is_reset = isinstance(closed, TurnOver) and not connection.ended
        meter.in_call, meter.pid = False, 0
        if not (is_reset and connection.scratch.empty()):
            self.end()

    def end(self) -> None:
        if self._child:
            self._child.end()
        if self._root:
            remove_tree(self._root)
        self._child = self._root = None
