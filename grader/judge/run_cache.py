"""Keep the reference's and the mistakes' runs on disk, so that the next command need not repeat them."""

import contextlib
import hashlib
import os
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from grader.judge.records import Run

_KEPT_SECONDS = 30 * 24 * 3600


class RunCache:
    """Keys hold the fingerprint, which covers the engine too, so an entry is never stale, only unused."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._runs: dict[tuple[str, ...], Run] = {}
        self._is_pruned = False

    def get(self, key: tuple[str, ...], make: Callable[[], Run], is_sound: Callable[[Run], bool]) -> Run:
        if key not in self._runs:
            path = self._folder / hashlib.sha256(repr(key).encode()).hexdigest()[:32]
            try:
                self._runs[key] = msgspec.msgpack.decode(path.read_bytes(), type=Run)
            except (OSError, msgspec.DecodeError):
                self._runs[key] = make()
                if is_sound(self._runs[key]):
                    self._store(path, self._runs[key])
        return self._runs[key]

    def _store(self, path: Path, run: Run) -> None:
        with contextlib.suppress(OSError):  # a cache that cannot be written only costs time
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self._is_pruned:
                self._is_pruned = True
                for entry in os.scandir(self._folder):
                    if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                        os.unlink(entry)
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_bytes(msgspec.msgpack.encode(run))
            draft.replace(path)
