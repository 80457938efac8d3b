"""A child's first steps once it is confined."""

import gc
import os
import sys
import traceback
from pathlib import Path
from typing import NoReturn

from grader.sandbox.channel import Channel, silence
from grader.sandbox.child.server import ChildServer
from grader.sandbox.file_links import copy_on_write
from grader.sandbox.messages import ChildConfig
from grader.sandbox.patching import Patcher
from grader.sandbox.seeding import fix_tokens

_STACK_DEPTH = 16


def run_child(channel: Channel, config: ChildConfig) -> NoReturn:
    try:
        silence(0, 1, 2)
        gc.enable()
        fix_tokens()
        copy_on_write(Path(config.work))
        server = ChildServer(channel, config.limits, Patcher())
        sys.path[:0] = [config.work, *config.import_path]
        _serve_at_fixed_depth(server, sum(1 for _ in traceback.walk_stack(sys._getframe())))
    finally:
        os._exit(0)


def _serve_at_fixed_depth(server: ChildServer, depth: int) -> None:
    """A student's recursion may then go just as deep in a forked child as in a spawned one."""
    if depth < _STACK_DEPTH:
        _serve_at_fixed_depth(server, depth + 1)
    else:
        server.serve()
