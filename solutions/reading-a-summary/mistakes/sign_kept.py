"""A negative coefficient gives a p-value above 1 here. Only the distance of z from 0 matters, so take its
absolute value."""


def p_value(coefficient, standard_error):
    return 2 * norm.sf(coefficient / standard_error)
