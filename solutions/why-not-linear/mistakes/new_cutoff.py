"""This is the new cutoff itself. The task asks how far it moved, so take the old cutoff away from it."""


def cutoff_shift(balances, defaulted, far_balance):
    return cutoff([*balances, far_balance], [*defaulted, 1])
