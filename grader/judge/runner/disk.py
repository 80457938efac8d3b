"""Notice a full disk, which is the machine's fault and must cost no marks."""

import errno
import shutil
from pathlib import Path

from grader.sandbox.confinement.choose import MEGABYTE

FULL_DISK = "full_disk"  # one of a Run's `suspected_faults`
NO_ROOM = errno.ENOSPC, errno.EDQUOT


def is_lack_of_room(error: BaseException | None) -> bool:
    return type(error) is OSError and type(error.errno) is int and error.errno in NO_ROOM


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < MEGABYTE // 16
