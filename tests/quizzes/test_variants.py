from collections import Counter

import pytest
from quiz_support import DRAWN, DRAWN_KEY, quiz

from grader.errors import UserError
from grader.quizzes.variants import draw, redraw


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    return quiz(tmp_path_factory.mktemp("drawn"), DRAWN, DRAWN_KEY)


def test_a_variant_is_the_same_in_every_release(exercise):
    # If this fails, sheets that hold only a variant would be marked against other questions.
    double, largest, first, second = draw(exercise, "s001").questions
    assert double.prompt == "What is twice 93?"
    assert [option.text for option in largest.options] == ["whale", "ant", "dog", "cat"]
    assert (first.question.id, second.question.id) == ("red", "green")


def test_an_id_gives_one_variant_however_it_is_typed(exercise):
    assert draw(exercise, " S001\u200b") == draw(exercise, "s001")
    assert draw(exercise, "007").variant == "007"


def test_draws_are_spread_evenly_and_never_repeat_a_question(exercise):
    papers = [draw(exercise, f"s{number}").questions for number in range(300)]
    assert all(paper[2].question != paper[3].question for paper in papers)
    assert min(Counter(paper[2].question.id for paper in papers).values()) > 75
    assert min(Counter(paper[1].options[0].id for paper in papers).values()) > 50
    numbers = {paper[0].draw.values["n"] for paper in papers}
    assert len(numbers) > 80 and numbers <= set(range(10, 100))


def test_a_quiz_with_nothing_to_draw_has_no_variant(tmp_path):
    assert draw(quiz(tmp_path), "s001").variant is None


def test_where_rules_values_out(tmp_path):
    exercise = quiz(tmp_path, DRAWN.replace("decimals: 0", "decimals: 0\n    where: n % 10 == 3"))
    assert {draw(exercise, str(n)).questions[0].draw.values["n"] % 10 for n in range(20)} == {3}
    exercise = quiz(tmp_path, DRAWN.replace("decimals: 0", "decimals: 0\n    where: n > 100"))
    with pytest.raises(UserError, match="line 4.*none of 1,000 draws"):
        draw(exercise)


def test_a_redraw_gives_new_numbers_and_an_unused_question(exercise):
    paper = draw(exercise)
    assert redraw(exercise, paper, "double").prompt != paper.questions[0].prompt
    assert redraw(exercise, paper, "first").question not in [asked.question for asked in paper.questions]
