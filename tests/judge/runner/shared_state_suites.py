"""A suite that leans on living in one process, and answers to it: {name: (what differs, the tests that it fails)}."""

REFERENCE = """
import copy
import matplotlib.pyplot as plt
import numpy as np
from sklearn.base import clone

class Keeper:
    def __init__(self, data): self.data = copy.deepcopy(data)
    def total(self): return float(np.asarray(self.data).sum())
    def ping(self): return 1
    def shown(self): return copy.deepcopy(self.data)
    def grow(self): self.data.append(1)

class Tail(Keeper):
    def __init__(self, data): self.data = data[1:].copy()

class Stock:
    def __init__(self): self.counts = {}
    def add(self, name): self.counts[name] = 1
    def names(self): return self.counts.keys()

class Column(Keeper):
    def __init__(self, data): self.data = data["x"].to_numpy(copy=True)

class Trainer:
    def __init__(self, model): self.model = clone(model)
    def train(self, x, y): self.model.fit(x, y)
    def strength(self): return self.model.C

def backwards(values): return values[::-1].copy()
def accuracy(model, x, y): return clone(model).fit(x, y).score(x, y)
def noise(rng): return copy.deepcopy(rng).normal()
def squares(n): return [i * i for i in range(n)]
class Source:
    taken = 0
    def items(self):
        while self.taken < 200_000:
            self.taken += 1
            yield self.taken

def rows(n): return [{"n": i} for i in range(n)]
def halves(xs): return [x / 2 for x in xs]
def doubles(xs): return [2 * x for x in xs]
def table(): return __import__("pandas").DataFrame({"a": [1, 2], "b": ["x", "y"]})
def plot(path): plt.plot([0, 1], [2, 3])
"""

SUITE = """
import numpy as np, pandas as pd, pytest
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import check_is_fitted
from grader.testing import drawn, expect
import answer

X, Y = np.arange(6.0).reshape(-1, 1), np.array([0, 0, 0, 1, 1, 1])

def frame(): return pd.DataFrame({"x": [1.0, 2.0], "y": [0.0, 0.0]})

def test_kept_frame():
    kept = answer.Keeper(data := frame())
    kept.ping()
    data.loc[0, "x"] = 50
    assert kept.total() == 3

def test_kept_array():
    kept = answer.Keeper(data := np.ones(100_000))
    data[5] = 0
    assert kept.total() == 100_000

def test_kept_view():
    data = np.ones(10)
    kept, tail = answer.Keeper(data[:5]), answer.Tail(data)
    data[1] = 0
    assert kept.total() == 5 or tail.total() == 9

def test_kept_rows():
    kept = answer.Keeper(rows := [[1] for _ in range(500)])
    rows[0][0] = 0
    assert kept.total() == 500

def test_late_in_a_long_test():
    kept = answer.Keeper(data := [1] * 100_000)
    for _ in range(1500):
        kept.ping()
    data[7] = 0
    assert kept.total() == 100_000

def test_many_changes_to_a_long_list():
    kept = answer.Keeper(data := [1] * 100_000)
    for _ in range(1500):
        kept.grow()
    assert kept.total() == 101_500

def test_own_frame_given_out():
    kept = answer.Keeper(frame())
    shown = kept.shown()
    shown["y"] = 1.0
    assert kept.total() == 3

def test_view_returned():
    data = np.arange(6.0).reshape(2, 3)
    answer.backwards(data)[0, 0] = -1
    assert data.min() == 0

def test_live_dict_view():
    stock = answer.Stock()
    names = stock.names()
    stock.add("tea")
    assert list(names) == ["tea"]

def test_kept_column():
    kept = answer.Column(data := frame())
    data.loc[0, "x"] = 50
    assert kept.total() == 3

def test_replaced_column():
    kept = answer.Column(data := frame())
    data["x"] = [7.0, 8.0]
    assert kept.total() == 3

def test_estimator_untouched():
    answer.accuracy(model := LogisticRegression(), X, Y)
    assert not hasattr(model, "coef_")

def test_estimator_unfitted():
    answer.accuracy(model := LogisticRegression(), X, Y)
    with pytest.raises(NotFittedError):
        check_is_fitted(model)

def test_pipeline_unfitted():
    answer.accuracy(model := make_pipeline(LogisticRegression()), X, Y)
    with pytest.raises(NotFittedError):
        model.predict(X)

def test_estimator_used_again():
    got = answer.accuracy(model := LogisticRegression(), X, Y)
    assert model.get_params()["C"] == 1 and cross_val_score(model, X, Y, cv=2).mean() > 0.5
    assert got == model.fit(X, Y).score(X, Y)

def test_estimator_fitted_later():
    answer.Trainer(model := LogisticRegression()).train(X, Y)
    assert not hasattr(model, "coef_")

def test_kept_estimator():
    trainer = answer.Trainer(model := LogisticRegression())
    model.set_params(C=5)
    assert trainer.strength() == 1

def test_random_generator_untouched():
    answer.noise(rng := np.random.default_rng(1))
    assert rng.normal() == np.random.default_rng(1).normal()

def test_many_items(): assert list(answer.squares(200_000)) == [i * i for i in range(200_000)]
def test_some_of_many_items(): assert sum(x for _, x in zip(range(500), answer.squares(500))) == 41541750
def test_drained_generator(): assert len(list(answer.Source().items())) == 200_000
def test_lazy_generator():
    source = answer.Source()
    assert [x for _, x in zip(range(300), source.items())][-1] == source.taken == 300

def test_many_rows(): assert [row["n"] for row in answer.rows(3000)] == list(range(3000))
def test_array_like(): expect(answer.halves([1, 3]), [0.5, 1.5])
def test_array_like_by_item(): assert [*answer.halves([1, 3])] == pytest.approx([0.5, 1.5])
def test_table_like(): expect(answer.table(), {"a": [1, 2], "b": ["x", "y"]})
def test_pool(): assert answer.doubles([1, 2, 3]) == [2, 4, 6]

def test_plot(tmp_path):
    (plot,) = drawn(answer.plot(tmp_path / "plot.svg"))
    expect(plot.lines[0], [[0, 2], [1, 3]])
"""

