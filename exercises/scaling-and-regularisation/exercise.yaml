title: Scaling, regularisation and convergence
file: scaling.py
minutes: 45
prompt: |
  A colleague's credit model prints a `ConvergenceWarning`, its coefficients
  cannot be compared with one another, and on a pilot of six customers it claims
  to be certain. **Which of these does scaling cure, and which needs a penalty?**

  **Scaling.** Incomes run to tens of thousands and `student` is 0 or 1. A solver
  crawls over such uneven ground, and may run out of iterations before it
  arrives. Standardising puts each column on one scale:

  ```
  z = (value − the column's mean) / the column's standard deviation
  ```

  For example, the balances 500 and 1,500 have a mean of 1,000 and a standard
  deviation of 500. They become −1 and 1, and a new balance of 2,000 becomes 2.

  **Regularisation.** scikit-learn's `LogisticRegression` adds a penalty on large
  coefficients. `C` is its inverse: a small `C` pulls them towards 0, the default
  is 1, and `C=np.inf` turns the penalty off. Keep the default solver here:
  liblinear penalises the intercept too, and so gives other answers.

  **Perfect separation.** When one cut splits the classes without an error, a
  steeper curve always fits better, and only the penalty keeps the slope finite.

  `X`, `train` and `new` are DataFrames of numbers, and `y` is an array of 0 and
  1. Fitted coefficients need to be right to about 3%. Two things to try:

  ```python
  import numpy as np
  from sklearn.datasets import load_breast_cancer

  cancer = load_breast_cancer(as_frame=True)    # 30 columns on uneven scales
  X, y = cancer.data, 1 - cancer.target.to_numpy()

  missed_payments = np.array([0, 1, 2, 4, 5, 6])    # the pilot
  defaulted = np.array([0, 0, 0, 1, 1, 1])
  ```
tasks:
  - id: standardise
    points: 2
    prompt: |
      Return `new` standardised with the means and standard deviations of `train`,
      as a frame or a 2-D array. Both have the same columns, and none is constant
      in `train`; some hold whole numbers. Divide by n in the standard deviation, as
      `StandardScaler` does, and do not round.
    hints:
      - New customers must be measured with the ruler that the model was trained with.
      - "`fit` learns the means and standard deviations, and `transform` applies them."
      - >-
        Fit a `StandardScaler` to one frame and transform the other. In pandas, `std` needs
        `ddof=0`.
  - id: scaled_coefficients
    points: 2
    prompt: |
      Fit a pipeline of a `StandardScaler` and a `LogisticRegression` with this
      `C`. Return its coefficients, without the intercept, as a flat sequence in
      the order of the columns. Each is the effect of one standard deviation.
    hints:
      - "`make_pipeline` chains the two steps, and the pipeline is fitted like any model."
      - "`pipeline[-1]` is its last step."
      - That step's `coef_` is a table with one row. Return the row.
  - id: converges
    points: 2
    prompt: |
      Fit `LogisticRegression(max_iter=max_iter)` to `X` just as it is. Return
      `True` if the solver finished in fewer than `max_iter` iterations, and
      otherwise `False`. Try the cancer data before and after scaling.
    hints:
      - A solver that runs out of iterations still returns a model, with only a warning.
      - The fitted model's `n_iter_` holds the number of iterations used, in an array of one.
      - A solver that was cut short has used exactly `max_iter`, so the comparison must be strict.
  - id: is_separated
    points: 2
    prompt: |
      `x` is one feature, as a 1-D array. Return `True` if every value of one
      class is strictly below every value of the other, and otherwise `False`.
      Both classes occur.
    hints:
      - Split the values of `x` into two groups by `y`.
      - Only the largest value of one group and the smallest of the other matter.
      - Either class may be the lower one, so make two strict comparisons.
  - id: slope_path
    points: 2
    prompt: |
      For each `C` in `Cs`, in order, fit a `LogisticRegression` to the one feature
      `x`, **unscaled**, and return the slopes as a flat sequence. On the pilot,
      does the slope settle down as `C` grows?
    hints:
      - It takes one fit for each value of C.
      - scikit-learn wants a table of features, so give `x` the shape (rows, 1).
      - The slope is the single number inside the fitted model's `coef_`, at row 0 and column 0.
