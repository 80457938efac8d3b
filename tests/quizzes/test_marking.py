import pytest
from quiz_support import DRAWN, DRAWN_KEY, KEY, QUESTIONS, RIGHT, mark, quiz, task

from grader.quizzes.answer_sheet import write_sheet
from grader.quizzes.marking import mark_quiz
from grader.quizzes.solution import right_answers, solution_markdown
from grader.quizzes.variants import draw
from grader.submissions.submission import Submission


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    return quiz(tmp_path_factory.mktemp("sampler"))


def marked(exercise, id, answer):
    return task(mark(exercise, {id: answer}), id)


def each(answers):
    return [(id, answer) for id, texts in answers.items() for answer in texts]


@pytest.mark.parametrize(
    ("id", "answer"),
    each(
        {
            "kind": [
                *(
                    "REGRESSION",
                    "Regression.",
                    "regres\u200bsion",
                    "`regression`",
                    "[regression]",
                    "R",
                    "reg",
                ),
                *("b", "B)", "(b)", "b) regression", "b regression", "regresion", "a regression problem"),
                *(
                    "regression, because it is an amount",
                    "Regression (a price)",
                    "regression (not classification)",
                    "**regression**",
                    '"regression',
                ),
            ],
            "primes": ["c,a", "A and C", "ac", "a c", "[a, c]", "two; five", "a) two, c) five", "two five"],
            "odds": ["3/7", "3:7", "3 to 7", ".43", "0,43", "0.4286", "0.434"],
            "curve": ["Sigmoid", "the sigmoid", "logistic-curve", "Logistic  Curve."],
            "capitals": [
                *("1d 2a 3c", "1d2a3c", "3=c; 1=d; 2=a", "1: D, 2: A, 3: C", "d, a, c", "dac", "d1, a2, c3"),
                *("France -> Paris, Peru -> Lima, Kenya -> Nairobi", "1 - d, 2 - a, 3 - c", "1) d 2) a 3) c"),
            ],
            "sizes": ["cab", "c < a < b", "c -> a -> b", "ant, dog, whale", "C-A-B", "c then a then b"],
        }
    ),
)
def test_a_right_answer_earns_full_marks_however_it_is_typed(exercise, id, answer):
    result = marked(exercise, id, answer)
    assert (result.status, result.score) == ("passed", result.max_score), result.feedback


@pytest.mark.parametrize(
    ("id", "answer"),
    each(
        {
            "kind": [
                *("not regression", "regression or classification", "regression/classification", "a, b"),
                *("b) classification", "regression (or classification)", "progression", "yes", "2", "."),
            ],
            "primes": ["a, z", "all", "not b"],
            "capitals": ["1-d, 1-a, 2-a, 3-c", "d, a", "1-z"],
            "sizes": ["c, a", "c, a, b, a", "c, c, c"],
            "odds": ["0.43 or 2.33", "dunno"],
        }
    ),
)
def test_a_hedged_or_unreadable_answer_earns_nothing_and_says_so(exercise, id, answer):
    result = marked(exercise, id, answer)
    assert (result.status, result.score) == ("error", 0)
    assert "sampler.yaml, line 1" in result.feedback and "cannot be read" in result.advice


@pytest.mark.parametrize(
    ("id", "answer", "score", "mistake", "words"),
    [
        (
            "kind",
            "C",
            0,
            "classification",
            'Prices are not groups.\nYou answered "classification". The answer is b)',
        ),
        ("primes", "a", 1, None, "1 of the 2 right options, and none"),
        ("primes", "a, c, e", 4 / 3, "nine", "Nine is a square."),
        ("primes", "a, b, c, d, e", 0, "four", "Six is even."),
        ("primes", "b", 0, "four", "c) five"),
        ("odds", "7:3", 0, "inverted", "Those are the odds against."),
        ("odds", "0.42", 0, None, "That is close"),
        ("odds", "0.44", 0, None, "The answer is 0.43."),
        ("odds", "-0.43", 0, None, "sign"),
        ("odds", "42.86", 0, None, "100 times too large"),
        ("curve", "Logit", 0, "inverse", "That is its inverse."),
        ("curve", "not sigmoid", 0, None, "The answer is sigmoid."),
        ("capitals", "1-d, 2-b, 3-c", 2, "Peru", "2 of 3 pairs"),
        ("capitals", "1-d", 1, None, "1 of 3 pairs"),
        ("sizes", "a, c, b", 0, "ant", "Insects are tiny."),
    ],
)
def test_a_wrong_answer_gets_its_share_and_its_explanation(exercise, id, answer, score, mistake, words):
    result = marked(exercise, id, answer)
    assert (result.status, result.score, result.mistake) == ("failed", pytest.approx(score), mistake)
    assert words in result.feedback and result.feedback.startswith(result.advice)


