title: Classification with logistic regression
packages: [numpy, pandas, scipy, sklearn, statsmodels, matplotlib, ISLP]
units:
  - title: What is classification?
    lesson: lessons/1-what-is-classification.ipynb
    exercises: [regression-vs-classification, problem-types, why-not-linear]
  - title: Probability, odds and log-odds
    lesson: lessons/2-probability-odds-and-log-odds.ipynb
    exercises: [odds-conversions, odds-in-words, sigmoid-and-thresholds]
  - title: Fitting and reading a model
    lesson: lessons/3-fitting-and-reading-a-model.ipynb
    exercises:
      - prepare-default-data
      - balance-model
      - income-only-model
      - multiple-predictors
      - reading-a-summary
      - reading-coefficients
  - title: Inside the fit
    lesson: lessons/4-inside-the-fit.ipynb
    exercises: [likelihood-from-scratch, scaling-and-regularisation]
  - title: Judging a model
    lesson: lessons/5-judging-a-model.ipynb
    exercises:
      - holdout-and-cross-validation
      - confusion-metrics
      - roc-and-precision-recall
      - imbalance-and-thresholds
      - calibration
      - assumptions-and-pitfalls
  - title: Projects
    lesson: lessons/6-projects.ipynb
    exercises: [weekly-direction, subscription-renewal, vaccination-coverage, missed-appointments]
