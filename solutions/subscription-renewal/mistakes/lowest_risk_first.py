"""The list starts with the safest customers, because sorting is ascending unless you say otherwise. Put the
highest first.
"""


def rank_customers(customers, probabilities):
    return [id for _, id in sorted(zip(probabilities, customers["customer_id"], strict=True))]
