import json

import pytest
from support import grader, tiny_course, write


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Run unconfined, inside another course, beside a folder that already has the demo's name."""
    home = write(tiny_course(tmp_path_factory.mktemp("home")), {"grader-demo/roster.csv": "mine"})
    run = grader("demo", cwd=home, env={"GRADER_NO_LANDLOCK": "1"})
    assert run.returncode == 0, run.stderr
    return home, run.stdout


@pytest.fixture(scope="module")
def results(demo):
    return json.loads((demo[0] / "grader-demo-2/graded/results.json").read_text(encoding="utf-8"))


def test_it_overwrites_nothing(demo):
    assert [path.read_text() for path in (demo[0] / "grader-demo").iterdir()] == ["mine"]


def test_it_shows_the_table_then_feedback_then_the_report_and_next_steps(demo):
    home, shown = demo
    report = (home / "grader-demo-2/graded/report.html").as_uri()
    places = [shown.index(text) for text in ("made-up", "36/36", "solver stopped early", report, "Try next")]
    assert places == sorted(places)


def test_each_student_gets_what_their_story_says(results):
    def of(student):
        return [result for result in results if result["student"] == student]

    def mistakes(student):
        return {task["mistake"] for result in of(student) for task in result["tasks"]} - {None}

    assert [result["status"] for result in of("ada") + of("ben")] == ["passed"] * 8
    assert {"inverted", "unscaled_solver"} <= mistakes("cleo")
    assert "unscaled_solver" in mistakes("dev")
    assert "not_started" in {task["status"] for result in of("eli") for task in result["tasks"]}
    assert [result["score"] for result in of("fay")] == [0] * 4
    assert [result["status"] for result in of("hana")] == ["missing"] * 4


def test_the_report_finds_the_copy_and_the_unnamed_mistake_and_nothing_else(demo):
    report = (demo[0] / "grader-demo-2/graded/report.html").read_text(encoding="utf-8")
    assert report.count('<article class="alike">') == 1
    assert "Ben Made-up (ben) beside Gus Made-up (gus)" in report
    assert 'id="unnamed"' in report


def test_a_course_without_the_core_exercises_is_refused(tmp_path):
    run = grader("demo", "--course", tiny_course(tmp_path), cwd=tmp_path)
    assert (run.returncode, "Leave out --course" in run.stderr) == (2, True)
    assert not (tmp_path / "grader-demo").exists()
