title: "Project: high or low vaccination coverage?"
file: vaccination.py
minutes: 75
prompt: |
  A health charity funds campaigns in countries where fewer than 80% of children
  are vaccinated. Surveys are slow, so it wants to predict coverage from figures
  that it already has. **Should it predict the rate itself, or only whether the
  rate is high or low?**

  You build both models on the same data. The countries are simulated, and say
  nothing about real ones.

  ```python
  from country_data import load_countries

  data = load_countries()
  ```

  | column | meaning |
  |---|---|
  | `country` | a name |
  | `spending` | dollars per child spent on vaccination |
  | `literacy` | percent of adults who can read |
  | `rural` | percent of people who live in the countryside |
  | `coverage` | percent of children vaccinated, 0 to 100 |

  Coverage is **high when it is equal to or above the cutoff**, a percentage
  such as the charity's 80. High is the positive class.

  Both models use `spending`, `literacy` and `rural`, and nothing else. Any sound
  logistic fit without class weights will do, but avoid the solvers liblinear and
  saga on unscaled columns.

  Cutting a rate in two gives the probability of the very thing that the charity
  decides on, but it throws detail away: 79% and 30% become the same "low". A
  linear regression keeps the detail, but can predict more than 100%.

  **Example.** A coefficient of 0.04 for `literacy` means that ten more points of
  it multiply the odds of high coverage by exp(0.04 × 10) = 1.49, with the other
  two held fixed. That is an association, and no proof of a cause.
tasks:
  - id: label_high
    points: 1
    prompt: Return a 1 for each country whose coverage is high, and a 0 for each other, in order.
    hints:
      - A comparison works on a whole column at once.
      - A country exactly at the cutoff counts as high.
      - "`astype(int)` turns True and False into 1 and 0."
  - id: high_probabilities
    points: 2
    prompt: |
      Fit a logistic regression to `train`, and return the probability of high
      coverage for each row of `new`, within 0.04. `new` has several rows, and no `coverage` column.
    hints:
      - The target is your label, and `coverage` itself must not be a feature.
      - Pick the same three columns from both frames.
      - After the fit, column 1 of `predict_proba` belongs to the label 1.
  - id: odds_ratios
    points: 3
    prompt: |
      Explain the model fitted to `data`. `steps` maps some of the features to a
      change in their own units, such as `{"spending": 5, "rural": -10}`. Return a
      dict with the same keys: the factor by which each change multiplies the odds
      of high coverage, within 5%. Always fit on all three features.
    hints:
      - A coefficient is the change in log-odds for one unit of its feature.
      - Multiply it by the step before you take the exponential.
      - >-
        Pair the coefficients with the features' names. If you standardised, divide each by its
        column's standard deviation first.
  - id: predicted_coverage
    points: 2
    prompt: |
      Fit an ordinary linear regression of `coverage` to `train`. Return its
      prediction for each row of `new`, as a flat sequence, unrounded, but capped
      to lie from 0 to 100.
    hints:
      - This time the target is the rate itself.
      - scikit-learn's `LinearRegression` has the same `fit` and `predict`.
      - "`np.clip` keeps the predictions between two limits."
  - id: compare_models
    points: 2
    prompt: |
      Fit both models to `train`, and see how often each tells high from low in
      `test`. Return the two accuracies, within 0.02, in a dict with the keys:

      - `logistic`, which says high at a probability of 0.5 or more;
      - `linear`, which says high at a predicted coverage of `cutoff` or more.

      Do they differ by much? Which model could serve a new cutoff without a new fit?
    hints:
      - Your earlier functions give the true labels and both kinds of prediction.
      - >-
        One prediction is a probability and the other a percentage, so they are cut at different
        values.
      - Compare each model's high or low with the true labels of the test rows, and take the mean.
