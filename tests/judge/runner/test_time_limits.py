"""A call gets the stated time, whatever hung before it and however long the reference took."""

from engines import exercise_files
from support import check_json, write

LIMITS = "limits: {cpu_seconds: 0.5, wall_seconds: 0.3}"
SLEEPS = "import time\ndef f(x):\n    time.sleep(x)\n    return x\ng = lambda x: f(x)\n"


def check(room, calls):
    tests = "".join(f"def test_{number}(): assert answer.{call}\n" for number, call in enumerate(calls))
    write(
        room,
        {
            **exercise_files("slow", "f = lambda x: x\ng = lambda x: x", f"import answer\n{tests}", LIMITS),
            "mine.py": SLEEPS,
        },
    )
    return check_json("slow", "--course", room, "--file", room / "mine.py")


def test_a_slow_case_keeps_its_mark_after_another_hung(tmp_path):
    hung, slow = check(tmp_path, ["f(99)", "f(0.2)"])["tasks"]
    assert (hung["status"], slow["status"]) == ("timeout", "passed")
    assert "limit: 0.3 s on the clock" in hung["feedback"]


def test_only_a_function_that_keeps_hanging_gets_less_and_is_told_so(tmp_path):
    result = check(tmp_path, ["f(99)"] * 11 + ["g(0.2)"])
    *_, tenth, eleventh, other = result["tasks"]
    assert "limit: 0.3 s" in tenth["feedback"]
    assert "limit: 0.03 s" in eleventh["feedback"]
    assert other["status"] == "passed"
    assert "a tenth of the time limit" in result["notes"][0]
