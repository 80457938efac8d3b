"""A Result in the terminal."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import tiny_course

from grader.course.load import load_course
from grader.reports.terminal.code import print_beside
from grader.reports.terminal.result import print_result
from grader.reports.terminal.text import make_console
from grader.result import Chart, Grid, Line, TaskResult, total


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return load_course(tiny_course(tmp_path_factory.mktemp("parent") / "Maths"))


def shown(course, *tasks, suite="hidden", encoding="utf-8", **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    print_result(total("sums", suite, list(tasks)), course, make_console(file=file, width=80, **options))
    return file.buffer.getvalue().decode(encoding)


def failed(id, feedback="Wrong.", **more):
    return TaskResult(id, "failed", 0, 2, feedback, None, **more)


def test_the_whole_report(course):
    report = shown(
        course,
        TaskResult("a", "passed", 2, 2, "", None),
        failed("bb", "Upside down.\nbb(1) gave 4.", advice="Upside down."),
        failed("c", "Upside down.\nc(1) gave 2.", advice="Upside down."),
        TaskResult("d", "not_started", 0, 1, "Start at line 3.", None),
        TaskResult("e", "not_started", 0, 1, "Start at line 9.", None),
        suite="public",
    )
    assert report == (
        "Sums (sums)\n"
        "Course: Maths\n"
        "\n"
        "✓ a   2/2\n"
        "✗ bb  0/2\n"
        "    Upside down.\n"
        "    bb(1) gave 4.\n"
        "\n"
        "✗ c   0/2\n"
        "    The same mistake as in bb.\n"
        "    c(1) gave 2.\n"
        "\n"
        "· d   0/1  not started\n"
        "    Start at line 3.\n"
        "· e   0/1  not started\n"
        "\n"
        "Not yet: 2/8 on the public checks.\n"
        "Public checks only: this is not your grade. Grading uses more checks.\n"
    )


def test_markup_and_escape_codes_stay_text(course):
    report = shown(course, failed("[red]a", "[bold]x[/] :smile: \x1b[2J\r\u202e" + " word" * 40))
    assert r"[bold]x[/] :smile: \x1b[2J\r\u202e" in report and "[red]a" in report
    assert max(map(len, report.split("\n"))) <= 80


def test_no_color_leaves_no_colour_codes(course):
    assert "31m" in shown(course, failed("a"), force_terminal=True, color_system="standard", no_color=False)
    assert "31m" not in shown(course, failed("a"), force_terminal=True, color_system="standard", no_color=True)


def test_pictures_read_without_colour_or_unicode(course):
    curve = Chart("S-curve", [Line("expected", [0, 3000], [0, 1]), Line("yours", [0, 3000], [1, 0])], "balance")
    matrix = Grid("Confusion", ["Down", "Up"], ["said Down", "said Up"], [[9, 5], [34, 56]], [[9, 34], [5, 56]])
    report = shown(course, failed("a", pictures=[curve, matrix]), encoding="ascii")

    top = next(line for line in report.split("\n") if line.strip().startswith("1+"))
    assert top.index("*") < top.index(".")
    assert "... expected   *** yours" in report and "3,000" in report and "5 (expected 34)" in report


@settings(max_examples=40)
@given(st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), max_size=4), st.booleans())
def test_any_curve_fits_the_terminal(course, points, dots):
    line = Line("yours", [x for x, _ in points], [y for _, y in points], dots)
    report = shown(course, failed("a", pictures=[Chart("Plot", [line])]))
    assert "Not yet" in report and max(map(len, report.split("\n"))) <= 80


def test_a_solution_is_beside_yours_where_there_is_room():
    def lines(width):
        file = io.StringIO()
        yours, reference = (f"def f(x):\n    return {'x + ' * 12}{end}\n" for end in ("1", "2"))
        print_beside(yours, reference, make_console(file=file, width=width))
        return file.getvalue().split("\n")

    assert any(line.count("def f(x):") == 2 for line in lines(160))
    assert lines(80).count("def f(x):") == 2