@pytest.mark.parametrize(
    ("precision", "key", "right", "wrong"),
    [
        ("decimals: 2", "1 / 8", ["0.12", "0.13", "0.125"], ["0.11", "0.14"]),
        ("decimals: 2", "-2.675", ["-2.67", "-2.68"], ["-2.69", "2.68"]),
        ("decimals: 0", "20", ["20", "20.4"], ["19", "21"]),
        ("tolerance: 0.1", "0.3", ["0.2", "0.4"], ["0.19", "0.41"]),
        ("tolerance: 0", "0.1 + 0.2", ["0.3"], ["0.300001"]),
        ("tolerance: 0", "10 ** 12", ["1000000000000"], ["1000000000001"]),
    ],
)
def test_the_stated_precision_is_what_counts(tmp_path, precision, key, right, wrong):
    exercise = quiz(tmp_path, QUESTIONS.replace("decimals: 2", precision), KEY.replace("3 / 7", key))
    assert [marked(exercise, "odds", text).score for text in right + wrong] == [1] * len(right) + [0] * len(wrong)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("__init__", "init"),
        ("*args", "args"),
        ("n!", "n"),
        ("p-q", "pq"),
        ("-1", "1"),
        ("f'", "f"),
        ("null", "nil"),
    ],
)
def test_signs_in_a_text_count(tmp_path, right, wrong):
    exercise = quiz(tmp_path, key=KEY.replace("[sigmoid, logistic curve]", f'"{right}"'))
    assert [marked(exercise, "curve", text).score for text in (right, wrong)] == [1, 0]


def test_options_that_differ_in_little_are_kept_apart(tmp_path):
    options = ["C", "c", "-1", "1", "f(x)", "f[x]", "x y", "x_y", "(1, 2)", "[1, 2]", "# one", "a"]
    questions = QUESTIONS.replace("[classification, regression]", str([*options, "classification", "regression"]))
    exercise = quiz(tmp_path, questions)
    paper = draw(exercise)
    for option in paper.questions[0].options:
        assert task(mark(exercise, write_sheet(exercise, paper, {"kind": option.text})), "kind").answer == option.text
        assert marked(exercise, "kind", option.label).answer == option.text


@pytest.mark.parametrize("sheet", ["", "# nothing\n", "kind:\nessay:\nodds: ?\n"])
def test_a_blank_sheet_is_not_started(exercise, sheet):
    result = mark(exercise, sheet)
    assert (result.status, result.score, result.max_score) == ("not_started", 0, 11)


def test_a_blank_in_a_notebook_points_to_the_quizs_cell(exercise):
    result = mark_quiz(exercise, Submission("", "sampler.ipynb"), None, "hidden")
    assert "Run the quiz's cell in sampler.ipynb" in result.tasks[0].feedback


def test_a_written_answer_waits_and_only_a_self_learner_sees_the_model(exercise):
    alone, in_class = (mark(exercise, RIGHT | {"essay": "Just so."}, student) for student in (None, "ada"))
    assert (alone.status, alone.score, alone.verdict) == ("not_graded", None, "passed")
    essay = task(in_class, "essay")
    assert (essay.waiting, essay.score, essay.answer) == (True, None, "Just so.")
    assert "the model says so" in task(alone, "essay").feedback and "says so" not in essay.feedback


def test_an_open_quiz_shows_nothing_of_its_marks(exercise):
    assert mark(exercise, {"odds": "2.33"}, "ada").while_open(exercise.runs_code, ()) is None


def test_the_answer_as_read_is_the_same_across_shuffles(tmp_path):
    exercise = quiz(tmp_path, DRAWN, DRAWN_KEY)
    for variant in "abcde":
        paper = draw(exercise, variant)
        label = next(option.label for option in paper.questions[1].options if option.text == "cat")
        result = mark(exercise, write_sheet(exercise, paper, {"largest": label, "first": "pink"}))
        assert task(result, "largest").answer == "cat"
        assert task(result, "first").answer == f"{paper.questions[2].question.id}: pink"


def test_a_handout_says_only_what_can_be_read(tmp_path):
    result = mark(quiz(tmp_path, key=None), {"kind": "classification", "odds": "lots"})
    assert (result.suite, result.score) == ("public", None)
    assert [task.status for task in result.tasks[:3]] == ["not_graded", "not_started", "error"]
    assert result.tasks[0].feedback == 'Read as "classification".'
    assert "not the grade" in result.notes[0]


@pytest.mark.parametrize("key", ["", "kind: [", KEY.replace("answer: regression", "answer: other")])
def test_a_broken_key_is_never_a_zero(tmp_path, key):
    result = mark(quiz(tmp_path, key=key), RIGHT)
    assert (result.status, result.score, result.max_score) == ("not_graded", None, 11)
    assert "key.yaml" in result.tasks[0].feedback


def test_a_broken_formula_costs_no_other_question(tmp_path):
    result = mark(quiz(tmp_path, key=KEY.replace("3 / 7", "3 / 0")), RIGHT)
    assert [task.status for task in result.tasks[1:4]] == ["passed", "not_graded", "passed"]


def test_the_solution_gives_every_answer(exercise):
    paper = draw(exercise)
    assert right_answers(exercise, paper)["capitals"] == RIGHT["capitals"]
    text = solution_markdown(exercise, paper)
    assert "The answer is 0.43." in text and "Peru: a) Lima" in text and "the model says so" in text
