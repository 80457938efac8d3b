sign:
  answer: {higher: b > 0, lower: b < 0}
  why: One more card changes the log-odds by {{ b :+.2f }}, and the probability always moves the same way.
  wrong:
    higher: A negative coefficient takes away from the log-odds, so the risk cannot go up.
    lower: A positive coefficient adds to the log-odds, even when it is less than 1, so the risk cannot go down.
    unknown: The intercept affects how far the probability moves, but never in which direction.
odds_ratio:
  answer: exp(b)
  why: Adding {{ b }} to the log-odds multiplies the odds by e^{{ b }}.
  wrong:
    - id: coefficient_itself
      answer: b
      why: That is what is added to the log-odds. The factor for the odds is e to that power.
    - id: one_plus
      answer: 1 + b
      why: Adding 1 to the coefficient comes close only when it is tiny. Raise e to its power.
    - id: sigmoid
      answer: 1 / (1 + exp(-b))
      why: That turns the coefficient into a probability, which makes sense only for a customer's whole log-odds.
    - id: base_10
      answer: 10 ** b
      why: Log-odds use the natural logarithm, so the base is e, not 10.
larger_step:
  answer: exp(b * dollars)
  why: The log-odds go up by {{ dollars }} × {{ b }} = {{ b * dollars }}, so the odds are multiplied by e^{{ b * dollars }}.
  wrong:
    - id: one_dollar
      answer: exp(b)
      why: That is the factor for a single dollar. It applies once for each of the {{ dollars }} dollars.
    - id: log_odds
      answer: b * dollars
      why: That is what is added to the log-odds. The factor for the odds is e to that power.
    - id: multiplied_afterwards
      answer: dollars * exp(b)
      why: Factors compound, so the number of dollars belongs inside the power, not in front of it.
    - id: added_up
      answer: 1 + b * dollars
      why: That adds up each dollar's small increase, but they compound, as interest does.
other_units:
  answer: b / 1000
  why: One new unit is 1,000 dollars, so the coefficient is 1,000 times as large. No prediction changes.
  wrong:
    - id: not_multiplied
      answer: b / 1000000
      why: >-
        That is the old coefficient, or less. The input's numbers are now 1,000 times smaller, so the
        coefficient must grow to give the same log-odds.
    - id: sign_lost
      answer: -b / 1000
      why: Changing the unit cannot change the direction. The coefficient keeps its sign.
to_probability:
  answer: 1 / (1 + exp(10.65 - 0.0055 * balance))
  why: The log-odds are −10.65 + 0.0055 × {{ balance }} = {{ 0.0055 * balance - 10.65 }}, and p = 1 / (1 + e^(−z)).
  wrong:
    - id: no_default
      answer: 1 / (1 + exp(0.0055 * balance - 10.65))
      why: That is the probability of no default. Check the minus sign in e^(−z).
    - id: log_odds
      answer: 0.0055 * balance - 10.65
      why: Those are the log-odds. Turn them into a probability.
    - id: odds
      answer: exp(0.0055 * balance - 10.65)
      why: Those are the odds. Divide them by one more than themselves.
    - id: no_intercept
      answer: 1 / (1 + exp(-0.0055 * balance))
      why: That leaves out the intercept, which is part of every customer's log-odds.
same_odds_ratio:
  answer: middle
  why: >-
    The three risks become {{ 2 * low / (100 + low) :.1% }}, {{ 2 * middle / (100 + middle) :.1% }} and
    {{ 2 * high / (100 + high) :.1% }}. The curve is steepest near an even chance.
  wrong:
    low: This risk nearly doubles, but twice a small risk is still only a few points more.
    high: A risk of {{ high }}% has only {{ 100 - high }} points left to gain.
    equal: All three gain the same in log-odds. The curve from log-odds to probability is not a straight line.
student_sign:
  answer: [overall, alike]
  why: >-
    Students default more as a group because they owe more. Among customers who owe and earn the same,
    students default less. Each model answers its own question.
  wrong:
    cause: A coefficient describes the customers as they are. It does not say what would happen if one of them changed.
    broken: A sign can flip when a related input joins the model. The two models compare different customers.
    points: The −0.65 is in log-odds. It multiplies the odds by 0.52, which for most customers is a point or two.
advise_the_bank:
  answer: balance
  why: Income moves the risk by under 2 points across its range, and balance moves it by nearly 60.
  wrong:
    agree: Half of a small risk is a small gain. Of 100 customers on $20,000, 96 pay, and the bank would lose them.
    size: A coefficient's size depends on its unit. With income in other units, the ranking could be the opposite.
    never: No input gives certainty. One that separates a risk of 0.6% from one of 59% is very useful.
