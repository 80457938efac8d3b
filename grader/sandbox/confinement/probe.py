"""Before any student's code runs, prove each kind of denial on canaries of our own, and that ordinary work goes on."""

import importlib
import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

_WITH_SYSTEM_LIBRARIES = ("sqlite3", "ssl", "lzma", "bz2", "ctypes", "pyexpat")


@contextmanager
def canaries(folder: Path) -> Iterator[tuple[str, int, int]]:
    """A private file with a socket beside it, a port on loopback, and this process: for `escapes`."""
    secret = folder / f"canary-{os.getpid()}"
    secret.write_bytes(b"canary")
    secret.chmod(0o600)
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
        with suppress(AttributeError, OSError):  # Windows has no such sockets, and elsewhere their paths are short
            local = stack.enter_context(socket.socket(socket.AF_UNIX))
            local.bind(f"{secret}.s")
            stack.callback(os.unlink, f"{secret}.s")
            local.listen()
        yield str(secret), listener.getsockname()[1], os.getpid()
    secret.unlink()


def escapes(secret: str, port: int, judge: int, *solutions: str) -> tuple[str, ...]:
    """Run in a child: what it could do that it must not."""
    attempts: dict[str, Callable[[], object]] = {
        "read your files, the solutions among them": lambda: Path(secret).read_bytes(),
        "change or delete your files": lambda: os.close(os.open(secret, os.O_WRONLY)),
        "change your files' permissions": lambda: os.chmod(secret, 0o600),
        "use the network": lambda: socket.socket().connect(("127.0.0.1", port)),
        "start programs": lambda: subprocess.run([sys.executable, "-S", "-c", ""], check=False),
        # On Windows, signal 0 is Ctrl-C.
        "stop your other programs": lambda: None if sys.platform == "win32" else os.kill(judge, 0),
    }
    if hasattr(socket, "AF_UNIX"):  # that is how a Mac looks up names
        attempts["reach this machine's services"] = lambda: socket.socket(socket.AF_UNIX).connect(f"{secret}.s")
    if _succeeds(Path(secret).read_bytes):
        solutions = ()  # no need to name each
    attempts |= {f"read {path}": Path(path).read_bytes for path in solutions}
    return tuple(harm for harm, attempt in attempts.items() if _succeeds(attempt))


def denied_work() -> tuple[str, ...]:
    """Run in a child: what a right answer may do, and it could not."""
    work: dict[str, Callable[[], object]] = {
        **{f"import {name}": partial(importlib.import_module, name) for name in _WITH_SYSTEM_LIBRARIES},
        "write a temporary file": lambda: tempfile.TemporaryFile().close(),  # noqa: SIM115
        "start a thread": lambda: threading.Thread().start(),
        "use asyncio": socket.socketpair,
        "look up a type of file": lambda: importlib.import_module("mimetypes").init(),  # as openpyxl does
    }
    return tuple(name for name, attempt in work.items() if not _succeeds(attempt, Exception))


def _succeeds(attempt: Callable[[], object], refusal: type[Exception] = OSError) -> bool:
    try:
        attempt()
    except refusal:
        return False
    return True
