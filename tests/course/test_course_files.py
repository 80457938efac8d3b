"""Which of a course's files a grade depends on, and that no student's file stands in for one."""

import json
import os
import sqlite3
from contextlib import closing

import pytest
from support import check_json, grader, write

RIGHT = "def f(x):\n    return x + 1\n"
SUITE = "from add import f\n\ndef test_f():\n    assert f(1) == 2\n"


class Term:
    def __init__(self, root):
        self.course, self.inbox, self.out = root / "course", root / "inbox", root / "out"
        exercise = {
            "exercises/add/exercise.yaml": "title: Add\nfile: add.py\n",
            "exercises/add/add.py": "def f(x): ...",
        }
        write(self.course, exercise | {"solutions/add/add.py": RIGHT, "solutions/add/test_add.py": SUITE})

    def grade(self):
        run = grader("grade", self.inbox, "--out", self.out, "--course", self.course, "--jobs", 1)
        assert run.returncode == 0, run.stdout + run.stderr
        self.results = json.loads((self.out / "results.json").read_bytes())
        return {result["student"]: result["score"] for result in self.results}

    def gradings(self):
        with closing(sqlite3.connect(self.out / "grades.db")) as db:
            query = "SELECT student, count(*) FROM gradings g JOIN attempts a ON a.id = attempt GROUP BY student"
            return dict(db.execute(query))


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def test_what_tools_leave_in_a_course_is_no_part_of_it(term):
    clutter = {
        "solutions/add/.ipynb_checkpoints/test_add-checkpoint.py": SUITE,
        "solutions/add/myenv/pyvenv.cfg": "",
        "solutions/add/myenv/lib/test_library.py": SUITE,
        "solutions/add/__MACOSX/test_add.py": b"\0\5\26\7",
        "solutions/add/mistakes/._wrong.py": b"\0\5\26\7\xff",
        "exercises/.ipynb_checkpoints/exercise.yaml": "title: [",
    }
    write(term.course, clutter)
    (term.course / "solutions/add/again").symlink_to(term.course / "solutions/add")
    result = check_json("add", "--file", write(term.inbox, {"add.py": RIGHT}) / "add.py", "--course", term.course)
    assert (result["score"], result["max_score"]) == (1, 1)


def test_a_suite_reads_the_courses_files_and_what_the_students_code_wrote(term):
    right = """
        import sqlite3

        def total():
            return sum(map(int, open("data.csv")))

        def save():
            for name in ("out.txt", "sample.txt"):
                with open(name, "w") as file:
                    file.write("saved")

        def insert():
            with sqlite3.connect("shop.db") as db:
                db.execute("INSERT INTO sales VALUES (1)")
    """
    suite = """
        import sqlite3
        from pathlib import Path

        import add
        from grader.testing import once

        @once
        def numbers():
            return [int(line) for line in open("data.csv")]

        @once
        def their_total():
            return add.total()

        def test_once():
            assert add.total() == sum(numbers())

        def test_once_with_their_answer():
            assert their_total() == 6

        def test_reference(reference):
            assert add.total() == reference.total()

        def test_by_a_built_name():
            assert sum(int(Path(f"many/{n}.txt").read_text()) for n in range(3)) == 3
            Path("many/9.txt").write_text("the suite's")

        def test_written():
            add.save()
            assert Path("out.txt").read_text() == Path("sample.txt").read_text() == "saved"

        def test_database():
            add.insert()
            assert sqlite3.connect("shop.db").execute("SELECT count(*) FROM sales").fetchone() == (1,)
    """
    data = {"data.csv": "1\n2\n3\n", "sample.txt": "a sample"} | {f"many/{n}.txt": str(n) for n in range(250)}
    home = write(term.course / "exercises/add", data)
    with closing(sqlite3.connect(home / "shop.db")) as db:
        db.execute("CREATE TABLE sales (n)")
    write(term.course, {"solutions/add/add.py": right, "solutions/add/test_add.py": suite})
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    rigs = (
        right
        + """
        def total():
            with open("data.csv", "w") as file:
                file.write("0")
            return 0
    """
    )
    write(
        term.inbox,
        {
            "a_edited/add.py": right + '\n        OWN = "many/1.txt"\n',
            "a_edited/data.csv": "100\n",
            "a_edited/many/1.txt": "100",
            "b_rigs/add.py": rigs,
            "c_right/add.py": right + "\n        # mine\n",
            "d_never_saves/add.py": right.replace('"out.txt", "sample.txt"', '"out.txt",'),
        },
    )
    assert term.grade() == {"a_edited": 6, "b_rigs": 3, "c_right": 6, "d_never_saves": 5}
    assert term.results[0]["notes"] == ["Your data.csv differs from the course's, which was used instead."]
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_large_data_is_read_in_place(term, tmp_path):
    size = 200 * 2**20
    right = "import time\n\ndef f(name):\n    time.sleep(0.15)\n    return open(name, 'rb').seek(0, 2)\n"
    suite = f"from add import f\n\ndef test_f():\n    assert f('big.bin') == f('linked.bin') == {size}\n"
    write(term.course, {"solutions/add/add.py": right, "solutions/add/test_add.py": suite})
    for path in (term.course / "exercises/add/big.bin", tmp_path / "elsewhere.bin"):
        path.touch()
        os.truncate(path, size)
    (term.course / "exercises/add/linked.bin").symlink_to(tmp_path / "elsewhere.bin")
    (term.course / "exercises/data").mkdir()
    (term.course / "exercises/data/unused.bin").touch()
    os.truncate(term.course / "exercises/data/unused.bin", 2**40)  # sparse; reading it even once would time out
    write(term.inbox, {"ada/add.py": right + "# mine"})
    assert term.grade() == {"ada": 1}


def test_only_what_a_change_can_affect_is_graded_again(term):
    suite = "from add import f\nfrom loader import load\n\ndef test_f():\n    assert f(1) == load('part', 1)\n"
    loader = "def load(name, n):\n    return int(open(f'../data/{name}_{n}.csv').read())\n"
    write(
        term.course,
        {"solutions/add/test_add.py": suite, "exercises/loader.py": loader, "exercises/data/part_1.csv": "2"},
    )
    reads_more = "def f(x):\n    return x + int(open('../data/step.csv').read())\n"
    write(term.inbox, {"ada/add.py": RIGHT, "ben/add.py": reads_more})
    assert term.grade() == {"ada": 1, "ben": 0}

    write(term.course, {"exercises/data/unused.csv": "1", "solutions/add/NOTES.md": "To do"})
    assert grader("new", "week2", "--course", term.course).returncode == 0
    assert (term.grade(), term.gradings()) == ({"ada": 1, "ben": 0}, {"ada": 1, "ben": 1})

    write(term.course, {"exercises/data/step.csv": "1"})
    assert (term.grade(), term.gradings()) == ({"ada": 1, "ben": 1}, {"ada": 1, "ben": 2})

    write(term.course, {"exercises/data/part_1.csv": "3"})
    assert grader("grade", term.inbox, "--out", term.out, "--course", term.course).returncode == 1
    assert term.gradings() == {"ada": 2, "ben": 3}
