import pytest
from msgspec.structs import replace
from quiz_support import mark
from support import REPO

from grader.course.load import load_course
from grader.quizzes.answer_sheet import write_sheet
from grader.quizzes.key import read_key
from grader.quizzes.problems import quiz_problems
from grader.quizzes.solution import solve
from grader.quizzes.variants import ask, draw, draw_question


@pytest.fixture(scope="module")
def quizzes():
    return {exercise.id: exercise for exercise in load_course(REPO).exercises if exercise.has_answer_sheet}


def test_all_five_are_sound_and_complete(quizzes):
    assert len(quizzes) == 5
    for exercise in quizzes.values():
        assert quiz_problems(exercise) == []
        paper = draw(exercise)
        assert exercise.minutes and all(len(asked.hints) >= 3 for asked in paper.questions)
        # The last line is compressed, and zlib's builds differ in their bytes.
        stub = exercise.stub.read_text(encoding="utf-8")
        assert stub.split("\ndrawn:")[0] == write_sheet(exercise, paper).split("\ndrawn:")[0]


def test_regression_vs_classification_takes_plain_lines(quizzes):
    answers = dict.fromkeys(["units_sold", "claim_amount", "quarterly_revenue"], "regression")
    answers |= dict.fromkeys(["premium_purchase", "ticket_category", "show_offer"], "classification")
    exercise = quizzes["regression-vs-classification"]
    result = mark(exercise, answers, "ada")
    assert (result.status, result.score, result.variant, result.notes) == ("passed", 6, None, [])
    assert mark(exercise, dict.fromkeys(answers, "regression")).score == 3


def test_problem_types_draws_from_thirty_or_more(quizzes):
    assert len(quizzes["problem-types"].questions[0].questions) >= 30


@pytest.mark.parametrize(
    ("quiz", "id", "values", "figure"),
    [
        ("odds-in-words", "to_odds", {"percent": 30}, 3 / 7),
        ("odds-in-words", "to_odds", {"percent": 75}, 3),
        ("odds-in-words", "to_probability", {"wins": 1, "losses": 4}, 0.2),
        ("odds-in-words", "out_of_100", {"odds": 0.25}, 20),
        ("odds-in-words", "to_log_odds", {"p": 0.9}, 2.20),
        ("odds-in-words", "odds_ratio", {"reminded": 80, "others": 20}, 16),
        ("odds-in-words", "after_the_change", {"percent": 40, "factor": 2}, 0.571),
        ("reading-coefficients", "odds_ratio", {"b": 0.7}, 2.01),
        ("reading-coefficients", "larger_step", {"b": 0.007, "dollars": 100}, 2.01),
        ("reading-coefficients", "other_units", {"b": -8.3526}, -0.0083526),
        ("reading-coefficients", "to_probability", {"balance": 2000}, 0.5858),
        ("assumptions-and-pitfalls", "false_alarms", {"faulty": 10, "caught": 90, "mistaken": 10}, 900 / 108),
    ],
)
def test_the_keys_formulas_give_known_figures(quizzes, quiz, id, values, figure):
    question = next(question for question in quizzes[quiz].questions if question.id == id)
    asked = ask(question, replace(draw_question(question, "any"), values=values))
    assert solve(read_key(quizzes[quiz]), asked).answer == pytest.approx(figure, rel=0.002)
