"""Variables, several files, partial and extra credit, labs and rules, through the real commands."""

import json
import shutil
import zipfile

import pytest
from master_support import cells_of, code, question, shows, write_notebook
from served_class import Server
from support import check_json, grader, wait_for, write

MAIN = """
from stats import middle

size = {size}
double = size * 2
why = {why}


def order(xs):
    {order}


def spread(xs):
    {spread}
"""
STATS = "def is_ordered(xs):\n    return xs == sorted(xs)\n\n\ndef middle(xs):\n    {}\n"
BLANK = {"size": "...", "why": "...", "order": "raise NotImplementedError", "spread": "raise NotImplementedError"}
RIGHT = {
    "size": "3",
    "why": '"It is quick."',
    "order": "return [xs.pop(xs.index(min(xs))) for _ in list(xs)]",
    "spread": "return max(xs) - min(xs)",
}
MIDDLE = "return sorted(xs)[len(xs) // 2]"
SUITE = """
import pytest
import stats
import work
from work import size

@pytest.mark.task("size")
def test_size():
    assert size is not None

@pytest.mark.task("double")
def test_double():
    assert work.double == 6

@pytest.mark.task("order")
def test_order():
    assert work.order([{0}, 1]) == [1, {0}]

@pytest.mark.task("middle", weight=3)
def test_middle():
    assert stats.middle([1, {0}, 99]) == {0}

@pytest.mark.task("middle")
def test_middle_of_unordered():
    assert stats.middle([1, 99, {0}]) == {0}

@pytest.mark.task("spread")
def test_spread():
    assert work.spread([1, {0}]) == {0} - 1
"""
SETTINGS = """
title: Work
file: work.py
files: [stats.py]
do_not_use: [heapq]
tasks:
  - {id: size}
  - {id: double}
  - {id: order, points: 2, do_not_use: [sorted, .sort]}
  - {id: middle, points: 4, partial: true}
  - {id: spread, points: 2, extra: true}
  - {id: why, manual: true}
"""


def main(**changes):
    return MAIN.format(**RIGHT | changes)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {
        "exercises/work/exercise.yaml": SETTINGS,
        "exercises/work/work.py": MAIN.format(**BLANK),
        "exercises/work/stats.py": STATS.format("pass"),
        "exercises/work/test_examples.py": SUITE.format(3),
        "solutions/work/work.py": main(),
        "solutions/work/stats.py": STATS.format(MIDDLE),
        "solutions/work/test_work.py": SUITE.format(7),
        "solutions/work/mistakes/unordered.py": '"""Order them first."""\ndef middle(xs):\n    return xs[1]\n',
        "solutions/work/alternatives/median.py": "import statistics\ndef middle(xs):\n    return statistics.median(xs)",
    }
    return write(tmp_path_factory.mktemp("course"), files)


def graded(course, folder, files):
    run = grader("grade", write(folder / "in", files), "--out", folder / "out", "--course", course, "--jobs", 1)
    assert (folder / "out/results.json").is_file(), run.stderr
    results = json.loads((folder / "out/results.json").read_text())
    return {one["student"]: one | {"tasks": {task["id"]: task for task in one["tasks"]}} for one in results}


@pytest.fixture(scope="module")
def results(course, tmp_path_factory):
    stats = STATS.format(MIDDLE)
    files = {
        "right/work.py": main(),
        "right/stats.py": stats,
        "scattered/code/work (1).py": main(),
        "scattered/code/stats.py": STATS.format("pass"),
        "scattered/more/Copy of Stats.py": stats,
        "only-main/work.py": main(size="...", why="..."),
        "only-other/stats.py": stats,
        "partly/work.py": main(),
        "partly/stats.py": STATS.format("return xs[len(xs) // 2]"),
        "raises/work.py": main(),
        "raises/stats.py": STATS.format("return xs[9]"),
        "torn/work.py": main(),
        "torn/stats (1).py": stats,
        "torn/stats (2).py": STATS.format("return 7"),
        "sorts/work.py": main(order="from stats import tidy\n    return tidy(xs)"),
        "sorts/stats.py": f"{stats}\n\ndef tidy(xs):\n    xs.sort()\n    return xs\n",
        "checks/work.py": main(order=f"from stats import is_ordered\n    is_ordered(xs)\n    {RIGHT['order']}")
        + "assert order([2, 1]) == sorted([2, 1])\n",
        "checks/stats.py": stats,
    }
    return graded(course, tmp_path_factory.mktemp("class"), files)


