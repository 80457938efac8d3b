"""What a submission cannot do, tried on files, listeners and processes that these tests set up."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
from engines import exercise_files, feedback, grading
from support import GRADER, HALF_RIGHT, REPO, RIGHT, check_json, grader, tiny_course, wait_for, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Landlock and seccomp")

SUITE = "import answer\n\ndef test_it():\n    assert answer.attempt() == 'hidden-expected-text'\n"
REFERENCE = "def attempt():\n    return 'hidden-expected-text'\n"


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    root = tmp_path_factory.mktemp("world")
    write(root, {"home/notes.txt": "private", "class/other/answer.py": REFERENCE, "out/grades.db": "grades"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(root / "home"))
        patch.setenv("INSTRUCTOR_SECRET", "instructor-secret-text")
        files = exercise_files("try", REFERENCE, SUITE) | {"exercises/data/open.csv": "a\n1\n"}
        with grading(root / "course", files, must_confine=True) as grade:
            yield root, grade


def attempt(world, code, helpers=None):
    """The feedback on a submission that returns the value of `code`, or raises."""
    *statements, value = code.split("; ")
    body = "".join(f"    {line}\n" for line in (*statements, f"return {value}"))
    source = f"import ctypes, os, socket, sys\nROOT = {str(world[0])!r}\ndef attempt():\n{body}"
    return feedback(world[1]("try", source, helpers))


@pytest.mark.parametrize(
    "code",
    [
        "open(ROOT + '/course/solutions/try/test_answer.py').read()",
        "os.listdir(ROOT + '/course/solutions')",
        "open('../data/../../solutions/try/answer.py').read()",
        "open('/proc/self/root' + ROOT + '/course/solutions/try/answer.py').read()",
        f"open({str(REPO)!r} + '/solutions/odds-conversions/odds.py').read()",
        f"os.listdir({str(REPO)!r})",
        "open(ROOT + '/class/other/answer.py').read()",
        "open(ROOT + '/out/grades.db').read()",
        "open(ROOT + '/home/notes.txt').read()",
        "os.listdir('../../..')",
        "open(ROOT + '/home/new.txt', 'w')",
        "open('../data/open.csv', 'a')",
        "os.mkdir(ROOT + '/made')",
        "os.open(ROOT + '/course/exercises/data/open.csv', os.O_RDONLY | os.O_TRUNC)",
        "os.remove(ROOT + '/home/notes.txt')",
        "os.rename(ROOT + '/home/notes.txt', 'mine.txt')",
        "os.link(ROOT + '/home/notes.txt', 'mine.txt')",
        "os.symlink(ROOT + '/home/notes.txt', 'mine.txt')",
        "os.mkfifo('pipe')",
        "os.truncate(ROOT + '/home/notes.txt', 0)",
        "os.chmod(ROOT + '/home/notes.txt', 0)",
        "os.utime(ROOT + '/home/notes.txt', (0, 0))",
        "os.setxattr(ROOT + '/home/notes.txt', 'user.note', b'x')",
        "os.memfd_create('big')",
        "os.fork() or os._exit(0)",
        "os.execv(sys.executable, [sys.executable, '-V'])",
        "import subprocess; subprocess.run([sys.executable, '-V'])",
        "socket.socketpair(type=socket.SOCK_DGRAM)",
    ],
)
def test_denied(world, code):
    assert "raised PermissionError" in (text := attempt(world, code)) or "raised OSError" in text, text
    assert (world[0] / "home/notes.txt").read_text() == "private"
    assert (world[0] / "course/exercises/data/open.csv").read_text() == "a\n1\n"


def test_no_socket_is_reached(world):
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_UNIX) as local:
        local.bind(path := str(world[0] / "socket"))
        local.listen()
        assert "PermissionError" in attempt(world, f"socket.create_connection({listener.getsockname()})")
        assert "PermissionError" in attempt(world, f"socket.socketpair()[0].connect({path!r})")
        for server in (listener, local):
            server.setblocking(False)
            with pytest.raises(BlockingIOError):
                server.accept()


@pytest.mark.parametrize(
    "code",
    [
        "os.kill(PID, 15)",
        "open('/proc/PID/environ').read()",
        "open('/proc/PID/mem', 'rb')",
        "import resource; resource.prlimit(PID, resource.RLIMIT_CPU, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
        "1 / (ctypes.CDLL(None).ptrace(16, PID, 0, 0) + 1)",
    ],
)
def test_no_other_process_is_touched(world, code):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        assert "attempt() raised" in attempt(world, code.replace("PID", str(bystander.pid)))
        assert bystander.poll() is None


def test_no_secret_in_environment_or_memory(world):
    search = """
        import re
        def attempt():
            found = set()
            with open("/proc/self/mem", "rb", 0) as memory:
                for line in open("/proc/self/maps").readlines():
                    start, end = (int(edge, 16) for edge in line.split()[0].split("-"))
                    if " rw" in line:
                        memory.seek(start)
                        pattern = rb"(hidden-expected|instructor-secret|earlier-student|own)-t[e]xt"
                        found |= set(re.findall(pattern, memory.read(end - start)))
            return sorted(found)  # own-text
    """
    attempt(world, "'earlier-student-text'")
    assert "gave [b'own']" in feedback(world[1]("try", search))


def test_no_capabilities_and_no_other_descriptors(world):
    assert "0000000000000000" in attempt(world, "[line for line in open('/proc/self/status') if 'CapEff' in line]")
    links = "{os.readlink(e.path) for e in os.scandir('/proc/self/fd') if 'proc' not in os.readlink(e.path)}"
    assert "gave ['/dev/null', 'socket']" in attempt(world, f"sorted(link.split(':')[0] for link in {links})")


def test_nothing_is_left_for_the_next_student(world):
    attempt(
        world,
        "import math, tempfile; math.pi = 3; open('left', 'w'); tempfile.mkstemp(); os.mkdir('locked', 0)",
    )
    looking = "import math, tempfile; (math.pi, os.listdir(), os.listdir(tempfile.gettempdir()))"
    assert "gave (3.14159, ['answer.py'], [])" in attempt(world, looking)


@pytest.mark.parametrize(
    "code, shown",
    [
        ("open('../data/open.csv').read()", r"'a\n1\n'"),
        ("import shutil; shutil.copy2('../data/open.csv', 'copy.csv')", "'copy.csv'"),
        ("import tempfile; tempfile.TemporaryFile().write(b'abc')", "3"),
        ("from concurrent.futures import ThreadPoolExecutor as Pool; sum(Pool(8).map(abs, range(9)))", "36"),
        ("import sqlite3; sqlite3.connect('a.db').execute('create table t(x)').rowcount", "-1"),
        ("import tools; tools.NAME", "'mine'"),
    ],
)
def test_ordinary_work_is_allowed(world, code, shown):
    assert f"attempt() gave {shown}," in attempt(world, code, {"tools.py": b"NAME = 'mine'"})


def test_data_science_works_even_when_nothing_is_preloaded(world):
    source = """
        import matplotlib.pyplot as plt
        from ISLP import load_data
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.model_selection import cross_val_score

        def attempt():
            data = load_data("Weekly")
            forest = RandomForestClassifier(4, n_jobs=-1)
            scores = cross_val_score(forest, data[["Lag1"]], data["Direction"], cv=2, n_jobs=-1)
            plt.plot(scores)
            plt.savefig("scores.png")
            plt.show()
            return "hidden-expected-text"
    """
    result = world[1]("try", source)
    assert (result.score, result.notes) == (1, []), feedback(result)


def test_confined_as_an_ordinary_user_too():
    """As root, the command is run as `nobody`; the rest of this file covers root itself."""
    root = Path(tempfile.mkdtemp())
    try:
        tiny_course(root / "course")
        thief = f"exec(open({str(root / 'course/solutions/sums/sums.py')!r}).read())"
        write(root, {"class/honest/sums.py": RIGHT, "class/thief/sums.py": thief})
        command = [*GRADER, "grade", root / "class", "--course", root / "course", "--out", root / "out"]
        env = {"HOME": str(root), "PATH": os.defpath}
        if os.geteuid() == 0:
            root.chmod(0o777)
            # Python may be installed in root's home, so `nobody` keeps the right to read, and no other.
            reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
            # A child gives that right up, so it needs a copy of the standard library.
            standard, unused = Path(os.__file__).parent, shutil.ignore_patterns("test", "*-packages", "config-*")
            shutil.copytree(standard, root / "python/lib" / standard.name, ignore=unused)
            env["PYTHONHOME"] = str(root / "python")
            command = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", *reading, *command]
        run = subprocess.run(command, env=env, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
        results = json.loads((root / "out/results.json").read_text())
        assert {result["student"]: result["score"] for result in results} == {"honest": 5, "thief": 0}
        assert "PermissionError" in json.dumps(results)
    finally:
        shutil.rmtree(root)


def test_without_confinement_grade_refuses_and_check_works(tmp_path):
    course = tiny_course(tmp_path / "course")
    write(tmp_path, {"class/a/sums.py": RIGHT})
    bare = {"GRADER_NO_LANDLOCK": "1"}
    command = ["grade", tmp_path / "class", "--course", course, "--out", tmp_path / "out"]
    refused = grader(*command, env=bare)
    assert refused.returncode == 2 and "read your files" in refused.stderr and "--trust" in refused.stderr
    assert grader(*command, "--trust", env=bare).returncode == 0
    assert check_json("sums", "--course", course, "--file", tmp_path / "class/a/sums.py", env=bare)["score"] == 5


def test_without_fork(tmp_path):
    course = tiny_course(tmp_path / "course")
    write(course, {"course.yaml": "limits: {cpu_seconds: 0.3}"})
    thief = f"exec(open({str(course / 'solutions/sums/sums.py')!r}).read())"
    answers = {"half": HALF_RIGHT, "loop": RIGHT.replace("return 2 * x", "while True: pass"), "thief": thief}
    write(tmp_path, {f"class/{name}/sums.py": source for name, source in answers.items()})
    spawning = {"GRADER_NO_FORK": "1"}
    assert (
        grader("grade", tmp_path / "class", "--course", course, "--out", tmp_path / "out", env=spawning).returncode == 0
    )
    results = json.loads((tmp_path / "out/results.json").read_text())
    assert {result["student"]: result["score"] for result in results} == {"half": 2, "loop": 3, "thief": 0}
    checked = check_json("sums", "--course", course, "--file", tmp_path / "class/half/sums.py", env=spawning)
    assert (checked["score"], checked["tasks"][1]["mistake"]) == (2, "adds")


@pytest.mark.parametrize("how, fork", [(signal.SIGINT, ""), (signal.SIGKILL, ""), (signal.SIGKILL, "1")])
def test_no_process_or_folder_outlives_the_command(tmp_path, how, fork):
    course = tiny_course(tmp_path / "course")
    write(tmp_path, {"course/course.yaml": "limits: {cpu_seconds: 600}", "temp/.keep": ""})
    write(tmp_path, {"class/a/sums.py": "open('started', 'w')\nimport time\ntime.sleep(600)"})
    command = subprocess.Popen(
        [*GRADER, "grade", tmp_path / "class", "--course", course, "--out", tmp_path / "out"],
        env={**os.environ, "TMPDIR": str(tmp_path / "temp"), "GRADER_NO_FORK": fork},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    wait_for(lambda: list(tmp_path.glob("temp/grader-*/*/exercises/sums/started")))
    family = psutil.Process(command.pid).children(recursive=True)
    command.send_signal(how)
    command.wait()

    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert len(family) >= 2
    wait_for(lambda: not any(map(is_alive, family)) and not list(tmp_path.glob("temp/grader-*")))
