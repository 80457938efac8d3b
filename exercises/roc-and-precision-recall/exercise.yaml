title: ROC and precision-recall curves
file: curves.py
minutes: 50
prompt: |
  A vendor offers two screening models, one to a clinic and one to a bank, and
  boasts that both have an AUC of about 0.95. **Are they equally useful?**

  Each threshold gives one confusion matrix, and a curve shows them all at once.
  A case is flagged when its score is **equal to or above** the threshold.

  - The **ROC curve** plots the true positive rate (the recall) against the false
    positive rate, FP / (FP + TN). Its area, the **AUC**, is the chance that a
    random positive outscores a random negative. Guessing gets 0.5.
  - The **precision-recall curve** plots the precision against the recall. Its
    area is given as **average precision**: the sum, over the thresholds, of the
    precision times the recall gained. Guessing gets the share of positives.

  With rare positives the second curve says more: a small false positive rate
  among very many negatives can still swamp the true alarms.

  **Example.** The outcomes 0, 0, 1, 1 get the scores 0.1, 0.4, 0.35, 0.8. The
  threshold 0.35 flags three cases: the false positive rate is 1/2, the recall
  is 1 and the precision is 2/3. Over all thresholds, the AUC is 0.75 and the
  average precision is 0.833.

  `actual` is an array of 0 and 1 that holds both, and `scores` is an array of
  numbers. Do not round. When you are done, compare the two areas in each case:

  ```python
  from course_data import load_default
  from sklearn.datasets import load_breast_cancer

  tumours = load_breast_cancer(as_frame=True).frame    # target 0 is malignant!
  features = ["mean radius", "mean texture"]
  bank = load_default()    # the balance itself can serve as the score
  ```
tasks:
  - id: malignant_probabilities
    points: 2
    prompt: |
      `train` holds rows of the tumour data, where **`target` is 0 for malignant
      and 1 for benign**. Standardise the columns in `features`, fit a default
      `LogisticRegression`, and return the probability of a malignant tumour for
      each row of `new`. It has several, with no `target`, and they must be put on the scale of
      `train`. Any fit within 0.05 passes.
    hints:
      - The positive class should be the one that you are looking for.
      - Fit to a target that is true for the malignant rows.
      - >-
        A pipeline of a `StandardScaler` and the model scales `new` for you. Then take column 1 of
        `predict_proba`.
  - id: roc_points
    points: 2
    prompt: |
      Return the pair (false positive rates, true positive rates). Each has one
      number for each of `thresholds`, in the order given.
    hints:
      - Both rates are the share of some group that gets flagged.
      - Split the scores into those of the negatives and those of the positives.
      - >-
        For each threshold, the mean of "score is at least the threshold" within a group is that
        group's rate.
  - id: precision_recall_points
    points: 2
    prompt: |
      Return the pair (precisions, recalls) in the same way. Each threshold flags
      at least one case.
    hints:
      - Both have the true positives on top. What does each divide by?
      - For each threshold, count the cases flagged and the positives among them.
      - >-
        Precision divides the true positives by the number flagged, and recall by the number of
        positives.
  - id: curve_areas
    points: 2
    prompt: Return the pair (AUC, average precision).
    hints:
      - Both areas need the scores themselves, not classes.
      - "`sklearn.metrics` has a function for each."
      - >-
        They are `roc_auc_score` and `average_precision_score`. Joining the precision-recall points
        with straight lines gives another number.
  - id: plot_roc
    points: 2
    prompt: |
      With matplotlib, draw the ROC curve as a line from (0, 0) to (1, 1), with the
      false positive rate across, and label both axes. Use every score as a
      threshold, or a grid of 100 or more: here the scores lie between 0 and 1.
      You may add more, such as the diagonal. Leave the figure open.
    hints:
      - scikit-learn's `roc_curve` picks the thresholds for you.
      - It returns three arrays, of which the first two are x and y.
      - >-
        Get an Axes from `plt.subplots()`, plot one array against the other, and call `set_xlabel`
        and `set_ylabel`.
