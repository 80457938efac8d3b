import shutil

import pytest
from support import grader, tiny_course

from grader.authoring.scaffold import from_bundled, from_template
from grader.course.load import load_course
from grader.errors import UserError


def test_new_exercises_quizzes_and_copies_verify_from_an_empty_folder(tmp_path):
    assert grader("new", "first-steps", cwd=tmp_path).returncode == 0
    assert grader("new", "recap", "--quiz", cwd=tmp_path / "exercises").returncode == 0
    copied = grader("new", "my-odds", "--from", "odds-conversions", "--course", tmp_path)
    assert "answers are public" in copied.stdout
    from_bundled(tmp_path, "my-quiz", "regression-vs-classification")
    # Each of these names would hide a module, or be no module's.
    for id in ("statistics", "1st", "class", "test-scores", "t-test", "pytest"):
        from_template(tmp_path, id, "code")
    run = grader("verify", cwd=tmp_path)
    assert run.returncode == 0, run.stdout
    assert "10 of 10 exercises verified" in run.stdout


def test_a_copy_brings_its_data_and_keeps_the_authors_own_files(tmp_path):
    tiny_course(tmp_path)
    (tmp_path / "exercises/course_data.py").write_text("MINE = 1\n")
    _, notes = from_bundled(tmp_path, "market", "weekly-direction")
    assert (tmp_path / "exercises/data/Weekly.csv").is_file()
    assert (tmp_path / "exercises/course_data.py").read_text() == "MINE = 1\n"
    assert "Kept your exercises/course_data.py" in notes[0]
    assert "sklearn" in load_course(tmp_path).packages


@pytest.mark.parametrize("id", ["sums", "SUMS", "../out", "two words", "", ".hidden"])
def test_a_taken_or_impossible_id_changes_nothing(tmp_path, id):
    before = sorted(tiny_course(tmp_path / "course").parent.rglob("*"))
    with pytest.raises(UserError, match="exists already|cannot be an id"):
        from_template(tmp_path / "course", id, "code")
    assert sorted(tmp_path.rglob("*")) == before


def test_a_handout_is_not_turned_into_a_course(tmp_path):
    shutil.rmtree(tiny_course(tmp_path) / "solutions")
    with pytest.raises(UserError, match="student's copy"):
        from_template(tmp_path, "more", "code")
