"""Start judges in a clean environment, lend them out one at a time, and replace those that die."""

import contextlib
import os
import pickle
import queue
import signal
import site
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.course.model import Course
from grader.judge.protocol import Request, Setup
from grader.sandbox.channel import Channel, Closed, start_with_channel

# All that Python needs to find its libraries. Nothing else of the user's environment is passed on.
_PASSED_ON = """PYTHONPATH PYTHONHOME LD_LIBRARY_PATH DYLD_LIBRARY_PATH SYSTEMROOT OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
GRADER_NO_LANDLOCK""".split()  # noqa: SIM905
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_FIXED = {
    **dict.fromkeys((*_ONE_THREAD, "LOKY_MAX_CPU_COUNT", "MALLOC_ARENA_MAX", "PYTHONUTF8", "PYTHONSAFEPATH"), "1"),
    **dict.fromkeys(("JOBLIB_MULTIPROCESSING", "PYTHONHASHSEED"), "0"),
    "MPLBACKEND": "Agg",
    "PATH": os.defpath,
}


class JudgeLost(Exception):
    pass


class _Judge:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.escapes: list[str] | None = None


class JudgePool:
    def __init__(self, setup: Setup, course: Course, size: int) -> None:
        self._setup, self._course = setup, pickle.dumps(course)
        self._log = Path(setup.folder) / "log"
        self._idle: queue.LifoQueue[_Judge] = queue.LifoQueue()
        self._judges: list[_Judge] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._is_closed = False
        for count in [size] if setup.forking == "always" else [1] * size:
            self._start(count)

    def _start(self, count: int) -> None:
        pipes = [(os.pipe(), os.pipe()) for _ in range(count - 1)]
        theirs = [(down[0], up[1]) for down, up in pipes]
        setup = msgspec.json.encode(replace(self._setup, more_judges=theirs)).decode()
        with self._log.open("ab") as log:
            process, channel = start_with_channel(
                [sys.executable, "-P", "-m", "grader.judge.worker.warm", setup],
                self._environment(),
                stderr=log,
                cwd=self._setup.folder,
                pass_fds=[fd for pair in theirs for fd in pair],
                start_new_session=True,
            )
        for fd in (fd for pair in theirs for fd in pair):
            os.close(fd)
        self._processes.append(process)
        for judge in map(_Judge, [channel, *(Channel(up[0], down[1]) for down, up in pipes)]):
            self._judges.append(judge)
            self._idle.put(judge)

    def _environment(self) -> dict[str, str]:
        passed = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        if "PYTHONPATH" in passed:
            passed["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, passed["PYTHONPATH"].split(os.pathsep)))
        folders = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), self._setup.folder)
        folders["MPLCONFIGDIR"] = str(Path(self._setup.cache).with_name("matplotlib"))
        return {**_FIXED, **passed, **folders, "PYTHONUSERBASE": site.getuserbase()}

    @contextlib.contextmanager
    def _borrow(self) -> Iterator[_Judge]:
        judge = self._idle.get()
        try:
            if judge.escapes is None:
                judge.channel.send(self._course)
                judge.escapes = msgspec.msgpack.decode(judge.channel.receive())
            yield judge
        except BaseException as error:
            # Also after Ctrl-C in a notebook: the judge's reply would be taken for the next request's.
            with self._lock:
                if self._is_closed:
                    self._idle.put(judge)
                else:
                    judge.channel.close()
                    self._start(1)
            if isinstance(error, Closed):
                raise JudgeLost(self._last_words()) from None
            raise
        self._idle.put(judge)

    def escapes(self) -> list[str]:
        with self._borrow() as judge:
            return judge.escapes or []

    def ask(self, request: Request) -> bytes:
        with self._borrow() as judge:
            judge.channel.send(pickle.dumps(request))
            return judge.channel.receive()

    def _last_words(self) -> str:
        with contextlib.suppress(OSError, IndexError):
            return self._log.read_text("utf-8", "replace").strip().splitlines()[-1]
        return "it was killed"

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for process in self._processes:
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    _end_family(process.pid)
                else:
                    os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        for judge in self._judges:
            judge.channel.close()


def _end_family(pid: int) -> None:
    """Windows has no groups to kill, and deletes no folder while a process is at work in it."""
    import psutil  # only Windows pays for this import

    family, pending = [], []
    with contextlib.suppress(psutil.Error):
        pending.append(psutil.Process(pid))
    while pending:
        family.append(process := pending.pop())
        with contextlib.suppress(psutil.Error):
            process.suspend()  # or it might start another, unseen
            pending += process.children()
    for process in family:
        with contextlib.suppress(psutil.Error):
            process.kill()
    with contextlib.suppress(psutil.Error):
        psutil.wait_procs(family, timeout=5)
