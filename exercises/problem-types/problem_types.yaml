# Binary, multi-class or regression?
#
# Type each answer after its colon, or run: grader quiz problem-types
# In a class, run that command: it gives you questions of your own.

variant: practice

# Which kind of problem is this?
#
# A factory wants to know whether a pump will break down next week, from 40
# sensor readings.
#   a) binary
#   b) multi-class
#   c) regression
# Choose one.
case_1: 

# Which kind of problem is this?
#
# A retailer wants to predict which of its city's twelve postal codes an order
# will go to.
#   a) binary
#   b) multi-class
#   c) regression
# Choose one.
case_2: 

# Which kind of problem is this?
#
# A hotel wants to know whether a booking will be cancelled.
#   a) binary
#   b) multi-class
#   c) regression
# Choose one.
case_3: 

# Which kind of problem is this?
#
# A driving school records 1 for a pass and 0 for a fail, and wants to predict
# that column.
#   a) binary
#   b) multi-class
#   c) regression
# Choose one.
case_4: 

# Which kind of problem is this?
#
# A taxi app wants to quote the fare before a trip starts.
#   a) binary
#   b) multi-class
#   c) regression
# Choose one.
case_5: 

# Which kind of problem is this?
#
# A cinema wants to predict what percentage of its seats will be filled on
# Friday.
#   a) binary
#   b) multi-class
#   c) regression
# Choose one.
case_6: 

# A shop's database stores all of these columns as numbers. Which of them are
# really categories?
#   a) Months since the customer's first order
#   b) Reason for a return (1 = damaged, 2 = wrong size, 3 = changed mind)
#   c) Number of items in the basket
#   d) Number of the branch where the sale was made
#   e) Country dialling code of the customer's phone
#   f) Distance to the customer, in kilometres
# Choose all that apply, like: a, b. A wrong choice costs marks.
labels_in_digits: 

# Three models are each asked about one customer. What might each one give?
#   1) A model of whether the customer will renew
#   2) A model of what the customer will spend next year, in dollars
#   3) A model of whether the customer will next order by app, web or phone
#   a) 0.2, 0.7 and 0.1
#   b) 0.6, 0.5 and 0.4
#   c) 1,240
#   d) 0.83
# Match each number to an option, like: 1-b, 2-a, ...
model_output: 

# What is logistic regression used for?
#   a) Predicting an amount after taking the logarithm of each input
#   b) Predicting a group, by estimating the probability of belonging to it
#   c) Predicting an amount, as linear regression does, but along a curve
# Choose one.
misleading_name: 

# A colleague codes customers' complaints as 1 (late), 2 (damaged) and 3 (wrong
# item), and fits a linear regression to predict the code. Explain why that is
# a poor idea, and what to do instead.
# Answer in a few sentences.
explain_why: 

# This records what you were asked. Leave it as it is.
drawn: v1.eJydksluhDAMht8lZ3roeuirIBSZ4EI0xkFxKIyqeffaYaRW7Y2bl-T7vbVuyRBKDOiaLxdA0D-699bNEKbI6DfEi2ZuTev6yJCvrnHzSiU-BAIR9TKOGUViYtc1bdc1B-XJKEuSAuQhI5yCPBtkSgXJ9yldIo-nMC-GwR1mr1n9cAryapACe_Qf2s8pxJshBKF4mU4wCHok8ZH9EMdYxGj_YgezIK8moBQQJTSuB7lgMSMDh0mNIQJRHamauifWG7grzWnQkae1LGup1_DbPxRqB1Zn-sTsrLg8mqAokSpItRk3IAsuyMMhFSZgRnJVJgohWMIzzFiV_oQOMUqjSY05rYsZMKeVtdl7ubgvBDqCbboem_5x6__67NZ9A6Y6AoQ=
