title: Holdout and cross-validation
file: holdout.py
minutes: 50
prompt: |
  A lender will use its default model on customers that it has never seen, so a
  score on the customers it learnt from promises too much. **On new customers,
  does the model beat simply saying "No" to everyone?**

  - A **holdout** is a part of the data that is set aside. You fit on the
    training rows, and score on the test rows.
  - The **baseline** always predicts the commonest class of the training rows. A
    model is worth only what it adds to that.
  - **Cross-validation** cuts the rows into k folds. Each fold is the test set
    once, while the others train a new model. The k scores show how much of any
    one score is luck.
  - **Leakage** is anything learnt from the test rows, even a median. It makes
    the score better than the model.

  **Example.** Of 100 test customers, 96 pay. The baseline scores 0.96, so a model
  with an accuracy of 0.97 has removed only one of the four errors.

  Every frame has the columns of the Default data:

  ```python
  from course_data import load_default

  data = load_default()    # default, student, balance, income
  ```

  `features` is a list of some of `"balance"`, `"income"` and `"student"`; the
  last is "Yes" or "No", and needs turning into 1 or 0. Predict a default when
  its probability is 0.5 or more. Accuracies are fractions. Any sound logistic
  regression will do, as a few customers either way are allowed for, but avoid
  the solvers liblinear and saga, which go wrong on unscaled dollars.
tasks:
  - id: split_customers
    points: 2
    prompt: |
      Return the frames (train, test), with all their columns. A random
      `test_share` of the rows, give or take one, goes to test, and the rest to
      train. The same `seed` must give the same split, and another seed another.
    hints:
      - Files are often sorted, so the last rows are no fair sample.
      - scikit-learn's `train_test_split` shuffles and cuts a whole DataFrame.
      - Its arguments `test_size` and `random_state` take the share and the seed.
  - id: baseline_accuracy
    points: 1
    prompt: |
      Find the commoner value of `default` in `train` (there is no tie), and
      return the accuracy on `test` of predicting it for everyone.
    hints:
      - The baseline is a model too, so it may learn only from the training rows.
      - "`mode()` or `value_counts()` finds the commonest value."
      - Compare the test column with that value. The mean of True and False is the share of True.
  - id: fill_incomes
    points: 1
    prompt: |
      Some incomes in both frames are missing (NaN). Return the incomes of `test`,
      in order, as a Series or another flat sequence, with each gap filled by a
      median income that leaks nothing. Do not round.
    hints:
      - Which rows may you learn from?
      - Take the median of the training incomes. pandas skips the missing ones.
      - Hand that one number to `fillna` on the test incomes.
  - id: holdout_score
    points: 2
    prompt: Fit a logistic regression on `features` to `train`, and return its accuracy on `test`.
    hints:
      - The test rows must play no part in the fit.
      - A small helper that picks the features and encodes `student` can serve both frames.
      - >-
        Call `fit` with the training features and outcomes, then `score` with those of the test
        rows.
  - id: fold_rows
    points: 1
    prompt: |
      Cut the positions 0 to `n_rows` − 1 into `k` folds, in order and without
      shuffling, and return a list of the folds. If they do not divide evenly, the
      first folds get one more: 7 rows in 3 folds are `[[0, 1, 2], [3, 4], [5, 6]]`.
    hints:
      - Every row belongs to exactly one fold, so no remainder may be dropped.
      - "`divmod(n_rows, k)` gives the size of a small fold, and the number of larger ones."
      - NumPy's `array_split` cuts in just this way, and so does scikit-learn's `KFold`.
  - id: cross_validated_scores
    points: 3
    prompt: |
      Using those folds, return the `k` accuracies in order: for each fold, fit on
      all the other rows and score on the fold. Go by position, as the index of
      `data` need not be 0, 1, 2, …
    hints:
      - It is your holdout score, k times over.
      - "`data.iloc[positions]` picks rows by position."
      - >-
        If you use `cross_val_score`, give it a `KFold`. With a bare number it makes other,
        stratified, folds.
