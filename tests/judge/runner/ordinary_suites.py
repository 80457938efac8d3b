"""Everyday pytest and unittest suites: (right answer, files of the suite, [(text, its wrong replacement)])."""

SUITES = {}

SUITES["stack"] = (
    '''
    class EmptyStack(IndexError):
        def __init__(self, name):
            super().__init__(f"{name} is empty")
            self.stack_name = name

    class Stack:
        """Last in, first out."""
        created = 0

        def __init__(self, items=()):
            self._items = list(items)
            Stack.created += 1

        def push(self, item):
            self._items.append(item)

        def pop(self):
            if not self._items:
                raise EmptyStack("stack")
            return self._items.pop()

        @property
        def top(self):
            return self._items[-1]

        @classmethod
        def of(cls, *items):
            return cls(items)

        def __len__(self):
            return len(self._items)

        def __iter__(self):
            return reversed(self._items)

        def __eq__(self, other):
            return isinstance(other, Stack) and self._items == other._items

        def __repr__(self):
            return f"Stack({self._items})"

    class Bounded(Stack):
        def push(self, item):
            if len(self) == 2:
                raise OverflowError("full", 2)
            super().push(item)
    ''',
    {
        "conftest.py": """
            import pytest
            from answer import Stack

            @pytest.fixture
            def three():
                return Stack([1, 2, 3])
        """,
        "test_answer.py": """
            import copy
            from collections.abc import Iterable, Sized, Hashable
            import pytest
            from answer import *

            def test_pop(three):
                assert [three.pop(), three.pop(), len(three)] == [3, 2, 1]

            def test_own_exception():
                with pytest.raises(EmptyStack, match="stack is empty") as caught:
                    Stack().pop()
                assert caught.value.stack_name == "stack" and isinstance(caught.value, LookupError)
                assert caught.type is EmptyStack

            def test_args():
                with pytest.raises(OverflowError) as caught:
                    Bounded([1, 2]).push(3)
                assert caught.value.args == ("full", 2)

            def test_read_only(three):
                with pytest.raises(AttributeError):
                    three.top = 5

            def test_copies_its_input():
                items = [1]
                stack = Stack(items)
                stack.push(2)
                items.append(9)
                assert items == [1, 9] and stack.top == 2

            def test_types(three):
                assert isinstance(Bounded.of(1), Stack) and type(three) is Stack and issubclass(Bounded, Stack)
                assert not isinstance(three, Bounded) and three.__class__.__name__ == "Stack"
                assert isinstance(three, Iterable) and isinstance(three, Sized) and not isinstance(three, Hashable)
                assert "push" in Bounded.__dict__ and Stack.__doc__ and isinstance(Stack.top, property)

            class TestProtocols:
                def setup_method(self):
                    self.stack = Stack.of(1, 2)

                def test_equal(self):
                    assert self.stack == Stack([1, 2]) and self.stack != Stack([2, 1]) and self.stack != 3

                def test_iterate(self):
                    assert list(self.stack) == [2, 1] and 2 in self.stack and not Stack()

                def test_repr(self):
                    assert repr(copy.deepcopy(self.stack)) == f"{self.stack}" == "Stack([1, 2])"

                def test_class_attribute(self):
                    Stack.created = 0
                    Stack()
                    assert Stack.created == 1
        """,
    },
    [("_items.pop()", "_items.pop(0)"), ("list(items)", "items if type(items) is list else list(items)")],
)

