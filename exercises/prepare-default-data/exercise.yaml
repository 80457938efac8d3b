title: Prepare the Default data
file: prepare_default.py
minutes: 25
prompt: |
  A bank gives you 10,000 simulated card accounts, and wants a model of who
  will default. Before fitting anything, look at the data and turn it into the
  numbers that a model needs.

  The columns are `default` and `student` ("Yes" or "No"), and `balance` and
  `income` (dollars).

  ```python
  from course_data import load_default

  data = load_default()
  ```

  - **Class balance.** If few customers default, a model that always says "No"
    is nearly always right, and useless. Know that figure before you start.
  - **Means by outcome.** A column whose mean differs a lot between defaulters
    and the rest is a promising predictor.
  - **Encoding.** A model needs numbers. The target becomes 1 for the event
    that you care about. A Yes/No feature becomes one 0/1 **dummy** column. A
    second dummy, for "No", would only repeat the first.

  **Worked example.**

  ```text
  default  student  balance      target  student_Yes
  No       Yes          600           0            1
  No       No           800           0            0
  Yes      No         1,900           1            0
  No       No         1,000           0            0
  ```

  The class shares are 0.75 for "No" and 0.25 for "Yes". The mean balance is
  800 without a default, and 1,900 with one.

  Your functions will be tried on other banks' tables too, each with both
  outcomes, both kinds of customer, and the index 0, 1, 2, ... Keep the rows in
  their order. Do not round: answers are checked to four significant digits.

  **Then report back:** how accurate is a model that always says "No"? And
  which looks the better predictor, balance or income?
tasks:
  - id: class_shares
    points: 2
    prompt: |
      Return a dict with the keys `"No"` and `"Yes"`: the fraction of customers
      with each value of `default`.
    hints:
      - Count each outcome, then divide by the number of customers.
      - A column's `value_counts` does the counting, and has an option that gives fractions.
      - Pass `normalize=True`, and finish with `to_dict()`.
  - id: means_by_outcome
    points: 3
    prompt: |
      `column` is the name of a numeric column. Return two means of it:
      `(customers who did not default, customers who did)`.
    hints:
      - Split the customers into two groups, then average the column in each.
      - "`groupby` does both steps. Use the `column` argument, not a fixed name."
      - >-
        Group by `default`, select the column and take `mean()`. Then pick out "No" and "Yes" by
        name.
  - id: make_target
    points: 2
    prompt: |
      Return one number per customer, as a Series, an array or a list: 1 if they
      defaulted, and 0 if not. True and False will do as well.
    hints:
      - The event that the bank cares about gets the 1.
      - >-
        Name the label that you want. `factorize` numbers labels as it meets them, so the first row
        would decide.
      - Compare the `default` column with "Yes". `astype(int)` turns the result into 1 and 0.
  - id: make_features
    points: 3
    prompt: |
      Return a DataFrame with one row per customer and exactly three columns, in
      any order: `balance`, `income`, and `student_Yes`, which is 1 (or True) for
      a student and 0 (or False) for anyone else.
    hints:
      - The target must stay out of the features, or the model would be handed the answer.
      - >-
        `pd.get_dummies` replaces each text column with one column per label, named like
        `student_Yes`.
      - Drop `default` first, then call `pd.get_dummies` with `drop_first=True`.
