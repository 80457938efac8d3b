"""Three ways to start a child: fork it from a template, spawn it where there is no safe fork, or use a kernel."""

import contextlib
import os
import select
import socket
from collections.abc import Iterator
from time import monotonic

import msgspec
from msgspec.structs import replace

from grader.sandbox.channel import Channel, Closed, KernelChannel
from grader.sandbox.confinement import choose
from grader.sandbox.confinement.access import Access
from grader.sandbox.forking import Forking
from grader.sandbox.host.spawner import SpawnedChild, Spawner
from grader.sandbox.messages import ChildConfig
from grader.sandbox.seeding import replace_entropy
from grader.sandbox.template import tree
from grader.sandbox.template.preload import preload

_MOST_TEMPLATES = 12  # for each judge
_MOST_SECONDS_IN_TRANSIT = 10
_BACK_TO_BACK_SECONDS = 0.1


class Launcher:
    spawns = False  # whether each child costs a new Python

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        """A channel to a new child, and its process id, which stays its own until the next launch."""
        raise NotImplementedError

    def waiting(self) -> contextlib.AbstractContextManager[None]:
        """The judge has nothing to do meanwhile."""
        return contextlib.nullcontext()

    def trying_again(self) -> contextlib.AbstractContextManager[None]:
        """Meanwhile, children repeat a run that the machine may have spoilt."""
        return contextlib.nullcontext()


def start_launcher(access: Access, own: list[str], likely: list[list[str]], forking: Forking) -> Launcher:
    """This process imports its `own` libraries, while templates or spare children start on the `likely` ones."""
    replace_entropy()
    if forking == "never":
        launcher = SpawnLauncher(Spawner(access, likely))
        preload(own)
        return launcher
    forks = ForkLauncher(tree.start(own, likely, choose.prepare(access)))
    return forks if forking == "always" else CautiousLauncher(forks, SpawnLauncher(Spawner(access, [])))


class ForkLauncher(Launcher):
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
            if not (pid := tree.receive_number(template)):
                raise OSError(f"it ended while importing {', '.join(key) or 'the grader'}")
            on_error.pop_all()
            self._templates[key] = template
            return Channel(os.dup(ours.fileno()), os.dup(ours.fileno())), pid

    def _new_template(self, libraries: list[str]) -> socket.socket:
        if len(self._templates) >= _MOST_TEMPLATES:
            self._templates.pop(next(iter(self._templates))).close()
        ours, theirs = socket.socketpair()
        with theirs:
            tree.send(self._root, tree.TemplateRequest(libraries, self.core), [theirs.fileno()])
            # macOS may discard a socket that is on its way and open nowhere else.
            select.select([ours], [], [], _MOST_SECONDS_IN_TRANSIT)
        tree.receive_number(ours)
        return ours


class SpawnLauncher(Launcher):
    spawns = True

    def __init__(self, spawner: Spawner) -> None:
        self._spawner = spawner
        self._launched: list[SpawnedChild] = []  # the last, and those before it that have yet to end
        self._is_in_a_batch = False

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        child = self._spawner.take(config.libraries)
        self._launched = [*(earlier for earlier in self._launched if earlier.process.poll() is None), child]
        if self._is_in_a_batch:
            self._spawner.keep_spare_if_room(config.libraries)
        child.channel.send(msgspec.msgpack.encode(config))
        return child.channel, child.process.pid

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        """The next child starts only now, so that it takes no core from a check that someone waits for."""
        if self._launched and not self._is_in_a_batch:
            self._spawner.keep_spares(self._launched[-1].libraries)
        began = monotonic()
        yield
        self._is_in_a_batch = bool(self._launched) and monotonic() - began < _BACK_TO_BACK_SECONDS


class CautiousLauncher(Launcher):
    """For macOS, where some of the system's libraries crash in a process that was forked."""

    def __init__(self, forking: ForkLauncher, spawning: SpawnLauncher) -> None:
        self._forking, self._spawning = forking, spawning
        self._works_forked: dict[tuple[str, ...], bool] = {}
        self._is_trying_again = False

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        key = tuple(config.libraries)
        if key not in self._works_forked:
            self._works_forked[key] = self._passes_trial(config)
        self.spawns = not self._works_forked[key]
        if self._works_forked[key] and not self._is_trying_again:
            with contextlib.suppress(OSError):
                return self._forking.launch(config)
        return self._spawning.launch(config)

    def _passes_trial(self, config: ChildConfig) -> bool:
        try:
            with contextlib.closing(self._forking.launch(replace(config, is_trial=True))[0]) as channel:
                return not channel.receive()
        except (OSError, Closed):
            return False

    def waiting(self) -> contextlib.AbstractContextManager[None]:
        return self._spawning.waiting() if self.spawns else contextlib.nullcontext()

    @contextlib.contextmanager
    def trying_again(self) -> Iterator[None]:
        self._is_trying_again = True
        try:
            yield
        finally:
            self._is_trying_again = False


class KernelLauncher(Launcher):
    """A notebook's kernel holds the student's values already, so it serves as the child."""

    def __init__(self, address: str) -> None:
        self._address = address

    def launch(self, config: ChildConfig) -> tuple[Channel, int]:
        """The process id is never the kernel's own, since the judge ends that process."""
        from multiprocessing.connection import Client  # only a notebook pays for this import

        channel = KernelChannel(Client(self._address))
        channel.send(msgspec.msgpack.encode(config))
        return channel, int(channel.receive())
