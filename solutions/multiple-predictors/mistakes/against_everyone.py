"""This compares the students with all the customers, students included. Take off the mean of the non-students."""


def extra_balance(data):
    return data["balance"][data["student"] == "Yes"].mean() - data["balance"].mean()
