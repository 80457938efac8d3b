"""Loops that never end, statements that are not there, and checks on what a call leaves behind. Made-up students."""

import pytest
from support import failed_tasks

REFERENCE = """
import itertools

def digits(n):
    return len(str(n))

def search(items, target):
    return items.index(target)

def streak(days):
    return max(len(list(run)) * key for key, run in itertools.groupby(day > 0 for day in days))

def merge(left, right):
    return sorted(left + right)

def fare(age, bicycle):
    return (8 if age > 65 else 14) + 3 * bicycle

def heats(names, size):
    return [names[at:][:size] for at in range(0, len(names), size)]

def path(parents, node):
    return [node, *(path(parents, parents[node]) if node in parents else [])]

def sell(stock, item):
    stock.pop(item)

class Hall:
    def __init__(self):
        self.seats = {}
    def book(self, name, count):
        self.seats[name] = count
    def cancel(self, name):
        del self.seats[name]
    def taken(self):
        return sum(self.seats.values())
"""
STUDENT = """
def digits(n):
    count = 0
    while n > 0:
        count += 1
        n = n // 10
    return count

def search(items, target):
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == target:
            return middle
        if items[middle] < target:
            low = middle + 1
        else:
            high = middle - 1

def streak(days):
    best = 0
    run = 0
    for day in days:
        if day > 0:
            run += 1
            best = max(best, run)
        else:
            run = 0
    return best

def merge(left, right):
    result = []
    i = 0
    j = 0
    while i < len(left) and j < len(right):
        if left[i] < right[j]:
            result.append(left[i])
            i += 1
        else:
            result.append(right[j])
            j += 1
    result.extend(left[i:])
    result.extend(right[j:])
    return result

def fare(age, bicycle):
    extra = 3 if bicycle else 0
    if age > 65:
        return 8 + extra
    return 14 + extra

def heats(names, size):
    done = []
    heat = []
    for name in names:
        heat.append(name)
        if len(heat) == size:
            done.append(heat)
            heat = []
    if heat:
        done.append(heat)
    return done

def path(parents, node, seen=None):
    seen = [] if seen is None else seen
    seen.append(node)
    if node in parents:
        return path(parents, parents[node], seen)
    return seen

def sell(stock, item):
    del stock[item]

class Hall:
    def __init__(self):
        self.names = {}
        self.total = 0
    def book(self, name, count):
        self.names[name] = count
        self.total += count
    def cancel(self, name):
        count = self.names.pop(name)
        self.total -= count
    def taken(self):
        return self.total
"""
SUITE = """
import pytest, work

@pytest.mark.task("digits")
def test_digits():
    assert [work.digits(n) for n in (5, 70, 12345)] == [1, 2, 5]

@pytest.mark.task("search")
def test_search():
    for at, item in enumerate([2, 3, 5, 7, 11, 13]):
        assert work.search([2, 3, 5, 7, 11, 13], item) == at

@pytest.mark.task("streak")
def test_streak():
    assert work.streak([5, 0, 3, 4, 0, 1]) == 2
    assert work.streak([1, 1, 1, 0, 2]) == 3

@pytest.mark.task("merge")
def test_merge():
    assert work.merge([1, 2], [2, 5, 8]) == [1, 2, 2, 5, 8]
    assert work.merge([4, 9], [3]) == [3, 4, 9]

@pytest.mark.task("fare")
def test_fare():
    assert [work.fare(80, True), work.fare(80, False), work.fare(30, True)] == [11, 8, 17]

@pytest.mark.task("heats")
def test_heats():
    assert work.heats(list("abcde"), 2) == [["a", "b"], ["c", "d"], ["e"]]
    assert work.heats(list("abc"), 3) == [["a", "b", "c"]]

@pytest.mark.task("path")
def test_path():
    assert work.path({"a": "b"}, "a") == ["a", "b"]
    assert work.path({"a": "b"}, "b") == ["b"]

@pytest.mark.task("sell")
def test_sell():
    stock = {"tea": 2, "jam": 1}
    work.sell(stock, "tea")
    assert "tea" not in stock

@pytest.mark.task("hall")
def test_hall():
    hall = work.Hall()
    hall.book("a", 3)
    hall.book("b", 4)
    hall.cancel("a")
    assert hall.taken() == 4
"""
TASKS = "digits search streak merge fare heats path sell hall".split()  # noqa: SIM905
CASES = [
    ("        n = n // 10\n", "", "endless_loop", "Nothing inside this loop changes `n`"),
    ("        n = n // 10", "    n = n // 10", "endless_loop", "`n = n // 10` stands below the loop"),
    ("n > 0", "n >= 0", "off_by_one", "while n >= 0"),
    ("low = middle + 1", "low = middle", "off_by_one", "low = middle"),
    ("        else:\n            run = 0\n", "", "not_reset", "`run` only ever grows"),
    ("    result.extend(right[j:])\n", "", "half_done", "nothing does the same for `right`"),
    ("8 + extra", "8", "missing_step", "Another case ends in `+ extra`"),
    ("    if heat:\n        done.append(heat)\n", "", "last_group_lost", "done.append(heat)"),
    ("None):\n    seen = [] if seen is None else seen", "[]):", "shared_default", "`seen` is made only once"),
    ("        self.total -= count\n", "", "never_updated", "`cancel` leaves `self.total` as it was"),
    ("        count += 1\n", "        count = 0\n        count += 1\n", "reset_in_loop", "count = 0"),
    ("\ndef heats", "\nfare = fare(1, 0)\ndef heats", "function_replaced", "in place of your function fare"),
    (
        "del stock[item]",
        "len(stock)",
        "argument_unused",
        "given came to {'tea': 2, 'jam': 1}, expected something without 'tea'",
    ),
]


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    answers = [STUDENT.replace(old, new) for old, new, *_ in CASES] + [STUDENT]
    limits = {"course.yaml": "limits: {cpu_seconds: 1}"}
    return failed_tasks(tmp_path_factory.mktemp("left_out"), TASKS, REFERENCE, SUITE, answers, limits)


