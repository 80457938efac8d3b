"""In real Chromium: typing is kept, signing in leads back, live pages own up, and formulas are drawn."""

import base64
import re

import pytest
from browser import Tab, chromium
from formula_course import formula_course
from playwright.sync_api import expect
from served_class import Server, mixed_course
from support import HALF_RIGHT

from grader.course.load import load_course
from grader.reports.folder import write_folder

CUT_OFF = """[...document.querySelectorAll("math")].filter(math => {
    const box = math.getBoundingClientRect(), card = math.closest(".card, .task").getBoundingClientRect();
    return box.left < card.left || box.right > card.right;
}).map(math => math.textContent)"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    with Server(folder, formula_course(folder / "course")) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def signed_in(browser, server, who, path):
    tab = Tab(browser, server, server.url + path)
    sign_in(tab, server, who)
    assert tab.page.url == server.url + path
    return tab


def sign_in(tab, server, who):
    tab.page.get_by_label("Your token").fill(server.token(who))
    tab.press("button", "Sign in")
    expect(tab.page.get_by_role("button", name="Sign out")).to_be_visible()
    tab.page.wait_for_load_state()


def type_in(tab, typed):
    for label, value in typed.items():
        field = tab.page.get_by_label(label)
        field.select_option(value) if field.evaluate("field => field.matches('select')") else field.fill(value)


def holds(tab, typed):
    for label, value in typed.items():
        expect(tab.page.get_by_label(label)).to_have_value(value)


def outlasts_everything(tab, server, who, typed, button):
    page = tab.page
    type_in(tab, typed)
    page.reload()
    holds(tab, typed)
    page.goto(server.url)
    page.go_back()
    holds(tab, typed)
    page.context.clear_cookies()
    tab.press("button", button)
    sign_in(tab, server, who)
    holds(tab, typed)
    tab.sees("It is not saved yet")
    tab.press("button", button)
    expect(page.locator("main > .alert.passed")).to_be_visible()
    page.wait_for_load_state()
    assert not page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('typed'))")


def test_nothing_typed_is_lost_and_each_save_is_confirmed(browser, server):
    ada = signed_in(browser, server, "ada", "/exercises/sampler/")
    ada.page.get_by_label("a) two", exact=True).check()
    answers = {"France": "d", "Peru": "a", "Kenya": "c", "Give the odds": "3/7", "Answer in a few": "It is.\nTruly."}
    outlasts_everything(ada, server, "ada", answers, "Hand in your answers")
    ada.sees("You answered 4 of 7")
    ada.page.goto(f"{server.url}/exercises/sums/")
    outlasts_everything(ada, server, "ada", {"Or paste your code": HALF_RIGHT}, "Hand in the code")

    marker = signed_in(browser, server, "ta-a", "/class/marking")
    marker.press("link", "Mark essay")
    marker.sees("Truly.")
    outlasts_everything(marker, server, "ta-a", {"Score": "1", "Comment": "Say more."}, "Save, and next")

    server.post("/class/release", "instructor", assignment="sampler", released="yes")
    ada.page.goto(f"{server.url}/regrades")
    request = {"Task": "sampler/essay", "What should be": "See line 2."}
    outlasts_everything(ada, server, "ada", request, "Send the request")


def test_the_next_person_on_a_browser_sees_nothing_that_was_typed(browser, server):
    tab = signed_in(browser, server, "bo", "/exercises/halves/")
    page = tab.page
    type_in(tab, {"Or paste your code": "bos_secret"})
    left_open = page.context.new_page()
    left_open.goto(page.url)
    expect(left_open.get_by_label("Or paste your code")).to_have_value("bos_secret")
    tab.press("button", "Sign out")
    sign_in(tab, server, "cy")
    left_open.wait_for_url("**/assignments")
    page.evaluate("history.go(-2)")
    page.wait_for_url("**/halves/")
    holds(tab, {"Or paste your code": ""})
    assert "bos_secret" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_sign_in_link_in_a_new_tab_leads_back_to_the_page(browser, server):
    tab = Tab(browser, server, f"{server.url}/class/student?id=bo")
    other = tab.page.context.new_page()
    other.goto(server.instructor_link)
    other.wait_for_url("**/class/student?id=bo")


def test_signing_in_leads_only_to_a_page_here_that_is_ones_own(server):
    def leads_to(address):
        return server.post("/sign-in", None, token=server.token("di"), next=address).headers["Location"]

    assert leads_to("/exercises/sums/?a=1") == "/exercises/sums/?a=1"
    elsewhere = ["//x.invalid/standing", "/\\x.invalid", "https://x.invalid/", "/\t/x.invalid", "/standing\r\nA: b"]
    assert {leads_to(address) for address in [*elsewhere, "/class", "/sign-out", "/nothing", "//[", ""]} == {"/"}


def test_a_live_page_says_when_the_session_has_ended_or_the_server_has_stopped(browser, tmp_path):
    with Server(tmp_path, mixed_course(tmp_path / "course")) as server:
        tab = Tab(browser, server, f"{server.url}/class")
        tab.page.clock.install()
        sign_in(tab, server, "instructor")
        tab.page.context.clear_cookies()
        tab.page.clock.fast_forward(5000)
        tab.sees("Your session has ended. This page is as it was at")
        tab.press("link", "Sign in again")
        sign_in(tab, server, "instructor")
    tab.page.clock.fast_forward(5000)
    tab.sees("The server is not answering.")
    with Server(tmp_path, tmp_path / "course", "--port", server.url.rpartition(":")[2]):
        tab.page.clock.fast_forward(5000)
        expect(tab.page.get_by_role("alert")).to_have_count(0)
        tab.page.close()


def test_formulas_are_drawn_on_the_quiz_its_marks_and_its_feedback_page(browser, server):
    tab = signed_in(browser, server, "ed", "/exercises/algebra/")
    page = tab.page
    tab.sees("costs $5 or $10")
    first, second = (line.bounding_box() for line in page.locator(".lines > *").all())
    assert second["y"] >= first["y"] + first["height"] - 1 and not page.evaluate(CUT_OFF)
    assert page.locator("select").first.locator("option").all_inner_texts() == ["Choose…", "a) 1/2", "b) 1/4"]
    page.locator("select").first.select_option("a")
    page.locator("#root input").last.check()
    tab.press("button", "Hand in your answers")
    tab.sees("You answered 2 of 3")
    assert "42" not in page.locator(".card").inner_text()

    server.post("/class/release", "instructor", assignment="algebra", released="yes")
    write_folder(server.out, load_course(server.course))  # as the server does once the class falls quiet
    for address in (page.url, next((server.out / "feedback").glob("ed*.html")).as_uri()):
        page.goto(address)
        marks = page.locator(".result", has_text="Algebra")
        expect(marks).to_contain_text(re.compile(r"Question 2.*What is 2.21\?.*The answer is 42\.", re.DOTALL))
        assert not re.search(r"[$\\]", marks.inner_text()) and marks.locator(".advice msqrt").count() == 1
        assert marks.locator(".details mfrac").count() >= 3 and not page.evaluate(CUT_OFF)


def test_an_export_that_asks_which_column_keeps_the_upload(browser, server):
    server.submit("flo", "sums", HALF_RIGHT)
    tab = signed_in(browser, server, "instructor", "/class/export")
    sheet = b"Student,ID,SIS User ID,Section,One (1),Two (2)\nPoints Possible,,,,5,5\nMade-up Flo,flo,1,A,,\n"
    type_in(tab, {"Grades for": "sums", "Format": "canvas"})
    tab.page.get_by_label("For a platform").set_input_files({"name": "mine.csv", "mimeType": "", "buffer": sheet})
    tab.press("button", "Export")
    tab.sees("Fill in mine.csv")
    expect(tab.page.get_by_role("alert")).to_contain_text("Two")
    type_in(tab, {"The column": "Two (2)"})
    tab.press("button", "Export")
    tab.sees("Filled in the column")
    address = tab.page.locator("a[download]").get_attribute("href")
    assert re.search(rb"Made-up Flo,flo,1,A,(,)?2", base64.b64decode(address.partition(",")[2]))


@pytest.mark.parametrize(
    ("who", "path", "button"),
    [
        ("gus", "/class/student?id=gus", "Replace the token"),
        ("ta-b", "/class/staff", "Replace the token of Made-up Assistant B"),
    ],
)
def test_reloading_does_not_replace_a_token_again(browser, server, who, path, button):
    tab, old = signed_in(browser, server, "instructor", path), server.token(who)
    tab.page.get_by_role("button", name=button).click()
    new = tab.page.get_by_label("The old token").input_value().partition("#")[2]
    tab.page.reload()
    assert server.token(who) == new != old
