title: Rare positives and the right threshold
file: imbalance.py
minutes: 45
prompt: |
  At a threshold of 0.5, a bank's balance model misses 70% of the customers who
  default. A miss costs the bank $1,000, and a false alarm $100 in lost business.
  **Where should it draw the line?**

  Nothing is special about 0.5. It is the best threshold only when both errors
  cost the same. When positives are rare and costly, there are two remedies.

  - **Weight the classes.** `class_weight="balanced"` makes both classes count
    equally in the fit. Recall goes up, and precision goes down.
  - **Move the threshold.** Keep the model, and choose the threshold that costs
    least, or the highest one that catches as many positives as you must.

  **Example.** At 0.5 the bank has 42 false alarms and 233 misses, which cost
  42 × 100 + 233 × 1,000 = $237,200. At 0.2 it has 263 and 134, and pays $160,300.

  `actual` is an array of 0 and 1 that holds both, and `probabilities` is an
  array of the same length. A case is flagged when its probability is **equal to
  or above** the threshold. Do not round. For the real customers:

  ```python
  from course_data import load_default

  data = load_default()
  ```
tasks:
  - id: balanced_weights
    points: 1
    prompt: |
      Return the weights that "balanced" stands for, as a dict with the keys 0 and
      1. A class's weight is the number of rows divided by twice its own count.
    hints:
      - The rarer class must get the larger weight.
      - The sum of `actual` is the number of ones, and the rest are zeros.
      - With 8 zeros and 2 ones, the weights are 10 / 16 and 10 / 4.
  - id: balanced_precision_recall
    points: 2
    prompt: |
      Fit a logistic regression of `default` on `balance` with balanced class
      weights. Return its (precision, recall) on the same `data` at a threshold of
      0.5, each within 0.015. Avoid the solvers liblinear and saga, which go wrong
      on unscaled dollars.
    hints:
      - The weighting is one argument of `LogisticRegression`.
      - Turn `default` into 0 and 1 first, so that the metrics know which class is positive.
      - Pass the truth and then the model's predictions to `precision_score` and to `recall_score`.
  - id: total_cost
    points: 2
    prompt: |
      Return the cost of all the errors at this threshold: `fp_cost` for each false
      alarm, and `fn_cost` for each miss. Right decisions cost nothing.
    hints:
      - First decide which cases are flagged.
      - A false alarm is flagged with an outcome of 0. A miss is not flagged, with an outcome of 1.
      - Count each kind with `&` and `.sum()`, multiply by its cost, and add the two.
  - id: cheapest_threshold
    points: 2
    prompt: |
      Return the one of `thresholds` with the least total cost. They come in any
      order. If several tie, return the highest of them, which flags the fewest.
    hints:
      - Work out the total cost of each candidate.
      - Return the threshold, not its cost or its position.
      - >-
        `min` with a `key` keeps the first of equals, so go through the thresholds from high to low.
  - id: threshold_for_recall
    points: 3
    prompt: |
      A regulator wants a recall of at least `required`, which is above 0 and at
      most 1. Return the highest threshold that achieves it. It is always one of
      the values in `probabilities`.
    hints:
      - Recall changes only when the threshold passes the probability of a positive case.
      - Sort the probabilities of the positives from high to low. Each step down catches one more.
      - >-
        Stop at the first of them where the number caught, as a share of all positives, is at least
        the required one.
