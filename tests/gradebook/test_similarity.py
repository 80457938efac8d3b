import random
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_class import gradebook, graded, student, task
from msgspec.structs import replace
from support import RIGHT, tiny_course, write

from grader.course.load import load_course
from grader.gradebook.similarity.groups import class_similarity, similar_groups
from grader.gradebook.similarity.tokens import fingerprints, lines_holding, skeleton
from grader.result import total


def function(seed, lines=4):
    """Code that is the same for one seed, and unlike that of any other."""
    pick = random.Random(seed).choice
    methods = ["sum", "mean", "abs", "clip"]
    body = [
        f"    value = value.{pick(methods)}({pick(range(99))}) {pick('+-*/')} data['c{pick(range(9))}']\n"
        for _ in range(lines)
    ]
    return f"def work(data):\n    value = data\n{''.join(body)}    return value\n\n"


def own_work(seed):
    return "".join(function(f"{seed}.{n}") for n in range(3))


def disguised(source):
    renamed = source.replace("value", "x").replace("data", "df").replace("'", '"').replace(" = ", "=")
    commented = renamed.replace(":\n", ':\n    """Mine."""\n    # all my own\n')
    return "import math\n" + "".join(reversed(re.split(r"(?=def )", commented)))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tiny_course(tmp_path_factory.mktemp("course"))
    files = {"exercises/sums/sums.py": own_work("stub"), "solutions/sums/sums.py": own_work("reference")}
    return load_course(write(root, files))


@pytest.fixture
def groups(course):
    def find(sources, others=20):
        honest = {f"honest{n}": own_work(n) for n in range(others)}
        return similar_groups(course.exercises[0], honest | sources)

    return find


def test_a_disguised_copy_is_found_and_its_lines_are_marked(groups):
    (group,) = groups({"a": function("extra") + own_work("a"), "b": disguised(own_work("a"))})
    (pair,) = group.pairs
    assert (group.students, pair.share, group.like_reference) == (["a", "b"], 1, False)
    marked = pair.lines(pair.students.index("a"))
    assert min(marked) > function("extra").count("\n")
    assert len(marked) >= 12


def test_two_students_are_enough(groups):
    assert len(groups({"a": own_work("a"), "b": own_work("a")}, others=0)) == 1


def test_a_ring_of_altered_copies_is_one_group(groups):
    ring = {f"r{n:02}": own_work("leak") + function(f"r{n % 8}", 1) for n in range(30)}
    (group,) = groups(ring, others=170)
    assert group.students == list(ring)


@pytest.mark.parametrize("extra", ["", function("extra")])
def test_a_copy_of_the_reference_is_found(groups, extra):
    (group,) = groups({"a": disguised(own_work("reference")) + extra})
    assert (group.students, group.like_reference) == (["a"], True)


def test_the_stub_and_what_most_wrote_are_left_out(groups):
    assert groups({"a": own_work("stub"), "b": own_work("stub")}) == []
    assert groups({f"m{n}": own_work("lecture") + function(f"m{n}", 1) for n in range(25)}) == []


@pytest.mark.parametrize("size", [3, 30, 600])
def test_nearly_equal_short_answers_raise_nothing(groups, size):
    ways = [RIGHT, RIGHT.replace("x * x", "x**2"), RIGHT.replace("x * x", "float(np.power(abs(x), 2.0))"), ""]
    assert groups({f"s{n}": ways[n % 4] for n in range(size)}, others=0) == []


def test_students_who_pick_the_same_common_ways_by_chance_raise_nothing(groups):
    pick = random.Random(0).randrange
    sources = {f"s{n}": "".join(function(f"{part}:{pick(4)}", 3) for part in range(4)) for n in range(300)}
    assert len(set(sources.values())) < 250
    assert groups(sources, others=0) == []


def test_a_sheet_with_another_students_variant_is_listed(course):
    quiz = replace(course.exercises[0], questions=["any"])
    result = total("sums", "hidden", [task("q", 1)])
    variants = {"Ana": "ana", "bo": "ana", "cy": "cy", "di": "practice", "ed": "practice", "flo": "typo"}
    students = [student(id, graded(replace(result, variant=variant))) for id, variant in variants.items()]
    _, shared = class_similarity(gradebook(replace(course, exercises=[quiz]), students))
    assert [(entry.variant, entry.students) for entry in shared] == [("ana", ["Ana", "bo"])]


@given(st.lists(st.sampled_from([*"\"'\\#\n (.:é\0", '"""', "def f(", "import ", "x", "1", "a+b*c-d"])).map("".join))
def test_any_text_can_be_fingerprinted_and_marked(text):
    marked = lines_holding(text, fingerprints(skeleton(text)))
    assert marked <= set(range(1, text.count("\n") + 2))
    assert skeleton(f"# remark\n{text}") == skeleton(text)


def test_the_pages_need_no_slow_library():
    code = "from grader.reports.pages import site; site.prepare(); import sys; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "grader.gradebook.similarity.tokens" in modules
    assert not {"matplotlib", "pandas"} & set(modules)
