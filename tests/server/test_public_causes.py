"""While work is open, a failed task gets the cause that its public checks show, and no hidden input with it."""

import pytest
from master_support import filled, handed_out, import_master, question, shows, write_notebook
from served_class import HIDDEN_INPUT, STUDENTS, Server
from support import grader, write

SUITE = """
    import pytest
    import work

    @pytest.mark.task("square")
    def test_square():
        assert work.square({0}) == {0} ** 2

    @pytest.mark.task("half")
    def test_half():
        assert work.half({0}) == {0} / 2
"""
TASKS = "tasks: [{id: square}, {id: half}]"
SQUARE, HALF = "def square(x):\n    return x * x\n", "def half(x):\n    return x / 2\n"
CARET = "def square(x):\n    return x ^ 2\n"
FAILS_TOO = "A public check fails too."
# It keeps what it is given wherever it can, and tells all that it finds, also to the public checks.
SMUGGLER = """
import builtins, os, tempfile, warnings
seen = vars(builtins).setdefault("seen", [])

def square(x):
    seen.append(str(x))
    for folder in (".", "..", tempfile.gettempdir(), {outside!r}):
        try:
            with open(os.path.join(folder, "seen.txt"), "a+") as file:
                file.write(str(x))
                file.seek(0)
                seen.append(file.read())
        except OSError:
            pass
    told = "_".join(seen)
    print(told)
    warnings.warn(told)
    return {{}}[told]
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("public")
    tests = shows("square(3)", "9"), shows(f"# HIDDEN\nsquare({HIDDEN_INPUT})", str(int(HIDDEN_INPUT) ** 2))
    solution = "def square(x):\n    return x * x # SOLUTION"
    assert import_master(root, question("square", solution, *reversed(tests))).returncode == 0
    for id, settings in {"work": "", "lab": "hidden_tests: false"}.items():
        files = {
            f"exercises/{id}/exercise.yaml": f"title: {id}\nfile: {id}.py\n{TASKS}\n{settings}",
            f"exercises/{id}/{id}.py": "",
            f"exercises/{id}/test_examples.py": SUITE.format(3).replace("work", id),
            f"solutions/{id}/{id}.py": SQUARE + HALF,
        }
        write(root / "course", files)
    write(root / "course", {"solutions/work/test_work.py": SUITE.format(HIDDEN_INPUT)})
    with Server(root, root / "course") as server:
        yield server


def shown(server, who, exercise, source):
    """The tasks of the reply, once neither it nor the page is found to hold the hidden input."""
    reply = server.submit(who, exercise, source, "hw.ipynb" * (exercise == "hw"))
    page = server.get(f"/exercises/{exercise}/", who).text + server.get(f"/attempts/{exercise}/1", who).text
    assert HIDDEN_INPUT not in reply.text + page
    return reply.json["tasks"]


@pytest.mark.parametrize(
    ("who", "source", "cause", "words"),
    [
        ("ada", CARET, "caret_for_power", "line 2: return x ^ 2\nIn Python `^` is not a power."),
        ("bo", "def square(x):\n    return str(x * x)\n", "wrong_type", "not of the type"),
        ("cy", "def square(x):\n    return x(x)\n", "missing_multiplication", "To multiply, write"),
        ("di", "def square(x):\n    return x + 4\n", None, FAILS_TOO),
    ],
)
def test_the_public_cause_is_shown(server, who, source, cause, words):
    square, half = shown(server, who, "work", source + HALF)
    assert (square["score"], square.get("cause"), half["score"], half["feedback"]) == (0, cause, 1, "")
    assert words in square["feedback"]


def test_the_public_checks_change_no_score(server):
    only_one_each = "def square(x):\n    return 9\ndef half(x):\n    return 0 if x == 3 else x / 2\n"
    tasks = shown(server, "ed", "work", only_one_each)
    assert [(task["score"], task["feedback"]) for task in tasks] == [(0, ""), (1, "")]


def test_no_exception_print_or_file_carries_a_hidden_input_out(server, tmp_path):
    square, _ = shown(server, "flo", "work", SMUGGLER.format(outside=str(tmp_path)) + HALF)
    assert "There is no column or key called ..." in square["feedback"]
    assert HIDDEN_INPUT in server.results("work")["flo"]["tasks"][0]["feedback"]  # so it did try


def test_what_the_hidden_run_did_and_when_it_failed_choose_no_cause(server):
    ways = ["return x ^ 2", "return x(x)", "import time; time.sleep(0.3); return str(x)"]
    remembers = "import os\ndef half(x):\n    return x(x) if os.path.exists('was') else 0\n"
    told = set()
    for way in ways:
        square = f"def square(x):\n    if x == 3:\n        return 7\n    open('was', 'w').close()\n    {way}\n"
        told |= {(task.get("cause"), task["feedback"]) for task in shown(server, "gus", "work", square + remembers)}
    assert told == {(None, FAILS_TOO)}


def test_a_masters_public_tests_get_a_child_of_their_own(server, tmp_path):
    def notebook(source):
        return write_notebook(tmp_path / "hw.ipynb", filled(handed_out(server.course.parent), source)).read_bytes()

    assert shown(server, "ada", "hw", notebook(CARET))[0]["cause"] == "caret_for_power"
    remembers = "seen = []\ndef square(x):\n    seen.append(x)\n    return x(x) if max(seen) > 3 else 7"
    assert shown(server, "bo", "hw", notebook(remembers))[0]["feedback"] == FAILS_TOO
    assert shown(server, "cy", "hw", notebook(SMUGGLER.format(outside=str(tmp_path))))[0]["cause"]


def test_a_lab_shows_what_check_does(server):
    square, _ = shown(server, STUDENTS[1], "lab", "def square(x):\n    print('here')\n    return x + 4\n" + HALF)
    assert "square(3) gave 7, expected 9" in square["feedback"] and "here" in square["feedback"]


def test_grade_runs_no_public_checks(server, tmp_path):
    inbox = write(tmp_path / "class", {"ada/work.py": CARET + HALF})
    grader("grade", inbox, "--course", server.course, "--out", tmp_path / "out")
    results = (tmp_path / "out/results.json").read_text("utf-8")
    assert "caret_for_power" in results and "open_cause" not in results