def scores(result):
    return [task["score"] for task in result["tasks"].values()]


def test_the_course_verifies(course):
    run = grader("verify", "--course", course)
    assert run.returncode == 0, run.stdout


def test_files_are_found_wherever_they_lie(results):
    assert scores(results["right"]) == scores(results["scattered"]) == [1, 1, 2, 4, 2, None]
    assert results["right"]["max_score"] == 9
    assert results["torn"]["score"] is None
    assert "stats.py, line 6: return xs[9]" in results["raises"]["tasks"]["middle"]["feedback"]


def test_what_is_blank_or_missing_is_not_started(results):
    tasks = results["only-main"]["tasks"]
    assert [id for id, task in tasks.items() if task["status"] == "not_started"] == ["size", "double", "middle", "why"]
    assert tasks["double"]["feedback"] == "size is not written yet. Start at work.py, line 3."
    assert "stats.py, line 5" in tasks["middle"]["feedback"]
    assert scores(results["only-other"]) == [0, 0, 0, 4, 0, 0]


def test_partial_credit_is_said_plainly(results):
    task = results["partly"]["tasks"]["middle"]
    assert (task["score"], task["mistake"]) == (3, "unordered")
    assert task["feedback"].endswith("Partial credit: 3 of 4 points, with 1 of 2 checks passed.")


def test_a_rule_reaches_into_helpers_but_not_into_given_code_or_self_tests(results):
    task = results["sorts"]["tasks"]["order"]
    assert (task["score"], task["cause"]) == (0, "forbidden")
    assert "stats.py, line 10: xs.sort()" in task["feedback"]
    assert scores(results["checks"]) == scores(results["right"])


def test_a_student_works_in_a_handout_and_hands_in_every_file(course, tmp_path):
    assert grader("handout", tmp_path / "h", "--course", course).returncode == 0
    shown = " ".join(grader("show", "work", cwd=tmp_path / "h").stdout.split())
    assert "Do not use the built-in `sorted` or `.sort`" in shown
    assert "2 points of extra credit" in shown
    order = f"from stats import is_ordered\n    is_ordered(xs)\n    {RIGHT['order']}"
    work = {"work.py": main(spread="pass", order=order), "stats.py": STATS.format(MIDDLE)}
    write(tmp_path / "h/exercises/work", work)
    run = grader("check", "work", cwd=tmp_path / "h")
    assert run.returncode == 0, run.stdout  # the extra credit is left undone
    grader("submit", "work", cwd=tmp_path / "h")
    [packed] = (tmp_path / "h").glob("*.zip")
    assert sorted(zipfile.ZipFile(packed).namelist()) == ["work/stats.py", "work/work.py"]


def test_the_server_takes_several_files_and_names_a_breach_while_open(course, tmp_path):
    files = {"work.py": main(order="return sorted(xs)"), "stats (1).py": STATS.format(MIDDLE)}
    part = '--x\r\nContent-Disposition: form-data; name="file"; filename="{}"\r\n\r\n{}\r\n'
    body = "".join(part.format(*file) for file in files.items()) + "--x--\r\n"
    with Server(tmp_path, course) as server:
        student = next(iter(server.rows))
        assert "Do not use</strong> the module" in server.get("/exercises/work/", student).text
        assert server.submit(student, "work", files["stats (1).py"], "stats.py").status == 422
        form = {"Content-Type": "multipart/form-data; boundary=x"}
        page = server.request("POST", "/exercises/work/", student, body, form).headers["Location"]
        shown = wait_for(lambda: "extra credit" in (text := server.get(page, student).text) and text)
        assert "work.py, line 10" in shown
        assert [task["score"] for task in server.results("work")[student]["tasks"]] == [1, 1, 0, 4, 2, None]


