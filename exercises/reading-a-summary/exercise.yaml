title: Reading a statsmodels summary
file: inference.py
minutes: 40
prompt: |
  An analyst has fitted the stock market's direction to the returns of the last
  five weeks, and has a story for every coefficient. But even pure noise gets a
  coefficient that is not 0. You are asked which of them deserve a story.

  The `Weekly` data has 1,089 weeks of the S&P 500. `Direction` is "Up" or
  "Down", `Lag1` to `Lag5` are the returns, in percent, one to five weeks
  earlier, and `Volume` is the shares traded on an average day, in billions.

  ```python
  import statsmodels.api as sm
  from course_data import load_weekly

  data = load_weekly()
  ```

  scikit-learn does not say how sure its coefficients are. statsmodels does:
  print the `summary()` of a fitted `Logit`, and each feature has a row like this.

  ```text
            coef   std err       z   P>|z|   [0.025   0.975]
  x       0.3000     0.200   1.500   0.134   -0.092    0.692
  ```

  - The **standard error** is how much the coefficient would typically vary
    from one sample to another, and **z** is the coefficient divided by it.
  - The **p-value** is the chance of a z at least this far from 0, on either
    side, if the feature had no effect.
  - The 95% **confidence interval** reaches 1.96 standard errors each way. It
    holds 0 just when the p-value is above 0.05.

  **Worked example.** The odds ratio of `x` is e^0.3 = 1.35. But its interval
  runs from e^−0.092 = 0.91 to e^0.692 = 2.00, and holds 1. The data does not
  even show whether `x` raises the odds or lowers them.

  Fit one logistic regression of `Direction` on all of `features`, a list of
  column names, with an intercept and no penalty. Use all the rows of `data`,
  with "Up" as the positive class. Your functions will be tried on other markets
  and features too. Answers count as right within 1%, or within 0.0005.

  **Then answer the analyst:** in the model on all five lags and `Volume`, which
  lag matters? Is it still convincing, given that you tried six features?
tasks:
  - id: standard_errors
    points: 2
    prompt: |
      Return a dict or a Series from each of `features` to its standard error.
      Leave the intercept out.
    hints:
      - Every task needs the same fit, so give it a small function of its own.
      - >-
        `sm.Logit` takes a 0/1 target first and the features second. It has no intercept unless you
        pass the features through `sm.add_constant`.
      - The result of `fit()` holds the `std err` column in `bse`, a Series that you can index by name.
  - id: p_value
    points: 2
    prompt: |
      With no model: return the p-value of a `coefficient` that has this
      `standard_error`. `p_value(0.3, 0.2)` is 0.1336…
    hints:
      - Work out z first. If the feature has no effect, z follows the standard normal curve.
      - "`scipy.stats.norm.sf(z)` is the area under that curve to the right of z."
      - A z of −2 is as far from 0 as one of 2. Drop the sign, and count both tails.
  - id: odds_ratio_interval
    points: 3
    prompt: |
      Return `(low, high)`: the confidence interval of the **odds ratio** for one
      unit of `feature`, which is one of `features`. `level` is the confidence,
      such as 0.95.
    hints:
      - Find the interval of the coefficient first, then convert both of its ends.
      - The result's `conf_int` gives a table with a row for each feature.
      - Its argument `alpha` is what the interval leaves out, so 0.05 for 95%. Finish with `np.exp`.
  - id: significant_features
    points: 3
    prompt: |
      Return a list of the `features` whose p-value is below `alpha`, in the order
      of `features`. It may be empty, and the intercept is never in it.
    hints:
      - A large coefficient proves nothing, as its standard error may be large too.
      - The result holds the `P>|z|` column in `pvalues`.
      - Go through `features`, and keep each name whose p-value is smaller than `alpha`.
