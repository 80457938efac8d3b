"""A student and an instructor go through a whole assignment in real Chromium."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from browser import Tab, chromium
from playwright.sync_api import expect
from served_class import Server, mixed_course
from support import HALF_RIGHT, RIGHT, STUB

SETTINGS = """\
late: {{time_zone: UTC, percent_per_day: 10, cutoff_days: 3}}
assignments:
  - {{id: week1, title: Week 1, exercises: [sums, sampler], due: {soon}, attempts: 3, counts: best}}
  - {{id: week0, title: Week 0, exercises: [halves], due: {past}}}
  - {{id: week2, title: Week 2, exercises: [drawn], opens: {soon}, attempts: 1}}
"""


def dated_course(root):
    soon, past = (f"{datetime.now(UTC) + timedelta(hours=h):%Y-%m-%d %H:%M}" for h in (48, -30))
    return mixed_course(root, SETTINGS.format(soon=soon, past=past))


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, dated_course(tmp_path / "course")) as server:
        yield server


def test_a_whole_assignment(server):
    with chromium() as browser:
        student = Tab(browser, server, server.rows["ada"]["link"])
        instructor = Tab(browser, server, server.instructor_link)
        instructor.sees("0 of 9 handed in")
        write_the_code(student)
        instructor.sees("1 of 9 handed in")  # with no reload
        take_the_quiz(student)
        mark_and_override(instructor, server)
        release_and_export(instructor, student)


def write_the_code(tab):
    page = tab.page
    tab.sees("Opens")
    assert "#" not in page.url and "Drawn" not in page.content()
    tab.press("link", "Sums")
    tab.sees("Double and square a number.")
    assert tab.download("link", "sums.py") == STUB
    notebook = json.loads(tab.download("link", "sums.ipynb"))

    page.get_by_label("Or paste your code").fill(HALF_RIGHT)
    page.get_by_role("button", name="Hand in the code").dblclick()
    tab.sees("Squaring multiplies; this adds.")
    assert page.url.endswith("/attempts/sums/1") and "square(7)" not in page.content()

    notebook["cells"].append({"cell_type": "code", "source": RIGHT, "metadata": {}, "outputs": []})
    wrong = STUB.replace("raise NotImplementedError", "return x").encode()
    for name, content, score in (
        ("sums.ipynb", json.dumps(notebook).encode(), "5 / 5"),
        ("a.py", wrong, "0 / 5"),
    ):
        tab.press("link", "Back to the exercise")
        page.get_by_label("Your .py file").set_input_files({"name": name, "mimeType": "", "buffer": content})
        tab.press("button", "Hand in the file")
        expect(page.locator(".result > header")).to_contain_text(score)
    tab.press("link", "Back to the exercise")
    tab.sees("You have used the 3 attempts allowed.")
    expect(page.locator(".masthead")).to_contain_text("5 / 5")


def take_the_quiz(tab):
    page = tab.page
    tab.press("link", "Assignments")
    tab.press("link", "Sampler")
    tab.sees("Is predicting a price <b>regression</b>")
    for option in ("b) regression", "a) two", "c) five"):
        page.get_by_label(option, exact=True).press("Space")
    page.get_by_label("Give the odds").fill("about a half")
    page.get_by_label("Answer in a word").fill("logit")
    page.get_by_label("Answer in a word").press("Enter")  # must not hand in
    rows = {"France": "d", "Peru": "a", "Kenya": "c", "Place 1": "c", "Place 2": "a", "Place 3": "b"}
    for row, label in rows.items():
        page.get_by_label(row).select_option(label)
    page.get_by_label("Answer in a few").fill("Because <script>it</script> is.\nTruly.")
    tab.press("button", "Hand in your answers")
    tab.sees("no attempt was used")

    page.get_by_label("Give the odds").fill("3/7")
    tab.press("button", "Hand in your answers")
    tab.sees("You answered 7 of 7 questions.")
    assert page.url.endswith("/attempts/sampler/1") and "That is its inverse" not in page.content()
    tab.press("link", "Back to the exercise")
    expect(page.get_by_label("Peru")).to_have_value("a")


def mark_and_override(tab, server):
    page = tab.page
    server.submit("bo", "sums", HALF_RIGHT)
    late = server.submit("bo", "halves", "def half(x):\n    return x / 2\n").json
    assert late["score"] == 2 and "20% off" in late["notes"][-1]
    assert server.submit("bo", "drawn", "double: 4").status == server.get("/exercises/drawn/", "bo").status == 403
    tab.sees("Squaring multiplies; this adds.")

    tab.press("link", "Written answers wait for marks")
    tab.press("link", "Mark essay")
    tab.sees("Because <script>it</script> is.")
    page.get_by_label("Comment").fill("Say more.")
    for score, outcome in (("3", "from 0 to 2"), ("1,5", "Every answer to this question is marked")):
        page.get_by_label("Score", exact=True).fill(score)
        tab.press("button", "Save, and next")
        tab.sees(outcome)

    tab.press("link", "Report")
    tab.sees("What to reteach")
    page.locator("#class-table").get_by_role("link", name="Made-up Bo").press("Enter")
    tab.sees("square(7)")
    page.get_by_label("Task").select_option("sums/square")
    page.get_by_label("Score").fill("1")
    page.get_by_label("Reason").fill("Right idea")
    tab.press("button", "Set the score")
    tab.sees("score set to 1")
    page.locator("select[name=scope]").select_option("halves")
    page.get_by_label("New due date").fill("2 days")
    tab.press("button", "Extend")
    tab.sees("halves: due")
    expect(page.locator(".record", has_text="Halves")).to_contain_text("on time")
    page.locator("select[name=scope]").select_option("sampler")
    tab.press("button", "Excuse")
    tab.press("button", "Undo sampler: excused")
    tab.sees("excusal undone")
    tab.press("link", "Students")
    tab.sees("2 exercises handed in")


def release_and_export(instructor, student):
    student.page.goto(student.page.url.replace("exercises/sampler/", "attempts/sampler/1"))
    assert "Say more." not in student.page.content()
    instructor.press("link", "Class")
    instructor.page.get_by_text("Release the full feedback").first.press("Enter")
    instructor.press("button", "Release and close")
    instructor.sees("Full feedback was released")

    student.page.reload()
    for text in ("9.5 / 11", "That is its inverse.", "Say more."):
        student.sees(text)
    student.page.goto(student.page.url.replace("sampler", "sums"))
    student.sees("square(7)")
    student.press("button", "Sign out")
    student.sees("Your token or sign-in link")

    instructor.press("link", "Export")
    instructor.sees("Export the grades")
    instructor.page.get_by_label("Grades for").select_option("week1")
    rows = instructor.download("button", "Export").splitlines()
    assert rows[0].startswith("student,name,sampler,sums,late_penalty,total")
    totals = {row.split(",")[0]: row.split(",")[5] for row in rows[1:]}
    assert (totals["ada"], totals["bo"], totals["cy"]) == ("14.5", "3", "0")
