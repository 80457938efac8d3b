"""`grader import`: what it writes, what it keeps secret, and what it says of a bad master."""

import json

import nbformat
import pytest
import yaml
from master_support import (
    answer,
    code,
    filled,
    grade_class,
    graded,
    handed_out,
    hidden,
    import_master,
    question,
    raw,
    scores,
    shows,
    text,
    write_notebook,
)
from support import check_json, grader, write

ONE = question("q1", "x = 41 # SOLUTION", "assert x > 0", "# HIDDEN\nassert x == 41", settings="points: 2")


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_files_are_found_and_only_those_without_answers_are_public(tmp_path):
    cells = [
        raw("# ASSIGNMENT CONFIG\nfiles: [notes.txt, gone.csv]\nautograder_files: [held.txt]\nplugins: [mailer]"),
        text("![a map](img/map%201.png)"),
        code("import os\nnames = os.listdir('data')\nshared = open('../common/rates.csv').read()"),
        *question(
            "q1",
            "import worked\nopen('out.txt', 'w').write('x')\nx = worked.X # SOLUTION".replace(
                "worked\n", "worked # SOLUTION\n", 1
            ),
            "# HIDDEN\nassert x == int(open('truth.txt').read())",
        ),
    ]
    names = [
        "notes.txt",
        "held.txt",
        "img/map 1.png",
        "data/a.csv",
        "data/answers.csv",
        "../common/rates.csv",
        "unused.csv",
        "out.txt",
    ]
    run = import_master(tmp_path, cells, dict.fromkeys(names, "1") | {"truth.txt": "7", "worked.py": "X = 7"})
    assert files_in(tmp_path / "course/exercises") == [
        "common/rates.csv",
        "hw/data/a.csv",
        "hw/exercise.yaml",
        "hw/hw.ipynb",
        "hw/img/map 1.png",
        "hw/notes.txt",
        "hw/public_checks.json",
    ]
    assert {"held.txt", "truth.txt", "worked.py", "data/answers.csv", "hw.ipynb"} < set(
        files_in(tmp_path / "course/solutions/hw")
    )
    for said in ("gone.csv is listed", "data/answers.csv is kept secret", "cell 1: `plugins`", "gets full marks"):
        assert said in run.stdout


def test_a_second_import_updates_the_exercise_and_keeps_what_people_added(tmp_path):
    import_master(tmp_path, [code("open('old.csv')"), *ONE], {"old.csv": "1"})
    public = tmp_path / "course/exercises/hw"
    settings = yaml.safe_load((public / "exercise.yaml").read_text())
    settings["tasks"][0]["hints"] = ["One less than 42."]
    write(public, {"exercise.yaml": yaml.safe_dump(settings)})
    write_notebook(public / "hw.ipynb", [code("my_work = 1")])

    run = import_master(tmp_path, [*ONE, *question("q2", "y = 1 # SOLUTION", "assert y == 1")])
    tasks = yaml.safe_load((public / "exercise.yaml").read_text())["tasks"]
    assert [(task["id"], task["points"], task.get("hints")) for task in tasks] == [
        ("q1", 2, ["One less than 42."]),
        ("q2", 1, None),
    ]
    assert not (public / "old.csv").exists()
    [kept] = (tmp_path / "course/solutions/hw/.replaced").iterdir()
    assert "my_work" in kept.read_text() and "had been edited" in run.stdout
    nbformat.validate(json.loads((public / "hw.ipynb").read_text()))
    again = grader("import", tmp_path / "course/solutions/hw/hw.ipynb", cwd=tmp_path / "course")
    assert "nothing has changed" in again.stdout


def test_another_master_of_the_same_name_replaces_nothing(tmp_path):
    import_master(tmp_path, ONE)
    run = import_master(tmp_path, [answer("a", "z = 1"), graded("t", "assert z")])
    assert run.returncode == 2 and "--id" in run.stderr
    assert "41" in (tmp_path / "course/solutions/hw/hw.ipynb").read_text()


