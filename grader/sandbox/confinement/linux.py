"""Confinement on Linux: Landlock for files, seccomp for the rest."""

import contextlib
import ctypes
import os
import signal
import struct

import landlock
from landlock import FSAccess

from grader.sandbox import internals
from grader.sandbox.confinement import syscalls
from grader.sandbox.confinement.access import Access

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 1, 22, 38, 2
_CAPABILITY_VERSION = 0x20080522
_READ = FSAccess.READ_FILE | FSAccess.READ_DIR
_libc = ctypes.CDLL(None, use_errno=True)


class LinuxConfinement:
    """Prepared once, in the template, so that a child has little left to do."""

    def __init__(self, access: Access) -> None:
        self._user = access.user
        try:
            self._filter = syscalls.compile_filter()
        except (ImportError, OSError, RuntimeError):  # no libseccomp; the probe reports what that leaves open
            self._filter = b""
        self._files = _FileRules(access) if _has_landlock() else None

    def apply(self, scratch: str, writable: list[str]) -> None:
        _call(_libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        if self._files:
            self._files.apply(scratch, writable)
        if self._user is not None:
            os.setgroups([])
            os.setgid(self._user)
            os.setuid(self._user)
        _call(_libc.capset(struct.pack("II", _CAPABILITY_VERSION, 0), bytes(24)))
        _call(_libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))  # a change of user would clear it
        if self._filter:
            code = ctypes.create_string_buffer(syscalls.for_this_process(self._filter))
            program = struct.pack("HP", len(self._filter) // 8, ctypes.addressof(code))
            _call(_libc.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0))


class _FileRules:
    def __init__(self, access: Access) -> None:
        self._access, self._all = access, FSAccess.all()
        # No links or pipes in the scratch folder: the judge, which may open files there, would follow them.
        special = FSAccess.MAKE_SYM | FSAccess.MAKE_FIFO | FSAccess.MAKE_SOCK | FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK
        self._write = self._all & ~(special | FSAccess.EXECUTE)
        self._rules = [(path, _READ if os.path.isdir(path) else FSAccess.READ_FILE) for path in access.readable]
        self._rules += [(path, FSAccess.READ_DIR) for path in access.listable]
        self._rules += [(os.devnull, self._all & (FSAccess.READ_FILE | FSAccess.WRITE_FILE | FSAccess.TRUNCATE))]
        internals.close_landlock_ruleset(self._ruleset([]))  # the library's first use is slow

    def apply(self, scratch: str, writable: list[str]) -> None:
        own = [(entry.path, _READ if entry.is_dir() else FSAccess.READ_FILE) for entry in self._access.beside_secrets()]
        own += [(scratch, _READ), ("/proc/self", _READ), *((path, self._write) for path in writable)]
        ruleset = self._ruleset(own)
        ruleset.apply()
        internals.close_landlock_ruleset(ruleset)

    def _ruleset(self, own: list[tuple[str, FSAccess]]) -> landlock.Ruleset:
        ruleset = landlock.Ruleset(self._all)
        for path, rights in (*self._rules, *own):
            with contextlib.suppress(FileNotFoundError, PermissionError):  # leaving a rule out only denies more
                ruleset.allow(path, rules=rights)
        return ruleset


def _has_landlock() -> bool:
    try:
        return landlock.landlock_abi_version() > 0 and not os.environ.get("GRADER_NO_LANDLOCK")
    except landlock.LandlockError:
        return False


def _call(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
