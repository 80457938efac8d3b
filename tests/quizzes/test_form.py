"""A quiz's form and its sheet say the same."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from quiz_support import mark, quiz, task

from grader.course.load import BUNDLED, load_course
from grader.markdown import markdown_html
from grader.quizzes.answer_sheet import write_sheet
from grader.quizzes.form import PREFIX, QuizForm
from grader.quizzes.solution import right_answers
from grader.quizzes.variants import draw


@pytest.fixture(scope="module")
def sampler(tmp_path_factory):
    return quiz(tmp_path_factory.mktemp("quiz"))


def test_the_right_answers_of_every_bundled_quiz_keep_their_marks_through_the_form():
    for exercise in (one for one in load_course(BUNDLED).exercises if one.has_answer_sheet):
        for student in ("ada", "007", "Bo"):
            paper, shown, posted = draw(exercise, student), *(QuizForm(exercise, student) for _ in range(2))
            shown.fill_from_sheet(write_sheet(exercise, paper, right_answers(exercise, paper)))
            posted.fill_from_post((PREFIX + id, one) for id, values in shown.fields.items() for one in values)
            tasks = mark(exercise, posted.sheet(), student).tasks
            assert all(one.status == "passed" or one.waiting for one in tasks), exercise.id


@given(st.text(), st.text() | st.sampled_from(["x\nkind: classification", "a\n\n  b\n# c\nodds: 1"]))
def test_no_typed_text_can_touch_another_answer(sampler, short, essay):
    form = QuizForm(sampler, "ada")
    typed = {"kind": "b", "curve": short, "essay": essay, "sizes": "c, a, b"}
    form.fill_from_post((PREFIX + id, text) for id, text in typed.items())
    result = mark(sampler, form.sheet(), "ada")
    statuses = [task(result, id).status for id in ("kind", "sizes", "odds")]
    assert statuses == ["passed", "passed", "not_started"]


def test_prompts_show_formulas_and_keep_money_and_markup_as_text():
    assert "<mfrac>" in markdown_html(r"The odds are $\frac{p}{1-p}$.", formulas=True)
    assert "<math" not in markdown_html("It costs $5 or $10, and ${{ n }} or $ 3.", formulas=True)
    assert "<script" not in markdown_html(r"<script>x</script> $\text{<script>}$ $$\frac{<script>$$", formulas=True)
