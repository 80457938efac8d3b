title: From score to decision
file: sigmoid.py
minutes: 25
prompt: |
  A phone company has a fitted model of which customers will leave. You are to
  build the part that turns the model's numbers into a list of people to call.
  Every logistic regression does this in three steps:

  ```text
  score        z = intercept + w₁×x₁ + w₂×x₂ + …
  probability  p = 1 / (1 + e^−z)
  class        1 if p ≥ threshold, otherwise 0
  ```

  The score is the log-odds, and can be any number. The **sigmoid** function in
  the second line bends it into an S between 0 and 1. The **threshold** is not
  part of the model: it is a business choice, and a lower one flags more
  people. In this course, a probability **equal** to the threshold counts as
  positive.

  **Worked example.** The intercept is −2. Each complaint adds 0.8, and each
  year as a customer adds −0.3. For someone with 3 complaints and 2 years:

  ```text
  z = −2 + 0.8×3 − 0.3×2 = −0.2
  p = 1 / (1 + e^0.2) = 0.45
  ```

  At a threshold of 0.5 they get no call. At 0.3 they do.

  The **decision boundary** is where the class changes. With one feature it is
  a single value of x: the one at which the score equals the log-odds of the
  threshold. For a threshold of 0.5, those log-odds are 0.

  Your functions are given lists, and may return lists, arrays or Series. Do
  not round: answers are checked to six significant digits.

  **Then find out:** a brand-new customer has the score −2 + 0.8 × complaints.
  How many complaints trigger a call at a threshold of 0.5, and how many at 0.2?
tasks:
  - id: linear_scores
    points: 2
    prompt: |
      `rows` has one list of feature values per customer, and `weights` has one
      weight per feature. Return each customer's score.
    hints:
      - Work out one customer's score first, then repeat it for every row.
      - >-
        Multiply each value by the weight in the same position, add those up, and add the intercept
        once.
      - >-
        With NumPy, the `@` operator between the table and the weights does the multiplying and
        adding for all rows.
  - id: sigmoid
    points: 2
    prompt: Return the probability for each of `scores`. They lie between −50 and 50.
    hints:
      - A score of 0 must give 0.5, and a higher score a higher probability.
      - >-
        `math.exp` takes one number, while `np.exp` takes a whole array. A plain list cannot be
        negated.
      - >-
        Turn `scores` into an array, then write the second formula of the introduction. Mind the
        minus sign.
  - id: classify
    points: 3
    prompt: |
      Return 1 for each of `probabilities` that is at or above `threshold`, and
      0 for the others. True and False will do as well.
    hints:
      - Rounding only works for a threshold of 0.5. Compare instead.
      - What should happen to a probability of 0.3 when the threshold is 0.3?
      - Compare each probability with the threshold by `>=`. `int` turns True into 1.
  - id: decision_boundary
    points: 3
    prompt: |
      A model has one feature, and the score `intercept + slope × x`. Return the
      x at which its probability equals `threshold`. The slope is never 0, and
      the threshold is strictly between 0 and 1.
    hints:
      - Walk the three steps backwards, from a probability to a score to x.
      - The score that gives a probability t is its log-odds, ln(t / (1 − t)).
      - >-
        Set intercept + slope × x equal to those log-odds. Take the intercept away, then divide by
        the slope.
