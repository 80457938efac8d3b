"""Run the real command, and write small courses."""

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

REPO = Path(__file__).resolve().parents[1]
GRADER = [sys.executable, "-m", "grader"]


def grader(*args, cwd=None, env=None, input=None, timeout=240):
    run = subprocess.run(
        [*GRADER, *map(str, args)],
        cwd=cwd,
        env={**os.environ, "COLUMNS": "80", **(env or {})},
        input=input,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert "Traceback (most recent call last)" not in run.stderr, run.stderr
    return run


def check_json(*args, **options):
    return json.loads(grader("check", *args, "--json", **options).stdout)


def write(root, files):
    """Write {relative path: text or bytes} under `root`; text is dedented."""
    for name, content in files.items():
        path = Path(root) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
    return Path(root)


RIGHT = "def double(x):\n    return 2 * x\n\n\ndef square(x):\n    return x * x\n"
HALF_RIGHT = RIGHT.replace("x * x", "x + x")
ADDS = "\ndef square(x):\n    return x + x\n"
STUB = "def double(x):\n    raise NotImplementedError\n\n\ndef square(x):\n    raise NotImplementedError\n"


def tiny_course(root):
    """One quick exercise, `sums` (sums.py), worth 5: `double` 2, `square` 3. HALF_RIGHT is its mistake `adds`."""
    suite = """
        import pytest
        import sums

        @pytest.mark.task("double")
        def test_double():
            assert sums.double({0}) == {0} + {0}

        @pytest.mark.task("square")
        def test_square():
            assert sums.square({0}) == {0} ** 2
    """
    return write(
        root,
        {
            "exercises/sums/exercise.yaml": """
                title: Sums
                file: sums.py
                prompt: Double and square a number.
                tasks:
                  - {id: double, points: 2, prompt: Twice x., hints: [Multiply., Return 2 * x.]}
                  - {id: square, points: 3, prompt: x times itself., hints: [Multiply x by x.]}
            """,
            "exercises/sums/sums.py": STUB,
            "exercises/sums/test_examples.py": suite.format(3),
            "solutions/sums/sums.py": RIGHT,
            "solutions/sums/test_sums.py": suite.format(7),
            "solutions/sums/mistakes/adds.py": '"""Squaring multiplies; this adds."""\n' + ADDS,
            "solutions/sums/alternatives/power.py": "def square(x):\n    return x**2\n",
        },
    )


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def failed_tasks(root, tasks, reference, suite, answers, given=None):
    """Grade `answers` to an exercise `work`, as the students s0, s1, ... Gives each one's tasks that did not pass."""
    listed = ", ".join(f"{{id: {id}, points: 1}}" for id in tasks)
    files = {
        "exercises/work/exercise.yaml": f"title: Work\nfile: work.py\ntasks: [{listed}]",
        "exercises/work/work.py": "",
        "solutions/work/work.py": reference,
        "solutions/work/test_work.py": suite,
    }
    write(root, files | (given or {}) | {f"class/s{n}/work.py": answer for n, answer in enumerate(answers)})
    grader("grade", root / "class", "--course", root, "--out", root / "out")
    results = json.loads((root / "out/results.json").read_bytes())
    return {one["student"]: [task for task in one["tasks"] if task["status"] != "passed"] for one in results}
