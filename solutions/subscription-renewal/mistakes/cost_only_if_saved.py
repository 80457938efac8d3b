"""This takes the cost of a call off the fee, so the cost is weighed by the chance of saving the customer. A call costs
the same whatever comes of it: take it off last."""


def choose_calls(customers, probabilities, save_rate, call_cost, max_calls):
    losses = probabilities * save_rate * (call_cost - customers["annual_fee"])
    return [id for loss, id in sorted(zip(losses, customers["customer_id"], strict=True)) if loss < 0][:max_calls]
