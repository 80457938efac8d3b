import json
import os
import sys
import zipfile

import pytest
from quiz_support import DRAWN, DRAWN_KEY, mark, quiz
from support import GRADER, check_json, grader

from grader.quizzes.answer_sheet import read_sheet
from grader.quizzes.solution import right_answers
from grader.quizzes.variants import draw


def lines(*replies):
    return "".join(f"{reply}\n" for reply in replies)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_from_a_wrong_answer_to_a_passed_quiz_in_a_terminal(tmp_path):
    import pexpect

    quiz(tmp_path / "course", DRAWN, DRAWN_KEY)
    grader("start", tmp_path / "study", "--course", tmp_path / "course")
    env = {**os.environ, "NO_COLOR": "1", "TERM": "dumb"}
    terminal = pexpect.spawn(
        GRADER[0], [*GRADER[1:], "quiz"], cwd=tmp_path / "study", env=env, encoding="utf-8", timeout=120
    )

    def reply(question, answer):
        terminal.expect(question)
        found = terminal.match.groups()
        terminal.expect_exact("> ")
        terminal.sendline(answer(*found))
        return found

    first = reply(r"twice (\d+)\?", lambda n: str(int(n) / 2))
    terminal.expect_exact("That is half.")
    reply("Which is largest", lambda: "elephant")
    reply("Give one of a, b, c, d", lambda: "?")
    reply("no more hints", lambda: "Whale")
    terminal.expect_exact("Right.")
    for _ in range(2):
        reply(r"Type (red|green|blue)\.", str)
    terminal.expect_exact("Try the one you missed again")
    terminal.sendline("")
    assert reply(r"twice (\d+)\?", lambda n: str(2 * int(n))) != first
    terminal.expect_exact("Passed: 6/6")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0
    assert check_json("sampler", cwd=tmp_path / "study")["score"] == 6


def test_stopping_keeps_the_answers_and_the_next_sitting_goes_on(tmp_path):
    exercise = quiz(tmp_path)
    first = grader("quiz", cwd=tmp_path, input=lines("?", "b", "", "3:7", "quit")).stdout
    assert "Hint: A price is an amount." in first and "5 of 7 still to answer" in first
    replies = lines("a c", "sigmoid", "dac", "cab", "One line,", "kind: another.", "")
    second = grader("quiz", cwd=tmp_path, input=replies).stdout
    assert "Question 1 " not in second and "Question 3 " not in second
    assert "Because the model says so." in second and "Passed: 9/9" in second
    answers = read_sheet(exercise, exercise.stub.read_text(encoding="utf-8")).answers
    assert (answers["odds"].text, answers["essay"].text) == ("3:7", "One line,\nkind: another.")
    assert not (tmp_path / ".grader/earlier-sheets").exists()


def test_a_sheet_with_the_learners_own_lines_is_kept(tmp_path):
    exercise = quiz(tmp_path)
    own = "# ask about this in class\nkind: regression\n"
    exercise.stub.write_text(own, encoding="utf-8")
    assert "as it was before" in grader("quiz", cwd=tmp_path, input=lines("a, c")).stdout
    [kept] = (tmp_path / ".grader/earlier-sheets").iterdir()
    assert kept.read_text(encoding="utf-8") == own
    assert mark(exercise, exercise.stub.read_text(encoding="utf-8")).score == 3


def test_a_handout_asks_for_the_id_and_saves_the_sheet_unmarked(tmp_path):
    exercise = quiz(tmp_path / "course", DRAWN, DRAWN_KEY)
    handout = quiz(tmp_path / "handout", DRAWN, key=None)
    answers = right_answers(exercise, draw(exercise, "s007"))
    output = grader("quiz", cwd=tmp_path / "handout", input=lines("", "S007", *answers.values())).stdout
    assert "Student id" in output and "not marked here" in output and "Right." not in output

    sheet = handout.stub.read_text(encoding="utf-8")
    for student in ("s007", "s008"):
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / exercise.file).write_text(sheet, encoding="utf-8")
    grade = ("grade", "class", "--out", "out", "--course", "course")
    grader(*grade, cwd=tmp_path)
    results = json.loads((tmp_path / "out/results.json").read_text(encoding="utf-8"))
    seen = {r["student"]: (r["score"], r["variant"], len(r.get("notes", []))) for r in results}
    assert seen == {"s007": (6, "s007", 0), "s008": (None, "s007", 2)}

    quiz(tmp_path / "course", DRAWN.replace("from: 10, to: 99", "from: 100, to: 200"), DRAWN_KEY)
    said = grader(*grade, cwd=tmp_path).stdout
    assert "lost or gained a question (2)" in said and "s007, sampler: double" in said


def test_a_slip_in_the_id_loses_no_answers(tmp_path):
    exercise = quiz(tmp_path, DRAWN, key=None)
    grader("quiz", cwd=tmp_path, input=lines("s007", "44"))
    before = exercise.stub.read_bytes()
    assert "Student id [s007]" in grader("quiz", cwd=tmp_path, input=lines("s070", "55")).stdout
    assert [path.read_bytes() for path in (tmp_path / ".grader/earlier-sheets").iterdir()] == [before]


def test_export_writes_a_new_file_and_needs_the_key(tmp_path):
    quiz(tmp_path / "course")
    quiz(tmp_path / "handout", key=None)
    export = ["quiz", "sampler", "--export", "qti", "--out", tmp_path / "quiz.zip", "--course"]
    refused = grader(*export, tmp_path / "handout")
    assert refused.returncode == 2 and "no solutions/" in refused.stderr
    assert grader(*export, tmp_path / "course").returncode == 0
    assert "imsmanifest.xml" in zipfile.ZipFile(tmp_path / "quiz.zip").namelist()
    assert "exists already" in grader(*export, tmp_path / "course").stderr