SUITES["records"] = (
    """
    import enum
    from abc import ABC, abstractmethod
    from collections import Counter, defaultdict, namedtuple
    from dataclasses import dataclass, field
    from functools import total_ordering

    Point = namedtuple("Point", "x y")
    RATE = 0.2

    class Colour(enum.Enum):
        RED = 1
        BLUE = 2

    class Level(enum.IntEnum):
        LOW = 1
        HIGH = 2

    @dataclass(frozen=True, order=True)
    class Card:
        rank: int
        colour: Colour = field(default=Colour.RED, compare=False)

    @total_ordering
    class Money:
        def __init__(self, cents): self.cents = cents
        def __eq__(self, other): return self.cents == other.cents
        def __lt__(self, other): return self.cents < other.cents
        def __hash__(self): return hash(self.cents)
        def __add__(self, other): return Money(self.cents + other.cents)
        def __radd__(self, other): return self if other == 0 else NotImplemented
        def __mul__(self, times): return Money(self.cents * times)
        __rmul__ = __mul__
        def __format__(self, spec): return format(self.cents / 100, spec)

    class Shape(ABC):
        @abstractmethod
        def area(self): ...

    class Bag(dict):
        def __missing__(self, key): return 0
        def add(self, key): self[key] += 1

    def middle(a, b): return Point((a.x + b.x) / 2, (a.y + b.y) / 2)
    def level(n): return Level.HIGH if n > 5 else Level.LOW
    def count(words): return Counter(words)
    def by_length(words):
        groups = defaultdict(list)
        for word in words:
            groups[len(word)].append(word)
        return groups
    """,
    {
        "answer_test.py": """
            import abc, dataclasses, enum, inspect, unittest
            import answer
            from answer import Bag, Card, Colour, Level, Money, Point

            class Records(unittest.TestCase):
                def test_named_tuple(self):
                    found = answer.middle(Point(0, 0), Point(2, y=4))
                    self.assertEqual(found, (1, 2))
                    self.assertEqual((found.y, found._fields), (2, ("x", "y")))
                    self.assertIsInstance(found, Point)
                    self.assertEqual(found._replace(x=5), Point(5, 2))

                def test_enum(self):
                    self.assertIs(Colour(1), Colour.RED)
                    self.assertEqual([c.name for c in Colour], ["RED", "BLUE"])
                    self.assertTrue(issubclass(Colour, enum.Enum) and Colour["BLUE"] in Colour)
                    self.assertEqual({Colour.RED: 1}[Card(1).colour], 1)

                def test_levels(self):
                    for n, level in [(1, Level.LOW), (6, Level.HIGH), (5, 1)]:
                        with self.subTest(n=n):
                            self.assertEqual(answer.level(n), level)

                def test_dataclass(self):
                    self.assertEqual(sorted([Card(3), Card(1)]), [Card(1), Card(3)])
                    self.assertEqual(dataclasses.asdict(Card(2))["rank"], 2)
                    self.assertEqual(dataclasses.replace(Card(2), rank=4).rank, 4)
                    with self.assertRaises(dataclasses.FrozenInstanceError):
                        Card(1).rank = 2

                def test_operators(self):
                    self.assertEqual(sum([Money(1), 2 * Money(2)]), Money(5))
                    self.assertGreaterEqual(Money(2), Money(1))
                    self.assertEqual(len({Money(1), Money(1)}), 1)
                    self.assertEqual(f"{Money(150):.2f}", "1.50")

                def test_abstract(self):
                    self.assertTrue(issubclass(answer.Shape, abc.ABC))
                    self.assertRaisesRegex(TypeError, "abstract", answer.Shape)

                def test_dict_subclass(self):
                    bag = Bag()
                    bag.add("a")
                    self.assertEqual((bag, bag["b"]), ({"a": 1}, 0))

                def test_collections(self):
                    self.assertEqual(answer.count("aab").most_common(1), [("a", 2)])
                    self.assertDictEqual(answer.by_length(["a", "bb"]), {1: ["a"], 2: ["bb"]})
                    self.assertAlmostEqual(answer.RATE, 0.2)

                def test_introspection(self):
                    self.assertEqual(list(inspect.signature(answer.middle).parameters), ["a", "b"])
                    self.assertTrue(inspect.isfunction(answer.level) and inspect.isclass(Card))
                    self.assertIn("Counter", inspect.getsource(answer.count))
                    self.assertFalse(hasattr(answer, "secret"))

                @unittest.skip("not this term")
                def test_later(self):
                    self.fail()
        """
    },
    [("n > 5", "n >= 5"), ("frozen=True, ", ""), ("RATE = 0.2", "RATE = 20")],
)

