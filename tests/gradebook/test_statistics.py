import numpy as np
import pytest
from made_up_class import gradebook, graded, nothing_handed_in, student, sums, task
from msgspec.structs import replace
from support import tiny_course, write

from grader.course.load import load_course
from grader.gradebook.statistics import results_of, spread, task_figures, wrong_answers
from grader.quizzes.answer_shares import answer_shares
from grader.quizzes.marking import mark_quiz
from grader.result import total
from grader.submissions.submission import Submission

QUIZ = {
    "exercises/pets/exercise.yaml": """
        title: Pets
        file: pets.yaml
        questions:
          - {id: barks, type: choice, prompt: Which barks, options: [cat, dog, fish]}
          - {id: furry, type: choices, prompt: Which have fur, options: [cat, catfish, dog]}
          - {id: legs, type: number, prompt: Legs of a cat, decimals: 0}
          - id: pooled
            type: pool
            questions:
              - {id: swims, type: choice, prompt: Which swims, options: [cat, fish]}
    """,
    "solutions/pets/key.yaml": """
        barks: {answer: dog, wrong: {cat: A cat purrs.}}
        furry: {answer: [cat, dog]}
        legs: {answer: 4}
        swims: {answer: fish, wrong: {cat: Not if it can help it.}}
    """,
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return load_course(write(tiny_course(tmp_path_factory.mktemp("course")), QUIZ))


def class_of(course, grades):
    return gradebook(course, [student(f"s{n}", grade) for n, grade in enumerate(grades)])


def test_held_excused_and_absent_students_are_not_zeros_in_the_spread(course):
    excused = replace(sums(0, 0), excused=True, points=None)
    found = spread(class_of(course, [sums(), sums(0, 3), sums(2, 0), sums(2, None), excused, nothing_handed_in()]))
    assert (found.students, found.lowest, found.median, found.highest) == (3, 0.4, 0.6, 1)
    assert found.mean == pytest.approx(2 / 3)
    assert found.tenths == [0, 0, 0, 0, 1, 0, 1, 0, 0, 1]
    assert spread(class_of(course, [nothing_handed_in()])) is None


def test_discrimination_is_the_correlation_with_the_other_tasks(course):
    doubles, squares = [2, 2, 2, 0, 0, 1, 2], [3, 3, 0, 0, 0, 3, 1]
    grades = [*map(sums, doubles, squares), nothing_handed_in()]
    double, square = task_figures(class_of(course, grades))["sums"]
    assert (double.students, double.earned) == (7, pytest.approx(9 / 14))
    assert square.discrimination == pytest.approx(np.corrcoef(doubles, squares)[0, 1])
    assert not double.warning


@pytest.mark.parametrize("grades", [[sums()] * 9, [sums(), sums(0, 0)]], ids=["all alike", "too few"])
def test_discrimination_is_blank_where_it_would_mean_nothing(course, grades):
    assert [t.discrimination for t in task_figures(class_of(course, grades))["sums"]] == [None, None]


def test_a_task_is_doubted_if_no_one_passes_or_the_strong_fail(course):
    assert "no one" in task_figures(class_of(course, [sums(2, 0)] * 5))["sums"][1].warning
    assert "did worse" in task_figures(class_of(course, [sums(2, 0), sums(0, 3)] * 10))["sums"][1].warning


def test_wrong_answers_are_grouped_by_name_else_by_answer(course):
    twice = [task(id, 0, mistake="adds") for id in ("double", "square")]
    grades = [
        graded(total("sums", "hidden", twice)),
        sums(2, 0, mistake="adds", answer="x"),
        *[sums(2, 0, answer="x")] * 3,
        sums(2, 0, answer="alone"),
        *[sums(2, 0, answer="stub", status="not_started")] * 2,
        *[sums(2, 0)] * 2,
    ]
    (named,), (unnamed,) = wrong_answers(class_of(course, grades))
    assert ([s.id for s in named.students], named.tasks, named.out_of) == (
        ["s0", "s1"],
        ["double", "square"],
        10,
    )
    assert [s.id for s in unnamed.students] == ["s2", "s3", "s4"]


def test_quiz_answers_are_counted_by_option(course):
    sheets = [
        "barks: dog\nfurry: cat, dog\nlegs: 4\npooled: fish",
        "barks: a\nfurry: catfish\nlegs: 4.0\npooled: cat",
        "barks: Dog\nfurry: dog\nlegs: 3",
    ]
    pets = course.exercise("pets")
    book = class_of(course, [graded(mark_quiz(pets, Submission(s, "pets.yaml"), None, "hidden")) for s in sheets])
    assert {q.question.id: (q.answered, q.shares) for q in answer_shares(pets, results_of(book, pets))} == {
        "barks": (3, [("cat", 1, False), ("dog", 2, True), ("fish", 0, False)]),
        "furry": (3, [("cat", 1, True), ("catfish", 1, False), ("dog", 2, True)]),
        "legs": (3, [("4", 2, True), ("3", 1, False)]),
        "swims": (2, [("cat", 1, False), ("fish", 1, True)]),
    }
    assert [answer.example.advice for answer in wrong_answers(book)[0]] == [
        "A cat purrs.",
        "Not if it can help it.",
    ]


def test_each_mistake_in_one_answer_is_counted_for_each_student_who_made_it(tmp_path):
    quiz = """
        title: Pets
        file: pets.yaml
        questions: [{id: furry, type: choices, prompt: Which have fur, options: [cat, cod, eel]}]
    """
    key = "furry: {answer: [cat], wrong: {cod: Cod have scales., eel: Eels are smooth.}}"
    course = load_course(write(tmp_path, {"exercises/pets/exercise.yaml": quiz, "solutions/pets/key.yaml": key}))
    sheets = [Submission(f"furry: {answer}", "pets.yaml") for answer in ("cod, eel", "cod, eel", "eel")]
    results = [mark_quiz(course.exercise("pets"), sheet, "s", "hidden") for sheet in sheets]
    named, _ = wrong_answers(class_of(course, map(graded, results)))
    assert [(one.example.advice, len(one.students)) for one in named] == [
        ("Eels are smooth.", 3),
        ("Cod have scales.", 2),
    ]


def test_one_syntax_error_is_one_thing_to_reteach(course):
    tasks = [task(id, 0, status="error", feedback="Line 1: invalid syntax", answer=id) for id in ("double", "square")]
    _, unnamed = wrong_answers(class_of(course, [graded(total("sums", "hidden", tasks))] * 2))
    assert [(one.tasks, len(one.students)) for one in unnamed] == [(["double", "square"], 2)]