CARELESS = """
Keeper.__init__ = lambda self, data: setattr(self, "data", data)
Keeper.shown = lambda self: self.data
Tail.__init__ = lambda self, data: setattr(self, "data", data[1:])
Stock.names = lambda self: list(self.counts)
Column.__init__ = lambda self, data: setattr(self, "data", data["x"].to_numpy())
Trainer.__init__ = lambda self, model: setattr(self, "model", model)
def backwards(values): return values[::-1]
def accuracy(model, x, y): return model.fit(x, y).score(x, y)
def noise(rng): return rng.normal()

def squares(n):
    yield from (i * i for i in range(n))
    raise ValueError("one too many")

def rows(n):
    row = {}
    for row["n"] in range(n):
        yield row

def plot(path): plt.savefig(path); plt.close()
"""

OTHER_WAYS = """
from multiprocessing.pool import ThreadPool

Column.__init__ = lambda self, data: setattr(self, "data", data["x"])  # pandas copies it on writing

def squares(n):
    yield from (i * i for i in range(n))
    while n == 500: pass

def rows(n): return ({"n": i} for i in range(n))

class Tensor:
    def __init__(self, values): self.values = np.array(values)
    def __iter__(self): return iter(self.values)
    def __array__(self, dtype=None, copy=None): return self.values
def halves(xs): return Tensor([x / 2 for x in xs])

class Table:
    columns = ["a", "b"]
    def __getitem__(self, name): return Tensor({"a": [1, 2], "b": ["x", "y"]}[name])
    def __array__(self, dtype=None, copy=None): return np.array([[1, "x"], [2, "y"]], dtype=object)
def table(): return Table()

def doubles(xs):
    with ThreadPool(2) as pool:
        return pool.map(lambda x: 2 * x, xs)

def plot(path):
    plt.plot([0, 1], [2, 3])
    plt.savefig(path)
    plt.close()
"""

ANSWERS = {
    "careless": (
        CARELESS,
        {
            *("kept_frame", "kept_array", "kept_view", "kept_rows", "late_in_a_long_test"),
            *("own_frame_given_out", "view_returned", "live_dict_view", "kept_column"),
            *("estimator_untouched", "estimator_unfitted", "pipeline_unfitted", "estimator_fitted_later"),
            *("kept_estimator", "random_generator_untouched", "many_items", "plot"),
        },
    ),
    "other_ways": (OTHER_WAYS, set()),
}
