"""Answers as people type them, through `grader grade`: right ones earn the point, and no wrong one does."""

import pytest
from classroom import Classroom
from hypothesis import given
from hypothesis import strategies as st

from grader.quizzes.typed_text import plainer_wordings

QUIZ = """
    title: Typed
    file: typed.yaml
    questions:
      - {id: count, type: number, decimals: 0, prompt: "The odds are 5.5. Of 100 customers, how many use it?"}
      - {id: larger, type: number, decimals: 0, prompt: "1 in 4 default, so 25%. How many of 1,200 loans do?"}
      - {id: hours, type: number, decimals: 2, prompt: "4 people share 3 hours. How many hours does each get?"}
      - {id: factor, type: number, decimals: 2, prompt: By what factor?}
      - {id: rows, type: number, decimals: 0, prompt: How many rows?}
      - {id: rate, type: number, decimals: 0, prompt: What is the percentage of errors?}
      - {id: three, type: choice, options: [binary, multi-class, regression], prompt: Will they click?}
      - {id: amount, type: choice, options: [binary, multi-class, regression], prompt: What will it cost?}
      - {id: two, type: choice, options: [regression, classification], prompt: Will they click?}
      - {id: named, type: text, prompt: What kind of task is it?}
      - {id: curve, type: text, prompt: Which function turns log-odds into a probability?}
"""
KEY = """
    count: {answer: 84.6}
    larger: {answer: 300}
    hours: {answer: 0.75}
    factor: {answer: 1.6487}
    rows: {answer: 1200}
    rate: {answer: 20}
    three: {answer: binary}
    amount: {answer: regression}
    two: {answer: classification}
    named: {answer: binary}
    curve: {answer: [sigmoid, logistic], wrong: [{id: longer, answer: logistic function, why: The author says no.}]}
"""
# By question: right answers, then wrong ones.
ANSWERS = {
    "count": (
        ["85 out of 100", "85%", "85/100", "85 in 100", "about 85 of the 100", "85 customers out of 100", "84.6 %"],
        ["15 out of 100", "0.85", "0.85%", "85 out of 1000", "100 out of 85", "85% or 15%", "85 to 100"],
    ),
    "larger": (["300 out of 1200", "300 of 1,200 loans", "1200/4"], ["25%", "1 in 4", "300%", "300 out of 4"]),
    "hours": (["3/4", "0.75 hours"], ["3", "3 of 4"]),
    "factor": (["x1.65", "×1.65", "1.65x", "e^0.5 = 1.65"], ["x0.5", "/1.65", "1.65%", "e^0.5", "1.65 times less"]),
    "rows": (["1.2×10^3", "1.2 x 10³"], ["1.2×10^2", "1.2×10^-3", "1.2×10"]),
    "rate": (["20%", "20"], ["0.2%", "2000%"]),
    "three": (
        ["binary classification", "A binary classification problem.", "classification (binary)", "a) binary task"],
        ["classification", "multi-class classification", "non-binary classification", "not binary classification"],
    ),
    "amount": (
        ["linear regression", "regression task", "It is a regression problem, because it is an amount"],
        ["logistic regression", "binary regression", "regression classification", "regression or binary"],
    ),
    "two": (["binary classification", "multiclass classification"], ["binary", "linear regression"]),
    "named": (["binary classification"], ["binary search", "binary or multi-class classification"]),
    "curve": (["the sigmoid function"], ["inverse sigmoid", "logistic regression", "logistic function"]),
}
# Of the wrong ones, those that cannot be read and hold the right answer: a person decides.
HELD = [("amount", text) for text in ("logistic regression", "binary regression", "regression classification")]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("typed"))
    room.edit({"exercises/typed/exercise.yaml": QUIZ, "solutions/typed/key.yaml": KEY})
    lines = [(id, text) for id, (right, wrong) in ANSWERS.items() for text in right + wrong]
    room.hand_in({f"s{number}/typed.yaml": f"{id}: {text}\n" for number, (id, text) in enumerate(lines)})
    said, scores = room.grade().stdout, room.scores("typed")
    return said, {line: scores[f"s{number}"] for number, line in enumerate(lines)}


@pytest.mark.parametrize("id", ANSWERS)
def test_right_answers_earn_and_wrong_ones_do_not(graded, id):
    right, wrong = ANSWERS[id]
    expected = dict.fromkeys(right, 1) | dict.fromkeys(wrong, 0) | {text: None for one, text in HELD if one == id}
    assert {text: graded[1][id, text] for text in right + wrong} == expected


def test_the_instructor_is_told_of_answers_that_could_not_be_read(graded):
    assert "Quiz answers with no single meaning" in graded[0]


@given(st.lists(st.sampled_from(["not", "binary", "classification", "problem", "a", "or", "(", "regression"])))
def test_no_wording_drops_a_denial_or_a_hedge(words):
    for wording in plainer_wordings(" ".join(words), "Which problem is it?", or_broader=True):
        assert {"not", "or"} & set(words) <= set(wording.split())
