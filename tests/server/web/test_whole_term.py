"""An instructor, two assistants and five made-up students go through a term in real Chromium.

With SCREENSHOTS set to a folder, each page is saved there for a phone and a laptop, light and dark.
"""

import csv
import json
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

from browser import PHONE, Tab, chromium
from marking_course import FROM_ZERO, RIGHT, ROSTER, add_notebook, marking_course, notebook
from master_support import write_notebook
from playwright.sync_api import expect
from served_class import Server

TERM = """\
late: {{time_zone: UTC}}
categories: {{homework: {{weight: 60}}, labs: {{weight: 40}}}}
assignments:
  - {{id: one, title: Homework 1, exercises: [hw], category: homework, due: {due}}}
  - {{id: two, title: Lab 1, exercises: [lists], category: labs, due: {due}}}
"""


class Person(Tab):
    def sees(self, text, page=""):
        super().sees(text)
        if page and (folder := os.environ.get("SCREENSHOTS")):
            for screen, size in (("laptop", {"width": 1280, "height": 800}), ("phone", PHONE | {"width": 390})):
                self.page.set_viewport_size(size)
                for scheme in ("dark", "light"):
                    self.page.emulate_media(color_scheme=scheme)
                    self.page.screenshot(path=Path(folder, f"{page}-{screen}-{scheme}.png"), full_page=True)

    def types(self, label, text):
        self.page.get_by_role("textbox", name=label).fill(text)

    def follows(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name).first.press("Enter")


def test_a_whole_term(tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER)
    marking_course(tmp_path)
    add_notebook(tmp_path)
    course = marking_course(tmp_path, TERM.format(due=f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d %H:%M}"))
    with Server(tmp_path, course) as server, chromium() as browser:
        ada = Person(browser, server, server.rows["ada"]["link"])
        hand_in(ada, server, tmp_path)
        first, second = (Person(browser, server, server.staff_rows[id]["link"]) for id in ("ta-a", "ta-b"))
        mark_by_rubric(first, second)
        instructor = Person(browser, server, server.instructor_link)
        credit_a_shared_mistake(instructor, server)
        release(instructor, ada)
        ask_for_a_regrade(ada, first, second)
        ada.follows("Standing")
        ada.sees("90%", "standing")  # 60% of 6/6, and 40% of 4.5/6
        export(instructor)


def hand_in(ada, server, root):
    ada.sees("Homework 1", "assignments")
    ada.page.locator("a[href='/exercises/hw/']").press("Enter")
    ada.sees("The questions are in the notebook", "exercise")
    assert "SOLUTION" not in json.dumps(json.loads(ada.download("link", "Download it"))["cells"])
    ada.page.get_by_label("Your saved notebook").set_input_files(write_notebook(root / "hw.ipynb", notebook(root)))
    ada.press("button", "Hand in the file")
    ada.sees("To be marked")
    for student, total in (("bo", "total = 5"), ("di", "total = 6")):
        work = write_notebook(root / "hw.ipynb", notebook(root, total, why=f"It rises, says {student}."))
        assert server.submit(student, "hw", work.read_bytes(), "hw.ipynb").status == 200
    for student, source in (("ada", FROM_ZERO), ("di", FROM_ZERO), ("ed", RIGHT)):
        assert server.submit(student, "lists", f"{source}\ndef describe():\n    return 'Mine.'\n").status == 200


def mark_by_rubric(first, second):
    """Ada and Bo are the first assistant's. Di and Ed are the second's."""
    first.sees("2 of 3 handed in")
    first.follows("Marking")
    first.sees("0 of 2 marked", "marking")
    first.follows("Mark plot")
    expect(first.page.get_by_alt_text("A picture saved in the notebook").first).to_be_visible()
    assert "Quillon" not in first.page.content()
    first.page.keyboard.press("+")
    first.types("What the student will read", "No axis labels")
    first.types("Points", "1")
    first.press("button", "Add")
    first.sees("Added item A", "answer")
    save(first)
    save(first, "a")
    first.sees("Every answer to this question is marked", "review")

    second.sees("1 of 2 handed in")
    for marker, task, keys in (
        (second, "plot", "a"),
        (second, "why", "1"),
        (second, "describe", "=="),
        (first, "why", "=="),
        (first, "describe", "="),
    ):
        marker.follows("Marking")
        marker.follows(f"Mark {task}")
        for key in keys:
            save(marker, key)
        marker.sees("Every answer to this question is marked")


def save(marker, *keys):
    with marker.page.expect_navigation():
        for key in (*keys, "Enter"):
            marker.page.keyboard.press(key)


def credit_a_shared_mistake(instructor, server):
    instructor.sees("3 of 5 handed in", "class")
    instructor.page.goto(f"{server.url}/class/mistakes?exercise=lists")
    instructor.sees("2 students on squares", "mistakes")
    instructor.follows("2 students on squares")
    instructor.types("Score out of", "2.5")
    instructor.types("Comment for the students", "Starts at zero.")
    instructor.press("button", "Give it to 2 students")
    instructor.sees("Given by instructor", "group")


def release(instructor, ada):
    ada.page.reload()
    assert "No axis labels" not in ada.page.content()
    instructor.follows("Class")
    for title in ("Homework 1", "Lab 1"):
        card = instructor.page.get_by_role("region", name=title)
        card.get_by_text("Release the full feedback").press("Enter")
        card.get_by_role("button", name="Release and close").press("Enter")
        expect(card).to_contain_text("Full feedback was released")
    ada.page.reload()
    ada.sees("No axis labels", "attempt")
    expect(ada.page.locator(".result > header")).to_contain_text("5 / 6")


def ask_for_a_regrade(ada, first, second):
    ada.follows("Ask for a regrade")
    ada.page.get_by_label("Task").select_option("hw/plot")
    ada.types("What should be", "The question asks for no labels.")
    ada.press("button", "Send the request")
    ada.sees("Your request was sent", "regrades")
    for marker in (first, second):
        marker.follows("Marking")
        marker.follows("Regrades")
    second.sees("No request waits.")
    first.sees("The question asks for no labels.", "requests")
    first.follows("Ada Quillon")
    first.types("Reply to the student", "Fair point.")
    first.types("New score", "3")
    first.sees("Their answer", "request")
    first.press("button", "Answer")
    first.sees("2 → 3")
    ada.page.reload()
    ada.sees("The score went from 2 to 3.")


def export(instructor):
    for link, text in (("Report", "What to reteach"), ("Staff", "Released"), ("Students", "Ada Quillon")):
        instructor.follows(link)
        instructor.sees(text, link.lower())
    instructor.follows("Ada Quillon")
    instructor.sees("Fair point.", "record")
    instructor.follows("Export")
    instructor.sees("Every assignment", "export")
    rows = {row["student"]: row for row in csv.DictReader(instructor.download("button", "Export").splitlines())}
    assert [rows[id]["hw"] for id in ("ada", "bo", "di")] == ["6", "4", "4"]
    assert [rows[id]["lists"] for id in ("ada", "di", "ed")] == ["4.5", "4.5", "6"]
    assert rows["ada"]["percent"] == "90"
