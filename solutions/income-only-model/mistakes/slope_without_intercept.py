"""The student's probability comes from the slope alone. The slope is only the step up from a non-student:
a student's log-odds are the intercept plus the slope."""


def student_default_probabilities(data):
    model = fit_default(data, data[["student"]] == "Yes")
    return 1 / (1 + np.exp(-model.intercept_[0])), 1 / (1 + np.exp(-model.coef_[0, 0]))
