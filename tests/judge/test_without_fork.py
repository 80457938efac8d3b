"""What Windows and macOS do in place of Linux's fork, tried here."""

import json

import psutil
import pytest
from engines import exercise_files, feedback, grading
from support import wait_for, write

from grader.errors import UserError
from grader.judge import engine

# Each answer is what the file finds around it, and the file then changes all of that.
MEDDLES = """
import decimal, logging, os, sys, tempfile, uuid, warnings
import numpy as np, pandas as pd
import tools

def look():
    return (
        sorted(os.listdir()), os.listdir(tempfile.gettempdir()), open("data.txt").read(), tools.calls[:],
        os.environ.get("LEFT"), len(sys.path), len(sys.meta_path), len(logging.root.handlers), logging.root.level,
        np.geterr()["divide"], decimal.getcontext().prec, pd.options.display.precision, sys.getrecursionlimit(),
        np.random.rand(), str(uuid.uuid4()), "stale" in globals(), hasattr(np, "patched"),
    )
found = look()
for name in ("left", "data.txt", tempfile.mktemp()):
    open(name, "w").close()
tools.calls.append(1)
os.environ["LEFT"] = "1"
sys.path.append("more")
logging.basicConfig(level=1)
np.seterr(divide="raise")
decimal.getcontext().prec = 3
pd.options.display.precision = 1
sys.setrecursionlimit(5000)
stale = True

def f(): return 0, found
"""
MISTAKES = {
    "a_plain": "def f(): return 1, found",
    "b_patches": "np.patched = True\ndef f(): return 2, found",
    "c_crashes": "def f(): os._exit(1)",
    "d_last": "def f(): return 4, found",
}


def runs_of_mistakes(tmp_path, monkeypatch, no_fork):
    monkeypatch.setenv("GRADER_NO_FORK", no_fork)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / f"cache{no_fork}"))
    suite = "import answer\ndef test_f():\n    number, found = answer.f()\n    assert not number, hash(str(found))"
    suite = suite.replace("    assert", f"    open({str(tmp_path / 'seen')!r}, 'a').write(f'{{found}}\\n')\n    assert")
    files = exercise_files("look", MEDDLES, suite)
    files |= {f"solutions/look/mistakes/{name}.py": f'"""{name}"""\n{code}' for name, code in MISTAKES.items()}
    files |= {"exercises/look/data.txt": "data", "exercises/tools.py": "calls = []"}
    (tmp_path / "seen").write_text("")
    with grading(tmp_path / "course", files) as grade:
        result = grade("look", MEDDLES + MISTAKES["d_last"])
    return result, (tmp_path / "seen").read_text().splitlines()


def test_each_of_the_authors_files_finds_the_shared_child_as_new(tmp_path, monkeypatch):
    forked, spawned = (runs_of_mistakes(tmp_path, monkeypatch, no_fork) for no_fork in ("", "1"))
    assert forked == spawned
    result, seen = spawned
    assert result.tasks[0].mistake == "d_last" and len(seen) >= 5 and len(set(seen)) == 1  # naming may rerun some


