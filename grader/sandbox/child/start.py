"""A child's first moments: move into the scratch folder, give up all rights, then serve."""

import gc
import os
import sys
import tempfile
import traceback
from functools import partial
from pathlib import Path
from typing import NoReturn

import msgspec

from grader.course.model import Limits
from grader.sandbox.channel import Channel, silence
from grader.sandbox.child.server import Server
from grader.sandbox.confinement import choose
from grader.sandbox.library_imports import report_library_imports
from grader.sandbox.links import copy_on_write
from grader.sandbox.seeding import fix_tokens

_STACK_DEPTH = 16


class Orders(msgspec.Struct):
    """All that a child knows before it is confined. It passes through the template, so it holds no code."""

    scratch: str
    work: str
    temp: str
    import_path: list[str]
    limits: Limits
    libraries: list[str]  # all that is preloaded for it


def become_child(channel: Channel, orders: Orders, confinement: choose.Confinement, size: int) -> NoReturn:
    try:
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
        fix_tokens()
        copy_on_write(Path(orders.work))
        server = Server(channel, orders.limits)
        report_library_imports(partial(server.notify, "importing"), partial(server.notify, "absent"))
        sys.path[:0] = [orders.work, *orders.import_path]
        _serve_at_fixed_depth(server, sum(1 for _ in traceback.walk_stack(sys._getframe())))
    finally:
        os._exit(0)


def _serve_at_fixed_depth(server: Server, depth: int) -> None:
    """A student's recursion may then go just as deep in a forked child as in a spawned one."""
    if depth < _STACK_DEPTH:
        _serve_at_fixed_depth(server, depth + 1)
    else:
        server.serve()
