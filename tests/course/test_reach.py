"""The ways in which code names a file of the course's."""

import pytest
from support import tiny_course, write

from grader.course.load import load_course
from grader.judge.fingerprint import fingerprint


@pytest.mark.parametrize(
    ("code", "changed", "more"),
    [
        ('open("../data/Sales.csv")', "exercises/data/Sales.csv", {}),
        ('open(ROOT / "data" / "sales 2020-q1.csv")', "exercises/data/sales 2020-q1.csv", {}),
        ('open(f"../data/{year}.csv")', "exercises/data/2020.csv", {}),
        ('open("../data/part%d.csv" % n)', "exercises/data/part3.csv", {}),
        ('open("../data/part" + str(n) + ".csv")', "exercises/data/part3.csv", {}),
        ('open(f"../week{n}/a.csv")', "exercises/week3/a.csv", {}),
        ('Path("../data").glob("*.csv")', "exercises/data/anything.csv", {}),
        ('read_parquet("../sales")', "exercises/sales/0af3.parquet", {}),
        ('read_parquet("../data/sales")', "exercises/data/sales/year=1/0af3.parquet", {}),
        ('open("../data/index.csv")', "exercises/data/cat.png", {"exercises/data/index.csv": "file,n\ncat.png,1\n"}),
        ("import first", "solutions/second.py", {"solutions/first.py": "import second"}),
        ("from tools import thing", "solutions/tools/__init__.py", {}),
        ("", "solutions/conftest.py", {}),
        ('open("../other/table.csv")', "exercises/other/table.csv", {}),
        ("from other.helper import x", "exercises/other/helper.py", {}),
        ('open("story.md")', "exercises/sums/story.md", {}),
    ],
)
def test_a_file_that_the_suite_may_use_counts_and_no_other(tmp_path, code, changed, more):
    other = {"exercises/other/exercise.yaml": "title: O\nfile: o.py\n", "exercises/other/o.py": ""}
    write(tiny_course(tmp_path), other | more | {changed: "1"})
    course = load_course(tmp_path)

    def version():
        return fingerprint(course, course.exercise("sums"))

    if code:
        before = version()
        write(tmp_path, {changed: "2"})
        assert version() == before
    write(tmp_path, {"solutions/sums/test_more.py": code})
    before = version()
    write(tmp_path, {changed: "3"})
    assert version() != before
