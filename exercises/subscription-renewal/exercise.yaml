title: "Project: who will not renew?"
file: renewal.py
minutes: 75
prompt: |
  A software firm has 300 subscriptions up for renewal next month, and its
  account team has time for 40 calls. A call costs $30, and wins back one in
  four of the customers who would have left. **Whom should they call?**

  You take this from the raw table to the call list: explore, fit, test on unseen
  customers, rank, and decide. The customers are simulated.

  ```python
  from renewal_data import load_current, load_history

  history = load_history()    # last year's customers, with their decision
  current = load_current()    # next month's, without it
  ```

  | column | meaning |
  |---|---|
  | `customer_id` | a unique number |
  | `plan` | "basic", "plus" or "premium" |
  | `months` | months as a customer |
  | `logins` | logins in the last month |
  | `tickets` | support tickets in the last year |
  | `annual_fee` | dollars a year |
  | `renewed` | "Yes" or "No"; in the history only |

  **The positive class is leaving**, that is, `renewed` is "No". The model is a
  logistic regression on `months`, `logins`, `tickets` and `plan`, and on nothing
  else. The plans are categories, so encode them as dummies. Any sound fit without
  class weights will do: probabilities need to be right to within 0.03.

  The likeliest to leave are not always the best to call:

  ```
  expected gain = P(leaving) × save_rate × annual_fee − call_cost
  ```

  **Example.** A call to a $120 customer with a 90% risk gains
  0.9 × 0.25 × 120 − 30 = −$3. One to a $900 customer with a 40% risk gains $60.

  **Then advise the account team:** what are your 40 calls expected to gain,
  and how much less would they gain by calling the 40 likeliest to leave?
tasks:
  - id: leaving_by_plan
    points: 1
    prompt: |
      Return a dict from each plan in `history` to the share of its customers who
      left, as an unrounded fraction.
    hints:
      - Start with a column that is True for those who left.
      - The mean of True and False is the share of True.
      - Group that column by the plan, take the means, and call `to_dict`.
  - id: leaving_probabilities
    points: 3
    prompt: |
      Fit the model to `history`, and return the probability of leaving for each row
      of `current`, in order. `history` holds all three plans, but `current` may not.
    hints:
      - Both frames must become the same columns, in the same order.
      - >-
        `pd.get_dummies` makes columns only for the plans that it sees, so it can treat the two
        frames differently.
      - >-
        Make the dummies yourself by comparing `plan` with "plus" and with "premium", or put a
        `OneHotEncoder` in a pipeline.
  - id: holdout_report
    points: 2
    prompt: |
      Before anyone picks up a phone, test the model. Fit it to `train`, and return
      a dict of three scores on `test`, each within 0.015:

      - `accuracy`, predicting "leaves" at a probability of 0.5 or more;
      - `baseline`, the accuracy of always predicting the commoner outcome of `train`;
      - `auc`, the area under the ROC curve.
    hints:
      - Your previous function gives the probabilities for the test rows.
      - Accuracy needs classes, but the AUC needs the probabilities themselves.
      - >-
        The baseline is the share of test rows whose `renewed` equals the mode of that column in
        `train`.
  - id: rank_customers
    points: 1
    prompt: |
      `probabilities` is an array with one risk for each row of `customers`. Return
      all the customer ids, from the highest risk to the lowest. Of customers with
      the same risk, the smaller id comes first.
    hints:
      - Put the risks into the frame as a column.
      - "`sort_values` takes a list of columns, and a list of directions."
      - Sort by the risk descending and the id ascending, and return the id column as a list.
  - id: choose_calls
    points: 3
    prompt: |
      Return the ids to call, from the highest expected gain to the lowest, with the
      smaller id first in a tie. Call only where the gain is above 0, and make at
      most `max_calls` calls. The list may be empty.
    hints:
      - Work out each customer's expected gain first.
      - Ranking by gain is the same job as ranking by risk.
      - Keep the rows with a gain above 0, sort them, and take the first `max_calls` ids.
