"""An unpenalised statsmodels fit, scikit-learn's metrics, and its ready-made plot."""

import statsmodels.api as sm
from sklearn.metrics import RocCurveDisplay, precision_score, recall_score


def malignant_probabilities(train, new, features):
    fit = sm.GLM(train["target"], sm.add_constant(train[features]), family=sm.families.Binomial()).fit()
    return 1 - fit.predict(sm.add_constant(new[features]))


def precision_recall_points(actual, scores, thresholds):
    return [[metric(actual, scores >= t) for t in thresholds] for metric in (precision_score, recall_score)]


def plot_roc(actual, scores):
    return RocCurveDisplay.from_predictions(actual, scores, plot_chance_level=True).ax_
