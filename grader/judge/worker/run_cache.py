"""Keep the reference's and the mistakes' runs on disk, so that the next command need not repeat them."""

import contextlib
import hashlib
import os
import time
from pathlib import Path

import msgspec

from grader.files import write_whole
from grader.judge.records import Run, encode_record

_KEPT_SECONDS = 30 * 24 * 3600


class RunCache:
    """Keys hold the fingerprint, which covers the engine too, so an entry is never stale, only unused."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._is_pruned = False

    def load(self, key: tuple[str, ...]) -> Run | None:
        try:
            return msgspec.msgpack.decode(self._path(key).read_bytes(), type=Run)
        except (OSError, msgspec.DecodeError):
            return None

    def store(self, key: tuple[str, ...], run: Run) -> None:
        path = self._path(key)
        with contextlib.suppress(OSError):  # a cache that cannot be written only costs time
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self._is_pruned:
                self._is_pruned = True
                for entry in os.scandir(self._folder):
                    if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                        os.unlink(entry)
            write_whole(path, encode_record(run))

    def _path(self, key: tuple[str, ...]) -> Path:
        return self._folder / hashlib.sha256(repr(key).encode()).hexdigest()[:32]
