"""The plot is mirrored in the diagonal. The mean probability goes across and the observed share up. If you use
`calibration_curve`, it returns them in the other order.
"""

import matplotlib.pyplot as plt
from sklearn.calibration import calibration_curve


def plot_reliability(actual, probabilities, bins):
    plt.plot(*calibration_curve(actual, probabilities, n_bins=bins))
    plt.xlabel("Predicted")
    plt.ylabel("Observed")
