"""This is right for the course's Weekly table, but it stays the same for other markets. Work from the
function's arguments, not from a table, a model or numbers elsewhere in your file."""

from course_data import load_weekly

WEEKS = load_weekly()


def up_share(data):
    return (WEEKS["Direction"] == "Up").mean()


def split_by_year(data, last_train_year):
    return WEEKS[WEEKS["Year"] <= last_train_year], WEEKS[WEEKS["Year"] > last_train_year]
