ad_banner:
  answer: binary
  why: A visitor clicks or does not.
  wrong:
    multi-class: There are many banners, but each showing has only two outcomes.
    regression: The click rate of a campaign is an amount, but this asks about one visitor.
apartment_rent:
  answer: regression
  why: Rent is a sum of money.
  wrong:
    binary: Nobody asks whether the flat will be let, only for how much.
    multi-class: The district is a category, but it is an input.
app_language:
  answer: multi-class
  why: Each message gets one of eight names.
  wrong:
    binary: English or not would be two groups; this asks which of eight.
    regression: >-
      Languages lie on no scale: none is between two others.
battery_hours:
  answer: regression
  why: Hours are an amount.
  wrong:
    binary: Lasting the day or not would be two groups; this asks for the hours.
    multi-class: >-
      9.5 hours is close to 10: these are points on a scale, not groups.
bus_route:
  answer: multi-class
  why: Route numbers are names written in digits.
  wrong:
    binary: There are four buses to choose from, not two.
    regression: The average of the 12 and the 40 is not the 26. The digits are only names.
call_volume:
  answer: regression
  why: A count is an amount.
  wrong:
    binary: Busy or quiet would be two groups; this asks for the count.
    multi-class: Calls come in whole numbers, but 212 is close to 213, which groups never are.
card_payment:
  answer: binary
  why: Each payment is one of two things.
  wrong:
    multi-class: Fraud has many forms, but the bank asks only for fraud or genuine.
    regression: The amount is an input, not the target.
contract_end:
  answer: binary
  why: The customer stays or leaves.
  wrong:
    multi-class: People leave for many reasons, but the question has two answers.
    regression: The 90 days only define the event. Nobody asks for a number of days.
crop_harvest:
  answer: regression
  why: Tonnes per hectare are an amount.
  wrong:
    binary: A good or a bad year would be two groups; this asks for tonnes.
    multi-class: The crop is given. What is unknown is how much of it there will be.
digit_scan:
  answer: multi-class
  why: There are ten symbols to tell apart.
  wrong:
    binary: There are ten possible digits, not two.
    regression: Reading a 7 as a 6 is no better than reading it as a 1. Here the digits are shapes.
email_filter:
  answer: binary
  why: There are two folders.
  wrong:
    multi-class: Only two folders are on offer.
    regression: A spam score may be worked out on the way, but the target is the folder.
engine_code:
  answer: multi-class
  why: Each code names a different fault.
  wrong:
    binary: Fault or no fault would be two groups; this asks which of four.
    regression: Code 412 is not four times as much fault as code 101.
exam_result:
  answer: binary
  why: The 1 and the 0 stand for two groups.
  wrong:
    multi-class: The column holds only two values.
    regression: The column holds digits, but nobody gets 0.4 or 2. They are labels.
flight_minutes:
  answer: regression
  why: Minutes are an amount.
  wrong:
    binary: Late or on time would be two groups; this asks how late.
    multi-class: Delays could be sorted into bands, but the airline asks for the minutes.
fruit_camera:
  answer: multi-class
  why: The scale picks one of four fruits.
  wrong:
    binary: The word "whether" is there, but four answers follow it.
    regression: The scale also weighs, but what it predicts is the name of the fruit.
grid_load:
  answer: regression
  why: Megawatts are an amount.
  wrong:
    binary: Overload or not would be two groups; this asks for the level.
    multi-class: Demand can take any value, not one of a few named ones.
hotel_booking:
  answer: binary
  why: A booking is cancelled or kept.
  wrong:
    multi-class: Each booking has just two outcomes here.
    regression: The number of cancellations in a week is an amount, but this is about one booking.
house_threshold:
  answer: binary
  why: The price is cut at one point, which makes two groups.
  wrong:
    multi-class: One cut makes two groups. It takes more cuts to make more.
    regression: Price is an amount, but the agent asks only which side of $400,000 it falls on.
ice_cream:
  answer: regression
  why: The number sold is an amount.
  wrong:
    binary: Sunny or not has two values, but it is the input.
    multi-class: >-
      Selling 81 is nearly the same as selling 80: they are not separate groups.
job_offer:
  answer: binary
  why: The candidate accepts or declines.
  wrong:
    multi-class: The recruiter asks about two outcomes only.
    regression: The salary is an input, not the target.
lifetime_spend:
  answer: regression
  why: Spending is a sum of money.
  wrong:
    binary: Buying again or not would be two groups; this asks how much.
    multi-class: The three years set the period. They are not three groups.
