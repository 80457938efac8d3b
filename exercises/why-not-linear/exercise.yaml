title: Why not a straight line?
file: straight_line.py
minutes: 25
prompt: |
  A colleague at the bank has a shortcut for predicting card defaults: code
  "Yes" as 1 and "No" as 0, fit an ordinary linear regression on the balance,
  and read the result as a probability. You are asked to review it.

  The `Default` data has 10,000 simulated card holders. Two columns matter:
  `default` ("Yes" or "No") and `balance` (dollars).

  ```python
  from course_data import load_default

  data = load_default()
  ```

  The shortcut has two flaws. A line never levels off, so it predicts values
  below 0 and above 1. And least squares treats a prediction of 3 for a
  defaulter as a big error, so one obvious case, far from the rest, tilts the
  line and changes the decision for other people.

  **Worked example.** Four customers owe $500, $1,000, $1,500 and $2,000, and
  the last two default. The least-squares line is:

  ```text
  prediction = −0.5 + 0.0008 × balance
  ```

  It gives the first customer a "probability" of −0.1, and the last one 1.1.
  It reaches 0.5 at a balance of $1,250, a cutoff that sorts all four
  correctly. Now add a defaulter who owes $10,000. The line flattens, the
  cutoff moves up by $361 to $1,611, and the defaulter at $1,500 is missed.

  Fit ordinary least squares with an intercept, on all the rows that you are
  given, with any library. Your functions will be tried on other customers
  too. Do not round: answers are checked to four significant digits.

  **Then write your review:** how many of the bank's 10,000 customers get a
  negative probability, and how many does the line flag at a cutoff of 0.5?
tasks:
  - id: line_coefficients
    points: 3
    prompt: |
      Fit a straight line that predicts default (1 for "Yes", 0 for "No") from
      `balance`. Return two numbers, `(intercept, slope)`, with
      the slope per dollar.
    hints:
      - This is the linear regression that you already know. Only the target is unusual.
      - >-
        Compare the `default` column with "Yes", and turn the result into numbers with
        `astype(int)`.
      - >-
        `LinearRegression` takes `data[["balance"]]` and holds the line in `intercept_` and
        `coef_[0]`. `np.polyfit` works too, but it returns the slope first.
  - id: line_predictions
    points: 2
    prompt: |
      Return that line's prediction at each of `balances` (a list of several), in order.
      Leave impossible values as they are.
    hints:
      - You already have a function that finds the line.
      - Each prediction is the intercept plus the slope times the balance.
      - >-
        Get the two coefficients from `line_coefficients`, then work through `balances` in a list
        comprehension.
  - id: count_impossible
    points: 2
    prompt: |
      Given a list of predictions, return two counts: `(below 0, above 1)`.
      Exactly 0 and exactly 1 are possible probabilities, so they do not count.
    hints:
      - No model is needed here, only two comparisons.
      - True counts as 1, so adding up comparisons counts how many of them hold.
      - Turn the list into an array, then sum a strict `<` comparison and a strict `>` comparison.
  - id: cutoff_shift
    points: 3
    prompt: |
      `balances` and `defaulted` (0 or 1) are lists that describe a few
      customers. The cutoff is the balance at which their line reaches 0.5. Add
      one defaulter who owes `far_balance`, and fit again. Return the new cutoff
      minus the old one, in dollars: 361.1… in the worked example.
    hints:
      - You need the same calculation twice, so give it a small function of its own.
      - Solve 0.5 = intercept + slope × balance for the balance.
      - >-
        The cutoff is (0.5 − intercept) / slope. For the second fit, put `far_balance` on the end of
        one list and a 1 on the end of the other.
