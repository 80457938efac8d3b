"""The built wheel in Windows' own Python, under Wine. `.ci/install-wine DIR` makes the WINDOWS_PYTHON folder."""

import contextlib
import functools
import json
import os
import subprocess
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest
from support import HALF_RIGHT, REPO, RIGHT, tiny_course, wait_for, write

PYTHON = Path(os.environ.get("WINDOWS_PYTHON", ""))
pytestmark = pytest.mark.skipif("WINDOWS_PYTHON" not in os.environ, reason="needs Wine and Windows' Python")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return tmp_path_factory.mktemp("wine")


@pytest.fixture(scope="module")
def python(prefix, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", dist], cwd=REPO, check=True)
    install = ["uv", "pip", "install", "--quiet", "--no-config", "--no-deps", "--reinstall"]
    subprocess.run([*install, "--target", PYTHON / "Lib/site-packages", *dist.glob("*.whl")], check=True)
    # Microsoft's own C library, which NumPy needs, and no offers to download .NET or a browser.
    wine = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml="}
    env = {"PATH": os.environ["PATH"], "HOME": str(prefix), "LANG": "C.UTF-8", **wine}
    # Wine's services start now and stay, or they would hold each command's output open.
    for command in (["wineserver", "--persistent=600"], ["wine", "wineboot"]):
        subprocess.run(
            command, env=env, timeout=600, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        )

    def run(*args, cwd, exits=0):
        command = ["wine", PYTHON / "python.exe", *args]
        # Errors are not read to their end: if Wine's loader is left behind, it holds that pipe open.
        ours, theirs = os.pipe()
        os.set_blocking(ours, False)
        with open(ours, "rb") as reader, open(theirs, "wb") as writer:
            done = subprocess.run(command, cwd=cwd, env=env, input=b"", stdout=PIPE, stderr=writer, timeout=180)
            errors = reader.read() or b""
        assert done.returncode == exits and b"Traceback" not in errors, done.stdout + errors
        return done.stdout.decode("cp1252")

    yield run
    subprocess.run(["wineserver", "--kill"], env=env)
    for process in processes_in(prefix):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.fixture(scope="module")
def grader(python):
    return functools.partial(python, "-m", "grader")


def processes_in(prefix):
    everyone = psutil.process_iter(["cmdline", "environ"])
    return [process for process in everyone if (process.info["environ"] or {}).get("WINEPREFIX") == str(prefix)]


def nothing_is_left(prefix):
    """But for Wine's loader: it waits for ever if its program is ended before it starts, when Windows sees none."""
    is_running = any("python.exe" in "".join((found.info["cmdline"] or [])[:1]) for found in processes_in(prefix))
    return not is_running and not list(prefix.glob("drive_c/users/*/**/Temp/grader-*"))


def test_a_student_starts_checks_and_submits(grader, prefix, tmp_path):
    grader("start", "my work", cwd=tmp_path)
    work, solved = tmp_path / "my work", REPO / "solutions/income-only-model"
    mistake = sorted(solved.glob("mistakes/*.py"))[0]
    answer = (solved / "income_model.py").read_bytes() + mistake.read_bytes()
    write(work, {"exercises/income-only-model/income_model.py": answer.replace(b"\n", b"\r\n")})
    result = json.loads(grader("check", "income-only-model", "--json", cwd=work, exits=1))
    assert 0 < result["score"] < 10 and mistake.stem in [task["mistake"] for task in result["tasks"]], result
    assert "submission.zip" in grader("submit", cwd=work)
    wait_for(lambda: nothing_is_left(prefix))


def test_a_class_is_graded_despite_endless_loops(grader, prefix, tmp_path):
    write(tiny_course(tmp_path / "course"), {"course.yaml": "limits: {cpu_seconds: 1, wall_seconds: 10}"})
    # Windows deletes no open file, and a child's data is a copy there, which is put back before the suite reads it.
    suite = (tmp_path / "course/solutions/sums/test_sums.py").read_text() + "    assert open('n.txt').read() == '7'\n"
    write(tmp_path / "course", {"exercises/sums/n.txt": "7", "solutions/sums/test_sums.py": suite})
    right = f"kept_open = open('n.txt', 'w')\n{RIGHT}"
    loops = RIGHT.replace("return 2 * x", "while True: pass")
    answers = {"right": right, "half": HALF_RIGHT, "loop": loops, "top": f"while True: pass\n{RIGHT}"}
    write(tmp_path, {f"class/{name}/sums.py": source for name, source in answers.items()})
    grader("grade", "class", "--course", "course", "--out", "out", "--trust", cwd=tmp_path)
    results = {result["student"]: result for result in json.loads((tmp_path / "out/results.json").read_bytes())}
    assert {name: result["score"] for name, result in results.items()} == {"right": 5, "half": 2, "loop": 3, "top": 5}
    assert results["loop"]["tasks"][0]["status"] == "timeout" and results["half"]["tasks"][1]["mistake"] == "adds"
    wait_for(lambda: nothing_is_left(prefix))


def test_closing_ends_children_that_are_starting_or_have_lost_their_parent(python, prefix, tmp_path):
    starts = """
        import subprocess, sys

        for _ in range(int(input())):
            subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"], stdout=subprocess.PIPE)
    """
    ends = """
        import subprocess, sys, time, psutil
        from grader.judge.windows_job import WindowsJob

        before = set(psutil.pids())
        for count, seconds in [(2, 1), *((50, n / 200) for n in range(20, 30))]:
            pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)  # as a judge's are, or it would hold ours
            parent = subprocess.Popen([sys.executable, "-S", "starts.py"], bufsize=0, **pipes)
            job = WindowsJob(parent.pid)
            parent.stdin.write(b"%d\\n" % count)
            time.sleep(seconds)
            job.end()
        print(len(set(psutil.pids()) - before))
    """
    write(tmp_path, {"starts.py": starts, "ends.py": ends})
    assert int(python("ends.py", cwd=tmp_path)) == 0
    wait_for(lambda: nothing_is_left(prefix))
