title: Reading coefficients
file: reading_coefficients.yaml
minutes: 15
prompt: |
  A bank's credit committee has your model of who will default on a credit
  card, and wants to know what its numbers mean. A logistic regression is a
  straight line on the scale of log-odds:

  ```text
  z = intercept + b1·x1 + b2·x2 + ...          p = 1 / (1 + e^(−z))
  ```

  - One more unit of an input **adds** its coefficient b to the log-odds, with
    the other inputs held fixed.
  - So it **multiplies** the odds by e^b, the *odds ratio*. For k more units,
    the factor is e^(k·b).
  - A coefficient is per unit: measure the input in other units, and the
    coefficient changes, though the model does not.
  - To get a change in probability, work out p before and after.

  **Worked example.** In a model of late payment, each earlier reminder has a
  coefficient of 0.7. One more reminder multiplies the odds by e^0.7 = 2.01.
  A customer at 10% has odds of 0.111, which become 0.224: a probability of
  18%, or 8 percentage points more.

  You need a calculator with e^x. Round only at the end.
questions:
  - id: sign
    type: choice
    shuffle: true
    values:
      b: [-0.45, -0.3, -0.15, 0.15, 0.3, 0.45]
    prompt: |
      In a model of default, the coefficient of the number of cards that a
      customer holds is {{ b }}. Two customers are alike, except that one holds
      one more card. What does the model say of that customer?
    options:
      higher: Their probability of default is higher.
      lower: Their probability of default is lower.
      unknown: It could be higher or lower, depending on the intercept.
    hints:
      - What does one more card do to the log-odds?
      - When the log-odds go up, can the probability go down?
      - The probability always moves the same way as the log-odds.
  - id: odds_ratio
    type: number
    decimals: 2
    below: 100
    values:
      b: {from: 0.25, to: 1.45, step: 0.05}
    where: b != 0.7
    prompt: |
      The coefficient of the number of missed payments is {{ b }}. By what factor
      does one more missed payment multiply the odds of default?
    hints:
      - The coefficient is added to the log-odds. You are asked about the odds.
      - Adding to a logarithm multiplies the number inside it. What undoes a natural logarithm?
      - Raise e to the power of the coefficient.
  - id: larger_step
    type: number
    points: 2
    decimals: 2
    below: 100
    values:
      b: {from: 0.004, to: 0.007, step: 0.0005}
      dollars: [100, 150, 200, 250, 300]
    prompt: |
      The coefficient of the card balance is {{ b }} per dollar. By what factor
      does a balance that is ${{ dollars }} higher multiply the odds of default?
    hints:
      - By how much do the log-odds go up over all those dollars?
      - Multiply the coefficient by the number of dollars first.
      - Then raise e to that power.
  - id: other_units
    type: number
    decimals: 4
    below: 100
    values:
      b: {from: -9.8, to: -6.2, step: 0.3}
    prompt: |
      The coefficient of income is {{ b / 1000000 :.7f }} per dollar. You fit the
      same model again, with no penalty, but with income in thousands of
      dollars. What is the coefficient now?
    hints:
      - The model makes the same predictions as before. Only the unit has changed.
      - One unit of the new input is a thousand of the old ones.
      - >-
        A step a thousand times as long moves the log-odds a thousand times as far, in the same
        direction.
  - id: to_probability
    type: number
    points: 2
    unit: probability
    decimals: 2
    values:
      balance: {from: 1600, to: 2300, step: 25}
    where: not 1900 < balance < 2100
    prompt: |
      A model of default has an intercept of −10.65, and a coefficient of 0.0055
      per dollar of balance. What probability of default does it give at a
      balance of ${{ balance :,.0f }}?
    hints:
      - Work out the log-odds z from the intercept and the balance.
      - The odds are e^z.
      - The probability is the odds divided by one more than the odds.
  - id: same_odds_ratio
    type: choice
    shuffle: true
    values:
      low: [1, 2, 3]
      middle: [35, 40, 45]
      high: [90, 93, 95]
    prompt: |
      A job loss doubles the odds of default. Three customers lose their jobs.
      Whose probability of default goes up by the most percentage points?
    options:
      low: The customer who started at {{ low }}%
      middle: The customer who started at {{ middle }}%
      high: The customer who started at {{ high }}%
      equal: All three go up by the same number of points.
    hints:
      - Work it out for each, by going to odds, doubling, and going back.
      - Think of the S-shaped curve. All three move the same distance to the right.
      - Where is the S-shaped curve steepest?
  - id: student_sign
    type: choices
    points: 2
    shuffle: true
    prompt: |
      On the bank's data, `student` has a coefficient of +0.40 in a model of
      default on its own, and −0.65 once balance and income are in the model
      too. Students tend to carry higher balances. Which statements follow?
    options:
      cause: Enrolling as a student would lower a customer's risk.
      overall: Taken as a group, students default more often than other customers.
      broken: One of the two models must have been fitted wrongly.
      alike: At the same balance and income, a student is less likely to default.
      points: At the same balance and income, a student's risk is 65 percentage points lower.
    hints:
      - Each coefficient compares customers who are alike in the other inputs of its own model.
      - The first model holds nothing fixed. The second holds balance and income fixed.
      - >-
        Both can be true at once. Neither is an experiment, and neither is on the scale of
        probability.
  - id: advise_the_bank
    type: choice
    points: 2
    shuffle: true
    prompt: |
      With income alone, the predicted risk of default falls from 3.7% at
      $20,000 to 1.9% at $100,000. With balance alone, it rises from 0.6% at
      $1,000 to 59% at $2,000. The committee proposes to screen customers by
      income. What do you advise?
    options:
      agree: Screen by income, since high earners have about half the risk of low earners.
      size: Screen by whichever input has the larger coefficient, since that one matters more.
      balance: Screen by balance, since risk is low at every income but differs widely by balance.
      never: Screen by neither, since an input is useful only if it takes the risk close to 100%.
    hints:
      - Of 100 customers on $20,000, how many would the bank turn away who would have paid?
      - Compare how many percentage points the risk moves with each input.
      - A useful screen splits customers into groups whose risks are far apart.
