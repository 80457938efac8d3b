"""One course, with an exercise broken in each way, goes through one real `grader verify`."""

import re
import shutil

import pytest
from support import RIGHT, STUB, grader, tiny_course, write

SUITE = """
import pytest
import sums

@pytest.mark.task("double")
def test_double():
    assert sums.double(7) == 14

@pytest.mark.task("square")
def test_square():
    assert sums.square(7) == 49
"""
LONGER = RIGHT.replace("x * x", "abs(x) * abs(x)")
QUIZ = """
title: Quiz
file: quiz.yaml
questions:
  - {id: larger, type: choice, prompt: "{{ a }} or 2?", options: [first, second], values: {a: [1, 2, 3]}}
"""
KEY = """
larger:
  answer: {first: a > 2, second: a <= 2}
  why: The larger one lies further right on the number line.
  wrong: {first: It is smaller., second: It is smaller.}
"""
NO_CODE = dict.fromkeys(["E/sums.py", "E/test_examples.py", "S/sums.py", "S/test_sums.py", "S/mistakes"])
A_QUIZ = NO_CODE | {"S/alternatives": None, "E/exercise.yaml": QUIZ, "S/key.yaml": KEY}
TWO_LINES = {"E/exercise.yaml": "title: Sums\nfile: sums.py\n"}
TWO_LINES |= dict.fromkeys(["E/test_examples.py", "S/mistakes", "S/alternatives"])

# Each changes the tiny course's files: E/ is exercises/<id>/, S/ is solutions/<id>/, and None removes.
SOUND = {
    "sound": {},
    "sound-quiz": A_QUIZ,
    "two-lines": TWO_LINES | {"S/test_sums.py": re.sub("@.*\n", "", SUITE)},
    "two-lines-pass-stub": TWO_LINES | {"E/sums.py": STUB.replace("raise NotImplementedError", "pass")},
    "temporary-paths": TWO_LINES
    | {"S/test_sums.py": "import sums\ndef test_twice(tmp_path):\n    assert sums.double(str(tmp_path))"},
    "annotated-stub": {"E/sums.py": STUB.replace("(x)", "(x: int) -> int")},
    "given-helper": {
        "E/sums.py": STUB + "def area(a, b):\n    return a * b / 2\n",
        "S/sums.py": RIGHT + "def area(a, b):\n    return a * b / 2\n",
    },
    "lacks-package": {"S/alternatives/fancy.py": "def square(x):\n    import not_on_this_machine\n"},
}
BROKEN = {
    "wrong-reference": (
        {"S/sums.py": RIGHT.replace("2 * x", "3 * x")},
        "S/sums.py: the reference does not pass the hidden suite",
    ),
    "no-reference": ({"S/sums.py": None}, "S/sums.py: the reference solution is missing"),
    "reference-not-python": ({"S/sums.py": RIGHT + "def ("}, "S/sums.py, line 7: not valid Python"),
    "no-suite": ({"S/test_sums.py": None}, "there is no hidden suite"),
    "suite-crashes": ({"S/test_sums.py": "import nothing_like_it\n" + SUITE}, "nothing_like_it"),
    "wrong-alternative": (
        {"S/alternatives/power.py": "def square(x):\n    return 9\n"},
        "S/alternatives/power.py: this right answer loses marks in the hidden suite",
    ),
    "alternative-misspelt": (
        {"S/alternatives/power.py": "def sqare(x):\n    return x**2\n"},
        "S/alternatives/power.py: the reference has no sqare to replace",
    ),
    "wrong-public-check": (
        {"E/test_examples.py": SUITE.replace("49", "48")},
        "S/sums.py: the reference does not pass the public checks",
    ),
    "public-check-too-strict": (
        {
            "E/test_examples.py": SUITE + "    assert type(sums.square(2)) is int\n",
            "S/alternatives/power.py": "def square(x):\n    return x**2.0\n",
        },
        "S/alternatives/power.py: this right answer loses marks in the public checks",
    ),
    "stub-earns": (
        {"E/sums.py": STUB.replace("raise NotImplementedError", "return x + x", 1)},
        "E/sums.py: the stub earns marks on double",
    ),
    "stub-is-reference": (
        TWO_LINES | {"E/sums.py": "# Fill in.\n" + RIGHT},
        "E/sums.py: the stub earns marks",
    ),
    "stub-signature": (
        {"E/sums.py": STUB.replace("square(x)", "square(x, power=2)")},
        "E/sums.py, line 5: the stub has square(x, power=2), but the reference has square(x)",
    ),
    "stub-misspelt": ({"E/sums.py": STUB.replace("square", "sqare")}, "the stub has sqare(), which the"),
    "mistake-passes": (
        {"S/mistakes/adds.py": '"""Adds."""\ndef square(x):\n    return x**2\n'},
        "S/mistakes/adds.py: this mistake gets full marks",
    ),
    "mistake-misspelt": (
        {"S/mistakes/adds.py": '"""Adds."""\ndef sqare(x):\n    return x + x\n'},
        "S/mistakes/adds.py: the reference has no sqare to replace",
    ),
    "mistake-fails-elsewhere": (
        {
            "S/sums.py": RIGHT.replace("x * x", "double(x * x) / 2"),
            "S/mistakes/adds.py": '"""Adds 7."""\ndef double(x):\n    return x + 7\n',
        },
        "S/mistakes/adds.py: this mistake passes its own task, double",
    ),
    "mistake-twins": (
        {"S/mistakes/twice.py": '"""Doubles."""\ndef square(x):\n    return 2 * x\n'},
        "which gives the same answers. Merge the two files",
    ),
    "mistake-mute": (
        {"S/mistakes/adds.py": "def square(x):\n    return x + x\n"},
        "S/mistakes/adds.py: it has no docstring",
    ),
    "luck": (
        {"S/test_sums.py": SUITE + "    import time\n    assert sums.square(time.time_ns()) > 0\n"},
        "S/test_sums.py: two runs on the reference disagree",
    ),
    "test-without-task": (
        {"S/test_sums.py": SUITE + "def test_more():\n    assert sums.square(1) == 1\n"},
        "S/test_sums.py: test_more joins no task",
    ),
    "test-of-unknown-task": (
        {"S/test_sums.py": SUITE + '@pytest.mark.task("sqare")\ndef test_more():\n    assert sums.square(1)\n'},
        "test_more joins the unknown task 'sqare'. Did you mean 'square'?",
    ),
    "task-without-test": (
        {"S/test_sums.py": SUITE.replace('task("square")', 'task("double")')},
        "E/exercise.yaml: the task 'square' has no hidden test",
    ),
    "answer-in-comment": (
        {"S/sums.py": LONGER, "E/sums.py": STUB + "    # return abs(x)*abs(x)\n"},
        "E/sums.py: this holds the whole body of square() from S/sums.py",
    ),
    "answer-in-notes": ({"E/notes.md": f"```\n{RIGHT}```"}, "E/notes.md: this holds the whole body of"),
    "suite-copied": (
        {"S/test_sums.py": SUITE + "# copied\n", "E/test_examples.py": SUITE + "# copied\n"},
        "E/test_examples.py: this is a copy of S/test_sums.py",
    ),
    "quiz-two-answers": (A_QUIZ | {"S/key.yaml": KEY.replace("a > 2", "a >= 2")}, "S/key.yaml, line"),
    "quiz-one-brace": (A_QUIZ | {"E/exercise.yaml": QUIZ.replace("{{ a }}", "{a}")}, "larger never shows its values"),
    "quiz-explained": (
        A_QUIZ | {"E/exercise.yaml": QUIZ + "# The larger one lies further right on the number line.\n"},
        "E/exercise.yaml: this quotes the key's text for larger",
    ),
}


