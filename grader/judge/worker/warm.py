"""The warm process: import once, start the templates, then fork a judge for each core."""

import gc
import importlib
import os
import warnings


def main() -> None:
    # Nothing that is imported is garbage, and a collection in a child would copy every page that it visits.
    gc.disable()
    _hide_warnings()
    import msgspec

    from grader.judge.protocol import Setup
    from grader.sandbox.channel import Channel, take_over_standard_streams
    from grader.sandbox.confinement.access import find_access
    from grader.sandbox.host.launchers import ForkLauncher, start_launcher
    from grader.sandbox.template.tree import pin_to_core

    first = take_over_standard_streams()
    setup = msgspec.msgpack.decode(first.receive(), type=Setup)
    channels = [first, *(Channel(*fds) for fds in setup.more_judges)]
    access = find_access(setup.public, setup.secrets, setup.packages, setup.student_uid)
    cores = _cores_for(len(channels))
    launcher = start_launcher(access, setup.for_judges, setup.for_children, setup.forking)
    worker = importlib.import_module("grader.judge.worker.requests")
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    number = next((number for number in range(1, len(channels)) if os.fork() == 0), 0)
    for other in set(range(len(channels))) - {number}:
        channels[other].close()
    pin_to_core(cores[number])
    if isinstance(launcher, ForkLauncher):
        launcher.core = cores[number]
    worker.serve(setup, channels[number], launcher)


def _hide_warnings() -> None:
    """They are not filtered out, since a test may record them. It gets those that it would get under plain pytest."""
    warnings.resetwarnings()
    warnings.simplefilter("ignore", ResourceWarning)
    warnings.simplefilter("ignore", ImportWarning)
    warnings.showwarning = lambda *args, **kwargs: None


def _cores_for(judges: int) -> list[int | None]:
    """With a judge for every core, each shares one with its children: they take turns, and waking is cheaper."""
    cores = sorted(os.sched_getaffinity(0)) if judges > 1 else []
    return [*cores] if len(cores) == judges else [None] * judges


if __name__ == "__main__":
    main()
