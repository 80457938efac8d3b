title: The confusion matrix and its metrics
file: confusion.py
minutes: 40
prompt: |
  A card issuer's model is right about 97% of its customers, and the head of
  risk is delighted. But only 3.3% of customers default, so "nobody defaults"
  is right 96.7% of the time. **Of the customers who do default, how many does
  the model catch?**

  A confusion matrix counts the four things that can happen. Its rows are the
  truth, its columns are the prediction, and 1 (default) is the positive class:

  ```
               predicted 0           predicted 1
  actual 0     true negative (TN)    false positive (FP)
  actual 1     false negative (FN)   true positive (TP)
  ```

  A false positive, or false alarm, is a **type I error**. A false negative, or
  miss, is a **type II error**. Each metric asks its own question of the counts:

  ```
  accuracy    = (TP + TN) / all          how often is the model right?
  precision   = TP / (TP + FP)           how many alarms are real?
  recall      = TP / (TP + FN)           how many positives are caught?
  specificity = TN / (TN + FP)           how many negatives are left alone?
  F1          = 2·TP / (2·TP + FP + FN)  precision and recall in one
  ```

  **Example.** With TN = 85, FP = 5, FN = 4 and TP = 6, accuracy is 0.91, but
  precision is 6/11 = 0.545 and recall is 6/10 = 0.6.

  Here `actual` and `predicted` are NumPy arrays of the same length. Give shares
  as fractions, unrounded. **A share whose denominator is 0 is 0.0.** To try
  your functions on the real customers:

  ```python
  from course_data import load_default

  data = load_default()
  ```
tasks:
  - id: confusion_table
    points: 2
    prompt: |
      From arrays of 0 and 1, return the counts as `[[TN, FP], [FN, TP]]`. The
      table is 2 by 2 even when one of the classes never occurs.
    hints:
      - Each cell counts the cases in which two conditions hold at once.
      - "`(actual == 1) & (predicted == 0)` marks the misses, and `.sum()` counts them."
      - >-
        scikit-learn's `confusion_matrix` takes the truth first. Its `labels` argument keeps the
        table 2 by 2.
  - id: error_counts
    points: 1
    prompt: Return the pair (number of type I errors, number of type II errors).
    hints:
      - Which of the two is the false alarm?
      - Type I is predicting 1 when the truth is 0. Type II is the reverse.
      - They are the top right and the bottom left cell of your confusion table.
  - id: summary_metrics
    points: 3
    prompt: |
      From the four counts, return a dict with the keys `accuracy`, `precision`,
      `recall`, `specificity` and `f1`. Any of the counts may be 0, and so may
      all four.
    hints:
      - What is the precision of a model that never raises an alarm?
      - All five metrics are one number divided by another, so one small helper can guard them all.
      - >-
        Write a helper that gives 0.0 when the denominator is 0 and divides otherwise, then copy the
        five formulas.
  - id: normalised_table
    points: 1
    prompt: |
      Return the confusion table with each row divided by that row's total. A
      class that never occurs in `actual` has a row of zeros.
    hints:
      - >-
        With rare positives the bottom row is tiny. Dividing each row by its total puts both on one
        scale.
      - The diagonal then holds the specificity and the recall.
      - >-
        `confusion_matrix` has a `normalize` argument: choose the value that normalises over the
        truth.
  - id: class_report
    points: 1
    prompt: |
      A help desk sorts tickets into several categories, so here the arrays hold
      text. Treat `label` as positive and all the rest as negative, and return
      that class's line of scikit-learn's `classification_report`: a dict with
      the keys `precision`, `recall`, `f1-score` and `support` (how often `label`
      occurs in `actual`, which is at least once).
    hints:
      - Print `classification_report(actual, predicted)` and find the line for one class.
      - With `output_dict=True` it returns a dict in place of text.
      - >-
        That dict has an entry for each class. `zero_division=0` silences the warning about a class
        that is never predicted.
  - id: default_table
    points: 2
    prompt: |
      Fit a logistic regression of `default` on `balance` to `data`, and flag each
      of its customers whose probability is `threshold` or more. Return the
      confusion table. Sound fits differ a little, so each count may be 10 out.
      Avoid the solvers liblinear and saga, which go wrong on unscaled dollars.

      Compare the thresholds 0.5 and 0.2. What do the extra catches cost?
    hints:
      - "`predict` always cuts at 0.5, so you need the probabilities."
      - Column 1 of `predict_proba` is the probability of a default.
      - >-
        Compare that column with the threshold, turn the result and the `default` column into 0 and
        1, and reuse your first function.
