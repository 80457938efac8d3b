title: Odds in words
file: odds_in_words.yaml
minutes: 15
prompt: |
  Your model speaks in odds, and your sales manager thinks in customers out of
  a hundred. This quiz practises translating between them. A calculator is all
  that you need.

  - A **probability** compares successes with all tries.
  - **Odds** compare successes with failures. In this course they are always
    odds *in favour*: "1 to 4" is one success for every four failures, and is
    also written 1:4 or 0.25.
  - **Log-odds** are the natural logarithm (ln) of the odds.
  - An **odds ratio** is one group's odds divided by another's.

  ```text
  odds = p / (1 − p)          p = odds / (1 + odds)
  ```

  **Worked example.** One sales call in five ends in an order, so p = 0.2. That
  is one order for every four refusals: odds of 1 to 4, or 0.25, and log-odds
  of ln(0.25) = −1.39. In 100 calls, expect 20 orders. If a new script has an
  odds ratio of 2, the odds become 0.5, and the probability becomes
  0.5 / 1.5 = 0.33.

  Round only at the end. A fraction such as 3/7 is fine as an answer.
questions:
  - id: to_odds
    type: number
    unit: odds
    decimals: 2
    below: 100
    values:
      percent: {from: 12, to: 88}
    where: abs(percent - 50) > 4 and percent != 20
    prompt: >-
      Of those who start a free trial, {{ percent }}% go on to pay. What are the odds that a trial
      user pays?
    hints:
      - Picture 100 trial users. How many pay, and how many do not?
      - Odds compare those who pay with those who do not, rather than with everyone.
      - Divide the percentage who pay by the percentage who do not.
  - id: to_probability
    type: number
    unit: probability
    decimals: 2
    values:
      wins: [2, 3, 5, 7]
      losses: [3, 4, 5, 8, 9, 11, 13]
    where: wins != losses and abs(wins / losses - losses / (wins + losses)) > 0.02
    prompt: >-
      The odds of winning a contract are {{ wins }} to {{ losses }}. What is the probability of
      winning it?
    hints:
      - The first number counts wins, and the second counts losses.
      - How many bids do the wins and the losses make together?
      - Divide the first number by the sum of the two.
  - id: out_of_100
    type: number
    decimals: 0
    below: 900
    values:
      odds: [0.15, 0.35, 0.45, 0.75, 1.5, 2.5, 3, 4, 5.5, 7]
    prompt: |
      The odds that a customer uses a coupon are {{ odds }}. Of 100 customers who
      get one, how many do you expect to use it?
    hints:
      - Odds are not a share of everyone. Turn them into a probability first.
      - The probability is the odds divided by one more than the odds.
      - Multiply that probability by 100.
  - id: to_log_odds
    type: number
    decimals: 2
    below: 100
    values:
      p: {from: 0.06, to: 0.94, step: 0.02}
    where: abs(p - 0.5) > 0.05 and p != 0.2
    prompt: >-
      An invoice is paid on time with probability {{ p :.2f }}. What are the log-odds that it is
      paid on time?
    hints:
      - There are two steps. Find the odds first.
      - Take the natural logarithm of the odds. On a calculator that is ln, not log.
      - Work out ln(p / (1 − p)). It is negative when p is below 0.5.
  - id: odds_ratio
    type: number
    points: 2
    decimals: 2
    below: 100
    values:
      reminded: {from: 55, to: 80, step: 5}
      others: {from: 15, to: 40, step: 5}
    prompt: |
      Of customers who get a reminder, {{ reminded }}% renew. Of those who get
      none, {{ others }}% renew. What is the odds ratio for renewing, with a
      reminder against without?
    hints:
      - An odds ratio is a ratio of odds, not of percentages.
      - Work out each group's odds of renewing, and keep all the digits.
      - Divide the odds with a reminder by the odds without one.
  - id: after_the_change
    type: number
    points: 2
    unit: probability
    decimals: 2
    values:
      percent: {from: 15, to: 45, step: 5}
      factor: [1.5, 2, 3, 4]
    where: percent != 20 and abs(factor * percent / (100 - percent) - 1) > 0.02
    prompt: |
      A visitor buys with probability {{ percent }}%. Free delivery multiplies the
      odds of buying by {{ factor }}. What is the probability of buying with free
      delivery?
    hints:
      - It is the odds that are multiplied, so you need the odds first.
      - Go from probability to odds, multiply, and go back.
      - With new odds of x, the probability is x / (1 + x).
  - id: three_scales
    type: ordering
    prompt: >-
      Four sales leads are described on different scales. Order them from the least likely to buy to
      the most likely.
    values:
      percent: [60, 65, 70]
      many: [3, 4, 5]
      z: [-2, -2.5, -3]
    options:
      odds: Odds of {{ many }} to 1
      minus: Log-odds of {{ z }}
      probability: A probability of {{ percent }}%
      zero: Log-odds of 0
    hints:
      - Put all four on one scale. Probability is the easiest.
      - Log-odds of 0 are odds of 1. What probability is that?
      - >-
        Negative log-odds are below an even chance, and odds of n to 1 are a probability of n / (n +
        1).
  - id: tell_the_manager
    type: choice
    shuffle: true
    values:
      n: [3, 4, 9]
    prompt: |
      Your model says that the odds of a customer leaving are 1 to {{ n }}. Which
      sentence tells your manager that, correctly and plainly?
    options:
      first: About {{ 100 / n :.0f }} of every 100 customers like this one will leave.
      second: About {{ 100 * n / (n + 1) :.0f }} of every 100 customers like this one will leave.
      third: About {{ 100 / (n + 1) :.0f }} of every 100 customers like this one will leave.
      fourth: This customer is {{ n }} times as likely to leave as the average customer.
    hints:
      - For each customer who leaves, how many stay?
      - Add the leavers and the stayers to get the size of the whole group.
      - Turn the odds into a probability, and say it as a number out of 100.
