"""An imported master, through each command that an instructor or a student uses."""

import base64
import io
import json
import os
import re
import shutil
import urllib.request
import zipfile

import nbformat
import pytest
from master_support import cells_of, code, filled, import_master, question, shows, text, write_notebook
from served_class import Server
from support import REPO, check_json, grader, tiny_course, write

from grader.authoring.gradescope.autograder import autograder_points
from grader.course.load import load_course
from grader.gradebook.similarity.groups import similar_groups
from grader.platforms.gradescope import GradedExercise, gradescope_results
from grader.result import total, unscored
from grader.submissions.files import read_submission

MODEL_ANSWER = "Because one wet day pulls the mean a long way up."
SECRETS = ["sum(rain) + 0 * 73914", "total == 48271 - 48262", MODEL_ANSWER, "the hidden table"]
MASTER = [
    text("# Rain\n\nThree days of it."),
    code("rain = [int(n) for n in open('rain.txt').read().split()]"),
    *question(
        "q1",
        f"total = {SECRETS[0]}  # SOLUTION\nshown = 1 + 1",
        shows("total > 0", "True"),
        shows(f"# HIDDEN\n{SECRETS[1]} and len(open('answers.txt').read()) > 0", "True"),
    ),
    *question("q2", "wettest = max(rain)  # SOLUTION", shows("wettest in (1, 2, 6)", "True")),
    *question("why", text(MODEL_ANSWER), settings="manual: true\npoints: 3"),
]
RIGHT = ("total = sum(rain)", "wettest = max(rain)")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("masters")
    run = import_master(root, MASTER, {"rain.txt": "1 2 6", "answers.txt": SECRETS[3]})
    assert "full marks" in run.stdout, run.stdout + run.stderr
    return tiny_course(root / "course")


@pytest.fixture
def own_course(course, tmp_path):
    return shutil.copytree(course, tmp_path / "course")


