"""Wrong answers that come close to a right one, or to a known mistake, and are not in `mistakes/`."""

import pytest
from support import REPO

from grader.course.load import load_course
from grader.judge.engine import Engine, Job
from grader.submissions.submission import Submission

INCOME, STUDENTS, VACCINATION = "income-only-model", "multiple-predictors", "vaccination-coverage"
REFERENCE_MODEL = 'LogisticRegression(C=np.inf, solver="newton-cholesky")'


@pytest.fixture(scope="module")
def grade_changed():
    course = load_course(REPO)
    with Engine(course, [course.exercise(id) for id in (INCOME, STUDENTS, VACCINATION)], jobs=1) as engine:

        def grade(id, old, new, imports="", **options):
            exercise = course.exercise(id)
            source = exercise.reference.read_text(encoding="utf-8")
            assert old in source
            return engine.grade(Job(exercise, Submission(imports + source.replace(old, new), exercise.file), **options))

        yield grade


def test_discriminant_analysis_is_not_a_logistic_regression(grade_changed):
    imports = "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis\n"
    result = grade_changed(INCOME, REFERENCE_MODEL, "LinearDiscriminantAnalysis()", imports)
    assert [task.id for task in result.tasks if task.status == "passed"] == ["stronger_predictor"]


def test_saga_is_named_as_liblinear_is(grade_changed):
    result = grade_changed(INCOME, REFERENCE_MODEL, 'LogisticRegression(solver="saga")')
    assert [task.mistake for task in result.tasks[:3]] == ["saga", "unscaled_solver", None]
    assert "It shares `fit_default` with `income_coefficients`" in result.tasks[2].feedback
    assert result.tasks[0].advice == result.tasks[1].advice


def test_the_stand_in_for_saga_gives_its_answers(grade_changed):
    result = grade_changed(STUDENTS, REFERENCE_MODEL, 'LogisticRegression(solver="saga")')
    assert result.tasks[-1].mistake == "saga"


def test_a_column_encoded_twice_is_not_blamed_on_the_solver(grade_changed):
    copied = 'return table.assign(student=(table["student"] == "Yes").astype(int))[columns]'
    in_place = 'table["student"] = (table["student"] == "Yes").astype(int)\n    return table[columns]'
    result = grade_changed(STUDENTS, copied, in_place)
    first, *later = (task for task in result.tasks if task.status != "passed")
    assert first.cause == "shared_object"
    assert all(task.cause == first.cause or "same reason" in task.feedback for task in later)


def test_a_scaler_fitted_again_for_the_score_alone_is_named(grade_changed):
    refitted = "LogisticRegression().fit(scale(train[FEATURES]), label_high(train, cutoff))"
    new = f"{refitted}.predict(scale(test[FEATURES]))"
    old, imports = "(high_probabilities(train, test, cutoff) >= 0.5)", "from sklearn.preprocessing import scale\n"
    assert grade_changed(VACCINATION, old, new, imports).tasks[-1].mistake == "new_scaled_by_itself"


@pytest.mark.parametrize("threshold", [0.45, 0.55])
def test_a_threshold_near_a_half_is_not_a_half(grade_changed, threshold):
    result = grade_changed(VACCINATION, ">= 0.5)", f">= {threshold})", first_failure=True)
    assert (result.tasks[-1].id, result.tasks[-1].status) == ("compare_models", "failed")
