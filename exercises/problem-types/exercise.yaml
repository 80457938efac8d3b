title: Binary, multi-class or regression?
file: problem_types.yaml
minutes: 12
prompt: |
  You work at a consultancy, and sort incoming requests so that each goes to
  the right team. Classification comes in two sizes, which makes three kinds
  of problem:

  - **Binary**: the target has exactly two groups.
  - **Multi-class**: the target has three or more groups, and each case belongs
    to one of them.
  - **Regression**: the target is an amount.

  Digits can mislead. Ask whether arithmetic on the target means anything: if
  the average of two values is nonsense, the values are labels.

  The kind of problem also sets what the model gives you. A regression gives an
  amount, in the target's own units. A classifier shares out a total
  probability of 1 among the groups, and a rule then picks a group.

  **Worked example.** A football club wants to predict which player will score
  first, and stores players by shirt number. The average of number 4 and number
  10 is not number 7, so these are labels. There are more than two, so the
  problem is multi-class.
questions:
  - &draw
    id: case_1
    type: pool
    prompt: Which kind of problem is this?
    hints:
      - Find the target. Everything else in the request is an input or a setting.
      - Write down some answers that the model could give. Can one be off by a little?
      - An amount means regression. If the answers are labels, count them.
    questions:
      - &case
        id: ad_banner
        type: choice
        options: [binary, multi-class, regression]
        prompt: An advertiser wants to know whether a visitor will click on a banner.
      - <<: *case
        id: apartment_rent
        prompt: >-
          A letting agent wants the monthly rent that a flat will fetch, given its district and
          floor.
      - <<: *case
        id: app_language
        prompt: A help desk wants to detect which of eight languages a message is written in.
      - <<: *case
        id: battery_hours
        prompt: A phone maker wants to predict how many hours a battery will last on one charge.
      - <<: *case
        id: bus_route
        prompt: >-
          A travel app wants to predict which bus a rider will board at a stop: the 7, the 12, the
          40 or the 88.
      - <<: *case
        id: call_volume
        prompt: >-
          A call centre wants to know how many calls will come in between 9 and 10 tomorrow.
      - <<: *case
        id: card_payment
        prompt: >-
          A bank wants to flag each card payment as fraud or genuine, using its amount and time.
      - <<: *case
        id: contract_end
        prompt: A mobile network wants to know whether a customer will leave within 90 days.
      - <<: *case
        id: crop_harvest
        prompt: >-
          A farming cooperative wants the tonnes of wheat per hectare that a field will give.
      - <<: *case
        id: digit_scan
        prompt: A post office wants to read a handwritten digit, 0 to 9, from a scan.
      - <<: *case
        id: email_filter
        prompt: >-
          A mail service wants to send each message either to the inbox or to the spam folder.
      - <<: *case
        id: engine_code
        prompt: >-
          A garage wants to predict which fault code a car will show: 101, 230, 305 or 412.
      - <<: *case
        id: exam_result
        prompt: >-
          A driving school records 1 for a pass and 0 for a fail, and wants to predict that column.
      - <<: *case
        id: flight_minutes
        prompt: An airline wants to predict by how many minutes a flight will be delayed.
      - <<: *case
        id: fruit_camera
        prompt: >-
          A supermarket's scale should tell from a photo whether it holds apples, pears, plums or
          kiwis.
      - <<: *case
        id: grid_load
        prompt: A power company wants tomorrow's peak demand in megawatts.
      - <<: *case
        id: hotel_booking
        prompt: A hotel wants to know whether a booking will be cancelled.
      - <<: *case
        id: house_threshold
        prompt: An estate agent wants to know whether a house will sell for more than $400,000.
      - <<: *case
        id: ice_cream
        prompt: >-
          A kiosk wants to predict how many ice creams it will sell, from whether the day is sunny.
      - <<: *case
        id: job_offer
        prompt: >-
          A recruiter wants to know whether a candidate will accept an offer, given the salary.
      - <<: *case
        id: lifetime_spend
        prompt: A shop wants to predict what a new customer will spend over the next three years.
      - <<: *case
        id: loan_outcome
        prompt: A lender wants to know whether a borrower will repay a loan in full.
      - <<: *case
        id: machine_week
        prompt: >-
          A factory wants to know whether a pump will break down next week, from 40 sensor readings.
      - <<: *case
        id: market_move
        prompt: A fund wants to know whether a stock index will close up or down this week.
      - <<: *case
        id: news_section
        prompt: >-
          A newspaper wants to file each article under politics, business, sport or culture.
      - <<: *case
        id: parcel_weight
        prompt: A courier wants to estimate a parcel's weight in kilograms from its size.
      - <<: *case
        id: payment_method
        prompt: >-
          A web shop wants to preselect how a customer will pay: card, bank transfer, wallet or
          invoice.
      - <<: *case
        id: phone_plan
        prompt: >-
          A network wants to predict which plan a customer will pick. The plans are stored as 1
          (prepaid), 2 (family) and 3 (business).
      - <<: *case
        id: postal_area
        prompt: >-
          A retailer wants to predict which of its city's twelve postal codes an order will go to.
      - <<: *case
        id: recycling_belt
        prompt: >-
          A recycling plant wants a camera to sort each item into glass, paper, metal or plastic.
      - <<: *case
        id: seat_share
        prompt: A cinema wants to predict what percentage of its seats will be filled on Friday.
      - <<: *case
        id: shoe_return
        prompt: An online shop wants to know whether a pair of shoes will be sent back.
      - <<: *case
        id: taxi_fare
        prompt: A taxi app wants to quote the fare before a trip starts.
      - <<: *case
        id: used_car
        prompt: >-
          A dealer wants to predict the price of a used car from its make, colour and fuel type.
      - <<: *case
        id: vet_species
        prompt: >-
          A wildlife charity wants to label each camera photo as fox, badger, deer or empty.
      - <<: *case
        id: ward_stay
        prompt: A hospital wants to predict how many days a patient will stay.
  - {<<: *draw, id: case_2}
  - {<<: *draw, id: case_3}
  - {<<: *draw, id: case_4}
  - {<<: *draw, id: case_5}
  - {<<: *draw, id: case_6}
  - id: labels_in_digits
    type: choices
    points: 2
    prompt: >-
      A shop's database stores all of these columns as numbers. Which of them are really categories?
    shuffle: true
    options:
      basket: Number of items in the basket
      branch: Number of the branch where the sale was made
      dialling: Country dialling code of the customer's phone
      distance: Distance to the customer, in kilometres
      reason: Reason for a return (1 = damaged, 2 = wrong size, 3 = changed mind)
      tenure: Months since the customer's first order
    hints:
      - Take two values from each column and average them. Does the result mean anything?
      - Could you swap the numbers for letters and lose nothing?
      - Counts and measurements are amounts. Codes that only tell things apart are categories.
  - id: model_output
    type: matching
    points: 2
    prompt: Three models are each asked about one customer. What might each one give?
    items:
      renewal: A model of whether the customer will renew
      spending: A model of what the customer will spend next year, in dollars
      channel: A model of whether the customer will next order by app, web or phone
    options:
      large: "1,240"
      over: 0.6, 0.5 and 0.4
      shares: 0.2, 0.7 and 0.1
      single: "0.83"
    hints:
      - Decide first which kind of problem each model solves. One option is left over.
      - With two groups, one probability is enough, because the other is what is left.
      - With three groups there are three probabilities. What must they add up to?
  - id: misleading_name
    type: choice
    prompt: What is logistic regression used for?
    shuffle: true
    options:
      amounts: Predicting an amount, as linear regression does, but along a curve
      groups: Predicting a group, by estimating the probability of belonging to it
      logs: Predicting an amount after taking the logarithm of each input
    hints:
      - Do not trust the name. What is this course about?
      - Its output always lies between 0 and 1.
      - Which kind of model shares out a total probability of 1?
  - id: explain_why
    type: written
    points: 2
    prompt: |
      A colleague codes customers' complaints as 1 (late), 2 (damaged) and 3
      (wrong item), and fits a linear regression to predict the code. Explain
      why that is a poor idea, and what to do instead.
    hints:
      - What would a prediction of 1.5 mean?
      - Would the model change if the colleague had numbered the complaints in another order?
      - >-
        Say what a regression assumes about order and distance, then name the kind of problem that
        this is.
