title: Fit a logistic regression from scratch
file: likelihood.py
minutes: 50
optional: true
prompt: |
  An auditor asks where the coefficients of your bank's default model come from,
  and "the library found them" will not do. Build the fit yourself, in NumPy.

  A fit looks for the weights under which what happened was most likely. That
  is the same as making the **log loss** small: each customer is charged minus
  the natural log of the probability that the model gave to their real outcome.

  ```
  p        = 1 / (1 + exp(−X·w))              one probability per row
  loss     = −mean(y·ln(p) + (1 − y)·ln(1 − p))
  gradient = Xᵀ·(p − y) / n                   the slope of the loss
  H        = Xᵀ·diag(p·(1 − p))·X / n         its curvature
  ```

  `X` is a 2-D array with n rows. **Its first column is already all ones**, so
  the first weight is the intercept. `y` is an array of 0 and 1.

  **Example.** One customer defaulted and one did not, and the model gave them
  0.8 and 0.4. The loss is −(ln 0.8 + ln 0.6) / 2 = 0.367.

  **How many steps does each method need** to reach the textbook's weights of
  −10.65 and 5.499 per $1,000 of balance? Try it, with a rate of 5 for
  gradient descent:

  ```python
  import numpy as np
  from course_data import load_default

  data = load_default()
  X = np.column_stack([np.ones(len(data)), data["balance"] / 1000])
  y = (data["default"] == "Yes").to_numpy(dtype=int)
  ```

  With these 10,000 rows, `np.diag` would build a table of 800 MB. Multiplying
  each row of `X` by its own p·(1 − p) gives diag(p·(1 − p))·X without it.

  Do not round your answers.
tasks:
  - id: mean_log_loss
    points: 2
    prompt: |
      Return the log loss of these probabilities. A probability may be exactly 0
      or 1, and the loss must stay finite: first clip them all to lie a tiny
      margin, such as 1e-12, inside those ends. Any margin from 1e-15 to 1e-6 will
      do: a smaller one is lost when it is subtracted from 1.
    hints:
      - For each row only one of the two terms of the formula is not zero.
      - "`np.log` is the natural logarithm, and `np.clip` keeps numbers between two limits."
      - Clip, add up the two terms row by row, take the mean, and change the sign.
  - id: loss_gradient
    points: 2
    prompt: Return the gradient of the log loss at `weights`, with one number per weight.
    hints:
      - Start with each row's probability under these weights.
      - "`@` multiplies matrices, and `X.T` is X transposed."
      - >-
        Multiply the transpose of X by the errors (probability minus outcome), and divide by the
        number of rows.
  - id: gradient_descent
    points: 3
    prompt: |
      Start with every weight at 0. Then, exactly `steps` times, subtract `rate`
      times the gradient. Return the weights.
    hints:
      - The gradient points uphill, and you want to go down.
      - "`X.shape[1]` is the number of weights."
      - Work out the gradient afresh inside the loop, at the weights that you have reached.
  - id: newton_step
    points: 3
    prompt: |
      Newton's method uses the curvature to choose its own step. Return the
      weights after one step: `weights − H⁻¹·gradient`.
    hints:
      - H is a small square matrix, with a row and a column for each weight.
      - Multiplying each row of X by its own p·(1 − p) saves building the n by n diagonal matrix.
      - >-
        `np.linalg.solve(H, gradient)` is the step. Divide both H and the gradient by n, or neither.
