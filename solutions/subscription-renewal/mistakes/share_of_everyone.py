"""Each plan's leavers are divided by all the customers. Divide them by the customers of that plan."""


def leaving_by_plan(history):
    left = history["renewed"] == "No"
    return (left.groupby(history["plan"]).sum() / len(history)).to_dict()
