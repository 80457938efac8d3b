"""The main program of a child that is spawned, where there is no safe fork."""

import gc
import os
import sys
import warnings

import msgspec

from grader.sandbox.channel import Closed, take_over_standard_streams
from grader.sandbox.child.reset import Snapshot
from grader.sandbox.confinement import choose
from grader.sandbox.confinement.access import Access
from grader.sandbox.messages import ChildConfig
from grader.sandbox.seeding import replace_entropy
from grader.sandbox.template.confine import become_child
from grader.sandbox.template.preload import preload


def main() -> None:
    """Take the steps that a forked child's ancestors took, in their order."""
    gc.disable()
    warnings.simplefilter("ignore")
    channel = take_over_standard_streams()
    access, early = msgspec.json.decode(sys.argv[1], type=Access), sys.argv[2:]
    replace_entropy()
    confinement = choose.prepare(access)
    preload(early)
    try:
        config = msgspec.msgpack.decode(channel.receive(), type=ChildConfig)
    except Closed:  # a spare that was never needed
        os._exit(0)
    preload(config.libraries[len(early) :])
    gc.freeze()
    become_child(channel, config, confinement, choose.own_size(), Snapshot())


if __name__ == "__main__":
    main()
