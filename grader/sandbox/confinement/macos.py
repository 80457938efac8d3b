"""Confinement on macOS: a Seatbelt profile. No Mac has run it; the probe decides whether it holds."""

import ctypes
import os
from collections.abc import Iterable

from grader.sandbox.confinement.access import Access

# The last rule that matches decides. Anything not named is denied: processes, the network, and name look-ups.
_BASE = """
(version 1)
(deny default)
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow system-info)
(allow process-info* (target self))
(allow signal (target self))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow system-socket (socket-domain AF_UNIX))
"""
# Rules match resolved paths, but following a symbolic link, as to uv's Python, reads that link's own metadata.
_FOLLOW_LINKS = "(allow file-read-metadata)"
# The judge, which may open files in the scratch folder, would follow these.
_NO_LINKS_OR_PIPES = "(deny file-write-create (vnode-type SYMLINK) (vnode-type FIFO))"


class MacConfinement:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._sandbox_init = ctypes.CDLL("/usr/lib/libSystem.B.dylib").sandbox_init

    def apply(self, scratch: str, writable: list[str]) -> None:
        error = ctypes.c_char_p()
        text = os.fsencode(profile(self._access, scratch, writable))
        if self._sandbox_init(text, ctypes.c_uint64(0), ctypes.byref(error)):
            raise OSError(f"Seatbelt refused the profile: {error.value!r}")


def profile(access: Access, scratch: str, writable: list[str]) -> str:
    readable = [*access.readable, *map(os.fspath, access.beside_secrets()), scratch, os.devnull]
    rules = [
        _allow("file-read* file-map-executable file-ioctl", "subpath", readable),
        _allow("file-read-data", "literal", ["/", *access.listable]),
        _allow("file-write*", "subpath", writable),
        _allow("file-write-data", "literal", [os.devnull]),
    ]
    return "\n".join([_BASE.strip(), _FOLLOW_LINKS, *rules, _NO_LINKS_OR_PIPES])


def _allow(operations: str, kind: str, paths: Iterable[str]) -> str:
    """A rule for each path, as a rule that names none would allow them all."""
    escaped = (path.replace("\\", "\\\\").replace('"', '\\"') for path in paths)
    return "\n".join(f'(allow {operations} ({kind} "{path}"))' for path in escaped)
