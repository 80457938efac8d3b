"""A split in pandas, and a statsmodels formula."""

import statsmodels.formula.api as smf


def split_customers(data, test_share, seed):
    test = data.sample(frac=test_share, random_state=seed)
    return data.drop(test.index).reset_index(drop=True), test.reset_index(drop=True)


def holdout_score(train, test, features):
    train = train.assign(defaulted=(train["default"] == "Yes").astype(int))
    fit = smf.logit("defaulted ~ " + " + ".join(features), train).fit(disp=False)
    return ((fit.predict(test) >= 0.5) == (test["default"] == "Yes")).mean()
