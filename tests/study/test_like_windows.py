"""The student's commands with no Unix-only module, no fork and a cp1252 console, in a path with spaces."""

import os
import subprocess

from study_support import flat, study_course
from support import GRADER, HALF_RIGHT, RIGHT, write

SITECUSTOMIZE = """
    import os, sys, warnings
    import psutil  # its Linux half needs these modules, and its Windows half does not

    for name in "fcntl grp pty pwd readline resource syslog termios tty landlock pyseccomp".split():
        sys.modules[name] = None
    for name in "fork forkpty fchmod mkfifo nice setsid".split():
        delattr(os, name)
    warnings.filterwarnings("error", category=EncodingWarning, module="grader")
"""


def test_every_student_command(tmp_path):
    course = study_course(tmp_path / "the course")
    quiz = course / "exercises/words/exercise.yaml"
    quiz.write_bytes(quiz.read_bytes().replace(b"Names", "≈ Names".encode()))
    env = {
        "PYTHONPATH": str(write(tmp_path / "site", {"sitecustomize.py": SITECUSTOMIZE})),
        "PYTHONIOENCODING": "cp1252",
        "PYTHONWARNDEFAULTENCODING": "1",
        "GRADER_NO_FORK": "1",
    }
    work = tmp_path / "My Documents" / "my work"

    def run(*args, input="", exits=0):
        cwd = work if work.exists() else tmp_path
        command = [*GRADER, *map(str, args)]
        done = subprocess.run(
            command, cwd=cwd, env=os.environ | env, input=input, capture_output=True, encoding="cp1252"
        )
        assert done.returncode == exits and "Traceback" not in done.stderr, done.stdout + done.stderr
        assert "\x1b" not in done.stdout
        return flat(done.stdout)

    assert 'cd "My Documents/my work"' in run("start", work, "--course", course, "--notebooks")
    assert "Next: Sums" in run()
    assert "Names for numbers" in run("show", "words")
    assert "Hint 1" in run("watch", input="hq")
    write(work, {"exercises/sums/sums.py": f"\ufeff# café\n{HALF_RIGHT}".replace("\n", "\r\n").encode()})
    assert "+ double 2/2 x square 0/3" in run("check", exits=1)
    assert "One small change" in run("hint")
    assert "# café" in run("solution", input="y\n")
    assert "Right." in run("quiz", input="even\nIt halves.\n\n")
    assert "+ words quiz" in run("list")
    write(work, {"exercises/sums/sums.py": RIGHT})
    assert "Wrote submission.zip" in run("submit")
