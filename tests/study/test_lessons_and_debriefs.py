"""Lessons, debriefs and the review of missed questions, in a terminal and on a server."""

import json
import os

import pexpect
import pytest
from click.testing import CliRunner
from master_support import shows, text, write_notebook
from served_class import Server
from study_support import flat, study_course
from support import GRADER, RIGHT, write

from grader.cli import cli

DEBRIEF = "Yours:\n\n{{ double(Small) }}\n\n{{ square(1.5) }}\n\n{{ square('a') }}\n\nA model answer.\n"


def said(*args, input=None):
    return flat(CliRunner().invoke(cli, list(map(str, args)), input=input, catch_exceptions=False).output)


@pytest.fixture
def course(tmp_path):
    root = study_course(tmp_path / "course")
    cells = [
        text("# Doubling\n\n## Look\n\nTwo <b>apples</b>."),
        shows("print(1 + 1)", printed="two\n"),
        text("## End"),
    ]
    write_notebook(root / "exercises/lessons/1-doubling.ipynb", cells)
    settings = (root / "course.yaml").read_text().replace("Basics,", "Basics, lesson: lessons/1-doubling.ipynb,")
    files = {"course.yaml": settings, "solutions/sums/debrief.md": DEBRIEF, "exercises/data/Small.csv": "n\n21\n"}
    return write(root, files)


@pytest.fixture
def workspace(course, tmp_path, monkeypatch):
    assert "The lessons are in" in said("start", tmp_path / "work", "--course", course)
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


def test_the_lesson_comes_first_and_the_debrief_after_a_pass(workspace):
    assert "grader show 1-doubling" in said() and "lesson 1-doubling <- next" in said("list")
    assert [row["id"] for row in json.loads(said("list", "--json"))] == ["sums", "extra", "words"]
    shown = said("show", "1-doubling")
    assert "Two <b>apples</b>. print(1 + 1) two" in shown and "Next: Sums" in shown and "Next: Sums" in said()

    assert "A model answer" not in said("check")
    write(workspace, {"exercises/sums/sums.py": RIGHT})
    passed = said("check")
    assert "double(Small) n 0 42 >>> square(1.5) 2.25 >>> square('a') (no result" in passed
    assert "A model answer" in passed


def test_watch_pages_through_the_lesson_and_stays_on_a_pass(workspace):
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "1"}
    with pexpect.spawn(GRADER[0], [*GRADER[1:], "watch"], env=env, encoding="utf-8", timeout=120) as terminal:

        def after(key, *texts):
            terminal.send(key)
            for one in (*texts, "q quit"):
                terminal.expect_exact(one)

        after("", "apples", "Press Enter to read on")
        after("\r", "End", "Press Enter for the exercise sums")
        after("\r", "Edit exercises/sums/sums.py")
        write(workspace, {"exercises/sums/sums.py": RIGHT})
        after("", "A model answer", "Press Enter to move on")
        after("l", "sums passes")
        after("\r", "take the quiz words")
        terminal.send("q")
        terminal.expect(pexpect.EOF)


def test_a_handout_has_the_lesson_and_no_debrief(course, tmp_path, monkeypatch):
    said("handout", tmp_path / "handout", "--course", course)
    monkeypatch.chdir(write(tmp_path / "handout", {"exercises/sums/sums.py": RIGHT}))
    assert "apples" in said("show", "1") and "A model answer" not in said("check", "sums")
    assert "not marked here" in said("quiz", "--missed")


@pytest.mark.parametrize(
    "lesson, cause", [("gone.md", "no exercises/gone.md"), ("../solutions/sums/debrief.md", "path")]
)
def test_a_lesson_must_be_a_public_file(course, lesson, cause):
    write(course, {"course.yaml": f"units: [{{title: A, lesson: {lesson}, exercises: [sums]}}]"})
    assert cause in said("list", "--course", course)


def test_the_server_shows_the_lesson_and_holds_the_debrief_back(course, tmp_path):
    with Server(tmp_path, course) as server:
        assert all(
            "/lessons/1-doubling" in server.get(page, "ada").text for page in ("/assignments", "/exercises/sums/")
        )
        assert "&lt;b&gt;apples" in server.get("/lessons/1-doubling", "ada").text
        assert server.get("/lessons/1-doubling/file", "ada").json["nbformat"] == 4
        assert server.get("/lessons/other", "ada").status == 404
        server.submit("ada", "sums", RIGHT)
        assert "A model answer" not in server.get("/attempts/sums/1", "ada").text
        server.post("/class/release", "instructor", assignment="week1", released="yes")
        page = server.get("/attempts/sums/1", "ada").text
        assert "A model answer" in page and "2.25" in page


def test_a_missed_question_comes_back_until_it_is_got_right_in_a_review(workspace):
    assert "no missed question" in said("quiz", "--missed")
    said("quiz", "words", input="odd\nIt halves.\n\ny\neven\n")
    assert "the 1 question you missed" in said()
    again = said("quiz", "--missed", input="odd\n")
    assert "Missed question 1 of 1, from Words" in again and "0 of 1 put right" in again
    assert "Theory (1 of 1 done)" in said("list") and "even" in (workspace / "exercises/words/words.yaml").read_text()
    assert "1 of 1 put right" in said("quiz", "--missed", input="even\n")
    assert "no missed question" in said("quiz", "--missed")


def test_progress_from_the_first_release_opens_whole(workspace):
    check = {"status": "failed", "suite": "hidden", "score": 2, "max_score": 5, "open_tasks": ["square"], "digest": ""}
    old = {"version": 1, "checks": {"sums": check}, "hints_seen": {"sums": {"double": 1}}, "latest": "sums"}
    write(workspace, {".grader/progress.json": json.dumps(old), "exercises/words/words.yaml": "parity: odd\n"})
    assert "sums code 2/5 <- next" in said("list")
    assert "1 of 1 put right" in said("quiz", "--missed", input="even\n")
    now = json.loads((workspace / ".grader/progress.json").read_text())
    assert now["checks"]["sums"] == check and now["hints_seen"] == old["hints_seen"]
