"""An instructor who only runs `grade` marks the folder with `grader mark`, by keyboard, in real Chromium."""

import json
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from browser import chromium
from marking_course import add_notebook, marking_course, notebook
from master_support import write_notebook
from playwright.sync_api import expect
from support import GRADER, grader, write

HOSTILE = r"""It *bends*, as $\href{javascript:alert(1)}{x^2}$ does. <script>alert(1)</script>
[a link](javascript:alert(1)) ![a picture](http://elsewhere.invalid/seen.png)"""
SIGNED = '''"""Homework of Ada Quillon."""
import os
quillon_start = 0  # Ada was here


def squares(n):
    """By Ada."""
    print("ada.quillon debugging")
    return [i * i for i in range(quillon_start, n)]


print(squares(3))
'''
UNSIGNED = f"# {'long ' * 100}\ndef squares(n):\n    return [i**2 for i in range(n)]\n"
expect.set_options(timeout=60_000)


def graded_class(root):
    marking_course(root)
    add_notebook(root)
    write_notebook(root / "class/ada_quillon/hw.ipynb", notebook(root, "total = 1 + 2 + 4", why=HOSTILE))
    write_notebook(root / "class/bo/hw.ipynb", notebook(root, "total = 7  # seven", "teal", why=HOSTILE))
    write(root / "class", {"ada_quillon/lists.py": SIGNED, "bo/lists.py": UNSIGNED})
    return root, grade(root)


def grade(root):
    run = grader("grade", root / "class", "--out", root / "out", "--course", root / "course")
    assert run.returncode == 0, run.stdout + run.stderr
    return results(root)


def results(root):
    found = json.loads((root / "out/results.json").read_bytes())
    return {(result["student"], task["id"]): task for result in found for task in result["tasks"]}


@contextmanager
def marking(root):
    command = [*GRADER, "mark", str(root / "out"), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            link = process.stdout.readline().removeprefix("Open ").strip()
            yield SimpleNamespace(link=link, url=link.partition("/sign-in")[0])
        finally:
            process.terminate()
            assert "Traceback" not in (log := process.stderr.read()), log


@pytest.fixture
def page():
    with chromium() as browser:
        page, faults = browser.new_page(), []
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: "elsewhere" in request.url and faults.append(request.url))
        yield page
        assert not faults


def test_a_folder_is_marked_in_a_browser(tmp_path, page):
    root, _ = graded_class(tmp_path)
    main, keys = page.locator("main"), page.keyboard

    def sees(text):
        expect(main).to_contain_text(text)
        page.wait_for_load_state()

    with marking(root) as site:
        assert "open already" in grader("mark", root / "out", "--no-browser").stderr
        assert page.goto(f"{site.url}/class/marking").status == 401
        page.goto(site.link)
        page.get_by_role("link", name="Mark plot").click()
        sees("<img src=x onerror=alert(1)>")
        assert page.locator(".answer img").first.evaluate("image => image.naturalWidth") == 480
        assert "quillon" not in page.content().casefold() and "Now answer plot" in page.content()
        keys.press("+"), keys.type("No axis labels"), keys.press("Tab"), keys.press("Tab"), keys.type("0.5\n")
        sees("Added item A")
        keys.press("/"), keys.type("Nearly there.")
        page.reload()
        sees("It is not saved yet")
        expect(page.get_by_label("Comment")).to_have_value("Nearly there.")
        expect(page.locator("output")).to_have_text("2.5")
        page.context.clear_cookies()
        keys.press("Enter")
        sees("Sign in")
        page.goto(site.link)
        sees("It is not saved yet")  # signing in leads back to the answer
        keys.press("Enter")
        sees("Saved 2.5/3")
        keys.press("a"), keys.press("Enter")
        sees("Every answer to this question is marked")
        page.get_by_role("group", name="Item A").get_by_label("Points").fill("1")
        keys.press("Enter")
        sees("2 marks changed")

        page.goto(f"{site.url}/class/marking/next?exercise=hw&task=why")
        sees("<script>alert(1)</script>")
        assert page.locator(".answer math").count() and not page.locator(".answer :is([href], script)").count()
        keys.press("="), keys.press("Enter")
        sees("Saved 2/2")
        keys.type("1.5\n")
        sees("Saved 1.5/2")

        for exercise, name in (("lists", "from zero"), ("hw", "adds four")):
            page.goto(f"{site.url}/class/mistakes?exercise={exercise}")
            page.get_by_role("link", name="2 students on").click()
            page.get_by_label("Score out of").fill("0.5")
            page.get_by_label("Comment for").fill('It is "off" by one.')
            page.get_by_role("button", name="Give it").click()
            sees("Saved 0.5/")
            page.get_by_label("Its name").fill(name)
            page.get_by_role("button", name="Keep as").click()
            sees(f"Kept as solutions/{exercise}/mistakes/")

        page.goto(f"{site.url}/class/student?id=bo")
        page.get_by_text("Enter one that came by mail").click()
        page.get_by_label("It is about").select_option("lists/describe")
        page.get_by_label("What the student wrote").fill("Is it marked?")
        page.get_by_role("button", name="Add it to the queue").click()
        page.get_by_label("Reply").fill("It is now.")
        page.get_by_label("New score").fill("2")
        page.get_by_role("button", name="Answer").click()
        sees("is now 2/2")
        for name in ("Report", "Students", "Export"):
            page.get_by_role("link", name=name, exact=True).first.click()
            expect(page.locator("[role=alert]")).to_have_count(0)

    marked = results(root)
    assert [marked["bo", task]["score"] for task in ("total", "plot", "squares", "describe")] == [0.5, 2, 0.5, 2]
    assert not list((root / "out").glob("*token*"))
    page.goto((root / "out/feedback/bo.html").as_uri())
    sees("No axis labels (-1)")
    assert page.locator(".answer img").evaluate("image => image.naturalWidth") == 480

    kept = (root / "course/solutions/lists/mistakes/from_zero.py").read_text()
    assert "def squares" in kept and not any(word in kept.casefold() for word in ("ada", "quillon", "import os"))

    # Bo redraws his plot with the same code, and Ada only corrects her total.
    write_notebook(root / "class/bo/hw.ipynb", notebook(root, "total = 7", "red", why=HOSTILE))
    write_notebook(root / "class/ada_quillon/hw.ipynb", notebook(root, why=HOSTILE))
    again = grade(root)
    assert [again[student, "plot"]["score"] for student in ("ada_quillon", "bo")] == [2, None]
    assert again["bo", "why"]["score"] == marked["bo", "why"]["score"]
    assert [(again["bo", task]["mistake"], again["bo", task]["score"]) for task in ("squares", "total")] == [
        ("from_zero", 0.5),
        ("adds_four", 0.5),
    ]
    assert "mistakes/" not in grader("verify", "lists", "--course", root / "course").stdout
