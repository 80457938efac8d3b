import pytest
from quiz_support import DRAWN, DRAWN_KEY, KEY, QUESTIONS, quiz

from grader.errors import UserError
from grader.quizzes.key import read_key


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    decimals: 2\n", "", r"line 15 \(questions\[3\]\): state the precision"),
        ("decimals: 2", "decimal: 2", "line 18.*Did you mean 'decimals'"),
        ("type: text", "type: txt", "line 21.*'txt'"),
        ("[dog, whale, ant]", "[dog, dog]", "the option 'dog' appears twice"),
        ("[classification, regression]", "[yes, no]", "line 8.*in quotes"),
        ("id: curve", "id: variant", "answer sheets use the id"),
        ("id: curve", "id: the curve", "letters, digits"),
    ],
)
def test_a_faulty_question_is_placed_and_explained(tmp_path, old, new, message):
    with pytest.raises(UserError, match=message):
        quiz(tmp_path, QUESTIONS.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("from: 10, to: 99", "from: 0.1, to: 0.5", "line 7.*smaller `step`"),
        ("id: red,", "id: red, points: 5,", "Set `points` on the pool only"),
    ],
)
def test_a_faulty_range_or_pool(tmp_path, old, new, message):
    with pytest.raises(UserError, match=message):
        quiz(tmp_path, DRAWN.replace(old, new), DRAWN_KEY)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("answer: regression", "answer: regresion", "key.yaml, line 2.*Did you mean 'regression'"),
        ("curve:", "curves:", "line 12.*Did you mean 'curve'"),
        ("essay:\n  answer: Because the model says so.\n", "", "'essay' is missing"),
        ("[ant, dog, whale]", "[ant, dog]", "line 20.*every option once"),
        (", Kenya: Nairobi", "", "line 17.*every item"),
    ],
)
def test_a_faulty_key_is_placed_and_explained(tmp_path, old, new, message):
    exercise = quiz(tmp_path, key=KEY.replace(old, new))
    with pytest.raises(UserError, match=message):
        read_key(exercise)
