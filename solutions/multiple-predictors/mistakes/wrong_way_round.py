"""The size is right, but the sign is not. Take the non-students' mean away from the students' mean."""


def extra_balance(data):
    students = data["student"] == "Yes"
    return data["balance"][~students].mean() - data["balance"][students].mean()
