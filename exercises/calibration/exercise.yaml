title: Can you trust the probabilities?
file: reliability.py
minutes: 45
optional: true
prompt: |
  A bank sets money aside for bad loans by adding up its customers' probabilities
  of default. An analyst has switched the model to balanced class weights, to
  catch more defaults. **What does that do to the sum set aside?**

  A model is **calibrated** when, of the cases that it gives 20%, about 20% turn
  out positive. A model can rank cases perfectly and still fail this. To check,
  sort the cases into bins by probability, and set each bin's mean probability
  beside its share of positives. Plotted, the points should lie on the diagonal.

  **Example.** Four customers get 0.1, 0.3, 0.7 and 0.9, and only the last one
  defaults. With two bins:

  ```
  bin         predicted   observed   count
  0 to 0.5    0.2         0.0        2
  0.5 to 1    0.8         0.5        2
  ```

  The model is too gloomy in both. Its **Brier score**, the mean of
  (probability − outcome)², is (0.01 + 0.09 + 0.49 + 0.01) / 4 = 0.15. Lower is
  better.

  `actual` is an array of 0 and 1, and `probabilities` is an array of the same
  length. Do not round. For the real customers:

  ```python
  from course_data import load_default

  data = load_default()
  ```
tasks:
  - id: brier_score
    points: 1
    prompt: Return the Brier score.
    hints:
      - It is the mean squared error of the probabilities.
      - Subtracting one array from another works case by case.
      - Square the differences before you take their mean, and take no square root.
  - id: reliability_table
    points: 3
    prompt: |
      Cut 0 to 1 into `bins` bins of equal width. A probability on an edge goes to
      the lower bin, and 0 to the first. Return a DataFrame with a row for each bin
      that is not empty, from low to high, and the columns `predicted` (the mean
      probability), `observed` (the share of positives) and `count`.
    hints:
      - Give each case its bin, then group by it.
      - >-
        `np.linspace` makes the edges. Given a bare number, `pd.cut` would span only the range of
        the data.
      - >-
        Use `pd.cut` with those edges and `include_lowest=True`, then group with `observed=True` to
        skip empty bins.
  - id: plot_reliability
    points: 2
    prompt: |
      With matplotlib, plot that table as a line or as points, with `predicted`
      across and `observed` up, as shares and not percentages, and label both axes.
      You may add more, such as the diagonal. Leave the figure open.
    hints:
      - Your table already holds the points.
      - Get an Axes from `plt.subplots()`, and give its `plot` the two columns.
      - The mean probabilities go first, as x. Then call `set_xlabel` and `set_ylabel`.
  - id: mean_probabilities
    points: 2
    prompt: |
      Fit two logistic regressions of `default` on `balance`: an ordinary one, and
      one with `class_weight="balanced"`. Return the mean probability of default
      that each gives to the customers in `data`, as (ordinary, balanced), within
      3%. Avoid the solvers liblinear and saga, which go wrong on unscaled dollars.

      Which of the two matches the real share of defaults?
    hints:
      - You need probabilities, not classes.
      - Column 1 of `predict_proba` is the probability of a default.
      - >-
        Fit twice, with `class_weight` set to None and to "balanced", and take the mean of that
        column each time.
  - id: undo_weights
    points: 2
    prompt: |
      Balanced weights make a model believe that half of all cases are positive.
      To correct its probabilities, multiply their **odds** by the real odds of a
      positive, `positive_share / (1 − positive_share)`. Return the corrected
      probabilities. All inputs lie strictly between 0 and 1.
    hints:
      - A weighted probability of 0.5 should come back as `positive_share`.
      - Go from probabilities to odds, multiply, and go back.
      - The odds are p / (1 − p), and a probability is odds / (1 + odds).