SUITES["flow"] = (
    """
    import asyncio, functools
    from contextlib import contextmanager

    def naturals():
        n = 0
        while True:
            n += 1
            yield n

    def averager():
        total = count = 0
        while True:
            total += yield total / count if count else None
            count += 1

    def evens(numbers): return (n for n in numbers if n % 2 == 0)
    def compose(f, g): return lambda x: f(g(x))

    def retry(times):
        def decorate(function):
            @functools.wraps(function)
            def wrapper(*args, **kwargs):
                for attempt in range(times):
                    try:
                        return function(*args, **kwargs)
                    except ValueError:
                        if attempt == times - 1:
                            raise
            return wrapper
        return decorate

    @contextmanager
    def logged(log):
        log.append("in")
        try:
            yield log
        except KeyError:
            log.append("caught")
        finally:
            log.append("out")

    async def slowly(x):
        await asyncio.sleep(0)
        return x + 1

    def parse(text):
        try:
            return int(text)
        except ValueError as error:
            raise RuntimeError("bad") from error
    """,
    {
        "checks.py": "def first(n, items):\n    return [item for _, item in zip(range(n), items)]\n",
        "test_answer.py": """
            import asyncio, inspect, itertools, types
            from unittest.mock import Mock
            import pytest
            import answer
            from checks import first

            def test_endless():
                assert first(3, answer.naturals()) == [1, 2, 3]
                assert isinstance(answer.naturals(), types.GeneratorType)
                assert inspect.isgeneratorfunction(answer.naturals)

            def test_send():
                running = answer.averager()
                next(running)
                assert (running.send(2), running.send(4)) == (2, 3)

            def test_lazy():
                assert next(answer.evens(itertools.count(1))) == 2
                with pytest.raises(StopIteration):
                    next(answer.evens([]))

            @pytest.mark.parametrize("f", [abs, lambda x: -x], ids=["abs", "negate"])
            @pytest.mark.parametrize("x", [-3, -4])
            def test_compose(f, x):
                assert answer.compose(str, f)(x) == str(-x)

            def test_retry():
                flaky = Mock(side_effect=[ValueError, ValueError, "ok"], __name__="flaky")
                assert answer.retry(3)(flaky)(1, key=2) == "ok"
                assert flaky.call_count == 3
                flaky.assert_called_with(1, key=2)

            def test_own_error_passes_through():
                class Mine(ValueError): pass
                @answer.retry(2)
                def broken():
                    "Docs."
                    raise Mine("no")
                with pytest.raises(Mine):
                    broken()
                assert (broken.__name__, broken.__doc__) == ("broken", "Docs.")

            def test_context():
                log = []
                with answer.logged(log) as same:
                    assert same is log
                    raise KeyError
                assert log == ["in", "caught", "out"]

            def test_async():
                assert asyncio.run(answer.slowly(1)) == 2

            def test_cause():
                with pytest.raises(RuntimeError) as caught:
                    answer.parse("x")
                assert isinstance(caught.value.__cause__, ValueError)

            @pytest.mark.xfail
            def test_known():
                assert answer.parse("1.5") == 1

            @pytest.mark.skipif(True, reason="never")
            def test_skipped(): ...
        """,
    },
    [("f(g(x))", "g(f(x))"), ("range(times)", "range(times - 1)"), (" from error", " from None")],
)

SUITES["places"] = (
    """
    import copy
    REGISTRY = {}

    def sort_in_place(items): items.sort()
    def doubled(items): return [2 * item for item in items]
    def grid(n): return [[0] * n for _ in range(n)]
    def clone(rows): return copy.deepcopy(rows)
    def register(name): REGISTRY[name] = len(REGISTRY)
    def tagged(tag, tags=None): return [*(tags or []), tag]
    def mark(board, row, column):
        board[row][column] = "x"
        return board
    def reverse(node):
        previous = None
        while node:
            node.next, previous, node = previous, node, node.next
        return previous
    """,
    {
        "test_answer.py": """
            import pytest
            import answer

            @pytest.fixture(autouse=True)
            def clean():
                answer.REGISTRY.clear()

            def test_in_place():
                items = [3, 1, 2]
                assert answer.sort_in_place(items) is None and items == [1, 2, 3]

            def test_leaves_input_alone():
                items = [1, 2]
                result = answer.doubled(items)
                assert result == [2, 4] and items == [1, 2] and result is not items

            def test_rows_are_separate():
                rows = answer.grid(2)
                rows[0][0] = 1
                assert rows == [[1, 0], [0, 0]]

            def test_deep():
                rows = [[1], [2]]
                assert answer.clone(rows)[0] is not rows[0]

            def test_nested():
                row = [" ", " "]
                board = [row]
                assert answer.mark(board, 0, 1) is board and row == [" ", "x"]

            @pytest.mark.parametrize("name", "ab")
            def test_registry(name):
                answer.register(name)
                assert answer.REGISTRY == {name: 0}

            def test_suites_own_class():
                class Node:
                    def __init__(self, value, next=None):
                        self.value, self.next = value, next
                last = Node(2)
                head = answer.reverse(Node(1, last))
                assert head is last and head.next.value == 1 and head.next.next is None
        """
    },
    [
        ("[[0] * n for _ in range(n)]", "[[0] * n] * n"),
        ("copy.deepcopy(rows)", "list(rows)"),
        ("items.sort()", "return sorted(items)"),
    ],
)

