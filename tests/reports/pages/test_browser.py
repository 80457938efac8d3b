"""The pages in real Chromium, for a class with markup in everything that a person or a program can write."""

from datetime import timedelta

import pytest
from browser import chromium
from made_up_class import NOON, gradebook, nothing_handed_in, student, sums
from msgspec.structs import replace
from playwright.sync_api import expect
from support import HALF_RIGHT, RIGHT, tiny_course

from grader.course.load import load_course
from grader.gradebook.records import Alert, Item, Lateness, Override
from grader.reports.pages.class_report import report_html
from grader.reports.pages.environment import script, stylesheet
from grader.reports.pages.file_names import file_names
from grader.reports.pages.result import result_html
from grader.reports.pages.site import write_pages
from grader.result import Chart, Check, Grid, Line

MARKUP = "</script><!----><img src=x onerror=alert(1)>\"'&amp;{{7*7}}"
ODD_ID = f"../{MARKUP}"
COPIED = f"# {MARKUP}\n" + "".join(f"x = x.step{n}({n}) + {'1 + ' * 40}1\n" for n in range(5))


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    course = replace(load_course(tiny_course(tmp_path_factory.mktemp("course"))), title=MARKUP)
    odd = sums(
        2,
        0,
        COPIED,
        feedback=f"printed {MARKUP} {'w' * 300}",
        answer=MARKUP,
        checks=[Check(MARKUP, "failed", f"hidden_call({MARKUP})", MARKUP, "49")],
        pictures=[
            Chart(MARKUP, [Line("expected", [0, 1], [0, 1]), Line(MARKUP, [0, 1], [1, 0])], MARKUP, MARKUP),
            Grid(MARKUP, [MARKUP], ["a", "b"], [[1, 2]], [[1, 3]]),
        ],
    )
    odd.late = Lateness(NOON, NOON, 2, 20, "2 days late at 10% a day.")
    raised = Override(student=ODD_ID, kind="score", exercise="sums", task="square", score=1, at=NOON + timedelta(1))
    advice = "Squaring multiplies; this adds."
    students = [
        student(ODD_ID, odd, name=MARKUP, overrides=[replace(raised, reason=MARKUP)]),
        student("007", sums(source=RIGHT), name="José Núñez"),
        student("copy", sums(2, 0, COPIED, feedback="gave 14", answer=MARKUP)),
        student("absent", nothing_handed_in()),
        student("held", sums(2, None)),
        *(
            student(
                f"s{n}",
                sums(n % 3, 0, f"# by s{n}\n{HALF_RIGHT}", mistake="adds", advice=advice, feedback=advice),
            )
            for n in range(8, 15)
        ),
    ]
    return gradebook(course, students, [Alert("unmatched", "Strays", "Look.", [Item(MARKUP), Item(MARKUP, ODD_ID)])])


@pytest.fixture(scope="module")
def out(book, tmp_path_factory):
    folder = tmp_path_factory.mktemp("out")
    write_pages(folder, book)
    return folder


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """Any script error, breach of a page's policy or request beyond the page fails the test."""
    page, faults = browser.new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def report(page, out):
    page.goto((out / "report.html").as_uri())
    return page


def listed(report):
    return report.locator("#class-table tbody tr:visible th").all_inner_texts()


