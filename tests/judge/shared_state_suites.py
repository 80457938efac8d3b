"""A suite that leans on living in one process, and answers to it: {name: (what differs, the tests that it fails)}."""

REFERENCE = """
import copy
import numpy as np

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

def backwards(values): return values[::-1].copy()
"""

SUITE = """
import numpy as np, pandas as pd, pytest
import answer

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
"""

CARELESS = """
Keeper.__init__ = lambda self, data: setattr(self, "data", data)
Keeper.shown = lambda self: self.data
Tail.__init__ = lambda self, data: setattr(self, "data", data[1:])
Stock.names = lambda self: list(self.counts)
def backwards(values): return values[::-1]
"""

OTHER_WAYS = """
"""

ANSWERS = {
    "careless": (
        CARELESS,
        {
            *("kept_frame", "kept_array", "kept_view", "kept_rows", "late_in_a_long_test"),
            *("own_frame_given_out", "view_returned", "live_dict_view"),
        },
    ),
    "other_ways": (OTHER_WAYS, set()),
}
