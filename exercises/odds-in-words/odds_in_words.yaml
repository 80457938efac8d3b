# Odds in words
#
# Type each answer after its colon, or run: grader quiz odds-in-words
# In a class, run that command: it gives you questions of your own.

variant: practice

# Of those who start a free trial, 78% go on to pay. What are the odds that a
# trial user pays?
# Give the odds to 2 decimal places.
to_odds: 

# The odds of winning a contract are 2 to 3. What is the probability of winning
# it?
# Give the probability to 2 decimal places.
to_probability: 

# The odds that a customer uses a coupon are 5.5. Of 100 customers who get one,
# how many do you expect to use it?
# Give the answer to the nearest whole number.
out_of_100: 

# An invoice is paid on time with probability 0.22. What are the log-odds that
# it is paid on time?
# Give the answer to 2 decimal places.
to_log_odds: 

# Of customers who get a reminder, 55% renew. Of those who get none, 15% renew.
# What is the odds ratio for renewing, with a reminder against without?
# Give the answer to 2 decimal places.
odds_ratio: 

# A visitor buys with probability 40%. Free delivery multiplies the odds of
# buying by 2. What is the probability of buying with free delivery?
# Give the probability to 2 decimal places.
after_the_change: 

# Four sales leads are described on different scales. Order them from the least
# likely to buy to the most likely.
#   a) Log-odds of -2
#   b) Log-odds of 0
#   c) Odds of 4 to 1
#   d) A probability of 65%
# List them all in order, like: b, a, ...
three_scales: 

# Your model says that the odds of a customer leaving are 1 to 4. Which
# sentence tells your manager that, correctly and plainly?
#   a) About 25 of every 100 customers like this one will leave.
#   b) This customer is 4 times as likely to leave as the average customer.
#   c) About 20 of every 100 customers like this one will leave.
#   d) About 80 of every 100 customers like this one will leave.
# Choose one.
tell_the_manager: 

# This records what you were asked. Leave it as it is.
drawn: v1.eJxlkGFuwyAMhe_i31lE02abcpUqQhScBIlCZIimderdZ8jWsU2KFJ6xv_fwGVZSOlmN0HxACjIYE2E4P45cXZE0-gTDy2sr7s155G9scsdK4aIu1tn0_jVTV3j0zXqmda1owIUYkcWxZoQtyTDJgxB5vlI8uyfp2_6XpQtznfEhc04YRNt1FZ0vJKlkQ6H_KG4mvFpv0LBDn-OFtCAx9dDX-dSUkCRfSb0oP2Pm_KvVKzqJDJt4pYHKw6vwCyHKqJXDPX2ta8ZzCXRVnpd6yscbDE87Cjj0xt1wQ-Jn7DtqoN76txs6V0IyR81IxfFvjV198cjoyVJMDJvCRmmBHNiS4X9EHbzZwffxE5IhuMA=
