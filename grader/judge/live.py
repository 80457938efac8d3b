"""Work that is checked where it stands, in a notebook's kernel, with no cell run again."""

from grader.sandbox.host.launchers import KernelLauncher, Launcher
from grader.submissions.submission import Submission


class LiveSubmission(Submission):
    """Its source is only quoted and read. It is never stored, and no file is ever read as one."""

    address: str = ""  # where the kernel waits to play the child


def launcher_for(submission: Submission, usual: Launcher) -> Launcher:
    if not isinstance(submission, LiveSubmission):
        return usual
    return KernelLauncher(submission.address)
