"""`watch` and `quiz` in a real pseudo-terminal, from the first run to the end of a course."""

import os
import termios

import pexpect
import pytest
from study_support import study_course
from support import GRADER, HALF_RIGHT, RIGHT, grader


@pytest.fixture
def workspace(tmp_path):
    grader("start", tmp_path / "work", "--course", study_course(tmp_path / "course"))
    return tmp_path / "work"


def watch(workspace):
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "1"}
    options = {"cwd": workspace, "env": env, "encoding": "utf-8", "dimensions": (24, 80), "timeout": 120}
    return pexpect.spawn(GRADER[0], [*GRADER[1:], "watch"], **options)


def see(terminal, *texts):
    for text in texts:
        terminal.expect_exact(text)


def test_from_first_run_to_the_end_of_the_course(workspace):
    file = workspace / "exercises/sums/sums.py"
    with watch(workspace) as terminal:
        see(terminal, "Double and square a number.", "Edit exercises/sums/sums.py", "q quit")

        file.write_text("def double(:\n")
        see(terminal, "sums.py, line 1", "q quit")

        draft = file.with_name(".sums.py.tmp")  # as editors that save by renaming do
        draft.write_text(HALF_RIGHT)
        draft.replace(file)
        see(terminal, "Squaring multiplies; this adds.", "Not yet: 2/5", "q quit")

        for key, text in [("h", "One small change"), ("l", "Basics"), ("p", "Twice x."), ("n", "(extra)")]:
            terminal.send(key)
            see(terminal, text, "q quit")
        terminal.send("nn")
        see(terminal, "(words)", "(sums)", "Not yet: 2/5", "q quit")

        file.write_text(RIGHT)
        see(terminal, "Passed: 5/5", "sums passes. Press Enter to move on.", "q quit")
        terminal.send("\r")
        see(terminal, "Names for numbers.", "Press Enter to take the quiz words", "q quit")
        assert "(extra)" not in terminal.before

        terminal.send("\r")
        for question, answer in [
            ("What is 4?", "odd"),
            ("Why?", "It halves.\r"),
            ("you missed", "y"),
            ("4?", "even"),
        ]:
            see(terminal, question)
            terminal.send(f"{answer}\r")
            if question == "Why?":
                see(terminal, "It is twice two.")
        see(terminal, "words passes. Press Enter to move on.", "q quit")
        terminal.send("\r")
        see(terminal, "You have finished the course. Still there to try: extra.", pexpect.EOF)
    assert terminal.exitstatus == 0
    assert "2 of 2 done" in grader("list", cwd=workspace).stdout


@pytest.mark.parametrize("key", ["q", "\x03"])
def test_leaving_puts_the_terminal_back(workspace, key):
    with watch(workspace) as terminal:
        terminal.send("h")
        see(terminal, "Hint 1")
        terminal.send(key)
        see(terminal, pexpect.EOF)
        assert "Traceback" not in terminal.before
        assert termios.tcgetattr(terminal.child_fd)[3] & termios.ICANON
    assert terminal.exitstatus == 0
