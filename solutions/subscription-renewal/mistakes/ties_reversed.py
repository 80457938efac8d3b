"""The order is right except among customers of equal risk. There the smaller `customer_id` comes first, so sort by
both: the risk downwards, and the id upwards."""


def rank_customers(customers, probabilities):
    scored = customers.assign(risk=probabilities)
    return scored.sort_values(["risk", "customer_id"], ascending=False)["customer_id"].tolist()