@pytest.mark.parametrize(("number", "cause", "words"), [(number, *case[2:]) for number, case in enumerate(CASES)])
def test_the_one_failed_task_says_why(failed, number, cause, words):
    (task,) = failed[f"s{number}"]
    assert (task.get("cause", ""), words in task["feedback"]) == (cause, True), task["feedback"]


def test_a_loop_that_is_explained_is_still_a_timeout(failed):
    assert [(failed[f"s{n}"][0]["status"], failed[f"s{n}"][0]["score"]) for n in range(4)] == [("timeout", 0)] * 4
    assert failed[f"s{len(CASES)}"] == []


def test_a_repair_that_breaks_a_task_which_passed_is_no_cause(tmp_path):
    right = "price = [4, 9, 6]\nper_kilo = [p / k for p, k in zip(price, [2, 1, 2])]\n"
    right += "ranked = sorted(range(3), key=per_kilo.__getitem__)[::-1]\n"
    suite = (
        "import pytest, work\n"
        "@pytest.mark.task('per_kilo')\ndef test_a(): assert work.per_kilo == [2, 9, 3]\n"
        "@pytest.mark.task('ranked')\ndef test_b(): assert work.ranked == [1, 2, 0]\n"
    )
    (task,) = failed_tasks(tmp_path, ["per_kilo", "ranked"], right, suite, [right.replace("[::-1]", "")])["s0"]
    assert task["id"] == "ranked" and "line 2" not in task["feedback"]


def test_a_helper_that_lacks_only_its_edge_case_is_not_blamed(tmp_path):
    right = "def half(x):\n    if x < 0:\n        raise ValueError\n    return x / 2\n"
    right += "def part(x, n):\n    return half(x) * n\n"
    suite = (
        "import pytest, work\n"
        "@pytest.mark.task('half')\ndef test_a(): assert work.half(3) == 1.5\n"
        "@pytest.mark.task('part')\ndef test_b(): assert work.part(3.1, 7) == pytest.approx(10.85)\n"
        "@pytest.mark.task('edges')\ndef test_c(): pytest.raises(ValueError, work.half, -1)\n"
    )
    wrong = right.replace("    if x < 0:\n        raise ValueError\n", "").replace("* n", "+ n")
    part, _ = failed_tasks(tmp_path, ["half", "part", "edges"], right, suite, [wrong])["s0"]
    assert part["cause"] == "wrong_operator" and "Mend that first" not in part["feedback"]