SUITES["world"] = (
    """
    import json, logging, os, random, sys, time, warnings
    from datetime import date, timedelta

    def greet(): print("Hello,", input("Name? "))
    def complain(): print("oops", file=sys.stderr)
    def total(path):
        with open(path) as file:
            return sum(int(line) for line in file)
    def save(path, data): path.write_text(json.dumps(data))
    def roll(): return random.randint(1, 6)
    def rolls(): return [roll(), roll()]
    def nap(): time.sleep(100)
    def home(): return os.environ.get("SHOP", "none")
    def old(): warnings.warn("gone soon", DeprecationWarning)
    def audit(): logging.getLogger("shop").warning("low stock")
    def leave(): sys.exit(3)
    def load(text): return json.loads(text)
    def due(day): return day + timedelta(days=30)
    """,
    {
        "numbers.txt": "1\n2\n",
        "test_answer.py": """
            import contextlib, datetime, io, json, random, tempfile
            from pathlib import Path
            from unittest import mock
            import pytest
            import answer

            def test_input(monkeypatch, capsys):
                monkeypatch.setattr("builtins.input", lambda prompt: "Sam")
                answer.greet()
                answer.complain()
                assert tuple(capsys.readouterr()) == ("Hello, Sam\\n", "oops\\n")

            @mock.patch("sys.stdin", io.StringIO("Kim\\n"))
            def test_stdin():
                with contextlib.redirect_stdout(io.StringIO()) as out:
                    answer.greet()
                assert out.getvalue() == "Name? Hello, Kim\\n"

            def test_print_mock():
                with mock.patch("builtins.print") as shown, mock.patch("answer.input", side_effect=["Al"]):
                    answer.greet()
                shown.assert_called_once_with("Hello,", "Al")

            def test_files(tmp_path, monkeypatch):
                (tmp_path / "n.txt").write_text("4\\n5\\n")
                answer.save(tmp_path / "out.json", {"a": 1})
                monkeypatch.chdir(tmp_path)
                assert answer.total("n.txt") == 9 and json.loads(Path("out.json").read_text()) == {"a": 1}

            def test_temporary_file():
                with tempfile.NamedTemporaryFile("w") as file:
                    file.write("7\\n")
                    file.flush()
                    assert answer.total(file.name) == 7

            def test_data_beside_the_suite():
                assert answer.total(Path(__file__).parent / "numbers.txt") == answer.total("numbers.txt") == 3

            def test_mock_open():
                with mock.patch("builtins.open", mock.mock_open(read_data="2\\n3\\n")):
                    assert answer.total("any") == 5

            def test_missing_file():
                with pytest.raises(FileNotFoundError) as caught:
                    answer.total("nowhere.txt")
                assert (caught.value.errno, caught.value.filename) == (2, "nowhere.txt")

            def test_chance():
                random.seed(5)
                rolled = answer.rolls()
                random.seed(5)
                assert rolled == [random.randint(1, 6), random.randint(1, 6)]
                with mock.patch("random.randint", return_value=6):
                    assert answer.rolls() == [6, 6]
                with mock.patch("answer.roll", return_value=0):
                    assert answer.rolls() == [0, 0]
                assert 0 not in answer.rolls()

            def test_sleep():
                with mock.patch("answer.time.sleep") as sleep:
                    answer.nap()
                assert sleep.call_args == mock.call(100)

            def test_environment(monkeypatch):
                monkeypatch.setenv("SHOP", "north")
                assert answer.home() == "north"

            def test_warns_and_logs(caplog):
                with pytest.warns(DeprecationWarning, match="soon"):
                    answer.old()
                answer.audit()
                assert "low stock" in caplog.text

            def test_exit():
                with pytest.raises(SystemExit) as caught:
                    answer.leave()
                assert caught.value.code == 3

            def test_library_error():
                with pytest.raises(json.JSONDecodeError, match="line 1"):
                    answer.load("{")

            def test_dates():
                assert answer.due(datetime.date(2024, 2, 1)) == datetime.date(2024, 3, 2)
        """,
    },
    [('"Hello,"', '"Hi,"'), ("DeprecationWarning", "UserWarning"), ("sys.exit(3)", "sys.exit()")],
)

