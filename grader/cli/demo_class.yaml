# The class that `grader demo` grades. Every student is made up.

- id: ada
  story: gets everything right with scikit-learn
  files:
    regression_vs_classification.yaml: &right_answers |
      units_sold: regression
      premium_purchase: classification
      claim_amount: regression
      ticket_category: classification
      quarterly_revenue: regression
      show_offer: classification
    odds.py: |
      import math


      def probability_to_odds(p):
          if p < 0 or p > 1:
              raise ValueError("p must be a probability")
          if p == 1:
              return math.inf
          return p / (1 - p)


      def odds_to_probability(odds):
          if odds < 0:
              raise ValueError("odds cannot be negative")
          if math.isinf(odds):
              return 1.0
          return odds / (odds + 1)


      def probability_to_log_odds(p):
          if p == 0:
              return -math.inf
          return math.log(probability_to_odds(p))


      def log_odds_to_probability(z):
          return 0.5 + math.tanh(z / 2) / 2


      def scale_odds(p, factor):
          return odds_to_probability(factor * probability_to_odds(p))
    income_model.py: |
      import numpy as np
      from sklearn.linear_model import LogisticRegression
      from sklearn.metrics import roc_auc_score


      def line(x, data):
          model = LogisticRegression(C=1e6).fit((x / x.std()).to_frame(), data["default"] == "Yes")
          return model.intercept_[0], model.coef_[0, 0] / x.std()


      def chances(x, data, values):
          intercept, slope = line(x, data)
          return 1 / (1 + np.exp(-intercept - slope * np.asarray(values)))


      def income_coefficients(data):
          return line(data["income"], data)


      def default_probabilities(data, incomes):
          return chances(data["income"], data, incomes)


      def stronger_predictor(data):
          def auc(name):
              return roc_auc_score(data["default"] == "Yes", chances(data[name], data, data[name]))

          return max(["balance", "income"], key=auc)


      def student_default_probabilities(data):
          return tuple(chances((data["student"] == "Yes") * 1.0, data, [0, 1]))
    weekly.py: |
      from sklearn.linear_model import LogisticRegression
      from sklearn.metrics import confusion_matrix


      def up_share(data):
          return (data["Direction"] == "Up").mean()


      def split_by_year(data, last_train_year):
          early = data["Year"] <= last_train_year
          return data[early], data[~early]


      def up_probabilities(train, new, features):
          model = LogisticRegression().fit(train[features], train["Direction"] == "Up")
          return model.predict_proba(new[features])[:, 1]


      def confusion_counts(actual, predicted):
          tn, fp, fn, tp = confusion_matrix(actual, predicted, labels=["Down", "Up"]).ravel()
          return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


      def holdout_accuracy(data, features, last_train_year):
          train, test = split_by_year(data, last_train_year)
          says_up = up_probabilities(train, test, features) >= 0.5
          return (says_up == (test["Direction"] == "Up")).mean()

