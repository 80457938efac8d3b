"""The last trusted steps of a new process: move into the scratch folder, and give up all rights."""

import os
import signal
import sys
import tempfile
import traceback
from typing import NoReturn

from grader.sandbox.channel import Channel
from grader.sandbox.child.reset import Snapshot
from grader.sandbox.child.start import run_child
from grader.sandbox.confinement import choose
from grader.sandbox.messages import ChildConfig
from grader.sandbox.template.preload import exercise_libraries, preload

_MOST_TRIAL_SECONDS = 30


def become_child(
    channel: Channel, config: ChildConfig, confinement: choose.Confinement, size: int, before: Snapshot
) -> NoReturn:
    try:
        os.chdir(config.work)
        tempfile.tempdir = config.temp
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR"), config.temp))
        sys.argv = [""]
        sys.dont_write_bytecode = True
        choose.limit_resources(config.limits, size)
        if config.is_confined:
            confinement.apply(config.scratch, [config.work, config.temp])
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    if config.is_trial:
        _do_trial(channel, config)
    run_child(channel, config, before, preload)


def _do_trial(channel: Channel, config: ChildConfig) -> NoReturn:
    """Send an empty frame if all went well. A crash or a hang sends none."""
    try:
        signal.alarm(_MOST_TRIAL_SECONDS)
        exercise_libraries(config.libraries)
        channel.send(b"")
    finally:
        os._exit(0)
