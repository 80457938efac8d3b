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
CUTS_AT_THE_SHARE = """
def holdout_accuracy(data, features, last_train_year):
    train, test = split_by_year(data, last_train_year)
    says_up = np.array(up_probabilities(train, test, features)) >= up_share(train)
    return (says_up == (test["Direction"] == "Up")).mean()
"""
LINE_UNDER_A_SIGMOID = """
def income_coefficients(data):
    slope, intercept = np.polyfit(data["income"], data["default"] == "Yes", 1)
    return intercept, slope

def default_probabilities(data, incomes):
    intercept, slope = income_coefficients(data)
    return 1 / (1 + np.exp(-intercept - slope * np.array(incomes)))
"""
AFTER_THE_FIT = """
def default_probabilities(data, incomes):
    intercept, slope = income_coefficients(data)
    z = intercept + slope * np.array(incomes) / 1000
    return np.exp(z) / (1 + np.exp(z))
"""
ZIGZAG = """
def plot_roc(actual, scores):
    plt.plot(*roc_points(actual, scores, [np.inf, *set(scores)]))
    plt.xlabel("FPR")
    plt.ylabel("TPR")
"""
TEST_FOLD_BY_LABEL = """
def cross_validated_scores(data, features, k):
    scores = []
    for fold in fold_rows(len(data), k):
        test = data.loc[fold]
        train = data.iloc[np.setdiff1d(np.arange(len(data)), fold)]
        scores.append(holdout_score(train, test, features))
    return scores
"""
FITS_THE_OTHER_WAY = """
def cutoff_shift(balances, defaulted, far_balance):
    def cutoff(x, y):
        slope, intercept = np.polyfit(y, x, 1)
        return (0.5 - intercept) / slope

    return cutoff([*balances, far_balance], [*defaulted, 1]) - cutoff(balances, defaulted)
"""
SCORES_AGAINST_RENEWING = """
def holdout_report(train, test):
    left, risks = test["renewed"] == "Yes", leaving_probabilities(train, test)
    baseline = np.mean(test["renewed"] == train["renewed"].mode()[0])
    return {"accuracy": np.mean((risks >= 0.5) == left), "baseline": baseline, "auc": roc_auc_score(left, risks)}
"""
SCALE = "def scale_odds(p, factor):\n    return "
# The file, what is added to its reference, the mistakes or causes that it is given, and words that would mislead.
CASES = {
    "times": (ODDS, SCALE + "odds_to_probability(p * factor)", {"probability_as_odds"}, "does not happen"),
    "plus": (ODDS, SCALE + "odds_to_probability(probability_to_odds(p) + factor)", {"adds_the_factor"}, "upside down"),
    "p_plus": (ODDS, SCALE + "odds_to_probability(p + factor)", set(), "upside down"),
    "exp": (ODDS, SCALE + "odds_to_probability(probability_to_odds(p) * math.exp(factor))", {"extra_step"}, "is added"),
    "back": (ODDS, SCALE + "log_odds_to_probability(probability_to_odds(p) * factor)", {"wrong_function"}, "Mend that"),
    "share": ("weekly-direction/weekly.py", CUTS_AT_THE_SHARE, {"wrong_formula"}, "class_weight"),
    "line": (INCOME, LINE_UNDER_A_SIGMOID, {"straight_line"}, "class_weight"),
    "thousands": (INCOME, AFTER_THE_FIT, {"extra_step"}, "solver"),
    "zigzag": ("roc-and-precision-recall/curves.py", ZIGZAG, set(), "changed places"),
    "loc": ("holdout-and-cross-validation/holdout.py", TEST_FOLD_BY_LABEL, {"labels_for_positions"}, "already seen"),
    "near_0": ("why-not-linear/straight_line.py", FITS_THE_OTHER_WAY, {"arguments_swapped"}, "slope first"),
    "truth": ("subscription-renewal/renewal.py", SCORES_AGAINST_RENEWING, {"wrong_label"}, "chances of renewing"),
    "encoded_twice": (STUDENTS, ENCODES_IN_PLACE, {"shared_object"}, "liblinear"),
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
