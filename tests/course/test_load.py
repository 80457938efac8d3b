"""A fault in a course is reported with the file, the place and the fix."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import grader, tiny_course, write

from grader.course.load import find_course, load_course
from grader.errors import UserError

YAML = "exercises/sums/exercise.yaml"
START = "title: Sums\nfile: sums.py\n"


@pytest.mark.parametrize(
    "name, text, message",
    [
        (YAML, START + "promt: x", "line 3 (promt): unknown key 'promt'. Did you mean 'prompt'?"),
        (
            YAML,
            START + "tasks:\n- id: a\n  hint: x",
            "line 5 (tasks[1].hint): unknown key 'hint'. Did you mean 'hints'?",
        ),
        (
            YAML,
            START + "tasks:\n- id: a\n  points: many",
            "line 5 (tasks[1].points): expected a number, got text",
        ),
        (YAML, START + "tasks:\n- id: a\n- id: a", "line 5 (tasks[2]): duplicate id 'a'"),
        (YAML, START + "title: Again", "line 3: the key 'title' appears twice"),
        (YAML, "title: Sums\nfile: other.py", "line 2 (file): the stub other.py is missing"),
        (YAML, "title: Sums\nfile: ../sums.py", "give a plain file name"),
        (YAML, "title: Sums", "the key 'file' is missing"),
        (YAML, "title: a: b", "line 1: not valid YAML"),
        (YAML, "title: " + "[" * 100_000, "maximum nesting depth"),
        (YAML, "title: café".encode("cp1252"), "not UTF-8"),
        ("course.yaml", "order: [summs]", "there is no exercise 'summs'. Did you mean 'sums'?"),
        ("course.yaml", "limits: {cpu_seconds: -1}", "limits.cpu_seconds"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_fault(tmp_path, name, text, message):
    run = grader("list", "--course", write(tiny_course(tmp_path), {name: text}))
    assert run.returncode == 2
    assert name in run.stderr and message in run.stderr


def test_an_exercises_limits_add_to_the_courses(tmp_path):
    settings = {
        "course.yaml": "limits: {cpu_seconds: 9, threads: 3}",
        YAML: START + "limits: {cpu_seconds: 5}",
    }
    limits = load_course(write(tiny_course(tmp_path), settings)).exercise("sums").limits
    assert (limits.cpu_seconds, limits.threads) == (5, 3)


def test_the_enclosing_course_comes_before_the_bundled_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert find_course().exercise("odds-conversions")
    monkeypatch.chdir(tiny_course(tmp_path / "mine") / "exercises/sums")
    assert find_course().title == "mine"


PIECES = [
    "title",
    "file",
    "tasks",
    "questions",
    "limits",
    "id",
    "sums.py",
    ": ",
    "- ",
    "\n",
    "  ",
    "[",
    "]",
    "{",
    "}",
]
PIECES += ["&a ", "*a", "<<", "!!set ", "!!int ", "1", "2024-13-01", "~", ", ", "? ", "'", "é"]


@given(st.sampled_from(["", START]), st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_loads_or_is_refused_by_name(tmp_path_factory, start, rest):
    root = write(tmp_path_factory.getbasetemp() / "any", {YAML: (start + rest).encode(), "exercises/sums/sums.py": ""})
    try:
        assert load_course(root).exercises[0].file == "sums.py"
    except UserError as error:
        assert "exercise.yaml" in str(error)
