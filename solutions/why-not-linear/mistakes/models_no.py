"""This line predicts NOT defaulting, so it slopes the wrong way. Code "Yes" as 1 and "No" as 0."""


def line_coefficients(data):
    return fit_line(data["balance"], (data["default"] == "No").astype(int))
