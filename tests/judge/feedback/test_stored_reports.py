"""Each common stumble has its own message. A change of wording shows as a diff in reports/."""

from pathlib import Path

import pytest
from support import grader, tiny_course, write

CASES = sorted((Path(__file__).parent / "reports").glob("*.py.txt"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    settings = {"course.yaml": "title: Arithmetic\nlimits: {cpu_seconds: 0.5}"}
    return write(tiny_course(tmp_path_factory.mktemp("course")), settings)


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
def test_report(course, tmp_path, case):
    write(tmp_path, {"sums.py": case.read_bytes()})
    run = grader("check", "sums", "--course", course, "--file", "sums.py", cwd=tmp_path)
    assert (run.returncode, run.stdout) == (
        1,
        case.with_name(case.name.replace(".py.", ".report.")).read_text("utf-8"),
    )
