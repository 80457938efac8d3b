"""Faults in classes, loops, text and files, where the reference is written in another way. The students are made up."""

import pytest
from support import failed_tasks

REFERENCE = """
class Tank:
    def __init__(self, name, litres=0):
        self.name, self.litres, self.log = name, litres, []
    def fill(self, amount):
        self.litres += amount
        self.log.append(amount)
    def __str__(self):
        return f"{self.name}: {self.litres}"
    def __eq__(self, other):
        return isinstance(other, Tank) and self.litres == other.litres

class Leaky(Tank):
    def fill(self, amount):
        super().fill(amount - 1)

def stairs(n):
    print("\\n".join("#" * k for k in range(1, n + 1)))

def save(path, words):
    open(path, "w").write("".join(f"{word}\\n" for word in words))

def shout(text):
    return text.translate(str.maketrans("aeiou", "AEIOU"))

def first_over(values, limit):
    return next(v for v in values if v > limit)

def depth(items):
    return 1 + max(map(depth, items), default=0) if isinstance(items, list) else 0

def dot(ones, twos):
    return sum(map(lambda a, b: a * b, ones, twos))
"""
STUDENT = """
class Tank:
    def __init__(self, name, litres=0):
        self.log = []
        self.name = name
        self.litres = litres

    def fill(self, amount):
        self.litres = self.litres + amount
        self.log.append(amount)

    def __str__(self):
        return self.name + ": " + str(self.litres)

    def __eq__(self, other):
        if not isinstance(other, Tank):
            return False
        return self.litres == other.litres

class Leaky(Tank):
    def __init__(self, name, litres=0):
        super().__init__(name, litres)
        self.loss = 1

    def fill(self, amount):
        super().fill(amount - self.loss)

def stairs(n):
    count = 1
    for row in range(n):
        for step in range(count):
            print("#", end="")
        print()
        count += 1

def save(path, words):
    with open(path, "w") as file:
        for word in words:
            file.write(word + "\\n")

def shout(text):
    result = ""
    for letter in text:
        if letter in "aeiou":
            result += letter.upper()
        else:
            result += letter
    return result

def first_over(values, limit):
    found = None
    for value in values:
        if value > limit:
            found = value
            break
    return found

def depth(items):
    if not isinstance(items, list):
        return 0
    most = 0
    for item in items:
        most = max(most, depth(item))
    return most + 1

def dot(ones, twos):
    total = 0
    for a, b in zip(ones, twos):
        total += a * b
    return total
"""
SUITE = """
import unittest
import pytest
from work import *

@pytest.mark.task("tank")
class TestTank(unittest.TestCase):
    def setUp(self):
        self.tank = Tank("east", 40)
    def test_fill(self):
        self.tank.fill(25)
        self.assertAlmostEqual(self.tank.litres, 65)
        self.assertListEqual(self.tank.log, [25])
    def test_apart(self):
        self.tank.fill(5)
        self.assertEqual(Tank("west").log, [])
    def test_text(self):
        self.assertEqual(str(self.tank), "east: 40")
    def test_equal(self):
        self.assertTrue(self.tank == Tank("west", 40))
        self.assertFalse(self.tank == "east")
        self.assertNotEqual(self.tank, 40)

@pytest.mark.task("leaky")
def test_leaky():
    tank = Leaky("north", 17)
    tank.fill(6)
    assert tank.litres == 22

@pytest.mark.task("stairs")
def test_stairs(capsys):
    stairs(3)
    assert capsys.readouterr().out == "#\\n##\\n###\\n"

@pytest.mark.task("save")
def test_save(tmp_path):
    for words in (["a", "b"], ["c"]):
        save(str(tmp_path / "words.txt"), words)
        assert (tmp_path / "words.txt").read_text() == "\\n".join([*words, ""])

@pytest.mark.task("shout")
def test_shout():
    assert shout("a quiet note") == "A qUIEt nOtE"

@pytest.mark.task("first_over")
def test_first_over():
    assert 20 < first_over([3, 24, 9, 57], 10) < 30

@pytest.mark.task("depth")
def test_depth():
    assert [depth(items) for items in ([], [1, [[2]], [3]], [[[[5]]]])] == [1, 3, 4]

@pytest.mark.task("dot")
def test_dot():
    assert dot([1, 2, 7], [5, 3, 11]) == 88
"""
TASKS = ("tank", "leaky", "stairs", "save", "shout", "first_over", "depth", "dot")
HEAD = "    def __init__(self, name, litres=0):\n        self.log = []\n"
GUARD = "        if not isinstance(other, Tank):\n            return False\n"
# What is right, what stands in its place, the cause, and words of the first failed task's feedback.
CASES = [
    ("self.litres = self", "litres = self", "local_for_attribute", "After Tank('east', 40), fill(25): litres is 40,"),
    (HEAD, "    log = []\n" + HEAD.partition("\n")[0] + "\n", "shared_by_all_objects", "`log` stands in the class"),
    ("__str__", "_str_", "misspelt_name", "looks for `__str__`"),
    ("self.log.append", "self.logs.append", "misspelt_name", "Did you mean `.log`?"),
    ("self.litres = litres", "self.litres = 0", "fixed_value", "where the value of `litres` belongs"),
    (GUARD, "", "missing_case", "`==` may be given anything"),
    ("        super().__init__(name, litres)\n", "", "parent_not_started", "super().__init__"),
    ("super().__init__(name, litres)", "super().__init__(name)", "wrong_arguments", "`litres` is not passed on"),
    ("super().fill", "self.fill", "self_for_super", "this very method"),
    ("amount - self.loss", "amount + self.loss", "wrong_operator", "adds where it should subtract"),
    ("        count += 1\n", "", "never_updated", "`count` keeps this first value"),
    ("print()", "print", "method_not_called", "For an empty line"),
    ('"w"', '"a"', "wrong_mode", "save('words.txt', ['c'])"),
    ('word + "\\n"', "word", "missing_line_break", "adds no line break"),
    ('"\\n")', '"/n")', "wrong_slash", "with a backslash"),
    ("        else:\n            result += letter\n", "", "missing_else", "has no `else`"),
    ("            break\n", "", "missing_break", "gave 57, expected a value between 20 and 30."),
    ("most + 1", "most + 2", "wrong_constant", "most + 2"),
    ("for a, b in zip(ones, twos):\n", "for a in ones:\n      for b in twos:\n", "missing_zip", "use `zip`"),
]


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    answers = [STUDENT.replace(*case[:2]) for case in CASES]
    answers += [STUDENT.replace("Tank):\n            return False", "Tank):\n            return True"), STUDENT]
    return failed_tasks(tmp_path_factory.mktemp("first_year"), TASKS, REFERENCE, SUITE, answers)


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case[2] for case in CASES])
def test_cause(failed, number):
    task, (_, _, cause, words) = failed[f"s{number}"][0], CASES[number]
    assert task.get("cause", "") == cause and words in task["feedback"], task["feedback"]


def test_an_object_that_says_it_equals_data_fails_a_test_that_they_differ(failed):
    assert [task["id"] for task in failed[f"s{len(CASES)}"]] == ["tank"]
    assert failed[f"s{len(CASES) + 1}"] == []


def test_a_later_task_is_sent_to_the_fault_that_was_found(failed):
    assert "It fails for the same reason as `tank`." in failed["s4"][1]["feedback"]


def test_unittests_own_words_are_left_out(failed):
    assert "places" not in failed["s0"][0]["feedback"]
