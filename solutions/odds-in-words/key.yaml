to_odds:
  answer: percent / (100 - percent)
  why: Of 100 users, {{ percent }} pay and {{ 100 - percent }} do not, so the odds are {{ percent }} / {{ 100 - percent }}.
  wrong:
    - id: inverted
      answer: (100 - percent) / percent
      why: Those are the odds of not paying. The event that you are asked about goes on top.
    - id: probability
      answer: percent / 100
      why: That is the probability. Odds compare those who pay with those who do not, rather than with everyone.
to_probability:
  answer: wins / (wins + losses)
  why: There are {{ wins }} wins in every {{ wins }} + {{ losses }} = {{ wins + losses }} bids.
  wrong:
    - id: still_odds
      answer: wins / losses
      why: Those are still the odds, wins for each loss. A probability is wins out of all bids.
    - id: losing
      answer: losses / (wins + losses)
      why: That is the probability of losing. In odds in favour, the first number counts the wins.
out_of_100:
  answer: 100 * odds / (1 + odds)
  why: The probability is {{ odds }} / {{ 1 + odds }} = {{ odds / (1 + odds) :.3f }}, and there are 100 customers.
  wrong:
    - id: odds_as_probability
      answer: 100 * odds
      why: That treats the odds as a probability. They count users for each non-user, not for each customer.
    - id: non_users
      answer: 100 / (1 + odds)
      why: That is how many will not use the coupon.
to_log_odds:
  answer: log(p / (1 - p))
  why: The odds are {{ p :.2f }} / {{ 1 - p :.2f }} = {{ p / (1 - p) :.4f }}, and the log-odds are their natural logarithm.
  wrong:
    - id: base_10
      answer: log10(p / (1 - p))
      why: That is the logarithm to base 10. Use the natural one, which is ln on a calculator.
    - id: inverted
      answer: log((1 - p) / p)
      why: The sign is flipped, so the odds were upside down. Log-odds are positive when p is above 0.5.
    - id: log_of_probability
      answer: log(p)
      why: That is the logarithm of the probability. Find the odds first.
    - id: no_logarithm
      answer: p / (1 - p)
      why: Those are the odds. One step is left, which is to take their natural logarithm.
odds_ratio:
  answer: (reminded / (100 - reminded)) / (others / (100 - others))
  why: >-
    The odds are {{ reminded }} / {{ 100 - reminded }} with a reminder and {{ others }} / {{ 100 - others }}
    without. Divide the first by the second.
  wrong:
    - id: ratio_of_probabilities
      answer: reminded / others
      why: That is the ratio of the two probabilities, called the relative risk. Turn each into odds first.
    - id: inverted
      answer: (others / (100 - others)) / (reminded / (100 - reminded))
      why: That compares no reminder with a reminder. The group that is named first goes on top.
    - id: difference
      answer: reminded / (100 - reminded) - others / (100 - others)
      why: That is the difference between the odds. A ratio divides one by the other.
after_the_change:
  answer: factor * percent / (100 - percent + factor * percent)
  why: >-
    The odds go from {{ percent / (100 - percent) :.3f }} to {{ factor * percent / (100 - percent) :.3f }}.
    Divide the new odds by one more than themselves.
  wrong:
    - id: multiplied_probability
      answer: factor * percent / 100
      why: You multiplied the probability. It is the odds that are multiplied, and the probability grows by less.
    - id: still_odds
      answer: factor * percent / (100 - percent)
      why: Those are the new odds. Turn them back into a probability.
three_scales:
  answer: [minus, zero, probability, odds]
  why: As probabilities they are {{ 1 / (1 + exp(-z)) :.0% }}, 50%, {{ percent }}% and {{ many / (many + 1) :.0% }}.
  wrong:
    minus: Negative log-odds mean less than an even chance, and log-odds of 0 do not mean no chance.
    zero: Log-odds of 0 are odds of 1, which is an even chance.
    probability: Odds of {{ many }} to 1 are {{ many }} successes in {{ many + 1 }} tries. Compare that with {{ percent }}%.
tell_the_manager:
  answer: third
  why: One leaves for every {{ n }} who stay, so one in {{ n + 1 }} leaves. A count out of 100 is hard to misread.
  wrong:
    first: That reads "1 to {{ n }}" as "1 in {{ n }}". The {{ n }} counts only those who stay.
    second: That is how many stay. The first number in the odds counts those who leave.
    fourth: These odds compare leaving with staying. They say nothing about the average customer.