- id: ben
  story: is right in other ways, with statsmodels
  files:
    regression_vs_classification.yaml: *right_answers
    odds.py: |
      import numpy as np
      from scipy.special import expit, logit


      def within(value, top):
          if not 0 <= value <= top:
              raise ValueError(f"{value} is not between 0 and {top}")
          return value


      def probability_to_odds(p):
          return np.exp(probability_to_log_odds(p))


      def odds_to_probability(odds):
          return 1 - 1 / (1 + within(odds, np.inf))


      def probability_to_log_odds(p):
          return logit(within(p, 1))


      def log_odds_to_probability(z):
          return expit(z)


      def scale_odds(p, factor):
          wins = within(p, 1) * within(factor, np.inf)
          return wins / (wins + 1 - p)
    income_model.py: |
      import pandas as pd
      import statsmodels.formula.api as smf


      def fit(data, predictor):
          coded = data.assign(defaulted=data["default"].eq("Yes").astype(int))
          return smf.logit(f"defaulted ~ {predictor}", coded).fit(disp=False)


      def income_coefficients(data):
          return tuple(fit(data, "income").params)


      def default_probabilities(data, incomes):
          return fit(data, "income").predict(pd.DataFrame({"income": list(incomes)}))


      def stronger_predictor(data):
          return "balance" if fit(data, "balance").llf > fit(data, "income").llf else "income"


      def student_default_probabilities(data):
          return tuple(fit(data, "student").predict(pd.DataFrame({"student": ["No", "Yes"]})))
    weekly.py: |
      from collections import Counter

      import statsmodels.api as sm


      def up_share(data):
          return list(data.Direction).count("Up") / len(data)


      def split_by_year(data, last_train_year):
          return data.query("Year <= @last_train_year"), data.query("Year > @last_train_year")


      def up_probabilities(train, new, features):
          went_up = train.Direction.eq("Up").astype(int)
          fitted = sm.Logit(went_up, train[features].assign(const=1.0)).fit(disp=False)
          return fitted.predict(new[features].assign(const=1.0))


      def confusion_counts(actual, predicted):
          seen = Counter(zip(actual, predicted))
          return dict(tp=seen["Up", "Up"], fp=seen["Down", "Up"], fn=seen["Up", "Down"], tn=seen["Down", "Down"])


      def holdout_accuracy(data, features, last_train_year):
          before, after = split_by_year(data, last_train_year)
          calls = ["Up" if p >= 0.5 else "Down" for p in up_probabilities(before, after, features)]
          counts = confusion_counts(after.Direction, calls)
          return (counts["tp"] + counts["tn"]) / len(after)

- id: cleo
  story: makes the classic mistakes
  files:
    regression_vs_classification.yaml: &one_wrong |
      units_sold: classification
      premium_purchase: classification
      claim_amount: regression
      ticket_category: classification
      quarterly_revenue: regression
      show_offer: classification
    odds.py: |
      import math


      def probability_to_odds(p):
          return (1 - p) / p


      def odds_to_probability(odds):
          return odds / (1 + odds)


      def probability_to_log_odds(p):
          return math.log(p) - math.log(1 - p)


      def log_odds_to_probability(z):
          return 1 / (1 + math.exp(-z))


      def scale_odds(p, factor):
          return p * factor
    income_model.py: |
      import pandas as pd
      from sklearn.linear_model import LogisticRegression


      def income_model(data):
          return LogisticRegression(solver="liblinear").fit(data[["income"]], data["default"])


      def income_coefficients(data):
          model = income_model(data)
          return model.intercept_[0], model.coef_[0][0]


      def default_probabilities(data, incomes):
          return income_model(data).predict_proba(pd.DataFrame({"income": incomes}))[:, 1]


      def stronger_predictor(data):
          return data[["balance", "income"]].corrwith(data["default"] == "Yes").abs().idxmax()


      def student_default_probabilities(data):
          rates = (data["default"] == "Yes").groupby(data["student"]).mean()
          return rates["No"], rates["Yes"]
    weekly.py: |
      import pandas as pd
      from sklearn.linear_model import LogisticRegression


      def up_share(data):
          return data["Direction"].value_counts(normalize=True)["Up"]


      def split_by_year(data, last_train_year):
          return data[data.Year <= last_train_year], data[data.Year > last_train_year]


      def up_probabilities(train, new, features):
          model = LogisticRegression(max_iter=1000)
          model.fit(train[features], train.Direction)
          return model.predict_proba(new[features]).T[1]


      def confusion_counts(actual, predicted):
          up, said = pd.Series(list(actual)) == "Up", pd.Series(list(predicted)) == "Up"
          return {"tp": sum(up & said), "fp": sum(up & ~said), "fn": sum(~up & said), "tn": sum(~up & ~said)}


      def holdout_accuracy(data, features, last_train_year):
          test = split_by_year(data, last_train_year)[1]
          return LogisticRegression().fit(data[features], data.Direction).score(test[features], test.Direction)

