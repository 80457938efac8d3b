"""A term on the class server: one total, lateness, teams, refusals and the Class page. All students are made up."""

import html
import re
from datetime import UTC, datetime, timedelta

import psutil
import pytest
from browser import chromium
from classroom import COURSE, ESSAY, SIX, TEN, read_csv
from playwright.sync_api import expect
from served_class import Server, mixed_course
from support import HALF_RIGHT, RIGHT, STUB, grader, wait_for, write

ROSTER = """id,name,section,group,role
ada,Ada Ek,A,Red,
bo,Bo Li,A,Red,
cy,Cy Ng,A,,
di,Di Oz,A,,
ed,Ed Ko,B,,
flo,Flo Um,B,,
gus,Gus Io,C,,
tam,Tam Ra,B,,assistant
"""
HALVES = "def half(x):\n    return x / 2\n"


def day(days):
    return f"{datetime.now(UTC) + timedelta(days=days, hours=-1):%Y-%m-%d %H:%M}"


def term_course(root):
    """Section B's homework was due an hour ago, and section C's a day before that."""
    late = f"{{B: {{due: {day(0)}}}, C: {{due: {day(-1)}}}}}"
    policy = f"""
assignments:
  - {{id: hw1, title: Homework 1, exercises: [sums], category: homework, counts: best, attempts: 5,
     due: {day(3)}, sections: {late}, slip_days: 0}}
  - {{id: hw2, title: Homework 2, exercises: [halves], category: homework, teams: false,
     due: {day(9)}, sections: {late}}}
  - {{id: quiz, title: Quiz, exercises: [capitals], category: quizzes, due: {day(9)}, sections: {late}, slip_days: 0}}
  - {{id: essay, title: Essay, exercises: [essay], category: quizzes, due: {day(9)}}}
  - {{id: next, title: Next week, exercises: [sampler], category: quizzes, opens: {day(7)}, due: {day(14)}}}
categories: {{homework: {{weight: 40}}, quizzes: {{weight: 60, drop_lowest: 1}}}}
late: {{time_zone: UTC, percent_per_day: 25, slip_days: 1}}
"""
    return write(mixed_course(root, policy), COURSE)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    (folder / "roster.csv").write_text(ROSTER)
    with Server(folder, term_course(folder / "course")) as server:
        yield server


def words(server, path, who):
    reply = server.get(path, who)
    assert reply.status == 200, reply.text
    return " ".join(html.unescape(re.sub(r"</?(b|span)\b[^>]*>", "", reply.text)).split())


def test_one_members_hand_in_counts_for_the_team_but_not_a_quiz_nor_where_teams_are_off(server):
    assert "your whole team, Red" in server.submit("ada", "sums", RIGHT).text
    server.submit("ada", "halves", HALVES)
    server.submit("ada", "capitals", TEN)
    page = words(server, "/exercises/sums/", "bo")
    assert "by Ada Ek" in page and "4 left" in page and "5 / 5" in page
    assert [server.results(id)["bo"]["status"] for id in ("sums", "halves", "capitals")] == [
        "passed",
        "missing",
        "missing",
    ]


def test_the_report_the_record_and_the_export_give_one_total_without_what_is_not_due(server):
    server.submit("cy", "sums", HALF_RIGHT)
    row = next(
        row
        for row in read_csv(server.post("/class/export", "instructor", to="csv").text.encode())
        if row["student"] == "cy"
    )
    assert (row["total"], row["max_total"], row["percent"]) == ("2", "5", "40")
    assert "2 / 5" in words(server, "/class/student?id=cy", "instructor")
    assert re.search(r"Cy Ng \(cy\)</a><td[^>]*>40%", words(server, "/class/report", "instructor"))
    assert "(40 × 40%) ÷ 40 = 40%" in words(server, "/standing", "cy")


def test_the_standing_gives_no_open_quizs_marks_away(server):
    pages = []
    for sheet in (TEN, SIX):
        server.submit("di", "capitals", sheet)
        pages.append(words(server, "/standing", "di"))
    assert pages[0] == pages[1] and "Waits for marks" in pages[0]


def test_lateness_and_its_cost_show_before_handing_in_and_on_each_attempt(server):
    for exercise in ("sums", "capitals"):
        assert "now is 1 day late, 25% off" in words(server, f"/exercises/{exercise}/", "ed")
    assert "now is 2 days late, 1 slip day, 25% off" in words(server, "/exercises/halves/", "gus")
    assert "late" not in words(server, "/assignments", "cy")
    assert "25% off" in server.submit("ed", "capitals", TEN).json["message"]
    quiz = words(server, "/attempts/capitals/1", "ed") + words(server, "/exercises/capitals/", "ed")
    assert "1 day at 25% a day" in quiz and "7.5" not in quiz


def test_a_late_attempt_that_does_not_count_says_why(server):
    server.submit("gus", "sums", HALF_RIGHT)
    grader("override", server.out, "gus", "--exercise", "sums", "--handed-in", day(-2))
    grader("override", server.out, "gus", "--exercise", "sums", "--task", "square", "--score", "1", "--reason", "Near")
    why = "Attempt 1 counts, as the best: it earns 3, and attempt 2 earns 1.5 after its 50% late penalty."
    assert why in server.submit("gus", "sums", RIGHT).json["notes"]
    page = words(server, "/attempts/sums/2", "gus")
    assert why in page and "5 points become 2.5" in page
    assert "2 days late, 50% off: earns 2.5" in words(server, "/exercises/sums/", "gus")


