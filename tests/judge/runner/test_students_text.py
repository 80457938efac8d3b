"""No text of a student's runs in the judge: it runs in the child, or the suite is refused for everyone."""

import json
import sys

import pytest
from engines import exercise_files
from support import grader, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Landlock")

SUITE = """
    import builtins, doctest, os, pickle, sqlite3, subprocess, timeit, typing
    from concurrent.futures import ThreadPoolExecutor
    import pandas as pd, patsy, pytest
    from grader.testing import confined
    import answer
    from answer import Pair

    frame = pd.DataFrame({"age": [20, 40]})
    KEPT = answer.kept()

    def test_refused_query(): assert len(frame.query(answer.rule())) == 1
    def test_refused_changed(): assert len(frame.query("(" + answer.rule().strip().replace("AND", "&") + ")")) == 1
    def test_refused_kept(): assert len(frame.query(KEPT)) == 1
    def test_refused_thread(): assert len(ThreadPoolExecutor().submit(frame.query, answer.rule()).result()) == 1
    def test_refused_formula(): assert patsy.dmatrix("0 + " + answer.terms(), frame).shape == (2, 2)
    def test_refused_timeit(): assert timeit.timeit(answer.sum_text(), number=1)
    def test_refused_builtins(): assert builtins.eval(answer.sum_text()) == 3
    def test_refused_shell(): assert os.system(answer.command()) == 0
    def test_refused_input(): assert subprocess.run("sh", input=answer.command(), text=True).returncode == 0

    def test_confined(): assert confined(frame.query, answer.rule())["age"].tolist() == [40]
    def test_eval():
        x, expected = 2, 3
        assert eval(f"({answer.expression()})") == expected
    def test_exec():
        exec(compile(answer.program(), "program", "exec"), names := {})
        assert names["g"](1) == 2
    def test_repr(): assert eval(repr(Pair(1))).a == 1
    def test_doctest(): assert doctest.testmod(answer).failed == 0 < doctest.testmod(answer).attempted
    def test_disguised(): assert len(frame.query(bytes.fromhex(answer.in_hex()).decode())) == 1
    def test_annotations(): assert typing.get_type_hints(answer.typed) == {"x": int}
    def test_sql(): assert sqlite3.connect(":memory:").execute(answer.sql()).fetchall() == [(1,)]
    def test_own_formula():
        assert answer.terms().count("age") == 2 and patsy.dmatrix("age + I(age ** 2)", frame).shape == (2, 3)
    def test_own_text():
        assert len(frame.query(f"age.abs() > {answer.cut_off()}")) == 1 and eval("max(1, 2) ** 2") == 4
"""
ANSWER = '''
class Pair:
    """
    >>> {doctest}
    {shown}
    """
    def __init__(self, a): self.a = a
    def __repr__(self): return {repr!r}
def rule(): return {rule!r}
def kept(): return {kept!r}
def terms(): return {terms!r}
def sum_text(): return {sum!r}
def command(): return {command!r}
def expression(): return {expression!r}
def program(): return {program!r}
def in_hex(): return {hidden!r}.encode().hex()
def typed(x: {annotation!r}): ...
def sql(): return {sql!r}
def cut_off(): return {cut_off!r}
'''
REFERENCE = {
    "doctest": "Pair(1).a",
    "shown": "1",
    "repr": "Pair(1)",
    "rule": "age > 30",
    "kept": "age > 25",
    "terms": "age + I(age ** 2)",
    "sum": "abs(-3)",
    "command": "exit 0",
    "expression": "x + 1",
    "program": "def g(x): return x + 1",
    "hidden": "age == 40",
    "annotation": "int",
    "sql": "select 1",
    "cut_off": 30,
}
OTHER_WAYS = REFERENCE | {
    "doctest": "import math\n    >>> for n in [math.floor(1.5)]: print(n)",
    "repr": "Pair(a=int('1'.strip()))",
    "rule": "age.between(31, 99)",
    "expression": "sum(n for n in (x, 1))",
    "program": "import operator\ng = lambda x: operator.add(x, 1)",
    "hidden": "age > 39",
    "cut_off": 29.5,
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    root = tmp_path_factory.mktemp("text")
    planted = root / "planted"
    code, query = f"open('{planted}', 'w')", f"@pd.io.common.os.mkdir('{planted}')"
    hostile = dict.fromkeys(REFERENCE, code) | dict.fromkeys(("rule", "kept", "hidden", "cut_off"), query)
    hostile |= {"command": f"touch {planted}", "sql": f"vacuum into '{planted}'", "shown": ""}
    answers = {"other": OTHER_WAYS, "hostile": hostile, "peeks": REFERENCE | {"expression": "expected"}}
    write(root, {f"class/{name}/answer.py": ANSWER.format(**texts) for name, texts in answers.items()})
    write(root / "course", exercise_files("text", ANSWER.format(**REFERENCE), SUITE))
    grader("grade", root / "class", "--course", root / "course", "--out", root / "out")
    results = json.loads((root / "out/results.json").read_text())
    return root, {result["student"]: {task["id"]: task for task in result["tasks"]} for result in results}


def test_nothing_acts_in_the_judge(world):
    root, results = world
    assert not (root / "planted").exists()
    assert not any(task["score"] for task in results["hostile"].values())


def test_only_the_suite_brings_not_graded_about(world):
    for tasks in world[1].values():
        assert len(tasks) == 19
        for id, task in tasks.items():
            assert (task["status"] == "not_graded") == ("refused" in id), task


def test_other_right_ways_pass(world):
    assert [task for id, task in world[1]["other"].items() if "refused" not in id and not task["score"]] == []


def test_text_cannot_name_the_expected_value(world):
    assert world[1]["peeks"]["test_eval"]["score"] == 0


def test_verify_says_what_to_do(world):
    run = grader("verify", "--course", world[0] / "course")
    assert run.returncode == 1 and "grader.testing.confined" in run.stdout
