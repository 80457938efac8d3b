# Reading coefficients
#
# Type each answer after its colon, or run: grader quiz reading-coefficients
# In a class, run that command: it gives you questions of your own.

variant: practice

# In a model of default, the coefficient of the number of cards that a customer
# holds is 0.15. Two customers are alike, except that one holds one more card.
# What does the model say of that customer?
#   a) Their probability of default is higher.
#   b) It could be higher or lower, depending on the intercept.
#   c) Their probability of default is lower.
# Choose one.
sign: 

# The coefficient of the number of missed payments is 0.5. By what factor does
# one more missed payment multiply the odds of default?
# Give the answer to 2 decimal places.
odds_ratio: 

# The coefficient of the card balance is 0.0065 per dollar. By what factor does
# a balance that is $200 higher multiply the odds of default?
# Give the answer to 2 decimal places.
larger_step: 

# The coefficient of income is -0.0000068 per dollar. You fit the same model
# again, with no penalty, but with income in thousands of dollars. What is the
# coefficient now?
# Give the answer to 4 decimal places.
other_units: 

# A model of default has an intercept of −10.65, and a coefficient of 0.0055
# per dollar of balance. What probability of default does it give at a balance
# of $2,250?
# Give the probability to 2 decimal places.
to_probability: 

# A job loss doubles the odds of default. Three customers lose their jobs.
# Whose probability of default goes up by the most percentage points?
#   a) All three go up by the same number of points.
#   b) The customer who started at 3%
#   c) The customer who started at 93%
#   d) The customer who started at 45%
# Choose one.
same_odds_ratio: 

# On the bank's data, `student` has a coefficient of +0.40 in a model of
# default on its own, and −0.65 once balance and income are in the model too.
# Students tend to carry higher balances. Which statements follow?
#   a) One of the two models must have been fitted wrongly.
#   b) Taken as a group, students default more often than other customers.
#   c) At the same balance and income, a student is less likely to default.
#   d) At the same balance and income, a student's risk is 65 percentage points
#      lower.
#   e) Enrolling as a student would lower a customer's risk.
# Choose all that apply, like: a, b. A wrong choice costs marks.
student_sign: 

# With income alone, the predicted risk of default falls from 3.7% at $20,000
# to 1.9% at $100,000. With balance alone, it rises from 0.6% at $1,000 to 59%
# at $2,000. The committee proposes to screen customers by income. What do you
# advise?
#   a) Screen by balance, since risk is low at every income but differs widely
#      by balance.
#   b) Screen by neither, since an input is useful only if it takes the risk
#      close to 100%.
#   c) Screen by whichever input has the larger coefficient, since that one
#      matters more.
#   d) Screen by income, since high earners have about half the risk of low
#      earners.
# Choose one.
advise_the_bank: 

# This records what you were asked. Leave it as it is.
drawn: v1.eJxdkd1ugzAMhd_F1xlidFQbr4JQZEhEI9KEJoFqq_rui_kr5QqdY_tzOC6hd9gE1UhgD_CqNVCU8zfqGoo0-cyfrISLai_SAYPBdMbeYxm0vUenYmVVMbBCeO4wKEuAnVoxRFl6NbpWOu6D7Kl5L9fuND3nDITVseihyNJovQA2xLfwwajgp207OQM-zsn3qz1Y3jtbY620Cr80cXBoCDWamEKRZfnbLo9Xyd__7mjF8ZgFFKckZXBVQujI-cpJUWxQ_JwmIsjbgHpODpbaNrCuC4OQJvDtFHvNHkSpne0kHcCO0qEmIGrVxQtCb5WhEKDBwW9MFKPykseUeI2mI-zRWshLCAyMHKdre_VHElsnF9yz-gd4Lrny