@pytest.mark.parametrize(
    ("exercise", "name", "content", "cause"),
    [
        ("sums", "halves.py", HALVES, "the work on Halves"),
        ("sums", "sums.py", HALVES, "the work on Halves"),
        ("sums", "capitals.yaml", TEN, "the work on Capitals"),
        ("sums", "sums.py", STUB, "Nothing is filled in"),
        ("capitals", "essay.yaml", ESSAY, "the work on Essay"),
        ("capitals", "sums.py", RIGHT, "the work on Sums"),
        ("capitals", "capitals.yaml", "australia:\ncanada:\n", "No question is answered"),
    ],
)
def test_another_exercises_file_or_a_blank_one_uses_no_attempt(server, exercise, name, content, cause):
    reply = server.submit("flo", exercise, content, name)
    assert reply.status == 422 and cause in reply.json["error"] and "No attempt was used" in reply.json["error"]
    assert "Your attempts" not in words(server, f"/exercises/{exercise}/", "flo")


@pytest.mark.parametrize(
    ("name", "content"), [("sums.py", RIGHT + HALVES), ("mine.py", "half = lambda x: x / 2\n" + RIGHT)]
)
def test_the_work_is_taken_whatever_else_is_in_its_file_and_whatever_its_name(server, name, content):
    assert server.submit("flo", "halves", content, name).json["status"] == "passed"


def test_the_class_page_has_unnamed_groups_and_a_fair_mean_and_an_assistant_sees_their_section(server):
    for student in ("cy", "di"):
        server.submit(student, "halves", "def half(x):\n    return x / 3\n")
        server.submit(student, "essay", ESSAY)
    server.submit("bo", "essay", "peru: Cusco\n")
    wait_for(lambda: "Being graded" not in words(server, "/class", "instructor"))
    page = words(server, "/class", "instructor")
    assert re.search("2 students <code>[^<]+</code> The same wrong answer, with no name yet", page)
    assert "3 of 7 handed in · mean 67% without 1 task still being marked" in page
    token = re.search(r"\b[a-z2-7]{32}\b", next(server.out.glob("staff*")).read_text())[0]
    for path in ("/class", "/class/report"):
        own = server.request("GET", path, headers={"Authorization": f"Bearer {token}"}).text
        assert "2 students" in own and "Cy Ng" not in own and "/class/release" not in own


def test_a_slow_attempt_brings_the_whole_page_up_to_date(server):
    server.submit("di", "sums", RIGHT)
    with chromium() as browser:
        page = browser.new_page()
        page.goto(server.rows["di"]["link"])
        page.wait_for_url("**/assignments")
        page.goto(f"{server.url}/exercises/sums/")
        page.fill(
            "[name=code]", HALF_RIGHT.replace("    return 2 * x", "    __import__('time').sleep(6)\n    return 2 * x")
        )
        page.click("text=Hand in the code")
        expect(page.locator("main")).to_contain_text("Being graded")
        assert "the one that counts" not in page.inner_text("main")
        expect(page.locator("main")).to_contain_text("Attempt 1 counts, as the best", timeout=90_000)
        assert "the one that counts" not in page.inner_text("main")


def test_a_regrade_shows_its_progress_and_then_whose_score_moved(server):
    server.submit("cy", "halves", "def half(x):\n    return x / 3\n")
    gate = write(server.out.parent, {"gate": ""}) / "gate"
    suite = f"""
        import os, time, pytest
        from halves import half

        @pytest.mark.parametrize("x", [6, 0])
        def test_half(x):
            found = half(x)
            while found != x / 2 and os.path.exists({str(gate)!r}):
                time.sleep(0.05)
            assert found == pytest.approx(x / 2, rel=0.5)
    """
    write(server.course, {"solutions/halves/test_halves.py": suite})
    assert server.post("/class/regrade", "instructor").status == 303
    page = words(server, "/class", "instructor")
    gate.unlink()
    assert re.search(r"Grading again.*>\d of \d+ attempts? done", page)
    wait_for(lambda: "is done" in words(server, "/class", "instructor"))
    page = words(server, "/class", "instructor")
    assert "Cy Ng</a> halves</div>1 → 2" in page and "Grading again" not in page
    assert "Ada Ek</a> halves" not in page


def test_the_class_page_outlives_its_side_process(server):
    words(server, "/class", "instructor")
    for child in psutil.Process(server.process.pid).children():
        if "spawn_main" in " ".join(child.cmdline()):
            child.kill()
    wait_for(lambda: server.get("/class", "instructor").status == 200)
    assert "7 students" in words(server, "/class", "instructor")


def test_the_last_day_is_the_students_own(server):
    def last_day():
        return re.search(r"Nothing is accepted from (\S+)", words(server, "/exercises/essay/", "gus"))[1]

    with_a_slip_day = last_day()
    server.submit("gus", "halves", HALVES)  # two days late, which spends it
    assert datetime.fromisoformat(with_a_slip_day) - datetime.fromisoformat(last_day()) == timedelta(days=1)