def place(text, id):
    return text.replace("E/", f"exercises/{id}/").replace("S/", f"solutions/{id}/")


def course_of(root, cases):
    tiny = tiny_course(root / "tiny")
    course = write(root / "course", {"course.yaml": "packages: [not_on_this_machine]"})
    for id, changes in cases.items():
        for half in ("exercises", "solutions"):
            shutil.copytree(tiny / half / "sums", course / half / id)
        for name, content in changes.items():
            path = course / place(name, id)
            if content is not None:
                write(course, {path: content})
            elif path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    return course


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    course = course_of(tmp_path_factory.mktemp("broken"), {id: case[0] for id, case in BROKEN.items()})
    write(course, {"solutions/renamed/test_sums.py": SUITE})
    return grader("verify", "--course", course)


def section(run, id):
    return re.search(rf"^(ok|FAIL) +{id}( .*)?\n( .*\n)*", run.stdout, re.MULTILINE)[0]


def test_a_sound_course_verifies_and_says_what_it_skipped(tmp_path):
    run = grader("verify", cwd=course_of(tmp_path, SOUND))
    assert run.returncode == 0, run.stdout
    assert f"{len(SOUND)} of {len(SOUND)} exercises verified." in run.stdout
    assert "1 alternative, 1 mistake" in section(run, "sound")
    assert "fancy.py: skipped, as this machine lacks not_on_this_machine" in section(run, "lacks-package")


@pytest.mark.parametrize("id", BROKEN)
def test_each_fault_is_named_with_its_file(broken, id):
    assert section(broken, id).startswith("FAIL")
    assert place(BROKEN[id][1], id) in section(broken, id)


def test_a_broken_course_exits_with_1(broken):
    assert broken.returncode == 1
    assert f"0 of {len(BROKEN)} exercises verified" in broken.stdout
    assert "solutions/renamed: no exercise uses this folder" in broken.stdout


def test_a_wrong_reference_does_not_get_the_other_answers_blamed(broken):
    assert "alternatives/" not in section(broken, "wrong-reference")
    assert "mistakes/" not in section(broken, "wrong-reference")


def test_wrong_usage_exits_with_2(tmp_path):
    course = tiny_course(tmp_path)
    mistyped = grader("verify", "sum", "--course", course)
    assert (mistyped.returncode, "Did you mean 'sums'?" in mistyped.stderr) == (2, True)
    shutil.rmtree(course / "solutions")
    handout = grader("verify", "--course", course)
    assert (handout.returncode, "has no solutions/ folder" in handout.stderr) == (2, True)
