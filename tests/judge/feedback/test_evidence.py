"""Which wrong answers count as the same, and how a student's code is run as a mistake."""

import json
from types import SimpleNamespace

from support import grader, write

from grader.course.load import load_course
from grader.judge.authors_answers import STUDENTS_CODE, authors_submission
from grader.judge.records import Outcome, Run
from grader.judge.worker.causes.mistake_runs import MistakeRuns
from grader.judge.worker.run_cache import RunCache

SUITE = """
    import pytest
    import work

    @pytest.mark.task("answer")
    def test_answer():
        assert work.answer() == "right"

    @pytest.mark.task("tidy")
    def test_tidy():
        items = [3, 1, 2]
        work.tidy(items)
        assert items == [1, 2, 3]
"""
COURSE = {
    "exercises/work/exercise.yaml": "title: Work\nfile: work.py\ntasks: [{id: answer}, {id: tidy}]\n",
    "exercises/work/work.py": "def answer():\n    ...\n\n\ndef tidy(items):\n    ...\n",
    "solutions/work/work.py": "def answer():\n    return 'right'\n\n\ndef tidy(items):\n    items.sort()\n",
    "solutions/work/test_work.py": SUITE,
}
# Each list is one group.
ALIKE = [
    ["return 0.1 + 0.2", "return 0.3", "print('debugging'); return 0.3"],
    ["return 0.3001"],
    ["return 10**20"],
    ["return 10**20 + 1"],
    ["return [0] * 50", "return (0,) * 50"],
    ["return [0] * 26 + [1] + [0] * 23"],
    ["return 'x' * 100"],
    ["return 'x' * 100 + 'y'"],
    ["return {'a': 1}"],
    ["return {'b': 1}"],
    ["print('right')"],
    ["print('wrong')"],
    ["import numpy as np; return np.arange(500) / 10", "import numpy as np; return np.arange(500) * 0.1"],
    ["import numpy as np; return np.arange(500) / 10 + (np.arange(500) == 7)"],
]
NO_EVIDENCE = ["return 1 / 0", "import os; os._exit(1)", "x = 1", "return lambda: 1", "return 'right'"]


def test_only_the_very_same_answers_have_the_same_evidence(tmp_path):
    bodies = [*(body for group in ALIKE for body in group), *NO_EVIDENCE]
    tidy = "def tidy(items):\n    items.sort(reverse=True)\n", "def tidy(items):\n    items.reverse()\n"
    files = {f"s{n:02}/work.py": f"def answer():\n    {body}\n{tidy[n % 2]}" for n, body in enumerate(bodies)}
    course, inbox = write(tmp_path / "course", COURSE), write(tmp_path / "class", files)
    grader("grade", inbox, "--out", tmp_path / "out", "--course", course)
    results = json.loads((tmp_path / "out/results.json").read_bytes())
    groups = {}
    for body, result in zip(bodies, results, strict=True):
        groups.setdefault(result["tasks"][0].get("evidence"), []).append(body)
    assert groups.pop(None) == NO_EVIDENCE
    assert list(groups.values()) == ALIKE
    in_place = [result["tasks"][1]["evidence"] for result in results[:3]]
    assert in_place[0] == in_place[2] != in_place[1]


def test_a_students_code_gets_neither_the_reference_nor_hidden_modules(tmp_path):
    code = "import secret\n\n\ndef answer():\n    return secret.ANSWER\n"
    files = {"secret.py": "ANSWER = 1\n", "mistakes/own.py": code, "mistakes/kept.py": f"{STUDENTS_CODE}answer\n{code}"}
    write(tmp_path, COURSE | {f"solutions/work/{name}": text for name, text in files.items()})
    exercise = load_course(tmp_path).exercise("work")
    kept, own = (authors_submission(exercise, path) for path in exercise.mistakes)
    assert "items.sort" in own.source and "secret.py" in own.helpers
    assert "items.sort" not in kept.source and not kept.helpers


def test_a_students_code_is_not_run_where_it_cannot_be_confined(tmp_path):
    write(
        tmp_path, COURSE | {"solutions/work/mistakes/kept.py": f"{STUDENTS_CODE}answer\ndef answer():\n    return 1\n"}
    )
    exercise = load_course(tmp_path).exercise("work")
    suite, baseline = SimpleNamespace(exercise=exercise, fingerprint="f"), Run([Outcome("a", "test_answer", "answer")])
    ran = []
    runs = MistakeRuns(suite, baseline, RunCache(tmp_path), lambda *run: ran.append(run), is_confined=lambda: False)
    runs.run_all()
    verified = runs.run_of(authors_submission(exercise, exercise.mistakes[0]))
    assert not ran and verified.tests[0].status == "not_graded"
