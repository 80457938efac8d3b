"""Wrong answers that resemble another mistake, and must not be given its advice. The students are made up."""

import json

import pytest
from support import REPO, grader, write

ODDS, STUDENTS = "odds-conversions/odds.py", "multiple-predictors/multiple_predictors.py"
INCOME = "income-only-model/income_model.py"
ENCODES_IN_PLACE = """
def numeric(table, columns):
    table["student"] = (table["student"] == "Yes").astype(int)
    return table[columns]
"""
ZIPS_WRONGLY = """
def fit_coefficients(data):
    model = fit_default(data, FEATURES)
    return {"intercept": model.intercept_[0], **dict(zip(["student", "balance", "income"], model.coef_[0]))}
"""
AUC_OF_CLASSES = """
from sklearn.metrics import roc_auc_score

def stronger_predictor(data):
    def auc(name):
        return roc_auc_score(data["default"] == "Yes", fit_default(data, data[[name]]).predict(data[[name]]))

    return max(["balance", "income"], key=auc)
"""
SCALE = "def scale_odds(p, factor):\n    return "
# The file, what is added to its reference, the mistakes or causes that it is given, and words that would mislead.
CASES = {
    "times": (ODDS, SCALE + "odds_to_probability(p * factor)", {"probability_as_odds"}, "does not happen"),
    "plus": (ODDS, SCALE + "odds_to_probability(probability_to_odds(p) + factor)", {"adds_the_factor"}, "upside down"),
    "p_plus": (ODDS, SCALE + "odds_to_probability(p + factor)", set(), "upside down"),
    "encoded_twice": (STUDENTS, ENCODES_IN_PLACE, {"student_has_no_effect"}, "liblinear"),
    "zipped": (STUDENTS, ZIPS_WRONGLY, {"wrong_variable"}, "liblinear"),
    "auc": (INCOME, AUC_OF_CLASSES, {"classes_for_probabilities"}, "Compare log loss or AUC"),
    "hundredfold": (
        ODDS,
        "def probability_to_odds(p):\n    return 100 * p / (1 - p)",
        {"extra_step", "division_by_zero"},
        "percentage",
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("wrong-names")
    for name, (file, added, *_) in CASES.items():
        reference = (REPO / "solutions" / file).read_text("utf-8")
        write(root / "class" / name, {file: f"{reference}\n{added}\n"})
    grader("grade", root / "class", "--course", REPO, "--out", root / "out")
    return {(one["student"], one["exercise"]): one for one in json.loads((root / "out/results.json").read_bytes())}


@pytest.mark.parametrize("name", CASES)
def test_it_fails_and_is_not_misnamed(results, name):
    file, _, named, misleading = CASES[name]
    result = results[name, file.partition("/")[0]]
    said = "\n".join(task["feedback"] for task in result["tasks"])
    assert result["score"] < result["max_score"] and misleading not in said
    assert {task["mistake"] or task.get("cause") for task in result["tasks"]} - {None} == named, said
