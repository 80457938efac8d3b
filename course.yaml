title: Classification with logistic regression
packages: [numpy, pandas, scipy, sklearn, statsmodels, matplotlib, ISLP]