def unpacked(content):
    """The bytes, and all that lies within them as a zip or in base 64."""
    yield content
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield name.encode()
                yield from unpacked(archive.read(name))
    else:
        for run in re.findall(rb"[A-Za-z0-9+/]{200,}={0,2}", content):
            yield from unpacked(base64.b64decode(run[: len(run) // 4 * 4]))


def test_no_handout_or_download_holds_a_secret(course, tmp_path):
    for folder, *options in (["files"], ["notebooks", "--notebooks"]):
        assert grader("handout", tmp_path / folder, *options, cwd=course).returncode == 0
    given = {str(path): path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with Server(tmp_path, course) as server:
        for id in ("hw", "sums"):
            page = server.get(f"/exercises/{id}/", "ada").text
            for name in re.findall(rf'href="[^"]*{id}/([\w-]+\.\w+)"', page):
                link = f"/exercises/{id}/{name}"
                request = urllib.request.Request(
                    server.url + link, headers={"Authorization": f"Bearer {server.token('ada')}"}
                )
                given[link] = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read()
        blank = given["/exercises/hw/hw.ipynb"]
        solved = write_notebook(
            tmp_path / "hw.ipynb", filled(cells_of(course / "exercises/hw/hw.ipynb"), *RIGHT, "So.")
        )
        reply = server.submit("ada", "hw", solved.read_bytes(), "hw.ipynb")
        assert [task["score"] for task in reply.json["tasks"]] == [1, 1, None]
        assert "Nothing is filled in" in server.submit("ada", "hw", blank, "hw.ipynb").text
    assert {"/exercises/hw/hw.ipynb", "/exercises/hw/hw.zip", "/exercises/hw/rain.txt"} < given.keys()

    secrets = [secret.encode() for secret in SECRETS] + [str(path).encode() for path in (REPO, course)]
    files = [*course.glob("solutions/**/*.py"), *REPO.glob("solutions/*/*.py")]
    secrets += [path.read_bytes() for path in files if path.stat().st_size > 40]
    secrets += [b"grader/bundled/solutions/odds", b"grader/cli/demo_class.yaml", b".py.tmpl"]
    parts = {part: name for name, content in given.items() for part in unpacked(content)}
    assert [(name, secret[:60]) for part, name in parts.items() for secret in secrets if secret in part] == []
    for name, content in given.items():
        if name.endswith((".ipynb", ".zip")):
            assert b"grader/result.py" in list(unpacked(content)), name
    nbformat.validate(nbformat.reads(given["/exercises/hw/hw.ipynb"].decode(), 4))


def test_a_student_works_in_a_handout(course, tmp_path):
    grader("handout", tmp_path / "out", "--only", "hw", cwd=course)
    out, notebook = tmp_path / "out", tmp_path / "out/exercises/hw/hw.ipynb"
    assert "Now answer q2." in grader("show", "hw", cwd=out).stdout
    assert check_json("hw", cwd=out)["status"] == "not_started"
    assert "nothing to hand in" in grader("submit", cwd=out).stderr

    write_notebook(notebook, filled(cells_of(notebook), *RIGHT))
    run = grader("check", "hw", cwd=out)
    assert (run.returncode, "Still to answer, for a person to mark: why." in run.stdout) == (0, True)
    assert grader("submit", cwd=out).returncode == 0
    assert (out / "submission.zip").stat().st_size < 20_000  # without what the first cell carries


def test_the_solution_shows_answers_and_no_tests(course, tmp_path):
    grader("start", tmp_path, "--course", course)
    shown = grader("solution", "hw", "--yes", cwd=tmp_path).stdout
    assert SECRETS[0] in shown and "one wet day" in shown and "48271" not in shown


def test_grade_finds_each_students_notebook(course, tmp_path):
    blank = cells_of(course / "exercises/hw/hw.ipynb")
    solved, half = filled(blank, *RIGHT, "It is skewed."), filled(blank, RIGHT[0])
    other = [text("# Another assignment"), code("import math\nwind = 3")]
    notebooks = {
        "renamed/Untitled3.ipynb": solved,
        "renamed/scratch.ipynb": other,
        "beside/hw.ipynb": blank,
        "beside/hw (1).ipynb": solved,
        "went-on/hw.ipynb": half,
        "went-on/final.ipynb": solved,
        "nbgrader/ps1/hw.ipynb": solved,
        "nbgrader/ps2/hw.ipynb": other,
        "two/hw (1).ipynb": solved,
        "two/hw (2).ipynb": filled(blank, *RIGHT, "It is not skewed."),
        "absent/lab2.ipynb": other,
    }
    for name, cells in notebooks.items():
        write_notebook(tmp_path / "submitted" / name, cells)
    (tmp_path / "submitted/otter").mkdir()
    with zipfile.ZipFile(tmp_path / "submitted/otter/hw_2027_01_02T10_00_00_000000.zip", "w") as export:
        export.write(tmp_path / "submitted/renamed/Untitled3.ipynb", "hw.ipynb")
        export.writestr(".OTTER_LOG", b"\x80\x04")
        export.writestr("__zip_filename__", "hw.zip")
    grader("grade", tmp_path / "submitted", "--out", tmp_path / "out", "--only", "hw", cwd=course)
    results = json.loads((tmp_path / "out/results.json").read_text())
    statuses = {result["student"]: result["tasks"][1]["status"] for result in results}
    passed = dict.fromkeys(["renamed", "beside", "went-on", "nbgrader", "otter"], "passed")
    assert statuses == passed | {"two": "not_graded", "absent": "not_graded"}


def test_an_exported_script_may_still_have_its_cargo(course, tmp_path):
    write(tmp_path, {"hw.py": f'import grader\ngrader.prepare("hw", "v1.UEsD{"A" * 2**21}")\ntotal = 9\n'})
    assert len(read_submission(tmp_path / "hw.py", load_course(course).exercise("hw")).source) < 100


def test_large_data_goes_beside_the_notebook(own_course, tmp_path):
    write(own_course, {"exercises/hw/big.bin": os.urandom(5_100_000)})
    assert "big.bin" in grader("handout", tmp_path / "out", "--notebooks", cwd=own_course).stdout
    assert sorted(path.name for path in (tmp_path / "out/hw").iterdir()) == ["big.bin", "hw.ipynb"]


def test_verify_mutates_only_solutions(own_course):
    write(own_course, {"solutions/hw/mistakes/counts.py": '"""That counts the days."""\ntotal = len(rain)'})
    run = grader("verify", "hw", "--mutate", cwd=own_course)
    assert (run.returncode, "1 mistake; a person marks 1 task" in run.stdout) == (0, True), run.stdout
    assert "hw.ipynb, cell 16, line 1: not noticed" in run.stdout and "+ min(rain)" in run.stdout
    assert "1 + 1" not in run.stdout


def test_drift_and_leaks_stop_verify_and_handout(own_course, tmp_path):
    master = own_course / "solutions/hw/hw.ipynb"
    master.write_text(master.read_text().replace("Three days", "Four days"))
    run = grader("verify", "hw", cwd=own_course)
    assert (run.returncode, "Run `grader import solutions/hw/hw.ipynb`" in run.stdout) == (1, True)
    assert "drifted apart" in grader("handout", tmp_path / "out", cwd=own_course).stderr
    write(own_course, {"exercises/hw/notes.md": f"Remember: {MODEL_ANSWER}"})
    assert "notes.md: this holds the solution in cell 25" in grader("handout", tmp_path / "out", cwd=own_course).stderr
    assert not (tmp_path / "out").exists()


def test_a_copy_that_earns_marks_untouched_fails_verify(tmp_path):
    import_master(tmp_path, question("free", "x = 1", shows("x == 1", "True")))
    assert "cell 1: the untouched copy earns marks on free" in grader("verify", cwd=tmp_path / "course").stdout


def test_a_new_master_verifies(tmp_path):
    assert grader("new", "week-1", "--notebook", cwd=tmp_path).returncode == 0
    nbformat.validate(nbformat.read(tmp_path / "solutions/week-1/week_1.ipynb", 4))
    run = grader("verify", cwd=tmp_path)
    assert (run.returncode, "1 alternative, 1 mistake" in run.stdout) == (0, True), run.stdout


def test_gradescope_gets_the_automatic_points_while_a_person_marks_the_rest(course):
    loaded = load_course(course)
    exercise = loaded.exercise("hw")
    assert autograder_points(loaded, [exercise]) == (2, ["hw: why"])
    earned, waiting = unscored("q1", 1, "passed", ""), unscored("why", 3, "not_graded", "")
    earned.score, waiting.waiting = 1, True
    report = gradescope_results([GradedExercise(exercise, total("hw", "hidden", [earned, waiting]), 1)], [])
    assert (report["score"], [test.get("max_score") for test in report["tests"]]) == (1, [1, None])


def test_similarity_leaves_out_what_the_notebook_gives(tmp_path):
    given = "\n".join(
        f"part_{n} = sorted(range({n}), key=lambda v: -v)[: {n} // 2] + [len(str({n}))]" for n in range(9)
    )
    import_master(tmp_path, [code(given), *question("q1", "x = 1  # SOLUTION", shows("x == 1", "True"))])
    copied = "x = 0\nfor n in range(9):\n    if n % 2 and not x:\n        x += max(n, 1) // min(n, 3)\n" * 4
    copied += "while x > 1:\n    x = {k: [x - 1] for k in 'ab'}['a'].pop()\n"
    answers = {"ada": copied, "bo": copied.replace("for n", "for  n"), "cy": "x = 1", "di": "x = 2 - 1"}
    answers |= {f"other-{n}": f"x = {n} // {n}" for n in range(1, 9)}
    sources = {student: f"{given}\n{answer}\n" for student, answer in answers.items()}
    groups = similar_groups(load_course(tmp_path / "course").exercise("hw"), sources)
    assert [group.students for group in groups] == [["ada", "bo"]]
