title: Your first logistic regression
file: balance_model.py
minutes: 40
prompt: |
  A bank's risk team wants an early warning: from a customer's card balance
  alone, how likely are they to default? They would like a number for each
  customer, a simple label, and one chart for the board.

  The `Default` data has 10,000 simulated card holders. Two columns matter:
  `default` ("Yes" or "No") and `balance` (dollars).

  ```python
  from course_data import load_default
  from sklearn.linear_model import LogisticRegression

  data = load_default()
  ```

  In scikit-learn, `LogisticRegression().fit(X, y)` fits the model. `X` is
  always a **table**, with one row per customer and one column per feature,
  even when there is only one feature. The fit finds two numbers, and
  `predict_proba` does nothing more than put them into this formula:

  ```text
  z = intercept + slope × balance
  P(default) = 1 / (1 + e^−z)
  ```

  **Worked example.** With an intercept of −8 and a slope of 0.004, a balance
  of $1,500 gives z = −2 and a probability of 0.119. At $2,000, z = 0 and the
  probability is 0.5.

  A function that is given `data` fits on **all of its rows**, with "Yes" as
  the positive class, and will be tried on other banks' customers too. Use
  scikit-learn, with its default penalty or none (`C=np.inf`), or statsmodels.
  Keep the default solver: `solver="liblinear"`, which many tutorials use,
  gives too flat a curve here. There is no need to scale. Do not round. A
  fitted number counts as right within 7% of the expected one, and a fitted
  probability also within 0.004.

  **Then brief the board:** at about what balance does a customer turn from
  low risk to medium, and from medium to high?
tasks:
  - id: as_column
    points: 1
    prompt: |
      Turn a list of numbers into a table with one row per number and a single
      column: a 2-D array, a DataFrame or a list of lists. `[5, 7]` becomes
      `[[5], [7]]`.
    hints:
      - >-
        Given a flat list, scikit-learn cannot tell many customers from one customer with many
        features.
      - Each number needs a row of its own, so the shape goes from (n,) to (n, 1).
      - An array's `reshape(-1, 1)` means "one column, and as many rows as it takes".
  - id: balance_coefficients
    points: 2
    prompt: |
      Fit `default` on `balance`. Return two numbers, `(intercept, slope)`, on the
      log-odds scale, with the slope per dollar.
    hints:
      - Make `X` from the balance column and `y` from the default column, then call `fit`.
      - >-
        `data[["balance"]]`, with double brackets, is a table. Comparing `data["default"]` with
        "Yes" gives a target.
      - The fitted model keeps its numbers in arrays. You want `intercept_[0]` and `coef_[0, 0]`.
  - id: probability_by_hand
    points: 1
    prompt: |
      With no model, only the formula: return the probability of default for one
      `balance`, given the two coefficients. It is checked to six significant digits.
    hints:
      - Follow the worked example, one line at a time.
      - The line gives z, which is log-odds. It is not yet a probability.
      - Use `math.exp` on minus z, add 1, and divide 1 by the result.
  - id: default_probabilities
    points: 2
    prompt: |
      Fit the model, and return the probability of default at each of `balances`
      (a list of several), in order. Try `predict_proba`, and see that it agrees with your formula.
    hints:
      - "`predict` gives classes. You want its sibling, and it needs a table just as `fit` did."
      - "`predict_proba` returns two columns, one for each class in sorted order: No, then Yes."
      - Make a one-column table of `balances`, pass it to `predict_proba`, and keep `[:, 1]`.
  - id: risk_bands
    points: 2
    prompt: |
      Return a label for each of `probabilities`, which run from 0 to 1
      inclusive: `"low"` below 0.1, `"medium"` from 0.1 to below 0.5, and
      `"high"` from 0.5 up.
    hints:
      - Write the rule for one probability, then apply it to each.
      - A probability that falls exactly on an edge belongs to the higher band.
      - Test for 0.5 or more first, then for 0.1 or more. Whatever is left is low.
  - id: plot_s_curve
    points: 2
    prompt: |
      Fit the model and draw its curve with matplotlib: balance in dollars
      across, and probability (0 to 1) up. Use 20 or more points that cover the
      balances in `data`, and label both axes. Add anything else that you like,
      and leave the figure open.
    hints:
      - A smooth curve is many predictions, at balances that rise in small steps.
      - >-
        `np.linspace` makes such a grid. Joining the customers in their own order would draw a
        scribble.
      - >-
        Pass the grid and its probabilities to `plt.plot`, then name the axes with `plt.xlabel` and
        `plt.ylabel`.
