title: Are students riskier?
file: multiple_predictors.py
minutes: 40
prompt: |
  A bank's marketing team wants to offer cards on campus. The risk team
  objects that students default more often. Marketing replies that its model
  shows students to be safer. Both have read the same data correctly, and you
  are asked to explain how.

  The `Default` data has 10,000 simulated card holders. It holds `default` and
  `student` ("Yes" or "No"), and `balance` and `income` (dollars).

  ```python
  from course_data import load_default

  data = load_default()
  ```

  With several features, each adds its own term to the log-odds. Here `student`
  is 1 for a student and 0 for anyone else:

  ```text
  z = intercept + b₁×balance + b₂×income + b₃×student
  ```

  A coefficient is the effect of its feature **with the others held fixed**.
  Raising a feature by some amount multiplies the odds by e^(b × amount), which
  is called an **odds ratio**: above 1 means more risk, and below 1 less.

  A coefficient can change, even in sign, when a feature joins the model. That
  happens when the two features go together, and is called **confounding**.

  **Worked example.** If b₁ = 0.004, owing $100 more multiplies the odds of
  default by e^0.4 = 1.49. Suppose that students owe $200 more than others, and
  b₃ = −0.5. At the same balance, a student has e^−0.5 = 0.61 times the odds.
  But the typical student has about e^(0.8 − 0.5) = 1.35 times the odds.

  Fit on **all the rows of the `data` that you are given**, with "Yes" as the
  positive class. Your functions will be tried on other banks' customers too.
  Use scikit-learn, with its default penalty or none (`C=np.inf`), or
  statsmodels. Keep the default solver, with `max_iter=1000`: `liblinear` goes
  badly wrong on income in dollars. Do not round. A fitted probability or odds
  ratio counts as right within 10% of the expected one, and a probability also
  within 0.005.

  **Then settle the argument:** which team should the bank listen to before it
  knows an applicant's balance, and which afterwards?
tasks:
  - id: fit_coefficients
    points: 3
    prompt: |
      Fit `default` on all three features. Return a dict with the keys
      `"intercept"`, `"balance"`, `"income"` and `"student"`, each holding a
      number. The two money coefficients are per dollar. The four
      are judged together, by the probabilities that they give.
    hints:
      - Build a table of three numeric columns first. `student` is still text.
      - >-
        Replace `student` with 1 for "Yes" and 0 for "No". You will need the same table again, so
        write a helper.
      - >-
        `coef_[0]` lists the coefficients in the order of your table's columns, so zip it with their
        names. Then add `intercept_[0]`.
  - id: odds_ratio
    points: 1
    prompt: |
      Return the factor by which the odds are multiplied when a feature with this
      `coefficient` rises by `change`. It is checked to six significant digits.
    hints:
      - Adding to the log-odds is the same as multiplying the odds.
      - First work out how much the log-odds move.
      - Multiply the two arguments, and only then apply `math.exp`.
  - id: student_odds_ratios
    points: 2
    prompt: |
      Return two odds ratios for a student against a non-student: `(from a model
      on student alone, from the model on all three features)`.
    hints:
      - This takes two fits, and one coefficient from each.
      - Going from non-student to student is a change of 1 in that feature.
      - >-
        Apply `math.exp` to the student coefficient of each model. On the real data they fall on
        opposite sides of 1.
  - id: extra_balance
    points: 1
    prompt: |
      Find the cause of the disagreement. Return the students' mean balance minus
      the non-students' mean balance, to four significant digits or better.
    hints:
      - No model is needed, only two averages.
      - Group the customers by `student`, and take the mean of `balance`.
      - Subtract the mean for "No" from the mean for "Yes".
  - id: compare_models
    points: 3
    prompt: |
      `customers` is a DataFrame of new people, students and others, with the columns `student`,
      `balance` and `income`. Return a pair of sequences, each with one
      probability of default per customer: `(from a model on balance alone, from
      the model on all three features)`.
    hints:
      - Fit both models on `data`, and ask each about `customers`.
      - >-
        The new customers need the same preparation as the old, with the same columns in the same
        order.
      - >-
        Call `predict_proba` on each model with the columns that it was fitted on, and keep `[:, 1]`
        of both.
