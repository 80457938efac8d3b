"""A runaway call costs the task it is in, with a message that names the limit."""

import json

import pytest
from engines import exercise_files, feedback, grading, statuses
from support import HALF_RIGHT, RIGHT, grader, tiny_course, write

LIMITS = """limits:
  {cpu_seconds: 0.4, wall_seconds: 0.6, memory_mb: 200, threads: 8,
   output_kb: 4, scratch_mb: 2, reply_mb: 1, reply_depth: 20}"""
SUITE = """
    from answer import first, second
    def test_first(): assert list(first()) == [1]
    def test_second(): assert second() == 2
"""
COSTLY = """
    import answer, re
    def test_power(): assert 7 ** answer.power() == 343
    def test_text(): assert re.fullmatch("(a+)+b", answer.text())
"""
SECOND = "import os, tempfile, threading, time\ndef second(): return 2\n"
WHOLE = SECOND + "def first(): return [1]\n"


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    files = exercise_files("two", WHOLE, SUITE, LIMITS)
    files |= exercise_files("roomy", WHOLE, SUITE, "limits: {cpu_seconds: 0.2}")
    many = "import answer, pytest\n@pytest.mark.parametrize('n', range(30))\ndef test_n(n): assert answer.f(n) == n"
    files |= exercise_files("many", "def f(n): return n", many, LIMITS)
    files |= exercise_files(
        "costly", "def power(): return 3\ndef text(): return 'ab'", COSTLY, "limits: {cpu_seconds: 0.1}"
    )
    with grading(tmp_path_factory.mktemp("course"), files) as grade:
        yield grade


@pytest.mark.parametrize(
    "power, text, expected",
    [("10**10", "'ab'", ["timeout", "passed"]), ("3", "'a' * 60", ["passed", "timeout"])],
    ids=["huge power", "regular expression"],
)
def test_an_answer_that_holds_the_test_in_c_costs_its_own_task(grade, power, text, expected):
    result = grade("costly", f"def power(): return {power}\ndef text(): return {text}\n")
    assert statuses(result) == expected, feedback(result)


@pytest.mark.parametrize(
    "body, status, message",
    [
        ("while True: pass", "timeout", "0.4 s of CPU). Does every loop stop?\n  answer.py, line 4"),
        ("return sum(range(10**15))", "timeout", "0.4 s of CPU"),
        ("time.sleep(99)", "timeout", "0.6 s on the clock"),
        ("os.kill(os.getpid(), 19)", "timeout", "0.6 s on the clock"),
        ("while True: print('flood' * 99)", "timeout", "output was cut at the limit of 4 KB"),
        ("while True: yield 1", "timeout", "time limit"),
        ("return [bytearray(10**8) for _ in range(99)]", "error", "limit: 200 MB"),
        ("while True: threading.Thread(target=time.sleep, args=[9]).start()", "error", "threads (limit: 8)"),
        ("open('big', 'wb').write(bytes(3 * 10**6))", "error", "2 MB of scratch"),
        ("return [open(f'{n}', 'wb').write(bytes(10**6)) for n in range(3)]", "error", "2 MB of scratch"),
        (
            "time.kept = [(f := tempfile.TemporaryFile(), f.write(bytes(10**6))) for _ in 'abc']",
            "error",
            "2 MB of scratch",
        ),
        ("while True: os.mkdir('d' * 200); os.chdir('d' * 200)", "error", "scratch"),
        ("return bytes(2 * 10**6)", "error", "too large (limit: 1 MB)"),
        ("return __import__('functools').reduce(lambda x, _: [x] * 9, range(12), [])", "error", "too large"),
        ("return eval('[' * 30 + ']' * 30)", "error", "limit: 20 levels"),
        ("import ctypes; ctypes.string_at(0)", "error", "ended Python itself"),
        ("return first()", "error", "RecursionError"),
        ("return input()", "error", "no one to answer it while your work is checked\n  answer.py, line 4"),
    ],
)
def test_one_runaway_call(grade, body, status, message):
    result = grade("two", f"{SECOND}def first():\n    {body}\n")
    assert statuses(result) == [status, "passed"], feedback(result)
    assert message in feedback(result)


@pytest.mark.parametrize(
    "statement, note",
    [
        ("while True: pass", "line 1: while True: pass"),
        ("name = input()", "line 1: name = input()"),
        ("breakpoint()", "line 1: breakpoint() was ignored"),
        ("import os; os._exit(1)", "ended Python itself"),
        ("hog = bytes(10**10)", "ran out of memory"),
        ("import google.colab", "ModuleNotFoundError"),
        ("print('x' * 10**6)", "output was cut"),
        ("raise SystemExit", ""),
        ("import grader; grader.check('two'); grader.submit('two')", ""),
        ("import warnings; warnings.warn('careful'); print('debug')", ""),
    ],
)
def test_the_top_level_is_forgiving(grade, statement, note):
    result = grade("two", f"{statement}\n{WHOLE}")
    assert result.score == 2
    assert note in feedback(result) if note else not result.notes


def test_importing_a_library_is_off_the_clock(grade):
    assert grade("roomy", f"{SECOND}def first():\n    import scipy.stats\n    return [1]").score == 2


def test_many_hanging_statements_leave_the_functions_graded(grade):
    assert grade("two", "while True: pass\n" * 500 + WHOLE).score == 2


def test_hanging_on_most_inputs_keeps_the_marks_for_the_rest(grade):
    result = grade("many", "def f(n):\n    while n % 2: pass\n    return n")
    assert statuses(result) == ["passed", "timeout"] * 15


def test_a_class_is_unmoved_by_its_hostile_members(tmp_path):
    course = tiny_course(tmp_path / "course")
    write(
        course,
        {"course.yaml": "limits: {cpu_seconds: 0.3, wall_seconds: 0.4, memory_mb: 200, scratch_mb: 2}"},
    )
    attacks = [
        "while True: pass",
        "time.sleep(99)",
        "return [bytearray(10**7) for _ in range(999)]",
        "while True: print(x)",
        "while True: os.fork()",
        "os.kill(os.getppid(), 9)",
        "os._exit(0)",
        "while True: open(str(time.time()), 'w').write('x' * 10**6)",
        "os.closerange(0, 99)",
        "while True: threading.Thread(target=time.sleep, args=[9]).start()",
    ]
    answers = {f"s{n:03}": f"{HALF_RIGHT if n % 3 else RIGHT}# {n}\n" for n in range(200)}
    for n, attack in enumerate(attacks * 2):
        answers[f"s{10 * n:03}"] = f"import os, threading, time  # {n}\n" + RIGHT.replace("return 2 * x", attack)
    write(tmp_path, {f"class/{name}/sums.py": source for name, source in answers.items()})
    # More judges than cores, so that every core stays busy.
    run = grader("grade", tmp_path / "class", "--course", course, "--out", tmp_path / "out", "--jobs", 6)
    assert run.returncode == 0
    scores = {r["student"]: r["score"] for r in json.loads((tmp_path / "out/results.json").read_text())}
    assert scores == {f"s{n:03}": 3 if n % 10 == 0 else 2 if n % 3 else 5 for n in range(200)}