@pytest.mark.parametrize("path", ["report.html", "feedback/{}", "disputes/{}"])
def test_markup_stays_text_and_a_phone_needs_no_sideways_scrolling(page, out, path):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto((out / path.format(file_names([ODD_ID])[ODD_ID])).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.inner_text("main").count(MARKUP) >= 6
    assert MARKUP in page.title()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_report_leads_with_what_needs_the_instructor(report):
    assert report.locator("section > h2").first.inner_text() == "What needs you"
    expect(report.locator("#attention")).to_contain_text("Strays")
    expect(report.locator("#mistakes .finding")).to_contain_text("7 of 11")
    expect(report.locator("#unnamed .finding")).to_contain_text("2 of 11")
    report.click("#similar summary")
    assert report.locator(".pair mark:visible").count() == 10


def test_the_table_sorts_by_number_and_by_name(report):
    total = report.get_by_role("button", name="Total")
    total.click()
    assert listed(report)[0] == "held"
    total.click()
    assert listed(report)[0] == "José Núñez (007)"
    report.get_by_role("button", name="Student").click()
    assert listed(report)[-7:] == [f"s{n}" for n in range(8, 15)]


def test_the_table_is_searched_without_accents_and_narrowed_to_a_mistake(report):
    report.fill("#search", "nunez JOSE")
    assert listed(report) == ["José Núñez (007)"]
    report.get_by_role("button", name="List all 7").click()
    assert listed(report) == [f"s{n}" for n in range(8, 15)]
    report.keyboard.press("Enter")
    assert len(listed(report)) == 12


def test_the_keyboard_reaches_each_students_own_feedback_and_code(report):
    report.get_by_role("button", name="Total").click()
    report.fill("#search", "adds")
    link = report.locator("#class-table tbody tr:visible a").first
    link.focus()
    report.keyboard.press("Enter")
    dialog = report.get_by_role("dialog")
    for id in listed(report):
        expect(dialog.locator("#student-name")).to_have_text(id)
        expect(dialog.locator(".advice")).to_have_text("Squaring multiplies; this adds.")
        expect(dialog.locator(".listing")).to_contain_text(f"# by {id}")
        dialog.get_by_label("Next student").press("Enter")
    report.keyboard.press("Escape")
    expect(link).to_be_focused()


def test_a_students_plots_and_record_open_from_the_report(report):
    report.click("#attention a")
    dialog = report.get_by_role("dialog")
    expect(dialog.locator(".details")).to_contain_text(MARKUP)
    assert dialog.locator("img").count() == 0
    assert dialog.locator(".chart > svg .stroke").last.bounding_box()["width"] > 300
    assert dialog.locator(".grids mark").all_inner_texts() == ["2"]
    dialog.get_by_text("Full record").click()
    for fact in ("hidden_call(", "numpy 2.4.6", "5e5e", "2 days late", "square: score set to 1", "x.step4"):
        expect(report.locator("main")).to_contain_text(fact)


def test_the_pages_follow_the_readers_light_or_dark(report):
    colours = "[getComputedStyle(document.body).color, getComputedStyle(document.body).backgroundColor]"
    for scheme, ink_is_darker in (("light", True), ("dark", False)):
        report.emulate_media(color_scheme=scheme)
        ink, paper = (int(colour[4:].split(",")[0]) for colour in report.evaluate(colours))
        assert (ink < paper, abs(ink - paper) > 200) == (ink_is_darker, True)


def test_a_result_in_a_notebook_takes_its_colours_and_leaves_the_rest_alone(page, book):
    piece = result_html(book.students[0].grades["sums"].result, book.course, styled=True)
    page.set_content(f'<body style="color: rgb(1, 2, 3)"><p class="note">outside</p>{piece}')
    expect(page.locator(".details")).to_have_css("color", "rgb(1, 2, 3)")
    expect(page.get_by_text("outside")).to_have_css("padding", "0px")


def test_the_embedded_report_works_under_a_policy_with_nothing_inline(page, book, tmp_path):
    policy = "default-src 'none'; style-src file:; script-src file:"
    files = {
        "all.css": stylesheet(),
        "report.js": script(),
        "page.html": "<!doctype html><meta charset=utf-8>"
        f'<meta http-equiv=Content-Security-Policy content="{policy}">'
        f"<link rel=stylesheet href=all.css><body class=grader>{report_html(book, lambda s: '#' + s.id)}"
        "<script src=report.js></script>",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    page.fill("#search", "jose")
    page.click("#class-table tbody tr:visible a")
    assert page.url.endswith("#007")
