# Assumptions and pitfalls
#
# Type each answer after its colon, or run: grader quiz
# assumptions-and-pitfalls
# In a class, run that command: it gives you questions of your own.

variant: practice

# A table has 2,400 rows: twelve monthly rows for each of 200 customers. An
# analyst splits the rows at random into a training set and a test set, to
# learn how the model will do on new customers. What is the main problem?
#   a) The table has too few rows for a logistic regression to be fitted.
#   b) The same customers are in both sets, so the test is too easy.
#   c) The month is a category, which a logistic regression cannot use.
#   d) The two classes will no longer be the same size in the two sets.
# Choose one.
repeated_rows: 

# The risk of a car accident is high for young drivers, low in middle age, and
# high again for the oldest. A model with age as its only input gives age a
# coefficient near zero. What should you do?
#   a) Lower the threshold for predicting an accident.
#   b) Add the square of age as a second input.
#   c) Drop age, since it has been shown not to matter.
#   d) Standardise age and fit the model again.
# Choose one.
straight_line: 

# A model uses both a customer's yearly income and their average monthly pay,
# which have a correlation of 0.99. What should you expect?
#   a) The predicted probabilities will be about twice what they should be.
#   b) Its predictions will be little better than guesses.
#   c) Large standard errors on both will show that pay is unrelated to the
#      outcome.
#   d) Dropping one of the two will hardly change the predictions.
#   e) The two coefficients will change a lot from one sample to another.
# Choose all that apply, like: a, b. A wrong choice costs marks.
twin_inputs: 

# A lender wants to predict, on the day of the application, whether a loan will
# default. Which of these would be leakage?
#   a) Choosing the inputs that best match the outcome on all rows, then
#      splitting off a test set
#   b) Fitting a scaler on the training rows, then applying it to the test rows
#   c) Using the income stated on the application form
#   d) Using the number of calls that debt collectors made about this loan
#   e) Using the number of payments that the applicant missed on earlier loans
# Choose all that apply, like: a, b. A wrong choice costs marks.
too_good: 

# In a pilot with 30 loans, every borrower with a balance above $1,800
# defaulted, and nobody else did. Fitted with no penalty, the coefficient grows
# with every iteration. What is this problem called?
# Answer in a word or two.
runaway_fit: 

# Each of these patterns needs a column that the table lacks. Which one?
#   1) A discount sways new customers strongly, and old customers hardly at
#      all.
#   2) Loaves fail when the oven is too cold and when it is too hot.
#   3) Each doubling of income adds the same amount to the log-odds.
#   a) The product of two inputs
#   b) The logarithm of an input
#   c) The square of an input
#   d) An input divided by 1,000
# Match each number to an option, like: 1-b, 2-a, ...
new_columns: 

# You add 60 columns of random numbers to a good model that is trained on 300
# rows, with no penalty. What is most likely to happen to its AUC?
#   a) It stays the same on both, as the new coefficients are zero.
#   b) It falls on the training rows and on the test rows.
#   c) It rises on the training rows and on the test rows.
#   d) It rises on the training rows and falls on the test rows.
# Choose one.
noise_inputs: 

# A lender must give each refused applicant the main reasons, and its auditors
# must be able to follow the calculation. In cross-validation a logistic
# regression has an AUC of 0.86, and a large ensemble of trees has 0.87. Both
# vary by about 0.02 between folds. Which do you recommend?
#   a) The logistic regression, as a simpler model always does better on new
#      data
#   b) The logistic regression, as the gap may be noise and its reasons are
#      easy to give
#   c) The ensemble, as the model with the higher AUC is the better one for any
#      purpose
#   d) The ensemble, as it will decide one more application in every hundred
#      correctly
# Choose one.
explain_or_score: 

# Of 1,000 machines, 20 are about to fail. An alarm rings for 90% of those, and
# also for 15% of the healthy machines. What percentage of its alarms are real?
# Give the percentage to the nearest whole number.
false_alarms: 

# In another factory, the alarm is wrong so often that the staff have begun to
# ignore it. A missed fault is caught by the next day's inspection, at little
# cost. Which change fits best?
#   a) Set the threshold to 0.5, which is where the two kinds of error cost the
#      least.
#   b) Raise the threshold, to have fewer false alarms and fewer missed faults
#      as well.
#   c) Raise the threshold, to have fewer false alarms at the price of more
#      missed faults.
#   d) Lower the threshold, to miss fewer faults at the price of more false
#      alarms.
# Choose one.
crying_wolf: 

# This records what you were asked. Leave it as it is.
drawn: v1.eJxlkmFPxCAMhv8Lnxdzmmji_ZXLhSB0g8goFnBejP_dlu10p18G7ejD27ecVCZja7Cghk9FkMFUcJpwKep4-pPgE7aVijMQ_304HO4OX8NJjbCoQb1g9bzMmKovEptoEmPPw-l8HlSpZMLkq44hgaBvE8OnkKonKB6j4_ry1gzxD-UIs8TWxB9aXULSIeVWu8x9uJIctpco1a1AhCKCEoTqgXZErpp-iIh6QnQdd92vLOsRC1wlCCAkyybwhhNR2D6wLXS5wqgls5iLHkPtLu7CjtyOJVi0xdjm1LvYh-vNmdA1y0Uq4rT3hG0SLU4uVC4Uiy3JMXyH9Kuv34GhwM6qm1gGer3_aZtmMb0zh0vS8hEPs255XXtmkw8fORo2HkmzAOpT_ZdbGzGR-y9rH2xVsN2zaR1HxsDiN-hoIuvjt0Nz13sTs97RtFgv8vruDuJ_4yekjs89mhltXtmB4_1jb2ZjWrrwpPWCcRTkPlzleSNbNRJ0c03o4464sL7O-Dp_A83uFL8=
