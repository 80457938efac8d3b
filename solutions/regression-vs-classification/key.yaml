units_sold:
  answer: regression
  why: The clue is "how many". Sales are an amount, and a forecast can miss by a few lamps or by hundreds.
  wrong:
    classification: >-
      Lamps sell in whole numbers, but that does not make each number a group of its own: 401 is close to
      400, and a classifier would not know that.
premium_purchase:
  answer: classification
  why: The clue is "whether". Each customer ends up in one of two groups, buyers and the rest.
  wrong:
    regression: >-
      Age, spending and visits are numbers, but they are inputs. Only the target decides, and here it is
      yes or no.
claim_amount:
  answer: regression
  why: The clue is "how many dollars". The cost can be any sum, and nearer is better.
  wrong:
    classification: >-
      Product type and damage type are categories, but they are inputs. The thing to predict is a sum of
      money.
ticket_category:
  answer: classification
  why: The clue is the list of named queues. With more than two groups, this is called multi-class.
  wrong:
    regression: >-
      You could number the queues 1 to 4, but the numbers would only be names: delivery is not halfway
      between billing and returns.
quarterly_revenue:
  answer: regression
  why: The clue is "revenue", a sum of money. The forecast is judged by how far off it is.
  wrong:
    classification: >-
      A year has four quarters, but nobody is asking which quarter it will be. Asking whether revenue will
      beat the plan would be classification; the director wants the figure.
show_offer:
  answer: classification
  why: The clue is "whether". There are two actions, show and do not show.
  wrong:
    regression: >-
      The 10% is part of the offer, not something to predict. A model may work out a probability on the way,
      but what comes out for each visitor is one of two actions.
