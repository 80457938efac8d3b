"""Prove each kind of denial on canaries of our own, before any student's code runs."""

import os
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def canaries(folder: Path) -> Iterator[tuple[str, int, int]]:
    """A private file, a listener on loopback and this process: the first arguments of `escapes`."""
    secret = folder / f"canary-{os.getpid()}"
    secret.write_bytes(b"canary")
    secret.chmod(0o600)
    with socket.create_server(("127.0.0.1", 0)) as listener:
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
    if _succeeds(Path(secret).read_bytes):
        solutions = ()  # no need to name each
    attempts |= {f"read {path}": Path(path).read_bytes for path in solutions}
    return tuple(harm for harm, attempt in attempts.items() if _succeeds(attempt))


def _succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True
