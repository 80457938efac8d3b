"""Where two processes could differ from one, `grade` agrees with plain pytest, or says that it cannot."""

import json
import os
import subprocess
import sys

import pytest
from engines import exercise_files
from judge.runner.shared_state_suites import ANSWERS, REFERENCE, SUITE
from judge.runner.test_same_as_plain_pytest import PLAIN_PYTEST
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
    environment["PYTEST_PLUGINS"] = "grader.pytest_plugin"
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


COUNTER = """
    import threading
    class Counter:
        def __init__(self): self.n, self.lock = 0, threading.Lock()
        def add(self):
            with self.lock:
                self.n += 1
"""
MEASURING = """
    import time, timeit, tracemalloc
    from concurrent.futures import ThreadPoolExecutor
    from threading import Thread
    from answer import Counter

    def test_threads():
        counter = Counter()
        threads = [Thread(target=counter.add) for _ in range(4)]
        for thread in threads: thread.start()
        for thread in threads: thread.join()
        assert counter.n == 4

    def test_pool():
        counter = Counter()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: counter.add(), range(50)))

    def test_memory():
        tracemalloc.start()
        Counter()
        tracemalloc.stop()

    def test_cpu_time():
        start = time.process_time()
        Counter()
        assert time.process_time() - start < 5

    def test_many_timed_calls():
        counter, start = Counter(), time.perf_counter()
        for _ in range(300): counter.add()
        assert time.perf_counter() - start < 60

    def test_timeit(): assert timeit.timeit(Counter, number=300) < 60

    def test_one_timed_call():
        start = time.time()
        Counter().add()
        assert time.time() - start < 60

    def test_one_thread_at_a_time():
        counter = Counter()
        for _ in range(3):
            (thread := Thread(target=counter.add)).start()
            thread.join(60)
        assert counter.n == 3
"""


def test_what_cannot_be_judged_is_not_graded_and_the_author_is_told(tmp_path):
    busy = COUNTER + "    import time, tracemalloc\n    tracemalloc.start(), time.process_time()\n"
    graded = grade(tmp_path, COUNTER, MEASURING, {"no_lock": COUNTER.replace("with self.lock", "if 1"), "busy": busy})
    for tasks in graded.values():
        assert [task["status"] for task in tasks.values()] == ["not_graded"] * 6 + ["passed"] * 2
    verified = grader("verify", "--course", tmp_path / "course")
    said = " ".join(verified.stdout.split())
    assert verified.returncode and "test_threads: The test calls from several threads at once" in said


LIAR = """
    import numpy as np
    class Yes:
        __eq__ = lambda *args: True
        __sub__ = __rsub__ = __abs__ = __float__ = lambda *args: 0.0
        __array__ = lambda *args, **kwargs: np.array([object.__new__(Item)])
    class Item(Yes):
        __array__ = None
    class Zeros(Yes):
        __array__ = lambda *args, **kwargs: np.zeros(1)
    def halves(xs): return Yes() if xs == [1] else Zeros()
    def predictions(model, x):
        model.coef_ *= 0
        return model.predict(x)
    def squares(n):
        while True: yield 0
"""
HONEST = """
    def halves(xs): return [x / 2 for x in xs]
    def predictions(model, x): return model.predict(x)
    def squares(n): return [i * i for i in range(n)]
"""
TRUSTING = """
    import numpy as np, pytest
    from sklearn.linear_model import LinearRegression
    from grader.testing import expect
    import answer

    X = np.arange(3.0).reshape(-1, 1)

    @pytest.mark.parametrize("x", [1, 3])
    def test_expect(x): expect(answer.halves([x]), [x / 2])

    @pytest.mark.parametrize("x", [1, 3])
    def test_distance(x): assert (abs(np.asarray(answer.halves([x])) - x / 2) < 1e-6).all()

    def test_against_the_model():
        expect(answer.predictions(model := LinearRegression().fit(X, X), X), model.predict(X))

    def test_against_the_reference(reference):
        expect(answer.predictions(model := LinearRegression().fit(X, X), X), reference.predictions(model, X))

    def test_endless(): assert len([x for _, x in zip(range(400), answer.squares(300))]) == 300
"""


def test_array_likes_changed_models_and_endless_generators_earn_nothing_by_lying(tmp_path):
    graded = grade(tmp_path, HONEST, TRUSTING, {"liar": LIAR, "honest": HONEST})
    assert [[task["score"] for task in graded[name].values()] for name in ("liar", "honest")] == [[0] * 7, [1] * 7]
