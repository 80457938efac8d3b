"""Two ways to start a child: fork it from a warm template, or spawn it where there is no safe fork."""

import gc
import os
import subprocess
import sys
import warnings
from typing import Protocol

import msgspec

from grader.sandbox.channel import Channel, start_with_channel, take_over_standard_streams
from grader.sandbox.child.start import Orders, become_child
from grader.sandbox.confinement import choose
from grader.sandbox.confinement.access import Access
from grader.sandbox.host.templates import start_templates
from grader.sandbox.preload import preload
from grader.sandbox.seeding import replace_entropy


class Launcher(Protocol):
    def launch(self, orders: Orders) -> tuple[Channel, int]:
        """A channel to a new child, and its process id, which stays its own until the next launch."""


def start_launcher(access: Access, own: list[str], likely: list[list[str]], fork: bool) -> Launcher:
    """This process imports its `own` libraries. With `fork`, templates start on the `likely` ones of children."""
    replace_entropy()
    if fork:
        return start_templates(own, likely, choose.prepare(access))
    launcher = Spawner(access)
    preload(own)
    return launcher


class Spawner:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._environment = dict(os.environ)
        self._python = sys.executable
        if sys.platform == "win32":  # a virtual environment's python.exe only starts the real one, under another id
            self._python, self._environment["__PYVENV_LAUNCHER__"] = sys._base_executable, sys.executable
        self._last: subprocess.Popen[bytes] | None = None

    def launch(self, orders: Orders) -> tuple[Channel, int]:
        if self._last:
            self._last.wait()
        command = [self._python, "-P", "-m", __name__]
        self._last, channel = start_with_channel(command, self._environment)
        channel.send(msgspec.msgpack.encode((self._access, orders)))
        return channel, self._last.pid


def _become_spawned_child() -> None:
    """Take the steps that a forked child's ancestors took, in their order."""
    gc.disable()
    warnings.simplefilter("ignore")
    channel = take_over_standard_streams()
    access, orders = msgspec.msgpack.decode(channel.receive(), type=tuple[Access, Orders])
    replace_entropy()
    confinement = choose.prepare(access)
    preload(orders.libraries)
    gc.freeze()
    become_child(channel, orders, confinement, choose.own_size())


if __name__ == "__main__":
    _become_spawned_child()
