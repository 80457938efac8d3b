"""The last trusted steps of a new process: move into the scratch folder, and give up all rights."""

import os
import sys
import tempfile
import traceback
from typing import NoReturn

from grader.sandbox.channel import Channel
from grader.sandbox.child.start import run_child
from grader.sandbox.confinement import choose
from grader.sandbox.messages import ChildConfig


def become_child(channel: Channel, config: ChildConfig, confinement: choose.Confinement, size: int) -> NoReturn:
    try:
        os.chdir(config.work)
        tempfile.tempdir = config.temp
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR"), config.temp))
        sys.argv = [""]
        sys.dont_write_bytecode = True
        choose.limit_resources(config.limits, size)
        confinement.apply(config.scratch, [config.work, config.temp])
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    run_child(channel, config)
