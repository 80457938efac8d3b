"""You find separation only when class 1 has the high values. It may just as well have the low ones."""


def is_separated(x, y):
    return x[y == 0].max() < x[y == 1].min()
