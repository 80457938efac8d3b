title: Assumptions and pitfalls
file: assumptions_and_pitfalls.yaml
minutes: 20
prompt: |
  You review models before they go live. A logistic regression gives numbers
  for almost any table, so the job is to notice when those numbers cannot be
  trusted.

  It assumes that:

  - **Rows are independent.** Each one brings news of its own.
  - **The log-odds are a straight line in each input**, and the inputs' effects
    add up. Anything else has to be supplied as a new column, such as a square
    or a product of two inputs (an *interaction*).

  And it is led astray by:

  - **Collinearity**: inputs so alike that it cannot share out the credit.
  - **Leakage**: an input, or a step of preparation, that uses what will not be
    known when the prediction is made.
  - **Separation**: inputs that split the classes perfectly, so that steeper is
    always better and the fit never settles.
  - **Overfitting**: learning the accidents of the training rows.

  **Worked example.** A model of which patients have an infection scores an AUC
  of 0.99, where 0.5 is guessing and 1 is perfect. Its strongest input is
  "antibiotics prescribed". Doctors prescribe those after the diagnosis, so the
  column will be empty when the model is needed. That is leakage: drop the
  column, and expect a lower, honest score.
questions:
  - id: repeated_rows
    type: choice
    shuffle: true
    values:
      customers: [200, 300, 400]
    prompt: |
      A table has {{ customers * 12 :,.0f }} rows: twelve monthly rows for each of
      {{ customers }} customers. An analyst splits the rows at random into a
      training set and a test set, to learn how the model will do on new
      customers. What is the main problem?
    options:
      balance: The two classes will no longer be the same size in the two sets.
      few: The table has too few rows for a logistic regression to be fitted.
      both: The same customers are in both sets, so the test is too easy.
      months: The month is a category, which a logistic regression cannot use.
    hints:
      - How alike are one customer's rows for March and April?
      - Does the test set hold anyone whom the model has not met?
      - Think of the first assumption in the prompt.
  - id: straight_line
    type: choice
    shuffle: true
    prompt: |
      The risk of a car accident is high for young drivers, low in middle age,
      and high again for the oldest. A model with age as its only input gives
      age a coefficient near zero. What should you do?
    options:
      drop: Drop age, since it has been shown not to matter.
      square: Add the square of age as a second input.
      scale: Standardise age and fit the model again.
      threshold: Lower the threshold for predicting an accident.
    hints:
      - Sketch the risk against age. Which straight line fits that best?
      - With one coefficient, the risk can only rise throughout or fall throughout.
      - Which change lets the log-odds bend?
  - id: twin_inputs
    type: choices
    points: 2
    shuffle: true
    prompt: |
      A model uses both a customer's yearly income and their average monthly pay,
      which have a correlation of 0.99. What should you expect?
    options:
      useless: Its predictions will be little better than guesses.
      swing: The two coefficients will change a lot from one sample to another.
      double: The predicted probabilities will be about twice what they should be.
      drop: Dropping one of the two will hardly change the predictions.
      neither: Large standard errors on both will show that pay is unrelated to the outcome.
    hints:
      - If one coefficient goes up and the other goes down to match, what happens to the log-odds?
      - Think separately about the coefficients and about the predictions.
      - The data pins down the two inputs' joint effect well, and each one's share badly.
  - id: too_good
    type: choices
    points: 2
    shuffle: true
    prompt: |
      A lender wants to predict, on the day of the application, whether a loan
      will default. Which of these would be leakage?
    options:
      calls: Using the number of calls that debt collectors made about this loan
      history: Using the number of payments that the applicant missed on earlier loans
      income: Using the income stated on the application form
      choose: >-
        Choosing the inputs that best match the outcome on all rows, then splitting off a test set
      scaler: Fitting a scaler on the training rows, then applying it to the test rows
    hints:
      - For each input, ask whether it is known on the day of the application.
      - For each step, ask whether the test rows had any say in it.
      - >-
        Leakage comes from the future, or from the test set. A strong input is not leakage by
        itself.
  - id: runaway_fit
    type: text
    prompt: |
      In a pilot with 30 loans, every borrower with a balance above $1,800
      defaulted, and nobody else did. Fitted with no penalty, the coefficient
      grows with every iteration. What is this problem called?
    hints:
      - Could one cut on the balance sort all 30 loans without a mistake?
      - A steeper curve always fits these loans a little better.
      - It is one of the four pitfalls that the prompt names.
  - id: new_columns
    type: matching
    points: 2
    prompt: Each of these patterns needs a column that the table lacks. Which one?
    items:
      discount: A discount sways new customers strongly, and old customers hardly at all.
      oven: Loaves fail when the oven is too cold and when it is too hot.
      income: Each doubling of income adds the same amount to the log-odds.
    options:
      log: The logarithm of an input
      rescaled: An input divided by 1,000
      product: The product of two inputs
      square: The square of an input
    hints:
      - One option changes only the size of a coefficient, and is left over.
      - In which pattern does the effect of one input depend on another?
      - A square can make a U shape, and a logarithm turns doublings into equal steps.
  - id: noise_inputs
    type: choice
    shuffle: true
    values:
      columns: [60, 80, 100]
    prompt: |
      You add {{ columns }} columns of random numbers to a good model that is
      trained on 300 rows, with no penalty. What is most likely to happen to its
      AUC?
    options:
      up_up: It rises on the training rows and on the test rows.
      down_down: It falls on the training rows and on the test rows.
      same: It stays the same on both, as the new coefficients are zero.
      up_down: It rises on the training rows and falls on the test rows.
    hints:
      - Among many random columns, will some match the training outcomes by luck?
      - Will the same luck hold on other rows?
      - The fit uses whatever helps on the rows that it is shown.
  - id: explain_or_score
    type: choice
    shuffle: true
    prompt: |
      A lender must give each refused applicant the main reasons, and its
      auditors must be able to follow the calculation. In cross-validation a
      logistic regression has an AUC of 0.86, and a large ensemble of trees has
      0.87. Both vary by about 0.02 between folds. Which do you recommend?
    options:
      logistic: The logistic regression, as the gap may be noise and its reasons are easy to give
      higher: The ensemble, as the model with the higher AUC is the better one for any purpose
      always: The logistic regression, as a simpler model always does better on new data
      point: The ensemble, as it will decide one more application in every hundred correctly
    hints:
      - Compare the gap between the models with the spread between the folds.
      - What does the lender need besides a good ranking?
      - Judge the reason in each option, as well as the model that it names.
  - id: false_alarms
    type: number
    points: 2
    unit: percent
    decimals: 0
    values:
      faulty: [10, 20, 30, 40]
      caught: [80, 90]
      mistaken: [5, 10, 15]
    prompt: |
      Of 1,000 machines, {{ faulty }} are about to fail. An alarm rings for
      {{ caught }}% of those, and also for {{ mistaken }}% of the healthy machines.
      What percentage of its alarms are real?
    hints:
      - Count the alarms from failing machines, then the alarms from healthy ones.
      - The healthy machines are all 1,000 less the failing ones.
      - Divide the real alarms by all the alarms. This is the precision.
  - id: crying_wolf
    type: choice
    shuffle: true
    prompt: |
      In another factory, the alarm is wrong so often that the staff have begun
      to ignore it. A missed fault is caught by the next day's inspection, at
      little cost. Which change fits best?
    options:
      lower: Lower the threshold, to miss fewer faults at the price of more false alarms.
      raise: Raise the threshold, to have fewer false alarms at the price of more missed faults.
      free: Raise the threshold, to have fewer false alarms and fewer missed faults as well.
      half: Set the threshold to 0.5, which is where the two kinds of error cost the least.
    hints:
      - Which error is doing the harm here, the false alarm or the missed fault?
      - The alarm rings when the probability reaches the threshold.
      - Moving a threshold trades one kind of error for the other.
