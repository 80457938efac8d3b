"""An engine's warm processes and their folder. It imports little, so that a command can start one before all else."""

import contextlib
import os
import signal
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import platformdirs

from grader.sandbox.channel import Channel, start_python
from grader.sandbox.forking import Forking, forking_here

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


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def judges_per_process(jobs: int, forking: Forking) -> int:
    return jobs if forking == "always" else 1


class WarmProcess(NamedTuple):
    channels: list[Channel]  # one for each of its judges; the first takes the Setup
    more_judges: list[tuple[int, int]]  # its own ends of the others


class JudgeProcesses:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        self.cache = platformdirs.user_cache_path("oddsgrader")
        self._families = contextlib.ExitStack()
        self._early: WarmProcess | None = None

    def start_early(self, judges: int) -> None:
        self._early = self.warm_process(judges)

    def warm_process(self, judges: int) -> WarmProcess:
        """In a clean environment. It waits for its Setup."""
        if self._early and len(self._early.channels) == judges:
            early, self._early = self._early, None
            return early
        pipes = [(os.pipe(), os.pipe()) for _ in range(judges - 1)]
        theirs = [(down[0], up[1]) for down, up in pipes]
        passed_fds = [fd for pair in theirs for fd in pair]
        with (self.folder / "log").open("ab") as log:
            process, channel = start_python(
                "grader.judge.worker.warm",
                [],
                self._environment(),
                stderr=log,
                cwd=self.folder,
                pass_fds=passed_fds,
                start_new_session=True,
            )
        self._families.enter_context(_family_of(process))
        for fd in passed_fds:
            os.close(fd)
        return WarmProcess([channel, *(Channel(up[0], down[1]) for down, up in pipes)], theirs)

    def _environment(self) -> dict[str, str]:
        passed = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        if "PYTHONPATH" in passed:
            passed["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, passed["PYTHONPATH"].split(os.pathsep)))
        folders = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(self.folder))
        folders["MPLCONFIGDIR"] = str(self.cache / "matplotlib")
        return {**_FIXED, **passed, **folders, "PYTHONUSERBASE": site.getuserbase()}

    def last_words(self) -> str:
        with contextlib.suppress(OSError, IndexError):
            return (self.folder / "log").read_text("utf-8", "replace").strip().splitlines()[-1]
        return "it was killed"

    def close(self) -> None:
        from grader.sandbox.host.scratch import remove_tree

        self._families.close()
        for channel in self._early.channels if self._early else ():
            channel.close()
        remove_tree(self.folder)


@contextlib.contextmanager
def head_start(jobs: int | None = 1) -> Iterator[JudgeProcesses | None]:
    """A warm process that starts up while the command does. If it cannot, the engine will say why."""
    with contextlib.ExitStack() as stack:
        processes = None
        with contextlib.suppress(OSError):
            processes = stack.enter_context(contextlib.closing(JudgeProcesses()))
            processes.start_early(judges_per_process(jobs or core_count(), forking_here()))
        yield processes


@contextlib.contextmanager
def _family_of(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """On leaving, end a warm process and all that it has started. It starts nothing before it has its Setup."""
    if sys.platform == "win32":
        from grader.judge.windows_job import WindowsJob

        job = WindowsJob(process.pid)
        yield
        job.end()
    else:
        yield
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
