"""This is half the p-value: the area of one tail. A z as far out on the other side of 0 counts too."""


def p_value(coefficient, standard_error):
    return norm.sf(abs(coefficient / standard_error))
