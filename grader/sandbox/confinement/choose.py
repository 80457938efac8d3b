"""Pick this system's confinement, and set the resource limits."""

import contextlib
import sys
from typing import Protocol

import psutil

from grader.course.model import Limits
from grader.sandbox.confinement.access import Access

MEGABYTE = 2**20
_MOST_OPEN_FILES = 256


class Confinement(Protocol):
    def apply(self, scratch: str, writable: list[str]) -> None: ...


class Unconfined:
    def apply(self, scratch: str, writable: list[str]) -> None:
        pass


def prepare(access: Access) -> Confinement:
    with contextlib.suppress(ImportError):  # the probe reports what that leaves open
        if sys.platform == "linux":
            from grader.sandbox.confinement.linux import LinuxConfinement

            return LinuxConfinement(access)
        if sys.platform == "darwin":
            from grader.sandbox.confinement.macos import MacConfinement

            return MacConfinement(access)
    return Unconfined()


def own_size() -> int:
    return psutil.Process().memory_info().vms


def limit_resources(limits: Limits, starting_size: int) -> None:
    try:
        import resource
    except ImportError:  # Windows, where the judge's polling is all there is
        return
    caps = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: limits.scratch_mb * MEGABYTE,
        resource.RLIMIT_NOFILE: _MOST_OPEN_FILES,
    }
    if sys.platform == "linux":
        caps[resource.RLIMIT_AS] = starting_size + limits.memory_mb * MEGABYTE
    for kind, cap in caps.items():
        hard = resource.getrlimit(kind)[1]
        cap = cap if hard == resource.RLIM_INFINITY else min(cap, hard)
        resource.setrlimit(kind, (cap, cap))
