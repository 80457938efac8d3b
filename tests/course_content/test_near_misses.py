"""Wrong answers that come close to a right one, or to a known mistake, and are not in `mistakes/`."""

import pytest
from support import REPO

from grader.course.load import load_course
from grader.judge.engine import Engine, Job
from grader.submissions.submission import Submission

INCOME, VACCINATION = "income-only-model", "vaccination-coverage"
REFERENCE_MODEL = 'LogisticRegression(C=np.inf, solver="newton-cholesky")'


@pytest.fixture(scope="module")
def grade_changed():
    course = load_course(REPO)
    with Engine(course, [course.exercise(INCOME), course.exercise(VACCINATION)], jobs=1) as engine:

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
    assert [task.mistake for task in result.tasks[:2]] == ["unscaled_solver"] * 2


@pytest.mark.parametrize("threshold", [0.45, 0.55])
def test_a_threshold_near_a_half_is_not_a_half(grade_changed, threshold):
    result = grade_changed(VACCINATION, ">= 0.5)", f">= {threshold})", first_failure=True)
    assert (result.tasks[-1].id, result.tasks[-1].status) == ("compare_models", "failed")
