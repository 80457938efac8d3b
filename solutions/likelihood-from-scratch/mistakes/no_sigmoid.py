"""You compare the outcomes with the linear scores, which gives the gradient of a linear regression. Turn
the scores into probabilities first.
"""


def loss_gradient(X, y, weights):
    return (X @ weights - y) @ X / len(y)
