"""Three ways to start a child: fork it from a template, spawn it where there is no safe fork, or use a kernel."""

import contextlib
import os
import socket
import subprocess
import sys
from typing import Protocol

import msgspec

from grader.sandbox.channel import Channel, KernelChannel, start_with_channel
from grader.sandbox.confinement import choose
from grader.sandbox.confinement.access import Access
from grader.sandbox.messages import ChildConfig
from grader.sandbox.seeding import replace_entropy
from grader.sandbox.template import tree
from grader.sandbox.template.preload import preload

_MOST_TEMPLATES = 12  # for each judge


class Launcher(Protocol):
    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        """A channel to a new child, and its process id, which stays its own until the next launch."""


def start_launcher(access: Access, own: list[str], likely: list[list[str]], fork: bool) -> Launcher:
    """This process imports its `own` libraries. With `fork`, templates start on the `likely` ones of children."""
    replace_entropy()
    if fork:
        return ForkLauncher(tree.start(own, likely, choose.prepare(access)))
    launcher = SpawnLauncher(access)
    preload(own)
    return launcher


class ForkLauncher:
    def __init__(self, root: socket.socket) -> None:
        self._root = root
        self._templates: dict[tuple[str, ...], socket.socket] = {}  # the last used comes last
        self.core: int | None = None

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        try:
            return self._launch(config)
        except OSError:  # the template was ended from outside, and is made anew
            return self._launch(config)

    def _launch(self, config: ChildConfig) -> tuple[Channel, int]:
        key = tuple(config.libraries)
        template = self._templates.pop(key, None) or self._new_template(config.libraries)
        ours, theirs = socket.socketpair()
        with ours, theirs, contextlib.ExitStack() as on_error:
            on_error.callback(template.close)
            tree.send(template, config, [theirs.fileno()])
            if not (pid := int(template.recv(32) or 0)):
                raise OSError(f"it ended while importing {', '.join(key) or 'the grader'}")
            on_error.pop_all()
            self._templates[key] = template
            return Channel(os.dup(ours.fileno()), os.dup(ours.fileno())), pid

    def _new_template(self, libraries: list[str]) -> socket.socket:
        if len(self._templates) >= _MOST_TEMPLATES:
            self._templates.pop(next(iter(self._templates))).close()
        ours, theirs = tree.socket_pair()
        with theirs:
            tree.send(self._root, tree.TemplateRequest(libraries, self.core), [theirs.fileno()])
        return ours


class SpawnLauncher:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._environment = dict(os.environ)
        self._python = sys.executable
        if sys.platform == "win32":  # a virtual environment's python.exe only starts the real one, under another id
            self._python, self._environment["__PYVENV_LAUNCHER__"] = sys._base_executable, sys.executable
        self._last: subprocess.Popen[bytes] | None = None

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        if self._last:
            self._last.wait()
        command = [self._python, "-P", "-m", "grader.sandbox.template.spawned"]
        self._last, channel = start_with_channel(command, self._environment)
        channel.send(msgspec.msgpack.encode((self._access, config)))
        return channel, self._last.pid


class KernelLauncher:
    """A notebook's kernel holds the student's values already, so it serves as the child."""

    def __init__(self, address: str) -> None:
        self._address = address

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        """The process id is never the kernel's own, since the judge ends that process."""
        from multiprocessing.connection import Client  # only a notebook pays for this import

        channel = KernelChannel(Client(self._address))
        channel.send(msgspec.msgpack.encode(config))
        return channel, int(channel.receive())
