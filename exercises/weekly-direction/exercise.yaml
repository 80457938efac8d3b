title: Will the market rise next week?
file: weekly.py
minutes: 45
prompt: |
  A fund manager has heard that past returns predict the stock market, and
  asks you to test the idea before any money rides on it.

  The `Weekly` data has 1,089 weeks of the S&P 500, from 1990 to 2010:

  | column | holds |
  |---|---|
  | `Year` | the year of the week |
  | `Lag1` to `Lag5` | the return, in percent, one to five weeks earlier |
  | `Volume` | shares traded on an average day, in billions |
  | `Today` | this week's return, which no one knows in advance |
  | `Direction` | "Up" or "Down": the sign of `Today` |

  ```python
  from course_data import load_weekly

  data = load_weekly()
  ```

  A fair test of a forecast has two parts. **Split in time:** fit on the early
  years and score on the later ones, as a real trader cannot learn from the
  future. **Set a baseline:** the market rises more often than it falls, so
  saying "Up" every week is already right more than half the time.

  **Worked example.** "Up" is the positive class. Over five weeks:

  ```text
  actual      Up   Up   Down   Down   Up
  predicted   Up   Down Up     Down   Up
  counts as   tp   fn   fp     tn     tp
  ```

  Accuracy is (tp + tn) / 5 = 0.6. Always saying "Up" also scores 0.6, so this
  model has shown no skill.

  Fit logistic regressions with an intercept, in scikit-learn (with its default
  penalty or none) or statsmodels. These features need no scaling. Shares and
  probabilities are fractions, not percentages. Do not round. Your functions
  will also be tried on other markets, years and features, so work only from
  their arguments.

  **Then answer the manager:** fit on `Lag2` up to 2008. Over 2009 and 2010,
  how many more weeks does the model call correctly than "always Up" does?
  Would you bet on a gap of that size?
tasks:
  - id: up_share
    points: 1
    prompt: Return the fraction of the weeks in `data` whose `Direction` is "Up".
    hints:
      - This is the accuracy of a forecaster who says "Up" every week.
      - Comparing a column with "Up" gives a column of True and False.
      - True counts as 1 and False as 0, so the mean of that column is the share.
  - id: split_by_year
    points: 2
    prompt: |
      Return two DataFrames, `(train, test)`. `train` has the weeks up to **and
      including** `last_train_year`, and `test` has the later ones. Keep every
      column, and the order of the rows.
    hints:
      - >-
        `train_test_split` shuffles, which would mix the future into the past. Choose rows by their
        year.
      - Comparing the `Year` column with `last_train_year` gives a True or False for each row.
      - >-
        Put a `<=` comparison inside `data[...]` for the first part, and a `>` comparison for the
        second.
  - id: up_probabilities
    points: 3
    prompt: |
      Fit `Direction` on the columns named in the list `features`, using `train`
      alone. Return P(Up) for each row of `new`, in order, as a list, an array
      or a Series, each to within 0.01. `new` has several rows and the feature columns, but may
      have no `Direction`: those weeks may be still to come.
    hints:
      - There are two tables. The model learns from one, and is only asked about the other.
      - >-
        `train[features]` is the table to fit on, with a target that is true for "Up". With
        statsmodels, add a constant to both tables.
      - >-
        Give `predict_proba` the same feature columns of `new`. It returns a column for Down and
        then one for Up, so take `[:, 1]`.
  - id: confusion_counts
    points: 2
    prompt: |
      `actual` and `predicted` are equally long sequences of "Up" and "Down":
      lists, tuples, arrays or Series, to be paired by position. Return a dict of
      counts with the keys `"tp"`, `"fp"`, `"fn"` and `"tn"`. All four are there
      even when one is 0, as it is for a model that always says "Up". Both words occur
      in `actual`.
    hints:
      - >-
        The second letter is what the model said: p for Up, n for Down. The first is whether that
        was true or false.
      - >-
        `zip(actual, predicted)` pairs the labels by position in any container. A false positive is
        a week that went Down when the model said Up.
      - >-
        Count each of the four kinds of pair. Or use scikit-learn's `confusion_matrix` with
        `labels=["Down", "Up"]`, whose `ravel()` comes in the order tn, fp, fn, tp.
  - id: holdout_accuracy
    points: 2
    prompt: |
      Fit on `features` with the years up to and including `last_train_year`.
      Predict "Up" for each later week whose P(Up) is 0.5 or more, and "Down"
      for the rest. Return the fraction of those later weeks that you got right,
      to within 0.02.
    hints:
      - >-
        You have already written the pieces. Which rows may the model learn from, and which does it
        answer for?
      - Split first, then get probabilities for the test weeks from a fit on the training weeks.
      - >-
        A week is right when "its probability is at least 0.5" and "it really went Up" are both true
        or both false. Compare those two columns, and take the mean.