SUITES["tables"] = (
    """
    import numpy as np
    from sklearn.linear_model import LogisticRegression

    def totals(sales): return sales.groupby("shop", observed=True)["amount"].sum()
    def with_tax(sales): return sales.assign(tax=sales["amount"] * 0.2)
    def add_flag(sales): sales["big"] = sales["amount"] > 2
    def centre(values): values -= values.mean()
    def fit(x, y): return LogisticRegression(C=10).fit(x, y)
    def accuracy(model, x, y): return (model.predict(x) == y).mean()
    def train(model, x, y): model.fit(x, y)
    def unfitted(): return LogisticRegression()
    def noise(rng): return rng.normal(size=2)
    """,
    {
        "test_answer.py": """
            import numpy as np, pandas as pd, pytest
            from sklearn.exceptions import NotFittedError
            from sklearn.linear_model import LogisticRegression
            from sklearn.metrics import accuracy_score
            from sklearn.model_selection import cross_val_score
            import answer

            X, Y = np.arange(6.0).reshape(-1, 1), np.array([0, 0, 0, 1, 1, 1])

            @pytest.fixture
            def sales():
                return pd.DataFrame({"shop": pd.Categorical(list("aba")), "amount": [1.0, 2, 3]})

            def test_series(sales):
                expected = pd.Series([4.0, 2], pd.CategoricalIndex(["a", "b"], name="shop"), name="amount")
                pd.testing.assert_series_equal(answer.totals(sales), expected)

            def test_pure(sales):
                before = sales.copy()
                assert list(answer.with_tax(sales).columns) == ["shop", "amount", "tax"]
                pd.testing.assert_frame_equal(sales, before)

            def test_frame_in_place(sales):
                answer.add_flag(sales)
                assert sales["big"].tolist() == [False, False, True]

            def test_array_in_place():
                values = np.array([1.0, 3])
                answer.centre(values)
                np.testing.assert_allclose(values, [-1, 1])

            def test_estimator():
                model = answer.fit(X, Y)
                assert isinstance(model, LogisticRegression) and model.coef_.shape == (1, 1) and model.C == 10
                assert accuracy_score(Y, model.predict(X)) == model.score(X, Y) == 1

            def test_estimator_as_argument():
                assert answer.accuracy(LogisticRegression().fit(X, Y), X, Y) == 1
                assert answer.accuracy(answer.fit(X, Y), X, Y) == 1

            def test_estimator_changed_in_place():
                model = LogisticRegression()
                answer.train(model, X, Y)
                assert model.predict(X).tolist() == Y.tolist()

            def test_cross_validation():
                assert cross_val_score(answer.unfitted(), X, Y, cv=2).mean() > 0.5

            def test_not_fitted():
                with pytest.raises(NotFittedError):
                    answer.unfitted().predict(X)

            def test_generator():
                expected = np.random.default_rng(1).normal(size=2)
                np.testing.assert_array_equal(answer.noise(np.random.default_rng(1)), expected)
        """
    },
    [
        (
            'return sales.assign(tax=sales["amount"] * 0.2)',
            'sales["tax"] = sales["amount"] * 0.2; return sales',
        ),
        ("values -= values.mean()", "values = values - values.mean()"),
    ],
)