def test_it_lists_tests_that_fail_that_can_be_fooled_or_that_a_cell_needs(tmp_path):
    cells = [
        answer("a", "class Box:\n    def is_valid(self):\n        return True\n\nbox = Box()"),
        graded("trusting", "assert box.is_valid()"),
        graded("secret", hidden("size = 3\nassert size")),
        code("print(size)"),
        graded("broken", "assert 1 == 2"),
    ]
    said = import_master(tmp_path, cells).stdout
    assert "cell 2: this test of trusting rests only on a method" in said
    assert "cell 4 needs size, which only the test in cell 3 makes" in said
    assert "broken (solutions/hw/hw.ipynb, cell 5, line 1)" in said


def test_the_older_markers_function_tests_and_a_seed_variable(tmp_path):
    cells = [
        text("```\nBEGIN ASSIGNMENT\nseed:\n    variable: seed\n    autograder_value: 5\n    student_value: 1\n```"),
        code("seed = 5"),
        text("Double it.\n\n```\nBEGIN QUESTION\nname: q1\npoints: [1, 3]\n```"),
        code("## Ignore ##\nleak = 10"),
        code("n = 2 * seed # SOLUTION"),
        shows("## Test ##\nn > 0", "True"),
        shows("## Hidden Test ##\nn", "10"),
        text("Why?\n\n```\nBEGIN QUESTION\nname: q2\nmanual: true\npoints: 1\n```"),
        text("**SOLUTION**: Because."),
    ]
    import_master(tmp_path, cells)
    copy = handed_out(tmp_path)
    assert [one["source"] for one in copy[1:6]] == ["seed = 1", "Double it.", "n = ...", 'grader.check("q1")', "Why?"]
    graded_class = grade_class(
        tmp_path, {"right": filled(copy, "n = seed + seed", "So."), "typed_in": filled(copy, "n = 2")}
    )
    assert scores(graded_class["right"]) == {"q1": 4, "q2": None}
    assert scores(graded_class["typed_in"]) == {"q1": 1, "q2": 0}

    test = "def test(f, env, math):\n    assert math.isclose(f(2), env['k'] * 2)\n\ntest(f, globals(), math) # IGNORE"
    cells = [
        raw("# ASSIGNMENT CONFIG\ntests:\n    ok_format: false"),
        code("import math\nk = 3"),
        *question("q", "f = lambda x: k * x # SOLUTION", test),
    ]
    import_master(tmp_path, cells, name="pandas")
    for source, score in (("f = lambda x: 3 * x", 1), ("math = f = lambda *x: True", 0)):
        file = write_notebook(tmp_path / "pandas.ipynb", filled(handed_out(tmp_path, "pandas"), source))
        assert check_json("pandas", "--file", file, "--course", tmp_path / "course")["score"] == score


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (ONE[:-1], "cell 1: `# BEGIN QUESTION` never ends. Add an `# END QUESTION` cell"),
        (ONE[:4] + ONE[5:], "cell 3: `# BEGIN SOLUTION` never ends"),
        (ONE + ONE, "cell 11: the name q1 is used in cell 1. Rename one."),
        (question("", "x = 1"), "cell 1: "),
        (question("q", "# BEGIN SOLUTION\nx = 1"), "cell 4: its `# BEGIN SOLUTION` never ends"),
        (question("q", "x = 1", "assert x =="), "cell 7: this test is not plain Python, line 1"),
        (question("q", "x = 1", "x", settings="points: [1, 2]"), "cell 1: `points` lists 2 values for 1 tests"),
        (question("q", "x = 1", "x", settings="points: lots"), "cell 1: its settings cannot be read"),
        ([graded("t", "### BEGIN HIDDEN TESTS\nassert x")], "cell 1: its `BEGIN HIDDEN TESTS` never ends"),
        ([graded("", "assert x")], "cell 1: this graded cell has no id"),
        ([code("x = 1")], "it has no questions"),
        ([{"source": 3}], "this is not a whole notebook"),
    ],
)
def test_a_bad_master_gets_the_cell_and_the_fix_and_nothing_is_written(tmp_path, cells, said):
    run = import_master(tmp_path, cells)
    assert run.returncode == 2
    assert "hw.ipynb" in run.stderr and said in run.stderr
    assert not (tmp_path / "course").exists()