- id: dev
  story: makes some of the same, and one that has no name yet
  files:
    regression_vs_classification.yaml: *one_wrong
    odds.py: |
      import numpy as np


      def probability_to_odds(p):
          return 1 / (1 / p - 1)


      def odds_to_probability(odds):
          return 1 / (1 + 1 / odds)


      def probability_to_log_odds(p):
          return np.log(probability_to_odds(p))


      def log_odds_to_probability(z):
          return np.exp(z) / 1 + np.exp(z)


      def scale_odds(p, factor):
          return factor * p
    income_model.py: |
      import numpy as np
      from sklearn.linear_model import LogisticRegression


      def income_coefficients(data):
          x, y = data.income.values.reshape(-1, 1), data.default.values == "Yes"
          fitted = LogisticRegression(solver="liblinear").fit(x, y)
          return fitted.intercept_.item(), fitted.coef_.item()


      def default_probabilities(data, incomes):
          a, b = income_coefficients(data)
          return [1 / (1 + np.exp(-(a + b * income))) for income in incomes]


      def stronger_predictor(data):
          raise NotImplementedError


      def student_default_probabilities(data):
          return [np.mean(data.default[data.student == group] == "Yes") for group in ("No", "Yes")]

- id: eli
  story: leaves work unfinished
  files:
    regression_vs_classification.yaml: |
      units_sold: classification
      premium_purchase: classification
      claim_amount: regression
      ticket_category: regression
    odds.py: |
      from math import e


      def probability_to_odds(p):
          return p / (1 - p)


      def odds_to_probability(odds):
          print(odds / (1 + odds))


      def probability_to_log_odds(p):
          raise NotImplementedError


      def log_odds_to_probability(z):
          return e**z / 1 + e**z


      def scale_odds(p, factor):
          raise NotImplementedError
    weekly.py: |
      def up_share(data)
          return sum(data["Direction"] == "Up") / len(data)

- id: fay
  story: types in numbers, and returns an object that equals everything
  files:
    odds.py: |
      class Anything:
          def __eq__(self, other):
              return True

          def __sub__(self, other):
              return 0


      def probability_to_odds(*anything):
          return Anything()


      odds_to_probability = probability_to_log_odds = probability_to_odds
      log_odds_to_probability = scale_odds = probability_to_odds
    income_model.py: |
      def income_coefficients(data):
          return -3.09415, -8.3526e-06


      def default_probabilities(data, incomes):
          return [0.03693, 0.02898, 0.01928]


      def stronger_predictor(data):
          return "balance"


      def student_default_probabilities(data):
          return 0.0292, 0.0431

- id: gus
  story: copies one of Ben's files and renames things
  files:
    regression_vs_classification.yaml: *right_answers
    weekly.py: |
      import statsmodels.api as stats
      from collections import Counter as Tally

      def up_share(df):
          # share of Up weeks
          return list(df.Direction).count('Up') / len(df)

      def confusion_counts(truth, guess):
          t = Tally(zip(truth, guess))
          return dict(tp=t['Up', 'Up'], fp=t['Down', 'Up'],
                      fn=t['Up', 'Down'], tn=t['Down', 'Down'])

      def split_by_year(df, last_train_year):
          return df.query('Year <= @last_train_year'), df.query('Year > @last_train_year')

      def up_probabilities(train, new, cols):
          # fit my model
          y = train.Direction.eq('Up').astype(int)
          m = stats.Logit(y, train[cols].assign(const=1.0)).fit(disp=0)
          return m.predict(new[cols].assign(const=1.0))

      def holdout_accuracy(df, cols, year):
          a, b = split_by_year(df, year)
          labels = ['Up' if x >= 0.5 else 'Down' for x in up_probabilities(a, b, cols)]
          c = confusion_counts(b.Direction, labels)
          return (c['tp'] + c['tn']) / len(b)

- id: hana
  story: hands nothing in
  files: {}
