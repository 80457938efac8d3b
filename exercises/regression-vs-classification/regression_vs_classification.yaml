# Regression or classification?
#
# Type each answer after its colon, or run: grader quiz
# regression-vs-classification

# The warehouse manager wants to know how many units of a desk lamp will sell
# next month.
#   a) regression
#   b) classification
# Choose one.
units_sold: 

# The subscriptions team knows each customer's age, past spending and number of
# visits. It wants to know whether a customer will buy the premium
# subscription.
#   a) regression
#   b) classification
# Choose one.
premium_purchase: 

# The insurance desk knows the type of product and the type of damage. It wants
# to know how many dollars a new claim will cost.
#   a) regression
#   b) classification
# Choose one.
claim_amount: 

# Customer support wants each new ticket sent straight to the right queue:
# billing, delivery, returns or technical help.
#   a) regression
#   b) classification
# Choose one.
ticket_category: 

# The finance director wants a forecast of next quarter's revenue.
#   a) regression
#   b) classification
# Choose one.
quarterly_revenue: 

# The website has to decide, for each visitor, whether to show a 10% discount
# offer.
#   a) regression
#   b) classification
# Choose one.
show_offer: 
