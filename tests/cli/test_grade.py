"""`grader grade` on code, with the real engine and real processes."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from classroom import Classroom
from support import GRADER, HALF_RIGHT, RIGHT, grader, tiny_course, write

from grader.judge import engine


def query(out, sql):
    with closing(sqlite3.connect(out / "grades.db", timeout=60)) as db:
        return db.execute(sql).fetchone()[0]


def class_of(root, size, slow=""):
    """Returns the command and the right scores."""
    work = {f"s{n:02}": HALF_RIGHT if n % 3 else RIGHT for n in range(size)}
    write(root / "class", {f"{id}/sums.py": f"{code}\n{slow}\n# {id}\n" for id, code in work.items()})
    command = ["grade", root / "class", "--out", root / "out", "--course", tiny_course(root / "course")]
    return command, {id: 5 if code == RIGHT else 2 for id, code in work.items()}


def scores(out):
    return {result["student"]: result["score"] for result in json.loads((out / "results.json").read_bytes())}


def test_a_killed_run_resumes_and_loses_nothing(tmp_path):
    command, expected = class_of(tmp_path, 20, slow="import time; time.sleep(0.15)")
    out = tmp_path / "out"
    with subprocess.Popen([*GRADER, *command, "--jobs", "1"], stderr=subprocess.PIPE, text=True) as run:
        assert run.stderr.readline() == "Grading 20 submissions\n"
        while not query(out, "SELECT count(*) FROM gradings") and run.poll() is None:
            time.sleep(0.01)
        run.kill()
    done = query(out, "SELECT count(*) FROM gradings")
    assert 0 < done < 20 and query(out, "SELECT count(*) FROM attempts") == 20

    meanwhile = json.loads(grader("export", out, "--to", "json").stdout)
    assert sum(result["status"] == "not_graded" and result["score"] is None for result in meanwhile) == 20 - done

    resumed = grader(*command)
    assert f"Grading {20 - done} submission" in resumed.stderr
    assert resumed.returncode == 0 and scores(out) == expected


def test_two_runs_at_once_grade_each_file_once(tmp_path):
    command, expected = class_of(tmp_path, 9)
    out = tmp_path / "out"
    runs = [subprocess.Popen([*GRADER, *command], stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait(240) for run in runs] == [0, 0]
    assert scores(out) == expected and query(out, "PRAGMA integrity_check") == "ok"
    assert query(out, "SELECT count(*) FROM attempts") == query(out, "SELECT count(*) FROM gradings") == 9
    assert sorted(path.stem for path in (out / "feedback").iterdir()) == sorted(expected)


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    tiny_course(room.course)
    room.hand_in({"ada/sums.py": RIGHT, "twin/sums.py": RIGHT, "ben/sums.py": HALF_RIGHT})
    return room


def results_made_by(room, *arguments, exit_code=0):
    before = query(room.out, "SELECT count(*) FROM results") if room.out.exists() else 0
    room.grade("--jobs", "1", *arguments, exit_code=exit_code)
    return query(room.out, "SELECT count(*) FROM results") - before


def test_a_result_is_reused_until_something_it_depends_on_changes(room, monkeypatch):
    assert results_made_by(room) == 2, "the same file is graded once"
    suite, reference = room.course / "solutions/sums/test_sums.py", room.course / "solutions/sums/sums.py"
    for what, files in {
        "suite": {"solutions/sums/test_sums.py": suite.read_text().replace("7", "2")},
        "reference": {"solutions/sums/sums.py": reference.read_text().replace("2 * x", "x + x")},
        "data": {"exercises/sums/numbers.csv": "x\n1\n"},
        "limits": {"course.yaml": "limits: {cpu_seconds: 9}"},
    }.items():
        room.edit(files)
        assert results_made_by(room) == 2, what
    assert room.scores("sums") == {"ada": 5, "ben": 5, "twin": 5}, "2 + 2 is 2 * 2"

    room.hand_in({"ben/sums.py": "def double(x):\n    return 2 * x\n"})
    assert results_made_by(room) == 1, "submission"

    with monkeypatch.context() as patch:
        patch.setattr(engine, "Engine", None)
        room.hand_in({"copy/sums.py": RIGHT})
        assert results_made_by(room) == 0, "and no engine is started"
    assert room.scores("sums") == {"ada": 5, "ben": 2, "copy": 5, "twin": 5}

    site = write(room.root / "site", {"numpy-99.0.dist-info/METADATA": "Name: numpy\nVersion: 99.0\n"})
    upgraded = grader("grade", room.inbox, "--out", room.out, "--course", room.course, env={"PYTHONPATH": str(site)})
    assert "Grading 5 submissions" in upgraded.stderr, "package versions; ben has two attempts"


def test_a_fault_is_no_zero_and_is_never_reused(room):
    room.edit({"solutions/sums/sums.py": HALF_RIGHT})
    said = room.grade("--jobs", "1", exit_code=1).stdout
    assert "Not graded, through no fault of the student's" in said
    assert set(room.scores("sums").values()) == {None} and set(room.totals().values()) == {""}
    assert results_made_by(room, exit_code=1) == 2


def test_a_missing_file_is_out_of_the_suites_tests(room):
    room.edit({"exercises/sums/exercise.yaml": "title: Sums\nfile: sums.py\n"})
    room.grade("--jobs", "1", "--roster", room.file("roster.csv", "id,name\nada,A\ncy,C\n"))
    outcomes = [(result["status"], result["score"], result["max_score"]) for result in room.results()]
    assert outcomes == [("passed", 2, 2), ("missing", 0, 2)]


def test_without_confinement_it_takes_trust(room, monkeypatch):
    monkeypatch.setenv("GRADER_NO_LANDLOCK", "1")
    assert "--trust" in room.grade(exit_code=2).stderr
    room.grade("--jobs", "1", "--trust")
    assert room.scores("sums") == {"ada": 5, "ben": 2, "twin": 5}
