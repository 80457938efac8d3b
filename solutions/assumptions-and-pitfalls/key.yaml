repeated_rows:
  answer: both
  why: One customer's rows are not independent. Split by customer, so that the test holds only strangers.
  wrong:
    balance: A random split keeps the classes' shares about the same, and they never needed to be equal.
    few: Thousands of rows are plenty to fit, though they hold less news than their number suggests.
    months: A category can be used once it is turned into dummy columns.
straight_line:
  answer: square
  why: With age and its square, the log-odds can fall and then rise again.
  wrong:
    drop: Age matters a lot. The fall and the rise cancel out when a single straight line has to fit both.
    scale: Standardising changes the unit of the coefficient. The line stays straight.
    threshold: A threshold only cuts the probabilities into classes. It cannot mend their shape.
twin_inputs:
  answer: [swing, drop]
  why: Collinearity makes each coefficient unsteady, while their joint effect, and so the predictions, stay sound.
  wrong:
    useless: The model cannot tell which of the two deserves the credit, but it predicts well with either.
    double: The fit shares one effect between the two inputs. It does not count it twice.
    neither: Each looks needless only because the other is there. Together they may matter a great deal.
too_good:
  answer: [calls, choose]
  why: Collectors call only after payments stop, and inputs chosen on all rows have seen the test set's outcomes.
  wrong:
    history: Earlier loans are in the past on the day of the application. That is a strong input, and a fair one.
    income: The form is in the lender's hands when the decision is made.
    scaler: That is the right way to scale, as the test rows have no say in it.
runaway_fit:
  answer:
    - separation
    - perfect separation
    - complete separation
    - total separation
    - linear separation
    - class separation
    - separation problem
    - perfect separation problem
    - separability
    - linear separability
    - perfect separability
    - linearly separable
    - perfectly separable
    - perfectly separated
    - perfect prediction
    - seperation
    - perfect seperation
    - complete seperation
  why: One cut sorts every loan, so no finite coefficient is best. A penalty, or more data, settles the fit.
  wrong:
    - id: overfitting
      answer: [overfitting, overfit]
      why: The model is too sure of itself, but a perfect split that makes the fit run away has a name of its own.
    - id: collinearity
      answer: [collinearity, multicollinearity]
      why: Collinearity is between two inputs. Here one input matches the outcome.
    - id: leakage
      answer: [leakage, data leakage, target leakage]
      why: A perfect input is worth a check, but the balance is known in advance. With 30 loans this can be chance.
    - id: symptom
      answer: [non-convergence, convergence, divergence, no convergence]
      why: That is the symptom. What is it about the data that causes it?
new_columns:
  answer: {discount: product, oven: square, income: log}
  why: The model stays a straight line in its columns, while its boundary curves in the original inputs.
  wrong:
    discount: The discount's effect depends on another input. That is an interaction.
    oven: The risk is high at both ends, so the log-odds need a U shape.
    income: Equal steps for equal ratios call for a column in which doubling adds a constant.
noise_inputs:
  answer: up_down
  why: The fit uses chance patterns in the training rows, and on other rows these are only noise.
  wrong:
    up_up: Random columns know nothing about new rows, so they cannot help there.
    down_down: The fit is free to ignore a column, so more columns rarely make it worse on its own training rows.
    same: The true coefficients are zero, but those estimated from 300 rows are not.
explain_or_score:
  answer: logistic
  why: A gap of 0.01 is within the spread between folds, and the need to explain is certain.
  wrong:
    higher: AUC measures only ranking. This lender also has to give reasons, and the gap may well be chance.
    always: A flexible model often does better on new data. It has just not shown that here.
    point: AUC is not accuracy. It says how often a defaulter is ranked above a payer.
false_alarms:
  answer: 100 * faulty * caught / (faulty * caught + (1000 - faulty) * mistaken)
  why: >-
    On average there are {{ faulty * caught / 100 }} real alarms and {{ (1000 - faulty) * mistaken / 100 }} false
    ones. When faults are rare, even a small rate of false alarms swamps the real ones.
  wrong:
    - id: recall
      answer: caught
      why: That is the share of faults that raise an alarm, the recall. You are asked for a share of the alarms.
    - id: specificity
      answer: 100 - mistaken
      why: That is the share of healthy machines that stay quiet. Count the alarms from each group.
    - id: false_share
      answer: 100 * (1000 - faulty) * mistaken / (faulty * caught + (1000 - faulty) * mistaken)
      why: That is the share of the alarms that are false.
    - id: groups_of_equal_size
      answer: 100 * caught / (caught + mistaken)
      why: That would hold if half of the machines were failing. Far more are healthy, so count machines.
crying_wolf:
  answer: raise
  why: Here false alarms do the harm, since an ignored alarm catches nothing, and a miss is cheap.
  wrong:
    lower: That suits a case where a miss is costly. Here it would give the staff still more reason to ignore the alarm.
    free: A higher threshold rings less often, for real faults too. It cannot lower both errors.
    half: 0.5 is best only when the two errors cost the same, and here they do not.
