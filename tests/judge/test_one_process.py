"""Where two processes could differ from one, `grade` agrees with plain pytest, or says that it cannot."""

import json
import os
import subprocess
import sys

import pytest
from engines import exercise_files
from judge.shared_state_suites import ANSWERS, REFERENCE, SUITE
from judge.test_same_as_plain_pytest import PLAIN_PYTEST
from support import grader, write


def grade(root, reference, suite, answers):
    """{student: {test: task}}"""
    course = write(root / "course", exercise_files("one", reference, suite))
    write(root / "class", {f"{name}/answer.py": source for name, source in answers.items()})
    run = grader("grade", root / "class", "--out", root / "out", "--course", course, "--jobs", 1)
    assert (root / "out/results.json").exists(), run.stdout + run.stderr
    results = json.loads((root / "out/results.json").read_text())
    return {result["student"]: {task["id"]: task for task in result["tasks"]} for result in results}


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    root = tmp_path_factory.mktemp("tables")
    sources = {name: REFERENCE + changes for name, (changes, _) in ANSWERS.items()}
    folders = {name: write(root / name, {"test_answer.py": SUITE, "answer.py": text}) for name, text in sources.items()}
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "MPLBACKEND": "agg"}
    command = [sys.executable, "-c", PLAIN_PYTEST, *folders.values()]
    subprocess.run(command, env=environment, capture_output=True, check=True)
    plain = {name: json.loads((folder / "verdicts.json").read_text()) for name, folder in folders.items()}
    return plain, grade(root, REFERENCE, SUITE, sources)


@pytest.mark.parametrize("name", ANSWERS)
def test_the_verdict_is_plain_pytests(verdicts, name):
    plain, graded = (side[name] for side in verdicts)
    assert {test.removeprefix("test_") for test, passed in plain.items() if not passed} == ANSWERS[name][1]
    differing = {test: task["feedback"] for test, task in graded.items() if task["score"] != plain[test]}
    assert not differing and graded.keys() == plain.keys(), "\n".join(map(str, differing.items()))
