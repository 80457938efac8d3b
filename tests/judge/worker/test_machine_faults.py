"""The machine's faults cost no marks and are not remembered, and a student cannot feign one."""

import json
import os
import shlex
import signal
import subprocess

import pytest
from engines import exercise_files, feedback, grading
from support import GRADER, grader, wait_for, write

RIGHT = "def f(x): return x + 1\n"
SUITE = "import answer\ndef test_f(): assert answer.f(1) == 2\n"
BROKEN, MENDED = "raise ValueError('numpy.dtype size changed')", "ONE = 1"
USES_PACKAGE = "import shaky\ndef f(x): return x + shaky.ONE"


def prepare(room, answers, suite=SUITE, settings=""):
    """Gives the arguments that grade this class."""
    write(room / "course", {**exercise_files("add", RIGHT, suite), "course.yaml": f"title: T\n{settings}"})
    write(room / "in", {f"{name}/answer.py": source for name, source in answers.items()})
    return ["grade", room / "in", "--course", room / "course", "--out", room / "out", "--jobs", "1"]


def results(room):
    return {result["student"]: result for result in json.loads((room / "out/results.json").read_text())}


def scores(room):
    return {student: result["score"] for student, result in results(room).items()}


def with_package(room, source):
    write(room / "site", {"shaky/__init__.py": source})
    return {"PYTHONPATH": str(room / "site")}


@pytest.mark.parametrize("where", ["def f(x): return wait() or x + 1", "one = wait() or 1\ndef f(x): return x + one"])
def test_a_child_killed_from_outside_is_tried_again(tmp_path, where):
    waits = "import os, time\ndef wait():\n    open(f'{os.getpid()}.pid', 'w').close()\n    time.sleep(1)\n"
    arguments = prepare(tmp_path, {"ada": waits + where})
    (temp := tmp_path / "temp").mkdir()

    def children():
        return [name for _, _, names in os.walk(temp) for name in names if name.endswith(".pid")]

    with subprocess.Popen([*GRADER, *arguments], env={**os.environ, "TMPDIR": str(temp)}) as command:
        os.kill(int(wait_for(children)[0].removesuffix(".pid")), signal.SIGKILL)
    assert command.returncode == 0
    assert scores(tmp_path) == {"ada": 1}
    assert not results(tmp_path)["ada"].get("notes")


def test_a_feigned_fault_is_the_students_own(tmp_path):
    feigns = {
        "exits": "import os\ndef f(x): os._exit(0)",
        "kills_itself": "import os\ndef f(x): os.kill(os.getpid(), 9)",
        "says_disk_is_full": "def f(x): raise OSError(28, 'No space left on device')",
        "writes_too_much": "def f(x):\n    for n in range(9): open(str(n), 'w').write('x' * 2**20)",
        "says_absent": "def f(x): raise ModuleNotFoundError('no', name='shaky')",
        "imports_a_bad_part": "def f(x): import shaky.windows_only",
        "breaks_the_import": "import builtins\ndef f(x):\n    builtins.abs = None\n    __import__('sha' + 'ky')",
    }
    arguments = prepare(tmp_path, feigns, settings="packages: [shaky]\nlimits: {scratch_mb: 2}")
    write(tmp_path, {"site/shaky/windows_only.py": "import winreg"})
    assert grader(*arguments, env=with_package(tmp_path, "ONE = abs(1)")).returncode == 0
    assert scores(tmp_path) == dict.fromkeys(feigns, 0)


def test_a_package_that_fails_to_import_holds_back_its_users_until_it_is_mended(tmp_path):
    answers = {"ada": USES_PACKAGE, "bo": RIGHT, "cy": "def f(x): return x", "di": "import shaky\n" + RIGHT}
    arguments = prepare(tmp_path, answers, settings="packages: [shaky]")
    run = grader(*arguments, env=with_package(tmp_path, BROKEN))
    assert scores(tmp_path) == {"ada": None, "bo": 1, "cy": 0, "di": 1}
    assert "shaky is installed on this machine, but cannot be imported" in " ".join(run.stdout.split())
    grader(*arguments, env=with_package(tmp_path, MENDED))
    assert scores(tmp_path) == {"ada": 1, "bo": 1, "cy": 0, "di": 1}


def test_a_suites_library_that_breaks_after_the_reference_was_stored(tmp_path):
    arguments = prepare(tmp_path, {"ada": RIGHT}, "import shaky\n" + SUITE)
    grader(*arguments, env=with_package(tmp_path, MENDED))
    write(tmp_path, {"in/bo/answer.py": RIGHT + "# mine"})
    grader(*arguments, env=with_package(tmp_path, BROKEN))
    assert scores(tmp_path) == {"ada": 1, "bo": None}
    grader(*arguments, env=with_package(tmp_path, MENDED))
    assert scores(tmp_path) == {"ada": 1, "bo": 1}


def test_an_engine_that_lives_on_forgets_a_fault(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", with_package(tmp_path, BROKEN)["PYTHONPATH"])
    files = {**exercise_files("add", RIGHT, "import shaky\n" + SUITE), "course.yaml": "packages: [shaky]"}
    with grading(tmp_path / "course", files) as grade:
        assert "numpy.dtype size changed" in feedback(grade("add", RIGHT))
        with_package(tmp_path, MENDED)
        assert wait_for(lambda: grade("add", RIGHT).score) == 1


def on_small_disk(room, arguments, fill):
    """Runs the command with its temporary folder on a private disk of 2 MB."""
    (temp := room / "temp").mkdir()
    script = f"mount -t tmpfs -o size=2m none $TMPDIR && {fill} exec {shlex.join(map(str, [*GRADER, *arguments]))}"
    if subprocess.run(f"unshare -rm mount -t tmpfs none {temp}", shell=True, capture_output=True).returncode:
        pytest.skip("no private disk can be mounted here")
    command = ["unshare", "-rm", "sh", "-c", script]
    run = subprocess.run(command, env={**os.environ, "TMPDIR": str(temp)}, capture_output=True, text=True)
    assert "Traceback" not in run.stderr
    return " ".join((run.stdout + run.stderr).split())


def test_a_full_disk_holds_back_those_it_hit_until_there_is_room(tmp_path):
    writes = "def save():\n    with open('big', 'wb') as file: return bool(file.write(bytes(3 * 2**20)))\n"
    answers = {
        "ada": writes + "def f(x): return x + save()",
        "bo": writes + "one = save()\ndef f(x): return x + one",
        "cy": "from tempfile import *\ndef f(x):\n with TemporaryFile() as t: return x + bool(t.write(bytes(2**22)))",
        "flo": "from tempfile import *\nwith TemporaryFile() as t: n = t.write(bytes(2**22))\nf = lambda x: n and 2",
        "di": RIGHT,
        "ed": "def f(x): return x",
    }
    arguments = prepare(tmp_path, answers)
    assert "is full. Make room" in on_small_disk(tmp_path, arguments, "")
    assert scores(tmp_path) == {"ada": None, "bo": None, "cy": None, "flo": None, "di": 1, "ed": 0}
    grader(*arguments)
    assert scores(tmp_path) == {"ada": 1, "bo": 1, "cy": 1, "flo": 1, "di": 1, "ed": 0}


def test_a_disk_with_no_room_for_a_submission(tmp_path):
    arguments = prepare(tmp_path, {"ada": RIGHT})
    assert "is full" in on_small_disk(tmp_path, arguments, "head -c 2044k /dev/zero > $TMPDIR/filler &&")
    assert scores(tmp_path) == {"ada": None}
    grader(*arguments)
    assert scores(tmp_path) == {"ada": 1}
