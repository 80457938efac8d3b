"""You fill every slot, even with calls that cost more than they are expected to bring in. Check how you
work out each customer's gain, and keep only those for whom it is above 0.
"""


def choose_calls(customers, probabilities, save_rate, call_cost, max_calls):
    losses = call_cost - probabilities * save_rate * customers["annual_fee"]
    return [id for _, id in sorted(zip(losses, customers["customer_id"], strict=True))][:max_calls]
