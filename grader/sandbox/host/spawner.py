"""Start each child as a new Python, ahead of need: its imports take longer than most suites."""

import os
import subprocess
from itertools import takewhile
from typing import NamedTuple

import msgspec

from grader.sandbox.channel import Channel, start_python
from grader.sandbox.confinement.access import Access
from grader.sandbox.template.preload import is_slow

_MOST_SPARES = 3  # for each judge


class SpawnedChild(NamedTuple):
    process: subprocess.Popen[bytes]
    channel: Channel
    libraries: list[str]

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self.channel.close()


class Spawner:
    def __init__(self, access: Access, likely: list[list[str]]) -> None:
        self._access = msgspec.json.encode(access).decode()
        self._environment, self._folder = dict(os.environ), os.getcwd()
        self._spares = [self._start(libraries) for libraries in likely]

    def take(self, libraries: list[str]) -> SpawnedChild:
        """A child that waits for its config. A spare will do if it has imported just the first of these libraries."""
        fitting = [spare for spare in self._spares if spare.libraries == libraries[: len(spare.libraries)]]
        for spare in sorted(fitting, key=lambda spare: -len(spare.libraries)):
            self._spares.remove(spare)
            if spare.process.poll() is None:
                return spare._replace(libraries=libraries)
            spare.end()
        return self._start(libraries)

    def keep_spares(self, libraries: list[str]) -> None:
        """For the next save of a file, which may have dropped one of its quick libraries."""
        self._keep_spare(libraries)
        self.keep_spare_if_room(libraries)

    def _keep_spare(self, libraries: list[str]) -> None:
        if all(spare.libraries != libraries for spare in self._spares):
            if len(self._spares) >= _MOST_SPARES:
                self._spares.pop(0).end()
            self._spares.append(self._start(libraries))

    def keep_spare_if_room(self, libraries: list[str]) -> None:
        """For a class, whose files differ in their quick libraries. Ending a spare would waste what it cost."""
        if len(self._spares) < _MOST_SPARES:
            self._keep_spare(list(takewhile(is_slow, libraries)))

    def _start(self, libraries: list[str]) -> SpawnedChild:
        module, arguments = "grader.sandbox.template.spawned", [self._access, *libraries]
        return SpawnedChild(*start_python(module, arguments, self._environment, cwd=self._folder), libraries)
