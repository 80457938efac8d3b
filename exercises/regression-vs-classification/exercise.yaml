title: Regression or classification?
file: regression_vs_classification.yaml
minutes: 5
prompt: |
  You are the first data analyst at a company that sells home goods, with a
  subscription and a damage insurance on the side. Six colleagues each want a
  prediction. Before you pick a model, you need to know which kind of problem
  each one has brought you.

  Look only at the **target**, the thing to be predicted:

  - **Regression** predicts an amount. Two answers can be near each other or
    far apart, and a prediction can be off by a little.
  - **Classification** predicts which of a few groups a case belongs to. A
    prediction names the right group or a wrong one.

  The inputs do not decide it: both kinds of model can use numbers and
  categories alike.

  **Worked example.** "How many minutes will this delivery take?" A prediction
  of 31 for a delivery that took 33 is off by a little, so this is regression.
  "Will the delivery be late?" has two possible answers, so it is
  classification, even though it is about the same van.

  Answer `regression` or `classification` to each request.
questions:
  - id: units_sold
    type: choice
    prompt: The warehouse manager wants to know how many units of a desk lamp will sell next month.
    options: &kinds [regression, classification]
    hints:
      - Write down three answers that the manager might get.
      - Is a forecast of 410 better than one of 90, if 400 lamps sell?
      - The answers lie on a scale, and one can be nearly right. Which kind of target is that?
  - id: premium_purchase
    type: choice
    prompt: |
      The subscriptions team knows each customer's age, past spending and number
      of visits. It wants to know whether a customer will buy the premium
      subscription.
    options: *kinds
    hints:
      - Age, spending and visits are inputs. What is the target?
      - How many different things can happen for one customer?
      - The customer buys or does not. Is that an amount, or a group?
  - id: claim_amount
    type: choice
    prompt: |
      The insurance desk knows the type of product and the type of damage. It
      wants to know how many dollars a new claim will cost.
    options: *kinds
    hints:
      - The two types are inputs. What is the target?
      - Can a prediction be off by just a few dollars?
      - The cost could be any sum of money. Is that an amount, or a group?
  - id: ticket_category
    type: choice
    prompt: |
      Customer support wants each new ticket sent straight to the right queue:
      billing, delivery, returns or technical help.
    options: *kinds
    hints:
      - List all the answers that the model could give.
      - Is there anything halfway between billing and returns?
      - Each ticket gets one of four names. Having more than two does not make them amounts.
  - id: quarterly_revenue
    type: choice
    prompt: The finance director wants a forecast of next quarter's revenue.
    options: *kinds
    hints:
      - The quarter says when. What is being predicted?
      - How would the director say how wrong last quarter's forecast was?
      - A forecast can miss by 2% or by 20%. Which kind of target allows that?
  - id: show_offer
    type: choice
    prompt: The website has to decide, for each visitor, whether to show a 10% discount offer.
    options: *kinds
    hints:
      - The 10% is fixed. What changes from one visitor to the next?
      - How many things can the website do?
      - It shows the offer or it does not. Is that an amount, or a group?
