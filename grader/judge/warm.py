"""The warm process: import once, then fork a template and a judge for each core."""

import gc
import importlib
import os
import sys
import warnings
from collections.abc import Sequence


def main() -> None:
    # Nothing that is imported is garbage, and a collection in a child would copy every page that it visits.
    gc.disable()
    warnings.simplefilter("ignore")
    import msgspec

    from grader.judge.protocol import Setup
    from grader.sandbox.channel import Channel, take_over_standard_streams
    from grader.sandbox.confinement.access import find_access
    from grader.sandbox.launchers import Launcher, Spawner, fork_into, keep_to, start_templates
    from grader.sandbox.preload import preload

    setup = msgspec.json.decode(sys.argv[1], type=Setup)
    channels = [take_over_standard_streams(), *(Channel(*fds) for fds in setup.more_judges)]
    access = find_access(setup.public, setup.secrets, setup.packages, setup.student_uid)
    cores = _cores_for(len(channels))
    launchers: Sequence[Launcher] = [Spawner(setup.for_children, access)]
    if setup.fork:
        preload(setup.for_all)
        # The templates import the rest while this process imports pytest.
        launchers = start_templates([name for name in setup.for_children if name not in setup.for_all], access, cores)
    worker = importlib.import_module("grader.judge.worker")
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    number = fork_into(len(channels))
    for other in set(range(len(channels))) - {number}:
        channels[other].close()
        launchers[other].close()
    keep_to(cores[number])
    worker.serve(setup, channels[number], launchers[number])


def _cores_for(judges: int) -> list[int | None]:
    """With a judge for every core, each shares one with its children: they take turns, and waking is cheaper."""
    cores = sorted(os.sched_getaffinity(0)) if judges > 1 else []
    return [*cores] if len(cores) == judges else [None] * judges


if __name__ == "__main__":
    main()
