title: Odds conversions
file: odds.py
minutes: 20
prompt: |
  You run marketing for an online shop. One visitor in five who gets a coupon
  buys something, and an analyst tells you that free delivery "doubles the
  odds" of a sale. Does that make it two in five?

  It does not, because probability and odds are different scales for the same
  chance. Logistic regression uses both, and a third:

  - **Probability** is successes out of all tries. It runs from 0 to 1.
  - **Odds** are successes for each failure. They run from 0 to infinity.
  - **Log-odds** are the natural logarithm (base e) of the odds. They can be
    any number, so a straight line can predict them. Zero is an even chance.

  ```text
  odds = p / (1 − p)          p = odds / (1 + odds)
  z    = ln(odds)             odds = e^z
  ```

  **Worked example.** With p = 0.2, one visitor buys for every four who leave.
  The odds are 0.2 / 0.8 = 0.25, and the log-odds are ln(0.25) = −1.39. Free
  delivery doubles the odds to 0.5, which is a probability of
  0.5 / 1.5 = 0.333: one in three.

  Write the five conversions. Each takes single numbers and returns one number.
  Probabilities are fractions (0.2, not 20). Do not round: answers are checked
  to six significant digits.

  **Then find out:** three groups of customers buy with probability 0.1, 0.4
  and 0.8. If free delivery doubles the odds in each, which group gains the
  most sales per 100 visitors?
tasks:
  - id: probability_to_odds
    points: 2
    prompt: Return the odds of an event whose probability is `p`.
    hints:
      - Of 100 visitors with p = 0.75, how many buy, and how many do not?
      - Odds compare the chance that it happens with the chance that it does not.
      - Divide `p` by what is left when you take `p` away from 1.
  - id: odds_to_probability
    points: 2
    prompt: Return the probability of an event with these `odds`. Odds of "1 to 4" arrive as 0.25.
    hints:
      - Odds of 3 mean three successes for each failure. How many tries is that in all?
      - >-
        A probability is successes out of all tries, and the tries are the successes plus one
        failure.
      - Divide the odds by one more than the odds. Mind the brackets.
  - id: probability_to_log_odds
    points: 1
    prompt: Return the log-odds of an event whose probability is `p`.
    hints:
      - The name is the recipe, read from right to left.
      - Work out the odds first, then take their natural logarithm.
      - >-
        `math.log` with one argument is the natural logarithm. Give it the odds, not the
        probability.
  - id: log_odds_to_probability
    points: 1
    prompt: Return the probability of an event whose log-odds are `z`.
    hints:
      - Undo the two steps that made the log-odds, the last one first.
      - "`math.exp` undoes the natural logarithm, and so gives you the odds."
      - The probability is e^z / (1 + e^z), which is the same as 1 / (1 + e^−z).
  - id: scale_odds
    points: 2
    prompt: |
      Return the probability after the odds of `p` are multiplied by `factor`,
      a positive number. `scale_odds(0.2, 2)` is 0.333…
    hints:
      - Doubling a probability of 0.8 would give 1.6, so the factor cannot apply to `p` itself.
      - There are three steps, and you have already written two of them.
      - Turn `p` into odds, multiply those by `factor`, and turn the result back into a probability.
  - id: edge_cases
    points: 2
    prompt: |
      There is no new function here. Make the five that you have cope with the
      ends of their scales:

      - p = 1 has odds and log-odds of `math.inf`. p = 0 has odds of 0 and
        log-odds of `-math.inf`. Each of these converts back to 1 or 0.
      - `scale_odds` leaves a probability of 0 or 1 as it is.
      - Log-odds of 1000 and −1000 give 1 and 0, with no `OverflowError`.
      - A probability below 0 or above 1, or negative odds, raises `ValueError`
        in every function that takes one.
    hints:
      - >-
        Try each function on 0, 1, `math.inf`, 1000 and −1000. Which calls crash, and which give
        `nan`?
      - >-
        Deal with bad input and the special values in `if` statements, before the formula. Python
        cannot divide by 0 or take the logarithm of 0, and infinity divided by infinity is `nan`.
      - >-
        `math.exp` overflows on a large positive number, but never on a negative one. Use 1 / (1 +
        e^−z) when z is positive, and e^z / (1 + e^z) when it is not.