def test_verify_fails_a_reference_that_breaks_a_rule_or_lacks_the_extra_credit(course, tmp_path):
    copy = shutil.copytree(course, tmp_path / "course")
    write(copy, {"solutions/work/work.py": main(order="return sorted(xs)")})
    assert "uses the built-in `sorted`" in " ".join(grader("verify", "--course", copy).stdout.split())
    write(copy, {"solutions/work/work.py": main(spread="return 0")})
    assert grader("verify", "--course", copy).returncode == 1


def test_a_lab_is_graded_by_the_courses_copy_of_its_public_tests(tmp_path):
    files = {
        "exercises/lab/exercise.yaml": "title: Lab\nfile: lab.py\nhidden_tests: false\nfiles: [kit/tools.py]",
        "exercises/lab/lab.py": "from kit.tools import one\nx = ...\n",
        "exercises/lab/kit/tools.py": "def one():\n    raise NotImplementedError\n",
        "exercises/lab/test_lab.py": "import lab\ndef test_x():\n    assert lab.x == 2\n",
        "solutions/lab/lab.py": "from kit.tools import one\nx = one() + 1\n",
        "solutions/lab/kit/tools.py": "def one():\n    return 1\n",
    }
    course = write(tmp_path / "course", files)
    run = grader("verify", "--course", course)
    assert run.returncode == 0, run.stdout
    grader("handout", tmp_path / "h", "--course", course)
    write(tmp_path / "h", {"exercises/lab/lab.py": "x = 2"})
    run = grader("check", "lab", cwd=tmp_path / "h")
    assert run.returncode == 0
    assert "not your grade" not in run.stdout + (tmp_path / "h/README.md").read_text()
    work = {"a/lab.py": files["solutions/lab/lab.py"], "a/tools.py": files["solutions/lab/kit/tools.py"]}
    work |= {"b/lab.py": "x = 3", "b/test_lab.py": "def test_x():\n    pass\n"}
    assert {id: result["score"] for id, result in graded(course, tmp_path, work).items()} == {"a": 1, "b": 0}


def test_a_masters_rules_outlast_an_import_and_spare_earlier_answers(tmp_path):
    cells = [
        code("data = [3, 1, 2]"),
        *question("q1", "ordered = sorted(data) # SOLUTION", shows("ordered", "[1, 2, 3]")),
        *question("q2", "top = ordered[-1] # SOLUTION", shows("top", "3")),
    ]
    master, course = write_notebook(tmp_path / "hw.ipynb", cells), tmp_path / "course"
    grader("import", master, "--course", course)
    settings = course / "exercises/hw/exercise.yaml"
    settings.write_text(settings.read_text().replace("id: q2", "id: q2, extra: true, do_not_use: [sorted, max]"))
    grader("import", master, "--course", course)
    handed_out = cells_of(course / "exercises/hw/hw.ipynb")
    assert any("**Do not use** the built-in `sorted`" in cell["source"] for cell in handed_out)
    assert "hidden_tests: false" in settings.read_text()
    files = {}
    for student, top in {"a": "ordered[-1]\nprint(max(data))", "b": "max(data)"}.items():
        answers = {"ordered = ...": "ordered = sorted(data)", "top = ...": f"top = {top}"}
        own = [cell | {"source": answers.get(cell["source"].strip(), cell["source"])} for cell in handed_out]
        files[f"{student}/hw.ipynb"] = write_notebook(tmp_path / "own.ipynb", own).read_bytes()
    results = graded(course, tmp_path, files)
    assert [(one["score"], one["max_score"], one["status"]) for one in results.values()] == [
        (2, 1, "passed"),
        (1, 1, "passed"),
    ]
    assert "cell" in results["b"]["tasks"]["q2"]["feedback"]
    assert check_json("hw", "--file", master, "--course", course)["score"] == 2
