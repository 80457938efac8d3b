"""The student's copy of a master, in a real kernel."""

import json
import os
import sys

import pytest
from master_support import cells_of, code, filled, import_master, question, shows, text, write_notebook
from study_support import class_server, kernel, text_of
from support import grader

MASTER = [
    code("rain = [int(n) for n in open('data/rain.txt').read().split()]"),
    *question("q1", "x = sum(rain)  # SOLUTION", shows("x == 9", "True")),
    *question("q2", "x = max(rain)  # SOLUTION", shows("x == 6", "True")),
    *question("q3", "def dry():\n    # BEGIN SOLUTION\n    pass\n    # END SOLUTION", shows("dry() is None", "True")),
    *question("why", text("It is skewed."), settings="manual: true\npoints: 3"),
]


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    root = tmp_path_factory.mktemp("master")
    import_master(root, MASTER, {"data/rain.txt": "1 2 6"})
    grader("handout", root / "out", "--notebooks", cwd=root / "course")
    return cells_of(root / "out/hw.ipynb")


def run_all(run, cells, with_ids=True):
    ran = [cell for cell in cells if cell["cell_type"] == "code"]
    return [text_of(run(cell["source"], id=cell["id"] if with_ids else None)) for cell in ran]


def statuses(run):
    return text_of(run("print(*(task.status for task in grader.check().tasks))")[-1:]).split()


@pytest.mark.parametrize("with_ids", [True, False])
def test_each_question_is_checked_where_it_stands(blank, tmp_path, with_ids):
    cells = filled(blank, "x = sum(rain)", "x = max(rain)")
    with kernel(sys.executable, tmp_path, dict(os.environ)) as run:
        ready, _, _, first, _, second, _, third = run_all(run, cells, with_ids)
        assert ready.startswith("Ready") and "Passed: 1/1" in first and "q2" not in first and "Passed: 1/1" in second
        assert "not answered yet" in third  # although its test would pass
        assert statuses(run) == ["passed", "passed", "not_started", "not_graded"]
        assert "`x` may hold a later question's value" in text_of(run("grader.check('hw', 'q1')"))
        assert "A person marks why" in text_of(run("grader.check('why')"))
        assert "hw has no question 'q9'" in text_of(run("grader.check('q9')"))
        with class_server() as server:
            assert "written answers was not found" in text_of(run(f"grader.submit('hw', '{server.url}', 's3cret')"))
        assert not server.received


def test_the_whole_notebook_is_checked_and_sent(blank, tmp_path):
    cells = filled(blank, "x = sum(rain)", "x = max(rain)", "def dry():\n    return None")
    saved = write_notebook(tmp_path / "mine.ipynb", blank)
    with kernel(sys.executable, tmp_path, {**os.environ, "JPY_SESSION_NAME": str(saved)}) as run:
        run_all(run, [cell for cell in cells if not cell["source"].startswith("grader.check")])
        assert statuses(run) == ["passed", "passed", "passed", "not_started"]
        with class_server() as server:
            submit = f"grader.submit(server='{server.url}', token='s3cret')"
            assert "not saved yet" in text_of(run(submit)) and not server.received
            write_notebook(saved, cells)
            assert "NO ANSWER to why" in text_of(run(submit))
            write_notebook(saved, [*filled(cells, "One wet day."), shows("len(rain)", "3")])
            assert "NO ANSWER" not in text_of(run(submit))
    sent = json.loads(body := server.received[-1][2])["cells"]
    assert b"One wet day." in body and sent[-1]["outputs"] and len(body) < 20_000
