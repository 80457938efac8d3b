"""Read single key presses without waiting for Enter."""

import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def read_key(seconds: float) -> str:
        if msvcrt.kbhit():
            return msvcrt.getwch()
        time.sleep(seconds)
        return ""

else:

    @contextmanager
    def single_keys() -> Iterator[None]:
        if not sys.stdin.isatty():
            yield
            return
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)

    def read_key(seconds: float) -> str:
        """The next key, or "" if none comes in time."""
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return ""
        key = os.read(sys.stdin.fileno(), 1)
        if not key:  # the input has ended, and would be "ready" for ever
            time.sleep(seconds)
        return key.decode("latin-1")
