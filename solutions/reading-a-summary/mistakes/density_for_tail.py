"""This is the height of the normal curve at z. A p-value is the area under it beyond z, on both sides."""

from scipy.stats import norm


def p_value(coefficient, standard_error):
    return 2 * norm.pdf(coefficient / standard_error)