SUITES["hooks"] = (
    "def fizz(n):\n    return 'Fizz' * (n % 3 == 0) or str(n)\n",
    {
        "conftest.py": """
            def pytest_addoption(parser):
                parser.addoption("--most", default=4, type=int)

            def pytest_generate_tests(metafunc):
                if "n" in metafunc.fixturenames:
                    metafunc.parametrize("n", range(1, metafunc.config.getoption("most")))
        """,
        "test_answer.py": """
            import importlib
            seen = []

            def test_fizz(n):
                seen.append(n)
                assert importlib.import_module("answer").fizz(n) == ["1", "2", "Fizz"][n - 1]

            def test_globals_are_fresh():
                assert seen == [1, 2, 3]

            def test_subtests(subtests):
                import answer
                for n in (6, 9):
                    with subtests.test(n=n):
                        assert answer.fizz(n) == "Fizz"
        """,
    },
    [("n % 3 == 0", "n == 3")],
)

SUITES["script"] = (
    "number = int(input())\nprint(number * 2)\n",
    {
        "test_answer.py": """
            import importlib, io, pathlib, runpy, subprocess, sys
            import pytest

            @pytest.mark.parametrize("typed, shown", [("2", "4"), ("3", "6")])
            def test_script(monkeypatch, capsys, typed, shown):
                monkeypatch.setattr("builtins.input", lambda: typed)
                sys.modules.pop("answer", None)
                importlib.import_module("answer")
                assert capsys.readouterr().out.strip() == shown

            def test_runpy(monkeypatch, capsys):
                monkeypatch.setattr("sys.stdin", io.StringIO("3\\n"))
                assert runpy.run_module("answer", run_name="__main__")["number"] == 3
                assert capsys.readouterr().out == "6\\n"

            def test_process():
                command = [sys.executable, pathlib.Path(__file__).with_name("answer.py")]
                assert subprocess.check_output(command, input="5", text=True) == "10\\n"
                failed = subprocess.run(command, input=b"five", capture_output=True)
                assert failed.returncode == 1 and b"ValueError" in failed.stderr
        """
    },
    [("* 2", "** 2")],
)

SUITES["designs"] = (
    '''
    import asyncio, enum
    from abc import ABC, abstractmethod

    WIN, LOSE = "a win", "a loss"

    class Shape(ABC):
        def __init__(self, name): self.name = name
        @abstractmethod
        def area(self): ...
        def describe(self): return f"{self.name}: {self.area()}"

    class Tags(set):
        def add_all(self, *tags): self.update(tags)

    class Pair:
        def __init__(self, a, b): self.a, self.b = a, b
        def __eq__(self, other): return (self.a, self.b) == (other.a, other.b)
        def __repr__(self): return f"Pair({self.a}, {self.b})"

    def outcome(score): return WIN if score > 0 else LOSE
    def depth(n): return n and 1 + depth(n - 1)

    def twice(n):
        """
        >>> twice(2)
        4
        """
        return 2 * n

    def memoised(function):
        known = {}
        return lambda n: known[n] if n in known else known.setdefault(n, function(n))

    async def fetch(source):
        await asyncio.sleep(0.001)
        return await source() + 1
    ''',
    {
        "test_answer.py": """
            import asyncio, doctest, inspect, sys
            from unittest import mock
            import pytest
            import answer
            from answer import Pair

            def test_subclass():
                class Square(answer.Shape):
                    def __init__(self, side):
                        super().__init__("square")
                        self.side = side
                    def area(self):
                        return self.side ** 2
                assert Square(3).describe() == "square: 9" and inspect.isabstract(answer.Shape)

            def test_set_subclass():
                tags = answer.Tags()
                tags.add_all(1, 2)
                assert tags == answer.Tags([2, 1]) == {1, 2}

            def test_repr_round_trip():
                assert eval(repr(Pair(1, 2))) == Pair(1, 2)

            def test_constant():
                assert answer.outcome(0) is answer.LOSE

            def test_deep_recursion():
                sys.setrecursionlimit(5000)
                assert answer.depth(3000) == 3000

            def test_doctests():
                assert tuple(doctest.testmod(answer)) == (0, 1)

            def test_recursion_through_the_decorator():
                @answer.memoised
                def fib(n):
                    return n if n < 2 else fib(n - 1) + fib(n - 2)
                assert fib(90) == 2880067194370816120

            def test_awaiting_a_mock():
                assert asyncio.run(answer.fetch(mock.AsyncMock(return_value=1))) == 2
        """
    },
    [("score > 0", "score >= 0"), ("2 * n", "3 * n"), ("Pair({self.a}, {self.b})", "Pair({self.b}, {self.a})")],
)