def test_only_the_authors_own_files_share_a_process_and_the_next_is_ready(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_NO_FORK", "1")
    code = "import os\ndef f(): return {!r}, os.getpid()\n"
    log = tmp_path / "processes"
    suite = f"""
        import answer, json
        def test_f():
            open({str(log)!r}, "a").write(json.dumps(found := answer.f()) + "\\n")
            assert found[0] == "reference"
    """
    files = exercise_files("who", code.format("reference"), suite)
    files["solutions/who/mistakes/a.py"] = code.format("a")
    files["solutions/who/mistakes/b.py"] = "# grader: a student's code, for the task test_f\n" + code.format("stranger")
    files["solutions/who/mistakes/c.py"] = code.format("c")
    with grading(tmp_path / "course", files) as grade:
        grade("who", code.format("first"))

        def waiting():
            family = psutil.Process().children(recursive=True)
            children = {p.pid for p in family if "spawned" in str(p.as_dict(["cmdline"]))}
            # The first student's child may still be dying, and is no spare.
            used = {part for line in log.read_text().splitlines() for part in json.loads(line)}
            return len(children) >= 2 and children - used

        early = wait_for(waiting)
        grade("who", code.format("second"))
    pids = dict(map(json.loads, log.read_text().splitlines()))
    assert pids["reference"] == pids["a"] == pids["c"]
    assert len({pids[name] for name in ("reference", "stranger", "first", "second")}) == 4
    assert pids["second"] in early


LIKE_A_MAC = """
    import os, socket, sys
    del os.sched_getaffinity, os.sched_setaffinity, socket.SOCK_SEQPACKET
    os.register_at_fork(after_in_child=lambda: setattr(sys, "was_forked", True))
"""
SAYS_HOW = "import numpy, os, sys\ndef f(): return 'forked' if hasattr(sys, 'was_forked') else 'spawned'\n"


@pytest.fixture
def like_a_mac(tmp_path, monkeypatch):
    def start(more="", **options):
        site = write(tmp_path / "site", {"sitecustomize.py": LIKE_A_MAC + more})
        monkeypatch.setenv("PYTHONPATH", str(site))
        monkeypatch.setattr(engine, "forking_here", lambda: "after a trial")
        suite = "import answer\ndef test_f(): assert answer.f() == 'right'"
        return grading(tmp_path / "course", exercise_files("how", "def f(): return 'right'", suite), **options)

    return start


def test_a_mac_forks_and_tries_a_crash_again_spawned(like_a_mac):
    with like_a_mac(must_confine=True, jobs=2) as grade:
        assert "gave 'forked'" in feedback(grade("how", SAYS_HOW))
        crashes_forked = "import os, sys\ndef f(): return os.abort() if hasattr(sys, 'was_forked') else 'right'"
        assert grade("how", crashes_forked).score == 1
        assert grade("how", "import os\ndef f(): os.abort()").score == 0
        assert "gave 'forked'" in feedback(grade("how", SAYS_HOW))


def test_a_mac_spawns_where_a_forked_child_cannot_compute(like_a_mac):
    crashes = """
    import numpy
    solve = numpy.linalg.solve
    numpy.linalg.solve = lambda *args: os.abort() if hasattr(sys, "was_forked") else solve(*args)
    """
    with like_a_mac(crashes) as grade:
        assert "gave 'spawned'" in feedback(grade("how", SAYS_HOW))


def test_confinement_that_denies_ordinary_work_costs_no_marks(like_a_mac, tmp_path):
    """A library of Python's needs a file that a child is not given."""
    needed = write(tmp_path, {"elsewhere/library": ""}) / "elsewhere/library"
    needs = f"""
    sys.addaudithook(lambda event, args: event == "import" and args[0] == "_sqlite3" and open({str(needed)!r}).close())
    """
    answer = "def f():\n    import sqlite3\n    return 'right'"
    with like_a_mac(needs, must_confine=True) as grade, pytest.raises(UserError, match="not import sqlite3.*--trust"):
        grade("how", answer)
    with like_a_mac(needs) as grade:
        assert grade("how", answer).score == 1


@pytest.mark.parametrize("no_fork", ["", "1"])
def test_a_students_later_runs_share_a_child_that_ends_with_their_grading(tmp_path, monkeypatch, no_fork):
    monkeypatch.setenv("GRADER_NO_FORK", no_fork)
    code = "import os\ndef pid(): return os.getpid()\ndef f(x): return x {0} 2\ndef g(x): return x {0} 3\n"
    log = tmp_path / "processes"
    suite = "import answer\n" + "".join(
        f"def test_{name}():\n    open({str(log)!r}, 'a').write(f'{{answer.pid()}} ')\n"
        f"    assert answer.{name}(5) == {want}\n"
        for name, want in (("f", 25), ("g", 125))
    )
    with grading(tmp_path / "course", exercise_files("power", code.format("**"), suite)) as grade:
        grade("power", code.format("**"))
        used = []
        for _ in range(2):
            log.write_text("")
            assert [task.cause for task in grade("power", code.format("^")).tasks] == ["caret_for_power"] * 2
            pids = log.read_text().split()
            assert len(pids) >= 4 and len(set(pids)) == 1
            used.append(set(pids))
            wait_for(lambda: not any(map(is_running, used[-1])))
    assert used[0].isdisjoint(used[1])


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
