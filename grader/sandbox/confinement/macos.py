"""Confinement on macOS: Seatbelt, through nono-py. Untested; the probe decides whether it holds."""

import os

import nono_py
from nono_py import AccessMode

from grader.sandbox.confinement.access import Access


class MacConfinement:
    def __init__(self, access: Access) -> None:
        self._access = access

    def apply(self, scratch: str, writable: list[str]) -> None:
        if not nono_py.is_supported():
            return
        rights = nono_py.CapabilitySet()
        # Seatbelt cannot list a folder without opening it, and Python has listed the import path already.
        for path in (*self._access.readable, *map(os.fspath, self._access.beside_secrets()), scratch):
            (rights.allow_path if os.path.isdir(path) else rights.allow_file)(path, AccessMode.READ)
        for path in writable:
            rights.allow_path(path, AccessMode.READ_WRITE)
        rights.allow_file(os.devnull, AccessMode.READ_WRITE)
        rights.block_network()
        for rule in ("(deny process-fork)", "(deny process-exec*)", "(deny signal (target others))"):
            rights.platform_rule(rule)
        rights.platform_rule("(deny file-write-create (vnode-type SYMLINK FIFO))")
        nono_py.apply(rights)
