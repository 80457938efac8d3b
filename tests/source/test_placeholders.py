import pytest

from grader.source.placeholders import Unwritten


@pytest.mark.parametrize(
    "source, is_untouched",
    [
        ("f = ...", True),
        ("f: int = np.mean(...) / 2", True),
        ("f, g = ..., ...", True),
        ("f = ...\nf = 3", False),
        ("f = a[..., 0]", False),
        ("def f(x: tuple[int, ...]): return x is ...", False),
        ("def f(): pass\nprint(f())", True),
        ("def f(): pass\nfrom mine import f", False),
        ("def f(): pass\nif True:\n    def f(): return g()", False),
        ("class f(Base):\n    def fit(self): raise NotImplementedError", True),
        ("print(3)", False),
        ("def f(:", False),
        ("# nothing", True),
    ],
)
def test_placeholders(source, is_untouched):
    assert Unwritten(source).is_untouched({"f"}) == is_untouched
