"""The grader and plain pytest give the same verdict on every test, for right and wrong answers."""

import json
import os
import subprocess
import sys

import pytest
from engines import exercise_files, feedback, grading
from judge.runner.ordinary_suites import SUITES
from support import write

# One interpreter serves all of a suite's answers, each in a fork with a pytest of its own.
PLAIN_PYTEST = """
import json, os, sys
import pytest
if "tables" in sys.argv[1]:
    import pandas, sklearn.linear_model

class Verdicts(dict):
    __hash__ = object.__hash__
    def pytest_runtest_logreport(self, report):
        name = report.nodeid.partition("::")[2]
        if report.failed or (report.passed and report.when == "call"):
            self[name] = self.get(name, True) and report.passed

for folder in sys.argv[1:]:
    if os.fork() == 0:
        os.chdir(folder)
        pytest.main(["-q", "--tb=no"], [verdicts := Verdicts()])
        with open("verdicts.json", "w") as file:
            json.dump(verdicts, file)
        os._exit(0)
    os.wait()
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    files = {}
    for id, (right, suite, _) in SUITES.items():
        files |= exercise_files(id, right, suite)
    with grading(tmp_path_factory.mktemp("course"), files) as grade:
        yield grade


@pytest.mark.parametrize("id", SUITES)
def test_verdicts_agree(grade, tmp_path, id):
    right, suite, changes = SUITES[id]
    answers = [right, *(right.replace(old, new) for old, new in changes)]
    folders = [write(tmp_path / f"{id}{n}", {**suite, "answer.py": source}) for n, source in enumerate(answers)]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run([sys.executable, "-c", PLAIN_PYTEST, *folders], env=environment, capture_output=True, check=True)
    for source, folder in zip(answers, folders, strict=True):
        plain = json.loads((folder / "verdicts.json").read_text())
        assert all(plain.values()) == (source is right), plain
        result = grade(id, source)
        assert {task.id: task.status == "passed" for task in result.tasks} == plain, feedback(result)
        assert result.score == sum(plain.values())
