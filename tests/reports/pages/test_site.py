import re
import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from made_up_class import gradebook, student, sums, task
from support import tiny_course

from grader.course.load import load_course
from grader.markdown import markdown_html
from grader.reports.pages.environment import percent, points
from grader.reports.pages.file_names import file_names
from grader.reports.pages.listing import code_html
from grader.reports.pages.pictures import lay_out
from grader.reports.pages.result import result_html
from grader.reports.pages.site import write_pages
from grader.result import Chart, Check, Line, total
from grader.submissions.submission import Submission


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return load_course(tiny_course(tmp_path_factory.mktemp("course")))


def test_ordinary_ids_are_their_own_file_names():
    ids = ["007", "Ana", "j.doe@uni.edu", "José Núñez"]
    assert file_names(ids) == {id: f"{id}.html" for id in ids}


@given(st.sets(st.text(max_size=4) | st.text("aA./\\_~ ", max_size=3)))
@example({"ana", "Ana", "a/b", "a_b", "CON", "nul.txt", "..", "", "é", "e\u0301", "𠀀" * 300, "𠀀" * 301})
def test_file_names_are_safe_and_distinct_on_any_system(ids):
    names = file_names(ids).values()
    assert len({unicodedata.normalize("NFD", name).casefold() for name in names}) == len(ids)
    for name in names:
        assert not re.search(r'[\x00-\x1f<>:"/\\|?*]|^[.-]|^(con|nul)\.', name, re.IGNORECASE)
        assert len(name.encode()) <= 255


def test_only_changed_pages_are_written_and_only_ours_are_removed(course, tmp_path):
    write_pages(tmp_path, gradebook(course, [student(id, sums()) for id in ("a", "b", "lost", "gone")]))
    feedback = tmp_path / "feedback"
    (feedback / "notes.html").write_text("the instructor's own")
    (feedback / "lost.html").unlink()
    write_pages(tmp_path, gradebook(course, [student(id, sums(feedback="News")) for id in ("a", "b", "lost")]), {"a"})
    news = {path.stem: "News" in path.read_text(encoding="utf-8") for path in feedback.iterdir()}
    assert news == {"a": True, "b": False, "lost": True, "notes": False}
    assert not (tmp_path / "disputes" / "gone.html").exists()


def test_feedback_holds_no_hidden_check_and_no_other_student(course, tmp_path):
    checked = sums(checks=[Check("test_square", "passed", "square(7777)")])
    write_pages(tmp_path, gradebook(course, [student("a", checked), student("b", sums(), name="Someone Else")]))
    feedback, record = ((tmp_path / f / "a.html").read_text(encoding="utf-8") for f in ("feedback", "disputes"))
    assert "square(7777)" in record
    assert "square(7777)" not in feedback
    assert "Someone Else" not in feedback + record


def test_a_held_grade_is_not_shown_as_a_score(course, tmp_path):
    write_pages(tmp_path, gradebook(course, [student("a", sums(2, None))]))
    assert '"total"><b>Not final yet' in (tmp_path / "feedback" / "a.html").read_text(encoding="utf-8")


def test_an_empty_class_has_a_report(course, tmp_path):
    write_pages(tmp_path, gradebook(course, []))
    assert "No one has handed this in" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_message_for_the_whole_file_is_shown_once(course):
    tasks = [task(id, 0, status="error", feedback="Line 1 lacks a colon.") for id in "abc"]
    assert result_html(total("sums", "public", tasks), course).count("lacks a colon") == 1
    assert "not your grade" in result_html(total("sums", "public", tasks), course)


def test_a_notebook_is_listed_by_cell_and_long_code_is_cut():
    notebook = Submission("a = 1\nb = 2\nc = 3\n", "w.ipynb", {"h.py": b"d = 4"}, cells=[(1, 2), (3, 5)])
    shown = re.findall(r"caption>(.*?)<.*?<code>(.*?)<", code_html(notebook), re.DOTALL)
    assert shown == [("w.ipynb, cell 2", "a = 1\nb = 2"), ("w.ipynb, cell 5", "c = 3"), ("h.py", "d = 4")]
    assert "c = 3" not in code_html(notebook, 8)
    assert "too long" in code_html(notebook, 8)


@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=5), st.booleans())
@example([(1e6, 1), (1e6 + 5000, 1 + 1e-7)], False)
def test_any_points_are_drawn_inside_the_chart(pairs, dots):
    across, up, strokes = lay_out(Chart("", [Line("", [x for x, _ in pairs], [y for _, y in pairs], dots)]))
    for axis in (across, up):
        assert 2 <= len({label for _, label in axis.marks()}) == len(axis.ticks) <= 8
    for stroke in strokes:
        assert all(0 <= float(n) <= 420 for n in re.findall(r"[^Mh ]+", stroke.path))


def test_markdown_admits_no_html_and_no_script_link():
    html = markdown_html("**bold** <b onclick=x> [a](javascript:alert(1))")
    assert "<strong>bold</strong>" in html
    assert "<b " not in html
    assert "href" not in html


def test_rounding_never_shows_all_or_nothing_wrongly():
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]
    assert [points(value) for value in (0, 10, 2.5, 2 / 3, None)] == ["0", "10", "2.5", "0.67", "–"]
