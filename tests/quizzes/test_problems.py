import re

import pytest
from quiz_support import DRAWN, DRAWN_KEY, KEY, QUESTIONS, quiz
from support import REPO, write

from grader.course.load import load_course
from grader.quizzes.answer_sheet import write_sheet
from grader.quizzes.problems import quiz_problems
from grader.quizzes.variants import draw

FIXED, VARIED = (QUESTIONS, KEY), (DRAWN, DRAWN_KEY)


@pytest.mark.parametrize("files", [FIXED, VARIED])
def test_a_sound_quiz_has_no_problems(tmp_path, files):
    exercise = quiz(tmp_path, *files)
    exercise.stub.write_text(write_sheet(exercise, draw(exercise)), encoding="utf-8")
    assert quiz_problems(exercise) == []


@pytest.mark.parametrize(
    ("files", "old", "new", "message"),
    [
        (FIXED, ", six: Six is even.", "", "key.yaml, line 5.*no explanation.*'six'"),
        (FIXED, "answer: [two, five]", "answer: [two, four, five, six, nine]", "ticking everything"),
        (FIXED, "answer: regression", "answer: [regression, classification]", "2 options are right"),
        (FIXED, "answer: logit", "answer: Sigmoid", "the mistake 'inverse' gets full marks"),
        (FIXED, "3 / 7", "3 / 7000", "rounds to 0"),
        (FIXED, "[dog, whale, ant]", "[ant, dog, whale]", "in the order of the answer"),
        (FIXED, "[Lima, Oslo, Nairobi, Paris]", "[Paris, Lima, Nairobi, Oslo]", "in the order of the answer"),
        (FIXED, "id: curve", "id: Odds", "the same, or nearly"),
        (VARIED, "answer: n / 2", "answer: n + 57", "no single right answer.*'halved'.*n = 57"),
        (VARIED, "answer: 2 * n", "answer: 2 * n * (n - 83) / (n - 83)", "key.yaml, line 1.*n = 83"),
        (VARIED, "twice {{ n }}", "twice {{ m }}", "exercise.yaml, line 4.*'m' is not one"),
        (
            VARIED,
            "id: second}",
            "id: second}\n  - {<<: *slot, id: c}\n  - {<<: *slot, id: d}",
            "all of this pool",
        ),
    ],
)
def test_each_kind_of_unfairness_is_found(tmp_path, files, old, new, message):
    [problem] = quiz_problems(quiz(tmp_path, *(text.replace(old, new) for text in files)))
    assert re.search(message, problem), problem


@pytest.mark.parametrize(
    ("options", "answer", "message"),
    [
        ("{up: Up, down: Down}", "{up: b > 0, down: b < 0}", "0 options are right for b = 0"),
        ('{up: "{{ b }}", down: "{{ -b }}"}', "up", "two options both read '0' for b = 0"),
    ],
)
def test_a_variant_with_no_single_right_option(tmp_path, options, answer, message):
    question = f"{{id: q, type: choice, prompt: P, values: {{b: {{from: -9, to: 9}}}}, options: {options}}}"
    key = f"q: {{answer: {answer}, wrong: {{up: Not up., down: Not down.}}}}"
    [problem] = quiz_problems(quiz(tmp_path, f"{{title: T, file: t.yaml, questions: [{question}]}}", key))
    assert message in problem


def test_right_options_that_always_come_first_give_the_key_away(tmp_path):
    questions = ", ".join(f"{{id: q{n}, type: choice, prompt: P, options: [up, down]}}" for n in range(4))
    key = "".join(f"q{n}: {{answer: up, wrong: {{down: Not down.}}}}\n" for n in range(4))
    [problem] = quiz_problems(quiz(tmp_path, f"{{title: T, file: t.yaml, questions: [{questions}]}}", key))
    assert "always listed first" in problem


@pytest.mark.parametrize(("stub", "message"), [("kind: b\n", "must be blank"), ("kind:\n", "as they are now")])
def test_a_stub_that_is_filled_in_or_out_of_date(tmp_path, stub, message):
    exercise = quiz(tmp_path)
    exercise.stub.write_text(stub, encoding="utf-8")
    [problem] = quiz_problems(exercise)
    assert message in problem


def test_the_examples_in_the_manual_are_sound(tmp_path):
    manual = (REPO / "docs/quizzes.md").read_text(encoding="utf-8")
    course = load_course(write(tmp_path, dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", manual, re.DOTALL))))
    assert [quiz_problems(exercise) for exercise in course.exercises] == [[], []]
