"""Formulas, which encode `student` by themselves and answer with Series."""

import numpy as np
import statsmodels.formula.api as smf

EVERYTHING = "balance + income + student"


def logit(data, terms):
    return smf.logit(f"y ~ {terms}", data.assign(y=(data["default"] == "Yes").astype(int))).fit(disp=False)


def fit_coefficients(data):
    return logit(data, EVERYTHING).params.rename({"Intercept": "intercept", "student[T.Yes]": "student"})


def student_odds_ratios(data):
    return np.exp([logit(data, terms).params["student[T.Yes]"] for terms in ["student", EVERYTHING]])


def compare_models(data, customers):
    return [logit(data, terms).predict(customers) for terms in ["balance", EVERYTHING]]
