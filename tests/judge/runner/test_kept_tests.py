"""A suite that is collected once for a class grades each student as if it were collected for them."""

from engines import exercise_files, grading

RIGHT = (
    "SIZES = [1, 2]\nSKIPS = False\ndef grow(items): items.append(1); return len(items)\ndef double(x): return 2 * x\n"
)
SUITE = """
import answer, pytest
from answer import double

seen = []

@pytest.mark.parametrize("step", [1, 10])
@pytest.mark.parametrize("x, want", [(1, 2), pytest.param(3, 6, id="three")])
def test_double(x, want, step):
    assert double(x * step) == want * step

@pytest.mark.parametrize("items", [[], [0]], ids=["none", "one"])
def test_values_and_globals_are_fresh(items):
    seen.append(answer.grow(items))
    assert seen == [1, 2][: len(seen)]

@pytest.mark.parametrize("size", answer.SIZES)
def test_sizes(size):
    assert size < 3

def test_may_be_skipped():
    assert not answer.SKIPS

if answer.SKIPS:
    test_may_be_skipped = pytest.mark.skip(test_may_be_skipped)
"""
CLASS = {
    RIGHT: 9,
    RIGHT.replace("2 * x", "x + 1"): 6,
    RIGHT.replace("[1, 2]", "[1, 5]"): 8,
    RIGHT.replace("[1, 2]", "[1]"): 8,
    RIGHT.replace("[1, 2]", "[1, 2, 9]"): 9,
    RIGHT.replace("False", "True"): 8,
    RIGHT.replace("def double", "def twice"): 5,
}


def test_each_score_is_the_same_whoever_came_before(tmp_path):
    for number, order in enumerate((list(CLASS), list(CLASS)[::-1])):
        with grading(tmp_path / str(number), exercise_files("kept", RIGHT, SUITE)) as grade:
            assert [grade("kept", source).score for source in order * 2] == [CLASS[source] for source in order * 2]