loan_outcome:
  answer: binary
  why: The loan is repaid in full or it is not.
  wrong:
    multi-class: Lenders do use many risk grades, but this question has two answers.
    regression: The sum repaid would be an amount, but the lender asks only for yes or no.
machine_week:
  answer: binary
  why: The pump breaks down or keeps running.
  wrong:
    multi-class: The 40 sensors are inputs. The target has two values.
    regression: The readings are numbers, but they are inputs.
market_move:
  answer: binary
  why: Up and down are two groups.
  wrong:
    multi-class: Only two directions are asked for.
    regression: The size of the move is an amount, but the fund asks only for its direction.
news_section:
  answer: multi-class
  why: Each article gets one of four names.
  wrong:
    binary: Sport or not would be two groups; this asks which of four.
    regression: The sections have no order and no distances between them.
parcel_weight:
  answer: regression
  why: Kilograms are an amount.
  wrong:
    binary: Overweight or not would be two groups; this asks for kilograms.
    multi-class: Price lists use weight bands, but the courier asks for the weight itself.
payment_method:
  answer: multi-class
  why: The shop picks one of four methods.
  wrong:
    binary: Paying or not would be two groups; this asks which of four ways.
    regression: The payment is an amount, but the method is a name.
phone_plan:
  answer: multi-class
  why: 1, 2 and 3 are codes for three plans.
  wrong:
    binary: There are three plans, not two.
    regression: A prediction of 2.4 would mean nothing. The numbers are codes.
postal_area:
  answer: multi-class
  why: A postal code is the name of an area.
  wrong:
    binary: There are twelve areas, not two.
    regression: Postal codes look like numbers, but adding or averaging them means nothing.
recycling_belt:
  answer: multi-class
  why: Each item goes to one of four bins.
  wrong:
    binary: Recyclable or not would be two groups; here there are four.
    regression: Nothing lies halfway between glass and paper.
seat_share:
  answer: regression
  why: A percentage of seats is an amount.
  wrong:
    binary: Each seat is filled or empty, but the target is the share for the whole cinema.
    multi-class: 73% is close to 74%. These are points on a scale.
shoe_return:
  answer: binary
  why: The pair is returned or kept.
  wrong:
    multi-class: Shoes come in many sizes, but the target has two values.
    regression: A return rate is an amount, but this is about one pair.
taxi_fare:
  answer: regression
  why: A fare is a sum of money.
  wrong:
    binary: The rider may accept or refuse, but what is predicted is the fare.
    multi-class: >-
      Fares are not a few named groups: a quote can be off by a little.
used_car:
  answer: regression
  why: The price is a sum of money.
  wrong:
    binary: Nobody asks whether it will sell, only for how much.
    multi-class: Make, colour and fuel are categories, but they are inputs.
vet_species:
  answer: multi-class
  why: Each photo gets one of four labels.
  wrong:
    binary: Animal or empty would be two groups; this asks which of four.
    regression: The number of animals would be an amount, but the charity asks for the kind.
ward_stay:
  answer: regression
  why: Days are an amount.
  wrong:
    binary: Admitted or not would be two groups; this asks for how long.
    multi-class: Stays are counted in whole days, but 5 is nearer to 6 than to 30.
labels_in_digits:
  answer: [branch, dialling, reason]
  why: Branch numbers, dialling codes and reason codes only tell things apart. Letters would do as well.
  wrong:
    basket: The number of items is a count. Six items really are twice three.
    distance: Distance is a measurement, and an average distance makes sense.
    tenure: Months are whole numbers, but they measure time, so differences between them mean something.
model_output:
  answer: {renewal: single, spending: large, channel: shares}
  why: >-
    A binary model needs one probability, a multi-class model gives one for each group, and a regression gives
    an amount.
  wrong:
    renewal: Renewing is yes or no, so a single probability says it all.
    spending: Spending is an amount, so the output is in dollars. A year's orders come to more than a few cents.
    channel: Three channels need three probabilities, and they must add up to 1.
misleading_name:
  answer: groups
  why: It fits a line to the log-odds, which gave it its name, but it is used to classify.
  wrong:
    amounts: It does follow a curve, but that curve is a probability and never leaves the range from 0 to 1.
    logs: The logarithm in it is taken of the odds of the outcome. The inputs stay as they are.
explain_why:
  answer: >-
    The codes are only names, but a regression treats them as amounts. It assumes that damaged lies halfway
    between late and wrong item, and it can predict 1.5 or 4, which are no complaint at all. Numbering them
    in another order would give a different model. This is a multi-class problem, so fit a classifier that
    gives each kind of complaint its own probability.
  why: A full answer says that the codes have no order or distance, and proposes multi-class classification.
