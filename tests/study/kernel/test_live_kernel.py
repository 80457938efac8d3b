"""Checking a real kernel's variables, and sending its whole notebook."""

import json
import os
import sys
from contextlib import contextmanager

import pytest
from made_up_files import notebook
from study_support import class_server, kernel, text_of
from support import RIGHT, check_json, tiny_course, write

CHECK = "grader.check('sums')"
DOUBLE = "def double(x):\n    return 2 * x"
READS_THE_SOURCE = """
    import inspect, pytest, sums

    @pytest.mark.task("double")
    def test_source():
        assert inspect.getsource(sums.double).startswith("def double(x):")
"""
PATCHABLE = """
import builtins, logging, os, random, signal, sys, threading
def state():
    owners = [*(sys.modules[name] for name in known), logging.Logger, threading.Thread, random.Random]
    functions = {f"{o.__name__}.{k}": v for o in owners for k, v in dict(vars(o)).items() if callable(v)}
    return functions | {
        "rest": [os.getcwd(), dict(os.environ), [*sys.path], [*sys.meta_path], sys.stdout, sys.stdin],
        "more": [random.getstate(), signal.getsignal(signal.SIGTERM), sys.getrecursionlimit(), "sums" in sys.modules],
    }
known = [name for name in sys.modules if name == "grader" or name.split(".")[0] in sys.stdlib_module_names]
"""


@contextmanager
def in_workspace(root, **env):
    course = tiny_course(root)
    write(course, {"course.yaml": "limits: {cpu_seconds: 1}", "solutions/sums/test_source.py": READS_THE_SOURCE})
    with kernel(sys.executable, course, {**os.environ, **env}) as run:
        run("import grader")
        yield run


@pytest.mark.parametrize("forks", [True, False], ids=["fork", "no fork"])
def test_check_runs_no_cell_again(tmp_path, forks):
    with in_workspace(tmp_path, GRADER_NO_FORK="" if forks else "1") as run:
        # Were this cell run again, it would fail: it stands for one that took an hour.
        write(tmp_path, {"once": ""})
        run(f"import os\nos.remove({str(tmp_path / 'once')!r})\npower = 2\ncalls = []")
        run(f"{DOUBLE}\ndef square(x):\n    print('working')\n    display(x)\n    calls.append(x)\n    return x**power")
        shown = text_of(run(CHECK))
        assert "Passed: 5/5" in shown and "working" not in shown
        assert text_of(run("calls")) == ("[]" if forks else "[7]")

        run(PATCHABLE)
        run("\n\ndef square(x):\n    return x * int(input())")
        changed = f"before = state(); {CHECK}; after = state(); print([k for k in before if before[k] != after.get(k)])"
        shown = text_of(run(changed))
        assert "EOFError" in shown and "cell 7, line 4" in shown and shown.endswith("[]")

        run("def double(x):\n    while True:\n        pass\ndef square(x):\n    return x**power")
        shown = text_of(run(CHECK))
        assert "did not finish in time" in shown and "3/5" in shown
        assert text_of(run("power")) == "2"


@pytest.mark.parametrize("forks", [True, False], ids=["fork", "no fork"])
def test_an_endless_loop_is_explained_and_an_interrupted_cell_is_not_run_again(tmp_path, forks):
    with in_workspace(tmp_path, GRADER_NO_FORK="" if forks else "1") as run:
        run(f"{DOUBLE}\ndef square(x):\n    n = 0\n    while n < 1:\n        x = x * 1\n    return x")
        said = text_of(run(CHECK))
        assert "line 5: while n < 1:" in said and "Nothing inside this loop changes `n`" in said
        # Run again, with no kernel, this would take the function away, and no change could mend it.
        run("def square(x):\n    return x + x")
        run("import sys\nfor _ in [1]:\n  if 'ipykernel' in sys.modules: raise KeyboardInterrupt\n  globals().clear()")
        assert "line 2" in text_of(run("grader.hint('sums')"))


def test_a_fork_can_use_libraries_whose_threads_ran_in_the_kernel(tmp_path):
    with in_workspace(tmp_path, OMP_NUM_THREADS="2") as run:
        run("from sklearn.cluster import KMeans\ndef fit():\n    KMeans(2).fit([[n] for n in range(2000)])\nfit()")
        run(f"{DOUBLE}\ndef square(x):\n    fit()\n    return x * x")
        assert "Passed: 5/5" in text_of(run(CHECK))


def test_submit_sends_the_whole_notebook_and_never_the_token(tmp_path):
    course, token = tmp_path / "course", "s3cret-t0ken"
    saved = tmp_path / "mine.ipynb"

    with in_workspace(course, JPY_SESSION_NAME=str(saved)) as run, class_server() as server:

        def submit(call="grader.submit('sums')", answers=()):
            shown = text_of(run(call, answers))
            path, authorization, body = server.received[-1]
            assert (path, authorization) == ("/api/submissions/sums?filename=sums.ipynb", f"Bearer {token}")
            assert "received sums" in shown and token not in shown and b"t0ken" not in body
            result = check_json("sums", "--file", write(tmp_path, {"sent.ipynb": body}) / "sent.ipynb", cwd=course)
            return result["score"], [cell["source"] for cell in json.loads(body)["cells"]]

        run("import random, sys\nrandom.seed(1)\nsys.setrecursionlimit(5000)", id="settings")
        run("k = 3", id="k")
        run(f"power = round(random.random() * 15)\n{DOUBLE.replace('2', 'k')}", id="double")
        run("def deep(n):\n    return n and deep(n - 1)\ndef square(x):\n    return deep(4000) + x**power", id="square")
        assert "3/5" in text_of(run(CHECK, id="check"))
        run("k = 2", id="k")
        score, cells = submit(f"grader.submit('sums', server='{server.url}')", [token])
        assert score == 5 and "k = 3" not in cells

        # The saved notebook is up to date, and has a cell that was never run.
        whole = [*cells, f"mine = '{token}'", "grader.submit('sums', token='an-old-t0ken')", "unrun = 1"]
        write(tmp_path, {saved.name: notebook(*whole)})
        score, cells = submit()
        assert score == 5 and cells[-1] == "unrun = 1"

        # It is out of date, and still holds work that this kernel has not run.
        write(tmp_path, {saved.name: notebook("def helper():\n    return 2", RIGHT.replace("x * x", "0"))})
        run("def double(x):\n    return helper() * x", id="new")
        assert submit()[0] == 5


def test_colab_sends_the_notebook_on_the_screen(tmp_path):
    on_screen = json.loads(notebook(RIGHT, "typed_but_not_run = 1"))
    with in_workspace(tmp_path) as run, class_server() as server:
        front_end = f"types.SimpleNamespace(blocking_request=lambda *a, **k: {{'ipynb': {on_screen!r}}})"
        run(f"import sys, types\nsys.modules['google.colab._message'] = {front_end}\n{DOUBLE}")
        assert "Sent the notebook." in text_of(run(f"grader.submit('sums', '{server.url}', 's3cret')"))
    assert b"typed_but_not_run" in server.received[0][2]
