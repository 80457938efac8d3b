title: Does income predict default?
file: income_model.py
minutes: 35
prompt: |
  A bank's credit committee wants to set card limits by income, on the grounds
  that people who earn more default less. Before it does, you are asked how
  much income really says.

  The `Default` data has 10,000 simulated card holders. It holds `default` and
  `student` ("Yes" or "No"), and `balance` and `income` (dollars).

  ```python
  from course_data import load_default

  data = load_default()
  ```

  Logistic regression fits a straight line to the log-odds of default:

  ```text
  z = intercept + slope × income
  P(default) = 1 / (1 + e^−z)
  ```

  **Worked example.** Suppose a fit gave an intercept of −2 and a slope of
  −0.00002 per dollar. At $50,000, z = −2 − 1 = −3, and the probability of
  default is 1 / (1 + e^3) = 0.047.

  Each function fits its own model on **all the rows of the `data` that it is
  given**, with "Yes" as the positive class. It will be tried on other banks'
  customers too. Use scikit-learn or statsmodels, with scikit-learn's default
  penalty or with none (`C=np.inf`). Do not round: a probability counts as
  right within 5% of the expected one, or within 0.0025 if that is more.

  Two pieces of common advice go wrong here:

  - `solver="liblinear"` and `"saga"` stop far from the best fit when a feature
    runs to tens of thousands. Keep the default solver, or scale the feature
    with `StandardScaler`.
  - A larger coefficient does not mean a stronger predictor. Measure income in
    thousands and its coefficient grows a thousandfold, with the same model.

  **Then advise the committee:** how far does the risk fall between incomes of
  $20,000 and $100,000, and is there a better column to set limits by?
tasks:
  - id: income_coefficients
    points: 3
    prompt: |
      Fit `default` on `income` alone. Return two numbers,
      `(intercept, slope)`, on the log-odds scale, with the slope **per dollar**.
      They are judged by the probabilities that they give.
    hints:
      - >-
        The model needs a table of features, with one column here, and a target that is true for
        "Yes".
      - >-
        Double brackets, as in `data[["income"]]`, keep a single column as a table. After `fit`, a
        `LogisticRegression` holds the line in `intercept_` and `coef_`.
      - >-
        Both are arrays: you want `intercept_[0]` and `coef_[0, 0]`. If you fitted on income in
        thousands, divide the slope by 1,000. With statsmodels, use `sm.add_constant` and read
        `params`.
  - id: default_probabilities
    points: 3
    prompt: |
      Fit the same model, and return the probability of default at each of
      `incomes`, in their order. There are several, in dollars, as a list, a
      tuple, an array or a Series. Return any of these, with one number per income.
    hints:
      - >-
        You can ask the fitted model, or put its two coefficients into the formula in the
        introduction.
      - >-
        `predict` gives classes and `predict_proba` gives probabilities. It wants a table like the
        one it was fitted on, so make a DataFrame with an `income` column.
      - >-
        `predict_proba` has one column per class, in sorted order, so default is the second: take
        `[:, 1]`. If you scaled income to fit, scale `incomes` in the same way.
  - id: stronger_predictor
    points: 2
    prompt: |
      Return `"balance"` or `"income"`: the column that, on its own, better tells
      defaulters from the rest in this `data`, whether risk rises or falls with
      it. Fit a model on each, and compare them by a measure that does not depend
      on units, such as log loss or AUC. Accuracy will not do: when defaults are
      rare, both models may predict "No" for everyone.
    hints:
      - Ask which model's probabilities agree better with what really happened.
      - >-
        `sklearn.metrics` has `log_loss` (lower is better) and `roc_auc_score` (higher is better).
        Each takes the true labels, then the predicted probabilities.
      - >-
        For each of the two columns, fit a model, take `predict_proba` on the same rows, and work
        out the log loss. Return the name of the column whose loss is smaller.
  - id: student_default_probabilities
    points: 2
    prompt: |
      Fit `default` on `student` alone. Return two probabilities of default:
      `(non-student, student)`.
    hints:
      - A model cannot multiply a coefficient by "Yes". Turn the column into numbers first.
      - Code students as 1 and everyone else as 0. The model then knows only two kinds of customer.
      - >-
        Fit on the 0/1 column, then predict the probability for a table of two rows, 0 and then 1.
        As a check, the answers should be close to each group's share of defaulters.
