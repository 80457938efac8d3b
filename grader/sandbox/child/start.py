"""A child's first steps once it is confined."""

import contextlib
import contextvars
import gc
import os
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from msgspec import msgpack

from grader.sandbox.channel import BorrowedChannel, Channel, silence
from grader.sandbox.child.reset import Snapshot, patches_a_library, restoring_the_process
from grader.sandbox.child.server import ChildServer
from grader.sandbox.file_links import copy_on_write
from grader.sandbox.messages import ChildConfig
from grader.sandbox.patching import Patcher
from grader.sandbox.seeding import fix_tokens

_STACK_DEPTH = 16


def run_child(
    channel: Channel, config: ChildConfig, before: Snapshot, preload: Callable[[list[str]], None]
) -> NoReturn:
    try:
        silence(0, 1, 2)
        gc.enable()
        copy_on_write(Path(config.work))
        if not config.is_shared:  # `run` takes a level of the stack, so it is used here too
            contextvars.copy_context().run(_serve, channel, config, Patcher())
        while config.is_shared and contextvars.copy_context().run(_take_a_turn, channel, config, before):
            channel.send(b"")
            config = msgpack.decode(channel.receive(), type=ChildConfig)
            preload([name for name in config.libraries if name not in sys.modules])
            before = Snapshot()
    finally:
        os._exit(0)


def _take_a_turn(channel: Channel, config: ChildConfig, before: Snapshot) -> bool:
    """Whether the process is fit for another file. If it is not, the judge starts a new one."""
    with before.restoring_settings, restoring_the_process(before.modules, config.work, *config.import_path) as patcher:
        patcher.set(sys, "meta_path", sys.meta_path[:])
        patcher.set(sys, "argv", sys.argv[:])
        with contextlib.closing(BorrowedChannel(channel)) as turn:
            server = _serve(turn, config, patcher)
        is_fit = server.is_turn_over and threading.active_count() == 1 and not patches_a_library(server.tree)
        del server
    return is_fit


def _serve(channel: Channel, config: ChildConfig, patcher: Patcher) -> ChildServer:
    fix_tokens()
    server = ChildServer(channel, config.limits, patcher)
    patcher.set(sys, "path", [config.work, *config.import_path, *sys.path])
    _serve_at_fixed_depth(server, sum(1 for _ in traceback.walk_stack(sys._getframe())))
    return server


def _serve_at_fixed_depth(server: ChildServer, depth: int) -> None:
    """A student's recursion may then go just as deep in a forked child as in a spawned one."""
    if depth < _STACK_DEPTH:
        _serve_at_fixed_depth(server, depth + 1)
    else:
        server.serve()
