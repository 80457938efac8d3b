"""A child's first moments: move into the scratch folder, give up all rights, then serve."""

import gc
import os
import sys
import tempfile
import traceback
from typing import NoReturn

import msgspec

from grader.course.model import Limits
from grader.sandbox.channel import Channel, silence, take_over_standard_streams
from grader.sandbox.child.server import Server
from grader.sandbox.confinement import choose
from grader.sandbox.confinement.access import Access
from grader.sandbox.library_imports import report_library_imports
from grader.sandbox.preload import preload


class Orders(msgspec.Struct):
    """All that a child knows before it is confined. It passes through the template, so it holds no code."""

    scratch: str
    work: str
    temp: str
    import_path: list[str]
    limits: Limits
    libraries: list[str]  # those of `preload`'s that the submission names


def become_child(channel: Channel, orders: Orders, confinement: choose.Confinement, size: int) -> NoReturn:
    try:
        # Whether the template had them already, thanks to a classmate, must make no difference.
        if lacking := [name for name in orders.libraries if name not in sys.modules]:
            preload(lacking)
            size = choose.own_size()
        os.chdir(orders.work)
        tempfile.tempdir = orders.temp
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR"), orders.temp))
        sys.argv = [""]
        sys.dont_write_bytecode = True
        choose.limit_resources(orders.limits, size)
        confinement.apply(orders.scratch, [orders.work, orders.temp])
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    try:
        silence(0, 1, 2)
        gc.enable()
        server = Server(channel, orders.limits)
        report_library_imports(lambda is_importing: server.notify("importing", is_importing))
        sys.path[:0] = [orders.work, *orders.import_path]
        server.serve()
    finally:
        os._exit(0)


def main() -> None:
    """The entry point where children are spawned, not forked."""
    channel = take_over_standard_streams()
    packages, access, orders = msgspec.msgpack.decode(channel.receive(), type=tuple[list[str], Access, Orders])
    preload(packages)
    become_child(channel, orders, choose.prepare(access), choose.own_size())


if __name__ == "__main__":
    main()
