title: Classification with logistic regression
packages: [numpy, pandas, scipy, sklearn, statsmodels, matplotlib, ISLP]
units:
  - title: What is classification?
    exercises: [regression-vs-classification, problem-types, why-not-linear]
  - title: Probability, odds and log-odds
    exercises: [odds-conversions, odds-in-words, sigmoid-and-thresholds]
  - title: Fitting and reading a model
    exercises:
      - prepare-default-data
      - balance-model
      - income-only-model
      - multiple-predictors
      - reading-a-summary
      - reading-coefficients
  - title: Inside the fit
    exercises: [likelihood-from-scratch, scaling-and-regularisation]
  - title: Judging a model
    exercises:
      - holdout-and-cross-validation
      - confusion-metrics
      - roc-and-precision-recall
      - imbalance-and-thresholds
      - calibration
      - assumptions-and-pitfalls
  - title: Projects
    exercises: [weekly-direction, subscription-renewal, vaccination-coverage]
